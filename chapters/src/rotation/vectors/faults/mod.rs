//! Mistakes that people make with vectors. Each is made in both dimensions.

mod components;
mod norms;
mod typed_in;

use super::sound::{less_projection, move_towards, rotate_towards};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, Subject, round};
use crate::ops::vectors as ops;

/// This is computed in the subject's precision, where it can overflow and underflow.
fn squared<const N: usize>(v: [f64; N]) -> f64 {
    round(v.iter().map(|x| round(x * x)).sum())
}

fn over_length<const N: usize>(v: [f64; N]) -> [f64; N] {
    v.map(|x| x / squared(v).sqrt())
}

fn arc_cosine<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    libm::acos(round(round(exact(a).dot(exact(b))) / round(round(squared(a) * squared(b)).sqrt())))
}

fn textbook_slerp<const N: usize>(a: [f64; N], b: [f64; N], t: f64) -> [f64; N] {
    let angle = arc_cosine(a, b);
    let weight = |t: f64| libm::sin(t * angle) / libm::sin(angle);
    (exact(a) * weight(1.0 - t) + exact(b) * weight(t)).round()
}

fn blend<const N: usize>(a: [f64; N], b: [f64; N], form: impl Fn(f64, f64) -> f64) -> [f64; N] {
    std::array::from_fn(|i| form(a[i], b[i]))
}

/// Gives up where the cross product is small, as it is for short vectors too.
fn timid_turn<const N: usize>(from: [f64; N], to: [f64; N], step: f64) -> [f64; N] {
    if exact(from).cross(exact(to)).length() < 1e-6 { to } else { rotate_towards(from, to, step) }
}

/// Declares `mistake`, which must trip `gates` and their `_2d` twins.
fn in_both(faults: Faults, (name, gates, mistake): Mistake) -> Faults {
    let twins: Vec<_> = gates.iter().map(|gate| format!("{gate}_2d")).collect();
    let gates: Vec<_> = gates.iter().copied().chain(twins.iter().map(String::as_str)).collect();
    faults.fault(name, &gates, move |sound| mistake.clone().or(sound))
}

pub(super) fn declare(faults: Faults) -> Faults {
    let faults = algebra().into_iter().chain(motion()).fold(faults, in_both);
    faults
        .fault("the SIMD type's dot product leaves out a lane", &["dot"], |s| {
            s.form("SIMD", Subject::f32().op(ops::DOT, |(a, b)| a[0] * b[0] + a[1] * b[1]))
        })
        .fault("the dot product has the sign of a complex one", &["dot_2d"], |s| {
            s.op(ops::DOT_2D, |(a, b)| a[0] * b[0] - a[1] * b[1])
        })
        .fault("left-handed", &["cross", "cross_2d", "signed_angle_2d"], |s| {
            s.op(ops::CROSS, |(a, b)| exact(b).cross(exact(a)).round())
                .op(ops::CROSS_2D, |(a, b)| a[1] * b[0] - a[0] * b[1])
                .op(ops::SIGNED_ANGLE_2D, |(a, b)| arc_cosine(a, b).copysign(a[1] * b[0] - a[0] * b[1]))
        })
        .fault("a perpendicular is always the cross product with Y", &["any_orthogonal"], |s| {
            s.op(ops::ANY_ORTHOGONAL, |v| exact(v).cross(Exact::Y).round())
        })
        .with(|faults| typed_in::declare(components::declare(norms::declare(faults))))
}

