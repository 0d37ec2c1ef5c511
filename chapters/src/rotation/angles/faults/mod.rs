//! Mistakes that people make with angles.

mod typed_in;

use std::f64::consts::{PI, TAU};

use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, Subject, round};
use crate::ops::angles::{self as ops, Order};

/// Treats a rotation within `zone` of a pole as if it were at the pole, and there passes the angles through `locked`.
fn with_pole(order: Order, rotation: Exact, zone: f64, locked: fn([f64; 3]) -> [f64; 3]) -> [f64; 3] {
    let angles = order.angles(rotation);
    if order.clearance(rotation) < zone { locked(angles) } else { angles }
}

/// At a pole both arguments of each outer `atan2` vanish.
fn unguarded(order: Order, rotation: Exact) -> [f64; 3] {
    with_pole(order, rotation, 1e-5, |[_, middle, _]| [0.0, middle, 0.0])
}

fn snapping(order: Order, rotation: Exact) -> [f64; 3] {
    with_pole(order, rotation, 0.06, |[a, b, c]| [a, (b / (PI / 2.0)).round() * (PI / 2.0), c])
}

/// Doubling the `atan2` of a half angle gives up to 2π.
fn doubling(order: Order, rotation: Exact) -> [f64; 3] {
    with_pole(order, rotation, 0.01, |[a, b, c]| [a - TAU.copysign(a), b, c])
}

fn backwards([a, b, c]: [f64; 3]) -> [f64; 3] {
    [c, b, a]
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("wrapping by %, which keeps the sign", &["wrap_range", "wrap_small"], |s| {
            s.op(ops::WRAP, |angle| round(angle + PI) % TAU - PI)
        })
        .fault("wrapping by half turns", &["wrap"], |s| s.op(ops::WRAP, |angle| angle % PI))
        .fault("a tiny negative angle wraps to a whole turn", &["wrap_positive_range"], |s| {
            s.op(ops::WRAP_POSITIVE, |angle| angle.rem_euclid(TAU))
        })
        .fault("wrapping from 0 by the absolute value", &["wrap_positive"], |s| {
            s.op(ops::WRAP_POSITIVE, |angle| angle.abs() % TAU)
        })
        .fault("angles are treated as plain numbers", &["shortest_turn", "lerp_angle", "bisect"], |s| {
            s.op(ops::SHORTEST_TURN, |(from, to)| to - from)
                .op(ops::LERP_ANGLE, |(from, to, t)| from + (to - from) * t)
                .op(ops::BISECT, |(a, b)| (a + b) / 2.0)
        })
        .fault("a turn does not stop at its target", &["turn_towards"], |s| {
            s.op(ops::TURN_TOWARDS, |(from, to, step)| from + step * libm::sin(to - from).signum())
        })
        .fault("the angles are taken in the opposite order", &["from_euler", "to_euler", "matrix_to_euler"], |s| {
            s.op(ops::FROM_EULER, |(order, angles)| order.rotation(backwards(angles)).round())
                .op(ops::TO_EULER, |(order, q)| backwards(order.angles(exact(q))))
                .op(ops::MATRIX_TO_EULER, |(order, m)| backwards(order.angles(Exact::from_matrix(m))))
        })
        .fault("the 4x4 matrix alone drops its roll", &["matrix_from_euler"], |s| {
            s.form(
                "4x4",
                Subject::f32().op(ops::MATRIX_FROM_EULER, |(order, [a, b, _])| order.rotation([a, b, 0.0]).matrix()),
            )
        })
        .fault(
            "no case for gimbal lock",
            &[
                "to_euler_at_pole",
                "to_euler_pole_precision",
                "euler_round_trip",
                "matrix_to_euler_at_pole",
                "matrix_to_euler_pole_precision",
                "matrix_euler_round_trip",
            ],
            |s| {
                s.op(ops::TO_EULER, |(order, q)| unguarded(order, exact(q)))
                    .op(ops::MATRIX_TO_EULER, |(order, m)| unguarded(order, Exact::from_matrix(m)))
            },
        )
        .fault(
            "all within 3 degrees of a pole snaps to it",
            &["to_euler_near_pole", "matrix_to_euler_near_pole"],
            |s| {
                s.op(ops::TO_EULER, |(order, q)| snapping(order, exact(q)))
                    .op(ops::MATRIX_TO_EULER, |(order, m)| snapping(order, Exact::from_matrix(m)))
            },
        )
        .fault(
            "the pole's case doubles a half angle and does not wrap it",
            &["to_euler_range", "matrix_to_euler_range"],
            |s| {
                s.op(ops::TO_EULER, |(order, q)| doubling(order, exact(q)))
                    .op(ops::MATRIX_TO_EULER, |(order, m)| doubling(order, Exact::from_matrix(m)))
            },
        )
        .with(typed_in::declare)
}
