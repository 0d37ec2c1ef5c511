//! Directions, angles, rotations and their interpolation.

#[macro_use]
mod gate;
mod exact;
mod inputs;

pub mod angles;
pub mod interpolation;
pub mod quaternions;
pub mod vectors;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![vectors::chapter(), angles::chapter(), quaternions::chapter(), interpolation::chapter()]
}
