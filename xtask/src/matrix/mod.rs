//! `cargo xtask matrix`: does every build of the lab write the same bytes?
//!
//! Each build's records are compared with the debug build's. A portable build must match byte for byte. The SIMD build
//! may differ, as long as `lab diff` finds it within every tolerance.

mod build;
mod compare;
mod table;
mod toolchain;
mod windows;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::Shell;

use build::{Build, Missing};
use table::{Column, Outcome};

#[derive(clap::Args)]
pub(crate) struct Matrix {
    /// Fail if a build is skipped because its tools are missing
    #[arg(long)]
    require_all: bool,

    /// A Rust installation for the aarch64 and Windows builds, for when the one on PATH lacks their targets
    #[arg(long, value_name = "DIR")]
    cross_toolchain: Option<PathBuf>,

    /// Compare only these builds with the debug build [default: all]
    #[arg(value_parser = ["release", "native", "aarch64", "windows", "simd"])]
    builds: Vec<String>,
}

impl Matrix {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let fallback = self.cross_toolchain.map(std::path::absolute).transpose()?;
        let [aarch64, windows] = Build::cross(sh, fallback.as_deref());
        let mut builds = vec![Ok(Build::Release), Ok(Build::Native), aarch64, windows, Ok(Build::Simd)];
        builds.retain(|build| {
            let name = build.as_ref().map_or_else(|missing| missing.name, Build::name);
            self.builds.is_empty() || self.builds.iter().any(|chosen| chosen == name)
        });
        if self.require_all
            && let Some(Missing { name, remedy }) = builds.iter().find_map(|build| build.as_ref().err())
        {
            anyhow::bail!("--require-all was given, but the {name} build cannot run: {remedy}");
        }

        let target = crate::target_directory(sh)?;
        let baseline = Build::Debug.run(sh, &target)?;
        let column = |build: Result<Build, Missing>| match build {
            Ok(build) => {
                let run = build.run(sh, &target)?;
                let verdicts = compare::folders(sh, &baseline.lab, &baseline.records, &run.records)?;
                let outcome = Outcome::Ran { failure: run.failure, verdicts };
                Ok(Column { name: build.name(), portable: build.is_portable(), outcome })
            }
            Err(Missing { name, remedy }) => Ok(Column { name, portable: true, outcome: Outcome::Skipped(remedy) }),
        };
        let columns = builds.into_iter().map(column).collect::<Result<Vec<_>>>()?;

        print!("{}", table::render(&columns));
        println!("The records are in {}.", build::records_folder(&target).display());
        if let Some(failure) = baseline.failure {
            anyhow::bail!("the debug build's own run failed:\n{failure}");
        }
        let failed: Vec<_> = columns.iter().filter(|column| column.fails()).map(|column| column.name).collect();
        ensure!(failed.is_empty(), "not every build agrees with debug: see {} above", failed.join(", "));
        Ok(())
    }
}
