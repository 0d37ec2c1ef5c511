//! Runs a chapter many times to measure its noise.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::echo::{Uptake, try_anchors};
use super::sight::{self, Sight};
use super::{ChapterRun, Detail, Job, Pool};
use crate::calibrate::{Amounts, Deviations, Findings, Measured, Singles, Survey};
use crate::chapter::{Chapter, Moved, Outcome, Params, Precision, Rounding, Variant};
use crate::diff::{Diff, Kind};
use crate::record::{Record, Status};

/// The default number of runs with moved inputs.
pub(crate) const DEFAULT_RUNS: usize = 32;
/// This many runs show whether anything moves: first plain ones, and then as many with moved inputs.
const FEW_RUNS: usize = 3;
/// If plain runs differ, it takes this many to know their spread.
const UNSTEADY_RUNS: usize = 8;

/// Is told the id of a chapter, how many of its runs have ended, and how many there may be.
pub(crate) type Progress<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

/// How to calibrate.
pub(crate) struct Calibrator<'a> {
    pub pool: &'a Pool,
    pub runs: usize,
    pub progress: Progress<'a>,
}

/// The result of calibrating one chapter.
pub(crate) enum Calibrated {
    /// The plain run was skipped, failed, has no snapshot, or differs from it by more than noise.
    Refused(Box<ChapterRun>),
    /// Plain runs differ in these series, and the snapshot is not within the band that this allows.
    Unrepeatable(Vec<String>, Diff),
    /// The snapshot comes from another build. This build passes with the earlier bands, but not with the new ones.
    Outside(Diff),
    Stopped(Stopped),
    Measured(Box<NoiseReport>),
}

/// Why no band was measured.
pub(crate) enum Stopped {
    Broke(BrokenRun),
    /// The last plain run lies outside the spread of the first ones, in these series.
    ProgramChanged(Vec<String>),
    /// No result moved, although these inputs did.
    NothingMoves(Moved, Rounded),
}

/// What became of the runs under other rounding modes.
#[derive(Default)]
pub(crate) struct Rounded {
    pub used: usize,
    pub left_out: Vec<(Rounding, LeftOut)>,
}

/// Why a run under another rounding mode says nothing about noise. Such rounding is biased, so it can do more than noise.
pub(crate) enum LeftOut {
    Broke(String),
    /// This variant and the next name the series.
    Reshaped(Vec<String>),
    TooNoisy(Vec<String>),
}

/// A run that crashed, hung or was skipped, although the first run completed.
pub(crate) struct BrokenRun {
    pub jitter_seed: u64,
    pub outcome: Box<Outcome>,
}

pub(crate) struct NoiseReport {
    /// The snapshot with its new bands.
    pub snapshot: Record,
    /// How many runs with moved inputs gave the band. It is 0 if nothing but rounding moves this build.
    pub runs: usize,
    pub moved: Moved,
    pub rounded: Rounded,
    /// How many runs of other builds were given.
    pub builds: usize,
    /// Whether the snapshot already had bands from other builds.
    pub had_builds: bool,
    pub ignores_anchors: bool,
    pub findings: Findings,
    /// This field and the next two list names, each with the number of runs that were affected.
    pub flips: Vec<(String, usize)>,
    pub reshaped: Vec<(String, usize)>,
    pub unmeasured: Vec<(String, usize)>,
    /// What differs between two runs with no input moved.
    pub unrepeatable: Vec<String>,
    pub sight: Vec<(String, Sight)>,
}

/// The runs of one chapter, as far as they have been made.
struct Runs<'a> {
    calibrator: &'a Calibrator<'a>,
    plain: &'a Job<'a>,
    ended: Mutex<usize>,
    moved: Moved,
}

