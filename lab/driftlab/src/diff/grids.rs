//! Compares the two axes of a series.

use super::band::Band;
use super::measure::Measure;
use super::options::Options;
use super::reshape::Obstacle;
use super::side::{Side, Stamps};
use crate::record::{Item, Tolerance};

/// The default tolerance moves a time by at most this share of the mean step.
const MOST_OF_A_STEP: f64 = 0.1;

/// How the axes of the two sides relate.
#[derive(Clone, Copy)]
pub(super) struct Grids {
    pub measure: Measure,
    /// They have the same times, within their tolerance.
    pub agree: bool,
    /// They are also in the same rows of their axes.
    pub same_rows: bool,
    /// Both are finite numbers that never decrease.
    pub run_forwards: bool,
    /// Two times that are this close are the same step, although they may differ.
    pub same_step: f64,
    /// Why no curve can be drawn along them.
    pub obstacle: Option<Obstacle>,
}

impl Grids {
    /// Both sides must have an axis. `own` is the tolerance that the axis itself declares.
    pub(super) fn of(old: &Side, new: &Side, own: Option<Tolerance>, band: Option<&Band>, options: &Options) -> Self {
        let [old, new] = [old, new].map(|side| side.stamps().expect("both sides have an axis"));
        let (was, now) = (Times::of(&old), Times::of(&new));
        let is_declared = own.is_some() && !options.overrides;
        let narrowed = |tolerance| if is_declared { tolerance } else { was.within_a_step(tolerance) };
        let measure = Measure {
            asked_for: options.asked_for(own).map(narrowed),
            is_own: own.is_some(),
            has_fraction: was.has_float || now.has_float,
            ..Measure::plain(narrowed(options.tolerance(own)))
        };
        let measure = measure.at_peak(|| was.peak);
        // A step that was moved by a few ULPs leaves the same grid, with noise on it that is still to be measured.
        let slack = match was.ends {
            Some((start, end)) if options.measures_noise => 0.01 * (end - start) / old.len() as f64,
            _ => 0.0,
        };
        let same_time = |index| {
            let gap = measure.gap(old.get(index), new.get(index));
            gap.used <= 1.0
                || gap.distance <= slack
                || band.is_some_and(|band| gap.distance <= band.width(old.row(index), 0))
        };
        let agree = old.len() == new.len() && (0..old.len()).all(same_time);
        let same_rows = agree && (0..old.len()).all(|index| old.row(index) == new.row(index));
        let same_step = MOST_OF_A_STEP * was.mean_step().unwrap_or(0.0).min(now.mean_step().unwrap_or(0.0));
        let run_forwards = was.runs_forwards && now.runs_forwards;
        Self { measure, agree, same_rows, run_forwards, same_step, obstacle: was.obstacle().or(now.obstacle()) }
    }
}

/// What one pass along an axis shows.
#[derive(Default)]
struct Times {
    /// The first number and the last.
    ends: Option<(f64, f64)>,
    peak: f64,
    has_float: bool,
    /// Whether it has items, and all are finite numbers that never decrease.
    runs_forwards: bool,
    /// How many items are later than the one before, and how many are at the same time.
    steps: usize,
    repeats: usize,
}

impl Times {
    fn of(stamps: &Stamps) -> Self {
        let mut times = Self { runs_forwards: stamps.len() > 0, ..Self::default() };
        for index in 0..stamps.len() {
            let item = stamps.get(index);
            let Some(time) = item.as_f64() else {
                times.runs_forwards = false;
                continue;
            };
            let (start, last) = times.ends.unwrap_or((time, time));
            times.ends = Some((start, time));
            times.peak = times.peak.max(time.abs());
            times.has_float |= matches!(item, Item::Number(_));
            times.runs_forwards &= time.is_finite() && time >= last;
            times.steps += usize::from(time > last);
            times.repeats += usize::from(index > 0 && time == last);
        }
        times
    }

    fn obstacle(&self) -> Option<Obstacle> {
        if !self.runs_forwards {
            Some(Obstacle::Disorder)
        } else if self.repeats > self.steps {
            Some(Obstacle::Repeats)
        } else {
            None
        }
    }

    fn mean_step(&self) -> Option<f64> {
        let (start, end) = self.ends.filter(|_| self.runs_forwards && self.steps > 0)?;
        Some((end - start) / self.steps as f64)
    }

    /// Narrows the default tolerance. It is chosen for the values, and would otherwise let a time move by whole steps.
    fn within_a_step(&self, default: Tolerance) -> Tolerance {
        let Some(most) = self.mean_step().map(|step| MOST_OF_A_STEP * step) else { return default };
        let (abs, rel) = (default.abs.map(|abs| abs.min(most)), default.rel.map(|rel| rel.min(most / self.peak)));
        Tolerance { abs, rel, ..default }
    }
}
