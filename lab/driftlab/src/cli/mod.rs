//! The command line, with one file per subcommand. This is the only place that prints or picks an exit code.

mod accept;
mod args;
mod calibrate;
mod check;
mod console;
mod diff;
mod faults;
mod history;
mod libtest;
mod list;
mod operations;
mod reading;
mod report;
mod review;
mod run;
mod scorecard;
mod serve;
mod setup;
mod sweep;
mod test;
mod unused;
mod usage;

use std::process::ExitCode;

use clap::FromArgMatches;

use crate::chapter::Chapter;
use crate::error::Result;
use crate::run::{Catalogue, Verdict, serve_if_asked};
use args::{Cli, Verb};
pub use test::test;
use usage::{command, exit, usage_error};

/// Runs the command line on `chapters` and on any chapters in `lab.toml`.
///
/// ```no_run
/// # fn chapters() -> Vec<driftlab::Chapter> { Vec::new() }
/// fn main() -> std::process::ExitCode {
///     driftlab::main(chapters())
/// }
/// ```
///
/// The program runs chapters in copies of itself. Whatever `main` does before this call also happens in each copy, and
/// it must pass the same list of chapters every time.
#[must_use = "return it from `main`, or CI will pass whatever happened"]
pub fn main(chapters: impl IntoIterator<Item = Chapter>) -> ExitCode {
    let chapters: Vec<_> = chapters.into_iter().collect();
    serve_if_asked(&chapters).unwrap_or_else(|| exit(dispatch(chapters).map(|verdict| (verdict as u8).into())))
}

fn dispatch(chapters: Vec<Chapter>) -> Result<Verdict> {
    let cli = command().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)).map_err(usage_error)?;
    let verb = cli.verb.unwrap_or(Verb::Run(cli.run));
    let out = verb.out();
    let result = Catalogue::new(chapters).and_then(|catalogue| perform(verb, catalogue));
    // After any error, remove the verdict of an earlier run, so that it is not mistaken for this run's.
    if let (Err(_), Some((folder, writer))) = (&result, out) {
        setup::remove_verdict(&folder, writer);
    }
    result
}

fn perform(verb: Verb, catalogue: Catalogue) -> Result<Verdict> {
    match verb {
        Verb::Run(args) => run::run(catalogue, args),
        Verb::List(args) => list::list(catalogue, &args),
        Verb::Operations(args) => operations::operations(&catalogue, &args),
        Verb::Accept(args) => accept::accept(catalogue, &args),
        Verb::Calibrate(args) => calibrate::calibrate(catalogue, &args),
        Verb::Check(args) => check::check(&args),
        Verb::Diff(args) => diff::diff(&args),
        Verb::History(args) => history::history(catalogue, &args),
        Verb::Faults(args) => faults::faults(catalogue, &args),
        Verb::Sweep(args) => sweep::sweep(catalogue, args),
        Verb::Scorecard(args) => scorecard::scorecard(catalogue, &args),
        Verb::Report(args) => report::report(&args),
        Verb::Unused(args) => unused::unused(&args),
        Verb::Serve(args) => serve::serve(&args),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), console::program_name(), &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Verdict::Pass)
        }
    }
}
