//! Each piece of work, for us and for its peer.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::measure::{faster, in_turn, is_installed, once, scales, slower, verdict};
use crate::{build_release, target_directory};

pub(super) struct Workshop<'a> {
    pub sh: &'a Shell,
    pub scratch: PathBuf,
    pub lab: PathBuf,
    pub runs: usize,
    pub tenfold: bool,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(sh: &'a Shell, runs: usize, tenfold: bool) -> Result<Self> {
        let scratch = sh.create_dir(target_directory(sh)?.join("bench"))?;
        Ok(Self { sh, scratch, lab: build_release(sh, "lab", "lab", "")?, runs, tenfold })
    }

    pub(super) fn lab(&self) -> Result<()> {
        let Self { sh, scratch, lab, .. } = self;
        println!("all 15 chapters, compared with snapshots, all reports written");
        if is_installed(cmd!(sh, "dotnet --version"), "install the .NET SDK") {
            let build = cmd!(sh, "dotnet build examples/csharp -c Release --disable-build-servers -o {scratch}/dotnet");
            once(build.into())?;
            let ours = || cmd!(sh, "{lab} --snapshots snapshots --out {scratch}/lab").into();
            let [ours, theirs] =
                in_turn(self.runs, [&ours, &|| cmd!(sh, "dotnet {scratch}/dotnet/Interpolation.dll").into()])?;
            slower(ours, "ch07 alone on .NET", theirs, 1.0);
        }
        Ok(())
    }

    pub(super) fn many(&self) -> Result<()> {
        let Self { sh, scratch, .. } = self;
        let many = build_release(sh, "xtask", "many", "bench")?;
        let ours = |verb: &str, count: u32| -> Command {
            let folder = scratch.join(format!("many-{count}"));
            cmd!(sh, "{many} {verb} --snapshots {folder}/snapshots --out {folder}/out")
                .env("CHAPTERS", count.to_string())
                .into()
        };
        let manifest = self.write_insta_project(1000)?;
        let insta = |update: &str| {
            cmd!(sh, "cargo test --release --quiet --manifest-path {manifest}").env("INSTA_UPDATE", update).into()
        };
        once(insta("always"))?;
        once(ours("accept", 1000))?;
        println!("1,000 chapters of three metrics, isolated, compared with snapshots");
        let [small, theirs] = in_turn(self.runs, [&|| ours("run", 1000), &|| insta("no")])?;
        faster(small, "insta under cargo test", theirs, 2.0);
        if self.tenfold {
            once(ours("accept", 10_000))?;
            scales(small, in_turn(self.runs.min(3), [&|| ours("run", 10_000)])?[0]);
        }
        Ok(())
    }

    fn write_insta_project(&self, tests: u32) -> Result<PathBuf> {
        let project = self.scratch.join("insta");
        let manifest = "[package]\nname = \"peer\"\nedition = \"2024\"\n[workspace]\n[lib]\ndoctest = false\n[dependencies]\ninsta = \"1\"\n";
        let test = |index| format!("#[test]\nfn c{index}() {{ insta::assert_debug_snapshot!(throw({index})); }}\n");
        let source = format!(
            "#![cfg(test)]\n{}{}",
            self.sh.read_file("xtask/peers/throw.rs")?,
            (0..tests).map(test).collect::<String>()
        );
        for (file, text) in [("Cargo.toml", manifest), ("src/lib.rs", &source)] {
            if self.sh.read_file(project.join(file)).ok().as_deref() != Some(text) {
                self.sh.write_file(project.join(file), text)?;
            }
        }
        Ok(project.join("Cargo.toml"))
    }

    pub(super) fn sweep(&self) -> Result<()> {
        let Self { sh, scratch, lab, .. } = self;
        let sweep = |heights: &str, jobs: &str| -> Command {
            cmd!(
                sh,
                "{lab} sweep ch10 --vary rho=0.4:0.895:0.005 --vary y0={heights} --jobs {jobs} --out {scratch}/sweep"
            )
            .into()
        };
        println!("a sweep of ch10 over 10,000 points");
        let [two, one] = in_turn(self.runs.min(3), [&|| sweep("1:1.99:0.01", "2"), &|| sweep("1:1.99:0.01", "1")])?;
        faster(two, "with --jobs 1", one, 1.8);
        if self.tenfold {
            scales(two, in_turn(1, [&|| sweep("1:1.999:0.001", "2")])?[0]);
        }
        Ok(())
    }

    pub(super) fn build(&self) -> Result<()> {
        let Self { sh, scratch, .. } = self;
        let run = || once(cmd!(sh, "cargo run -p lab --target-dir {scratch}/cold -- --out {scratch}/lab").into());
        sh.remove_path(scratch.join("cold"))?;
        println!("cargo run -p lab, with the dependencies downloaded");
        let cold = run()?;
        println!("  from cold {cold:.1} s, target under 75 s: {}", verdict(cold < 75.0));
        File::options()
            .append(true)
            .open(sh.current_dir().join("chapters/src/motion/bounce/mod.rs"))?
            .set_modified(SystemTime::now())?;
        let warm = run()?;
        println!("  after saving one chapter {warm:.1} s, target under 5 s: {}", verdict(warm < 5.0));
        Ok(sh.remove_path(scratch.join("cold"))?)
    }
}
