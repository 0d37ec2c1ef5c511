//! A series as points, for a plot.

use std::collections::BTreeMap;

use super::measure::components;
use super::series::{Method, Sample, Series};
use super::side::Side;
use crate::record::{Item, Shape};

/// A longer series is thinned, because drawing takes over 100 bytes of memory for each point.
const MOST_POINTS: usize = 4096;

/// Pairs of a position and a value.
type Points = Vec<(f64, f64)>;

/// A cell and its value.
type Reading = (usize, f64);

/// What there is to draw of a series. Of vectors or of several values per row, it shows the one that drifted most.
pub(crate) struct Trace {
    /// Which of the values in a row that is, as in `[2]`. It is empty if a row has one.
    pub part: String,
    pub old: Points,
    pub new: Points,
    /// New minus old, or else the distance between them.
    pub gaps: Points,
    /// Whether `gaps` holds distances, which have no sign.
    pub is_distance: bool,
    /// Whether the values are components of a quaternion, which have no unit, while its `gaps` are angles.
    pub is_rotation: bool,
    /// How far the new value may be from each of `old`: its tolerance or its noise band, whichever is wider.
    pub allowed: Vec<f64>,
}

impl Series<'_> {
    /// Returns the curves to plot, or `None` if the series has no curve.
    pub(crate) fn trace(&self) -> Option<Trace> {
        if self.old.depth() == 0 || matches!(self.method, Method::Text | Method::Ends) {
            return None;
        }
        let is_distance = self.measure.shape.is_some();
        let most = self.drifted_most();
        let (mut lane, mut old, mut new) = (Vec::new(), Vec::new(), Vec::new());
        match &most {
            Some(most) => self.side(most).lane(self.row_depth(), most.cell, &mut lane),
            None => self.old.lane(self.row_depth(), self.old.cells().next()?, &mut lane),
        }
        let moved =
            most.filter(|most| components(most.old, &mut old) && components(most.new, &mut new)).and_then(|_| {
                let steps = old.iter().zip(&new).map(|(old, new)| (new - old).abs());
                steps.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
            });
        let component = is_distance.then(|| moved.map_or(0, |(component, _)| component));
        let values = |side| self.values(side, &lane, component);
        let start = values(&self.old).chain(values(&self.new)).map(|(_, y)| y).find(|y| y.is_finite())?;
        let [old, new] = [&self.old, &self.new].map(|side| {
            let group = values(side).count().div_ceil(MOST_POINTS).max(1);
            extremes(self.unwound(values(side), start), group)
        });
        let points =
            |side: &Side, values: &[Reading]| values.iter().map(|&(cell, y)| (side.position(cell), y)).collect();
        let allowed =
            |&(cell, _): &Reading| self.allowance(cell).max(self.band.as_ref().map_or(0.0, |band| band.width(cell, 0)));
        Some(Trace {
            part: lane
                .iter()
                .skip(self.old.has_nested_ids().into())
                .chain(&component)
                .map(|index| format!("[{index}]"))
                .collect(),
            old: points(&self.old, &old),
            new: points(&self.new, &new),
            gaps: self.gaps(&lane),
            is_distance,
            is_rotation: self.measure.shape == Some(Shape::Rotation),
            allowed: old.iter().map(allowed).collect(),
        })
    }

    /// Returns the sample that moved most, of those that differ if any does.
    fn drifted_most(&self) -> Option<Sample<'_>> {
        let rank = |sample: &Sample| (sample.differs(), Some(sample.gap.distance).filter(|gap| gap.is_finite()));
        let mut most: Option<Sample> = None;
        self.walk(|sample| {
            if sample.gap.distance > 0.0 && most.is_none_or(|most| rank(sample) > rank(&most)) {
                most = Some(*sample);
            }
        });
        most
    }

    /// Returns the largest gap of one lane in each short stretch of the axis. Another lane would have another band.
    fn gaps(&self, lane: &[usize]) -> Points {
        let positions = || self.old.cells().map(|cell| self.old.position(cell));
        let (start, end) = positions().fold((f64::MAX, f64::MIN), |(start, end), x| (start.min(x), end.max(x)));
        let mut stretches = BTreeMap::new();
        let mut add = |position: f64, gap: f64| {
            let stretch = ((position - start) / (end - start) * MOST_POINTS as f64) as i64;
            let largest = stretches.entry(stretch).or_insert((position, gap));
            if gap.abs() > largest.1.abs() {
                *largest = (position, gap);
            }
        };
        positions().for_each(|position| add(position, 0.0));
        let mut own = Vec::new();
        self.walk(|sample| {
            self.side(sample).lane(self.row_depth(), sample.cell, &mut own);
            if own != lane {
                return;
            }
            let numbers = sample.old.as_f64().zip(sample.new.as_f64());
            let sign = numbers.map_or(1.0, |(old, new)| self.measure.nearest_turn(new, old) - old);
            add(self.position(sample), sample.gap.distance.copysign(sign));
        });
        stretches.into_values().collect()
    }

    /// Returns how many lists lie around a row.
    pub(super) fn row_depth(&self) -> usize {
        self.old.axis.as_ref().map_or(1, |axis| axis.depth())
    }

    /// Returns the values at the place `lane` in each row. What is not a number becomes NaN.
    fn values(&self, side: &Side, lane: &[usize], component: Option<usize>) -> impl Iterator<Item = Reading> {
        let (depth, mut own, mut vector) = (self.row_depth(), Vec::new(), Vec::new());
        let has_lanes = side.depth() != depth;
        let is_in_lane = move |&cell: &usize| {
            !has_lanes || {
                side.lane(depth, cell, &mut own);
                own == lane
            }
        };
        let mut value = move |item: Item| match component {
            Some(component) => components(item, &mut vector).then(|| vector.get(component).copied())?,
            None => item.as_f64(),
        };
        side.cells().filter(is_in_lane).map(move |cell| (cell, value(side.get(cell)).unwrap_or(f64::NAN)))
    }

    /// Moves values by whole periods, so that an angle that passes a half turn is not drawn as a jump.
    fn unwound(&self, values: impl Iterator<Item = Reading>, mut last: f64) -> impl Iterator<Item = Reading> {
        values.map(move |(cell, y)| {
            if !y.is_finite() {
                return (cell, y);
            }
            last = self.measure.nearest_turn(y, last);
            (cell, last)
        })
    }
}

