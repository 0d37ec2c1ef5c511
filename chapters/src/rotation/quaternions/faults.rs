//! Mistakes that people make with quaternions.

use driftlab::Contract;

use super::Operations;
use super::subjects::{arc, rotate_towards, to_axis_angle};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::inputs::{Matrix, Quat};

fn conjugate([x, y, z, w]: Quat) -> Exact {
    exact([-x, -y, -z, w])
}

/// The cross product, with one plus the cosine as w.
fn half_way<const N: usize>(from: [f32; N], to: [f32; N]) -> Option<Quat> {
    let (from, to) = (exact(from), exact(to));
    Some(Exact { w: f64::from(1.0 + from.dot(to) as f32), ..from.cross(to) }.unit().round())
}

/// Takes all within 2.5 degrees of one line to be on it.
fn wide_cut_offs<const N: usize>(from: [f32; N], to: [f32; N]) -> Option<Quat> {
    let cosine = exact(from).dot(exact(to));
    if cosine.abs() > 0.999 { arc(from, from.map(|x| x * cosine as f32)) } else { arc(from, to) }
}

/// Each component from its own square root, signed by the matrix's skew part.
fn four_roots([x, y, z]: Matrix) -> Quat {
    let root = |a: f32, b: f32, c: f32| (1.0 + a + b + c).abs().sqrt() / 2.0;
    [
        root(x[0], -y[1], -z[2]).copysign(y[2] - z[1]),
        root(-x[0], y[1], -z[2]).copysign(z[0] - x[2]),
        root(-x[0], -y[1], z[2]).copysign(x[1] - y[0]),
        root(x[0], y[1], z[2]),
    ]
}

fn arc_cosine(a: Quat, b: Quat) -> f32 {
    2.0 * libm::acosf(exact(a).dot(exact(b)) as f32)
}

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    arcs(conversions(algebra(contract)))
}

fn algebra(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("the product takes its factors in the other order", &["multiply", "chain_rotation"], |s| {
            s.multiply(|a, b| exact(b).compose(exact(a)).round())
        })
        .fault("the product leaves out its cross product", &["chain_drift"], |s| {
            s.multiply(|a, b| (exact(a).compose(exact(b)) - exact(a).cross(exact(b))).round())
        })
        .fault("the inverse negates all four components", &["inverse"], |s| s.inverse(|q| q.map(|x| -x)))
        .fault("normalising uses a 12-bit reciprocal root", &["normalize", "chain_length"], |s| {
            s.normalize(|q| {
                let estimate = f32::from_bits(((1.0 / exact(q).length()) as f32).to_bits() | 0x7ff);
                q.map(|x| x * estimate)
            })
        })
        .fault("the SIMD type turns vectors the other way", &["rotate"], |s| {
            s.forms(|| vec![("SIMD", Operations::new().rotate(|q, v| conjugate(q).rotate(exact(v)).round()))])
        })
}

fn conversions(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("the angle is not halved", &["from_axis_angle", "to_axis_angle", "to_axis_angle_half_turn"], |s| {
            s.from_axis_angle(|axis, angle| Exact::turn(exact(axis), 2.0 * f64::from(angle)).round())
                .to_axis_angle(|q| (to_axis_angle(q).0, to_axis_angle(q).1 / 2.0))
        })
        .fault("a scaled axis of zero is normalised", &["from_scaled_axis", "to_scaled_axis"], |s| {
            s.from_scaled_axis(|v| Exact::turn(exact(v).unit(), exact(v).length()).round()).to_scaled_axis(|q| {
                let q = exact(q).beside(Exact::IDENTITY);
                (q.xyz().unit() * q.arc(Exact::IDENTITY)).round()
            })
        })
        .fault(
            "the axis and the angle are both read from w",
            &["to_axis_angle_small", "to_axis_angle_identity", "to_axis_angle_range"],
            |s| {
                s.to_axis_angle(|[x, y, z, w]| {
                    ([x, y, z].map(|part| part / (1.0 - w * w).sqrt()), 2.0 * libm::acosf(w))
                })
            },
        )
        .fault("rows are written for columns", &["to_matrix", "matrix_from_axis_angle", "matrix_round_trip"], |s| {
            s.to_matrix(|q| conjugate(q).matrix())
                .matrix_from_axis_angle(|axis, angle| Exact::turn(-exact(axis), angle.into()).matrix())
        })
        .fault("rows are read for columns", &["from_matrix"], |s| {
            s.from_matrix(|m| conjugate(Exact::from_matrix(m).round()).round())
        })
        .fault("each component is its own square root", &["from_matrix_precision", "from_matrix_half_turn"], |s| {
            s.from_matrix(four_roots)
        })
}

fn arcs(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("the arc runs backwards", &["arc", "arc_2d"], |s| {
            s.arc(|from, to| arc(to, from)).arc_2d(|from, to| arc(to, from))
        })
        .fault(
            "the arc takes its vectors to be of unit length and never opposite",
            &["arc_opposite", "arc_2d_opposite", "arc_short_vectors", "arc_long_vectors"],
            |s| s.arc(half_way).arc_2d(half_way),
        )
        .fault(
            "the arc's cut-offs are 0.999",
            &["arc_parallel", "arc_2d_parallel", "arc_nearly_opposite", "arc_2d_nearly_opposite"],
            |s| s.arc(wide_cut_offs).arc_2d(wide_cut_offs),
        )
        .fault(
            "the angle is an arc cosine of the signed dot product",
            &["angle_between", "angle_between_near", "angle_between_precision"],
            |s| s.angle_between(arc_cosine),
        )
        .fault("the step is taken for slerp's t", &["rotate_towards", "rotate_towards_near"], |s| {
            s.rotate_towards(|a, b, step| exact(a).slerp(exact(b), f64::from(step).min(1.0)).round())
        })
        .fault("a negative step is a slerp backwards, by at most the arc", &["rotate_towards_away"], |s| {
            s.rotate_towards(|a, b, step| {
                let arc = exact(a).arc(exact(b)) as f32;
                rotate_towards(a, b, step.clamp(-arc, arc))
            })
        })
        .fault("near its target a turn stands still", &["rotate_towards_arrives", "rotate_towards_precision"], |s| {
            s.rotate_towards(|a, b, step| if exact(a).arc(exact(b)) < 1e-3 { a } else { rotate_towards(a, b, step) })
        })
}
