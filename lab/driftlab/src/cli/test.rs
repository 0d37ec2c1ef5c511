//! Chapters as the tests of a `harness = false` target.

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use clap::Parser;
use libtest_mimic::{Completion, Failed, Trial};

use super::args::{Config, Noise};
use super::calibrate::{self, Builds};
use super::libtest::{Libtest, accept_command};
use super::review::Review;
use super::usage::{exit, usage_error};
use super::{accept, console};
use crate::baseline::{Accepted, refuse_in_ci};
use crate::chapter::{Chapter, Variant};
use crate::error::{Error, Result};
use crate::record::Status;
use crate::report::{printable, terminal, without_ci_commands};
use crate::run::{Catalogue, ChapterRun, Detail, Isolation, Job, Pool, Verdict, serve_if_asked};
use crate::store::{SNAPSHOTS, Snapshots, Source, is_present};

const GONE_TEST: &str = "lab::snapshots_have_chapters";

#[derive(Parser)]
struct TestArgs {
    /// Update the snapshots of the chapters that run and pass their gates
    #[arg(long)]
    accept: bool,
    /// With --accept, also delete the snapshots that belong to no chapter
    #[arg(long, requires = "accept")]
    prune: bool,
    /// Measure the noise in the chapters that run, and store it in their snapshots
    #[arg(long, conflicts_with = "accept")]
    calibrate: bool,
    #[command(flatten)]
    noise: Noise,
    /// Where chapters run
    #[arg(long, value_enum, value_name = "MODE", default_value = "worker")]
    isolate: Isolation,
    #[command(flatten)]
    libtest: Libtest,
}

/// What each test needs to know.
struct Suite {
    catalogue: Catalogue,
    accept: bool,
    prune: bool,
    /// Set by `--calibrate`: the number of runs, and the runs of other builds.
    calibrate: Option<(usize, Builds)>,
    isolation: Isolation,
    shows_output: bool,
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
/// folder or has no such file. `cargo test --test lab -- --accept` updates the snapshots; a normal run writes none. A
/// snapshot that belongs to no chapter also causes a failure, until `-- --accept --prune` deletes it. A skipped
/// chapter is shown as ignored. nextest cannot ignore a test that has started, so it shows a chapter that calls
/// [`Lab::skip`](crate::Lab::skip) as passed.
///
/// A chapter that fails or drifts leaves its record and a report page under `target/driftlab/`, and prints their paths.
/// `-- --calibrate` measures the noise in the chapters, as the `calibrate` command does.
///
/// The chapters of a `lab.toml` in the package's folder are tests too. So is each additional subject of a contract,
/// which is checked only by its gates.
#[must_use = "return it from `main`, or the tests will pass whatever happened"]
pub fn test(chapters: impl IntoIterator<Item = Chapter>) -> ExitCode {
    let chapters: Vec<_> = chapters.into_iter().collect();
    serve_if_asked(&chapters).unwrap_or_else(|| exit(run_tests(chapters)))
}

fn run_tests(chapters: Vec<Chapter>) -> Result<ExitCode> {
    let args = TestArgs::try_parse().map_err(usage_error)?;
    if args.accept {
        refuse_in_ci()?;
    }
    let mut catalogue = Catalogue::new(chapters)?;
    Config { file: None }.add_to(&mut catalogue, None)?;
    if args.isolate != Isolation::None {
        catalogue.limit_validation(None);
    }
    let shows_output = args.libtest.shows_output();
    if !args.calibrate && (args.noise.runs.is_some() || !args.noise.from.is_empty()) {
        return Err(Error::new("--runs and --from are for calibrating; add --calibrate"));
    }
    let calibrate = args.calibrate.then_some((args.noise.runs(), Builds::read(&args.noise.from)?));
    let suite = Arc::new(Suite {
        catalogue,
        accept: args.accept,
        prune: args.prune,
        calibrate,
        isolation: args.isolate,
        shows_output,
    });
    let mut trials = Vec::new();
    for (index, chapter) in suite.catalogue.chapters.iter().enumerate() {
        let name =
            if chapter.id == chapter.name { chapter.id.clone() } else { format!("{}::{}", chapter.id, chapter.name) };
        let will_skip = suite.catalogue.not_installed.contains(&chapter.id);
        let others = chapter.subjects.iter().enumerate().skip(1);
        let others = others.map(|(place, subject)| (format!("{name}::{}", subject.name), Variant::Subject(place)));
        for (name, variant) in [(name.clone(), Variant::Default)].into_iter().chain(others) {
            let suite = suite.clone();
            let trial = Trial::ignorable_test(name, move || suite.check(&suite.catalogue.chapters[index], variant));
            trials.push(trial.with_ignored_flag(will_skip && args.libtest.asks_for_ignored()));
        }
    }
    if trials.is_empty() {
        trials.push(Trial::test("lab::has_chapters", || Err("the list of chapters is empty".into())));
    } else if !suite.snapshots(&[], true).is_ok_and(|snapshots| !snapshots.gone().is_different()) {
        let suite = suite.clone();
        trials.push(Trial::test(GONE_TEST, move || suite.check_gone()));
    }
    let arguments = args.libtest.arguments_for(&trials);
    let checks_gone = trials.iter().any(|trial| trial.name() == GONE_TEST && !arguments.is_filtered_out(trial));
    let folder = Path::new(SNAPSHOTS);
    let ids = || suite.catalogue.chapters.iter().map(Chapter::id);
    let gone = (args.prune && checks_gone && !arguments.list).then(|| suite.snapshots(&[], true)).transpose()?;
    if let Some(gone) = &gone {
        gone.check_owner(folder, &ids().collect::<Vec<_>>())?;
    }
    let conclusion = libtest_mimic::run(&arguments, trials);
    // Only now is it known whether every chapter was accepted.
    if let Some(gone) = gone {
        let mut accepted = Accepted::default();
        gone.prune(folder, ids(), conclusion.has_failed(), &mut accepted)?;
        announce(&accepted);
    }
    Ok(conclusion.exit_code())
}

impl Suite {
    fn snapshots(&self, selected: &[&Chapter], find_gone: bool) -> Result<Snapshots> {
        if !is_present(SNAPSHOTS.as_ref()) {
            return Ok(Snapshots::default());
        }
        self.catalogue.snapshots(&Source::Disk(SNAPSHOTS.into()), selected, find_gone)
    }

