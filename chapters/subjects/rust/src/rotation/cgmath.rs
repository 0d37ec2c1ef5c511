//! cgmath.

use cgmath::{
    Angle, Basis2, Euler, InnerSpace, Matrix2, Matrix3, Matrix4, Quaternion, Rad, Rotation, Rotation3, Vector2,
    Vector3, VectorSpace,
};
use driftlab_chapters::ops::angles::{self, Order};
use driftlab_chapters::ops::{interpolation, quaternions, vectors};

use crate::Subject;

fn quat([x, y, z, w]: [f32; 4]) -> Quaternion<f32> {
    Quaternion::new(w, x, y, z)
}

fn xyzw(q: Quaternion<f32>) -> [f32; 4] {
    q.v.extend(q.s).into()
}

fn upper_left(matrix: Matrix4<f32>) -> [[f32; 3]; 3] {
    [matrix.x, matrix.y, matrix.z].map(|column| column.truncate().into())
}

fn euler([x, y, z]: [f32; 3]) -> Euler<Rad<f32>> {
    Euler::new(Rad(x), Rad(y), Rad(z))
}

pub(super) fn library() -> Subject {
    let interpolation = Subject::f32()
        .op_f32(interpolation::SLERP, |(a, b, t)| xyzw(quat(a).slerp(quat(b), t)))
        .op_f32(interpolation::NLERP, |(a, b, t)| xyzw(quat(a).nlerp(quat(b), t)));
    interpolation.or(vectors()).or(angles()).or(quaternions())
}

fn vectors() -> Subject {
    Subject::f32()
        .op_f32(vectors::DOT, |(a, b)| Vector3::from(a).dot(b.into()))
        .op_f32(vectors::CROSS, |(a, b)| Vector3::from(a).cross(b.into()).into())
        .op_f32(vectors::NORMALIZE, |v| Vector3::from(v).normalize().into())
        .op_f32(vectors::ANGLE, |(a, b)| Vector3::from(a).angle(b.into()).0)
        .op_f32(vectors::PROJECT, |(v, onto)| Vector3::from(v).project_on(onto.into()).into())
        .op_f32(vectors::LERP, |(a, b, t)| Vector3::from(a).lerp(b.into(), t).into())
        .op_f32(vectors::DOT_2D, |(a, b)| Vector2::from(a).dot(b.into()))
        .op_f32(vectors::CROSS_2D, |(a, b)| Vector2::from(a).perp_dot(b.into()))
        .op_f32(vectors::NORMALIZE_2D, |v| Vector2::from(v).normalize().into())
        .op_f32(vectors::ANGLE_2D, |(a, b)| Vector2::from(a).angle(b.into()).0.abs())
        .op_f32(vectors::SIGNED_ANGLE_2D, |(a, b)| Vector2::from(a).angle(b.into()).0)
        .op_f32(vectors::PROJECT_2D, |(v, onto)| Vector2::from(v).project_on(onto.into()).into())
        .op_f32(vectors::LERP_2D, |(a, b, t)| Vector2::from(a).lerp(b.into(), t).into())
}

fn angles() -> Subject {
    fn xyz() -> Subject {
        Subject::f32().promise(angles::EULER_ORDERS, vec![Order::XYZ])
    }
    xyz()
        .op_f32(angles::WRAP, |angle| Rad(angle).normalize_signed().0)
        .op_f32(angles::WRAP_POSITIVE, |angle| Rad(angle).normalize().0)
        .op_f32(angles::BISECT, |(a, b)| Rad(a).bisect(Rad(b)).0)
        .op_f32(angles::FROM_EULER, |(_, angles)| xyzw(euler(angles).into()))
        .op_f32(angles::TO_EULER, |(_, q)| {
            let Euler { x, y, z } = Euler::from(quat(q));
            [x.0, y.0, z.0]
        })
        .op_f32(angles::MATRIX_FROM_EULER, |(_, angles)| Matrix3::from(euler(angles)).into())
        .form("Matrix4", xyz().op_f32(angles::MATRIX_FROM_EULER, |(_, angles)| upper_left(euler(angles).into())))
}

fn quaternions() -> Subject {
    Subject::f32()
        .op_f32(quaternions::MULTIPLY, |(a, b)| xyzw(quat(a) * quat(b)))
        .op_f32(quaternions::INVERSE, |q| xyzw(quat(q).invert()))
        .op_f32(quaternions::NORMALIZE, |q| xyzw(quat(q).normalize()))
        .op_f32(quaternions::ROTATE, |(q, v)| quat(q).rotate_vector(v.into()).into())
        .op_f32(quaternions::FROM_AXIS_ANGLE, |(axis, angle)| {
            xyzw(Quaternion::from_axis_angle(axis.into(), Rad(angle)))
        })
        .op_f32(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
            Matrix3::from_axis_angle(axis.into(), Rad(angle)).into()
        })
        .op_f32(quaternions::TO_MATRIX, |q| Matrix3::from(quat(q)).into())
        .op_f32(quaternions::FROM_MATRIX, |m| xyzw(Matrix3::from(m).into()))
        .op_f32(quaternions::ARC, |(from, to)| Some(xyzw(Quaternion::from_arc(from.into(), to.into(), None))))
        .promise(quaternions::ARC_TAKES_ANY_LENGTH, true)
        .op_f32(quaternions::ARC_2D, |(from, to)| {
            let turn = Matrix2::from(Basis2::between_vectors(from.into(), to.into()));
            Some(xyzw(Matrix3::from(turn).into()))
        })
        .form(
            "Matrix4",
            Subject::f32()
                .op_f32(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
                    upper_left(Matrix4::from_axis_angle(axis.into(), Rad(angle)))
                })
                .op_f32(quaternions::TO_MATRIX, |q| upper_left(quat(q).into())),
        )
        .form(
            "between_vectors",
            Subject::f32()
                .op_f32(quaternions::ARC, |(from, to)| Some(xyzw(Quaternion::between_vectors(from.into(), to.into())))),
        )
}
