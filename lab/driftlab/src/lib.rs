#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unused_imports, reason = "only the command line reads much of a result")
)]

#[cfg(feature = "snapshot")]
mod baseline;
#[cfg(feature = "cli")]
mod calibrate;
mod chapter;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "snapshot")]
mod diff;
#[cfg(feature = "snapshot")]
mod disk;
mod error;
mod memory;
#[cfg(feature = "protocol")]
pub mod protocol;
mod read;
mod record;
mod report;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "snapshot")]
mod snapshot;
#[cfg(feature = "cli")]
mod store;
#[cfg(test)]
mod testing;

#[cfg(feature = "snapshot")]
pub use baseline::{Accepted, Snapshot};
pub use chapter::{
    Bound, Chapter, Check, Completion, Contract, Digest, Flaw, GateNote, KnownFailure, Lab, Measurement, Metric,
    Outcome, Param, Params, Plot, Proof, StateHasher, Worst, stats,
};
#[cfg(feature = "cli")]
pub use cli::{main, test};
#[cfg(feature = "snapshot")]
pub use diff::Diff;
pub use error::Error;
pub use record::{Record, Rules, Scale, Tolerance, absolute, percent, relative};
#[cfg(feature = "insta")]
pub use snapshot::insta_comparator;

/// What [`assert_snapshot!`] expands to. It is no part of the API.
#[cfg(feature = "snapshot")]
#[doc(hidden)]
pub mod __private {
    pub use crate::snapshot::{Assertion, Second, Site};
}
