//! Coordinates, intersections, transforms and curves.
