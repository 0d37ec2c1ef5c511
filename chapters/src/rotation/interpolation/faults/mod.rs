//! Mistakes that people make in interpolators.

mod curves;

use super::sound::{nlerp, slerp};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, Quat, Subject, Unrounded, round};
use crate::ops::interpolation as ops;

/// Returns slerp by the textbook formula, which does not handle opposite signs or a sine of zero.
///
/// Source: Ken Shoemake, "Animating Rotation with Quaternion Curves" (1985).
fn textbook(a: Exact, b: Exact, t: f64) -> Quat {
    let angle = libm::acos(a.dot(b));
    let blend = a * libm::sin((1.0 - t) * angle) + b * libm::sin(t * angle);
    (blend * (1.0 / libm::sin(angle))).round()
}

/// Works as slerp does, but uses `shortcut` where the ends are within 3.6 degrees.
fn with_cut_off(a: Quat, b: Quat, t: f64, shortcut: fn(Quat, Quat, f64) -> Quat) -> Quat {
    if exact(a).dot(exact(b)).abs() > 0.9995 { shortcut(a, b, t) } else { slerp(a, b, t) }
}

fn blend(a: Quat, b: Quat, t: f64) -> Quat {
    exact(a).lerp(exact(b).beside(exact(a)), t).round()
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("slerp is an nlerp", &["constant_speed", "constant_speed_on_arcs", "slerp_path"], |s| {
            s.op(ops::SLERP, |(a, b, t)| nlerp(a, b, t))
        })
        .fault(
            "slerp as printed: no sign check, and a division by sin 0",
            &["slerp_short_way", "slerp_equal_ends", "slerp_negated_end"],
            |s| s.op(ops::SLERP, |(a, b, t)| textbook(exact(a), exact(b), t)),
        )
        .fault("slerp swaps its weights", &["slerp_ends"], |s| s.op(ops::SLERP, |(a, b, t)| slerp(b, a, t)))
        .fault("slerp clamps t", &["slerp_extrapolation"], |s| {
            s.op(ops::SLERP, |(a, b, t)| slerp(a, b, t.clamp(0.0, 1.0)))
        })
        .fault("slerp returns its start when the ends are close", &["slerp_near_ends"], |s| {
            s.op(ops::SLERP, |(a, b, t)| with_cut_off(a, b, t, |a, _, _| a))
        })
        .fault(
            "slerp falls back on a plain lerp when the ends are close",
            &["slerp_near_unit_length", "slerp_far_extrapolation"],
            |s| s.op(ops::SLERP, |(a, b, t)| with_cut_off(a, b, t, blend)),
        )
        .fault("a SIMD slerp blends and does not normalise", &["slerp_unit_length"], |s| {
            s.form("SIMD", Subject::f32().op(ops::SLERP, |(a, b, t)| blend(a, b, t)))
        })
        .fault("a branchless slerp is an nlerp", &["branchless_slerp_path"], |s| {
            s.op(ops::BRANCHLESS_SLERP, |(a, b, t)| nlerp(a, b, t))
        })
        .fault("a branchless slerp drops the sign check", &["branchless_slerp_short_way"], |s| {
            s.op(ops::BRANCHLESS_SLERP, |(a, b, t)| textbook(exact(a), exact(b), t))
        })
        .fault("nlerp does not normalise", &["nlerp_path"], |s| s.op(ops::NLERP, |(a, b, t)| blend(a, b, t)))
        .fault("nlerp has no sign check", &["nlerp_short_way"], |s| {
            s.op(ops::NLERP, |(a, b, t)| exact(a).lerp(exact(b), t).unit().round())
        })
        .fault("lerp as a + (b - a)t", &["lerp_ends"], |s| s.op(ops::LERP, |(a, b, t)| a + round(b - a) * t))
        .fault("lerp as a(1 - t) + bt", &["lerp_equal_ends"], |s| {
            s.op(ops::LERP, |(a, b, t)| round(a * round(1.0 - t)) + round(b * t))
        })
        .fault("lerp as a + bt", &["lerp_line"], |s| s.op(ops::LERP, |(a, b, t)| a + b * t))
        .fault("inverse lerp forgets to subtract the start", &["inverse_lerp_midpoint", "inverse_lerp_line"], |s| {
            s.op(ops::INVERSE_LERP, |(a, b, value)| value / (b - a))
        })
        .fault("inverse lerp refuses only equal ends", &["inverse_lerp_empty_span"], |s| {
            s.op(ops::TRY_INVERSE_LERP, |(a, b, value)| (a != b).then(|| (value - a) / (b - a)))
        })
        .fault("smoothstep eases in only", &["smoothstep_midpoint", "smoothstep_flat_ends", "smoothstep_curve"], |s| {
            s.op(ops::SMOOTHSTEP, |t| t * t)
        })
        .fault("decay lerps by rate * dt", &["decay_any_rate"], |s| {
            s.op(ops::DECAY, |(current, target, rate, dt)| current + (target - current) * rate * dt)
        })
        .fault("a tween runs on past its ends", &["tween_any_rate"], |s| {
            s.op(ops::TWEEN, |([from, to], start, ticks, Unrounded(now))| {
                from + (to - from) * (now - f64::from(start)) / f64::from(ticks)
            })
        })
        .with(curves::declare)
}
