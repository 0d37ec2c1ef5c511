//! The result of running a chapter.

use indexmap::{IndexMap, IndexSet};

use super::jitter::Moved;
use super::{Flaw, Plot, Worst};
use crate::record::{Record, Status, Value};

pub(crate) const NOT_COMPARED: &str = "it is snapshot-only, and was not compared with a snapshot";

/// The result of [`Chapter::run`](super::Chapter::run). Metrics are looked up by key: name and unit, as in `apex_m`.
///
/// `Display` shows the verdict, and the failed gates with their numbers. Use it as in
/// `assert!(outcome.passed(), "{outcome}")`.
#[derive(Clone)]
pub struct Outcome {
    pub(crate) record: Record,
    pub(crate) notes: Notes,
    pub(crate) plots: Vec<Plot>,
}

/// The descriptions and messages that go with a record. They are never compared.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Notes {
    /// The keys of the metrics on the chapter's line.
    pub headline: Vec<String>,
    pub gates: IndexMap<String, Remarks>,
    /// Why the chapter failed, other than by a gate.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Vec::is_empty"))]
    pub problems: Vec<String>,
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Option::is_none"))]
    pub skipped: Option<String>,
    /// The gates that were not checked, because the subject lacks their operations.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Vec::is_empty"))]
    pub unsupported: Vec<String>,
    /// Messages about the whole run, such as warnings.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Vec::is_empty"))]
    pub sentences: Vec<String>,
    /// Whether a terminal leaves out the known failures, the sentences and the unsupported gates.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub brief: bool,
    /// The inputs that were moved, while calibrating.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Moved::is_none"))]
    pub moved: Moved,
    /// Whether the chapter can pass only by a comparison with its snapshot.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub snapshot_only: bool,
    /// The keys of the top-level `[metrics]` table that match nothing in this chapter.
    #[cfg_attr(feature = "cli", serde(skip))]
    pub unused_rules: IndexSet<String>,
    /// The last part of a failing chapter's output.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "String::is_empty"))]
    pub output: String,
}

/// The description, witness and other notes of a gate. Any of them may be empty.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Remarks {
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "String::is_empty"))]
    pub says: String,
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "String::is_empty"))]
    pub witness: String,
    /// The reason of the known failure that excuses the gate, or why the known failure does not excuse it.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "String::is_empty"))]
    pub known: String,
    /// The operation that a failing gate tested, and what its failure is.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Option::is_none"))]
    pub fails_as: Option<(String, Flaw)>,
    /// The worst case of each form of the subject. Only known failures need it.
    #[cfg_attr(feature = "cli", serde(skip))]
    pub forms: Vec<(String, Worst)>,
    /// The forms that fail, if the chapter is a contract.
    #[cfg_attr(feature = "cli", serde(skip_serializing_if = "Vec::is_empty"))]
    pub failing_forms: Vec<FailingForm>,
}

/// One form of a subject that fails a gate, with the details needed to declare it as a known failure.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FailingForm {
    pub form: String,
    /// The error, or `None` if it is not finite.
    pub error: Option<f64>,
    /// The reason of the known failure that excuses it.
    pub known: Option<String>,
}

impl Outcome {
    /// Adjusts the outcome for a run that compares no snapshot. A snapshot-only chapter that passed becomes skipped.
    pub(crate) fn uncompared(mut self) -> Self {
        if self.notes.snapshot_only && self.passed() {
            self.notes.skipped = Some(NOT_COMPARED.into());
            self.record.set_status(Status::Skip);
        }
        self
    }

    /// Gives this anchored run the verdicts of the `free` one. Anchors would hide an error that adds up over the whole
    /// run, which is what a gate is for.
    #[cfg(feature = "cli")]
    pub(crate) fn judged_by(mut self, free: Self) -> Self {
        if !free.passed() {
            return free;
        }
        let meta = self.record.meta.get_or_insert_default();
        let own = std::mem::take(&mut meta.gates);
        for (name, gate) in free.record.gates() {
            let condition = own.get(name).unwrap_or(gate).condition.clone();
            meta.gates.insert(name.clone(), crate::record::Gate { condition, ..gate.clone() });
        }
        meta.status = Status::Pass;
        self.record.prune();
        self.notes.gates = free.notes.gates;
        self
    }

    /// Returns whether the chapter ran to its end and every gate passed, except for known failures.
    pub fn passed(&self) -> bool {
        self.record.status() == Status::Pass
    }

    /// Returns the outcome if it [passed](Self::passed).
    ///
    /// # Panics
    /// If it failed or skipped. The message has each failed gate with its value, its bound and its witness.
    #[track_caller]
    pub fn assert_passed(&self) -> &Self {
        assert!(self.passed(), "the chapter did not pass: {self}");
        self
    }

    /// Returns the names of the gates that failed, including known failures.
    pub fn failed_gates(&self) -> Vec<&str> {
        self.record.gates().filter(|(_, gate)| !gate.pass).map(|(name, _)| name.as_str()).collect()
    }

    /// Returns the failures that do not come from a gate, such as a panic, an error or a name that was used twice.
    pub fn problems(&self) -> &[String] {
        &self.notes.problems
    }

    /// Returns why the chapter was skipped, if it was.
    pub fn skipped(&self) -> Option<&str> {
        self.notes.skipped.as_deref().filter(|_| self.record.status() == Status::Skip)
    }

    /// Returns the input that reproduces a gate's measurement.
    pub fn witness(&self, gate: &str) -> Option<&str> {
        Some(self.notes.gates.get(gate)?.witness.as_str()).filter(|witness| !witness.is_empty())
    }

    /// Returns the metric `key`, if it is a float or an integer.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.record.value(key)?.as_f64()
    }

    /// Returns the metric `key`, if it is a series of numbers.
    pub fn series(&self, key: &str) -> Option<Vec<f64>> {
        self.record.metrics.get(key)?.as_series()
    }

    /// Returns the metric `key`, if it is text. A hash is returned as its hex digits.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.record.metrics.get(key)? { Some(text) } else { None }
    }

    /// Returns the record as JSON, in the form that a run writes.
    pub fn to_json(&self) -> String {
        self.record.to_json()
    }
}
