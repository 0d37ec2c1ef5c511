//! `cargo xtask scorecard`: runs the lab with every adapter, and with glam built as its users build it.

mod engines;
mod examples;
mod findings;
mod page;
mod results;
mod witnesses;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// The chapters on the scorecard. The others have only our own code as a subject.
const CONTRACTS: [&str; 10] = ["ch01", "ch02", "ch03", "ch04", "ch05", "ch06", "ch07", "ch08", "ch09", "ch10"];
/// The config file for the libraries that are not written in Rust.
const ADAPTERS: &str = "chapters/subjects/lab.toml";

#[derive(clap::Args)]
pub(crate) struct Scorecard {
    /// Where scorecard.json, scorecard.html and, with --docs, findings.md go
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Also run the libraries that chapters/subjects/install sets up, and check or write the generated parts of the docs
    #[arg(long, value_name = "ACTION")]
    docs: Option<Docs>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Docs {
    Check,
    Write,
}

impl Scorecard {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let out = std::path::absolute(self.out)?;
        let config = if self.docs.is_some() { &["--config", ADAPTERS][..] } else { &[] };
        ensure!(
            self.docs.is_none() || sh.path_exists("chapters/subjects/build"),
            "run chapters/subjects/install first"
        );
        lab(sh)
            .args(["scorecard", "--forms", "--timeout", "300", "--out"])
            .arg(&out)
            .args(config)
            .args(CONTRACTS)
            .run()
            .context("the scorecard did not hold to its known failures, or could not be made")?;
        self.docs.map_or(Ok(()), |action| update_docs(sh, &out, action))
    }
}

fn lab(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "cargo run --locked --package lab --no-default-features --features libraries --")
}

fn update_docs(sh: &Shell, out: &Path, action: Docs) -> Result<()> {
    let rows = results::parse(&sh.read_file(out.join("scorecard.json"))?)?;
    let findings = out.join("findings.md");
    sh.write_file(&findings, findings::tables(&rows, &witnesses::read(sh)?)?)?;
    println!("Each finding is in {}, with its label, its cause and its witness.", findings.display());
    let tables = [
        ("scores", results::table(&rows)),
        ("engines", engines::table(sh, &rows)?),
        ("shipped", page::table(&crate::shipped::rows(sh)?)),
    ];
    update_page(sh, "docs/scorecard.md", &tables, action)?;
    update_page(sh, "docs/subjects.md", &examples::run_and_quote(sh)?, action)
}

fn update_page(sh: &Shell, path: &str, blocks: &[(&str, String)], action: Docs) -> Result<()> {
    let old = sh.read_file(path)?;
    let new = blocks.iter().try_fold(old.clone(), |text, (name, block)| page::replace(&text, name, block))?;
    if action == Docs::Write {
        return Ok(sh.write_file(path, new)?);
    }
    let stale = page::changed_lines(&old, &new);
    ensure!(new == old, "{path} is out of date; run `cargo xtask scorecard --docs write`\n{stale}");
    Ok(())
}
