//! One difference in words.

use std::fmt;

use super::places::when;
use super::series::{details, headline, moved_in, multiple};
use crate::diff::{Change, Finding, GateResult, Kind, Place, Sketch, What};
use crate::record::{Status, Value, brief, step};

/// A line of a report, or a row of its table. It stands for one change, or for several.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub chapter: String,
    pub kind: Kind,
    pub what: What,
    pub name: String,
    /// For a series, these are the values of its largest change.
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// The step from old to new, or what else there is to say.
    pub change: String,
    pub tolerance: String,
    /// How many tolerances the worst value is off, where that is a finite number.
    pub times_tolerance: Option<f64>,
    /// Whether that is a multiple of the measured noise, and not of a tolerance.
    pub by_noise: bool,
    pub details: Vec<String>,
}

impl Kind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Renamed => "renamed",
            Self::Flipped => "flipped",
            Self::Contract => "contract",
            Self::Removed => "removed",
            Self::Drift => "drift",
            Self::Added => "added",
            Self::Margin => "margin",
        }
    }
}

impl Entry {
    pub(super) fn new(chapter: &str, kind: Kind, what: What, name: String) -> Self {
        let (old, new, change, tolerance, times_tolerance, by_noise, details) = Default::default();
        Self {
            chapter: chapter.into(),
            kind,
            what,
            name,
            old,
            new,
            change,
            tolerance,
            times_tolerance,
            by_noise,
            details,
        }
    }

    pub(crate) fn of(change: &Change) -> Self {
        let entry = Self::new(&change.chapter, change.kind, change.what, change.name.clone());
        match &change.finding {
            Finding::Record(_) if change.kind == Kind::Removed => entry,
            Finding::Record(Status::Fail) => entry.saying("it has no baseline, and fails"),
            Finding::Record(_) => entry.saying("it has no baseline yet"),
            Finding::Renamed { from, agrees } => entry.words([from, &change.name]).saying(if *agrees {
                "nothing else differs"
            } else {
                "and it changed too"
            }),
            Finding::Statuses(statuses) => entry.words(statuses.map(Status::word)),
            Finding::Values(sides) => entry.values(sides),
            Finding::Declared(sides) => entry.words(sides.clone()),
            Finding::Ignored => entry.words(["compared", "ignored"]),
            Finding::Anchored(sides) => {
                entry.words(sides.map(|is_anchored| if is_anchored { "anchored" } else { "free" }))
            }
            Finding::Band { old, new, grew, shrank } => {
                let widest = |width: f64| format!("up to {}", brief(width, 3));
                entry.words([old.map_or("none".into(), widest), widest(*new)]).saying(growth(*grew, *shrank))
            }
            Finding::Gate { condition, .. } if change.kind == Kind::Removed => entry.saying(condition),
            Finding::Gate { condition, result } => entry.saying(format!("{condition}, {}", verdict(*result))),
            Finding::Flip { condition, results, values } => {
                let values =
                    values.as_deref().map(|[was, now]| format!(", value {} -> {}", was.brief(6), now.brief(6)));
                entry.words(results.map(verdict)).saying(format!("{condition}{}", values.unwrap_or_default()))
            }
            Finding::Margins { condition, old, new } => {
                let lost = step(&Value::Number(*old), &Value::Number(*new));
                let sentence = format!("{lost}: {condition} still holds, with under half of its margin");
                entry.words([brief(*old, 3), brief(*new, 3)]).saying(sentence)
            }
            Finding::Drift { compared, .. } => entry.drift(change, *compared),
        }
    }

    fn words(self, sides: [impl Into<String>; 2]) -> Self {
        let [old, new] = sides.map(|words| Some(Value::Text(words.into())));
        Self { old, new, ..self }
    }

    pub(super) fn saying(self, sentence: impl Into<String>) -> Self {
        Self { change: sentence.into(), ..self }
    }

