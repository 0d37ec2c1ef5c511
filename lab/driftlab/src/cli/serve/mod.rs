//! `driftlab serve`, which judges the tests of the Python and the JavaScript package.
//!
//! A package starts one of these and keeps it. Each test becomes a snapshot-only chapter whose body has the package run
//! the test, so it is compared, accepted and calibrated as any chapter is.

mod body;
mod files;
mod values;
mod wire;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::args::ServeArgs;
use super::review::Review;
use super::{calibrate, console};
use crate::baseline::{Accepted, Snapshot, Stored, refuse_in_ci};
use crate::chapter::{Chapter, Lab, Params, Precision, Variant};
use crate::error::{Error, Result};
use crate::record::{Record, Status, Value};
use crate::report::{calibration, printable, terminal, without_ci_commands};
use crate::run::{
    Calibrated, Calibrator, ChapterRun, DEFAULT_RUNS, Detail, Isolation, Job, Pool, Verdict, prepare_accept,
};
use crate::snapshot::is_switched_on;
use body::Body;
use wire::{Answer, Request, Test};

/// The folder, beside `snapshots`, in which a test that drifts leaves its record and its report page.
const REPORTS: &str = ".driftlab-reports";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Check,
    Accept,
    Calibrate,
}

/// Says first whether it can serve, and then answers requests until its input ends.
pub(super) fn serve(args: &ServeArgs) -> Result<Verdict> {
    let mode = args.mode().inspect_err(|error| wire::send(&Answer::Error(error.to_string())))?;
    wire::send(&Answer::Value(Value::Null));
    while let Some((request, _)) = wire::receive() {
        let answer = request.and_then(|request| match request {
            Request::Test(test) => Ok(judge(&test, mode)),
            Request::Unused(suite) => files::unused(&suite).map(|text| Answer::Value(Value::Text(text))),
            _ => Err(Error::new("no test is running")),
        });
        wire::send(&answer.unwrap_or_else(|error| Answer::Error(console::message(&error.to_string()))));
    }
    Ok(Verdict::Pass)
}

impl ServeArgs {
    fn mode(&self) -> Result<Mode> {
        let (package, own) = (&self.package_version, env!("CARGO_PKG_VERSION"));
        if package != own {
            return Err(Error::new(format!(
                "the driftlab package is version {package}, but the program in it is {own}; install the package again"
            )));
        }
        let accepts = is_switched_on("DRIFTLAB_ACCEPT")? || self.accept;
        match (accepts, is_switched_on("DRIFTLAB_CALIBRATE")? || self.calibrate) {
            (true, true) => Err(Error::new("accept first, and calibrate in a second run; they cannot be done at once")),
            (true, false) => refuse_in_ci().map(|()| Mode::Accept),
            (false, true) => Ok(Mode::Calibrate),
            (false, false) => Ok(Mode::Check),
        }
    }
}

/// One test that is being judged.
struct Case<'a> {
    test: &'a Test,
    body: &'a Body,
    job: Job<'a>,
    pool: Pool,
    snapshot: Snapshot,
    old: Option<Stored>,
}

fn judge(test: &Test, mode: Mode) -> Answer<'static> {
    let body = Arc::new(Body::new(test.precision == Precision::F32));
    let shared = body.clone();
    let mut chapter = Chapter::new(files::own_name(&test.name), &test.name, move |lab: &mut Lab| shared.run(lab));
    (chapter.snapshot_only, chapter.external, chapter.can_round) = (true, true, test.can_round);
    let job = Job { chapter: &chapter, variant: Variant::Default, params: Params::default(), detail: Detail::Record };
    let snapshot = Snapshot::at(files::snapshot(&test.root, &test.file, &test.name));
    let mut case = Case { test, body: &body, job, pool: Pool::new(1, Isolation::None, None), snapshot, old: None };
    let judged = match case.snapshot.read() {
        Ok(old) => {
            case.old = old;
            if mode == Mode::Calibrate { case.calibrate() } else { case.check(mode) }
        }
        Err(error) => {
            // The body still runs, so that a package always has the same steps to take.
            case.run();
            Err(error)
        }
    };
    let (verdict, text) = judged.unwrap_or_else(|error| (Verdict::Fail, console::message(&error.to_string())));
    let text = without_ci_commands(anstream::adapter::strip_str(&text).to_string().trim_end());
    match verdict {
        Verdict::Pass => Answer::Pass(text),
        Verdict::Empty => Answer::Skip(text),
        Verdict::Fail | Verdict::Drift => Answer::Fail(text),
    }
}

