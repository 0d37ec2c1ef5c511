//! One run of one chapter that is still to be made.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chapter::{Chapter, Outcome, Params, Variant};
use crate::record::{Anchors, Record};

/// How much of an outcome is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Full,
    /// No plots.
    Record,
    /// No plots, series or gate descriptions, and no output of a passing chapter.
    Scalars,
}

#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub chapter: &'a Chapter,
    pub variant: Variant,
    pub params: Params,
    pub detail: Detail,
}

impl Job<'_> {
    /// Returns this job as a run that continues from the anchors of `snapshot`. Without any, it is a free run.
    pub(crate) fn anchored_to(&self, snapshot: Option<&Record>) -> Self {
        let anchors = snapshot.and_then(Anchors::of).map(Arc::new);
        Self { params: Params { anchors, ..self.params.clone() }, ..self.clone() }
    }

    /// Returns whether it is another experiment than the one in the chapter's snapshot.
    pub(crate) fn is_changed(&self) -> bool {
        let is_default = |spec: &crate::chapter::ParamSpec| self.params.values.get(&spec.name) == Some(&spec.default);
        self.variant != Variant::Default || !self.chapter.params.iter().all(is_default)
    }

    pub(super) fn run_here(self) -> Outcome {
        let mut outcome = self.chapter.execute(self.variant, self.params);
        if self.detail != Detail::Full {
            outcome.plots.clear();
        }
        if self.detail == Detail::Scalars {
            outcome.notes.gates.clear();
            outcome.record.metrics.retain(|_, value| value.as_array().is_none());
        }
        outcome
    }
}
