//! How far one metric moved between two records, whatever its tolerance.

use super::change::moved_most;
use super::{Diff, Options, Pairing, What};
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

/// Describes the movement, as in `up to +0.003 (+1%) at t = 1.25 s`. It returns `None` if it did not move.
pub(crate) fn movement(old: &Record, new: &Record, key: &str) -> Option<String> {
    let changes = Diff::of_chapter("", Some(old), Some(new), &Options::ANY_MOVEMENT).changes;
    let change = changes.into_iter().find(|change| change.what == What::Metric && change.name == key)?;
    let most = moved_most(change.series.iter()).map(|(drift, spot)| match drift.when(spot) {
        when if when.is_empty() => spot.step(&drift.unit),
        when => format!("up to {} at {when}", spot.step(&drift.unit).trim_start_matches("by ")),
    });
    let unmeasured = change.series.iter().filter_map(|drift| Some((drift, drift.worst.as_ref()?)));
    let unmeasured = unmeasured.filter(|(_, worst)| worst.distance.is_none() && !worst.place.is_empty());
    let unmeasured = unmeasured.map(|(drift, worst)| format!("{} at {}", worst.new, drift.when(worst))).next();
    let parts: Vec<_> = most.into_iter().chain(unmeasured).chain(change.reshaped.clone()).collect();
    Some(if parts.is_empty() { "changed".into() } else { parts.join("; ") })
}
