//! Mistakes that the gates in `typed_in` must catch.

use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, round};
use crate::ops::angles::{self as ops, Order};
use crate::rotation::angles::circle::reduced;

/// Returns the middle angle from an arc sine or an arc cosine, with nothing to keep its argument in range.
fn unclamped(order: Order, rotation: Exact, stretch: f64) -> [f64; 3] {
    let is_over = order.clearance(rotation) < 1e-5 && round(stretch) > 1.0;
    if is_over { [f64::NAN; 3] } else { order.angles(rotation) }
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "the middle angle's sine is not clamped",
            &["to_euler_pole_rounded", "matrix_to_euler_pole_rounded"],
            |s| {
                s.op(ops::TO_EULER, |(order, q)| unclamped(order, exact(q), exact(q).dot(exact(q))))
                    .op(ops::MATRIX_TO_EULER, |(order, m)| {
                        unclamped(order, Exact::from_matrix(m), exact(m[0]).length())
                    })
            },
        )
        .fault("headings are blended as vectors", &["lerp_angle_opposite"], |s| {
            s.op(ops::LERP_ANGLE, |(from, to, t)| {
                let (sin, cos) = libm::sincos(reduced(to - from));
                from + libm::atan2(sin * t, 1.0 - t + cos * t)
            })
        })
}
