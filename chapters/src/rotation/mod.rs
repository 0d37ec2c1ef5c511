//! Directions, angles, rotations and their interpolation.

#[macro_use]
mod gate;
mod exact;
mod inputs;

pub mod angles;
pub mod interpolation;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![angles::chapter(), interpolation::chapter()]
}
