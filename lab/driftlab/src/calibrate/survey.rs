//! The columns of one record, as calibration sees them.

use indexmap::IndexMap;

use crate::diff::{Lanes, Method, Options, Pairing, Series};
use crate::record::{Item, Record, Tolerance};

/// One number for each value of some columns, by their ids. A column that is left out has zeros.
pub(crate) type Amounts = IndexMap<String, Vec<f64>>;

/// Which of a chapter's numbers come from `f32` arithmetic, which sets the size of a ULP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Singles {
    /// All of them, because the chapter declares that precision.
    All,
    /// Every series whose values are exact in `f32`, because the chapter has an `f32` input.
    WhereTheyFit,
    /// Only the series that were recorded as `f32`.
    Recorded,
}

pub(crate) struct Survey<'a> {
    pub record: &'a Record,
    /// By the id of the column.
    pub(super) columns: IndexMap<String, Surveyed>,
}

pub(super) struct Surveyed {
    pub name: String,
    pub unit: String,
    pub lanes: Lanes,
    /// The tolerance, with `of_peak` turned into `abs`.
    pub tolerance: Tolerance,
    pub declared: Option<Tolerance>,
    pub is_declared_exact: bool,
    pub is_anchored: bool,
    /// It is the axis or the ids of other columns.
    pub is_label: bool,
    is_recorded_as_f32: bool,
    fits_f32: bool,
}

impl<'a> Survey<'a> {
    /// `run` says which series are sampled and which are `f32`, since an older snapshot may not.
    pub(crate) fn of(record: &'a Record, run: &Record) -> Self {
        let mut columns = IndexMap::new();
        each_series(record, record, |key, series| {
            columns.entry(series.old.column.id()).or_insert_with(|| {
                let lanes = series.lanes(run.is_sampled(key));
                let peak = || lanes.lanes.iter().map(|lane| lane.peak).fold(0.0, f64::max);
                Surveyed {
                    name: series.old.column.name().into(),
                    unit: series.unit.into(),
                    tolerance: series.tolerance.at_peak(|| if lanes.is_text() { 0.0 } else { peak() }),
                    declared: series.is_declared.then_some(series.tolerance),
                    is_declared_exact: series.is_declared_exact(),
                    is_anchored: record.is_anchored(key),
                    is_label: series.is_axis() || series.is_ids(),
                    is_recorded_as_f32: run
                        .metrics
                        .get(key)
                        .and_then(|value| value.as_array())
                        .is_some_and(|array| array.is_f32),
                    fits_f32: series.old.column.items().all(fits_f32),
                    lanes,
                }
            });
        });
        Self { record, columns }
    }

    /// Returns the `amounts` of this record at the values of `other`, whose rows may have another order or grid.
    pub(crate) fn carry(&self, amounts: &Amounts, other: &Survey) -> Amounts {
        if std::ptr::eq(self, other) {
            return amounts.clone();
        }
        other.take_from(self.record, |id, _, slot| amounts.get(id).map_or(0.0, |amounts| amounts[slot]))
    }

    /// Returns the widths that other builds gave to the snapshot `old`, at the values of this record.
    pub(crate) fn widths_of_builds(&self, old: &Record) -> Amounts {
        if !old.calibration().has_builds() {
            return Amounts::new();
        }
        self.take_from(old, |_, series, slot| series.band.as_ref().map_or(0.0, |band| band.of_builds(slot)))
    }

    /// Gives each value the `amount` of its counterpart in `source`. A column with another unit has no counterpart.
    fn take_from(&self, source: &Record, amount: impl Fn(&str, &Series, usize) -> f64) -> Amounts {
        let mut all = Amounts::new();
        each_series(source, self.record, |_, series| {
            let id = series.new.column.id();
            let Some(column) = self.columns.get(&id).filter(|column| column.unit == series.unit) else { return };
            let count = column.lanes.slots.len();
            let amounts = all.entry(id.clone()).or_insert_with(|| vec![0.0; count]);
            let mut take = |from: usize, to: usize| amounts[to] = amounts[to].max(amount(&id, series, from));
            if series.method != Method::Text && !column.lanes.is_text() {
                series.pair_nearest(take);
            } else if series.lanes(false).slots.len() == count {
                (0..count).for_each(|slot| take(slot, slot));
            }
        });
        all.retain(|_, amounts| amounts.iter().any(|amount| *amount > 0.0));
        all
    }
}

impl Surveyed {
    pub(super) fn is_f32(&self, singles: Singles) -> bool {
        self.is_recorded_as_f32 || singles == Singles::All || (singles == Singles::WhereTheyFit && self.fits_f32)
    }
}

fn fits_f32(item: Item) -> bool {
    match item {
        Item::Number(x) => x.is_nan() || f64::from(x as f32) == x,
        Item::List(list) => list.iter().all(fits_f32),
        Item::Object(object) => object.entries().all(|(_, item)| fits_f32(item)),
        _ => true,
    }
}

/// Calls `take` with each series that both records have, and the key of its metric.
pub(super) fn each_series(old: &Record, new: &Record, mut take: impl FnMut(&str, &Series)) {
    let options = Options::default();
    let pairing = Pairing::new(old, new, &options);
    for key in old.metrics.keys().filter(|key| new.metrics.contains_key(*key)) {
        pairing.metric(key).series.iter().for_each(|series| take(key, series));
    }
}
