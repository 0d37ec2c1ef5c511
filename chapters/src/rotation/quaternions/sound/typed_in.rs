//! Sound answers for the gates in `typed_in`.

use crate::engine::Subject;
use crate::engine::oracle::{Exact, exact};
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::sound::to_axis_angle;

pub(super) fn subject() -> Subject {
    Subject::f32()
        .op(ops::MATRIX_TO_AXIS_ANGLE, |m| to_axis_angle(Exact::from_matrix(m).array()))
        .op(ops::SAME_ROTATION, |(a, b)| exact(a).gap(exact(b)) < 1e-5)
}
