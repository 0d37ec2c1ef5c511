//! Two sets of records in, changes out. Nothing here reads or prints.

mod change;
mod contract;
mod values;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::record::{Record, Status, Tolerance, Value, brief};
pub(crate) use change::{Change, Kind, What};
use values::Survey;

/// Records by chapter id.
pub(crate) type Records = IndexMap<String, Record>;

/// How a new record, or set of them, differs from its baseline.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Diff {
    /// Worst first.
    pub changes: Vec<Change>,
    /// Gates that still hold but have lost over half of their margin. They are no difference.
    pub warnings: Vec<Change>,
    /// Metrics that moved and stayed within tolerance, in record order.
    pub noise: Vec<Noise>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub chapter: String,
    pub metric: String,
    pub old: Value,
    pub new: Value,
    pub tolerance: String,
    /// The share of the tolerance, up to 1.
    pub used: f64,
}

impl Diff {
    /// `default` is the tolerance of metrics for which the baseline declares none.
    pub(crate) fn of_sets(old: &Records, new: &Records, default: Tolerance) -> Self {
        let ids = union(old.keys(), new.keys());
        Self::join(ids.map(|id| Self::of_chapter(id, old.get(id), new.get(id), default)))
    }

    pub(crate) fn of_chapter(id: &str, old: Option<&Record>, new: Option<&Record>, default: Tolerance) -> Self {
        let mut diff = Self::default();
        match (old, new) {
            (Some(old), Some(new)) => diff.compare(id, old, new, default),
            (Some(_), None) => diff.changes.push(Change::new(id, Kind::Removed, What::Chapter, id)),
            (None, Some(new)) if new.status() != Status::Skip => {
                let note = if new.status() == Status::Fail {
                    "it has no baseline, and fails"
                } else {
                    "it has no baseline yet"
                };
                diff.changes.push(Change::new(id, Kind::Added, What::Chapter, id).note(note));
            }
            (None, _) => {}
        }
        diff.rank()
    }

    pub(crate) fn join(diffs: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        for diff in diffs {
            all.changes.extend(diff.changes);
            all.warnings.extend(diff.warnings);
            all.noise.extend(diff.noise);
        }
        all.rank()
    }

    pub(crate) fn is_different(&self) -> bool {
        !self.changes.is_empty()
    }

    fn rank(mut self) -> Self {
        self.changes.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.severity().total_cmp(&a.severity())));
        self
    }

    fn compare(&mut self, id: &str, old: &Record, new: &Record, default: Tolerance) {
        let skipped = [old, new].iter().any(|record| record.status() == Status::Skip);
        if !skipped {
            contract::compare(id, old, new, self);
            for key in union(old.metrics.keys(), new.metrics.keys()) {
                // The baseline's tolerance rules, so that no commit can hide its drift by loosening one.
                let tolerance = old.tolerance(key).unwrap_or(default);
                self.compare_metric(id, key, old.metrics.get(key), new.metrics.get(key), tolerance);
            }
        }
        if old.status() != new.status() && !self.changes.iter().any(|change| change.kind == Kind::Flipped) {
            self.changes
                .push(Change::new(id, Kind::Flipped, What::Status, "").words(old.status().word(), new.status().word()));
        }
    }

    fn compare_metric(&mut self, id: &str, key: &str, old: Option<&Value>, new: Option<&Value>, tolerance: Tolerance) {
        let change = |kind| Change::new(id, kind, What::Metric, key);
        let (Some(old), Some(new)) = (old, new) else {
            return self.changes.push(change(if old.is_some() { Kind::Removed } else { Kind::Added }).values(old, new));
        };
        let survey = Survey::of(old, new, tolerance);
        if survey.differs() {
            self.changes.push(survey.explain(change(Kind::Drift), tolerance));
        } else if let Some(worst) = survey.worst {
            let (chapter, metric, tolerance) = (id.into(), key.into(), tolerance.to_string());
            self.noise.push(Noise { chapter, metric, old: worst.old, new: worst.new, tolerance, used: worst.used });
        }
    }
}

/// The record that `accept` stores over `old`, or `None` if that needs no change.
///
/// Values within tolerance stay as they were, so that accepting one change does not stir noise into the rest.
pub(crate) fn accepted(old: &Record, new: &Record) -> Option<Record> {
    let diff = Diff::of_chapter("", Some(old), Some(new), Tolerance::DEFAULT);
    let mut merged = diff.is_different().then(|| new.clone())?;
    if diff.changes.iter().any(|change| matches!(change.kind, Kind::Contract | Kind::Flipped)) {
        return Some(merged);
    }
    for noise in &diff.noise {
        merged.metrics[&noise.metric] = old.metrics[&noise.metric].clone();
    }
    for (name, gate) in merged.meta.iter_mut().flat_map(|meta| &mut meta.gates) {
        *gate = old.gate(name).unwrap_or(gate).clone();
    }
    // A new gate may not hold on an old value. The snapshot must not contradict itself.
    let holds_together =
        merged.gates().all(|(_, gate)| gate.read(&merged.metrics).is_ok_and(|read| read.pass == gate.pass));
    Some(if holds_together { merged } else { new.clone() })
}

/// Whether two values are the same, noise aside.
pub(crate) fn agree(old: &Value, new: &Value, tolerance: Tolerance) -> bool {
    !Survey::of(old, new, tolerance).differs()
}

/// The step from `old` to `new` in words, as in `+0.0064 (+1%)`. Empty unless both are finite numbers.
pub(crate) fn step(old: &Value, new: &Value) -> String {
    let signed = |x: f64| format!("{}{}", if x > 0.0 { "+" } else { "" }, brief(x, 3));
    match (old, new, old.as_f64().zip(new.as_f64())) {
        (Value::Integer(old), Value::Integer(new), _) => {
            new.checked_sub(*old).map_or_else(String::new, |n| format!("{n:+}"))
        }
        (.., Some((x, y))) if (y - x).is_finite() && !(old.is_integer() && new.is_integer()) => {
            match (y - x) / x.abs() * 100.0 {
                percent if percent.is_finite() => {
                    format!("{} ({}%)", signed(y - x), signed(percent))
                }
                _ => signed(y - x),
            }
        }
        _ => String::new(),
    }
}

/// The names on either side, each once, the old side's first.
fn union<'a>(
    old: impl Iterator<Item = &'a String>,
    new: impl Iterator<Item = &'a String>,
) -> impl Iterator<Item = &'a String> {
    old.chain(new).collect::<indexmap::IndexSet<_>>().into_iter()
}

#[cfg(test)]
mod tests;
