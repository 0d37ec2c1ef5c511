//! `cargo xtask cold`: compares the build time of a first snapshot test with driftlab and with insta.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Our build may take at most this many times as long as insta's.
const TARGET: f64 = 2.0;

const CLOCKS: [&str; 2] = ["elapsed time", "processor time"];

#[derive(clap::Args)]
pub(crate) struct Cold {
    /// How often to build each project; the median counts
    #[arg(long, value_name = "N", default_value = "3")]
    runs: std::num::NonZeroUsize,
}

/// The value under test, and the dependency and source code that a project needs for it.
struct Case {
    title: &'static str,
    dependency: &'static str,
    source: &'static str,
}

const CASES: [Case; 2] = [
    Case {
        title: "a struct that derives Serialize",
        dependency: r#"serde = { version = "1", features = ["derive"] }"#,
        source: "#[derive(serde::Serialize)] struct Run { y: Vec<f64> } fn value() -> Run { Run { y: vec![0.5] } }",
    },
    Case { title: "a Vec, with no other dependency", dependency: "", source: "fn value() -> Vec<f64> { vec![0.5] }" },
];

impl Cold {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let scratch = sh.create_temp_dir()?;
        let driftlab = serde_json::to_string(&sh.current_dir().join("lab/driftlab"))?;
        let ours = format!(r#"driftlab = {{ path = {driftlab}, default-features = false, features = ["snapshot"] }}"#);
        let theirs = r#"insta = { version = "1.49", features = ["json"] }"#;
        println!("cargo test --no-run from cold, with the dependencies downloaded");
        for case in &CASES {
            let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
            for _ in 0..self.runs.get() {
                our_times.push(case.build(scratch.path(), &ours, "driftlab::assert_snapshot")?);
                their_times.push(case.build(scratch.path(), theirs, "insta::assert_json_snapshot")?);
            }
            println!("{}", case.title);
            for (index, clock) in CLOCKS.into_iter().enumerate() {
                let [ours, theirs] = [&our_times, &their_times].map(|runs| median(runs.iter().map(|run| run[index])));
                let ratio = ours / theirs;
                let verdict = if ratio <= TARGET { "met" } else { "MISSED" };
                println!(
                    "  {clock}: ours {ours:.1} s, insta {theirs:.1} s; {ratio:.2}x, target at most {TARGET}x: {verdict}"
                );
            }
        }
        Ok(())
    }
}

impl Case {
    /// Builds a new project, and returns the time in seconds on each of the [`CLOCKS`].
    fn build(&self, scratch: &Path, library: &str, assertion: &str) -> Result<[f64; 2]> {
        let (sh, project) = (Shell::new()?, scratch.join("project"));
        sh.remove_path(&project)?;
        sh.change_dir(sh.create_dir(project)?);
        let package = "[workspace]\n[package]\nname = 'cold'\nedition = '2024'";
        sh.write_file("Cargo.toml", format!("{package}\n[dev-dependencies]\n{}\n{library}\n", self.dependency))?;
        sh.write_file("tests/first.rs", format!("{} #[test] fn first() {{ {assertion}!(value()); }}", self.source))?;
        cmd!(sh, "cargo fetch --quiet").quiet().run()?;
        let build = cmd!(sh, "time -p cargo test --no-run --quiet --target-dir target");
        // Cargo does not build a git or registry dependency incrementally. Ours is a path dependency here, so turn
        // incremental builds off to match.
        let report = build.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "").quiet().read_stderr()?;
        let seconds = |name: &str| {
            let time = report.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<f64>().ok());
            time.with_context(|| format!("`time -p` printed no `{name}` time:\n{report}"))
        };
        Ok([seconds("real")?, seconds("user")? + seconds("sys")?])
    }
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
