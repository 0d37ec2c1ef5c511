//! What `cargo test` and nextest expect of a test program, beyond what `libtest-mimic` gives.

use std::env;
use std::path::Path;

use clap::Args;
use libtest_mimic::{Arguments, Trial};

use super::console;
use crate::disk::feature_flags;

/// `cargo test` gives the same arguments to every test program, so refusing one of libtest's fails the whole command.
#[derive(Args)]
#[command(mut_arg("nocapture", |flag| flag.visible_alias("no-capture").help("Show what chapters print")))]
pub(super) struct Libtest {
    #[command(flatten)]
    arguments: Arguments,
    /// Further filters; a test runs if it matches any
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
    /// These flags of the nightly libtest change nothing here.
    #[arg(long, hide = true, action = clap::ArgAction::Count)]
    #[arg(aliases = ["report-time", "ensure-time", "exclude-should-panic", "force-run-in-process", "fail-fast"])]
    shuffle: u8,
    #[arg(long, hide = true)]
    shuffle_seed: Option<u64>,
}

impl Libtest {
    pub(super) fn shows_output(&self) -> bool {
        let by_variable = env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|value| value != "0");
        self.arguments.nocapture || self.arguments.show_output || by_variable
    }

    /// Returns whether the caller asks which tests are ignored. nextest asks this before it runs any test, and counts
    /// every other test as passed if it exits with 0.
    pub(super) fn asks_for_ignored(&self) -> bool {
        self.arguments.ignored
    }

    /// Returns the arguments for running `trials`. `libtest-mimic` takes only one filter, so our filters are turned
    /// into a list of tests to skip.
    pub(super) fn arguments_for(&self, trials: &[Trial]) -> Arguments {
        let mut filters = vec![self.arguments.clone()];
        for filter in &self.more_filters {
            filters.push(Arguments { filter: Some(filter.clone()), ..self.arguments.clone() });
        }
        let skipped = trials.iter().filter(|trial| filters.iter().all(|filter| filter.is_filtered_out(trial)));
        let threads = env::var("RUST_TEST_THREADS").ok().and_then(|count| count.parse().ok());
        Arguments {
            filter: None,
            exact: true,
            skip: skipped.map(|trial| trial.name().to_owned()).collect(),
            test_threads: self.arguments.test_threads.or(threads).filter(|&count| count > 0),
            ..self.arguments.clone()
        }
    }
}

/// Returns the command that runs this test program, and no other, with `--accept`.
pub(super) fn accept_command() -> String {
    // Cargo names a test program `TARGET-HASH`, with each `-` in the target's name replaced by `_`.
    let program = console::program_name();
    let stem = program.rsplit_once('-').map_or(program, |(stem, _)| stem);
    let target = declared_target(stem).unwrap_or_else(|| format!("--test {stem}"));
    let folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let package = env::var("CARGO_PKG_NAME").map(|name| format!(" -p {name}{}", feature_flags(&name, folder.as_ref())));
    let package = package.unwrap_or_default();
    format!("cargo test{package} {target} -- --accept")
}

/// Returns the Cargo flag that selects the target `stem`. It searches the manifest, where a target with
/// `harness = false` is always declared.
fn declared_target(stem: &str) -> Option<String> {
    let manifest = Path::new(&env::var_os("CARGO_MANIFEST_DIR")?).join("Cargo.toml");
    let manifest: toml::Table = std::fs::read_to_string(manifest).ok()?.parse().ok()?;
    ["test", "bench", "example", "bin"].into_iter().find_map(|kind| {
        let mut names = manifest.get(kind)?.as_array()?.iter().filter_map(|target| target.get("name")?.as_str());
        names.find(|name| name.replace('-', "_") == stem).map(|name| format!("--{kind} {name}"))
    })
}
