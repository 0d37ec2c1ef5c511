//! A subject that passes every gate. The faults are edits of it.

use driftlab_math::rotation as math;

use crate::engine::Subject;
use crate::engine::oracle::exact;
use crate::ops::interpolation as ops;

/// Returns a subject made of `driftlab-math`, the oracle's rotations, and the operations that are one line of code on
/// top of those.
pub(super) fn subject() -> Subject {
    crate::subjects::math::interpolation::subject()
        .op(ops::INVERSE_LERP, |(a, b, value)| if a == b { 0.0 } else { (value - a) / (b - a) })
        .op(ops::SMOOTHERSTEP_BETWEEN, |(low, high, x)| {
            let t = if x == low { 0.0 } else { ((x - low) / (high - low)).clamp(0.0, 1.0) };
            t * t * t * (t * (6.0 * t - 15.0) + 10.0)
        })
        .op(ops::REMAP_CLAMPED, |(x, [a, b], to)| math::remap(x.clamp(a.min(b), a.max(b)), [a, b], to))
        .op(ops::MOVE_TOWARDS, |(current, target, step)| target.clamp(current - step, current + step))
        .op(ops::PING_PONG, |(x, length)| if length == 0.0 { 0.0 } else { libm::remainder(x, 2.0 * length).abs() })
        .op(ops::SMOOTH_DAMP_LIMITED, |(x, v, target, time, max_speed, dt)| {
            // The spring trails its target by `time`, so a target that is kept this near limits the speed.
            let near = target.clamp(x - max_speed * time, x + max_speed * time);
            math::Spring::smooth(time).step(x, v, near, dt).into()
        })
        .op(ops::SLERP, |(a, b, t)| slerp(a, b, t))
        .op(ops::BRANCHLESS_SLERP, |(a, b, t)| slerp(a, b, t))
        .op(ops::NLERP, |(a, b, t)| nlerp(a, b, t))
}

pub(super) fn slerp(a: [f64; 4], b: [f64; 4], t: f64) -> [f64; 4] {
    exact(a).slerp(exact(b), t).round()
}

pub(super) fn nlerp(a: [f64; 4], b: [f64; 4], t: f64) -> [f64; 4] {
    exact(a).nlerp(exact(b), t).round()
}
