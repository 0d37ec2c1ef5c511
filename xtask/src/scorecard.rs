//! `cargo xtask scorecard`: the lab with every adapter, and with glam as its users have it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The other chapters have no subject but our own.
const CONTRACTS: [&str; 9] = ["ch01", "ch02", "ch03", "ch04", "ch05", "ch06", "ch07", "ch08", "ch10"];

#[derive(clap::Args)]
pub(crate) struct Scorecard {
    /// Where scorecard.json and scorecard.html go
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

impl Scorecard {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let out = std::path::absolute(self.out)?;
        cmd!(sh, "cargo run --locked --package lab --no-default-features --features libraries -- scorecard --out {out}")
            .args(CONTRACTS)
            .run()
            .context("the scorecard did not hold to its known failures, or could not be made")
    }
}
