//! cgmath.

use cgmath::{
    Angle, Basis2, Euler, InnerSpace, Matrix2, Matrix3, Matrix4, Quaternion, Rad, Rotation, Rotation3, Vector2,
    Vector3, VectorSpace,
};
use driftlab_chapters::angles::{self, Order};
use driftlab_chapters::{interpolation, quaternions, vectors};

use super::Library;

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

pub(super) fn library() -> Library {
    let interpolation = interpolation::Operations::new()
        .slerp(|a, b, t| xyzw(quat(a).slerp(quat(b), t)))
        .nlerp(|a, b, t| xyzw(quat(a).nlerp(quat(b), t)));
    Library { vectors: vectors(), angles: angles(), quaternions: quaternions(), interpolation }
}

fn vectors() -> vectors::Operations {
    vectors::Operations::new()
        .dot(|a, b| Vector3::from(a).dot(b.into()))
        .cross(|a, b| Vector3::from(a).cross(b.into()).into())
        .normalize(|v| Vector3::from(v).normalize().into())
        .angle(|a, b| Vector3::from(a).angle(b.into()).0)
        .project(|v, onto| Vector3::from(v).project_on(onto.into()).into())
        .lerp(|a, b, t| Vector3::from(a).lerp(b.into(), t).into())
        .dot_2d(|a, b| Vector2::from(a).dot(b.into()))
        .cross_2d(|a, b| Vector2::from(a).perp_dot(b.into()))
        .normalize_2d(|v| Vector2::from(v).normalize().into())
        .angle_2d(|a, b| Vector2::from(a).angle(b.into()).0.abs())
        .signed_angle_2d(|a, b| Vector2::from(a).angle(b.into()).0)
        .project_2d(|v, onto| Vector2::from(v).project_on(onto.into()).into())
        .lerp_2d(|a, b, t| Vector2::from(a).lerp(b.into(), t).into())
}

fn angles() -> angles::Operations {
    fn xyz() -> angles::Operations {
        angles::Operations::new().euler_orders(&[Order::XYZ])
    }
    xyz()
        .wrap(|angle| Rad(angle).normalize_signed().0)
        .wrap_positive(|angle| Rad(angle).normalize().0)
        .bisect(|a, b| Rad(a).bisect(Rad(b)).0)
        .from_euler(|_, angles| xyzw(euler(angles).into()))
        .to_euler(|_, q| {
            let Euler { x, y, z } = Euler::from(quat(q));
            [x.0, y.0, z.0]
        })
        .matrix_from_euler(|_, angles| Matrix3::from(euler(angles)).into())
        .forms(|| vec![("Matrix4", xyz().matrix_from_euler(|_, angles| upper_left(euler(angles).into())))])
}

fn quaternions() -> quaternions::Operations {
    quaternions::Operations::new()
        .multiply(|a, b| xyzw(quat(a) * quat(b)))
        .inverse(|q| xyzw(quat(q).invert()))
        .normalize(|q| xyzw(quat(q).normalize()))
        .rotate(|q, v| quat(q).rotate_vector(v.into()).into())
        .from_axis_angle(|axis, angle| xyzw(Quaternion::from_axis_angle(axis.into(), Rad(angle))))
        .matrix_from_axis_angle(|axis, angle| Matrix3::from_axis_angle(axis.into(), Rad(angle)).into())
        .to_matrix(|q| Matrix3::from(quat(q)).into())
        .from_matrix(|m| xyzw(Matrix3::from(m).into()))
        .arc(|from, to| Some(xyzw(Quaternion::from_arc(from.into(), to.into(), None))))
        .arc_takes_any_length(true)
        .arc_2d(|from, to| {
            let turn = Matrix2::from(Basis2::between_vectors(from.into(), to.into()));
            Some(xyzw(Matrix3::from(turn).into()))
        })
        .forms(|| {
            let homogeneous = quaternions::Operations::new()
                .matrix_from_axis_angle(|axis, angle| upper_left(Matrix4::from_axis_angle(axis.into(), Rad(angle))))
                .to_matrix(|q| upper_left(quat(q).into()));
            let unit = quaternions::Operations::new()
                .arc(|from, to| Some(xyzw(Quaternion::between_vectors(from.into(), to.into()))));
            vec![("Matrix4", homogeneous), ("between_vectors", unit)]
        })
}
