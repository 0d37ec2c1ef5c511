//! What all tables share: one metric for each column, and a time axis.

use crate::record::{Array, Declared, Item, META_KEY, ROOT_KEY, Record};

/// Makes a metric of each column. The names must differ. A table without columns is an empty list.
pub(super) fn record(columns: impl IntoIterator<Item = (String, Array)>) -> Record {
    let metrics = columns.into_iter().map(|(name, values)| (metric_name(name), values.into())).collect();
    let mut record = Record { metrics, ..Record::default() };
    if record.metrics.is_empty() {
        record.metrics.insert(ROOT_KEY.into(), Array::default().into());
    }
    let times = record.metrics.iter().filter(|(name, values)| is_time(name) && never_decreases(values.items()));
    // The choice must not depend on the order of the columns. `time` comes before `t`, and `t` before `T`.
    if let Some(name) = times.map(|(name, _)| name).max_by_key(|name| (name.len(), *name)) {
        record.rules.add("*", Declared { over: name.clone(), ..Declared::default() });
    }
    record
}

/// A stored record keeps [`META_KEY`] for itself, so a metric of that name is put in quotes.
pub(super) fn metric_name(name: String) -> String {
    if name == META_KEY { format!("{name:?}") } else { name }
}

pub(super) fn is_time(name: &str) -> bool {
    name.eq_ignore_ascii_case("t") || name.eq_ignore_ascii_case("time")
}

fn never_decreases<'a>(times: impl Iterator<Item = Item<'a>>) -> bool {
    let step = |last: f64, time: Item| time.as_f64().filter(|&time| time.is_finite() && time >= last);
    { times }.try_fold(f64::NEG_INFINITY, step).is_some()
}
