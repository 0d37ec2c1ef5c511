//! The bundled subjects, and the sound one that faults are made from.

use driftlab_math::rotation as math;
use glam::{Vec2, Vec3, Vec3A};

use super::Operations;
use crate::rotation::exact::{Exact, exact};

/// Gates, and why glam fails them.
pub(super) const GLAM_FAILS: &[(&[&str], &str)] = &[
    (
        &["try_normalize_tiny", "try_normalize_tiny_2d"],
        "a bug: a subnormal squared length has few digits, so the result is Some and not of unit length",
    ),
    (
        &["lerp_equal_ends", "lerp_equal_ends_2d"],
        "a documented trade-off: a(1 - t) + bt has exact ends, and lerp_monotonic keeps equal ones",
    ),
    (
        &["angle_precision", "angle_precision_2d"],
        "a precision limit: the arc cosine of an f32 cannot tell angles under 3e-4 rad from zero",
    ),
    (
        &["slerp_nearly_opposite"],
        "a precision limit: it divides by the sine of an angle that it knows only to 1e-4 rad, so the length is off",
    ),
    (
        &["move_towards_short", "move_towards_short_2d"],
        "a trade-off: within 1e-4 of the target it jumps there, even on a step of zero",
    ),
    (
        &["rotate_towards_rescaled"],
        "a bug: the cross product's squared length overflows or underflows, and it turns about an arbitrary axis",
    ),
    (
        &["rotate_towards_opposite"],
        "a bug: it turns about a cross product that is rounding noise, and not perpendicular to the vector",
    ),
];

macro_rules! glam_3d {
    ($vector:ty) => {{
        let operations = Operations::new().slerp_blends_length(true);
        operations
            .dot(|a, b| <$vector>::from(a).dot(b.into()))
            .cross(|a, b| <$vector>::from(a).cross(b.into()).into())
            .normalize(|v| <$vector>::from(v).normalize().into())
            .try_normalize(|v| <$vector>::from(v).try_normalize().map(Into::into))
            .clamp_length(|v, max| <$vector>::from(v).clamp_length_max(max).into())
            .any_orthogonal(|v| <$vector>::from(v).any_orthonormal_vector().into())
            .angle(|a, b| <$vector>::from(a).angle_between(b.into()))
            .project(|v, onto| <$vector>::from(v).project_onto(onto.into()).into())
            .reject(|v, from| <$vector>::from(v).reject_from(from.into()).into())
            .reflect(|v, normal| <$vector>::from(v).reflect(normal.into()).into())
            .refract(|v, normal, eta| <$vector>::from(v).refract(normal.into(), eta).into())
            .lerp(|a, b, t| <$vector>::from(a).lerp(b.into(), t).into())
            .slerp(|a, b, t| <$vector>::from(a).slerp(b.into(), t).into())
            .move_towards(|a, b, step| <$vector>::from(a).move_towards(b.into(), step).into())
            .rotate_towards(|a, b, step| <$vector>::from(a).rotate_towards(b.into(), step).into())
    }};
}

pub(super) fn glam() -> Operations {
    glam_3d!(Vec3)
        .forms(|| vec![("Vec3A", glam_3d!(Vec3A))])
        .dot_2d(|a, b| Vec2::from(a).dot(b.into()))
        .cross_2d(|a, b| Vec2::from(a).perp_dot(b.into()))
        .normalize_2d(|v| Vec2::from(v).normalize().into())
        .try_normalize_2d(|v| Vec2::from(v).try_normalize().map(Into::into))
        .clamp_length_2d(|v, max| Vec2::from(v).clamp_length_max(max).into())
        .angle_2d(|a, b| Vec2::from(a).angle_to(b.into()).abs())
        .signed_angle_2d(|a, b| Vec2::from(a).angle_to(b.into()))
        .project_2d(|v, onto| Vec2::from(v).project_onto(onto.into()).into())
        .reject_2d(|v, from| Vec2::from(v).reject_from(from.into()).into())
        .reflect_2d(|v, normal| Vec2::from(v).reflect(normal.into()).into())
        .refract_2d(|v, normal, eta| Vec2::from(v).refract(normal.into(), eta).into())
        .lerp_2d(|a, b, t| Vec2::from(a).lerp(b.into(), t).into())
        .move_towards_2d(|a, b, step| Vec2::from(a).move_towards(b.into(), step).into())
        .rotate_towards_2d(|a, b, step| Vec2::from(a).rotate_towards(b.into(), step).into())
}

pub(super) fn math() -> Operations {
    Operations::new().slerp_blends_length(true).slerp_2d(|a, b, t| math::slerp_2d(a.into(), b.into(), t).into())
}

/// `f64`, rounded once.
pub(super) fn reference() -> Operations {
    Operations::new()
        .slerp_blends_length(true)
        .cross(|a, b| exact(a).cross(exact(b)).round())
        .cross_2d(|a, b| exact(a).cross(exact(b)).z as f32)
        .signed_angle_2d(|a, b| angle(a, b).copysign(exact(a).cross(exact(b)).z as f32))
        .any_orthogonal(|v| exact(v).towards(exact(v), std::f64::consts::FRAC_PI_2).round())
        .or(in_both!(dot, dot_2d, |a, b| exact(a).dot(exact(b)) as f32))
        .or(in_both!(normalize, normalize_2d, |v| exact(v).unit().round()))
        .or(in_both!(try_normalize, try_normalize_2d, try_normalize))
        .or(in_both!(clamp_length, clamp_length_2d, |v, max| exact(v).clamp_length(max.into()).round()))
        .or(in_both!(angle, angle_2d, angle))
        .or(in_both!(project, project_2d, |v, onto| exact(v).project(exact(onto)).round()))
        .or(in_both!(reject, reject_2d, |v, from| less_projection(v, from, 1.0)))
        .or(in_both!(reflect, reflect_2d, |v, normal| less_projection(v, normal, 2.0)))
        .or(in_both!(refract, refract_2d, |v, n, eta| exact(v).refract(exact(n), eta.into()).round()))
        .or(in_both!(lerp, lerp_2d, |a, b, t| exact(a).lerp(exact(b), t.into()).round()))
        .or(in_both!(slerp, slerp_2d, slerp))
        .or(in_both!(move_towards, move_towards_2d, move_towards))
        .or(in_both!(rotate_towards, rotate_towards_2d, rotate_towards))
}

fn try_normalize<const N: usize>(v: [f32; N]) -> Option<[f32; N]> {
    (v != [0.0; N]).then(|| exact(v).unit().round())
}

pub(super) fn angle<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    exact(a).angle(exact(b)) as f32
}

pub(super) fn less_projection<const N: usize>(v: [f32; N], onto: [f32; N], times: f64) -> [f32; N] {
    (exact(v) - exact(v).project(exact(onto)) * times).round()
}

fn slerp<const N: usize>(a: [f32; N], b: [f32; N], t: f32) -> [f32; N] {
    let (a, b, t): (Exact, Exact, f64) = (exact(a), exact(b), t.into());
    (a.towards(b, a.angle(b) * t) * (a.length() * (1.0 - t) + b.length() * t)).round()
}

pub(super) fn move_towards<const N: usize>(from: [f32; N], to: [f32; N], step: f32) -> [f32; N] {
    exact(from).move_towards(exact(to), step.into()).round()
}

pub(super) fn rotate_towards<const N: usize>(from: [f32; N], to: [f32; N], step: f32) -> [f32; N] {
    exact(from).rotate_towards(exact(to), step.into()).round()
}
