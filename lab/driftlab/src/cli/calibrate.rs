//! `driftlab calibrate`.

use std::path::{Path, PathBuf};

use super::args::{CalibrateArgs, Noise, Overrides};
use super::console::{self, Meter};
use crate::diff::{Diff, Kind, Options};
use crate::error::{Error, Result};
use crate::record::{Anchors, Record, Status};
use crate::report::{calibration, terminal};
use crate::run::{Calibrated, Calibrator, Catalogue, DEFAULT_RUNS, Job, Pool, Run, Shard, Stopped, Verdict};
use crate::store::{Snapshots, Source, head_revision, is_present};

pub(super) fn calibrate(mut catalogue: Catalogue, args: &CalibrateArgs) -> Result<Verdict> {
    let folder = &args.runner.config.folder_to_update(args.snapshots.as_ref())?;
    let source = Source::Disk(folder.clone());
    let pool = args.runner.prepare(&mut catalogue)?;
    let chapters = catalogue.select(&args.selection.chapters)?;
    let chapters: Vec<_> = args.shard.unwrap_or(Shard::WHOLE).of(chapters).collect();
    let jobs = Overrides::default().jobs(&chapters, false)?;
    let snapshots =
        if is_present(folder) { catalogue.snapshots(&source, &chapters, false)? } else { Snapshots::default() };
    let builds = Builds::read(&args.noise.from)?;
    // Check the other builds' folders first, so that a bad one is refused before anything is run or written.
    chapters.iter().try_for_each(|chapter| builds.of(chapter.id(), &snapshots).map(drop))?;
    let accept = console::accept_command(args.runner.config.file.as_deref(), Some(&source));
    let mut all = Vec::new();
    for job in &jobs {
        let accept = format!("{accept} {}", job.chapter.id());
        let (calibrated, text) = one(&pool, args.noise.runs(), job, &snapshots, folder, &builds, &accept)?;
        console::print(&text)?;
        all.push((verdict(&calibrated), calibration::Tally::of(&calibrated)));
    }
    let any = |wanted| all.iter().any(|(verdict, _)| *verdict == wanted);
    let verdict = Verdict::of(any(Verdict::Fail), any(Verdict::Pass) || any(Verdict::Drift), any(Verdict::Drift));
    console::print(&calibration::total(all.iter().map(|(_, tally)| *tally), verdict)).map(|()| verdict)
}

/// Calibrates one chapter in `runs` runs and stores its bands. Also returns what to print.
pub(super) fn one(
    pool: &Pool,
    runs: usize,
    job: &Job,
    snapshots: &Snapshots,
    folder: &Path,
    builds: &Builds,
    accept: &str,
) -> Result<(Calibrated, String)> {
    let (id, meter) = (job.chapter.id(), Meter::new());
    let calibrator = Calibrator { pool, runs, progress: &|id, ended, planned| meter.show(id, ended, planned) };
    let calibrated = calibrator.calibrate(job, snapshots.of(id), &builds.of(id, snapshots)?);
    let mut text = calibration::chapter(id, &calibrated, accept);
    if let Calibrated::Measured(report) = &calibrated {
        text += &terminal::accepted(&snapshots.replace(folder, id, &report.snapshot)?);
    }
    Ok((calibrated, text))
}

/// Returns the verdict of one calibration. A chapter that skipped, or in which nothing moves, gives [`Verdict::Empty`].
pub(super) fn verdict(calibrated: &Calibrated) -> Verdict {
    match calibrated {
        Calibrated::Refused(run) if run.status == Status::Skip => Verdict::Empty,
        Calibrated::Refused(run) if run.status == Status::Fail => Verdict::Fail,
        Calibrated::Stopped(Stopped::NothingMoves(..)) => Verdict::Empty,
        Calibrated::Stopped(Stopped::Broke(_)) => Verdict::Fail,
        Calibrated::Measured(report) if report.findings.too_noisy.is_empty() => Verdict::Pass,
        _ => Verdict::Drift,
    }
}

impl Noise {
    pub(super) fn runs(&self) -> usize {
        self.runs.map_or(DEFAULT_RUNS, usize::from)
    }
}

/// The output folders of other builds.
pub(super) struct Builds(Vec<(PathBuf, Run)>);

impl Builds {
    /// Reads the run in each folder. It refuses a run of another commit, or one with `--set` or `--subject`, because
    /// its differences would be stored as noise.
    pub(super) fn read(folders: &[PathBuf]) -> Result<Self> {
        let here = if folders.is_empty() { None } else { head_revision() };
        let read = |folder: &PathBuf| {
            let shown = folder.display();
            if !is_present(folder) {
                return Err(Error::new(format!(
                    "--from {shown}: there is no such folder; check the path, and name any chapters before --from"
                )));
            }
            let run = Run::read_summary(folder)?;
            if !run.overrides.is_empty() {
                let flags = run.overrides.join(" ");
                return Err(Error::new(format!("{shown} was run with {flags}; run that build again without it")));
            }
            match (&run.revision, &here) {
                (Some(there), Some(here)) if there != here => {
                    return Err(Error::new(format!(
                        "{shown} was run on commit {there:.10}, but the current commit is {here:.10}; run every build on the same commit"
                    )));
                }
                (Some(_), Some(_)) => {}
                _ => {
                    console::note(&format!("warning: without git on both sides, {shown} may come from another commit"))
                }
            }
            Ok((folder.clone(), run))
        };
        folders.iter().map(read).collect::<Result<_>>().map(Self)
    }

    /// Returns the chapter's record from each folder. Only a shard may lack it, if the chapter is another shard's.
    fn of(&self, id: &str, snapshots: &Snapshots) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for (folder, run) in &self.0 {
            let has_it = |run: &Run| run.chapters.iter().any(|chapter| chapter.id == id);
            let Some(chapter) = run.chapters.iter().find(|chapter| chapter.id == id) else {
                if run.selected.iter().any(|other| other == id) && self.0.iter().any(|(_, run)| has_it(run)) {
                    continue;
                }
                return Err(Error::new(format!(
                    "--from {} has no record of `{id}`; run that build with this chapter too, or name the chapters to \
                     calibrate before --from",
                    folder.display()
                )));
            };
            let (record, shown) = (chapter.read_record(folder)?, folder.display());
            if record.status() == Status::Fail {
                return Err(Error::new(format!(
                    "`{id}` fails in {shown}, and a failure is not noise; fix that build first"
                )));
            }
            let changes = Diff::of_chapter(id, snapshots.of(id), Some(&record), &Options::default()).changes;
            if let Some(change) = changes.iter().find(|change| change.kind == Kind::Contract) {
                return Err(Error::new(format!(
                    "`{id}` in {shown} was set up differently from its snapshot ({change}); run every build on the same code"
                )));
            }
            if record.status() == Status::Skip {
                return Err(Error::new(format!(
                    "`{id}` skipped in {shown}, so that build's noise is unknown; make it run there, or name the other \
                     chapters before --from"
                )));
            }
            let anchors = snapshots.of(id).and_then(Anchors::of);
            if record.anchored_to() != anchors.as_ref().map(|anchors| &*anchors.hash) && snapshots.of(id).is_some() {
                return Err(Error::new(format!(
                    "`{id}` in {shown} was not anchored to this snapshot; run that build again with these snapshots, \
                     and without --no-snapshots"
                )));
            }
            records.push(record);
        }
        Ok(records)
    }
}
