//! The operations of `angles` that `driftlab-math` has.

use driftlab_math::rotation as math;

use crate::engine::Subject;
use crate::ops::angles as ops;

pub(crate) fn subject() -> Subject {
    Subject::f32()
        .op_f32(ops::WRAP, math::wrap)
        .op_f32(ops::WRAP_POSITIVE, math::wrap_positive)
        .op_f32(ops::SHORTEST_TURN, |(from, to)| math::shortest_turn(from, to))
        .op_f32(ops::LERP_ANGLE, |(from, to, t)| math::lerp_angle(from, to, t))
        .op_f32(ops::BISECT, |(a, b)| math::lerp_angle(a, b, 0.5))
        .op_f32(ops::TURN_TOWARDS, |(from, to, step)| math::turn_towards(from, to, step))
        .promise(ops::NEGATIVE_STEPS, true)
}
