//! `cargo xtask dist`: an archive for people without Rust.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Dist {
    /// Where the archive goes [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Dist {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let name = format!("game-math-lab-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
        let stage = sh.create_temp_dir()?;
        let (stage, folder) = (stage.path(), sh.create_dir(stage.path().join(&name))?);
        for name in ["lab", "driftlab"] {
            let program = crate::build_release(sh, name, name, "")?;
            sh.copy_file(&program, &folder)?;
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
        let out = match self.out {
            Some(out) => std::path::absolute(out)?,
            None => crate::target_directory(sh)?.join("dist"),
        };
        let archive = sh.create_dir(out)?.join(format!("{name}.tar.gz"));
        // Windows has had tar since 2018.
        cmd!(sh, "tar -czf {archive} -C {stage} {name}").run()?;
        println!("{}", archive.display());
        Ok(())
    }
}
