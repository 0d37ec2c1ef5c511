//! Coordinates, intersections, transforms and curves.

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![]
}
