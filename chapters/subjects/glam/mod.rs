//! glam as a subject. One adapter serves `f32` and `f64`, and `driftlab-libraries` compiles it for old releases too.
//!
//! Each file is compiled once for each set of types. It takes from its parent module `glam` (the types), `Float` and
//! `Give`. An operation belongs in the file of the oldest release that has it.

#![allow(clippy::duplicate_mod, reason = "each file is compiled once for each set of types")]

mod double;
pub(crate) mod known;
mod single;

pub(crate) use double::subject as in_f64;
pub(crate) use single::subject as in_f32;
