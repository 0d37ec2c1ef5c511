//! The plain data of a result, and its JSON.

mod gate;
mod number;
#[cfg(feature = "cli")]
mod read;
mod tolerance;
mod value;
mod write;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub(crate) use gate::{Gate, Limit, Rule};
pub(crate) use number::{brief, exact};
#[cfg(feature = "cli")]
pub(crate) use read::{MAX_FILE_BYTES, ROOT_KEY, decode};
pub use tolerance::{Tolerance, absolute, percent, relative};
pub(crate) use value::Value;

/// The newest record format that this version reads, and the one that it writes.
pub(crate) const FORMAT: u32 = 1;

/// The key under which a record keeps everything that is not a metric.
pub(crate) const META_KEY: &str = "_lab";

/// What one chapter measured. Foreign JSON is a record with no `meta`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub metrics: IndexMap<String, Value>,
    pub meta: Option<Meta>,
}

/// The `_lab` object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Meta {
    pub format: u32,
    pub status: Status,
    #[serde(default)]
    pub params: IndexMap<String, Value>,
    #[serde(default)]
    pub metrics: IndexMap<String, Declared>,
    #[serde(default)]
    pub gates: IndexMap<String, Gate>,
}

/// A chapter's verdict. It speaks of gates and crashes, never of drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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

/// What a chapter declares about a metric: its unit, and how far it may drift.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Declared {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abs: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rel: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ulps_f32: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ulps_f64: Option<u32>,
}

impl Declared {
    /// The declared tolerance, or `None` if the default applies.
    pub(crate) fn tolerance(&self) -> Option<Tolerance> {
        let any = self.abs.is_some() || self.rel.is_some() || self.ulps_f32.is_some() || self.ulps_f64.is_some();
        any.then(|| Tolerance {
            abs: self.abs.unwrap_or(0.0),
            rel: self.rel.unwrap_or(0.0),
            ulps_f32: self.ulps_f32.unwrap_or(0),
            ulps_f64: self.ulps_f64.unwrap_or(0),
        })
    }
}

impl Record {
    /// A foreign record has no verdict to give, so it counts as passing.
    pub(crate) fn status(&self) -> Status {
        self.meta.as_ref().map_or(Status::Pass, |meta| meta.status)
    }

    pub(crate) fn params(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.meta.iter().flat_map(|meta| &meta.params)
    }

    pub(crate) fn gates(&self) -> impl Iterator<Item = (&String, &Gate)> {
        self.meta.iter().flat_map(|meta| &meta.gates)
    }

    pub(crate) fn gate(&self, name: &str) -> Option<&Gate> {
        self.meta.as_ref()?.gates.get(name)
    }

    pub(crate) fn unit(&self, key: &str) -> &str {
        self.declared(key).map_or("", |declared| &declared.unit)
    }

    pub(crate) fn tolerance(&self, key: &str) -> Option<Tolerance> {
        self.declared(key)?.tolerance()
    }

    fn declared(&self, key: &str) -> Option<&Declared> {
        self.meta.as_ref()?.metrics.get(key)
    }
}

/// What a unit adds to a metric's name to make its key: `m/s^2` adds `_m_per_s2`.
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
