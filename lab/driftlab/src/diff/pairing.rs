//! Pairs the columns of two records, and decides how each pair is compared.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::band::Band;
use super::grids::Grids;
use super::ids::Ids;
use super::layout::{Entry, Layout, is_fraction};
use super::measure::{Measure, parts};
use super::options::Options;
use super::place::{Axis, Moment};
use super::reshape::{How, Reshape};
use super::series::{Method, Series};
use super::side::Side;
use super::times::Times;
use crate::record::{Column, Record, Shape};

/// Identifies a column of each side.
type Columns<'a> = [*const Column<'a>; 2];
/// Identifies an id by its column, and by the cell at which its rows start.
type Id<'a> = (*const Column<'a>, usize);

/// Two records, laid out by the rules of the baseline, so that no commit can hide its drift by loosening one.
pub(crate) struct Pairing<'a> {
    baseline: &'a Record,
    latest: &'a Record,
    options: &'a Options,
    pub(super) old: Layout<'a>,
    new: Layout<'a>,
    pub(super) filter: Filter<'a>,
    /// The names of what is not compared, other than scalars.
    pub(super) ignored: IndexSet<String>,
    /// The work that all the columns of a table share: its axes compared, whole or for one id, its ids numbered,
    /// and the band of its axis.
    grids: RefCell<HashMap<(Columns<'a>, Option<Id<'a>>), Grids>>,
    ids: RefCell<HashMap<Columns<'a>, [Rc<Ids<'a>>; 2]>>,
    axis_bands: RefCell<HashMap<*const Column<'a>, Option<Rc<Band<'a>>>>>,
    /// The names of the axes along which some series describes a motion, on either side.
    sampled_axes: OnceCell<IndexSet<String>>,
}

/// The series of one metric.
#[derive(Default)]
pub(crate) struct Paired<'a> {
    pub series: Vec<Series<'a>>,
    /// What only one side has.
    pub unpaired: Vec<Reshape>,
}

impl<'a> Pairing<'a> {
    pub(crate) fn new(old: &'a Record, new: &'a Record, options: &'a Options) -> Self {
        let (filter, mut ignored) = (Filter::new(old, new), IndexSet::new());
        let mut left_out = |column: &Column| {
            let outermost = (1..=column.names.len()).find(|&count| filter.ignores(&column.names[..count]));
            ignored.extend(outermost.map(|count| column.names[count - 1].to_string()));
            outermost.is_some()
        };
        let [old_layout, new_layout] = [old, new].map(|record| Layout::new(record, &old.rules, options, &mut left_out));
        let (grids, ids, axis_bands, sampled_axes) = Default::default();
        Self {
            baseline: old,
            latest: new,
            options,
            old: old_layout,
            new: new_layout,
            filter,
            ignored,
            grids,
            ids,
            axis_bands,
            sampled_axes,
        }
    }

