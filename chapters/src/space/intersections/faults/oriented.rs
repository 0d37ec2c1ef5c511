//! Mistakes with oriented boxes, and with the distance to a sphere.

use crate::engine::Faults;
use crate::engine::oracle::matrix::{distance, transpose};
use crate::ops::intersections::{self as ops, OrientedBox, Sphere};
use crate::subjects::math::intersections::{oriented_box, with_oriented_boxes};

const OPERATIONS: [&str; 7] = [
    "closest_on_oriented_box",
    "distance_to_oriented_box",
    "contains_oriented_box_point",
    "ray_oriented_box",
    "overlap_oriented_boxes",
    "overlap_sphere_oriented_box",
    "overlap_oriented_box_plane",
];

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault_of_each("reads a box's axes as rows", &OPERATIONS, &[""], |s| {
            with_oriented_boxes(s, |shape| oriented_box(OrientedBox { axes: transpose(shape.axes), ..shape }))
        })
        .fault_of_each("takes a size of zero for a missing one", &OPERATIONS, &["_flat"], |s| {
            with_oriented_boxes(s, |shape| {
                oriented_box(OrientedBox { half: shape.half.map(|half| if half == 0.0 { 1.0 } else { half }), ..shape })
            })
        })
        .fault("subtracts the squares of the distance and the radius", &["distance_to_sphere"], |s| {
            s.op(ops::DISTANCE_TO_SPHERE, |(point, Sphere { centre, radius })| {
                (distance(point, centre).powi(2) - radius * radius).max(0.0).sqrt()
            })
        })
        .fault("takes a sphere's centre for its closest point", &["closest_on_sphere"], |s| {
            s.op(ops::CLOSEST_ON_SPHERE, |(_, sphere)| sphere.centre)
        })
}
