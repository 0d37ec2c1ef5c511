//! The bundled subject, and the sound one that faults are made from.

use glam::{Affine3A, Mat3, Mat3A, Mat4, Quat, Vec3A};

use super::Operations;
use crate::rotation::exact::{Exact, exact};

/// Gates, and why glam fails them.
pub(super) const GLAM_FAILS: &[(&[&str], &str)] = &[
    (
        &["angle_between_precision"],
        "a precision limit: the arc cosine of an f32 cannot tell rotations under 7e-4 rad apart",
    ),
    (
        &["rotate_towards_precision"],
        "a precision limit: where angle_between reads zero it jumps to the target, even on a step of zero",
    ),
];

pub(super) fn glam() -> Operations {
    Operations::new()
        .multiply(|a, b| (Quat::from_array(a) * Quat::from_array(b)).into())
        .inverse(|q| Quat::from_array(q).inverse().into())
        .normalize(|q| Quat::from_array(q).normalize().into())
        .rotate(|q, v| Quat::from_array(q).mul_vec3(v.into()).into())
        .angle_between(|a, b| Quat::from_array(a).angle_between(Quat::from_array(b)))
        .from_axis_angle(|axis, angle| Quat::from_axis_angle(axis.into(), angle).into())
        .to_axis_angle(|q| {
            let (axis, angle) = Quat::from_array(q).to_axis_angle();
            (axis.into(), angle)
        })
        .from_scaled_axis(|v| Quat::from_scaled_axis(v.into()).into())
        .to_scaled_axis(|q| Quat::from_array(q).to_scaled_axis().into())
        .matrix_from_axis_angle(|axis, angle| Mat3::from_axis_angle(axis.into(), angle).to_cols_array_2d())
        .to_matrix(|q| Mat3::from_quat(Quat::from_array(q)).to_cols_array_2d())
        .from_matrix(|m| Quat::from_mat3(&Mat3::from_cols_array_2d(&m)).into())
        .arc(|from, to| Some(Quat::from_rotation_arc(from.into(), to.into()).into()))
        .arc_2d(|from, to| Some(Quat::from_rotation_arc_2d(from.into(), to.into()).into()))
        .rotate_towards(|a, b, step| Quat::from_array(a).rotate_towards(Quat::from_array(b), step).into())
        .forms(|| vec![("Vec3A, Mat3A", aligned()), ("Mat4", homogeneous())])
}

fn aligned() -> Operations {
    Operations::new()
        .rotate(|q, v| (Quat::from_array(q) * Vec3A::from(v)).into())
        .matrix_from_axis_angle(|axis, angle| Mat3A::from_axis_angle(axis.into(), angle).to_cols_array_2d())
        .to_matrix(|q| Affine3A::from_quat(Quat::from_array(q)).matrix3.to_cols_array_2d())
        .from_matrix(|m| Quat::from_mat3a(&Mat3A::from_cols_array_2d(&m)).into())
}

fn homogeneous() -> Operations {
    Operations::new()
        .matrix_from_axis_angle(|axis, angle| {
            Mat3::from_mat4(Mat4::from_axis_angle(axis.into(), angle)).to_cols_array_2d()
        })
        .to_matrix(|q| Mat3::from_mat4(Mat4::from_quat(Quat::from_array(q))).to_cols_array_2d())
        .from_matrix(|m| Quat::from_mat4(&Mat4::from_mat3(Mat3::from_cols_array_2d(&m))).into())
}

/// `f64`, rounded once.
pub(super) fn reference() -> Operations {
    Operations::new()
        .multiply(|a, b| exact(a).compose(exact(b)).round())
        .inverse(|[x, y, z, w]| [-x, -y, -z, w])
        .normalize(|q| exact(q).unit().round())
        .rotate(|q, v| exact(q).rotate(exact(v)).round())
        .angle_between(|a, b| exact(a).arc(exact(b)) as f32)
        .from_axis_angle(|axis, angle| Exact::turn(exact(axis), angle.into()).round())
        .to_axis_angle(to_axis_angle)
        .angle_is_at_most_pi(true)
        .from_scaled_axis(|v| Exact::from_scaled_axis(exact(v)).round())
        .to_scaled_axis(|q| {
            let (axis, angle) = to_axis_angle(q);
            axis.map(|x| x * angle)
        })
        .matrix_from_axis_angle(|axis, angle| Exact::turn(exact(axis), angle.into()).matrix())
        .to_matrix(|q| exact(q).matrix())
        .from_matrix(|m| Exact::from_matrix(m).round())
        .arc(arc)
        .arc_2d(arc)
        .arc_takes_any_length(true)
        .rotate_towards(rotate_towards)
}

pub(super) fn to_axis_angle(q: [f32; 4]) -> ([f32; 3], f32) {
    let axis = exact(q).beside(Exact::IDENTITY).xyz();
    let axis = if axis.length() == 0.0 { Exact::X } else { axis.unit() };
    (axis.round(), exact(q).arc(Exact::IDENTITY) as f32)
}

/// The product of the reflections in `from` and in the direction half way to `to`.
pub(super) fn arc<const N: usize>(from: [f32; N], to: [f32; N]) -> Option<[f32; 4]> {
    let (from, to) = (exact(from).unit(), exact(to));
    let half_way = from.towards(to, from.angle(to) / 2.0);
    Some(Exact { w: from.dot(half_way), ..from.cross(half_way) }.round())
}

pub(super) fn rotate_towards(from: [f32; 4], to: [f32; 4], step: f32) -> [f32; 4] {
    exact(from).step_towards(exact(to), step.into()).round()
}
