//! A regression lab for numerical code.

#![allow(dead_code, unused_imports, reason = "the runner that uses the rest is not in yet")]

mod chapter;
mod error;
mod record;

pub use chapter::{
    Bound, Chapter, Check, Completion, Contract, Digest, GateNote, Lab, Measurement, Metric,
    Outcome, Param, Params, Plot, Proof, Scale, StateHasher, Worst, stats,
};
pub use error::Error;
pub use record::{Tolerance, absolute, percent, relative};
