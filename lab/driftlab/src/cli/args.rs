//! The command line's grammar and help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::reading::Reading;
use crate::chapter::Setting;
use crate::record::Calibration;
use crate::run::{Isolation, Shard, Vary, timeout_from};
use crate::store::Source;

const EXIT_CODES: &str = "Exit codes:
  0  every gate holds and nothing drifted
  1  a gate failed, or a chapter crashed or timed out
  2  wrong usage, unreadable input or unwritable output
  3  gates hold, but something differs from the baseline
  4  no chapter ran, or a diff found no record";

/// Runs numerical experiments, checks their gates, and compares them with their snapshots
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Run chapters (the default)
    #[command(after_help = EXIT_CODES)]
    Run(RunArgs),
    /// List chapters, their parameters and subjects
    List(ListArgs),
    /// List what the contracts can ask of a program in any language
    Operations(OperationsArgs),
    /// Run chapters, then update their snapshots
    Accept(AcceptArgs),
    /// Measure the noise in chapters, and store it in their snapshots
    Calibrate(CalibrateArgs),
    /// Compare one file with one snapshot
    #[command(after_help = EXIT_CODES)]
    Check(CheckArgs),
    /// Compare two files, folders or commits
    Diff(DiffArgs),
    /// Show a metric through the commits that changed its snapshot
    History(HistoryArgs),
    /// Prove that every gate can fail
    Faults(FaultsArgs),
    /// Run a chapter over a grid of parameter values
    Sweep(SweepArgs),
    /// Run every contract against every subject
    Scorecard(ScorecardArgs),
    /// Merge the output of shards into one verdict and one set of reports
    Report(ReportArgs),
    /// Run the tests, and list the snapshots of `assert_snapshot!` that none used
    Unused(UnusedArgs),
    /// Judge the tests of the Python or the JavaScript package, which starts this
    #[command(hide = true)]
    Serve(ServeArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub out: Out,
    /// The snapshots to compare with, which must exist [default: the folder `snapshots`, here or beside the config file]
    #[arg(long, value_name = "DIR|git:REV", value_parser = source())]
    pub snapshots: Option<Source>,
    /// Check gates only
    #[arg(long, conflicts_with = "snapshots")]
    pub no_snapshots: bool,
    /// Also print the known failures, notes and unsupported gates of the built-in subjects
    #[arg(long, short)]
    pub verbose: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    /// Run only part I of N parts; `report` merges the results
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Args)]
pub(super) struct ListArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ListFormat,
    /// List what each gate asks. This runs each Rust chapter on its sound subject
    #[arg(long, conflicts_with = "format")]
    pub gates: bool,
    #[command(flatten)]
    pub config: Config,
}

#[derive(Args)]
pub(super) struct OperationsArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[arg(long, value_enum, default_value = "text")]
    pub format: ListFormat,
}

#[derive(Args)]
pub(super) struct AcceptArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub out: Out,
    /// The folder to update [default: snapshots]
    #[arg(long, value_name = "DIR", value_parser = source())]
    pub snapshots: Option<Source>,
    /// Also delete the snapshots that belong to no chapter
    #[arg(long)]
    pub prune: bool,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Args)]
pub(super) struct UnusedArgs {
    /// The command that runs every test of the workspace
    #[arg(last = true, value_name = "COMMAND", default_values = ["cargo", "test", "--workspace"])]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(super) struct ServeArgs {
    /// The version of the package
    pub package_version: String,
    #[arg(long)]
    pub accept: bool,
    #[arg(long)]
    pub calibrate: bool,
}

