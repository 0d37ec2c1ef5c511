//! Game math that glam lacks, each algorithm tested against a closed form.
//!
//! Results are the same bits on every machine: all transcendental functions go through `libm`, and random numbers
//! come from a specified generator.

pub mod constraint;
pub mod motion;
pub mod network;
pub mod random;
pub mod rotation;
pub mod space;
