//! The operations of `interpolation` that `driftlab-math` has.

use driftlab_math::rotation as math;

use crate::engine::{Subject, Unrounded};
use crate::ops::interpolation::{self as ops, Ease, Easing};

pub(crate) fn subject() -> Subject {
    Subject::f32()
        .op(ops::LERP, |(a, b, t)| math::lerp(a, b, t))
        .op(ops::TRY_INVERSE_LERP, |(a, b, value)| math::inverse_lerp(a, b, value))
        .op(ops::SMOOTHSTEP, math::smoothstep)
        .op(ops::DECAY, |(x, to, rate, dt)| math::decay(x, to, rate, dt))
        .op(ops::TWEEN, |([from, to], start, ticks, Unrounded(now))| {
            math::Tween::new(from, to, start.into(), ticks.into()).at(now)
        })
        .op(ops::SMOOTHSTEP_BETWEEN, |(low, high, x)| math::smoothstep_between(low, high, x))
        .op(ops::REMAP, |(x, from, to)| math::remap(x, from, to))
        .op(ops::EASE, |(family, form, t)| ease(family, form, t))
        .op(ops::TIMING_CURVE, |(handles, x)| math::timing_curve(handles, x))
        .op(ops::SMOOTH_DAMP, |(x, v, target, time, dt)| math::Spring::smooth(time).step(x, v, target, dt).into())
        .op(ops::SPRING, |(x, v, target, frequency, damping, dt)| {
            math::Spring::new(frequency, damping).step(x, v, target, dt).into()
        })
        .promise(ops::REVERSED_EDGES, true)
        .promise(ops::EXACT_EASING_ENDS, true)
        .promise(ops::PENNER_EASINGS, vec![Easing::Back, Easing::Elastic, Easing::Bounce])
        .promise(ops::EMPTY_RANGES, true)
}

pub(crate) fn ease(family: Easing, form: Ease, t: f64) -> f64 {
    let curve = match family {
        Easing::Quad => math::Easing::Quad,
        Easing::Cubic => math::Easing::Cubic,
        Easing::Quart => math::Easing::Quart,
        Easing::Quint => math::Easing::Quint,
        Easing::Sine => math::Easing::Sine,
        Easing::Circ => math::Easing::Circ,
        Easing::Expo => math::Easing::Expo,
        Easing::Back => math::Easing::Back,
        Easing::Elastic => math::Easing::Elastic,
        Easing::Bounce => math::Easing::Bounce,
    };
    match form {
        Ease::In => curve.ease_in(t),
        Ease::Out => curve.ease_out(t),
        Ease::InOut => curve.ease_in_out(t),
    }
}