type Mistake = (&'static str, &'static [&'static str], Subject);

fn algebra() -> Vec<Mistake> {
    vec![
        (
            "projection takes its direction to be of unit length",
            &["project", "project_rescaled"],
            in_both!(PROJECT, PROJECT_2D, |(v, onto)| (exact(onto) * exact(v).dot(exact(onto))).round()),
        ),
        (
            "reflection and rejection swap their factors of 2 and 1",
            &["reflect", "reject", "reject_rescaled"],
            in_both!(REFLECT, REFLECT_2D, |(v, normal)| less_projection(v, normal, 1.0)).or(in_both!(
                REJECT,
                REJECT_2D,
                |(v, from)| less_projection(v, from, 2.0)
            )),
        ),
        (
            "refraction inverts the ratio of the indices",
            &["refract"],
            in_both!(REFRACT, REFRACT_2D, |(v, n, eta)| exact(v).refract(exact(n), 1.0 / eta).round()),
        ),
        (
            "normalising adds an epsilon to the length",
            &["normalize"],
            in_both!(NORMALIZE, NORMALIZE_2D, |v| v.map(|x| x / (squared(v).sqrt() + 1e-8))),
        ),
        (
            "the checked form checks nothing",
            &["try_normalize", "try_normalize_tiny", "try_normalize_huge"],
            in_both!(TRY_NORMALIZE, TRY_NORMALIZE_2D, |v| Some(over_length(v))),
        ),
        (
            "clamping lengthens short vectors too",
            &["clamp_length"],
            in_both!(CLAMP_LENGTH, CLAMP_LENGTH_2D, |(v, max)| over_length(v).map(|x| x * max)),
        ),
        (
            "lerp as a + (b - a)t",
            &["lerp_ends"],
            in_both!(LERP, LERP_2D, |(a, b, t)| blend(a, b, |a, b| a + round(b - a) * t)),
        ),
        (
            "lerp as a(1 - t) + bt, with t clamped",
            &["lerp", "lerp_equal_ends"],
            in_both!(LERP, LERP_2D, |(a, b, t)| {
                let t = t.clamp(0.0, 1.0);
                blend(a, b, |a, b| round(a * round(1.0 - t)) + round(b * t))
            }),
        ),
    ]
}

fn motion() -> Vec<Mistake> {
    vec![
        (
            "the angle is an unclamped arc cosine, over the root of both squares",
            &["angle_rescaled", "angle_collinear", "angle_precision"],
            in_both!(ANGLE, ANGLE_2D, |(a, b)| arc_cosine(a, b)),
        ),
        (
            "the angle takes its vectors to be of unit length",
            &["angle"],
            in_both!(ANGLE, ANGLE_2D, |(a, b)| round(libm::acos(exact(a).dot(exact(b)).clamp(-1.0, 1.0)))),
        ),
        (
            "slerp as printed, with a division by a vanishing sine",
            &["slerp_rescaled", "slerp_parallel", "slerp_opposite", "slerp_nearly_opposite"],
            in_both!(SLERP, SLERP_2D, |(a, b, t)| textbook_slerp(a, b, t)),
        ),
        (
            "slerp is a normalised lerp",
            &["slerp", "slerp_extrapolation"],
            in_both!(SLERP, SLERP_2D, |(a, b, t)| exact(a).lerp(exact(b), t).unit().round()),
        ),
        (
            "a move does not stop at its target",
            &["move_towards_arrives"],
            in_both!(MOVE_TOWARDS, MOVE_TOWARDS_2D, |(from, to, step)| {
                (exact(from) + (exact(to) - exact(from)).unit() * step).round()
            }),
        ),
        (
            "steps lose their sign, as when squares are compared",
            &["move_towards", "move_towards_short", "rotate_towards_away"],
            in_both!(MOVE_TOWARDS, MOVE_TOWARDS_2D, |(a, b, step)| move_towards(a, b, step.abs())).or(in_both!(
                ROTATE_TOWARDS,
                ROTATE_TOWARDS_2D,
                |(a, b, step)| rotate_towards(a, b, step.abs())
            )),
        ),
        (
            "a turn does not stop at its target",
            &["rotate_towards"],
            in_both!(ROTATE_TOWARDS, ROTATE_TOWARDS_2D, |(from, to, step)| {
                (exact(from).towards(exact(to), step) * exact(from).length()).round()
            }),
        ),
        (
            "a turn returns its target when the cross product is small",
            &["rotate_towards_rescaled", "rotate_towards_parallel", "rotate_towards_opposite"],
            in_both!(ROTATE_TOWARDS, ROTATE_TOWARDS_2D, |(from, to, step)| timid_turn(from, to, step)),
        ),
    ]
}