impl Calibrator<'_> {
    /// Calibrates one chapter. `builds` are its records from other builds.
    pub(crate) fn calibrate(&self, job: &Job, snapshot: Option<&Record>, builds: &[Record]) -> Calibrated {
        let plain = job.anchored_to(snapshot);
        let outcome = self.pool.outcomes(std::slice::from_ref(&plain)).remove(0);
        let mut run = ChapterRun::new(plain.chapter, Variant::Default, outcome, Default::default());
        run.compare(snapshot);
        // Drift may be noise that has not been measured yet. No other difference can be.
        let may_be_noise = run.diff.iter().flat_map(|diff| &diff.changes).all(|change| change.kind == Kind::Drift);
        let Some(snapshot) = snapshot.filter(|_| may_be_noise && matches!(run.status, Status::Pass | Status::Drift))
        else {
            return Calibrated::Refused(Box::new(run));
        };
        let uptake = match try_anchors(self.pool, job, snapshot) {
            Ok(uptake) => uptake,
            Err(problem) => {
                run.fail(problem);
                return Calibrated::Refused(Box::new(run));
            }
        };
        let report = match self.measure(&plain, uptake, &run.record, snapshot, snapshot, builds) {
            Err(Stopped::NothingMoves(..)) if run.drifted() => return Calibrated::Refused(Box::new(run)),
            Err(stopped) => return Calibrated::Stopped(stopped),
            Ok(report) => report,
        };
        match Diff::between(&report.snapshot, &run.record) {
            diff if !diff.is_different() => Calibrated::Measured(Box::new(report)),
            diff if !report.unrepeatable.is_empty() => Calibrated::Unrepeatable(report.unrepeatable, diff),
            _ if run.drifted() => Calibrated::Refused(Box::new(run)),
            diff => Calibrated::Outside(diff),
        }
    }

    /// Measures the noise around the run `base` of the job `plain`, and gives `snapshot` the new bands. Without
    /// `builds`, it keeps the part that other builds gave to the `earlier` snapshot.
    pub(super) fn measure(
        &self,
        plain: &Job,
        uptake: Uptake,
        base: &Record,
        snapshot: &Record,
        earlier: &Record,
        builds: &[Record],
    ) -> Result<NoiseReport, Stopped> {
        let survey = Survey::of(base, base);
        let mut runs = Runs { calibrator: self, plain, ended: Mutex::new(1), moved: Moved::default() };
        let mut unmoved = Deviations::new(&survey);
        runs.add(&[0; FEW_RUNS - 1], &mut unmoved)?;
        if !unmoved.moved().is_empty() {
            runs.add(&[0; UNSTEADY_RUNS - FEW_RUNS], &mut unmoved)?;
        }
        let (mut all, seeds) = (unmoved.clone(), Vec::from_iter(1..=self.runs as u64));
        let (first, rest) = seeds.split_at(FEW_RUNS.min(seeds.len()));
        let rounded = runs.round(&survey, &mut all);
        runs.add(first, &mut all)?;
        let mut in_builds = Deviations::new(&survey);
        builds.iter().for_each(|record| in_builds.add(record));
        let moves = !all.moved().is_empty();
        let only_rounds = rounded.used > 0 && runs.moved.is_none() && unmoved.moved().is_empty();
        if moves && !only_rounds {
            runs.add(rest, &mut all)?;
        } else if !moves && in_builds.moved().is_empty() {
            return Err(Stopped::NothingMoves(runs.moved, rounded));
        }
        let singles = singles(plain.chapter, runs.moved);
        let changed = unmoved.outliers(&runs.last()?, singles);
        if !changed.is_empty() {
            return Err(Stopped::ProgramChanged(changed.into_iter().collect()));
        }

        let other = (snapshot.metrics != base.metrics).then(|| Survey::of(snapshot, base));
        let stored = other.as_ref().unwrap_or(&survey);
        let measured = Measured {
            snapshot: stored,
            singles,
            jitter: moves.then(|| survey.carry(&all.largest, stored)),
            builds: survey.carry(&in_builds.largest, stored),
            kept: if builds.is_empty() { stored.widths_of_builds(earlier) } else { Amounts::new() },
            restarts: uptake == Uptake::Continues,
        };
        let (calibration, findings) = measured.calibration(self.runs);
        let mut snapshot = snapshot.clone().with_calibration(calibration);
        snapshot.meta.get_or_insert_default().sampled =
            base.meta.iter().flat_map(|meta| meta.sampled.clone()).collect();
        let counts = |of: for<'d> fn(&'d Deviations) -> &'d BTreeMap<String, usize>| {
            let mut counts = of(&all).clone();
            of(&in_builds).iter().for_each(|(name, count)| *counts.entry(name.clone()).or_default() += count);
            counts.into_iter().collect()
        };
        Ok(NoiseReport {
            runs: if moves && !only_rounds { self.runs } else { 0 },
            moved: runs.moved,
            rounded,
            builds: builds.len(),
            had_builds: earlier.calibration().has_builds(),
            ignores_anchors: uptake == Uptake::Ignores,
            findings,
            flips: counts(|runs| &runs.flips),
            reshaped: counts(|runs| &runs.reshaped),
            unmeasured: counts(|runs| &runs.unmeasured),
            unrepeatable: unmoved.moved().into_iter().collect(),
            sight: sight::sight(self.pool, plain, &snapshot, &|| runs.tick()),
            snapshot,
        })
    }
}

