//! Mistakes that the gates in `typed_in` must catch.

use std::f64::consts::PI;

use crate::engine::Subject;
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, round};
use crate::ops::vectors as ops;
use crate::rotation::vectors::space::Pair;

fn unclamped<const N: usize>((a, b): Pair<N>) -> f64 {
    let unit = |v: [f64; N]| exact(round(v.map(|x| x * round(1.0 / exact(v).length()))));
    libm::acos(unit(a).dot(unit(b)))
}

/// Turns about the cross product with X, which is zero for a vector along X.
fn about_one_fallback<const N: usize>(from: [f64; N], angle: f64) -> [f64; N] {
    Exact::turn(exact(from).cross(Exact::X).unit(), angle).rotate(exact(from)).round()
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "a cosine of normalised vectors is not clamped",
            &[
                "angle_same_way",
                "angle_same_way_2d",
                "angle_opposite_ways",
                "angle_opposite_ways_2d",
                "angle_zero",
                "angle_zero_2d",
            ],
            |s| in_both!(ANGLE, ANGLE_2D, unclamped).or(s),
        )
        .fault(
            "an opposite vector always turns about its cross product with X",
            &[
                "slerp_opposite_axes",
                "slerp_opposite_axes_2d",
                "rotate_towards_opposite_axes",
                "rotate_towards_opposite_axes_2d",
            ],
            |s| {
                in_both!(SLERP, SLERP_2D, |(a, _, t)| about_one_fallback(a, PI * t))
                    .or(in_both!(ROTATE_TOWARDS, ROTATE_TOWARDS_2D, |(a, _, step)| about_one_fallback(a, step)))
                    .or(s)
            },
        )
        .fault("a move divides by its distance, unless the step covers that", &["move_towards_at_special"], |s| {
            s.op(ops::MOVE_TOWARDS, |(from, to, step)| {
                let way = exact(to) - exact(from);
                if step >= way.length() { to } else { (exact(from) + way * (step / way.length())).round() }
            })
        })
        .fault("a perpendicular is a difference of components", &["any_orthogonal_diagonals"], |s| {
            s.op(ops::ANY_ORTHOGONAL, |[x, y, z]| [y - z, z - x, x - y])
        })
        .fault(
            "nothing checks for a zero vector",
            &[
                "normalize_zero",
                "normalize_zero_2d",
                "project_zero",
                "project_zero_2d",
                "reject_zero",
                "reject_zero_2d",
            ],
            |s| {
                in_both!(NORMALIZE, NORMALIZE_2D, |v| exact(v).unit().round())
                    .or(in_both!(PROJECT, PROJECT_2D, |(v, onto)| exact(v).project(exact(onto)).round()))
                    .or(in_both!(REJECT, REJECT_2D, |(v, from)| (exact(v) - exact(v).project(exact(from))).round()))
                    .or(s)
            },
        )
        .fault("an angle is multiplied by a sign that can be zero", &["signed_angle", "signed_angle_axes_2d"], |s| {
            let signed = |a: Exact, b: Exact, axis: Exact| {
                let side = a.cross(b).dot(axis);
                if side.abs() < 1e-6 { 0.0 } else { a.angle(b).copysign(side) }
            };
            s.op(ops::SIGNED_ANGLE, move |(a, b, axis)| signed(exact(a), exact(b), exact(axis)))
                .op(ops::SIGNED_ANGLE_2D, move |(a, b)| signed(exact(a), exact(b), Exact::Z))
        })
}
