//! One difference, as plain data.

use super::drift::{Class, Drift};
use super::reshape::Reshape;
use crate::record::{Status, Value};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
pub(crate) struct Change {
    pub chapter: String,
    pub kind: Kind,
    pub what: What,
    pub name: String,
    pub finding: Finding,
    /// Each series of a metric that differs, worst first.
    pub series: Vec<Drift>,
}

/// In the order of reports: worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Kind {
    Renamed,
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

/// What was found. Each pair holds the old side and then the new. A `condition` is a gate's, as it is declared.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Finding {
    /// Only one side has this record, with this status.
    Record(Status),
    /// The record is compared with one of another name. `agrees` says that nothing else differs.
    Renamed {
        from: String,
        agrees: bool,
    },
    Statuses([Status; 2]),
    /// Those of a parameter, or of a metric that only one side has.
    Values(Box<[Sketch; 2]>),
    /// A unit, a tolerance, a rule or a condition, as each side declares it.
    Declared([String; 2]),
    /// The new side leaves out what the old side compares.
    Ignored,
    Anchored([bool; 2]),
    /// The widest band of each side, and the largest factors by which one value's band grew and shrank.
    Band {
        old: Option<f64>,
        new: f64,
        grew: f64,
        shrank: f64,
    },
    /// Only one side has this gate.
    Gate {
        condition: String,
        result: GateResult,
    },
    Flip {
        condition: String,
        results: [GateResult; 2],
        values: Option<Box<[Value; 2]>>,
    },
    Margins {
        condition: String,
        old: f64,
        new: f64,
    },
    /// A metric differs. `compared` counts the values of all its series, and `unpaired` is what no series covers.
    Drift {
        compared: usize,
        unpaired: Vec<Reshape>,
    },
}

/// A value, unless it is so long that no report should carry it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Sketch {
    Absent,
    Whole(Value),
    List(usize),
    Object(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum GateResult {
    Pass,
    Known,
    Fail,
}

impl Finding {
    pub(super) fn values(old: Option<&Value>, new: Option<&Value>) -> Self {
        let sketch = |value: Option<&Value>| match value {
            None => Sketch::Absent,
            Some(long @ Value::Array(array)) if !long.item().is_short() => Sketch::List(array.len()),
            Some(long @ Value::Object(object)) if !long.item().is_short() => Sketch::Object(object.len()),
            Some(short) => Sketch::Whole(short.clone()),
        };
        Self::Values(Box::new([sketch(old), sketch(new)]))
    }
}

impl Change {
    pub(super) fn new(chapter: &str, kind: Kind, what: What, name: &str, finding: Finding) -> Self {
        Self { chapter: chapter.into(), kind, what, name: name.into(), finding, series: Vec::new() }
    }

    /// Returns each change of a metric's length or layout, the most telling first.
    pub(crate) fn reshapes(&self) -> impl Iterator<Item = &Reshape> {
        let unpaired = if let Finding::Drift { unpaired, .. } = &self.finding { &unpaired[..] } else { &[] };
        let (whole, parts) = unpaired.split_at(unpaired.iter().take_while(|reshape| reshape.is_of_shape()).count());
        whole.iter().chain(self.series.iter().filter_map(|drift| drift.reshape.as_deref())).chain(parts)
    }

    /// Returns its place in a report, lowest first. A gate that now fails comes before one that now passes, a new metric
    /// before the drift that it may have caused, and wide drift before narrow.
    pub(super) fn rank(&self) -> (Kind, Class, f64) {
        let (class, size) = match &self.finding {
            _ if (self.kind, self.what) == (Kind::Added, What::Metric) => return (Kind::Removed, Class::Text, 0.0),
            Finding::Flip { results: [_, GateResult::Pass], .. } | Finding::Statuses([_, Status::Pass]) => {
                (Class::Layout, 1.0)
            }
            _ => self.series.first().map_or((Class::Layout, 0.0), Drift::rank),
        };
        (self.kind, class, size)
    }

    /// Returns whether nothing differs but texts, and integers that compare exactly and are too large to be counts.
    pub(crate) fn is_only_of_hashes(&self) -> bool {
        let is_of_hashes = |drift: &Drift| drift.class == Class::Text;
        self.reshapes().next().is_none() && !self.series.is_empty() && self.series.iter().all(is_of_hashes)
    }
}
