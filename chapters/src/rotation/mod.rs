//! Directions, angles, rotations and their interpolation.

#[macro_use]
#[expect(dead_code, reason = "the other contracts use the rest")]
mod gate;
#[allow(dead_code, reason = "the other contracts use the rest")]
mod exact;
mod inputs;

pub mod interpolation;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![interpolation::chapter()]
}
