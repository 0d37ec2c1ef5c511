//! Mistakes that people make with quaternions.

mod dual;
mod fitting;
mod lengths;
mod typed_in;

use super::sound::{arc, rotate_towards, to_axis_angle};
use crate::engine::oracle::{Exact, exact, real};
use crate::engine::{Faults, Matrix, Quat, Subject, round};
use crate::ops::quaternions as ops;

fn conjugate([x, y, z, w]: Quat) -> Exact {
    exact([-x, -y, -z, w])
}

/// Returns the cross product, with one plus the cosine as w.
fn half_way<const N: usize>(from: [f64; N], to: [f64; N]) -> Option<Quat> {
    let (from, to) = (exact(from), exact(to));
    Some(Exact { w: real(round(1.0 + round(from.dot(to)))), ..from.cross(to) }.unit().round())
}

/// Treats two directions within 2.5 degrees of one line as if they were on it.
fn wide_cut_offs<const N: usize>(from: [f64; N], to: [f64; N]) -> Option<Quat> {
    let cosine = exact(from).dot(exact(to));
    if cosine.abs() > 0.999 { arc(from, from.map(|x| x * round(cosine))) } else { arc(from, to) }
}

/// Returns each component from its own square root, signed by the matrix's skew part.
fn four_roots([x, y, z]: Matrix<3>) -> Quat {
    let root = |a: f64, b: f64, c: f64| (1.0 + a + b + c).abs().sqrt() / 2.0;
    [
        root(x[0], -y[1], -z[2]).copysign(y[2] - z[1]),
        root(-x[0], y[1], -z[2]).copysign(z[0] - x[2]),
        root(-x[0], -y[1], z[2]).copysign(x[1] - y[0]),
        root(x[0], y[1], z[2]),
    ]
}

fn arc_cosine(a: Quat, b: Quat) -> f64 {
    2.0 * libm::acos(round(exact(a).dot(exact(b))))
}

pub(super) fn declare(faults: Faults) -> Faults {
    arcs(conversions(algebra(faults)))
        .with(|faults| dual::declare(fitting::declare(lengths::declare(typed_in::declare(faults)))))
}

fn algebra(faults: Faults) -> Faults {
    faults
        .fault("the product takes its factors in the other order", &["multiply", "chain_rotation"], |s| {
            s.op(ops::MULTIPLY, |(a, b)| exact(b).compose(exact(a)).round())
        })
        .fault("the product leaves out its cross product", &["chain_drift"], |s| {
            s.op(ops::MULTIPLY, |(a, b)| (exact(a).compose(exact(b)) - exact(a).cross(exact(b))).round())
        })
        .fault("the inverse negates all four components", &["inverse"], |s| s.op(ops::INVERSE, |q| q.map(|x| -x)))
        .fault("normalising uses a 12-bit reciprocal root", &["normalize", "chain_length"], |s| {
            s.op(ops::NORMALIZE, |q| {
                let estimate = f64::from(f32::from_bits(((1.0 / exact(q).length()) as f32).to_bits() | 0x7ff));
                q.map(|x| x * estimate)
            })
        })
        .fault("the SIMD type turns vectors the other way", &["rotate"], |s| {
            s.form("SIMD", Subject::f32().op(ops::ROTATE, |(q, v)| conjugate(q).rotate(exact(v)).round()))
        })
}

fn conversions(faults: Faults) -> Faults {
    faults
        .fault("the angle is not halved", &["from_axis_angle", "to_axis_angle", "to_axis_angle_half_turn"], |s| {
            s.op(ops::FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(exact(axis), 2.0 * angle).round())
                .op(ops::TO_AXIS_ANGLE, |q| (to_axis_angle(q).0, to_axis_angle(q).1 / 2.0))
        })
        .fault("a scaled axis of zero is normalised", &["from_scaled_axis", "to_scaled_axis"], |s| {
            s.op(ops::FROM_SCALED_AXIS, |v| Exact::turn(exact(v).unit(), exact(v).length()).round()).op(
                ops::TO_SCALED_AXIS,
                |q| {
                    let q = exact(q).beside(Exact::IDENTITY);
                    (q.xyz().unit() * q.arc(Exact::IDENTITY)).round()
                },
            )
        })
        .fault(
            "the axis and the angle are both read from w",
            &["to_axis_angle_small", "to_axis_angle_identity", "to_axis_angle_range"],
            |s| {
                s.op(ops::TO_AXIS_ANGLE, |[x, y, z, w]| {
                    ([x, y, z].map(|part| part / (1.0 - w * w).sqrt()), 2.0 * libm::acos(w))
                })
            },
        )
        .fault("rows are written for columns", &["to_matrix", "matrix_from_axis_angle", "matrix_round_trip"], |s| {
            s.op(ops::TO_MATRIX, |q| conjugate(q).matrix())
                .op(ops::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(-exact(axis), angle).matrix())
        })
        .fault("rows are read for columns", &["from_matrix"], |s| {
            s.op(ops::FROM_MATRIX, |m| conjugate(Exact::from_matrix(m).round()).round())
        })
        .fault("each component is its own square root", &["from_matrix_precision", "from_matrix_half_turn"], |s| {
            s.op(ops::FROM_MATRIX, four_roots)
        })
}

fn arcs(faults: Faults) -> Faults {
    faults
        .fault("the arc runs backwards", &["arc", "arc_2d"], |s| {
            s.op(ops::ARC, |(from, to)| arc(to, from)).op(ops::ARC_2D, |(from, to)| arc(to, from))
        })
        .fault(
            "the arc takes its vectors to be of unit length and never opposite",
            &["arc_opposite", "arc_2d_opposite", "arc_short_vectors", "arc_long_vectors"],
            |s| s.op(ops::ARC, |(from, to)| half_way(from, to)).op(ops::ARC_2D, |(from, to)| half_way(from, to)),
        )
        .fault(
            "the arc's cut-offs are 0.999",
            &["arc_parallel", "arc_2d_parallel", "arc_nearly_opposite", "arc_2d_nearly_opposite"],
            |s| {
                s.op(ops::ARC, |(from, to)| wide_cut_offs(from, to))
                    .op(ops::ARC_2D, |(from, to)| wide_cut_offs(from, to))
            },
        )
        .fault(
            "the angle is an arc cosine of the signed dot product",
            &["angle_between", "angle_between_near", "angle_between_precision"],
            |s| s.op(ops::ANGLE_BETWEEN, |(a, b)| arc_cosine(a, b)),
        )
        .fault("the step is taken for slerp's t", &["rotate_towards", "rotate_towards_near"], |s| {
            s.op(ops::ROTATE_TOWARDS, |(a, b, step)| exact(a).slerp(exact(b), step.min(1.0)).round())
        })
        .fault("a negative step is a slerp backwards, by at most the arc", &["rotate_towards_away"], |s| {
            s.op(ops::ROTATE_TOWARDS, |(a, b, step)| {
                let arc = round(exact(a).arc(exact(b)));
                rotate_towards(a, b, step.clamp(-arc, arc))
            })
        })
        .fault("near its target a turn stands still", &["rotate_towards_arrives", "rotate_towards_precision"], |s| {
            s.op(
                ops::ROTATE_TOWARDS,
                |(a, b, step)| if exact(a).arc(exact(b)) < 1e-3 { a } else { rotate_towards(a, b, step) },
            )
        })
}
