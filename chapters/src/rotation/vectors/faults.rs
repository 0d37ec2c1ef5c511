//! Mistakes that people make with vectors. Each is made in both dimensions.

use driftlab::Contract;

use super::Operations;
use super::subjects::{less_projection, move_towards, rotate_towards};
use crate::rotation::exact::{Exact, exact};

/// In `f32`, where it can overflow and underflow.
fn squared<const N: usize>(v: [f32; N]) -> f32 {
    v.iter().map(|x| x * x).sum()
}

fn over_length<const N: usize>(v: [f32; N]) -> [f32; N] {
    v.map(|x| x / squared(v).sqrt())
}

fn arc_cosine<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    libm::acosf(exact(a).dot(exact(b)) as f32 / (squared(a) * squared(b)).sqrt())
}

fn textbook_slerp<const N: usize>(a: [f32; N], b: [f32; N], t: f32) -> [f32; N] {
    let angle = arc_cosine(a, b);
    let weight = |t: f32| f64::from(libm::sinf(t * angle) / libm::sinf(angle));
    (exact(a) * weight(1.0 - t) + exact(b) * weight(t)).round()
}

fn blend<const N: usize>(a: [f32; N], b: [f32; N], form: impl Fn(f32, f32) -> f32) -> [f32; N] {
    std::array::from_fn(|i| form(a[i], b[i]))
}

/// Gives up where the cross product is small, as it is for short vectors too.
fn timid_turn<const N: usize>(from: [f32; N], to: [f32; N], step: f32) -> [f32; N] {
    if exact(from).cross(exact(to)).length() < 1e-6 { to } else { rotate_towards(from, to, step) }
}

/// Declares `mistake`, which must trip `gates` and their `_2d` twins.
fn in_both(
    contract: Contract<Operations>,
    (name, gates, mistake): (&str, &[&str], Operations),
) -> Contract<Operations> {
    let twins: Vec<_> = gates.iter().map(|gate| format!("{gate}_2d")).collect();
    let gates: Vec<_> = gates.iter().copied().chain(twins.iter().map(String::as_str)).collect();
    contract.fault(name, &gates, move |sound| mistake.or(*sound))
}

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    let contract = algebra().into_iter().chain(motion()).fold(contract, in_both);
    contract
        .fault("the SIMD type's dot product leaves out a lane", &["dot"], |s| {
            s.forms(|| vec![("SIMD", Operations::new().dot(|a, b| a[0] * b[0] + a[1] * b[1]))])
        })
        .fault("the dot product has the sign of a complex one", &["dot_2d"], |s| {
            s.dot_2d(|a, b| a[0] * b[0] - a[1] * b[1])
        })
        .fault("left-handed", &["cross", "cross_2d", "signed_angle_2d"], |s| {
            s.cross(|a, b| exact(b).cross(exact(a)).round())
                .cross_2d(|a, b| a[1] * b[0] - a[0] * b[1])
                .signed_angle_2d(|a, b| arc_cosine(a, b).copysign(a[1] * b[0] - a[0] * b[1]))
        })
        .fault("a perpendicular is always the cross product with Y", &["any_orthogonal"], |s| {
            s.any_orthogonal(|v| exact(v).cross(Exact::Y).round())
        })
}

type Mistakes = Vec<(&'static str, &'static [&'static str], Operations)>;

fn algebra() -> Mistakes {
    vec![
        (
            "projection takes its direction to be of unit length",
            &["project", "project_rescaled"],
            in_both!(project, project_2d, |v, onto| (exact(onto) * exact(v).dot(exact(onto))).round()),
        ),
        (
            "reflection and rejection swap their factors of 2 and 1",
            &["reflect", "reject", "reject_rescaled"],
            in_both!(reflect, reflect_2d, |v, normal| less_projection(v, normal, 1.0)).or(in_both!(
                reject,
                reject_2d,
                |v, from| less_projection(v, from, 2.0)
            )),
        ),
        (
            "refraction inverts the ratio of the indices",
            &["refract"],
            in_both!(refract, refract_2d, |v, n, eta| exact(v).refract(exact(n), 1.0 / f64::from(eta)).round()),
        ),
        (
            "normalising adds an epsilon to the length",
            &["normalize"],
            in_both!(normalize, normalize_2d, |v| v.map(|x| x / (squared(v).sqrt() + 1e-8))),
        ),
        (
            "the checked form checks nothing",
            &["try_normalize", "try_normalize_tiny", "try_normalize_huge"],
            in_both!(try_normalize, try_normalize_2d, |v| Some(over_length(v))),
        ),
        (
            "clamping lengthens short vectors too",
            &["clamp_length"],
            in_both!(clamp_length, clamp_length_2d, |v, max| over_length(v).map(|x| x * max)),
        ),
        (
            "lerp as a + (b - a)t",
            &["lerp_ends"],
            in_both!(lerp, lerp_2d, |a, b, t| blend(a, b, |a, b| a + (b - a) * t)),
        ),
        (
            "lerp as a(1 - t) + bt, with t clamped",
            &["lerp", "lerp_equal_ends"],
            in_both!(lerp, lerp_2d, |a, b, t| {
                let t = t.clamp(0.0, 1.0);
                blend(a, b, |a, b| a * (1.0 - t) + b * t)
            }),
        ),
    ]
}

fn motion() -> Mistakes {
    vec![
        (
            "the angle is an unclamped arc cosine, over the root of both squares",
            &["angle_rescaled", "angle_collinear", "angle_precision"],
            in_both!(angle, angle_2d, arc_cosine),
        ),
        (
            "the angle takes its vectors to be of unit length",
            &["angle"],
            in_both!(angle, angle_2d, |a, b| libm::acos(exact(a).dot(exact(b)).clamp(-1.0, 1.0)) as f32),
        ),
        (
            "slerp as printed, with a division by a vanishing sine",
            &["slerp_rescaled", "slerp_parallel", "slerp_opposite", "slerp_nearly_opposite"],
            in_both!(slerp, slerp_2d, textbook_slerp),
        ),
        (
            "slerp is a normalised lerp",
            &["slerp", "slerp_extrapolation"],
            in_both!(slerp, slerp_2d, |a, b, t| exact(a).lerp(exact(b), t.into()).unit().round()),
        ),
        (
            "a move does not stop at its target",
            &["move_towards_arrives"],
            in_both!(move_towards, move_towards_2d, |from, to, step| {
                (exact(from) + (exact(to) - exact(from)).unit() * step.into()).round()
            }),
        ),
        (
            "steps lose their sign, as when squares are compared",
            &["move_towards", "move_towards_short", "rotate_towards_away"],
            in_both!(move_towards, move_towards_2d, |a, b, step| move_towards(a, b, step.abs())).or(in_both!(
                rotate_towards,
                rotate_towards_2d,
                |a, b, step| rotate_towards(a, b, step.abs())
            )),
        ),
        (
            "a turn does not stop at its target",
            &["rotate_towards"],
            in_both!(rotate_towards, rotate_towards_2d, |from, to, step| {
                (exact(from).towards(exact(to), step.into()) * exact(from).length()).round()
            }),
        ),
        (
            "a turn returns its target when the cross product is small",
            &["rotate_towards_rescaled", "rotate_towards_parallel", "rotate_towards_opposite"],
            in_both!(rotate_towards, rotate_towards_2d, timid_turn),
        ),
    ]
}
