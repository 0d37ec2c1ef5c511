//! A series on both sides, and the samples that a comparison of it is made from.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::band::Band;
use super::grids::Grids;
use super::lanes::Lanes;
use super::layout::{Entry, is_fraction};
use super::measure::{Gap, Measure};
use super::place::{Axis, Moment};
use super::reshape::{How, LoneRow, Obstacle, Reshape};
use super::side::Side;
use super::times::Times;
use crate::record::{Column, Item, Tolerance};

/// One column of a metric, or the rows of it that have one id. A scalar is a series of one.
pub(crate) struct Series<'a> {
    /// As in `height`, `rows.force` or `x[body=shell]`.
    pub name: String,
    pub unit: &'a str,
    pub axis_unit: &'a str,
    pub old: Side<'a>,
    pub new: Side<'a>,
    /// The noise band of its whole column.
    pub band: Option<Rc<Band<'a>>>,
    pub measure: Measure,
    pub method: Method,
    /// With its `of_peak`, which `measure` has turned into `abs`.
    pub tolerance: Tolerance,
    /// Whether that tolerance is declared, and not the default.
    pub is_declared: bool,
    /// How the two axes are compared, if both sides have one.
    pub(super) grids: Option<Grids>,
    pub(super) axis_band: Option<Rc<Band<'a>>>,
    /// All the series of a column share these, and few need them.
    pub(super) times: Rc<OnceCell<Times>>,
    /// In a matrix, the indices of the columns that hold a fraction on either side.
    pub(super) fractions: Rc<OnceCell<IndexSet<usize>>>,
    /// The baseline's whole column.
    pub(super) entry: Entry<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Each item against the one in the same place.
    Items,
    /// The samples of each side against the curve of the other.
    ///
    /// If no series on the axis describes a motion, the rows are `events`, and not samples. A text, a flag or
    /// a count then does not last from one row to the next.
    Curves { shift: Option<f64>, same_grid: bool, events: bool },
    /// The items at the times that both sides have. The grids differ, and no rule allows that.
    SharedTimes,
    /// Only the start and the end, as for the axis of curves.
    Ends,
    /// Item by item, although the axes differ, because no curve can be drawn. That is a difference, for this reason.
    Unaligned(Obstacle),
    /// Line by line, and word by word.
    Text,
}

/// Two values that were compared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample<'a> {
    /// A value between two samples is a number, or null where it would be a vector.
    pub old: Item<'a>,
    pub new: Item<'a>,
    /// The cell at which this was measured. It is the baseline's, unless `at_new`.
    pub cell: usize,
    pub at_new: bool,
    /// The baseline's cell there or nearby, and which number of it this is if it is a line of text.
    pub old_cell: usize,
    pub part: usize,
    pub gap: Gap,
    /// `gap.used` is a share of the noise band, because the value is past its tolerance.
    pub by_noise: bool,
    /// An estimate of the error of interpolating, if there was any.
    pub curve_error: f64,
}

/// What a walk found besides its samples.
#[derive(Default)]
pub(crate) struct Walked {
    pub compared: usize,
    /// The first change of length or of layout.
    pub reshaped: Option<Reshape>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(old: Item<'a>, new: Item<'a>, cell: usize, gap: Gap) -> Self {
        Self { old, new, cell, at_new: false, old_cell: cell, part: 0, gap, by_noise: false, curve_error: 0.0 }
    }

    pub(crate) fn differs(&self) -> bool {
        self.gap.used > 1.0
    }
}

