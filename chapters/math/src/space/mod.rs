//! Coordinates, intersections, transforms and curves.

pub mod bezier;
pub mod camera;
pub mod origin;
pub mod shapes;
pub mod transform;
