//! What the aligned types have had since 0.33.2.

use super::every_release::{mat3, mat4};
use super::glam::camera::{lh, rh};
use super::glam::{Affine3A, Mat3A, Mat4, Quat, Vec3A};
use super::since_0_33::view;
use super::{Give, empty};
use crate::Subject;
use crate::ops::{coordinates, quaternions, transforms, vectors};

/// Returns a subject that has only forms.
pub(super) fn forms() -> Subject {
    let vec3a = steps_in_space!(Vec3A)
        .give(vectors::MOVE_TOWARDS, call!(Vec3A.move_towards(to, step)))
        .give(coordinates::PROJECT, |(m, point)| mat4(m).project_point3a(Vec3A::from(point)).into());
    let mat3a = empty()
        .give(quaternions::FROM_MATRIX, |m| Quat::from_mat3a(&mat3(m).into()).into())
        .give(transforms::TRY_INVERSE_3X3, |m| Some(Mat3A::from(mat3(m)).try_inverse()?.to_cols_array_2d()))
        .give(coordinates::LOOK_ROTATION, |(hand, gaze)| {
            view(hand, gaze, rh::view::look_at_mat3a, lh::view::look_at_mat3a).to_cols_array_2d()
        });
    let affine3a = empty()
        .give(quaternions::TO_MATRIX, |q| Affine3A::from_quat(Quat::from_array(q)).matrix3.to_cols_array_2d())
        .give(coordinates::LOOK_AT, |(hand, gaze)| {
            Mat4::from(view(hand, gaze, rh::view::look_at_affine3a, lh::view::look_at_affine3a)).to_cols_array_2d()
        });
    let in_place = empty().give(transforms::AFFINE_MULTIPLY, |(a, b)| {
        let [mut a, b] = [a, b].map(|m| Affine3A::from_mat4(mat4(m)));
        a *= b;
        Mat4::from(a).to_cols_array_2d()
    });
    empty().form("Vec3A", vec3a).form("Mat3A", mat3a).form("Affine3A", affine3a).form("Affine3A *=", in_place)
}
