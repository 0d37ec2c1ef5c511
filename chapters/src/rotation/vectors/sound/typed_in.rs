//! Sound answers for the gates in `typed_in`.

use crate::engine::Subject;
use crate::engine::oracle::exact;
use crate::ops::vectors as ops;

pub(super) fn subject() -> Subject {
    Subject::f32().op(ops::SIGNED_ANGLE, |(from, to, axis)| {
        libm::atan2(exact(from).cross(exact(to)).dot(exact(axis)), exact(from).dot(exact(to)))
    })
}
