//! Makes the further runs that accepting a chapter needs: a free one, one on moved anchors, and those for its bands.

use super::calibration::{Calibrator, DEFAULT_RUNS, NoiseReport, Progress, Stopped};
use super::echo::echo;
use super::{BrokenRun, ChapterRun, Detail, Job, Pool};
use crate::baseline::{Update, refusal};
use crate::calibrate::{Amounts, Measured, Singles, Survey};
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
    if run.status == Status::Pass {
        old.and_then(|old| echo(pool, job, old)).into_iter().for_each(|problem| run.fail(problem));
    }
    let shown = run.diff.as_ref().filter(|_| run.status == Status::Drift)?;
    let once = |snapshot: Option<&Record>| {
        pool.outcomes(&[Job { detail: Detail::Record, ..job.anchored_to(snapshot) }]).remove(0)
    };
    let free = run.record.anchored_to().map(|_| once(None));
    let new = free.as_ref().map_or(&run.record, |free| &free.record);
    let mut update = Update::new(old, new, shown);
    let problem = match &free {
        Some(free) if !free.passed() => Some(format!("a free run does not pass: {free}")),
        _ => refusal(new).map(String::from).or_else(|| echo(pool, job, &update.record)),
    };
    if let Some(problem) = problem {
        run.fail(format!("it is not accepted: {problem}"));
        return None;
    }
    let noise = old.filter(|old| old.is_calibrated()).map(|old| {
        let runs = Some(old.calibration().runs).filter(|runs| *runs > 0).unwrap_or(DEFAULT_RUNS);
        let (calibrator, plain) = (Calibrator { pool, runs, progress }, job.anchored_to(Some(&update.record)));
        let anchored = plain.params.anchors.as_ref().map(|_| once(Some(&update.record)));
        let result = match anchored {
            Some(run) if !run.problems().is_empty() => {
                Err(Stopped::Broke(BrokenRun { jitter_seed: 0, outcome: Box::new(run) }))
            }
            _ => calibrator.measure(&plain, anchored.as_ref().map_or(new, |run| &run.record), &update.record, old, &[]),
        };
        // The old band was measured around other values. Dropping it is safe, as that only makes the snapshot stricter.
        update.record =
            result.as_ref().map_or_else(|_| with_builds_only(&update.record, old), |report| report.snapshot.clone());
        Remeasured { result, lost_builds: lost_builds(old, &update.record) }
    });
    run.status = Status::Pass;
    Some(Prepared { update, noise })
}

fn with_builds_only(new: &Record, old: &Record) -> Record {
    let snapshot = Survey::of(new, new);
    let kept = snapshot.widths_of_builds(old);
    let measured =
        Measured { snapshot: &snapshot, singles: Singles::Recorded, jitter: None, builds: Amounts::new(), kept };
    new.clone().with_calibration(measured.calibration(old.calibration().runs).0)
}

fn lost_builds(old: &Record, new: &Record) -> Vec<String> {
    let is_lost = |id: &&String| new.calibration().bands.get(*id).is_none_or(|band| band.builds.is_empty());
    let had = old.calibration().bands.iter().filter(|(_, band)| !band.builds.is_empty()).map(|(id, _)| id);
    had.filter(is_lost).map(|id| id.replace("[]", "")).collect()
}
