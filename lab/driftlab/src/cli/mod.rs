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
mod setup;
mod sweep;
mod test;
mod unused;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches};

use crate::chapter::Chapter;
use crate::error::{Error, Result};
use crate::run::{Catalogue, Verdict, serve_if_asked};
use args::{Cli, Verb};
pub use test::test;

/// The exit code for wrong usage, unreadable input or unwritable output. clap uses the same code.
const ERROR: u8 = 2;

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

fn exit(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        console::note(&format!("error: {error}"));
        ERROR.into()
    })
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

/// Lets clap print its help or its error and exit. If the error could quote an argument that needs escaping, this
/// returns it as our own error instead.
fn usage_error(error: clap::Error) -> Error {
    if let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
        && let Some(verb) = flag.strip_prefix("--").and_then(|name| command().find_subcommand(name).cloned())
    {
        return Error::new(format!("`{}` is a command, so write it without the dashes", verb.get_name()));
    }
    let is_plain = |argument: &str| console::message(argument) == argument;
    if !error.use_stderr() || std::env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
        error.exit();
    }
    Error::new(error.to_string().trim_start_matches("error: "))
}

fn command() -> clap::Command {
    Cli::command().display_name(console::program_name()).bin_name(console::program_name())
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
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), console::program_name(), &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Verdict::Pass)
        }
    }
}
