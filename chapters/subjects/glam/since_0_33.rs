//! What every release since 0.33.2 has.

use super::every_release::{mat3, mat4};
use super::glam::camera::{lh, rh};
use super::glam::{Affine3, EulerRot, Mat2, Mat3, Mat4, Quat, Vec2, Vec3};
use super::{Float, Give, empty};
use crate::ops::angles::{self, Order};
use crate::ops::coordinates::{self, Clip, Gaze, Handedness};
use crate::ops::{transforms, vectors};
use crate::{Decline, Subject};

/// Calls a projection's function in the module of a convention. Only some functions are in the `opengl` modules.
macro_rules! project {
    ($hand:ident $clip:ident $function:ident $arguments:tt $(, also in $opengl:ident)?) => {
        match ($hand, $clip) {
            (Handedness::Right, Clip::DirectX) => Ok(rh::proj::directx::$function $arguments),
            (Handedness::Left, Clip::DirectX) => Ok(lh::proj::directx::$function $arguments),
            (Handedness::Right, Clip::Vulkan) => Ok(rh::proj::vulkan::$function $arguments),
            (Handedness::Left, Clip::Vulkan) => Ok(lh::proj::vulkan::$function $arguments),
            $(
                (Handedness::Right, Clip::OpenGl) => Ok(rh::proj::$opengl::$function $arguments),
                (Handedness::Left, Clip::OpenGl) => Ok(lh::proj::$opengl::$function $arguments),
            )?
            #[allow(unreachable_patterns, reason = "outside its crate, `Clip` may have more variants")]
            _ => Err(Decline::Unsupported),
        }
        .map(|m| m.to_cols_array_2d())
    };
}

pub(super) fn euler_name(order: Order) -> EulerRot {
    use EulerRot::*;
    [XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYX, XZX, YXY, YZY, ZXZ, ZYZ][order as usize]
}

type Look<T> = fn(Vec3, Vec3, Vec3) -> T;

/// Calls whichever function is for `hand`.
pub(super) fn view<T>(hand: Handedness, gaze: Gaze<Float>, right: Look<T>, left: Look<T>) -> T {
    let look = if hand == Handedness::Right { right } else { left };
    look(gaze.eye.into(), gaze.target.into(), gaze.up.into())
}

pub(super) fn subject() -> Subject {
    steps_in_space!(Vec3)
        .give(vectors::REFLECT_2D, call!(Vec2.reflect(normal)))
        .give(vectors::REFRACT_2D, call!(Vec2.refract(normal, eta)))
        .give(angles::MATRIX_TO_EULER, |(order, m)| mat3(m).to_euler(euler_name(order)).into())
        .give(transforms::TRY_INVERSE_2X2, |m| Some(Mat2::from_cols_array_2d(&m).try_inverse()?.to_cols_array_2d()))
        .give(transforms::TRY_INVERSE_3X3, |m| Some(mat3(m).try_inverse()?.to_cols_array_2d()))
        .give(transforms::TRY_INVERSE_4X4, |m| Some(mat4(m).try_inverse()?.to_cols_array_2d()))
        .form("Affine3", affine_in_space!(Affine3, |m| Affine3::from_mat4(mat4(m))))
        .or(cameras())
}

fn cameras() -> Subject {
    use coordinates as ops;
    let affine = empty().give(ops::LOOK_AT, |(hand, gaze)| {
        Mat4::from(view(hand, gaze, rh::view::look_at_affine3, lh::view::look_at_affine3)).to_cols_array_2d()
    });
    let quaternion = empty().give(ops::LOOK_ROTATION, |(hand, gaze)| {
        Mat3::from_quat(view(hand, gaze, rh::view::look_at_quat, lh::view::look_at_quat)).to_cols_array_2d()
    });
    empty()
        .give(ops::LOOK_AT, |(hand, gaze)| view(hand, gaze, rh::view::look_at_mat4, lh::view::look_at_mat4).to_cols_array_2d())
        .give(ops::LOOK_ROTATION, |(hand, gaze)| view(hand, gaze, rh::view::look_at_mat3, lh::view::look_at_mat3).to_cols_array_2d())
        .try_give(ops::PERSPECTIVE, |(hand, clip, l)| {
            project!(hand clip perspective(l.fov_y, l.aspect, l.near, l.far), also in opengl)
        })
        .try_give(ops::PERSPECTIVE_INFINITE, |(hand, clip, l)| {
            project!(hand clip perspective_infinite(l.fov_y, l.aspect, l.near))
        })
        .try_give(ops::PERSPECTIVE_INFINITE_REVERSED, |(hand, clip, l)| {
            project!(hand clip perspective_infinite_reverse(l.fov_y, l.aspect, l.near))
        })
        .try_give(ops::FRUSTUM, |(hand, clip, b)| {
            project!(hand clip frustum(b.left, b.right, b.bottom, b.top, b.near, b.far), also in opengl)
        })
        .try_give(ops::ORTHOGRAPHIC, |(hand, clip, b)| {
            project!(hand clip orthographic(b.left, b.right, b.bottom, b.top, b.near, b.far), also in opengl)
        })
        .form("Affine3", affine)
        .form("Quat", quaternion)
}
