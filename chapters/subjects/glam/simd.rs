//! The aligned types of every release, which exist only in `f32`.

use super::every_release::{mat3, mat4};
use super::glam::{Affine3A, EulerRot, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A};
use super::{Give, empty};
use crate::Subject;
use crate::ops::angles::{self, Order};
use crate::ops::{quaternions, transforms, vectors};

/// Returns a subject that has only forms. The arguments are those of [`subject`](super::every_release::subject).
pub(super) fn forms(orders: &[Order], name: fn(Order) -> EulerRot) -> Subject {
    let affine = |m| Affine3A::from_mat4(mat4(m));
    let vec3a = vectors_in_space!(Vec3A)
        .give(quaternions::ROTATE, |(q, v)| Quat::from_array(q).mul_vec3a(v.into()).into())
        .give(transforms::TRANSFORM_POINT, |(m, v)| mat4(m).transform_point3a(Vec3A::from(v)).into())
        .give(transforms::TRANSFORM_VECTOR, |(m, v)| mat4(m).transform_vector3a(Vec3A::from(v)).into());
    let both = empty()
        .give(transforms::TRANSFORM_POINT, move |(m, v)| affine(m).transform_point3a(Vec3A::from(v)).into())
        .give(transforms::TRANSFORM_VECTOR, move |(m, v)| affine(m).transform_vector3a(Vec3A::from(v)).into());
    let mat3a = square!(Mat3A: TRANSPOSE_3X3 MULTIPLY_3X3 DETERMINANT_3X3 INVERSE_3X3)
        .or(affine_in_plane!(Mat3A, |m| Mat3A::from(mat3(m))))
        .promise(angles::EULER_ORDERS, orders.to_vec())
        .give(angles::MATRIX_FROM_EULER, move |(order, [a, b, c])| {
            Mat3A::from_euler(name(order), a, b, c).to_cols_array_2d()
        })
        .give(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
            Mat3A::from_axis_angle(axis.into(), angle).to_cols_array_2d()
        })
        .give(quaternions::TO_MATRIX, |q| Mat3A::from_quat(Quat::from_array(q)).to_cols_array_2d());
    empty()
        .form("Vec3A", vec3a)
        .form("Mat3A", mat3a)
        .form("Affine3A", affine_in_space!(Affine3A, affine))
        .form("Affine3A with Vec3A", both)
}
