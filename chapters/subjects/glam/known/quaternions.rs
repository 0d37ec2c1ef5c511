//! The gates of `quaternions` that glam fails.

use crate::engine::Known;

/// The gates that glam's `f32` types fail, with the reasons.
pub(crate) const F32: &[Known] = &[
    Known::new(
        &["angle_between_precision"],
        2.8e-3,
        "a precision limit: the arc cosine of an f32 cannot tell rotations under 7e-4 rad apart",
    ),
    Known::new(
        &["rotate_towards_precision"],
        2.8e-3,
        "a precision limit: where angle_between reads zero it jumps to the target, even on a step of zero",
    ),
    Known::new(
        &["rotate_towards_near_special"],
        f64::INFINITY,
        "a bug: a negative step between rotations that are a rounding apart gives NaN",
    ),
];

/// The gates that glam's `f64` types fail.
pub(crate) const F64: &[Known] = &[
    Known::new(
        &["to_axis_angle_small", "to_scaled_axis"],
        3e-8,
        "a trade-off: it takes a rotation under 2e-8 rad for none, as it does in f32",
    ),
    Known::new(
        &["angle_between_precision"],
        1.2e-7,
        "a precision limit: the arc cosine of an f64 cannot tell rotations under 3e-8 rad apart",
    ),
    Known::new(
        &["rotate_towards_near", "rotate_towards_precision"],
        1.1e-4,
        "a trade-off: within 1e-4 rad of the target it jumps there, even on a step of zero",
    ),
    Known::new(
        &["arc_opposite_normals"],
        3.15,
        "a bug: opposite vectors that are of unit length only to the digits of f32 give no turn",
    ),
    Known::new(
        &["arc_near_special"],
        4.0,
        "a bug: between vectors that are opposite but for rounding, it normalises rounding noise",
    ),
];
