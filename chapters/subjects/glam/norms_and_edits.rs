//! More of the current release: norms, rounding, approximate equality, vectors times matrices, and degenerate input.

use super::every_release::{mat3, mat4};
use super::glam::{Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use super::{Float, Give, empty};
use crate::ops::transforms::AnyMatrix;
use crate::ops::vectors::Ties;
use crate::ops::{quaternions, transforms, vectors};
use crate::{Decline, Subject};

const TOLERANCE: Float = 1e-5;

pub(super) fn subject() -> Subject {
    let or_zero = empty()
        .promise(vectors::ZERO_VECTORS, true)
        .promise(transforms::SINGULAR_MATRICES, true)
        .give(vectors::NORMALIZE, call!(Vec3.normalize_or_zero()))
        .give(vectors::NORMALIZE_2D, call!(Vec2.normalize_or_zero()))
        .give(transforms::INVERSE_2X2, |m| Mat2::from_cols_array_2d(&m).inverse_or_zero().to_cols_array_2d())
        .give(transforms::INVERSE_3X3, |m| mat3(m).inverse_or_zero().to_cols_array_2d());
    vectors().or(matrices()).give(quaternions::LENGTH, |q| Quat::from_array(q).length()).form("or zero", or_zero)
}

fn vectors() -> Subject {
    use vectors as ops;
    empty()
        .promise(ops::ROUND_TIES, vec![Ties::AwayFromZero])
        .give(ops::LENGTH, |v| Vec3::from(v).length())
        .give(ops::LENGTH_2D, |v| Vec2::from(v).length())
        .give(ops::LENGTH_4D, |v| Vec4::from(v).length())
        .give(ops::DISTANCE, call!(Vec3.distance(b)))
        .give(ops::DISTANCE_2D, call!(Vec2.distance(b)))
        .give(ops::DISTANCE_4D, call!(Vec4.distance(b)))
        .give(ops::MANHATTAN_LENGTH, |v| Vec3::from(v).abs().element_sum())
        .give(ops::MAX_NORM, |v| Vec3::from(v).abs().max_element())
        .give(ops::DOT_4D, call!(Vec4.dot(b)))
        .give(ops::NORMALIZE_4D, call!(Vec4.normalize()))
        .give(ops::LERP_4D, call!(Vec4.lerp(b, t)))
        .give(ops::ROUND, call!(Vec3.round()))
        .give(ops::ROUND_2D, call!(Vec2.round()))
        .give(ops::ROUND_4D, call!(Vec4.round()))
        .give(ops::APPROX_EQUAL, |(a, b)| Vec3::from(a).abs_diff_eq(b.into(), TOLERANCE))
        .give(ops::APPROX_EQUAL_2D, |(a, b)| Vec2::from(a).abs_diff_eq(b.into(), TOLERANCE))
        .give(ops::APPROX_EQUAL_4D, |(a, b)| Vec4::from(a).abs_diff_eq(b.into(), TOLERANCE))
        .give(ops::SIGNED_ANGLE, call!(Vec3.angle_to(to, axis)))
}

fn matrices() -> Subject {
    use transforms as ops;
    empty()
        .try_give(ops::MULTIPLY_ANY, |(m, v)| {
            let (entries, vector) = (&m.entries, &v.entries);
            let entries = match (m.columns, m.rows, v.columns) {
                (2, 2, 1) => (Mat2::from_cols_slice(entries) * Vec2::from_slice(vector)).to_array().to_vec(),
                (3, 3, 1) => (Mat3::from_cols_slice(entries) * Vec3::from_slice(vector)).to_array().to_vec(),
                (4, 4, 1) => (Mat4::from_cols_slice(entries) * Vec4::from_slice(vector)).to_array().to_vec(),
                _ => return Err(Decline::Unsupported),
            };
            Ok(AnyMatrix { entries, ..v })
        })
        .give(ops::APPROX_EQUAL, |(a, b)| match a.columns {
            2 => Mat2::from_cols_slice(&a.entries).abs_diff_eq(Mat2::from_cols_slice(&b.entries), TOLERANCE),
            3 => Mat3::from_cols_slice(&a.entries).abs_diff_eq(Mat3::from_cols_slice(&b.entries), TOLERANCE),
            _ => Mat4::from_cols_slice(&a.entries).abs_diff_eq(Mat4::from_cols_slice(&b.entries), TOLERANCE),
        })
        .give(ops::SCALE_OF, |m| mat4(m).to_scale_rotation_translation().0.into())
        .give(ops::ROTATION_OF, |m| mat4(m).to_scale_rotation_translation().1.into())
        .give(ops::ROTATE_POINT, |(point, pivot, axis, angle)| {
            let rotate = [Vec3::rotate_x, Vec3::rotate_y, Vec3::rotate_z][axis as usize];
            (rotate(Vec3::from(point) - Vec3::from(pivot), angle) + Vec3::from(pivot)).into()
        })
        .give(ops::ROTATE_POINT_2D, |(point, pivot, angle)| {
            (Vec2::from_angle(angle).rotate(Vec2::from(point) - Vec2::from(pivot)) + Vec2::from(pivot)).into()
        })
        .give(ops::TRANSLATED, |(m, by)| (mat4(m) * Mat4::from_translation(by.into())).to_cols_array_2d())
        .give(ops::ROTATED, |(m, axis, angle)| (mat4(m) * Mat4::from_axis_angle(axis.into(), angle)).to_cols_array_2d())
        .give(ops::ROTATED_ABOUT, |(m, axis, angle)| {
            let turn = [Mat4::from_rotation_x, Mat4::from_rotation_y, Mat4::from_rotation_z][axis as usize];
            (mat4(m) * turn(angle)).to_cols_array_2d()
        })
        .give(ops::SCALED, |(m, by)| (mat4(m) * Mat4::from_scale(by.into())).to_cols_array_2d())
        .give(ops::TRANSLATED_2D, |(m, by)| (mat3(m) * Mat3::from_translation(by.into())).to_cols_array_2d())
        .give(ops::SCALED_2D, |(m, by)| (mat3(m) * Mat3::from_scale(by.into())).to_cols_array_2d())
        .give(ops::ROTATED_2D, |(m, angle)| (mat3(m) * Mat3::from_angle(angle)).to_cols_array_2d())
}
