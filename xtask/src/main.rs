//! Repository chores, one module a verb: `cargo xtask --help`.

mod matrix;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use xshell::Shell;

/// Repository chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Build the lab several ways, and show which records are byte-identical
    Matrix(matrix::Matrix),
}

fn main() -> ExitCode {
    let Err(error) = run(Verb::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(verb: Verb) -> anyhow::Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match verb {
        Verb::Matrix(matrix) => matrix.run(&sh),
    }
}
