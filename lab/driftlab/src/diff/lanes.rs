//! Divides the values of a column into lanes, and finds how wide the noise band of each may be.
//!
//! Along an axis, a *lane* is one number followed through time: one component of one body, or one point or rotation.
//! Without an axis it is a column of a matrix. Each number of a text is alone in its lane.

use indexmap::IndexSet;

use super::ids::{Groups, Ids};
use super::layout::Entry;
use super::measure::Measure;
use super::words::numbers;
use crate::record::{Column, Item, Shape};

/// A band may reach this share of its lane's range, unless the rule `noise_limit` gives another.
const OF_RANGE: f64 = 0.01;
/// It may also reach a tenth of that share of its array's peak, but at most this share of its own lane's peak.
const OF_OWN_PEAK: f64 = 0.1;

pub(crate) struct Lanes {
    /// Whether the values of each lane follow each other in time.
    pub are_along_an_axis: bool,
    /// Every value that can have a band: each cell, or each number of a text. Those of a lane are in their order.
    pub slots: Vec<Slot>,
    pub lanes: Vec<Lane>,
    /// The first slot of each line, if the column is a text.
    line_starts: Option<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub lane: u32,
    pub is_integer: bool,
    /// Its magnitude, or NaN if it is no quantity.
    pub size: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Lane {
    /// The largest magnitude.
    pub peak: f64,
    /// How far it moves along the axis.
    pub range: f64,
    /// The widest band that cannot hide a large change.
    pub limit: f64,
}

impl Lanes {
    pub(super) fn of(entry: &Entry, measure: &Measure, is_sampled: bool) -> Self {
        let share = entry.rule.noise_limit.unwrap_or(OF_RANGE);
        let is_text = entry.rule.shape == Some(Shape::Text);
        let mut all = if is_text { Self::of_text(entry, measure) } else { Self::of_cells(entry, measure, is_sampled) };
        let array_peak = all.lanes.iter().map(|lane| lane.peak).fold(0.0, f64::max);
        for lane in &mut all.lanes {
            let of_array = share / 10.0 * if is_text { lane.peak } else { array_peak };
            let of_peak = of_array.min(OF_OWN_PEAK.max(share / 10.0) * lane.peak);
            lane.limit = if share.is_finite() { of_peak.max(share * lane.range) } else { f64::INFINITY };
        }
        all
    }

    fn of_text(entry: &Entry, measure: &Measure) -> Self {
        let (mut slots, mut starts) = (Vec::new(), Vec::new());
        for item in entry.column.items() {
            starts.push(slots.len());
            let mut add = |number| slots.push(Slot::new(slots.len(), number, measure));
            if let Item::Text(line) = item { numbers(line).for_each(add) } else { add(item) }
        }
        let lanes = slots.iter().map(|slot| Lane { peak: slot.size.max(0.0), ..Lane::default() }).collect();
        Self { are_along_an_axis: false, slots, lanes, line_starts: Some(starts) }
    }

