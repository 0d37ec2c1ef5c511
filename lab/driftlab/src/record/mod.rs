//! The plain data of a result, and its JSON.

mod array;
mod band;
mod column;
mod gate;
mod item;
mod keys;
mod meta;
mod notes;
mod number;
mod reading;
mod rules;
mod tolerance;
mod value;
#[cfg(feature = "cli")]
mod with_serde;
mod write;

use std::sync::LazyLock;

use indexmap::map::Iter;
use indexmap::{IndexMap, IndexSet};

pub(crate) use array::Array;
pub(crate) use band::{Band, Calibration};
pub(crate) use column::Column;
pub(crate) use gate::{Condition, Gate, Limit};
pub(crate) use item::{Item, List, Object};
use keys::Keys;
pub(crate) use notes::{NOT_UTF8_KEY, NOTES_KEY, place_of_notes};
pub(crate) use number::{brief, exact, step};
#[cfg(feature = "cli")]
pub(crate) use reading::has_name;
pub(crate) use rules::{Declared, Rules, Shape, fits};
pub(crate) use tolerance::share;
pub use tolerance::{Tolerance, absolute, percent, relative};
pub(crate) use value::Value;

/// The key under which a record keeps everything that is not a metric.
pub(crate) const META_KEY: &str = "_lab";

/// The key of a foreign document that is an array or a scalar, not an object.
pub(crate) const ROOT_KEY: &str = "[root]";

/// What one chapter measured. A foreign file is a record with no `meta`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub metrics: IndexMap<String, Value>,
    pub rules: Rules,
    pub meta: Option<Meta>,
}

/// What only our own records have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Meta {
    pub status: Status,
    pub params: IndexMap<String, Value>,
    pub gates: IndexMap<String, Gate>,
    /// The names of the metrics and columns that a rule left out.
    pub ignored: IndexSet<String>,
    pub calibration: Calibration,
}

/// A chapter's verdict. It speaks of gates and crashes, never of drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Status {
    Pass,
    Fail,
    Skip,
}

impl Status {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Skip => "SKIP",
        }
    }
}

impl Meta {
    pub(crate) fn new(status: Status, params: IndexMap<String, Value>, gates: IndexMap<String, Gate>) -> Self {
        Self { status, params, gates, ignored: IndexSet::new(), calibration: Calibration::default() }
    }
}

impl Record {
    /// A foreign record has no verdict to give, so it counts as passing.
    pub(crate) fn status(&self) -> Status {
        self.meta.as_ref().map_or(Status::Pass, |meta| meta.status)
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

    pub(crate) fn ignored(&self) -> impl Iterator<Item = &String> {
        self.meta.as_ref().map(|meta| meta.ignored.iter()).unwrap_or_default()
    }

    /// Returns whether a rule left the metric or column of this name out of the record.
    pub(crate) fn ignores(&self, name: &str) -> bool {
        self.meta.as_ref().is_some_and(|meta| meta.ignored.contains(name))
    }

    /// Returns the noise bands by the name of their series, if this is a calibrated snapshot.
    pub(crate) fn bands(&self) -> Option<&IndexMap<String, Band>> {
        Some(&self.calibration().bands).filter(|bands| !bands.is_empty())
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

    /// Returns the keys of `rules` that name nothing in this record, not even something that it ignores.
    pub(crate) fn unmatched<'a>(&self, rules: &'a Rules) -> Vec<&'a str> {
        let mut keys: Vec<_> = rules.all().map(|(key, _)| key.as_str()).collect();
        keys.retain(|&key| !self.metrics.contains_key(key) && !self.ignored().any(|name| fits(key, name)));
        let mut columns = self.columns();
        while !keys.is_empty()
            && let Some(column) = columns.next()
        {
            keys.retain(|key| !fits(key, column.name()));
        }
        keys
    }

    /// Returns the names of the columns that have `ignore = false` in `rules`, and of those that hold them. None of
    /// these can be left out as a whole.
    pub(crate) fn kept_names(&self, rules: &Rules) -> IndexSet<String> {
        let mut names = IndexSet::new();
        if rules.all().any(|(_, rule)| rule.ignore == Some(false)) {
            for column in self.columns().filter(|column| rules.of(&column.names).ignore == Some(false)) {
                names.extend(column.names.iter().map(|name| name.to_string()));
            }
        }
        names
    }

    /// Drops the rules that name nothing, and the values that a rule ignores. Returns the keys of the dropped rules.
    ///
    /// The values of a chapter that fails are all kept, since they may be what explains it.
    pub(crate) fn prune(&mut self) -> IndexSet<String> {
        let unmatched: IndexSet<String> = self.unmatched(&self.rules).into_iter().map(String::from).collect();
        self.rules.patterns.retain(|(pattern, _)| !unmatched.contains(pattern));
        self.rules.exact.retain(|name, _| !unmatched.contains(name));
        if self.status() == Status::Fail || !self.rules.all().any(|(_, rule)| rule.ignore == Some(true)) {
            return unmatched;
        }
        let (mut ignored, kept) = (IndexSet::new(), self.kept_names(&self.rules));
        for column in self.columns().filter(|column| self.rules.of(&column.names).ignore == Some(true)) {
            if !kept.contains(column.name()) && !column.names.iter().any(|name| ignored.contains(&**name)) {
                ignored.insert(column.name().to_owned());
            }
        }
        remove_keys(&mut self.metrics, &|key| key.into(), &|name| ignored.contains(name));
        self.meta.iter_mut().for_each(|meta| meta.ignored.extend(ignored.iter().cloned()));
        unmatched
    }
}

fn remove_keys(object: &mut IndexMap<String, Value>, name: &dyn Fn(&str) -> String, unwanted: &impl Fn(&str) -> bool) {
    object.retain(|key, value| {
        let name = name(key);
        match value {
            Value::Array(array) => array.remove_fields(&name, unwanted),
            Value::Object(object) => remove_keys(object, &|key| column::field_name(&name, key), unwanted),
            _ => {}
        }
        !unwanted(&name)
    });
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