    /// Returns the series of a metric that both records have.
    pub(crate) fn metric(&self, key: &str) -> Paired<'a> {
        let (old, new) = (self.old.entries(key), self.new.entries(key));
        let mut columns: IndexMap<_, [Option<&Entry>; 2]> = IndexMap::new();
        for (side, entries) in [&old, &new].into_iter().enumerate() {
            entries.iter().for_each(|entry| columns.entry(entry.column.path()).or_default()[side] = Some(entry));
        }
        let mut paired = Paired::default();
        for sides in columns.into_values() {
            match sides {
                [Some(old), Some(new)] if old.has_values || new.has_values => self.pair(old, new, &mut paired),
                [Some(only), None] | [None, Some(only)] if only.has_values => {
                    paired.unpaired.push(self.lone_column(only, sides[0].is_some()));
                }
                _ => {}
            }
        }
        paired
    }

    /// Reports the first cell of a column that only one side has.
    fn lone_column(&self, entry: &Entry<'a>, is_old: bool) -> Reshape {
        let whole = Side::whole(entry);
        let side = entry.ids.as_ref().map_or(whole.clone(), |ids| whole.by_id(&Ids::number([ids])[0]));
        let unit = |axis: &Column| self.baseline.rules.of(&axis.names).unit.into();
        let axis = entry.axis.as_ref().map(|axis| Axis { name: axis.name().into(), unit: unit(axis) });
        let at = side.time(0).map(|position| Moment { axis, position });
        How::Value { column: entry.column.name().into(), place: side.place(0), is_old }.at(at)
    }

    fn pair(&self, old: &Entry<'a>, new: &Entry<'a>, paired: &mut Paired<'a>) {
        let whole = self.whole_column(old, new);
        let Some((old_ids, new_ids)) = old.ids.as_ref().zip(new.ids.as_ref()) else {
            return paired.series.push(self.part(&whole, Side::whole(old), Side::whole(new), ""));
        };
        let mut known = self.ids.borrow_mut();
        let ids = known.entry([old_ids, new_ids].map(Rc::as_ptr)).or_insert_with(|| Ids::number([old_ids, new_ids]));
        let (was, now) = (Side::whole(old).by_id(&ids[0]), Side::whole(new).by_id(&ids[1]));
        if was.axis.is_none() || now.axis.is_none() {
            return paired.series.push(self.part(&whole, was, now, ""));
        }
        for (was, now) in (0..ids[0].count()).map(|id| (was.only(id), now.only(id))) {
            match [&was, &now].map(|side| side.id_label(side.cells().next()?)) {
                [Some(id), Some(_)] => paired.series.push(self.part(&whole, was, now, &format!("[{id}]"))),
                [Some(_), None] | [None, Some(_)] => {
                    let (is_old, series) = (now.len() == 0, self.side_by_side(&whole, was, now, ""));
                    let side = if is_old { &series.old } else { &series.new };
                    let shared = side.cells().find(|&cell| !series.is_at_lone_time(side, cell));
                    paired.unpaired.extend(shared.or(side.cells().next()).map(|cell| series.lone_row(cell, is_old)));
                }
                [None, None] => {}
            }
        }
    }

    /// Returns what holds for all the rows of a column, whatever their ids.
    fn whole_column(&self, old: &Entry<'a>, new: &Entry<'a>) -> WholeColumn<'a> {
        let is_axis = old.is_axis && new.is_axis;
        let own = self.baseline.rules.exact_tolerance(old.column.name());
        // An axis never takes the tolerance of a pattern, or of the table around it.
        let declared = if is_axis { own } else { old.rule.tolerance };
        let has_fraction = old.column.items().chain(new.column.items()).any(|item| match old.has_vectors {
            true => parts(item).any(is_fraction),
            false => is_fraction(item),
        });
        let has_period = has_fraction || self.baseline.rules.has_exact_key(old.column.name());
        let measure = Measure {
            tolerance: self.options.tolerance(declared),
            period: old.rule.period.filter(|_| has_period && !is_axis && !self.options.exact),
            shape: old.rule.shape.filter(|_| old.has_vectors || new.has_vectors),
            asked_for: self.options.asked_for(declared),
            is_own: own.is_some(),
            has_fraction,
            is_exact: self.options.exact,
        };
        let resamples = match &old.axis {
            Some(axis) if old.is_axis || old.is_ids => self.old.all_along(axis, |entry| self.resamples(entry)),
            _ => self.resamples(old),
        };
        WholeColumn {
            band: self.band(old, measure),
            axis_band: old.axis.as_ref().and_then(|axis| self.axis_band(axis)),
            entry: Entry { is_axis, ..old.clone() },
            measure,
            times: Rc::default(),
            fractions: Rc::default(),
            is_declared: declared.is_some(),
            resamples: resamples && !self.options.exact,
        }
    }

    /// Returns whether a column may be compared along curves. A run that first asks for that differs by its rule, so
    /// it hides nothing by being compared in this way, and whoever accepts it sees how the curves differ.
    fn resamples(&self, entry: &Entry) -> bool {
        let are_ours = self.baseline.meta.is_some() && self.latest.meta.is_some();
        entry.rule.resamples() || (are_ours && self.latest.rules.of(&entry.column.names).resample == Some(true))
    }

    /// Returns these rows of a column, item by item. `suffix` follows the column's name in the name of the series.
    fn side_by_side(&self, whole: &WholeColumn<'a>, old: Side<'a>, new: Side<'a>, suffix: &str) -> Series<'a> {
        let WholeColumn { entry, measure, .. } = whole;
        let for_id = |band: &Option<Rc<Band<'a>>>| band.as_ref().map(|band| band.for_id(self.baseline, suffix));
        Series {
            name: format!("{}{suffix}", entry.column.name()),
            unit: entry.rule.unit,
            axis_unit: old.axis.as_ref().map_or("", |axis| self.baseline.rules.of(&axis.names).unit),
            tolerance: measure.tolerance,
            measure: *measure,
            band: for_id(&whole.band),
            axis_band: for_id(&whole.axis_band),
            method: if entry.rule.shape == Some(Shape::Text) { Method::Text } else { Method::Items },
            is_declared: whole.is_declared,
            grids: None,
            times: Rc::clone(&whole.times),
            fractions: Rc::clone(&whole.fractions),
            entry: entry.clone(),
            old,
            new,
        }
    }

    /// Returns the series of these rows of a column, with the method that its two axes call for.
    fn part(&self, whole: &WholeColumn<'a>, old: Side<'a>, new: Side<'a>, suffix: &str) -> Series<'a> {
        let WholeColumn { entry, measure, .. } = whole;
        let mut series = self.side_by_side(whole, old, new, suffix);
        series.measure = measure.at_peak(|| series.peak());
        if let (Some(axis), Some(_), Method::Items) = (&series.old.axis, &series.new.axis, series.method) {
            let grids = self.grids(&series);
            if entry.is_axis {
                series.tolerance = grids.measure.tolerance;
                series.measure = Measure { is_exact: measure.is_exact, ..grids.measure };
            }
            let curves = |shift| Method::Curves { shift, same_grid: grids.agree, events: !self.is_sampled(axis) };
            series.method = match (entry.rule.shift.filter(|_| whole.resamples && !entry.is_axis), grids.obstacle) {
                (shift @ Some(_), None) => curves(shift),
                // A body has the same times on both sides, but one side has other rows before them.
                _ if grids.agree && !grids.same_rows && grids.run_forwards && series.old.has_nested_ids() => {
                    Method::SharedTimes
                }
                _ if grids.agree => Method::Items,
                _ if !whole.resamples && grids.run_forwards => Method::SharedTimes,
                (_, Some(_)) if entry.is_axis => Method::Items,
                (_, Some(obstacle)) => Method::Unaligned(obstacle),
                _ if entry.is_axis => Method::Ends,
                _ => curves(None),
            };
            series.grids = Some(grids);
        }
        series
    }

    fn is_sampled(&self, axis: &Column) -> bool {
        let find = || self.old.sampled_axes().chain(self.new.sampled_axes()).map(String::from).collect();
        self.sampled_axes.get_or_init(find).contains(axis.name())
    }

    fn grids(&self, series: &Series<'a>) -> Grids {
        let Series { old, new, entry, axis_band, .. } = series;
        let axes = [old, new].map(|side| side.axis.as_ref().expect("both sides have an axis"));
        let own = self.baseline.rules.exact_tolerance(axes[0].name());
        let compare = || Grids::of(old, new, own, axis_band.as_deref(), self.options);
        if old.has_ids() && !(old.has_every_row() && new.has_every_row()) {
            return compare();
        }
        let id = entry.ids.as_ref().filter(|_| old.has_ids()).map(Rc::as_ptr).zip(old.cells().next());
        *self.grids.borrow_mut().entry((axes.map(Rc::as_ptr), id)).or_insert_with(compare)
    }

    fn band(&self, entry: &Entry<'a>, measure: Measure) -> Option<Rc<Band<'a>>> {
        self.options.applies_bands().then(|| Band::of([self.baseline, self.latest], entry, measure))?.map(Rc::new)
    }

    fn axis_band(&self, axis: &Rc<Column<'a>>) -> Option<Rc<Band<'a>>> {
        let find = || {
            let entries = self.old.entries(&axis.names[0]);
            let entry = entries.iter().find(|entry| Rc::ptr_eq(&entry.column, axis))?;
            self.band(entry, Measure::plain(self.options.tolerance(None)))
        };
        self.axis_bands.borrow_mut().entry(Rc::as_ptr(axis)).or_insert_with(find).clone()
    }
}

/// What the series of one column share.
struct WholeColumn<'a> {
    entry: Entry<'a>,
    measure: Measure,
    is_declared: bool,
    resamples: bool,
    times: Rc<OnceCell<Times>>,
    fractions: Rc<OnceCell<IndexSet<usize>>>,
    band: Option<Rc<Band<'a>>>,
    axis_band: Option<Rc<Band<'a>>>,
}

/// Decides which columns are left out of the comparison.
pub(super) struct Filter<'a> {
    old: &'a Record,
    new: &'a Record,
    kept: IndexSet<String>,
}

impl<'a> Filter<'a> {
    fn new(old: &'a Record, new: &'a Record) -> Self {
        let kept = [old, new].into_iter().flat_map(|record| record.kept_names(&old.rules)).collect();
        Self { old, new, kept }
    }

    /// Returns whether the column with these names is left out.
    pub(super) fn ignores(&self, names: &[impl AsRef<str>]) -> bool {
        let name = names[names.len() - 1].as_ref();
        (self.old.rules.of(names).ignore == Some(true) && !self.kept.contains(name)) || self.new.ignores(name)
    }
}
