//! Special inputs for every operation, made from the types of its arguments.
//!
//! A contract says what type each argument has: a point, a unit vector, an angle, a rotation. A [`Type`] knows its special
//! values, and how it can be tied to another argument. `plan` combines those into cases, and `judge` compares each answer
//! with that of the sound subject. So no gate keeps a list of its own, and a new special value reaches every operation.

mod types;

pub(crate) mod meanings;

mod plan;

mod signature;

mod judge;

pub(super) use judge::measure;
pub(crate) use signature::{Plain, Signatures};
pub(crate) use types::Type;