impl Case<'_> {
    fn stored(&self) -> Option<&Record> {
        self.old.as_ref().map(|old| &old.record)
    }

    fn run(&self) -> ChapterRun {
        let start = Instant::now();
        let outcome = self.pool.outcomes(&[self.job.anchored_to(self.stored())]).remove(0);
        let mut run = ChapterRun::new(self.job.chapter, Variant::Default, outcome, start.elapsed());
        run.compare(self.stored());
        run
    }

    fn check(&self, mode: Mode) -> Result<(Verdict, String)> {
        let mut run = self.run();
        let mut text: String = run.notes.sentences.iter().map(|line| format!("{}\n", printable(line))).collect();
        if mode == Mode::Accept
            && let Some(prepared) = prepare_accept(&self.pool, &self.job, &mut run, self.stored(), &|_, _, _| {})
            && !self.body.is_abandoned()
        {
            let mut accepted = Accepted::default();
            self.snapshot.update(self.old.as_ref(), prepared.update, &mut accepted)?;
            text = terminal::chapter(&run) + &terminal::accepted(&accepted);
            let noise = prepared.noise.iter().flat_map(calibration::measured_again);
            text.extend(noise.map(|line| format!("  {}\n", printable(&line))));
        }
        if run.status == Status::Drift {
            return Ok((Verdict::Drift, terminal::chapter(&run) + &self.leave_report(run) + &self.advice()));
        }
        self.review().clear();
        Ok(if run.status == Status::Pass { (Verdict::Pass, text) } else { (Verdict::Fail, terminal::chapter(&run)) })
    }

    fn calibrate(&self) -> Result<(Verdict, String)> {
        let calibrator = Calibrator { pool: &self.pool, runs: DEFAULT_RUNS, progress: &|_, _, _| {} };
        let calibrated = calibrator.calibrate(&self.job, self.stored(), &[]);
        let verdict = calibrate::verdict(&calibrated);
        let mut text = calibration::chapter(self.job.chapter.id(), &calibrated, &self.accept_command());
        match calibrated {
            Calibrated::Measured(report)
                if self.stored().map(Record::calibration) != Some(report.snapshot.calibration()) =>
            {
                let mut accepted = Accepted::default();
                self.snapshot.replace(self.old.as_ref(), &report.snapshot, &mut accepted)?;
                text += &terminal::accepted(&accepted);
            }
            Calibrated::Refused(run) if run.status == Status::Drift => text += &self.leave_report(*run),
            _ if verdict == Verdict::Empty => text += "  it was compared, and matches its snapshot\n",
            _ => {}
        }
        Ok((verdict, text))
    }

    fn review(&self) -> Review {
        let folder = files::folder(&self.test.root.join(REPORTS), &self.test.file).join(self.job.chapter.id());
        Review::at(folder, self.accept_command())
    }

    /// Writes the report of a run that drifted, and returns lines that say where the files are.
    fn leave_report(&self, run: ChapterRun) -> String {
        let Test { root, file, name, .. } = self.test;
        let report = self.review().leave(run, Vec::new(), self.stored());
        hide_from_git(&root.join(REPORTS));
        let missing = if self.old.is_none() { " does not exist yet" } else { "" };
        format!("snapshot: {}{missing}\n{report}", printable(&files::snapshot(root, file, name).to_string_lossy()))
    }

    fn advice(&self) -> String {
        terminal::advice(&self.accept_command())
    }

    fn accept_command(&self) -> String {
        let Test { command, accept_flag, .. } = self.test;
        let command = command.iter().chain(accept_flag).map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
        match accept_flag {
            Some(_) => command,
            None if cfg!(windows) => format!("$env:DRIFTLAB_ACCEPT=1; {command}; $env:DRIFTLAB_ACCEPT=$null"),
            None => format!("DRIFTLAB_ACCEPT=1 {command}"),
        }
    }
}

fn hide_from_git(folder: &Path) {
    // Without this file, the reports only show as untracked.
    let _ = fs::write(folder.join(".gitignore"), "*\n");
}

/// Returns one word of a command, for PowerShell on Windows and for `sh` elsewhere.
fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:".contains(c)) {
        return word.into();
    }
    format!("'{}'", printable(word).replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
