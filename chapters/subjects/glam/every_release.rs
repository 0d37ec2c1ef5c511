//! What every release since 0.20 has, and the macros that repeat it for several types.

use super::glam::{Affine2, EulerRot, Mat2, Mat3, Mat4, Quat, Vec2, Vec3};
use super::{Float, Give, empty};
use crate::Subject;
use crate::ops::angles::{self, Order};
use crate::ops::{coordinates, interpolation, quaternions, transforms, vectors};

/// `$type::from(first).$method(rest.into(), ..).into()`, as a function over arrays.
macro_rules! call {
    ($type:ident.$method:ident()) => {
        |v| $type::from(v).$method().into()
    };
    ($type:ident.$method:ident($($rest:ident),+)) => {
        |(first, $($rest),+)| $type::from(first).$method($($rest.into()),+).into()
    };
}

/// The operations of a vector type in space.
macro_rules! vectors_in_space {
    ($type:ident) => {
        empty()
            .give(vectors::DOT, call!($type.dot(b)))
            .give(vectors::CROSS, call!($type.cross(b)))
            .give(vectors::NORMALIZE, call!($type.normalize()))
            .give(vectors::TRY_NORMALIZE, |v| $type::from(v).try_normalize().map(Into::into))
            .give(vectors::CLAMP_LENGTH, call!($type.clamp_length_max(max)))
            .give(vectors::ANY_ORTHOGONAL, call!($type.any_orthonormal_vector()))
            .give(vectors::ANGLE, call!($type.angle_between(b)))
            .give(vectors::PROJECT, call!($type.project_onto(b)))
            .give(vectors::REJECT, call!($type.reject_from(b)))
            .give(vectors::LERP, call!($type.lerp(b, t)))
    };
}

/// The operations that a vector type in space has had since 0.33.
#[allow(unused_macros, reason = "older releases do not use it")]
macro_rules! steps_in_space {
    ($type:ident) => {
        empty()
            .promise(vectors::SLERP_BLENDS_LENGTH, true)
            .promise(vectors::NEGATIVE_STEPS, true)
            .give(vectors::REFLECT, call!($type.reflect(normal)))
            .give(vectors::REFRACT, call!($type.refract(normal, eta)))
            .give(vectors::SLERP, call!($type.slerp(b, t)))
            .give(vectors::ROTATE_TOWARDS, |(from, to, step)| {
                // Some releases panic when the angle that they measure is NaN. That fails one gate, not the chapter.
                let turn = || $type::from(from).rotate_towards(to.into(), step);
                std::panic::catch_unwind(turn).unwrap_or($type::NAN).into()
            })
    };
}

/// The operations of a square matrix type. Its product in place is a form.
macro_rules! square {
    ($type:ident: $transpose:ident $multiply:ident $determinant:ident $inverse:ident) => {{
        let read = |m| $type::from_cols_array_2d(&m);
        let in_place = empty().give(transforms::$multiply, move |(a, b)| {
            let mut product = read(a);
            product *= read(b);
            product.to_cols_array_2d()
        });
        empty()
            .give(transforms::$transpose, move |m| read(m).transpose().to_cols_array_2d())
            .give(transforms::$multiply, move |(a, b)| (read(a) * read(b)).to_cols_array_2d())
            .give(transforms::$determinant, move |m| read(m).determinant())
            .give(transforms::$inverse, move |m| read(m).inverse().to_cols_array_2d())
            .form(concat!(stringify!($type), " *="), in_place)
    }};
}

/// The operations of a type that holds an affine transform in space. `$read` makes it from columns.
macro_rules! affine_in_space {
    ($type:ident, $read:expr) => {{
        let (read, write) = ($read, |pose: $type| Mat4::from(pose).to_cols_array_2d());
        empty()
            .give(transforms::COMPOSE, move |transforms::Parts { scale, rotation, translation }| {
                let rotation = Quat::from_array(rotation);
                write($type::from_scale_rotation_translation(scale.into(), rotation, translation.into()))
            })
            .give(transforms::DECOMPOSE, move |m| {
                let (scale, rotation, translation) = read(m).to_scale_rotation_translation();
                transforms::Parts { scale: scale.into(), rotation: rotation.into(), translation: translation.into() }
            })
            .give(transforms::AFFINE_MULTIPLY, move |(a, b)| write(read(a) * read(b)))
            .give(transforms::AFFINE_INVERSE, move |m| write(read(m).inverse()))
            .give(transforms::TRANSFORM_POINT, move |(m, v)| read(m).transform_point3(Vec3::from(v)).into())
            .give(transforms::TRANSFORM_VECTOR, move |(m, v)| read(m).transform_vector3(Vec3::from(v)).into())
    }};
}

/// As `affine_in_space`, in the plane.
macro_rules! affine_in_plane {
    ($type:ident, $read:expr) => {{
        let (read, write) = ($read, |pose: $type| Mat3::from(pose).to_cols_array_2d());
        empty()
            .give(transforms::COMPOSE_2D, move |transforms::Parts2d { scale, angle, translation }| {
                write($type::from_scale_angle_translation(scale.into(), angle, translation.into()))
            })
            .give(transforms::AFFINE_MULTIPLY_2D, move |(a, b)| write(read(a) * read(b)))
            .give(transforms::AFFINE_INVERSE_2D, move |m| write(read(m).inverse()))
            .give(transforms::TRANSFORM_POINT_2D, move |(m, v)| read(m).transform_point2(Vec2::from(v)).into())
    }};
}

