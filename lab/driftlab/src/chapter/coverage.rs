//! Lets a run report how much of its subject it checked.

use super::Lab;

impl Lab {
    /// Records that `gate` is not checked, because the subject lacks the operation or convention that it tests. Reports
    /// count these gates. If the chapter checks no other gate, it is skipped.
    pub fn unsupported(&mut self, gate: impl Into<String>) {
        let gate = gate.into();
        if !self.notes.unsupported.contains(&gate) {
            self.notes.unsupported.push(gate);
        }
    }

    /// Adds a sentence under the chapter's line in the output, for example to say that some operations come from a
    /// second library. It is not stored in the record, so it is never compared.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.sentences.push(sentence.into());
    }

    /// Keeps the chapter to its one line in a terminal, unless it fails or the run has `--verbose`. Its known failures,
    /// notes and unsupported gates are still in the report. Use it for a subject that is not the user's own.
    pub fn keep_brief(&mut self) {
        self.notes.brief = true;
    }

    pub(crate) fn skip_if_unsupported(&mut self) {
        self.notes.unsupported.retain(|gate| !self.gates.contains_key(gate));
        if self.gates.is_empty() && !self.notes.unsupported.is_empty() && self.notes.skipped.is_none() {
            self.skip("the subject supports none of this chapter's gates");
        }
    }
}
