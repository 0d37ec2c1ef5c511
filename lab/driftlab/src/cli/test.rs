//! Chapters as the tests of a `harness = false` target.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::args::Config;
use super::{console, exit};
use crate::chapter::{Chapter, Variant};
use crate::diff::{Diff, Records};
use crate::error::Result;
use crate::record::{Status, Tolerance};
use crate::report::terminal;
use crate::run::{Catalogue, ChapterRun, Detail, Isolation, Job, Pool, serve_if_asked};
use crate::store::{SNAPSHOTS, Snapshots, Source};

#[derive(Parser)]
struct TestArgs {
    /// Update the snapshots of the chapters that run and pass their gates
    #[arg(long)]
    accept: bool,
    /// Where chapters run
    #[arg(long, value_enum, value_name = "MODE", default_value = "worker")]
    isolate: Isolation,
    #[command(flatten)]
    libtest: Arguments,
}

/// What each test needs to know.
struct Suite {
    catalogue: Catalogue,
    accept: bool,
    isolation: Isolation,
}

/// Runs each chapter as a test, under `cargo test` or `cargo nextest run`.
///
/// ```no_run
/// // tests/lab.rs, declared in Cargo.toml as [[test]] name = "lab", harness = false
/// # fn chapters() -> Vec<driftlab::Chapter> { Vec::new() }
/// fn main() -> std::process::ExitCode {
///     driftlab::test(chapters())
/// }
/// ```
///
/// A test fails if a gate fails, if the chapter crashes, or if it differs from `snapshots/<id>.json` in the package's
/// folder or has no such file. `cargo test --test lab -- --accept` updates the snapshots; without that nothing is
/// written. A snapshot that no chapter owns fails too, so keep one list a package. A chapter that skips is ignored.
///
/// The chapters of a `lab.toml` in that folder are tests too, and so is each further subject of a contract, on its gates.
#[must_use = "return it from `main`, or the tests will pass whatever happened"]
pub fn test(chapters: impl IntoIterator<Item = Chapter>) -> ExitCode {
    let chapters: Vec<_> = chapters.into_iter().collect();
    serve_if_asked(&chapters).unwrap_or_else(|| exit(run_tests(chapters)))
}

fn run_tests(chapters: Vec<Chapter>) -> Result<ExitCode> {
    let args = TestArgs::parse();
    let mut catalogue = Catalogue::new(chapters)?;
    Config { file: None }.add_to(&mut catalogue, None)?;
    let suite = Arc::new(Suite { catalogue, accept: args.accept, isolation: args.isolate });
    let mut trials = Vec::new();
    for (index, chapter) in suite.catalogue.chapters.iter().enumerate() {
        let name =
            if chapter.id == chapter.name { chapter.id.clone() } else { format!("{}::{}", chapter.id, chapter.name) };
        let others = chapter.subjects.iter().enumerate().skip(1);
        let others = others.map(|(place, subject)| (format!("{name}::{}", subject.name), Variant::Subject(place)));
        for (name, variant) in [(name.clone(), Variant::Default)].into_iter().chain(others) {
            let suite = suite.clone();
            trials.push(Trial::ignorable_test(name, move || suite.check(&suite.catalogue.chapters[index], variant)));
        }
    }
    if trials.is_empty() {
        trials.push(Trial::test("lab::has_chapters", || Err("the list of chapters is empty".into())));
    } else if !suite.snapshots(&[], true).is_ok_and(|snapshots| snapshots.gone.is_empty()) {
        trials.push(Trial::test("lab::snapshots_have_chapters", move || suite.check_gone()));
    }
    Ok(libtest_mimic::run(&args.libtest, trials).exit_code())
}

impl Suite {
    fn snapshots(&self, selected: &[&Chapter], find_gone: bool) -> Result<Snapshots> {
        if !Path::new(SNAPSHOTS).exists() {
            return Ok(Snapshots::default());
        }
        self.catalogue.snapshots(&Source::Disk(SNAPSHOTS.into()), selected, find_gone)
    }

    /// Only the default subject has a snapshot.
    fn check(&self, chapter: &Chapter, variant: Variant) -> Result<Completion, Failed> {
        let snapshots = (variant == Variant::Default).then(|| self.snapshots(&[chapter], false)).transpose()?;
        let job = Job { chapter, variant, params: chapter.resolve(&[])?, detail: Detail::Full };
        let outcome = Pool { jobs: 1, isolation: self.isolation, timeout: None }.outcomes(&[job]).remove(0);
        let mut run = ChapterRun::new(chapter, variant, outcome, Duration::ZERO);
        if let Some(snapshots) = &snapshots {
            run.compare(snapshots.records.get(&run.id));
        }
        match (run.status, snapshots) {
            (Status::Skip, _) => return Ok(Completion::ignored_with(run.notes.skipped.unwrap_or_default())),
            (Status::Fail, _) => return Err(failure(&terminal::chapter(&run), "Accepting does not clear a failure.")),
            (Status::Pass, Some(snapshots)) if self.accept => accept(&snapshots, Some(&run))?,
            (Status::Pass, _) if run.drifted() => return Err(failure(&terminal::chapter(&run), &remedy())),
            (Status::Pass, _) => {}
        }
        Ok(Completion::Completed)
    }

    fn check_gone(&self) -> Result<(), Failed> {
        let snapshots = self.snapshots(&[], true)?;
        if self.accept {
            return Ok(accept(&snapshots, None)?);
        }
        Err(failure(&terminal::gone(&Diff::of_sets(&snapshots.gone, &Records::new(), Tolerance::DEFAULT)), &remedy()))
    }
}

fn accept(snapshots: &Snapshots, run: Option<&ChapterRun>) -> Result<()> {
    let accepted = snapshots.accept(SNAPSHOTS.as_ref(), run.map(|run| (run.id.as_str(), &run.record)).into_iter())?;
    terminal::accepted(&accepted).lines().for_each(console::note);
    Ok(())
}

fn failure(report: &str, advice: &str) -> Failed {
    format!("{}{advice}", anstream::adapter::strip_str(report)).into()
}

/// Cargo names a test's program after its target, with a hash behind.
fn remedy() -> String {
    let program = console::program_name();
    let target = program.rsplit_once('-').map_or(program, |(target, _)| target);
    terminal::advice(&format!("cargo test --test {target} -- --accept"))
}
