//! One difference, with all that a report says about it.

use std::fmt;

use super::drift::{Class, Drift, Spot};
use crate::record::{Value, brief};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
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
    /// What kind of value is worst.
    #[cfg_attr(feature = "cli", serde(default))]
    pub class: Option<Class>,
    /// Whether the worst value is compared with the measured noise, and not with a tolerance.
    #[cfg_attr(feature = "cli", serde(default))]
    pub by_noise: bool,
    /// Each series of a metric that differs, worst first. It is empty past the first 50,000 changes of a record.
    #[cfg_attr(feature = "cli", serde(default))]
    pub series: Vec<Drift>,
    /// The first change of a metric's length or layout.
    #[cfg_attr(feature = "cli", serde(default))]
    pub reshaped: Option<String>,
}

/// In the order of reports: worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Kind {
    Flipped,
    Contract,
    Removed,
    Drift,
    Added,
    Margin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum What {
    Chapter,
    Status,
    Metric,
    Gate,
    Parameter,
    Tolerance,
    Unit,
    /// How a metric's values are matched, or whether it is ignored.
    Rule,
    /// A metric's noise band.
    Noise,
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
            class: None,
            by_noise: false,
            series: Vec::new(),
            reshaped: None,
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

    /// Fills in the drift of a metric: one line for a scalar, and at most five more for a series.
    ///
    /// `compared` counts the values of all its series, and `unpaired` is what only one side has.
    pub(super) fn drift(mut self, mut series: Vec<Drift>, compared: usize, unpaired: Option<String>) -> Self {
        // Most metrics are one series, and a record may have very many metrics.
        series.shrink_to_fit();
        let reshaped = series.iter().find_map(|drift| drift.reshaped.clone()).or(unpaired);
        self.reshaped.clone_from(&reshaped);
        let first = first_to_differ(series.iter()).map(|(drift, spot)| (drift.locate(spot), sides(spot, &drift.unit)));
        series.sort_by(|a, b| a.rank().partial_cmp(&b.rank()).expect("a rank is never NaN"));
        self.class = series.first().map(|drift| drift.class);
        let worst = series.iter().find_map(|drift| Some((drift, drift.worst.as_ref()?)));
        let (Some((drift, worst)), Some((first_place, first_sides))) = (worst, first) else {
            let rest = if compared > 0 { format!("; the {compared} values in common agree") } else { String::new() };
            return Self { series, ..self.note(reshaped.unwrap_or_default() + &rest) };
        };
        (self.old, self.new) = worst.values().map(|(old, new)| (old.clone(), new.clone())).unzip();
        self.change = worst.step(&drift.unit);
        self.tolerance = if worst.exact { "exact".into() } else { drift.tolerance.clone() };
        self.times_tolerance = worst.times;
        self.by_noise = worst.by_noise;
        if !worst.place.is_empty() {
            let differing: usize = series.iter().map(|drift| drift.differing).sum();
            let things = if worst.place.starts_with("line ") { "lines" } else { "values" };
            self.details.push(format!("first differs at {first_place}: {first_sides}"));
            self.details.push(format!("{differing} of {compared} {things} differ, worst at {}", drift.locate(worst)));
            if let Some((drift, most)) = moved_most(series.iter()).filter(|(_, most)| most.distance != worst.distance) {
                self.details.push(format!("largest change at {}: {}", drift.locate(most), sides(most, &drift.unit)));
            }
            self.details.extend(reshaped);
            self.details.extend(drift.suggested_abs.map(|abs| {
                format!(
                    "the error of interpolating could explain this; sample more finely, or allow abs = {}",
                    brief(abs, 1)
                )
            }));
        }
        Self { series, ..self }
    }

    /// Returns the order within a kind, lowest first: a gate that now fails before one that now passes, wide drift
    /// before narrow.
    pub(super) fn rank(&self) -> (Class, f64) {
        match self.kind {
            Kind::Flipped => (Class::Other, f64::from(u8::from(self.sides().1 == "PASS"))),
            _ => {
                self.class.map_or((Class::Layout, 0.0), |class| (class, -self.times_tolerance.unwrap_or(f64::INFINITY)))
            }
        }
    }

    /// Returns whether nothing differs but texts, and integers that compare exactly and are too large to be counts.
    pub(crate) fn is_only_of_hashes(&self) -> bool {
        let is_of_hashes = |drift: &Drift| drift.class == Class::Text;
        self.reshaped.is_none() && !self.series.is_empty() && self.series.iter().all(is_of_hashes)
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

/// Formats a multiple, as in `12.5x`.
pub(crate) fn multiple(times: f64) -> String {
    if times >= 1e5 { format!("{times:.1e}x") } else { format!("{}x", brief(times, 3)) }
}

/// Formats the two values, as in `2 -> 2.02`.
fn sides(spot: &Spot, unit: &str) -> String {
    spot.values().map_or_else(|| format!("moved {}", spot.step(unit)), |(old, new)| format!("{old} -> {new}"))
}

/// Returns the series that left its tolerance first. Numbers come before counts and hashes, which notice any noise at
/// all.
pub(crate) fn first_to_differ<'a>(series: impl Iterator<Item = &'a Drift>) -> Option<(&'a Drift, &'a Spot)> {
    let order = |(drift, spot): &(&Drift, &Spot)| (drift.class, spot.time.is_none(), spot.position);
    let firsts = series.filter_map(|drift| Some((drift, drift.first.as_ref()?)));
    firsts.min_by(|a, b| order(a).partial_cmp(&order(b)).expect("a position is never NaN"))
}

/// Returns the series with the largest change. Counts compete only if no other number moved.
pub(crate) fn moved_most<'a>(series: impl Iterator<Item = &'a Drift>) -> Option<(&'a Drift, &'a Spot)> {
    let order = |(drift, spot): &(&Drift, &Spot)| (drift.class, spot.distance.map(|distance| -distance));
    let largest = series.filter_map(|drift| Some((drift, drift.largest.as_ref()?)));
    largest.min_by(|a, b| order(a).partial_cmp(&order(b)).expect("a distance is never NaN"))
}

/// One line, without the chapter, the kind and the details.
impl fmt::Display for Change {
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
