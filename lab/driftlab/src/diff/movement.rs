//! How far one metric moved between two records, whatever its tolerance.

use super::change::{Change, What};
use super::options::Options;
use super::pairing::Pairing;
use super::result::Diff;
use crate::record::Record;

/// Returns `record` cut down to the metric `key`, its axis and its ids. It returns `None` if it has no such metric.
pub(crate) fn only_metric(mut record: Record, key: &str) -> Option<Record> {
    let value = record.value(key)?.clone();
    record.metrics.entry(key.into()).or_insert(value);
    let options = Options::default();
    let series = Pairing::new(&record, &record, &options).metric(key).series;
    let labels: Vec<String> = series.iter().flat_map(|series| series.old.label_keys()).collect();
    record.metrics.retain(|other, _| other == key || labels.contains(other));
    record.meta = None;
    Some(record)
}

/// Returns how the metric `key` moved, if it did.
pub(crate) fn movement(old: &Record, new: &Record, key: &str) -> Option<Change> {
    let changes = Diff::of_chapter("", Some(old), Some(new), &Options::ANY_MOVEMENT).changes;
    changes.into_iter().find(|change| change.what == What::Metric && change.name == key)
}
