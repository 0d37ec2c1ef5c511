//! What `accept` stores.

use indexmap::{IndexMap, IndexSet};

use crate::diff::{Diff, Method, Options, Pairing, Series, What, numbers};
use crate::record::{Item, Limit, NOTES_KEY, Record, Status};

/// The record that replaces a snapshot.
pub(crate) struct Update {
    pub record: Record,
    /// The series that were no difference and get new values all the same.
    pub rebased: Vec<String>,
    /// Each continues a sentence that starts with the snapshot's name.
    pub warnings: Vec<&'static str>,
}

impl Update {
    /// Makes the update from the free run `new`. `shown` is what the user was told about its differences.
    ///
    /// A series within its tolerance keeps its stored values. Otherwise each accept could move it by that tolerance,
    /// and nobody would see the sum.
    pub(crate) fn new(old: Option<&Record>, new: &Record, shown: &Diff) -> Self {
        let mut record = new.clone();
        record.meta.get_or_insert_default();
        let Some(old) = old else { return Self { record, rebased: Vec::new(), warnings: Vec::new() } };
        keep_agreeing_series(old, new, &mut record);
        keep_agreeing_gates(old, &mut record, shown);
        // A tighter rule or a new gate may not hold on an old value. The snapshot must not contradict its own run.
        let contradicted = contradicted_metrics(&record, new);
        for (key, value) in new.metrics.iter().filter(|(key, _)| contradicted.contains(*key)) {
            record.metrics[key] = value.clone();
        }
        if !contradicted.is_empty() && !contradicted_metrics(&record, new).is_empty() {
            record = Record { meta: Some(new.meta.clone().unwrap_or_default()), ..new.clone() };
        }
        let series = |diff: &Diff| -> IndexSet<String> {
            let drifts = diff.changes.iter().flat_map(|change| &change.series);
            drifts.filter(|drift| drift.differing > 0).map(|drift| drift.name.clone()).collect()
        };
        let (moved, shown) =
            (series(&Diff::of_chapter("", Some(old), Some(&record), &Options::ANY_MOVEMENT)), series(shown));
        Self { record, rebased: moved.into_iter().filter(|name| !shown.contains(name)).collect(), warnings: Vec::new() }
    }

    /// Names the first value that usually means that a computation went wrong. JavaScript writes NaN as `null`.
    pub(super) fn not_numbers(&self) -> Option<String> {
        let is_odd = |item: &Item| *item == Item::Null || matches!(item, Item::Number(x) if !x.is_finite());
        let mut found = self.record.columns().filter_map(|column| {
            let odd = column.items().find(is_odd)?;
            Some((odd, column))
        });
        let (value, column) = found.next()?;
        let others = match found.count() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        Some(format!("{value} in `{}`{others}", column.name()))
    }
}

fn keep_agreeing_series(old: &Record, new: &Record, kept: &mut Record) {
    let options = Options::default();
    let pairing = Pairing::new(old, new, &options);
    // The anchors of a snapshot must all come from one run.
    for key in new.metrics.keys().filter(|key| old.metrics.contains_key(*key) && !new.is_anchored(key)) {
        let mut lanes_of = IndexMap::new();
        for series in &pairing.metric(key).series {
            // Each line of a text, and each column of a matrix, is a series of its own here.
            let is_text = series.method == Method::Text;
            let lanes = (!is_text && series.old.depth() > 1)
                .then(|| &*lanes_of.entry(series.old.column.id()).or_insert_with(|| series.lanes(true)));
            let lane =
                |cell: usize| if is_text { cell } else { lanes.map_or(0, |lanes| lanes.slots[cell].lane as usize) };
            let Some(moved) = moved_lanes(series, lane) else { continue };
            let mut cells = Vec::new();
            series
                .pair_items(|was, now| cells.extend((!moved.contains(&lane(was))).then(|| (now, series.old.get(was)))));
            // The inside of a list is a series of its own, unless the list is a point or a rotation.
            let mut items = cells.into_iter().filter(|(_, item)| item.is_scalar() || series.has_vectors());
            kept.metrics[key].overwrite(&series.new.column.path(), &mut items);
        }
    }
}

