//! Applies the rules to one record: which columns are compared, and which column is the axis or the ids of which.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::measure::components;
use super::options::Options;
use crate::record::{Column, Declared, Item, Labels, NOTES_KEY, Record, Shape, StoredRules, outer_paths};

/// A column with all that the rules say about it.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub column: Rc<Column<'a>>,
    pub rule: Declared<&'a str>,
    /// Its lists or objects are compared as points or rotations, and not by what is inside them.
    pub has_vectors: bool,
    /// It has values of its own to compare, and not only lists and objects with more inside.
    pub has_values: bool,
    pub axis: Option<Rc<Column<'a>>>,
    pub ids: Option<Rc<Column<'a>>>,
    /// It is the axis of another column.
    pub is_axis: bool,
    /// It holds the ids of another column.
    pub is_ids: bool,
}

/// A rule that has no effect.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum IdleRule {
    /// The rule `key`, which is `over` or `by`, finds no column of this `name`.
    MissingLabel { key: String, name: String },
    /// The rule `as` finds no point or rotation.
    NoVectors,
    /// The rules `resample` and `shift` find no axis.
    NoAxisToResample,
}

pub(super) struct Layout<'a> {
    record: &'a Record,
    rules: &'a StoredRules,
    entries: Vec<Entry<'a>>,
    /// The entries of each metric that is not a scalar. A record may have millions of scalars, so those get none.
    ranges: HashMap<&'a str, Range<usize>>,
}

impl<'a> Layout<'a> {
    /// Both sides of a diff are laid out by the baseline's `rules`. Columns that are `left_out` get no entry.
    pub(super) fn new(
        record: &'a Record,
        rules: &'a StoredRules,
        options: &Options,
        mut left_out: impl FnMut(&Column) -> bool,
    ) -> Self {
        let nested = record.metrics.iter().filter(|(_, value)| !value.is_scalar());
        let metrics: Vec<(&str, Vec<_>)> = nested
            .map(|(key, value)| {
                (key.as_str(), Column::all(key, value).into_iter().filter(|c| !left_out(c)).map(Rc::new).collect())
            })
            .collect();
        let wants_labels = rules.all().any(|(_, rule)| !rule.over.is_empty() || !rule.by.is_empty());
        let labels = Labels::new(metrics.iter().filter(|_| wants_labels).flat_map(|(_, columns)| columns), record);
        let mut layout = Self { record, rules, entries: Vec::new(), ranges: HashMap::new() };
        for (key, columns) in &metrics {
            let (start, mut last_vector) = (layout.entries.len(), None);
            for (index, column) in columns.iter().enumerate() {
                let rule = rules.of(&column.names);
                // A component is compared as part of its vector, and also alone if it has a tolerance of its own.
                let vector = last_vector
                    .map(|at: usize| &layout.entries[at])
                    .filter(|vector| column.path().starts_with(&vector.column.path()));
                if vector.is_some_and(|vector| vector.rule.tolerance == rule.tolerance) {
                    continue;
                }
                // A flat array is one vector only if it is short and has no axis. Otherwise it is a series of numbers.
                let is_series = |inner: &Rc<Column>| inner.len() > 4 || labels.find(rule.over, inner).is_some();
                let has_vectors = !options.exact
                    && matches!(rule.shape, Some(Shape::Point | Shape::Rotation))
                    && holds_vectors(column)
                    && !(column.depth() == 0 && columns.get(index + 1).is_some_and(is_series));
                let has_values = has_vectors || column.items().any(is_leaf);
                let (axis, ids) = (labels.find(rule.over, column), labels.find(rule.by, column));
                let column = Rc::clone(column);
                last_vector = has_vectors.then_some(layout.entries.len()).or(last_vector);
                layout.entries.push(Entry {
                    column,
                    rule,
                    has_vectors,
                    has_values,
                    axis,
                    ids,
                    is_axis: false,
                    is_ids: false,
                });
            }
            layout.ranges.insert(key, start..layout.entries.len());
        }
        if wants_labels {
            layout.share_labels(|entry| &mut entry.axis);
            layout.share_labels(|entry| &mut entry.ids);
            layout.assign_roles();
        }
        layout
    }

    /// Gives an axis or ids to every column in the same rows, whichever column names them.
    fn share_labels(&mut self, label: for<'e> fn(&'e mut Entry<'a>) -> &'e mut Option<Rc<Column<'a>>>) {
        let mut tables: HashMap<String, Vec<Rc<Column<'a>>>> = HashMap::new();
        for found in self.entries.iter_mut().filter_map(|entry| label(entry).clone()) {
            let labels = tables.entry(outer_paths(found.name()).next_back().unwrap_or_default().into()).or_default();
            if !labels.iter().any(|other| Rc::ptr_eq(other, &found)) {
                labels.push(found);
            }
        }
        for entry in &mut self.entries {
            let column = Rc::clone(&entry.column);
            // The lines of a text are no rows of the table beside it, even if they are as many.
            let is_text = entry.rule.shape == Some(Shape::Text) && column.names.len() == 1;
            if is_text && ["text", NOTES_KEY].contains(&column.name().rsplit('.').next().unwrap_or_default()) {
                *label(entry) = None;
            } else if label(entry).is_none() {
                let paths = [column.name()].into_iter().chain(outer_paths(column.name()).rev()).chain([""]);
                *label(entry) =
                    paths.filter_map(|path| tables.get(path)).flatten().find(|found| found.labels(&column)).cloned();
            }
        }
    }