    /// Runs one test. Only the default subject is compared with a snapshot.
    fn check(&self, chapter: &Chapter, variant: Variant) -> Result<Completion, Failed> {
        let snapshots = (variant == Variant::Default).then(|| self.snapshots(&[chapter], false));
        let snapshots = snapshots.transpose().map_err(failed)?;
        let job = Job { chapter, variant, params: chapter.resolve(&[]).map_err(failed)?, detail: Detail::Full };
        if let Some(((runs, builds), snapshots)) = self.calibrate.as_ref().zip(snapshots.as_ref()) {
            return self.calibrate(&job, *runs, builds, snapshots);
        }
        let start = Instant::now();
        let snapshot = snapshots.as_ref().and_then(|snapshots| snapshots.of(chapter.id()));
        let mut outcome = Pool::new(1, self.isolation, None).outcomes(&[job.anchored_to(snapshot)]).remove(0);
        let plots = std::mem::take(&mut outcome.plots);
        let mut run = ChapterRun::new(chapter, variant, outcome, start.elapsed());
        if snapshots.is_some() {
            run.compare(snapshot);
        } else {
            run.without_snapshot();
        }
        if let Some(snapshots) = snapshots.as_ref().filter(|_| self.accept) {
            announce(&accept::one(&self.all_cores(), &job, &mut run, snapshots, SNAPSHOTS.as_ref()).map_err(failed)?);
        }
        if self.shows_output && !run.notes.output.is_empty() {
            console::note(&format!("{} printed:\n{}", run.id, run.notes.output));
        }
        let review = Review::of(&run.id, variant);
        if matches!(run.status, Status::Fail | Status::Drift) {
            let advice =
                if run.status == Status::Fail { "Accepting does not clear a failure.".into() } else { remedy() };
            return Err(failure(&(terminal::chapter(&run) + &review.leave(run, plots, snapshot)), &advice));
        }
        review.clear();
        Ok(match run.notes.skipped.filter(|_| run.status == Status::Skip) {
            Some(reason) => Completion::ignored_with(console::message(&printable(&reason))),
            None => Completion::Completed,
        })
    }

    fn calibrate(&self, job: &Job, runs: usize, builds: &Builds, snapshots: &Snapshots) -> Result<Completion, Failed> {
        // Each calibration uses every core, so they take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let (calibrated, text) =
            calibrate::one(&self.all_cores(), runs, job, snapshots, SNAPSHOTS.as_ref(), builds, &accept_command())
                .map_err(failed)?;
        match calibrate::verdict(&calibrated) {
            Verdict::Pass => console::print(&text).map(|()| Completion::Completed).map_err(failed),
            Verdict::Empty => {
                console::print(&text).map(|()| Completion::ignored_with("it has no band")).map_err(failed)
            }
            Verdict::Fail | Verdict::Drift => Err(failure(&text, "")),
        }
    }

    fn all_cores(&self) -> Pool {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Pool::new(jobs, self.isolation, None)
    }

    fn check_gone(&self) -> Result<(), Failed> {
        let snapshots = self.snapshots(&[], true).map_err(failed)?;
        if self.prune {
            return Ok(());
        }
        Err(failure(&terminal::gone(&snapshots.gone()), &terminal::advice(&format!("{} --prune", accept_command()))))
    }
}

fn announce(accepted: &Accepted) {
    accepted.to_string().lines().for_each(console::note);
}

fn failed(error: Error) -> Failed {
    console::message(&error.to_string()).into()
}

fn failure(report: &str, advice: &str) -> Failed {
    without_ci_commands(&format!("{}{advice}", anstream::adapter::strip_str(report))).into()
}

fn remedy() -> String {
    terminal::advice(&accept_command())
}
