//! Maintenance tasks for this repository, with one module per subcommand. See `cargo xtask --help`.

mod bench;
mod ci;
mod cold;
mod dist;
mod matrix;
mod mutants;
mod scorecard;
mod shipped;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

/// Repository chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Check all that needs only Rust and git: format, lints, docs, tests, the lab and its faults
    Ci(ci::Ci),
    /// Put other libraries and old releases through the contracts
    Scorecard(scorecard::Scorecard),
    /// Check that each bug in chapters/subjects/shipped.json fails its gate, and that its fix passes
    Shipped(shipped::Shipped),
    /// Build the lab several ways, and show which records are byte-identical
    Matrix(matrix::Matrix),
    /// Count how many random mutants of chapters/math the gates catch. It needs cargo-mutants
    Mutants(mutants::Mutants),
    /// Time the lab beside its peers
    Bench(bench::Bench),
    /// Time the cold build of a first snapshot test, beside insta's
    Cold(cold::Cold),
    /// Make an archive of both programs, a wheel and an npm package
    Dist(dist::Dist),
}

fn main() -> ExitCode {
    let Err(error) = run(Verb::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(verb: Verb) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is inside the workspace")?);
    match verb {
        Verb::Ci(ci) => ci.run(&sh),
        Verb::Scorecard(scorecard) => scorecard.run(&sh),
        Verb::Shipped(shipped) => shipped.run(&sh),
        Verb::Matrix(matrix) => matrix.run(&sh),
        Verb::Mutants(mutants) => mutants.run(&sh),
        Verb::Bench(bench) => bench.run(&sh),
        Verb::Cold(cold) => cold.run(&sh),
        Verb::Dist(dist) => dist.run(&sh),
    }
}

/// Asks Cargo for the target directory, so that both `CARGO_TARGET_DIR` and `build.target-dir` are respected.
fn target_directory(sh: &Shell) -> Result<PathBuf> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo named no target directory")?.into())
}

/// Builds one program in release mode, and returns its path. It is built alone, so that no other package enables more
/// of its features.
fn build_release(sh: &Shell, package: &str, program: &str, features: &str) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --locked --package {package} --bin {program} --features={features}").run()?;
    Ok(target_directory(sh)?.join("release").join(program).with_extension(std::env::consts::EXE_EXTENSION))
}