    fn values(self, sides: &[Sketch; 2]) -> Self {
        let remarks = [("was", "added"), ("now", "removed")].into_iter().zip(sides).filter_map(
            |((when, alone), side)| match side {
                Sketch::Absent if self.what == What::Parameter => Some(alone.to_owned()),
                Sketch::List(count) => Some(format!("{when} [{count} values]")),
                Sketch::Object(count) => Some(format!("{when} {{{count} keys}}")),
                Sketch::Absent | Sketch::Whole(_) => None,
            },
        );
        let change = remarks.collect::<Vec<_>>().join(", ");
        let [old, new] =
            sides.each_ref().map(|side| if let Sketch::Whole(value) = side { Some(value.clone()) } else { None });
        Self { old, new, change, ..self }
    }

    /// Fills in the drift of a metric: one line for a scalar, and a few more for a series.
    fn drift(mut self, change: &Change, compared: usize) -> Self {
        let worst = change.series.iter().find_map(|drift| Some((drift, drift.worst.as_ref()?, headline(drift)?)));
        let Some((drift, worst, shown)) = worst else {
            let rest = if compared > 0 { format!("; the {compared} values in common agree") } else { String::new() };
            return self.saying(change.reshapes().next().map(ToString::to_string).unwrap_or_default() + &rest);
        };
        (self.old, self.new) = shown.values().map(|(old, new)| (old.clone(), new.clone())).unzip();
        self.change = moved_in(drift, shown);
        self.tolerance = if worst.exact { "exact".into() } else { drift.tolerance.clone() };
        (self.times_tolerance, self.by_noise) = (worst.times, worst.by_noise);
        if matches!(shown.at, Place::Cell { .. }) {
            self.change = format!("{} at {}", self.change, when(drift, shown)).trim_start().into();
        }
        if worst.at != Place::Whole {
            self.details = details(change, drift, worst, compared);
        }
        self
    }

    /// Returns whether it stands for the drift of a whole chapter, and says all of that in its details.
    pub(crate) fn is_summary(&self) -> bool {
        self.old.is_none() && self.change.is_empty() && !self.details.is_empty()
    }

    /// Returns what changed, as in `gate first_peak`.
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
            What::Rule => format!("rule of {name}"),
            What::Noise => format!("noise band of {name}"),
        }
    }

    /// Returns the old and the new value as people read them. A side that is not there is empty.
    pub(crate) fn sides(&self) -> (String, String) {
        let show = |side: &Option<Value>| match side {
            Some(Value::Text(words)) if !matches!(self.what, What::Metric | What::Parameter) => words.clone(),
            Some(value) => value.to_string(),
            None => String::new(),
        };
        (show(&self.old), show(&self.new))
    }

    /// Returns the tolerance, and how far past it the drift is.
    pub(crate) fn against(&self) -> String {
        match self.times_tolerance {
            Some(times) if self.by_noise => format!("{} the noise band", multiple(times)),
            Some(times) => format!("{} ({} over)", self.tolerance, multiple(times)),
            None => self.tolerance.clone(),
        }
    }
}

/// Says by how much the bands of single values changed.
pub(super) fn growth(grew: f64, shrank: f64) -> String {
    let changes = [("grew", grew), ("shrank", shrank)].into_iter().filter(|(_, factor)| *factor > 1.0);
    changes.map(|(verb, factor)| format!("{verb} by up to {}", multiple(factor))).collect::<Vec<_>>().join(" and ")
}

fn verdict(result: GateResult) -> &'static str {
    match result {
        GateResult::Pass => "PASS",
        GateResult::Known => "known failure",
        GateResult::Fail => "FAIL",
    }
}

/// One line, without the chapter, the kind and the details.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = match self.sides() {
            (old, new) if old.is_empty() || new.is_empty() => old + &new,
            (old, new) => format!("{old} -> {new}"),
        };
        let is_plain = self.tolerance.is_empty() || self.by_noise;
        let against = format!("{}{}", if is_plain { "" } else { "tolerance " }, self.against());
        let parts: Vec<_> = [sides, self.change.clone(), against].into_iter().filter(|part| !part.is_empty()).collect();
        write!(f, "{}{}{}", self.title(), if parts.is_empty() { "" } else { ": " }, parts.join(", "))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Entry::of(self).fmt(f)
    }
}
