//! Coordinates, intersections, transforms and curves.

#[macro_use]
mod glam_forms;

mod bench;
pub mod bezier;
pub mod coordinates;
mod exact;
pub mod intersections;
pub mod transforms;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![coordinates::chapter(), intersections::chapter(), transforms::chapter(), bezier::chapter()]
}
