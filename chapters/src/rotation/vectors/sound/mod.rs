//! A subject that passes every gate. The faults are edits of it.

use crate::engine::Subject;
use crate::engine::oracle::{Exact, exact};
use crate::ops::vectors as ops;

pub(super) mod components;
pub(super) mod norms;
pub(super) mod typed_in;

/// Returns a subject that gives the oracle's answers, rounded once.
pub(super) fn subject() -> Subject {
    Subject::f32()
        .promise(ops::SLERP_BLENDS_LENGTH, true)
        .promise(ops::NEGATIVE_STEPS, true)
        .op(ops::CROSS, |(a, b)| exact(a).cross(exact(b)).round())
        .op(ops::CROSS_2D, |(a, b)| exact(a).cross(exact(b)).z.value())
        .op(ops::SIGNED_ANGLE_2D, |(a, b)| angle(a, b).copysign(exact(a).cross(exact(b)).z.value()))
        .op(ops::ANY_ORTHOGONAL, |v| exact(v).towards(exact(v), std::f64::consts::FRAC_PI_2).round())
        .or(in_both!(DOT, DOT_2D, |(a, b)| exact(a).dot(exact(b))))
        .promise(ops::ZERO_VECTORS, true)
        .or(in_both!(NORMALIZE, NORMALIZE_2D, normalize))
        .or(in_both!(TRY_NORMALIZE, TRY_NORMALIZE_2D, try_normalize))
        .or(in_both!(CLAMP_LENGTH, CLAMP_LENGTH_2D, |(v, max)| exact(v).clamp_length(max).round()))
        .or(in_both!(ANGLE, ANGLE_2D, |(a, b)| angle(a, b)))
        .or(in_both!(PROJECT, PROJECT_2D, |(v, onto)| projection(v, onto).round()))
        .or(in_both!(REJECT, REJECT_2D, |(v, from)| less_projection(v, from, 1.0)))
        .or(in_both!(REFLECT, REFLECT_2D, |(v, normal)| less_projection(v, normal, 2.0)))
        .or(in_both!(REFRACT, REFRACT_2D, |(v, n, eta)| exact(v).refract(exact(n), eta).round()))
        .or(in_both!(LERP, LERP_2D, |(a, b, t)| exact(a).lerp(exact(b), t).round()))
        .or(in_both!(SLERP, SLERP_2D, |(a, b, t)| slerp(a, b, t)))
        .or(in_both!(MOVE_TOWARDS, MOVE_TOWARDS_2D, |(from, to, step)| move_towards(from, to, step)))
        .or(in_both!(ROTATE_TOWARDS, ROTATE_TOWARDS_2D, |(from, to, step)| rotate_towards(from, to, step)))
        .or(norms::subject())
        .or(components::subject())
        .or(typed_in::subject())
}

fn try_normalize<const N: usize>(v: [f64; N]) -> Option<[f64; N]> {
    (v != [0.0; N]).then(|| exact(v).unit().round())
}

pub(super) fn normalize<const N: usize>(v: [f64; N]) -> [f64; N] {
    try_normalize(v).unwrap_or(v)
}

fn angle<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    if a == [0.0; N] || b == [0.0; N] { 0.0 } else { exact(a).angle(exact(b)) }
}

fn projection<const N: usize>(v: [f64; N], onto: [f64; N]) -> Exact {
    if onto == [0.0; N] { exact(onto) } else { exact(v).project(exact(onto)) }
}

pub(super) fn less_projection<const N: usize>(v: [f64; N], onto: [f64; N], times: f64) -> [f64; N] {
    (exact(v) - projection(v, onto) * times).round()
}

fn slerp<const N: usize>(a: [f64; N], b: [f64; N], t: f64) -> [f64; N] {
    let (a, b, t): (Exact, Exact, f64) = (exact(a), exact(b), t);
    (a.towards(b, a.angle(b) * t) * (a.length() * (1.0 - t) + b.length() * t)).round()
}

pub(super) fn move_towards<const N: usize>(from: [f64; N], to: [f64; N], step: f64) -> [f64; N] {
    exact(from).move_towards(exact(to), step).round()
}

pub(super) fn rotate_towards<const N: usize>(from: [f64; N], to: [f64; N], step: f64) -> [f64; N] {
    exact(from).rotate_towards(exact(to), step).round()
}
