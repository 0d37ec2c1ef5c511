//! Mistakes that people make with angles.

use std::f32::consts::{PI, TAU};

use driftlab::Contract;
use driftlab_math::rotation::shortest_turn;

use super::{Operations, Order};
use crate::rotation::exact::{Exact, exact};

/// Treats all within `zone` of a pole as at it, and there passes the angles through `locked`.
fn with_pole(order: Order, rotation: Exact, zone: f64, locked: fn([f32; 3]) -> [f32; 3]) -> [f32; 3] {
    let angles = order.angles(rotation);
    if order.clearance(rotation) < zone { locked(angles) } else { angles }
}

/// At a pole both arguments of each outer `atan2` vanish.
fn unguarded(order: Order, rotation: Exact) -> [f32; 3] {
    with_pole(order, rotation, 1e-5, |[_, middle, _]| [0.0, middle, 0.0])
}

fn snapping(order: Order, rotation: Exact) -> [f32; 3] {
    with_pole(order, rotation, 0.06, |[a, b, c]| [a, (b / (PI / 2.0)).round() * (PI / 2.0), c])
}

/// Doubling the `atan2` of a half angle gives up to 2π.
fn doubling(order: Order, rotation: Exact) -> [f32; 3] {
    with_pole(order, rotation, 0.01, |[a, b, c]| [a - TAU.copysign(a), b, c])
}

fn backwards([a, b, c]: [f32; 3]) -> [f32; 3] {
    [c, b, a]
}

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("wrapping by %, which keeps the sign", &["wrap_range", "wrap_small"], |s| {
            s.wrap(|angle| (angle + PI) % TAU - PI)
        })
        .fault("wrapping by half turns", &["wrap"], |s| s.wrap(|angle| angle % PI))
        .fault("a tiny negative angle wraps to a whole turn", &["wrap_positive_range"], |s| {
            s.wrap_positive(|angle| angle.rem_euclid(TAU))
        })
        .fault("wrapping from 0 by the absolute value", &["wrap_positive"], |s| {
            s.wrap_positive(|angle| angle.abs() % TAU)
        })
        .fault("angles are treated as plain numbers", &["shortest_turn", "lerp_angle", "bisect"], |s| {
            s.shortest_turn(|from, to| to - from)
                .lerp_angle(|from, to, t| from + (to - from) * t)
                .bisect(|a, b| (a + b) / 2.0)
        })
        .fault("a turn does not stop at its target", &["turn_towards"], |s| {
            s.turn_towards(|from, to, step| from + step * shortest_turn(from, to).signum())
        })
        .fault("the angles are taken in the opposite order", &["from_euler", "to_euler", "matrix_to_euler"], |s| {
            s.from_euler(|order, angles| order.rotation(backwards(angles)).round())
                .to_euler(|order, q| backwards(order.angles(exact(q))))
                .matrix_to_euler(|order, m| backwards(order.angles(Exact::from_matrix(m))))
        })
        .fault("the 4x4 matrix alone drops its roll", &["matrix_from_euler"], |s| {
            s.forms(|| {
                let slip = |order: Order, [a, b, _]: [f32; 3]| order.rotation([a, b, 0.0]).matrix();
                vec![("4x4", Operations::new().matrix_from_euler(slip))]
            })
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
                s.to_euler(|order, q| unguarded(order, exact(q)))
                    .matrix_to_euler(|order, m| unguarded(order, Exact::from_matrix(m)))
            },
        )
        .fault(
            "all within 3 degrees of a pole snaps to it",
            &["to_euler_near_pole", "matrix_to_euler_near_pole"],
            |s| {
                s.to_euler(|order, q| snapping(order, exact(q)))
                    .matrix_to_euler(|order, m| snapping(order, Exact::from_matrix(m)))
            },
        )
        .fault(
            "the pole's case doubles a half angle and does not wrap it",
            &["to_euler_range", "matrix_to_euler_range"],
            |s| {
                s.to_euler(|order, q| doubling(order, exact(q)))
                    .matrix_to_euler(|order, m| doubling(order, Exact::from_matrix(m)))
            },
        )
}
