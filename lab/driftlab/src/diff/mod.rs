//! Compares two sets of records and returns the changes as plain data. Nothing here reads, prints or words them.

mod band;
mod change;
mod curves;
mod declarations;
mod drift;
mod grids;
mod holes;
mod ids;
mod lanes;
mod layout;
mod measure;
mod metrics;
#[cfg(feature = "cli")]
mod movement;
mod note;
mod options;
mod pairing;
mod pass;
mod place;
mod polyline;
mod records;
mod reshape;
mod result;
#[cfg(feature = "cli")]
mod roles;
#[cfg(feature = "cli")]
mod scene;
mod series;
mod side;
mod text;
mod timeline;
mod times;
#[cfg(feature = "cli")]
mod trace;
mod track;
mod walk;
mod words;

pub(crate) use change::{Change, Finding, GateResult, Kind, Sketch, What};
pub(crate) use drift::{Class, Drift, Spot, first_to_differ, looks_like_hash, moved_most};
pub(crate) use lanes::{Lane, Lanes};
pub(crate) use layout::IdleRule;
#[cfg(feature = "cli")]
pub(crate) use movement::{movement, only_metric};
pub(crate) use note::{Note, Onset, Stretches};
pub(crate) use options::Options;
pub(crate) use pairing::Pairing;
pub(crate) use place::{Axis, Excerpt, Moment, Place};
pub(crate) use records::Records;
pub(crate) use reshape::{How, LoneRow, Obstacle, Reshape};
pub use result::Diff;
pub(crate) use result::{Coverage, Noise};
#[cfg(feature = "cli")]
pub(crate) use scene::{Body, Motion, Scene};
pub(crate) use series::{Method, Series};
pub(crate) use times::Span;
#[cfg(feature = "cli")]
pub(crate) use trace::Trace;
pub(crate) use words::numbers;

#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;
