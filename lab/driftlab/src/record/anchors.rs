//! The values of a snapshot from which an anchored run continues.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use xxhash_rust::xxh64::xxh64;

use super::{Item, Labels, Meta, Record, Value};

#[derive(Clone, Debug)]
pub(crate) struct Anchors {
    /// The anchored metrics, with the snapshot's rules.
    pub record: Record,
    /// A run that is given these anchors says so with this hash of their values.
    pub hash: String,
    /// The keys of the metrics that are the axis or the ids of the others.
    labels: IndexSet<String>,
}

impl Anchors {
    /// Returns the anchors of a snapshot, if it has any.
    pub(crate) fn of(snapshot: &Record) -> Option<Self> {
        let anchored: IndexSet<_> = snapshot.anchored().cloned().collect();
        let metrics = snapshot.metrics.iter().filter(|(key, _)| anchored.contains(*key));
        let mut record =
            Record { metrics: metrics.map(|(key, value)| (key.clone(), value.clone())).collect(), ..Record::default() };
        if record.metrics.is_empty() {
            return None;
        }
        let hash = format!("{:016x}", xxh64(record.to_json().as_bytes(), 0));
        (record.rules, record.meta) = (snapshot.rules.clone(), Some(Meta { anchored, ..Meta::default() }));
        let labels = label_names(&record);
        Some(Self { record, hash, labels })
    }

    /// Returns the item at `index` of the metric `key`.
    pub(crate) fn item(&self, key: &str, index: usize) -> Option<Item<'_>> {
        self.record.metrics.get(key)?.as_array().filter(|array| index < array.len()).map(|array| array.get(index))
    }

    /// Returns the anchors with each float moved by `moved`, which is also told whether it was recorded as an `f32`. The
    /// times and the ids stay.
    pub(crate) fn moved(&self, moved: impl FnMut(f64, bool) -> f64) -> Self {
        let (mut anchors, moved) = (self.clone(), RefCell::new(moved));
        for (_, value) in anchors.record.metrics.iter_mut().filter(|(key, _)| !self.labels.contains(*key)) {
            let Value::Array(array) = value else { continue };
            let is_f32 = array.is_f32;
            array.replace_with_numbers(&|item| {
                if let Item::Number(x) = item { Some(moved.borrow_mut()(x, is_f32)) } else { None }
            });
        }
        anchors
    }
}

fn label_names(record: &Record) -> IndexSet<String> {
    let columns: Vec<_> = record.columns().map(Rc::new).collect();
    let labels = Labels::new(columns.iter(), record);
    let found = columns.iter().flat_map(|column| {
        let rule = record.rules.of(&column.names);
        [rule.over, rule.by].map(|label| labels.find(label, column))
    });
    found.flatten().map(|label| label.name().to_owned()).collect()
}