    /// Returns whether every series along `axis` passes `test`.
    pub(super) fn all_along(&self, axis: &Rc<Column<'a>>, test: impl Fn(&Entry<'a>) -> bool) -> bool {
        let is_along = |entry: &&Entry<'a>| entry.axis.as_ref().is_some_and(|own| Rc::ptr_eq(own, axis));
        self.entries
            .iter()
            .filter(is_along)
            .filter(|entry| entry.has_values && !entry.is_axis && !entry.is_ids)
            .all(test)
    }

    /// An axis and a column of ids are matched in the same way as the first series that uses them.
    fn assign_roles(&mut self) {
        let places: HashMap<_, _> = self.entries.iter().zip(0..).map(|(e, at)| (Rc::as_ptr(&e.column), at)).collect();
        let place_of = |label: &Option<Rc<Column<'a>>>| places.get(&Rc::as_ptr(label.as_ref()?)).copied();
        for user in 0..self.entries.len() {
            let Entry { axis, ids, has_values, .. } = self.entries[user].clone();
            for label in [place_of(&axis), place_of(&ids)].into_iter().flatten().filter(|&at| has_values && at != user)
            {
                let entry: &mut Entry = &mut self.entries[label];
                let if_it_fits = |other: &Option<Rc<Column<'a>>>| other.clone().filter(|c| c.labels(&entry.column));
                (entry.axis, entry.ids) =
                    (if_it_fits(&axis).or(entry.axis.take()), if_it_fits(&ids).or(entry.ids.take()));
                entry.is_axis |= place_of(&axis) == Some(label);
                entry.is_ids |= place_of(&ids) == Some(label);
            }
        }
        for entry in self.entries.iter_mut().filter(|entry| !entry.is_axis) {
            entry.axis.take_if(|axis| Rc::ptr_eq(axis, &entry.column));
        }
    }

    /// Returns the entries of a metric that the record has.
    pub(super) fn entries(&self, key: &str) -> Cow<'_, [Entry<'a>]> {
        if let Some(range) = self.ranges.get(key) {
            return Cow::Borrowed(&self.entries[range.clone()]);
        }
        let entry = |column: Column<'a>| Entry {
            rule: self.rules.of(&column.names),
            column: Rc::new(column),
            has_vectors: false,
            has_values: true,
            axis: None,
            ids: None,
            is_axis: false,
            is_ids: false,
        };
        Column::all(key, &self.record.metrics[key]).into_iter().map(entry).collect()
    }

    /// Returns the name of the axis of each series that describes a motion.
    pub(super) fn sampled_axes(&self) -> impl Iterator<Item = &str> {
        let is_curve = |entry: &&Entry| !entry.is_axis && (entry.has_vectors || is_motion(&entry.column));
        self.entries.iter().filter(is_curve).filter_map(|entry| Some(entry.axis.as_ref()?.name()))
    }

    /// Returns each kind of rule that applies to some metric, and has no effect on any.
    pub(super) fn idle_rules(&self) -> Vec<IdleRule> {
        let is_idle = |declares: &dyn Fn(Declared<&str>) -> bool, has_effect: &dyn Fn(&Entry) -> bool| {
            let declaring = || self.entries.iter().filter(|entry| declares(entry.rule));
            self.rules.all().any(|(_, rule)| declares(rule.borrowed()))
                && !declaring().any(has_effect)
                && (declaring().count() > 0 || self.record.metrics.keys().any(|key| declares(self.rules.of(&[key]))))
        };
        let mut idle = Vec::new();
        if is_idle(&|rule| matches!(rule.shape, Some(Shape::Point | Shape::Rotation)), &|entry| entry.has_vectors) {
            idle.push(IdleRule::NoVectors);
        }
        if is_idle(&|rule| rule.resamples(), &|entry| entry.axis.is_some()) {
            idle.push(IdleRule::NoAxisToResample);
        }
        idle
    }

    /// Returns each name in an `over` or a `by` by which no series found a column.
    pub(super) fn missing_labels(&self) -> Vec<IdleRule> {
        let (mut missing, mut found) = (Vec::new(), Vec::new());
        for entry in self.entries.iter().filter(|entry| entry.has_values && entry.column.depth() > 0) {
            for (label, column) in [(("over", entry.rule.over), &entry.axis), (("by", entry.rule.by), &entry.ids)] {
                let labels = if column.is_some() { &mut found } else { &mut missing };
                if !label.1.is_empty() && label.1 != entry.column.name() && !labels.contains(&label) {
                    labels.push(label);
                }
            }
        }
        missing.retain(|label| !found.contains(label));
        missing.into_iter().map(|(key, name)| IdleRule::MissingLabel { key: key.into(), name: name.into() }).collect()
    }
}

fn holds_vectors(column: &Column) -> bool {
    let mut scratch = Vec::new();
    let mut vectors = column.items().filter(|item| !item.is_scalar()).peekable();
    vectors.peek().is_some() && vectors.all(|item| components(item, &mut scratch))
}

/// Returns whether every cell is a number, some are fractions, and not all are the same.
fn is_motion(column: &Column) -> bool {
    column.items().any(is_fraction)
        && column.items().any(|item| item != column.get(0))
        && column.items().all(|item| item.as_f64().is_some())
}

pub(super) fn is_fraction(item: Item) -> bool {
    matches!(item, Item::Number(x) if x.is_finite())
}

/// Returns whether no other column says anything about this item.
fn is_leaf(item: Item) -> bool {
    match item {
        Item::List(list) => list.len == 0,
        Item::Object(object) => object.entries().next().is_none(),
        _ => true,
    }
}
