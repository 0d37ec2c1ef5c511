//! `cargo xtask ci`: every check that needs only Rust and git. `.ci/run` adds those that need more.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Ci;

const EXAMPLES: [&str; 2] = ["examples/platformer/Cargo.toml", "examples/rapier/Cargo.toml"];

impl Ci {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let tree_before = cmd!(sh, "git status --porcelain").read()?;
        let target = crate::target_directory(sh)?;

        cmd!(sh, "cargo fmt --all --check").run()?;
        // `--all-features` includes the adapters and the benchmarks.
        cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings").run()?;
        for features in ["", "protocol", "snapshot", "insta"] {
            cmd!(
                sh,
                "cargo clippy --locked --package driftlab --no-default-features --features={features} -- -D warnings"
            )
            .run()?;
        }
        for example in EXAMPLES {
            cmd!(sh, "cargo fmt --check --manifest-path {example}").run()?;
            cmd!(
                sh,
                "cargo clippy --all-targets --manifest-path {example} --target-dir {target}/outside -- -D warnings"
            )
            .run()?;
        }
        cmd!(sh, "cargo doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;

        cmd!(sh, "cargo test --workspace").env("INSTA_UPDATE", "no").run()?;
        cmd!(sh, "cargo test --locked --package driftlab --features insta --lib comparator").run()?;
        cmd!(sh, "cargo run --package lab -- --out out --snapshots snapshots").run()?;
        cmd!(sh, "cargo run --package lab -- faults").run()?;
        cmd!(sh, "cargo build --locked --package xtask --features bench --all-targets").run()?;

        let tree_after = cmd!(sh, "git status --porcelain").read()?;
        ensure!(tree_after == tree_before, "the checks changed the work tree:\n{tree_after}");
        Ok(())
    }
}
