//! Sound answers for the gates in `typed_in`.

use crate::engine::Subject;
use crate::ops::transforms as ops;
use crate::space::transforms::sound::finite_parts;

pub(super) fn subject() -> Subject {
    Subject::f32()
        .promise(ops::ZERO_SCALES, true)
        .op(ops::SCALE_OF, |m| finite_parts(m).scale)
        .op(ops::ROTATION_OF, |m| finite_parts(m).rotation)
}