/// Keeps the lowest and the highest of each `group` values, and one that is not finite. So no spike is lost.
fn extremes(mut values: impl Iterator<Item = Reading>, group: usize) -> Vec<Reading> {
    let (mut kept, mut chunk) = (Vec::new(), Vec::new());
    loop {
        chunk.clear();
        chunk.extend(values.by_ref().take(group));
        if chunk.is_empty() {
            return kept;
        }
        let finite = || chunk.iter().filter(|(_, y)| y.is_finite());
        let order = |a: &&Reading, b: &&Reading| a.1.total_cmp(&b.1);
        let chosen = [finite().min_by(order), finite().max_by(order), chunk.iter().find(|(_, y)| !y.is_finite())];
        let is_chosen = |(cell, _): &&Reading| chosen.iter().flatten().any(|(other, _)| other == cell);
        kept.extend(chunk.iter().filter(is_chosen));
    }
}

#[cfg(test)]
mod tests {
    use super::MOST_POINTS;
    use crate::diff::{Options, Pairing};
    use crate::record::{Record, Value};

    #[test]
    fn a_long_series_is_thinned_and_keeps_its_spike() {
        let record = |spike: f64| {
            let y = Value::from_numbers((0..100_000).map(|row| if row == 54_321 { spike } else { 1.5 }));
            Record { metrics: [("y".to_owned(), y)].into(), ..Record::default() }
        };
        let (old, new, options) = (record(1.5), record(-2.5), Options::default());
        let trace = Pairing::new(&old, &new, &options).metric("y").series[0].trace().unwrap();
        assert!([&trace.old, &trace.new, &trace.gaps].iter().all(|points| points.len() <= 2 * MOST_POINTS));
        assert!(trace.new.contains(&(54_321.0, -2.5)) && trace.gaps.contains(&(54_321.0, -4.0)));
        assert_eq!(trace.allowed.len(), trace.old.len());
    }
}
