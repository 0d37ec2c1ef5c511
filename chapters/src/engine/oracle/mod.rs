//! The arithmetic that the contracts measure with. It shares no code with any subject.
//!
//! It works in `f64` for a subject in `f32`, and in double-double for one in `f64`. A result that leaves it as an `f64`
//! is rounded once, which costs an `f64` subject at most half an epsilon of its bound.

pub(crate) mod matrix;
mod real;
mod vector;

#[cfg(test)]
mod tests;

pub(crate) use real::{Real, real};
pub(crate) use vector::{Exact, conjugate, exact};
