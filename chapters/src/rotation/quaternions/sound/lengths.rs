//! Sound answers for the gates in `lengths`.

use crate::engine::oracle::{Exact, exact, real};
use crate::engine::{Quat, Subject};
use crate::ops::quaternions as ops;

pub(in crate::rotation::quaternions) fn exp(q: Quat) -> Quat {
    (Exact::from_scaled_axis(exact(q).xyz() * 2.0) * libm::exp(q[3])).round()
}

pub(in crate::rotation::quaternions) fn log(q: Quat) -> Quat {
    let (v, w) = (exact(q).xyz(), libm::log(exact(q).length()));
    let axis = if v.length() == 0.0 { v } else { v.unit() };
    Exact { w: real(w), ..axis * libm::atan2(v.length(), q[3]) }.round()
}

pub(super) fn subject() -> Subject {
    Subject::f32()
        .promise(ops::ALGEBRA_TAKES_ANY_LENGTH, true)
        .promise(ops::ROTATION_TAKES_ANY_LENGTH, true)
        .promise(ops::AXIS_TAKES_ANY_LENGTH, true)
        .promise(ops::ZERO_QUATERNIONS, true)
        .op(ops::LENGTH, |q| q.into_iter().fold(0.0, libm::hypot))
        .op(ops::EXP, exp)
        .op(ops::LOG, log)
        .op(ops::POWER, |(q, t)| Exact::IDENTITY.slerp(exact(q), t).round())
}
