//! One difference, with all that a report says about it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::record::{Value, brief};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub chapter: String,
    pub kind: Kind,
    pub what: What,
    pub name: String,
    /// For a series, these are its worst item's.
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// The step from old to new, or what else there is to say.
    pub change: String,
    pub tolerance: String,
    /// How many tolerances the drift is wide, where that is a finite number.
    pub times_tolerance: Option<f64>,
    /// For a series: first divergence, worst error, how many differ, change of length.
    pub details: Vec<String>,
}

/// In the order of reports: worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Flipped,
    Contract,
    Removed,
    Drift,
    Added,
    Margin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum What {
    Chapter,
    Status,
    Metric,
    Gate,
    Parameter,
    Tolerance,
    Unit,
}

impl Kind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Flipped => "flipped",
            Self::Contract => "contract",
            Self::Removed => "removed",
            Self::Drift => "drift",
            Self::Added => "added",
            Self::Margin => "margin",
        }
    }
}

impl Change {
    pub(super) fn new(chapter: &str, kind: Kind, what: What, name: &str) -> Self {
        Self {
            chapter: chapter.into(),
            kind,
            what,
            name: name.into(),
            old: None,
            new: None,
            change: String::new(),
            tolerance: String::new(),
            times_tolerance: None,
            details: Vec::new(),
        }
    }

    /// A long array is summed up in the note, so that no report carries it whole.
    pub(super) fn values(mut self, old: Option<&Value>, new: Option<&Value>) -> Self {
        let is_short = |value: &&Value| value.is_scalar() || value.as_series().is_some_and(|series| series.len() <= 8);
        let long = [("was", old), ("now", new)]
            .into_iter()
            .filter_map(|(when, value)| value.filter(|value| !is_short(value)).map(|value| format!("{when} {value}")));
        self.change = long.collect::<Vec<_>>().join(", ");
        (self.old, self.new) = (old.filter(is_short).cloned(), new.filter(is_short).cloned());
        self
    }

    pub(super) fn words(self, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { old: Some(Value::Text(old.into())), new: Some(Value::Text(new.into())), ..self }
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { change: note.into(), ..self }
    }

    /// The order within a kind: a gate that now fails before one that now passes, wide drift before narrow.
    pub(super) fn severity(&self) -> f64 {
        match self.kind {
            Kind::Flipped => f64::from(u8::from(self.sides().1 != "PASS")),
            _ => self.times_tolerance.unwrap_or(f64::INFINITY),
        }
    }

    /// What changed, as in `gate first_peak`.
    pub(crate) fn title(&self) -> String {
        let name = &self.name;
        match self.what {
            What::Chapter => "chapter".into(),
            What::Status => "status".into(),
            What::Metric => name.clone(),
            What::Gate => format!("gate {name}"),
            What::Parameter => format!("parameter {name}"),
            What::Tolerance => format!("tolerance of {name}"),
            What::Unit => format!("unit of {name}"),
        }
    }

    /// Old and new as people read them. A side that is not there is empty.
    pub(crate) fn sides(&self) -> (String, String) {
        let show = |side: &Option<Value>| match side {
            Some(Value::Text(words)) if !matches!(self.what, What::Metric | What::Parameter) => words.clone(),
            Some(value) => value.to_string(),
            None => String::new(),
        };
        (show(&self.old), show(&self.new))
    }

    /// The tolerance, and how far past it the drift is.
    pub(crate) fn against(&self) -> String {
        match self.times_tolerance {
            Some(times) if times >= 1e5 => format!("{} ({times:.1e}x over)", self.tolerance),
            Some(times) => format!("{} ({}x over)", self.tolerance, brief(times, 3)),
            None => self.tolerance.clone(),
        }
    }
}

/// One line, without the chapter, the kind and the details.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = match self.sides() {
            (old, new) if old.is_empty() || new.is_empty() => old + &new,
            (old, new) => format!("{old} -> {new}"),
        };
        let against = if self.tolerance.is_empty() { String::new() } else { format!("tolerance {}", self.against()) };
        let parts: Vec<_> = [sides, self.change.clone(), against].into_iter().filter(|part| !part.is_empty()).collect();
        write!(f, "{}{}{}", self.title(), if parts.is_empty() { "" } else { ": " }, parts.join(", "))
    }
}
