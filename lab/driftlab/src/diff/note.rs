//! What there is to know about how a record was compared, besides its differences.

use super::drift::Spot;
use super::layout::IdleRule;
use super::place::{Axis, Moment};
use super::times::Span;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Note {
    /// The sides have other times, of which both have `shared`. Those were compared, or else the curves.
    OtherTimes {
        axis: Axis,
        spans: [Span; 2],
        shared: usize,
        along_curves: bool,
    },
    /// The snapshot's bands are of format 2, or are `unusable`, and something drifted.
    OldBands {
        unusable: bool,
    },
    Idle(IdleRule),
    /// This metric is the hash of a text that is not UTF-8.
    ComparedAsBytes {
        metric: String,
    },
    /// Nothing differs but the lines around a table, the first of them in this metric.
    OnlyAroundTable {
        metric: String,
    },
    /// Only hashes and texts differ from a calibrated snapshot.
    OnlyHashes,
    /// The baseline has anchors, and the new side was given none.
    FreeRun,
    AnchoredElsewhere,
    Stretches(Stretches),
    Onset(Box<Onset>),
}

/// Where an anchored run differs. A stretch goes by the position at which it ends.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stretches {
    pub axis: Option<Axis>,
    pub all: usize,
    pub differing: usize,
    /// The first and the last of each unbroken run of stretches that differ.
    pub runs: Vec<[f64; 2]>,
    /// The series that differ in the earliest of them, worst first.
    pub first_in: Vec<String>,
}

/// The earliest movement of any size, in a run that drifts from a snapshot whose bands were cut to their limit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Onset {
    pub at: Moment,
    /// The series that moved most there, with its unit.
    pub series: String,
    pub unit: String,
    pub spot: Spot,
    /// It is at the first sample.
    pub is_at_start: bool,
    /// It is within the first tenth of the run.
    pub is_early: bool,
    /// All that moved there is tiny, and within the noise that was measured.
    pub is_like_noise: bool,
}
