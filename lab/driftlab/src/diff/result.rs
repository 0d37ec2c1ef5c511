//! The result of a comparison.

use super::change::Change;
use super::note::Note;
use crate::record::Value;

/// How a new [`Record`](crate::Record) differs from its baseline. `Display` lists the differences, worst first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize), serde(default))]
pub struct Diff {
    /// Worst first.
    pub(crate) changes: Vec<Change>,
    /// Gates that still hold but have lost over half of their margin. They are no difference.
    pub(crate) warnings: Vec<Change>,
    /// Metrics that moved and stayed within tolerance, in record order.
    pub(crate) noise: Vec<Noise>,
    /// What there is to know about how each record was compared.
    pub(crate) coverage: Vec<Coverage>,
    /// What the command that asked for the comparison has to add, such as a warning about one of its flags.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Noise {
    pub chapter: String,
    pub metric: String,
    pub old: Value,
    pub new: Value,
    /// As it is declared.
    pub tolerance: String,
    /// Whether it is past that tolerance, so that `used` is a share of the noise band.
    pub by_noise: bool,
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
    /// The names of the metrics and columns that were left out.
    pub ignored: Vec<String>,
    /// The share of the anchored values whose noise band is past the limit. It is 0 if no band was applied.
    pub wide_share: f64,
    /// Whether every value had to be the same.
    pub exact: bool,
    pub findings: Vec<Note>,
}

impl Diff {
    /// Returns whether anything differs: a value past its tolerance, a rule, or what is there at all.
    pub fn is_different(&self) -> bool {
        !self.changes.is_empty()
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
        all.ranked()
    }

    pub(super) fn ranked(mut self) -> Self {
        self.changes.sort_by(|a, b| a.rank().partial_cmp(&b.rank()).expect("a rank is never NaN"));
        self
    }
}
