//! `cargo xtask dist`: an archive, a wheel and an npm package, for people without Rust.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

#[derive(clap::Args)]
pub(crate) struct Dist {
    /// What to make [default: all]
    #[arg(value_enum)]
    packages: Vec<Package>,
    /// Where they go [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Pack this `driftlab`, and do not build one
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Package {
    /// Both programs, their shell completions and the licences
    Archive,
    /// The Python package. It needs pip
    Wheel,
    /// The JavaScript package. It needs npm
    Npm,
}

impl Dist {
    /// Prints the path of each file that it makes.
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let out = match self.out {
            Some(out) => std::path::absolute(out)?,
            None => crate::target_directory(sh)?.join("dist"),
        };
        let program = match self.program {
            Some(program) => std::path::absolute(program)?,
            None => crate::build_release(sh, "driftlab", "driftlab", "")?,
        };
        let (out, all) = (sh.create_dir(out)?, <Package as clap::ValueEnum>::value_variants().iter());
        for package in all.filter(|package| self.packages.is_empty() || self.packages.contains(package)) {
            let file = match package {
                Package::Archive => archive(sh, &program, &out),
                Package::Wheel => wheel(sh, &program, &out),
                Package::Npm => npm(sh, &program, &out),
            }?;
            println!("{}", file.display());
        }
        Ok(())
    }
}

fn archive(sh: &Shell, driftlab: &Path, out: &Path) -> Result<PathBuf> {
    let name = format!("game-math-lab-{VERSION}-{ARCH}-{OS}");
    let stage = sh.create_temp_dir()?;
    let (stage, folder) = (stage.path(), sh.create_dir(stage.path().join(&name))?);
    for (name, program) in [("lab", &*crate::build_release(sh, "lab", "lab", "")?), ("driftlab", driftlab)] {
        sh.copy_file(program, &folder)?;
        let scripts = [
            ("bash", "NAME.bash"),
            ("zsh", "_NAME"),
            ("fish", "NAME.fish"),
            ("powershell", "NAME.ps1"),
            ("elvish", "NAME.elv"),
        ];
        for (shell, file) in scripts {
            let script = cmd!(sh, "{program} completions {shell}").read()?;
            sh.write_file(folder.join("completions").join(file.replace("NAME", name)), script + "\n")?;
        }
    }
    for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(file, &folder)?;
    }
    let archive = out.join(format!("{name}.tar.gz"));
    // Windows has had tar since 2018.
    cmd!(sh, "tar -czf {archive} -C {stage} {name}").run()?;
    Ok(archive)
}

pub(crate) fn wheel(sh: &Shell, driftlab: &Path, out: &Path) -> Result<PathBuf> {
    let stage = sh.create_temp_dir()?;
    let stage = stage.path();
    cmd!(sh, "{PYTHON} -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir {stage} ./lab/python")
        .env("DRIFTLAB_BUILT_PROGRAM", driftlab)
        .run()
        .context(
            "the wheel needs Python with pip; to leave it out, name the others, as in `cargo xtask dist archive`",
        )?;
    let wheel = sh.read_dir(stage)?.pop().context("pip made no wheel")?;
    sh.copy_file(&wheel, out)?;
    Ok(out.join(wheel.strip_prefix(stage)?))
}

/// The program's folder has Node's name for the system, so that a release can merge the packages of several.
fn npm(sh: &Shell, driftlab: &Path, out: &Path) -> Result<PathBuf> {
    let script = "process.platform + '-' + process.arch";
    let system = cmd!(sh, "node --print {script}")
        .read()
        .context("the npm package needs Node.js; to leave it out, name the others, as in `cargo xtask dist archive`")?;
    let stage = sh.create_temp_dir()?;
    let (stage, sources) = (stage.path(), sh.create_dir(stage.path().join("src"))?);
    for file in ["package.json", "README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(Path::new("lab/node").join(file), stage)?;
    }
    sh.read_dir("lab/node/src")?.iter().try_for_each(|file| sh.copy_file(file, &sources))?;
    sh.copy_file(driftlab, sh.create_dir(stage.join("bin").join(system))?.join(format!("driftlab{EXE_SUFFIX}")))?;
    let _in_stage = sh.push_dir(stage);
    Ok(out.join(cmd!(sh, "{NPM} pack --silent --pack-destination {out}").read()?))
}

#[cfg(test)]
mod tests {
    use super::VERSION;

    /// The program refuses to serve a package of another version.
    #[test]
    fn the_packages_have_the_version_of_the_program() {
        assert!(include_str!("../../lab/python/driftlab/_program.py").contains(&format!("VERSION = {VERSION:?}")));
        assert!(include_str!("../../lab/node/package.json").contains(&format!(r#""version": {VERSION:?}"#)));
    }
}
