//! Makes the further runs that accepting a chapter needs: a free one, one on moved anchors, and those for its bands.

use std::time::Duration;

use super::calibration::{Calibrator, DEFAULT_RUNS, NoiseReport, Progress, Stopped};
use super::echo::try_anchors;
use super::{BrokenRun, ChapterRun, Detail, Job, Pool};
use crate::baseline::{Update, refusal};
use crate::calibrate::{Amounts, Measured, Singles, Survey};
use crate::diff::Diff;
use crate::record::{Record, Status};

/// What is to replace a chapter's snapshot.
pub(crate) struct Prepared {
    pub update: Update,
    /// What became of the bands, if the old snapshot had any.
    pub noise: Option<Remeasured>,
}

pub(crate) struct Remeasured {
    pub result: Result<NoiseReport, Stopped>,
    /// The names of the series that have lost their band from other builds.
    pub lost_builds: Vec<String>,
}

/// Returns what to store for `run`, which was compared with the snapshot `old`, or `None` if that stays as it is. The
/// chapter then passes, or else fails for the reason that it cannot be accepted.
pub(crate) fn prepare_accept(
    pool: &Pool,
    job: &Job,
    run: &mut ChapterRun,
    old: Option<&Record>,
    progress: Progress,
) -> Option<Prepared> {
    let once = |snapshot: Option<&Record>| {
        pool.outcomes(&[Job { detail: Detail::Record, ..job.anchored_to(snapshot) }]).remove(0)
    };
    let is_command = job.chapter.precision.is_some();
    if let Some(old) = old.filter(|old| is_command && old.anchored().next().is_some()) {
        if run.status == Status::Pass {
            try_anchors(pool, job, old).err().into_iter().for_each(|problem| run.fail(problem));
        } else if !run.notes.problems.is_empty() {
            // A program that has gained a row or a column may stop at the old anchors.
            let mut free = ChapterRun::new(job.chapter, job.variant, once(None), Duration::default());
            free.compare(Some(old));
            if free.status == Status::Drift {
                *run = free;
            }
        }
    }
    let shown = run.diff.as_ref().filter(|_| run.status == Status::Drift)?;
    let free = run.record.anchored_to().map(|_| once(None));
    let new = free.as_ref().map_or(&run.record, |free| &free.record);
    let mut update = Update::new(old, new, shown);
    let uptake = match (&free, refusal(new)) {
        (Some(free), _) if !free.passed() => Err(format!("a free run does not pass: {free}")),
        (_, Some(why)) => Err(why.into()),
        _ => try_anchors(pool, job, &update.record),
    };
    let uptake = match uptake {
        Ok(uptake) => uptake,
        Err(problem) => {
            run.fail(format!("it is not accepted: {problem}"));
            return None;
        }
    };
    let is_calibrated = old.is_some_and(Record::is_calibrated);
    let anchored = (update.record.anchored().next().is_some() && (is_command || is_calibrated))
        .then(|| once(Some(&update.record)));
    let noise = old.filter(|old| old.is_calibrated()).map(|old| {
        let runs = Some(old.calibration().runs).filter(|runs| *runs > 0).unwrap_or(DEFAULT_RUNS);
        let (calibrator, plain) = (Calibrator { pool, runs, progress }, job.anchored_to(Some(&update.record)));
        let result = match &anchored {
            Some(run) if !run.problems().is_empty() => {
                Err(Stopped::Broke(BrokenRun { jitter_seed: 0, outcome: Box::new(run.clone()) }))
            }
            _ => {
                let base = anchored.as_ref().map_or(new, |run| &run.record);
                calibrator.measure(&plain, uptake, base, &update.record, old, &[])
            }
        };
        // The old band was measured around other values. Dropping it is safe, as that only makes the snapshot stricter.
        update.record =
            result.as_ref().map_or_else(|_| with_builds_only(&update.record, old), |report| report.snapshot.clone());
        Remeasured { result, lost_builds: lost_builds(old, &update.record) }
    });
    if anchored.is_some_and(|anchored| Diff::between(&update.record, &anchored.record).is_different()) {
        update.warnings.push(
            "is not repeated by a run that continues from it; write the anchored state with all its digits, as with \
             %.17g, or calibrate if the program's runs differ by themselves",
        );
    }
    run.status = Status::Pass;
    Some(Prepared { update, noise })
}

fn with_builds_only(new: &Record, old: &Record) -> Record {
    let snapshot = Survey::of(new, new);
    let kept = snapshot.widths_of_builds(old);
    let measured = Measured {
        snapshot: &snapshot,
        singles: Singles::Recorded,
        jitter: None,
        builds: Amounts::new(),
        kept,
        restarts: true,
    };
    new.clone().with_calibration(measured.calibration(old.calibration().runs).0)
}

fn lost_builds(old: &Record, new: &Record) -> Vec<String> {
    let is_lost = |id: &&String| new.calibration().bands.get(*id).is_none_or(|band| band.builds.is_empty());
    let had = old.calibration().bands.iter().filter(|(_, band)| !band.builds.is_empty()).map(|(id, _)| id);
    had.filter(is_lost).map(|id| id.replace("[]", "")).collect()
}
