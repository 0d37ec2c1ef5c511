//! The bundled subjects, and the sound one that faults are made from.

use driftlab_math::rotation as math;
use glam::{FloatExt, Quat};

use super::Operations;
use crate::rotation::exact::exact;

pub(super) fn glam() -> Operations {
    Operations::new()
        .slerp(|a, b, t| Quat::from_array(a).slerp(Quat::from_array(b), t).to_array())
        .nlerp(|a, b, t| Quat::from_array(a).lerp(Quat::from_array(b), t).to_array())
        .lerp(FloatExt::lerp)
        .inverse_lerp(<f32 as FloatExt>::inverse_lerp)
        .smoothstep(|t| FloatExt::smoothstep(t, 0.0, 1.0))
}

pub(super) fn math() -> Operations {
    Operations::new()
        .lerp(|a, b, t| math::lerp(a.into(), b.into(), t.into()) as f32)
        .try_inverse_lerp(|a, b, x| Some(math::inverse_lerp(a.into(), b.into(), x.into())? as f32))
        .smoothstep(|t| math::smoothstep(t.into()) as f32)
        .decay(|x, to, rate, dt| math::decay(x.into(), to.into(), rate.into(), dt.into()) as f32)
        .tween(|[from, to], start, ticks, now| {
            math::Tween::new(from.into(), to.into(), start.into(), ticks.into()).at(now) as f32
        })
}

/// `f64`, rounded once.
pub(super) fn reference() -> Operations {
    math().slerp(slerp).branchless_slerp(slerp).nlerp(nlerp)
}

pub(super) fn slerp(a: [f32; 4], b: [f32; 4], t: f32) -> [f32; 4] {
    exact(a).slerp(exact(b), t.into()).round()
}

pub(super) fn nlerp(a: [f32; 4], b: [f32; 4], t: f32) -> [f32; 4] {
    exact(a).nlerp(exact(b), t.into()).round()
}
