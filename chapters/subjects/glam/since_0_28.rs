//! What every release since 0.28 has.

use super::every_release::{mat3, mat4};
use super::glam::{Affine2, FloatExt, Quat, Vec2, Vec3};
use super::{Float, Give, empty};
use crate::Subject;
use crate::ops::{interpolation, quaternions, transforms, vectors};

pub(super) fn subject() -> Subject {
    empty()
        .promise(vectors::NEGATIVE_STEPS, true)
        .promise(quaternions::NEGATIVE_STEPS, true)
        .give(vectors::ANGLE_2D, |(a, b)| Vec2::from(a).angle_to(b.into()).abs())
        .give(vectors::SIGNED_ANGLE_2D, call!(Vec2.angle_to(b)))
        .give(vectors::MOVE_TOWARDS, call!(Vec3.move_towards(to, step)))
        .give(vectors::MOVE_TOWARDS_2D, call!(Vec2.move_towards(to, step)))
        .give(vectors::ROTATE_TOWARDS_2D, |(from, to, step)| {
            // Some releases panic when the angle that they measure is NaN. That fails one gate, not the chapter.
            std::panic::catch_unwind(|| Vec2::from(from).rotate_towards(to.into(), step)).unwrap_or(Vec2::NAN).into()
        })
        .give(quaternions::ROTATE_TOWARDS, |(a, b, step)| {
            Quat::from_array(a).rotate_towards(Quat::from_array(b), step).into()
        })
        .give(interpolation::LERP, |(a, b, t)| FloatExt::lerp(a, b, t))
        .give(interpolation::INVERSE_LERP, |(a, b, value)| <Float as FloatExt>::inverse_lerp(a, b, value))
        .give(transforms::NUMBER_OVER_MATRIX, |(number, m)| (number / mat4(m)).to_cols_array_2d())
        .give(transforms::DECOMPOSE_2D, |m| {
            let (scale, angle, translation) = Affine2::from_mat3(mat3(m)).to_scale_angle_translation();
            transforms::Parts2d { scale: scale.into(), angle, translation: translation.into() }
        })
}
