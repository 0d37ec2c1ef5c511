//! A subject that passes every gate. The faults are edits of it.

use crate::engine::oracle::{Exact, conjugate, exact, real};
use crate::engine::{Subject, round};
use crate::ops::quaternions as ops;

pub(super) mod dual;
pub(super) mod fitting;
pub(super) mod lengths;
pub(super) mod typed_in;

/// Returns a subject that gives the oracle's answers, rounded once.
pub(super) fn subject() -> Subject {
    Subject::f32()
        .op(ops::MULTIPLY, |(a, b)| exact(a).compose(exact(b)).round())
        .op(ops::INVERSE, |q| if q == [0.0; 4] { q } else { inverse(exact(q)).round() })
        .op(ops::NORMALIZE, |q| if q == [0.0; 4] { q } else { exact(q).unit().round() })
        .op(ops::ROTATE, |(q, v)| exact(q).rotate(exact(v)).round())
        .op(ops::ANGLE_BETWEEN, |(a, b)| exact(a).arc(exact(b)))
        .op(ops::FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(exact(axis).unit(), angle).round())
        .op(ops::TO_AXIS_ANGLE, to_axis_angle)
        .promise(ops::ANGLE_IS_AT_MOST_PI, true)
        .op(ops::FROM_SCALED_AXIS, |v| Exact::from_scaled_axis(exact(v)).round())
        .op(ops::TO_SCALED_AXIS, |q| {
            let (axis, angle) = to_axis_angle(q);
            axis.map(|x| x * angle)
        })
        .op(ops::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(exact(axis).unit(), angle).matrix())
        .op(ops::TO_MATRIX, |q| exact(q).matrix())
        .op(ops::FROM_MATRIX, |m| Exact::from_matrix(m).round())
        .op(ops::ARC, |(from, to)| arc(from, to))
        .op(ops::ARC_2D, |(from, to)| arc(from, to))
        .promise(ops::ARC_TAKES_ANY_LENGTH, true)
        .promise(ops::NEGATIVE_STEPS, true)
        .op(ops::ROTATE_TOWARDS, |(from, to, step)| rotate_towards(from, to, step))
        .or(typed_in::subject())
        .or(lengths::subject())
        .or(fitting::subject())
        .or(dual::subject())
}

fn inverse(q: Exact) -> Exact {
    conjugate(q) * (real(1.0) / q.inner(q))
}

pub(super) fn to_axis_angle(q: [f64; 4]) -> ([f64; 3], f64) {
    let axis = exact(q).beside(Exact::IDENTITY).xyz();
    let axis = if axis.length() == 0.0 { Exact::X } else { axis.unit() };
    (axis.round(), round(exact(q).arc(Exact::IDENTITY)))
}

/// Returns the product of the reflections in `from` and in the direction half way to `to`.
pub(super) fn arc<const N: usize>(from: [f64; N], to: [f64; N]) -> Option<[f64; 4]> {
    let (from, to) = (exact(from).unit(), exact(to));
    let half_way = from.towards(to, from.angle(to) / 2.0);
    Some(Exact { w: from.inner(half_way), ..from.cross(half_way) }.round())
}

pub(super) fn rotate_towards(from: [f64; 4], to: [f64; 4], step: f64) -> [f64; 4] {
    exact(from).step_towards(exact(to), step).round()
}
