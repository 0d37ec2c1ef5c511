//! What all contracts share: typed operations, subjects, the gate runner, the oracle and the inputs.
//!
//! Nothing here imports a chapter, and each module imports only those that are listed before it.

mod precision;

#[macro_use]
pub(crate) mod value;

mod numbers;

mod op;

mod gate;

pub(crate) mod oracle;

pub(crate) mod inputs;

pub(crate) mod lattice;

mod subject;

mod form;

mod verdict;

mod bench;

pub(crate) mod special;

#[macro_use]
pub(crate) mod declare;

mod program;

mod definition;

pub(crate) use bench::Bench;
pub(crate) use definition::{Definition, Faults, Known, bundle};
pub(crate) use form::{Form, spell};
pub(crate) use gate::{COARSE, Gate, Limit, epsilons, hold_below, roundings, wrong_unless};
pub(crate) use numbers::Numbers;
#[cfg(test)]
pub(crate) use op::Name;
pub(crate) use op::Setting;
pub use op::{Decline, Op, Promise, Reply};
pub(crate) use precision::{Precision, eps};
pub use subject::Subject;
pub(crate) use value::round;
pub use value::{Matrix, Quat, Unrounded, Value};
