//! Compares two sets of records and returns the changes. Nothing here reads or prints.

mod band;
mod change;
mod curves;
mod declarations;
mod digest;
mod drift;
mod grids;
mod holes;
mod ids;
mod lanes;
mod layout;
mod measure;
#[cfg(feature = "cli")]
mod movement;
mod options;
mod pairing;
mod pass;
mod polyline;
mod records;
mod series;
mod side;
mod text;
#[cfg(feature = "cli")]
mod trace;
mod track;
mod walk;
mod words;

use indexmap::IndexMap;

use crate::record::{Record, Status, Tolerance, Value};
pub(crate) use change::{Change, Kind, What, first_to_differ, multiple};
pub(crate) use digest::{DigestEntry, fair_share, listed};
pub(crate) use drift::{Drift, looks_like_hash};
pub(crate) use lanes::{Lane, Lanes};
#[cfg(feature = "cli")]
pub(crate) use movement::{movement, only_metric};
pub(crate) use options::Options;
pub(crate) use pairing::Pairing;
pub(crate) use series::{Method, Series};
#[cfg(feature = "cli")]
pub(crate) use trace::Trace;
pub(crate) use words::numbers;

/// Records by chapter id.
pub(crate) type Records = IndexMap<String, Record>;

/// How a new [`Record`] differs from its baseline. `Display` lists the differences, worst first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Diff {
    /// Worst first.
    pub(crate) changes: Vec<Change>,
    /// Gates that still hold but have lost over half of their margin. They are no difference.
    pub(crate) warnings: Vec<Change>,
    /// Metrics that moved and stayed within tolerance, in record order.
    pub(crate) noise: Vec<Noise>,
    /// What there is to know about how each record was compared.
    pub(crate) coverage: Vec<Coverage>,
    /// Sentences about the comparison as a whole.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Noise {
    pub chapter: String,
    pub metric: String,
    pub old: Value,
    pub new: Value,
    pub tolerance: String,
    /// The share of the tolerance, up to 1.
    pub used: f64,
}

/// How much of one record was compared, and how.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Coverage {
    pub chapter: String,
    /// How many series were compared. A scalar counts as one.
    pub series: usize,
    /// If several series differ, their drift in about five lines.
    pub summary: Vec<String>,
    /// The names of the metrics and columns that were left out.
    pub ignored: Vec<String>,
    /// The share of the anchored values whose noise band is past the limit.
    pub wide_share: f64,
    /// Sentences for people, such as that the grids differ.
    pub notes: Vec<String>,
}

impl Diff {
    /// Compares `new` with `old`, by the rules and the noise bands that `old` holds.
    pub fn between(old: &Record, new: &Record) -> Self {
        Self::of_chapter("", Some(old), Some(new), &Options::default())
    }

    pub(crate) fn of_sets(old: &Records, new: &Records, options: &Options) -> Self {
        let ids = union(old, new);
        Self::join(ids.map(|id| Self::of_chapter(id, old.get(id), new.get(id), options)))
    }

    pub(crate) fn of_chapter(id: &str, old: Option<&Record>, new: Option<&Record>, options: &Options) -> Self {
        let mut diff = Self::default();
        match (old, new) {
            (Some(old), Some(new)) => records::compare(id, old, new, options, &mut diff),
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
        let mut diffs = diffs.into_iter();
        let mut all = diffs.next().unwrap_or_default();
        for diff in diffs {
            all.changes.extend(diff.changes);
            all.warnings.extend(diff.warnings);
            all.noise.extend(diff.noise);
            all.coverage.extend(diff.coverage);
            all.notes.extend(diff.notes);
        }
        all.rank()
    }

    /// Returns whether anything differs: a value past its tolerance, a rule, or what is there at all.
    pub fn is_different(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Returns every note, with the chapter that it is about. That is empty for a note about the whole comparison.
    pub(crate) fn all_notes(&self) -> impl Iterator<Item = (&str, &String)> {
        let by_chapter = self.coverage.iter().flat_map(|about| about.notes.iter().map(|note| (&*about.chapter, note)));
        self.notes.iter().map(|note| ("", note)).chain(by_chapter)
    }

    fn rank(mut self) -> Self {
        self.changes.sort_by(|a, b| (a.kind, a.rank()).partial_cmp(&(b.kind, b.rank())).expect("a rank is never NaN"));
        self
    }
}

/// Returns whether two values agree within a tolerance.
pub(crate) fn agree(old: &Value, new: &Value, within: Tolerance) -> bool {
    if old == new {
        return true;
    }
    let [old, new] =
        [old, new].map(|value| Record { metrics: [(String::new(), value.clone())].into(), ..Record::default() });
    !Diff::of_chapter(
        "",
        Some(&old),
        Some(&new),
        &Options { abs: within.abs, rel: within.rel.or(Some(0.0)), ..Options::default() },
    )
    .is_different()
}

/// Returns the names on either side, each once, the old side's first.
fn union<'a, V>(old: &'a IndexMap<String, V>, new: &'a IndexMap<String, V>) -> impl Iterator<Item = &'a String> {
    old.keys().chain(new.keys().filter(|name| !old.contains_key(*name)))
}

#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;