#[derive(Args)]
pub(super) struct CheckArgs {
    /// The snapshot, such as snapshots/checks/run.json
    pub snapshot: PathBuf,
    /// A result in any format that `diff` reads
    pub file: PathBuf,
    /// Store the file as the snapshot
    #[arg(long)]
    pub accept: bool,
    /// Apply the [metrics] table of this file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct CalibrateArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub noise: Noise,
    /// The folder to update [default: snapshots]
    #[arg(long, value_name = "DIR", value_parser = source())]
    pub snapshots: Option<Source>,
    /// Calibrate only part I of N parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Args)]
pub(super) struct Noise {
    /// How many runs with moved inputs to make of each chapter [default: 32]
    #[arg(long, value_name = "N", value_parser = runs)]
    pub runs: Option<NonZeroUsize>,
    /// The output folders of other builds of this commit, to count as further runs
    #[arg(long, value_name = "DIR", num_args = 1..)]
    pub from: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct DiffArgs {
    /// The baseline: a file, a folder or git:REV[:PATH]
    #[arg(value_parser = source())]
    pub old: Source,
    /// What to compare with it
    #[arg(value_parser = source())]
    pub new: Source,
    /// Absolute tolerance of numbers that declare none [default: 0]
    #[arg(long, value_name = "X", value_parser = tolerance, allow_negative_numbers = true)]
    pub abs: Option<f64>,
    /// Relative tolerance of numbers that declare none [default: 1e-9]
    #[arg(long, value_name = "X", value_parser = tolerance, allow_negative_numbers = true)]
    pub rel: Option<f64>,
    /// Let --abs and --rel replace declared tolerances and noise bands too
    #[arg(long = "override")]
    pub overrides: bool,
    /// Allow no difference at all, not even from 0 to -0; for finding a desync
    #[arg(long, conflicts_with_all = ["abs", "rel", "overrides", "resample"])]
    pub exact: bool,
    /// Apply the [metrics] table of this file to files that the lab did not write
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Line up rows along this column, such as t
    #[arg(long, value_name = "KEY")]
    pub over: Option<String>,
    /// Match rows by this column, such as id, in whatever order they come
    #[arg(long, value_name = "KEY")]
    pub by: Option<String>,
    /// Allow other time steps, and compare each side with the other's curve
    #[arg(long)]
    pub resample: bool,
    /// Leave out the metrics that match this pattern; * matches any characters
    #[arg(long, value_name = "PATTERN")]
    pub ignore: Vec<String>,
    #[command(flatten)]
    pub reading: Reading,
    /// List every change, in place of a summary
    #[arg(long)]
    pub all: bool,
    #[arg(long, value_enum, default_value = "text")]
    pub format: DiffFormat,
    /// Also write report.html and plots here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct HistoryArgs {
    /// A chapter's id or name
    pub chapter: String,
    /// A metric's key, as in first_peak_m
    pub metric: String,
    /// The folder that the snapshots are committed in [default: snapshots]
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,
    #[command(flatten)]
    pub config: Config,
}

#[derive(Args)]
pub(super) struct FaultsArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Args)]
pub(super) struct SweepArgs {
    /// A chapter's id or name
    pub chapter: String,
    /// A range, which includes its end, or a list; give several for a grid
    #[arg(long, required = true, value_name = "NAME=FROM:TO:STEP|A,B,C")]
    pub vary: Vec<Vary>,
    #[command(flatten)]
    pub out: Out,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Args)]
pub(super) struct ScorecardArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub out: Out,
    #[command(flatten)]
    pub runner: Runner,
    /// In scorecard.json, also give each failing form with its error and its known failure
    #[arg(long)]
    pub forms: bool,
}

#[derive(Args)]
pub(super) struct ReportArgs {
    /// The output folder of each shard
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    #[command(flatten)]
    pub out: Out,
}

#[derive(Args)]
pub(super) struct Selection {
    /// Chapters, by id or name [default: all]
    #[arg(value_name = "CHAPTER")]
    pub chapters: Vec<String>,
}

#[derive(Args)]
pub(super) struct Out {
    /// Where records and reports go
    #[arg(long = "out", value_name = "DIR", default_value = "out")]
    pub folder: PathBuf,
}

#[derive(Args, Default)]
pub(super) struct Overrides {
    /// Change a parameter; the value is JSON, or else text
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<Setting>,
    /// Test this subject in place of the default one, in the contracts that have it
    #[arg(long, value_name = "NAME")]
    pub subject: Option<String>,
}

#[derive(Args)]
pub(super) struct Config {
    /// Chapters and subjects in other languages [default: lab.toml, if it exists]
    #[arg(long = "config", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Runner {
    #[command(flatten)]
    pub config: Config,
    /// How many chapters run at once [default: one per core]
    #[arg(long, short, value_name = "N", value_parser = jobs)]
    pub jobs: Option<NonZeroUsize>,
    /// How long a chapter may run [default: its own limit, or 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Where chapters run
    #[arg(long, value_enum, value_name = "MODE", default_value = "worker")]
    pub isolate: Isolation,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ListFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum DiffFormat {
    Text,
    Json,
    Markdown,
}

fn source() -> impl TypedValueParser<Value = Source> {
    OsStringValueParser::new().map(|argument: OsString| Source::from(argument.as_os_str()))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|x: &f64| x.is_finite() && *x >= 0.0)
        .ok_or("a tolerance is a finite number from 0, as in 1e-6")
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "it takes a whole number from 1")
}

fn runs(text: &str) -> Result<NonZeroUsize, String> {
    let runs = text.parse().ok().filter(|runs: &NonZeroUsize| runs.get() <= Calibration::MOST_RUNS);
    runs.ok_or_else(|| format!("it takes a whole number from 1 to {}", Calibration::MOST_RUNS))
}

fn seconds(text: &str) -> Result<Duration, String> {
    timeout_from(text.parse().unwrap_or(f64::NAN))
}
