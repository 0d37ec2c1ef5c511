//! What kind of failure a gate has found.

use super::GateNote;

/// What kind of failure a gate has found. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Flaw {
    /// The result is far off or is not finite, on inputs of an ordinary size.
    WrongAnswer,
    /// The subject reports an error where it should answer. Its caller at least learns of that.
    Refusal,
    /// The result is roughly right, but has fewer good digits than its type allows.
    LossOfPrecision,
    /// The result is off only on inputs that are huge or tiny.
    LimitOfRange,
}

impl Flaw {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::WrongAnswer => "a wrong answer",
            Self::Refusal => "a wrong answer, as it reports an error",
            Self::LossOfPrecision => "a loss of precision",
            Self::LimitOfRange => "a limit of range",
        }
    }
}

impl GateNote<'_> {
    /// Says which operation the gate tests, and what it is if the gate fails. Failures are then listed by operation,
    /// with wrong answers first.
    pub fn fails_as(self, operation: impl Into<String>, flaw: Flaw) -> Self {
        self.0.fails_as = Some((operation.into(), flaw));
        self
    }
}
