//! The operations that are tested only on the current release.

use super::every_release::mat3;
use super::glam::camera::model;
use super::glam::{EulerRot, FloatExt, Mat3, Mat4, Quat, Vec3};
use super::since_0_33::euler_name;
use super::{Give, empty};
use crate::Subject;
use crate::ops::angles::{self, Order};
use crate::ops::{coordinates, interpolation};

pub(super) fn subject() -> Subject {
    let affine = empty().give(coordinates::FACE_TOWARDS, |g| {
        let pose = model::look_at_affine3(g.eye.into(), g.target.into(), g.up.into(), Vec3::Z, Vec3::Y);
        Mat4::from(pose).to_cols_array_2d()
    });
    let homogeneous =
        empty().give(angles::MATRIX_TO_EULER, |(order, m)| Mat4::from_mat3(mat3(m)).to_euler(euler_name(order)).into());
    empty()
        .give(interpolation::SMOOTHSTEP, |t| FloatExt::smoothstep(t, 0.0, 1.0))
        .give(interpolation::SMOOTHSTEP_BETWEEN, |(low, high, x)| FloatExt::smoothstep(x, low, high))
        .give(interpolation::REMAP, |(x, [a, b], [c, d])| FloatExt::remap(x, a, b, c, d))
        .give(interpolation::MOVE_TOWARDS, |(current, target, step)| FloatExt::move_towards(current, target, step))
        // Its docs leave the result undefined for equal edges.
        .promise(interpolation::EQUAL_EDGES, false)
        // These are stated explicitly, so that glam does not borrow these promises along with operations of
        // `driftlab-math`.
        .promise(interpolation::REVERSED_EDGES, false)
        .promise(interpolation::EMPTY_RANGES, false)
        .give(coordinates::FACE_TOWARDS, |g| {
            model::look_at_mat4(g.eye.into(), g.target.into(), g.up.into(), Vec3::Z, Vec3::Y).to_cols_array_2d()
        })
        .form("Affine3", affine)
        .form("Mat4", homogeneous)
        .form("extrinsic, backwards", extrinsic())
}

/// Returns the extrinsic order that is the same as `order`, with its angles backwards.
fn backwards(order: Order) -> EulerRot {
    use EulerRot::*;
    [ZYXEx, YZXEx, ZXYEx, XZYEx, YXZEx, XYZEx, XYXEx, XZXEx, YXYEx, YZYEx, ZXZEx, ZYZEx][order as usize]
}

fn extrinsic() -> Subject {
    empty()
        .give(angles::FROM_EULER, |(order, [a, b, c])| Quat::from_euler(backwards(order), c, b, a).into())
        .give(angles::TO_EULER, |(order, q)| {
            let (c, b, a) = Quat::from_array(q).to_euler(backwards(order));
            [a, b, c]
        })
        .give(angles::MATRIX_FROM_EULER, |(order, [a, b, c])| {
            Mat3::from_euler(backwards(order), c, b, a).to_cols_array_2d()
        })
}