pub(super) fn mat3(m: [[Float; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&m)
}

pub(super) fn mat4(m: [[Float; 4]; 4]) -> Mat4 {
    Mat4::from_cols_array_2d(&m)
}

fn upper_left(matrix: Mat4) -> [[Float; 3]; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.truncate().into())
}

/// `orders` are the Euler orders of the release, and `name` gives its name for each.
pub(super) fn subject(orders: &[Order], name: fn(Order) -> EulerRot) -> Subject {
    vectors().or(euler(orders, name)).or(rotations()).or(matrices())
}

fn vectors() -> Subject {
    vectors_in_space!(Vec3)
        .give(vectors::DOT_2D, call!(Vec2.dot(b)))
        .give(vectors::CROSS_2D, call!(Vec2.perp_dot(b)))
        .give(vectors::NORMALIZE_2D, call!(Vec2.normalize()))
        .give(vectors::TRY_NORMALIZE_2D, |v| Vec2::from(v).try_normalize().map(Into::into))
        .give(vectors::CLAMP_LENGTH_2D, call!(Vec2.clamp_length_max(max)))
        .give(vectors::PROJECT_2D, call!(Vec2.project_onto(b)))
        .give(vectors::REJECT_2D, call!(Vec2.reject_from(b)))
        .give(vectors::LERP_2D, call!(Vec2.lerp(b, t)))
}

fn euler(orders: &[Order], name: fn(Order) -> EulerRot) -> Subject {
    let start = empty().promise(angles::EULER_ORDERS, orders.to_vec());
    let homogeneous = start
        .clone()
        .give(angles::MATRIX_FROM_EULER, move |(order, [a, b, c])| upper_left(Mat4::from_euler(name(order), a, b, c)));
    start
        .give(angles::FROM_EULER, move |(order, [a, b, c])| Quat::from_euler(name(order), a, b, c).into())
        .give(angles::TO_EULER, move |(order, q)| Quat::from_array(q).to_euler(name(order)).into())
        .give(angles::MATRIX_FROM_EULER, move |(order, [a, b, c])| {
            Mat3::from_euler(name(order), a, b, c).to_cols_array_2d()
        })
        .form("Mat4", homogeneous)
}

fn rotations() -> Subject {
    use quaternions as ops;
    let quat = Quat::from_array;
    let homogeneous = empty()
        .give(ops::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| upper_left(Mat4::from_axis_angle(axis.into(), angle)))
        .give(ops::TO_MATRIX, move |q| upper_left(Mat4::from_quat(quat(q))))
        .give(ops::FROM_MATRIX, |m| Quat::from_mat4(&Mat4::from_mat3(mat3(m))).into());
    empty()
        .give(ops::MULTIPLY, move |(a, b)| (quat(a) * quat(b)).into())
        .give(ops::INVERSE, move |q| quat(q).inverse().into())
        .give(ops::NORMALIZE, move |q| quat(q).normalize().into())
        .give(ops::ROTATE, move |(q, v)| quat(q).mul_vec3(v.into()).into())
        .give(ops::ANGLE_BETWEEN, move |(a, b)| quat(a).angle_between(quat(b)))
        .give(ops::FROM_AXIS_ANGLE, |(axis, angle)| Quat::from_axis_angle(axis.into(), angle).into())
        .give(ops::TO_AXIS_ANGLE, move |q| {
            let (axis, angle) = quat(q).to_axis_angle();
            (axis.into(), angle)
        })
        .give(ops::FROM_SCALED_AXIS, |v| Quat::from_scaled_axis(v.into()).into())
        .give(ops::TO_SCALED_AXIS, move |q| quat(q).to_scaled_axis().into())
        .give(ops::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| Mat3::from_axis_angle(axis.into(), angle).to_cols_array_2d())
        .give(ops::TO_MATRIX, move |q| Mat3::from_quat(quat(q)).to_cols_array_2d())
        .give(ops::FROM_MATRIX, |m| Quat::from_mat3(&mat3(m)).into())
        .give(ops::ARC, |(from, to)| Some(Quat::from_rotation_arc(from.into(), to.into()).into()))
        .give(ops::ARC_2D, |(from, to)| Some(Quat::from_rotation_arc_2d(from.into(), to.into()).into()))
        .give(interpolation::SLERP, move |(a, b, t)| quat(a).slerp(quat(b), t).into())
        .give(interpolation::NLERP, move |(a, b, t)| quat(a).lerp(quat(b), t).into())
        .form("Mat4", homogeneous)
}

fn matrices() -> Subject {
    let unproject = |(m, ndc): (_, [Float; 3])| mat4(m).inverse().project_point3(Vec3::from(ndc)).into();
    square!(Mat2: TRANSPOSE_2X2 MULTIPLY_2X2 DETERMINANT_2X2 INVERSE_2X2)
        .or(square!(Mat3: TRANSPOSE_3X3 MULTIPLY_3X3 DETERMINANT_3X3 INVERSE_3X3))
        .or(square!(Mat4: TRANSPOSE_4X4 MULTIPLY_4X4 DETERMINANT_4X4 INVERSE_4X4))
        .or(affine_in_space!(Mat4, mat4))
        .or(affine_in_plane!(Mat3, mat3))
        .form("Affine2", affine_in_plane!(Affine2, |m| Affine2::from_mat3(mat3(m))))
        .give(coordinates::PROJECT, |(m, point)| mat4(m).project_point3(Vec3::from(point)).into())
        .give(coordinates::UNPROJECT_PERSPECTIVE, unproject)
        .give(coordinates::UNPROJECT_ORTHOGRAPHIC, unproject)
}
