//! Coordinates, intersections, transforms and curves.

pub mod camera;
pub mod origin;
pub mod transform;