/// Returns the lanes that leave their tolerance, with or without a noise band. Returns `None` if the two sides do not have
/// the same grid, or the same lines.
fn moved_lanes(series: &Series, lane: impl Fn(usize) -> usize) -> Option<IndexSet<usize>> {
    let mut lines_up = matches!(series.method, Method::Items | Method::Text | Method::Curves { same_grid: true, .. });
    let mut moved = IndexSet::new();
    let walked = series.walk_notable(|sample| {
        lines_up &= series.method != Method::Text || (sample.at_new && sample.cell == sample.old_cell);
        moved.extend((sample.differs() || sample.by_noise).then(|| lane(sample.old_cell)));
    });
    (lines_up && walked.reshaped.is_none()).then_some(moved)
}

/// Keeps the last digits of the bounds that are computed.
fn keep_agreeing_gates(old: &Record, kept: &mut Record, shown: &Diff) {
    let changed = shown.changes.iter().filter(|change| change.what == What::Gate);
    let changed: IndexSet<_> = changed.map(|change| &change.name).collect();
    for (name, gate) in kept.meta.iter_mut().flat_map(|meta| &mut meta.gates) {
        if let Some(was) = old.gate(name).filter(|_| !changed.contains(name)) {
            *gate = was.clone();
        }
    }
}

/// Returns the keys of the metrics in which `kept` disagrees with the run `new`, or with its own gates.
fn contradicted_metrics(kept: &Record, new: &Record) -> IndexSet<String> {
    let changes = Diff::between(kept, new).changes.into_iter();
    let mut names: IndexSet<_> = changes.map(|change| change.name).collect();
    for (_, gate) in kept.gates() {
        let verdict = |record: &Record| gate.read(&record.metrics).ok().map(|reading| reading.pass);
        if verdict(kept) != verdict(new) {
            names.insert(gate.metric.clone());
            let _ = gate.condition.try_map(|limit| match limit {
                Limit::Multiple { of, .. } => Ok::<_, ()>(names.insert(of.clone())),
                Limit::Constant(_) => Ok(false),
            });
        }
    }
    names
}

/// Says why `record` cannot be a snapshot, if it cannot.
pub(crate) fn refusal(record: &Record) -> Option<&'static str> {
    if record.status() != Status::Pass {
        return Some("its chapter did not pass");
    }
    if record.anchored_to().is_some() {
        return Some("it is the record of an anchored run, and a snapshot must be a free one; accept its chapter");
    }
    let options = Options::default();
    let pairing = Pairing::new(record, record, &options);
    let mut has_holes = false;
    for key in record.metrics.keys().filter(|key| !key.ends_with(NOTES_KEY)) {
        for series in pairing.metric(key).series.iter().filter(|series| !series.is_axis() && !series.is_ids()) {
            if series.old.items().any(|item| has_number(item, series.method == Method::Text, &mut has_holes)) {
                return None;
            }
        }
    }
    has_holes.then_some("every number in it is NaN or null, so a broken computation would pass; find the cause first")
}

/// Returns whether `item` holds a real number, and notes whether it holds a NaN or a `null`.
fn has_number(item: Item, is_text: bool, has_holes: &mut bool) -> bool {
    match item {
        Item::Text(line) if is_text => numbers(line).any(|number| has_number(number, false, has_holes)),
        Item::List(list) => list.iter().any(|item| has_number(item, is_text, has_holes)),
        Item::Object(object) => object.entries().any(|(_, item)| has_number(item, is_text, has_holes)),
        _ => {
            let is_hole = item == Item::Null || item.as_f64().is_some_and(f64::is_nan);
            *has_holes |= is_hole;
            !is_hole && (item.as_f64().is_some() || item.is_integer())
        }
    }
}
