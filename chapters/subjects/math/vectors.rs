//! The operations of `vectors` that `driftlab-math` has.

use driftlab_math::rotation as math;

use crate::engine::Subject;
use crate::ops::vectors as ops;

pub(crate) fn subject() -> Subject {
    Subject::f32()
        .promise(ops::SLERP_BLENDS_LENGTH, true)
        .op_f32(ops::SLERP_2D, |(a, b, t)| math::slerp_2d(a.into(), b.into(), t).into())
}
