//! The plain data of a result, and its JSON.

mod anchors;
mod array;
mod band;
mod band_text;
mod column;
mod declared;
mod flatten;
mod gate;
mod item;
mod keys;
mod labels;
#[cfg(feature = "cli")]
mod mask;
mod meta;
mod migrate;
mod notes;
mod number;
mod path;
mod prune;
mod reading;
mod rules;
mod scale;
mod stored_rules;
mod tolerance;
mod value;
#[cfg(feature = "cli")]
mod with_serde;
mod write;

use std::sync::LazyLock;

use indexmap::map::Iter;
use indexmap::{IndexMap, IndexSet};

pub(crate) use anchors::Anchors;
pub(crate) use array::Array;
pub(crate) use band::{Band, Calibration, SharedBand, Width};
pub(crate) use column::Column;
pub(crate) use declared::{Declared, Shape};
pub(crate) use gate::{Condition, Gate, Limit};
pub(crate) use item::{Item, List, Object};
use keys::Keys;
pub(crate) use labels::Labels;
pub(crate) use notes::{NOT_UTF8_KEY, NOTES_KEY, place_of_notes};
pub(crate) use number::{brief, exact, step};
pub(crate) use path::Step;
#[cfg(feature = "cli")]
pub(crate) use reading::has_name;
pub use rules::Rules;
pub use scale::Scale;
pub(crate) use stored_rules::{StoredRules, fits, is_inside, outer_paths};
pub(crate) use tolerance::share;
pub use tolerance::{Tolerance, absolute, percent, relative};
pub(crate) use value::Value;

/// The key under which a record keeps everything that is not a metric.
pub(crate) const META_KEY: &str = "_lab";

/// The key of a foreign document that is an array or a scalar, not an object.
pub(crate) const ROOT_KEY: &str = "[root]";

/// Values with the rules by which they are compared: what a chapter measured, a test's value, or a file's contents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub(crate) metrics: IndexMap<String, Value>,
    pub(crate) rules: StoredRules,
    /// A file that the lab did not write has none. It is called *foreign*.
    pub(crate) meta: Option<Meta>,
}

/// What only our own records have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Meta {
    pub status: Status,
    pub params: IndexMap<String, Value>,
    pub gates: IndexMap<String, Gate>,
    /// The names of the metrics and columns that a rule left out.
    pub ignored: IndexSet<String>,
    /// The keys of the metrics that were recorded sample by sample, so that their index is an axis.
    pub sampled: IndexSet<String>,
    /// The keys of the metrics from whose stored values a run continues. Their index is an axis too.
    pub anchored: IndexSet<String>,
    /// The hash of the anchors that this run was given. A free run has none, and a snapshot is always a free run.
    pub anchored_to: Option<String>,
    pub calibration: Calibration,
}

/// A chapter's verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Status {
    #[default]
    Pass,
    Fail,
    Skip,
    /// It passed its gates, and differs from its snapshot. Only a run's result has this status, and never a record.
    Drift,
}

impl Status {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Skip => "SKIP",
            Self::Drift => "DRIFT",
        }
    }
}

impl Record {
    /// A foreign record has no verdict to give, so it counts as passing.
    pub(crate) fn status(&self) -> Status {
        self.meta.as_ref().map_or(Status::Pass, |meta| meta.status)
    }

    pub(crate) fn set_status(&mut self, status: Status) {
        self.meta.get_or_insert_default().status = status;
    }

    pub(crate) fn params(&self) -> Iter<'_, String, Value> {
        self.meta.as_ref().map(|meta| meta.params.iter()).unwrap_or_default()
    }

    pub(crate) fn gates(&self) -> Iter<'_, String, Gate> {
        self.meta.as_ref().map(|meta| meta.gates.iter()).unwrap_or_default()
    }

    pub(crate) fn gate(&self, name: &str) -> Option<&Gate> {
        self.meta.as_ref()?.gates.get(name)
    }

    pub(crate) fn unit(&self, key: &str) -> &str {
        self.rules.of(&[key]).unit
    }

    pub(crate) fn is_calibrated(&self) -> bool {
        !self.calibration().is_empty()
    }

    /// Returns the keys of the metrics that are anchored.
    pub(crate) fn anchored(&self) -> impl Iterator<Item = &String> {
        self.meta.as_ref().map(|meta| meta.anchored.iter()).unwrap_or_default()
    }

    pub(crate) fn is_anchored(&self, key: &str) -> bool {
        self.meta.as_ref().is_some_and(|meta| meta.anchored.contains(key))
    }

    /// Returns whether the index of the metric `key` is an axis.
    pub(crate) fn is_sampled(&self, key: &str) -> bool {
        self.is_anchored(key) || self.meta.as_ref().is_some_and(|meta| meta.sampled.contains(key))
    }

    /// Returns the hash of the anchors that the run was given, unless it was free.
    pub(crate) fn anchored_to(&self) -> Option<&str> {
        self.meta.as_ref()?.anchored_to.as_deref()
    }

    pub(crate) fn calibration(&self) -> &Calibration {
        static NONE: LazyLock<Calibration> = LazyLock::new(Calibration::default);
        self.meta.as_ref().map_or(&NONE, |meta| &meta.calibration)
    }

    pub(crate) fn with_calibration(self, calibration: Calibration) -> Self {
        Self { meta: self.meta.map(|meta| Meta { calibration, ..meta }), ..self }
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        self.metrics.iter().flat_map(|(key, value)| Column::all(key, value))
    }
}

/// Returns what a unit adds to a metric's name to make its key: `m/s^2` adds `_m_per_s2`.
pub(crate) fn key_suffix(unit: &str) -> String {
    let spelled = unit.replace("1/", "/").replace('/', " per ").replace('%', " pct ").replace('^', "");
    let words = spelled.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| ["_", word]).collect()
}

#[cfg(test)]
mod tests {
    use super::key_suffix;

    #[test]
    fn units_become_plain_key_suffixes() {
        let cases = [("", ""), ("m", "_m"), ("m/s^2", "_m_per_s2"), ("1/s", "_per_s"), ("%", "_pct"), ("N*m", "_N_m")];
        for (unit, suffix) in cases {
            assert_eq!(key_suffix(unit), suffix);
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod round_trip;
