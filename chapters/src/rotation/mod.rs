//! Directions, angles, rotations and their interpolation.

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![]
}
