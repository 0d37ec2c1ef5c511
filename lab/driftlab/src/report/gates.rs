//! Describes gates as text, for every report.

use crate::chapter::{Flaw, Notes};
use crate::record::{Condition, Gate, Limit, Record, Value, brief, step};

/// A gate, in words.
pub(super) struct GateWords<'a> {
    pub name: &'a str,
    pub gate: &'a Gate,
    /// The metric's key. For a series, it also names the item that decides the result.
    pub metric: String,
    pub value: String,
    pub bound: String,
    /// By how much the gate passed or failed.
    pub margin: String,
    pub margin_share: Option<f64>,
    /// For a series that fails: how many items fail, and which is the first.
    pub items: String,
    pub says: &'a str,
    pub witness: &'a str,
    pub known: &'a str,
    /// The operation that it tests, and what its failure is, if the chapter says so.
    pub fails_as: Option<(&'a str, Flaw)>,
}

impl GateWords<'_> {
    pub(super) fn failed(&self) -> bool {
        !self.gate.pass && !self.gate.known
    }

    pub(super) fn label(&self) -> &'static str {
        match (self.gate.pass, self.gate.known) {
            (true, _) => "PASS",
            (false, true) => "KNOWN",
            (false, false) => "FAIL",
        }
    }

    /// Returns one line with the value, the bound and the margin.
    pub(super) fn finding(&self) -> String {
        let margin = if self.margin.is_empty() { String::new() } else { format!("; {}", self.margin) };
        format!("{} = {}, must be {}{margin}", self.metric, self.value, self.bound)
    }

    /// Returns the lines that follow the finding.
    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        let remarks =
            [("items", &*self.items), ("meaning", self.says), ("known failure", self.known), ("witness", self.witness)];
        remarks.into_iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| format!("{label}: {text}"))
    }
}

pub(super) fn gates<'a>(record: &'a Record, notes: &'a Notes) -> impl Iterator<Item = GateWords<'a>> {
    record.gates().map(move |(name, gate)| gate_words(name, gate, record, notes))
}

/// Returns the gates that failed, including known failures. Those of one operation stand together, with the gravest flaw
/// and then the shortest witness first. So do the operations, in the order of the run where their flaws are equal.
pub(super) fn failing_gates<'a>(record: &'a Record, notes: &'a Notes) -> impl Iterator<Item = GateWords<'a>> {
    let failing = record.gates().filter(|(_, gate)| !gate.pass);
    let failing: Vec<_> = failing.map(|(name, gate)| gate_words(name, gate, record, notes)).collect();
    let rank = |gate: &GateWords| {
        let (operation, flaw) = gate.fails_as?;
        let peers = failing.iter().enumerate().filter(|(_, peer)| peer.failed() == gate.failed());
        let peers = peers
            .filter_map(|(place, peer)| peer.fails_as.filter(|peer| peer.0 == operation).map(|peer| (peer.1, place)));
        Some((!gate.failed(), peers.min(), flaw, gate.witness.len()))
    };
    let ranks: Vec<_> = failing.iter().map(rank).collect();
    let mut ranked: Vec<_> = ranks.into_iter().zip(failing).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, gate)| gate)
}

fn gate_words<'a>(name: &'a str, gate: &'a Gate, record: &Record, notes: &'a Notes) -> GateWords<'a> {
    let [says, witness, known] =
        notes.gates.get(name).map_or([""; 3], |words| [&words.says, &words.witness, &words.known]);
    let mut words = GateWords {
        name,
        gate,
        metric: gate.metric.clone(),
        value: "?".into(),
        bound: String::new(),
        margin: String::new(),
        margin_share: None,
        items: String::new(),
        says,
        witness,
        known,
        fails_as: notes
            .gates
            .get(name)
            .and_then(|words| words.fails_as.as_ref())
            .map(|(operation, flaw)| (&**operation, *flaw)),
    };
    let Ok(reading) = gate.read(&record.metrics) else {
        words.bound = gate.condition.describe(Limit::to_string, |x| brief(x, 6));
        return words;
    };
    // Show six digits, unless the gate fails by so little that they would hide it.
    let hidden_miss = |x: f64| reading.margin.is_none_or(|margin| margin.abs() < x.abs() * 1e-4);
    let digits = if !gate.pass && reading.value.as_f64().is_some_and(hidden_miss) { 17 } else { 6 };
    let show = |value: &Value| value.brief(digits);
    words.metric += &reading.place;
    if let Some((place, value)) = reading.first_failing.as_ref().filter(|_| reading.items > 1) {
        let (failing, items, metric) = (reading.failing, reading.items, &gate.metric);
        words.items = format!("{failing} of {items} fail, the first is {metric}{place} = {}", show(value));
    }
    words.value = show(&reading.value);
    words.bound = reading.condition.describe(show, |x| brief(x, 6));
    if let Condition::Below(limit) | Condition::Above(limit) | Condition::Near(limit, _) | Condition::Equals(limit) =
        &gate.condition
        && matches!(limit, Limit::Multiple { .. })
    {
        words.bound += &format!(" ({limit})");
    }
    let unit = record.unit(&gate.metric);
    words.margin = match (reading.margin, &reading.condition) {
        (Some(margin), _) if gate.pass => with_unit(format!("margin {}", brief(margin, 3)), unit),
        (Some(margin), Condition::Near(expected, _)) => {
            let off = step(expected, &reading.value);
            format!("off by {off}, {} past the bound", with_unit(brief(-margin, 3), unit))
        }
        (Some(margin), _) => format!("{} past the bound", with_unit(brief(margin.abs(), 3), unit)),
        (None, _) => String::new(),
    };
    words.margin_share = reading.margin_share();
    words
}

pub(super) fn with_unit(number: String, unit: &str) -> String {
    if unit.is_empty() { number } else { format!("{number} {unit}") }
}