fn singles(chapter: &Chapter, moved: Moved) -> Singles {
    match chapter.precision {
        Some(Precision::F32) => Singles::All,
        _ if moved.has_f32 => Singles::WhereTheyFit,
        _ => Singles::Recorded,
    }
}

impl Runs<'_> {
    /// Makes a run with each seed, of which 0 moves no input, and adds it to `deviations`.
    fn add(&mut self, seeds: &[u64], deviations: &mut Deviations) -> Result<(), Stopped> {
        let deviations = Mutex::new(deviations);
        self.each(seeds, |record| deviations.lock().expect("measuring does not panic").add(&record))
    }

    /// Makes a run under each other rounding mode, if the chapter can, and adds those that may be noise to `deviations`.
    fn round(&self, base: &Survey, deviations: &mut Deviations) -> Rounded {
        let mut rounded = Rounded::default();
        if !self.plain.chapter.can_round {
            return rounded;
        }
        for mode in [Rounding::Up, Rounding::Down, Rounding::TowardsZero] {
            let params = Params { rounding: Some(mode), ..self.plain.params.clone() };
            let job = Job { params, detail: Detail::Record, ..self.plain.clone() };
            let outcome = self.calibrator.pool.outcomes(&[job]).remove(0);
            if let Some(why) = self.why_left_out(base, &outcome) {
                rounded.left_out.push((mode, why));
            } else {
                deviations.add(&outcome.record);
                rounded.used += 1;
            }
        }
        rounded
    }

    fn why_left_out(&self, base: &Survey, run: &Outcome) -> Option<LeftOut> {
        if let Some(problem) = run.problems().first() {
            return Some(LeftOut::Broke(problem.clone()));
        }
        let mut alone = Deviations::new(base);
        alone.add(&run.record);
        if !alone.reshaped.is_empty() {
            return Some(LeftOut::Reshaped(alone.reshaped.into_keys().collect()));
        }
        let measured = Measured {
            snapshot: base,
            singles: singles(self.plain.chapter, self.moved),
            jitter: Some(alone.largest),
            builds: Amounts::new(),
            kept: Amounts::new(),
            restarts: true,
        };
        let too_noisy = measured.calibration(1).1.too_noisy;
        (!too_noisy.is_empty()).then(|| LeftOut::TooNoisy(too_noisy.into_iter().map(|(name, _)| name).collect()))
    }

    /// Makes one more plain run.
    fn last(&mut self) -> Result<Record, Stopped> {
        let last = Mutex::new(Record::default());
        self.each(&[0], |record| *last.lock().expect("nothing here panics") = record)?;
        Ok(last.into_inner().expect("nothing here panics"))
    }

    fn each(&mut self, seeds: &[u64], take: impl Fn(Record) + Sync) -> Result<(), Stopped> {
        let (pool, mut moved, mut broken) = (self.calibrator.pool, self.moved, None);
        // A chapter that hangs would use its whole timeout in every run, so run in batches and stop after a broken one.
        for seeds in seeds.chunks(2 * pool.jobs) {
            let job = |index: usize| {
                let params = Params { jitter_seed: seeds[index], ..self.plain.params.clone() };
                Job { params, detail: Detail::Record, ..self.plain.clone() }
            };
            let finish = |index: usize, outcome: Outcome, _| {
                self.tick();
                if !outcome.problems().is_empty() || outcome.notes.skipped.is_some() {
                    return Err(BrokenRun { jitter_seed: seeds[index], outcome: Box::new(outcome) });
                }
                take(outcome.record);
                Ok(outcome.notes.moved)
            };
            pool.run(seeds.len(), job, finish, |result| match result {
                Ok(run) => {
                    moved = Moved { inputs: moved.inputs.max(run.inputs), has_f32: moved.has_f32 || run.has_f32 }
                }
                Err(run) => _ = broken.get_or_insert(run),
            });
            if let Some(broken) = broken {
                return Err(Stopped::Broke(broken));
            }
        }
        self.moved = moved;
        Ok(())
    }

    fn tick(&self) {
        let mut ended = self.ended.lock().expect("counting does not panic");
        *ended += 1;
        let planned = FEW_RUNS + self.calibrator.runs + 1 + sight::run_count(self.plain.chapter);
        (self.calibrator.progress)(self.plain.chapter.id(), *ended, planned.max(*ended));
    }
}
