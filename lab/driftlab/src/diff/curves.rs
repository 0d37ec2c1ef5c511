//! Compares a series along its axis: the samples of each side against the curve of the other.
//!
//! One direction is not enough. A spike that the new side lost shows only in the baseline's samples.

use super::holes::Holes;
use super::pass::Pass;
use super::reshape::{How, Reshape};
use super::series::{Sample, Series, Walked};
use super::side::Side;
use super::track::Track;

pub(super) fn walk<'a>(
    series: &Series<'a>,
    shift: Option<f64>,
    events: bool,
    visit: &mut dyn FnMut(Sample<'a>),
) -> Walked {
    let mut walked = Walked::default();
    for [old, new] in series.cells_by_lane() {
        if old.is_empty() || new.is_empty() {
            walked.reshaped.get_or_insert(series.lone_value(*old.first().unwrap_or_else(|| &new[0]), new.is_empty()));
            continue;
        }
        let (old, new) = (Track::new(&series.old, old, &series.measure), Track::new(&series.new, new, &series.measure));
        let moved = moved_ends(series, &old, &new);
        // The axis reports its own ends. A series that spans all of it need not say the same again.
        let spans_axis = |side: &Side, track: &Track| side.axis.as_ref().is_some_and(|a| a.len() == track.cells.len());
        if !(spans_axis(&series.old, &old) && spans_axis(&series.new, &new)) {
            walked.reshaped = walked.reshaped.or(moved.iter().flatten().next().cloned());
        }
        walked.reshaped = walked.reshaped.or_else(|| missing_values(series, &old, &new, shift.unwrap_or(0.0)));
        for (own, other, at_new) in [(&old, &new, false), (&new, &old, true)] {
            let mut pass = Pass::new(series, [own, other], at_new, shift, events);
            let (start, end, mut next) = (other.times[0], other.times[other.times.len() - 1], 0);
            for (index, &time) in own.times.iter().enumerate() {
                if (time < start && moved[0].is_some()) || (time > end && moved[1].is_some()) {
                    continue;
                }
                while other.times.get(next).is_some_and(|&other| other < time) {
                    next += 1;
                }
                walked.compared += 1;
                visit(pass.check(index, next));
            }
        }
    }
    walked
}

/// Returns how the start and the end moved, if they did.
fn moved_ends(series: &Series, old: &Track, new: &Track) -> [Option<Reshape>; 2] {
    let measure = series.grids().measure;
    let last = |track: &Track| track.cells.len() - 1;
    [(true, 0, 0), (false, last(old), last(new))].map(|(is_start, was, now)| {
        let gap = measure.gap(series.old.stamp(old.cells[was])?, series.new.stamp(new.cells[now])?);
        let is_noise = gap.used <= 1.0 || gap.distance <= series.axis_band_at(old.cells[was]);
        let (axis, old, new) = (series.axis_name()?.into(), old.times[was], new.times[now]);
        (!is_noise)
            .then(|| How::End { series: series.name.clone(), axis, is_start, old, new }.at(series.moment(old.min(new))))
    })
}

/// Returns the first place where the rows of one side lack a value that the other side has.
fn missing_values(series: &Series, old: &Track, new: &Track, shift: f64) -> Option<Reshape> {
    let (old, new) = (Holes::of(&series.old, old), Holes::of(&series.new, new));
    let removed = new.first_not_in(&old, shift).map(|time| (time, true));
    let (time, is_old) = removed.or_else(|| old.first_not_in(&new, shift).map(|time| (time, false)))?;
    Some(How::Hole { series: series.name.clone(), is_old }.at(series.moment(time)))
}
