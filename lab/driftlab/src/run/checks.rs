//! Applies the rules and gates of `lab.toml` to what a command chapter measured.

use indexmap::{IndexMap, IndexSet};

use crate::chapter::Lab;
use crate::error::Error;
use crate::record::{Gate, Record, Rules, has_name};

pub(super) struct Checks {
    /// The top-level `[metrics]` table, and then the chapter's own.
    pub rules: Rules,
    /// Each gate by name, with its description.
    pub gates: IndexMap<String, (Gate, String)>,
}

impl Checks {
    /// Gives `lab` the `record` that `program` wrote, with the rules and the gates.
    pub(super) fn apply(&self, program: &str, record: Record, lab: &mut Lab) {
        let gated = self.gates.values().map(|(gate, _)| &gate.metric);
        let missing: IndexSet<_> = gated.filter(|key| !has_name(&record.metrics, key)).collect();
        for key in &missing {
            let names: Vec<_> = record.columns().map(|column| column.name().to_owned()).collect();
            let hint = Error::unknown("metric", key, names.iter().map(String::as_str));
            lab.fail(format!("`{program}` did not give all that its chapter names: {hint}"));
        }
        (lab.metrics, lab.stated, lab.rules) = (record.metrics, record.rules, self.rules.clone());
        for (name, (gate, says)) in self.gates.iter().filter(|(_, (gate, _))| !missing.contains(&gate.metric)) {
            lab.gate(name, gate.metric.clone(), gate.condition.clone()).says(says);
        }
    }
}