    fn of_cells(entry: &Entry, measure: &Measure, is_sampled: bool) -> Self {
        let (column, ids) = (&entry.column, entry.ids.as_ref().map(|ids| Ids::number([ids])));
        let are_along_an_axis = match &entry.axis {
            Some(axis) => has_one_row_for_each_time(axis, ids.as_ref().map(|[ids]| &**ids), entry.rule.resamples()),
            None => is_sampled && column.depth() > 0,
        };
        let row_depth = entry.axis.as_ref().map_or(column.depth().min(1), |axis| axis.depth());
        let ids = ids.filter(|_| are_along_an_axis);
        let (mut keys, mut key) = (IndexSet::<Vec<usize>>::new(), Vec::new());
        let mut lane_of = |cell: usize| {
            let id = ids.as_ref().map(|[ids]| (ids.of(column, cell), ids.column.depth()));
            if column.depth() == id.map_or(0, |(_, depth)| depth).max(row_depth) && column.depth() <= row_depth + 1 {
                return id.map_or(0, |(id, _)| id);
            }
            column.indices(cell, &mut key);
            if let Some((id, depth)) = id {
                key[depth - 1] = 0;
                key.push(id);
            }
            keys.get_index_of(&key[row_depth..]).unwrap_or_else(|| keys.insert_full(key[row_depth..].to_vec()).0)
        };
        let slots: Vec<_> = (0..column.len()).map(|cell| Slot::new(lane_of(cell), column.get(cell), measure)).collect();
        let count = slots.iter().map(|slot| slot.lane as usize + 1).max().unwrap_or(0);
        let mut lanes = vec![Lane::default(); count];
        // The first value of each lane, and how far the others lie below and above it.
        let mut reaches = vec![(None, 0.0_f64, 0.0_f64); if are_along_an_axis { count } else { 0 }];
        for (cell, slot) in slots.iter().enumerate().filter(|(_, slot)| !slot.size.is_nan()) {
            let lane = &mut lanes[slot.lane as usize];
            lane.peak = lane.peak.max(slot.size.min(measure.period.unwrap_or(f64::MAX)));
            let Some((first, below, above)) = reaches.get_mut(slot.lane as usize) else { continue };
            let (first, item) = (*first.get_or_insert(column.get(cell)), column.get(cell));
            let is_below =
                first.as_f64().zip(item.as_f64()).is_some_and(|(first, x)| measure.nearest_turn(x, first) < first);
            let (reach, distance) =
                (if is_below { &mut *below } else { &mut *above }, measure.gap(first, item).distance);
            *reach = if distance.is_finite() { reach.max(distance) } else { *reach };
            lane.range = *below + *above;
        }
        Self { are_along_an_axis, slots, lanes, line_starts: None }
    }

    pub(crate) fn is_text(&self) -> bool {
        self.line_starts.is_some()
    }

    /// Returns the slot of a cell, or of the number `part` in it if it is a line of text.
    pub(crate) fn slot(&self, cell: usize, part: usize) -> usize {
        self.line_starts.as_ref().map_or(cell, |starts| starts[cell] + part)
    }

    /// Returns the cell that holds a slot.
    pub(crate) fn cell(&self, slot: usize) -> usize {
        self.line_starts.as_ref().map_or(slot, |starts| starts.partition_point(|&start| start <= slot) - 1)
    }

    /// Calls `take` with each lane and its slots, in their order.
    pub(crate) fn each(&self, mut take: impl FnMut(&Lane, &[u32])) {
        let groups = Groups::new(self.slots.len(), self.lanes.len(), |slot| self.slots[slot].lane as usize);
        self.lanes
            .iter()
            .zip(groups.starts.windows(2))
            .for_each(|(lane, ends)| take(lane, &groups.cells[ends[0]..ends[1]]));
    }

    pub(crate) fn lane(&self, slot: usize) -> &Lane {
        &self.lanes[self.slots[slot].lane as usize]
    }
}

impl Slot {
    fn new(lane: usize, item: Item, measure: &Measure) -> Self {
        Self { lane: lane as u32, is_integer: item.is_integer(), size: measure.magnitude(item).unwrap_or(f64::NAN) }
    }
}

/// Returns whether the times of each id always grow. On a curve, a few may repeat, since an event takes two rows. Otherwise
/// rows that share a time may be different bodies.
fn has_one_row_for_each_time(axis: &Column, ids: Option<&Ids>, is_curve: bool) -> bool {
    let rows = ids.map(|ids| &*ids.column).filter(|ids| ids.depth() > axis.depth()).unwrap_or(axis);
    let (mut lasts, mut repeats) = (vec![f64::NEG_INFINITY; ids.map_or(1, Ids::count)], 0);
    for row in 0..rows.len() {
        let last = &mut lasts[ids.map_or(0, |ids| ids.of(rows, row))];
        let Some(time) = axis.get(rows.row(axis.depth(), row)).as_f64().filter(|time| time >= last) else {
            return false;
        };
        repeats += usize::from(time == std::mem::replace(last, time));
    }
    repeats == 0 || (is_curve && 10 * repeats < rows.len())
}