impl<'a> Series<'a> {
    #[inline]
    pub(super) fn sample(&self, old_cell: usize, new_cell: usize) -> Sample<'a> {
        let (old, new) = (self.old.get(old_cell), self.new.get(new_cell));
        let measure = if old.is_integer() && old != new { &self.measure_at(old_cell) } else { &self.measure };
        Sample::new(old, new, old_cell, measure.gap(old, new))
    }

    /// Returns the measure for a cell of the baseline. A column of a matrix may hold counts while the others do not.
    pub(super) fn measure_at(&self, cell: usize) -> Measure {
        if !self.measure.has_fraction || self.has_vectors() || self.old.depth() < 2 {
            return self.measure;
        }
        let mut indices = Vec::new();
        let mut column_of = |column: &Column, cell: usize| {
            column.indices(cell, &mut indices);
            indices[indices.len() - 1]
        };
        let own = column_of(&self.old.column, cell);
        let fractions = self.fractions.get_or_init(|| {
            let cells = [&self.old, &self.new]
                .into_iter()
                .flat_map(|side| (0..side.column.len()).map(move |cell| (side, cell)));
            cells
                .filter(|(side, cell)| is_fraction(side.get(*cell)))
                .map(|(side, cell)| column_of(&side.column, cell))
                .collect()
        });
        Measure { has_fraction: fractions.contains(&own), ..self.measure }
    }

    pub(super) fn side(&self, sample: &Sample) -> &Side<'a> {
        if sample.at_new { &self.new } else { &self.old }
    }

    /// Returns where a sample lies: its time, or else the index of its row.
    pub(crate) fn position(&self, sample: &Sample) -> f64 {
        self.side(sample).position(sample.cell)
    }

    pub(crate) fn axis_name(&self) -> Option<&str> {
        self.old.axis.as_ref().map(|axis| axis.name())
    }

    pub(crate) fn axis(&self) -> Option<Axis> {
        Some(Axis { name: self.axis_name()?.into(), unit: self.axis_unit.into() })
    }

    /// Returns a position along the series. A scalar has none.
    pub(crate) fn moment(&self, position: f64) -> Option<Moment> {
        (self.old.depth() > 0).then(|| Moment { axis: self.axis(), position })
    }

    /// Returns when a cell of `side` lies, if it has a time.
    pub(super) fn time(&self, side: &Side, cell: usize) -> Option<Moment> {
        self.moment(side.time(cell)?)
    }

    /// Returns the times of the whole table. Both sides must have an axis.
    pub(super) fn times(&self) -> &Times {
        let axes = || [&self.old, &self.new].map(|side| side.axis.as_deref().expect("both sides have an axis"));
        self.times.get_or_init(|| Times::of(axes()))
    }

    /// Returns whether `cell` lies at a time at which only its own side has rows.
    pub(super) fn is_at_lone_time(&self, side: &Side, cell: usize) -> bool {
        let has_axes = self.old.axis.is_some() && self.new.axis.is_some();
        has_axes && side.time(cell).is_some_and(|time| !self.times().both_have(time))
    }

    /// Reports the row of a cell that only one side has.
    pub(super) fn lone_row(&self, cell: usize, is_old: bool) -> Reshape {
        let side = if is_old { &self.old } else { &self.new };
        let (column, id, is_at_lone_time) =
            (side.column.name().into(), side.id_label(cell), self.is_at_lone_time(side, cell));
        How::Row(LoneRow { column, id, is_old, is_body: self.is_ids(), is_at_lone_time }).at(self.time(side, cell))
    }

    /// Reports a cell that only one side has.
    pub(super) fn lone_value(&self, cell: usize, is_old: bool) -> Reshape {
        let side = if is_old { &self.old } else { &self.new };
        How::Value { column: side.column.name().into(), place: side.place(cell), is_old }.at(self.time(side, cell))
    }

    /// Returns the distance from the baseline that the tolerance allows at `cell`.
    pub(crate) fn allowance(&self, cell: usize) -> f64 {
        self.measure.allowance(self.measure.size(self.old.get(cell)).unwrap_or(0.0))
    }

    /// Returns the largest finite magnitude in the baseline. A text has none.
    pub(crate) fn peak(&self) -> f64 {
        let items = self.old.items().filter(|_| self.method != Method::Text);
        items.filter_map(|item| self.measure.magnitude(item)).fold(0.0, f64::max)
    }

    /// Returns the lanes of the baseline's whole column. `is_sampled` says that its index is an axis.
    pub(crate) fn lanes(&self, is_sampled: bool) -> Lanes {
        Lanes::of(&self.entry, &self.measure, is_sampled)
    }

    /// Returns whether it is the axis of another series.
    pub(crate) fn is_axis(&self) -> bool {
        self.entry.is_axis
    }

    /// Returns whether it holds the ids of another series.
    pub(crate) fn is_ids(&self) -> bool {
        self.entry.is_ids
    }

    /// Returns whether its lists or objects are compared as points or rotations.
    pub(crate) fn has_vectors(&self) -> bool {
        self.measure.shape.is_some()
    }

    /// Returns whether its rule allows no difference at all.
    pub(crate) fn is_declared_exact(&self) -> bool {
        self.entry.rule.tolerance == Some(Tolerance::EXACT)
    }

    pub(super) fn grids(&self) -> &Grids {
        self.grids.as_ref().expect("both sides have an axis")
    }

    /// Returns the noise band of the axis, at a cell of the baseline.
    pub(super) fn axis_band_at(&self, cell: usize) -> f64 {
        let row = |axis: &Rc<Column>| self.old.column.row(axis.depth(), cell);
        self.axis_band.as_ref().zip(self.old.axis.as_ref()).map_or(0.0, |(band, axis)| band.width(row(axis), 0))
    }

    /// Returns the cells of both sides, by their place below the axis. Each lane has one cell for each time, at most.
    pub(super) fn cells_by_lane(&self) -> impl Iterator<Item = [Vec<usize>; 2]> + use<> {
        let (mut lanes, mut indices) = (IndexMap::<_, [Vec<usize>; 2]>::new(), Vec::new());
        for (number, side) in [&self.old, &self.new].into_iter().enumerate() {
            let depth = side.axis.as_ref().map_or(0, |axis| axis.depth());
            if depth == side.depth() {
                lanes.entry(Vec::new()).or_default()[number] = side.cells().collect();
                continue;
            }
            for cell in side.cells() {
                side.lane(depth, cell, &mut indices);
                let lane = lanes
                    .get_index_of(&indices)
                    .unwrap_or_else(|| lanes.insert_full(indices.clone(), Default::default()).0);
                lanes[lane][number].push(cell);
            }
        }
        lanes.into_values().filter(|sides| sides.iter().any(|cells| !cells.is_empty()))
    }
}
