//! Looks at all the series of a drifting simulation together, along their axis.

use super::drift::{Class, Spot, class};
use super::note::{Onset, Stretches};
use super::place::Moment;
use super::series::{Method, Sample, Series};
use crate::record::Record;

/// A first movement is early within this share of the run.
const EARLY: f64 = 0.1;
/// It can be noise up to this share of its series' peak, which is about 100 ULPs of an `f32`.
const TINY: f64 = 1e-5;
/// Up to this share it needs no band to say so, as the default tolerance allows as much.
const ROUNDING: f64 = 1e-9;

/// Finds the stretches in which the `anchored` series differ.
pub(super) fn stretches(anchored: &[Series]) -> Stretches {
    let mut differing: Vec<(&Series, Vec<(f64, f64)>)> = Vec::new();
    for series in anchored {
        let mut samples = Vec::new();
        series.walk_notable(|sample| {
            samples.extend(sample.differs().then(|| (series.position(sample), sample.gap.used)))
        });
        differing.extend((!samples.is_empty()).then_some((series, samples)));
    }
    let axis = main_axis(differing.iter().map(|(series, _)| *series));
    differing.retain(|(series, _)| series.axis_name() == axis);
    let along = anchored.iter().filter(|series| series.axis_name() == axis);
    let all = distinct(along.flat_map(|series| series.old.cells().map(|cell| series.old.position(cell))));
    let ends = distinct(differing.iter().flat_map(|(_, samples)| samples.iter().map(|(position, _)| *position)));
    let index = |end: f64| all.partition_point(|&other| other < end);
    let runs = ends.chunk_by(|&a, &b| index(b) <= index(a) + 1).map(|run| [run[0], run[run.len() - 1]]).collect();
    let mut first: Vec<_> = differing
        .iter()
        .filter_map(|(series, samples)| {
            let at_first = samples.iter().filter(|(position, _)| *position == ends[0]);
            Some((&series.name, at_first.map(|(_, used)| *used).reduce(f64::max)?))
        })
        .collect();
    first.sort_by(|a, b| b.1.total_cmp(&a.1));
    Stretches {
        axis: differing.first().and_then(|(series, _)| series.axis()),
        all: all.len(),
        differing: ends.len(),
        runs,
        first_in: first.into_iter().map(|(name, _)| name.clone()).collect(),
    }
}

/// Finds the earliest movement of any number in `series`. Unless values have `only_moved`, it is not like noise.
pub(super) fn onset(old: &Record, series: &[Series], only_moved: bool) -> Option<Onset> {
    let is_in_time = |series: &&Series| {
        series.method != Method::Text && (series.axis_name().is_some() || old.is_sampled(&series.old.column.names[0]))
    };
    let axis = main_axis(series.iter().filter(is_in_time));
    let (mut position, mut moved) = (f64::INFINITY, Vec::<(&Series, Sample)>::new());
    for series in series.iter().filter(is_in_time).filter(|series| series.axis_name() == axis) {
        series.walk(|sample| {
            let here = series.position(sample);
            // A hash changes with any noise, and has no size to judge by.
            if sample.gap.distance > 0.0 && here <= position && class(series, sample) != Class::Text {
                if here < position {
                    moved.clear();
                }
                position = here;
                moved.push((series, *sample));
            }
        });
    }
    let mut sized = Vec::new();
    for samples in moved.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let peak = samples[0].0.peak();
        sized.extend(samples.iter().map(|(series, sample)| {
            let (share, band) = (sample.gap.distance / peak, series.band.as_ref());
            let is_in_band = band.is_some_and(|band| sample.gap.distance <= band.width(sample.old_cell, 0));
            let is_noise = !sample.differs() && (share <= ROUNDING || (share <= TINY && is_in_band));
            (!is_noise, share, *series, sample)
        }));
    }
    let (is_more, _, series, sample) = sized.into_iter().max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    let positions = series.old.cells().map(|cell| series.old.position(cell));
    let (start, end) = positions.fold((f64::MAX, f64::MIN), |(start, end), x| (start.min(x), end.max(x)));
    // A body may have been born late, so the run starts where its whole axis does.
    let start = if axis.is_some() && series.new.axis.is_some() { series.times().spans()[0].first } else { start };
    Some(Onset {
        at: Moment { axis: series.axis(), position },
        series: series.name.clone(),
        unit: series.unit.into(),
        spot: Spot::new(series, sample),
        is_at_start: position <= start,
        is_early: position - start <= EARLY * (end - start),
        is_like_noise: only_moved && !is_more,
    })
}

/// Returns the first axis that any of `series` has. Positions along different axes cannot be compared.
fn main_axis<'s, 'a: 's>(mut series: impl Iterator<Item = &'s Series<'a>>) -> Option<&'s str> {
    series.find_map(Series::axis_name)
}

pub(super) fn distinct(positions: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut positions: Vec<_> = positions.collect();
    positions.sort_by(f64::total_cmp);
    positions.dedup();
    positions
}
