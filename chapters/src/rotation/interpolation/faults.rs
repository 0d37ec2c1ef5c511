//! Mistakes that people make in interpolators.

use driftlab::Contract;

use super::Operations;
use super::subjects::{nlerp, slerp};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::inputs::Quat;

/// The formula as it is printed, with no care for signs or for a vanishing sine.
fn textbook(a: Exact, b: Exact, t: f32) -> Quat {
    let (angle, t) = (libm::acos(a.dot(b)), f64::from(t));
    let blend = a * libm::sin((1.0 - t) * angle) + b * libm::sin(t * angle);
    (blend * (1.0 / libm::sin(angle))).round()
}

/// Slerp, but for `shortcut` where the ends are within 3.6 degrees.
fn with_cut_off(a: Quat, b: Quat, t: f32, shortcut: fn(Quat, Quat, f32) -> Quat) -> Quat {
    if exact(a).dot(exact(b)).abs() > 0.9995 { shortcut(a, b, t) } else { slerp(a, b, t) }
}

fn blend(a: Quat, b: Quat, t: f32) -> Quat {
    exact(a).lerp(exact(b).beside(exact(a)), t.into()).round()
}

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("slerp is an nlerp", &["constant_speed", "constant_speed_on_arcs", "slerp_path"], |s| s.slerp(nlerp))
        .fault(
            "slerp as printed: no sign check, and a division by sin 0",
            &["slerp_short_way", "slerp_equal_ends", "slerp_negated_end"],
            |s| s.slerp(|a, b, t| textbook(exact(a), exact(b), t)),
        )
        .fault("slerp swaps its weights", &["slerp_ends"], |s| s.slerp(|a, b, t| slerp(b, a, t)))
        .fault("slerp clamps t", &["slerp_extrapolation"], |s| s.slerp(|a, b, t| slerp(a, b, t.clamp(0.0, 1.0))))
        .fault("slerp returns its start when the ends are close", &["slerp_near_ends"], |s| {
            s.slerp(|a, b, t| with_cut_off(a, b, t, |a, _, _| a))
        })
        .fault(
            "slerp falls back on a plain lerp when the ends are close",
            &["slerp_near_unit_length", "slerp_far_extrapolation"],
            |s| s.slerp(|a, b, t| with_cut_off(a, b, t, blend)),
        )
        .fault("a SIMD slerp blends and does not normalise", &["slerp_unit_length"], |s| {
            s.forms(|| vec![("SIMD", Operations::new().slerp(blend))])
        })
        .fault("a branchless slerp is an nlerp", &["branchless_slerp_path"], |s| s.branchless_slerp(nlerp))
        .fault("a branchless slerp drops the sign check", &["branchless_slerp_short_way"], |s| {
            s.branchless_slerp(|a, b, t| textbook(exact(a), exact(b), t))
        })
        .fault("nlerp does not normalise", &["nlerp_path"], |s| s.nlerp(blend))
        .fault("nlerp has no sign check", &["nlerp_short_way"], |s| {
            s.nlerp(|a, b, t| exact(a).lerp(exact(b), t.into()).unit().round())
        })
        .fault("lerp as a + (b - a)t", &["lerp_ends"], |s| s.lerp(|a, b, t| a + (b - a) * t))
        .fault("lerp as a(1 - t) + bt", &["lerp_equal_ends"], |s| s.lerp(|a, b, t| a * (1.0 - t) + b * t))
        .fault("lerp as a + bt", &["lerp_line"], |s| s.lerp(|a, b, t| a + b * t))
        .fault("inverse lerp forgets to subtract the start", &["inverse_lerp_midpoint", "inverse_lerp_line"], |s| {
            s.inverse_lerp(|a, b, value| value / (b - a))
        })
        .fault("inverse lerp refuses only equal ends", &["inverse_lerp_empty_span"], |s| {
            s.try_inverse_lerp(|a, b, value| (a != b).then(|| (value - a) / (b - a)))
        })
        .fault("smoothstep eases in only", &["smoothstep_midpoint", "smoothstep_flat_ends", "smoothstep_curve"], |s| {
            s.smoothstep(|t| t * t)
        })
        .fault("decay lerps by rate * dt", &["decay_any_rate"], |s| {
            s.decay(|current, target, rate, dt| current + (target - current) * rate * dt)
        })
        .fault("a tween runs on past its ends", &["tween_any_rate"], |s| {
            s.tween(|[from, to], start, ticks, now| from + (to - from) * (now as f32 - start as f32) / ticks as f32)
        })
}
