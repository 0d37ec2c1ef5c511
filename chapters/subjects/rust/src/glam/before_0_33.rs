//! What the releases before 0.33.2 have in place of the `camera` module and the twelve Euler orders.

use super::glam::{Affine3A, EulerRot, Mat4};
use super::{Give, empty};
use crate::ops::angles::Order;
use crate::ops::coordinates::Handedness::{Left, Right};
use crate::ops::coordinates::{self as ops, Clip, Handedness, Lens};
use crate::{Decline, Reply, Subject};

pub(super) fn euler_name(order: Order) -> EulerRot {
    use EulerRot::*;
    [XYZ, XZY, YXZ, YZX, ZXY, ZYX][order as usize]
}

pub(super) fn cameras() -> Subject {
    let affine = empty().give(ops::LOOK_AT, |(hand, g)| {
        let look = if hand == Right { Affine3A::look_at_rh } else { Affine3A::look_at_lh };
        Mat4::from(look(g.eye.into(), g.target.into(), g.up.into())).to_cols_array_2d()
    });
    empty()
        .give(ops::LOOK_AT, |(hand, g)| {
            let look = if hand == Right { Mat4::look_at_rh } else { Mat4::look_at_lh };
            look(g.eye.into(), g.target.into(), g.up.into()).to_cols_array_2d()
        })
        .try_give(ops::PERSPECTIVE, |(hand, clip, l)| {
            let build = match (hand, clip) {
                (Right, Clip::OpenGl) => Mat4::perspective_rh_gl,
                (Right, Clip::DirectX) => Mat4::perspective_rh,
                (Left, Clip::DirectX) => Mat4::perspective_lh,
                _ => return Err(Decline::Unsupported),
            };
            Ok(build(l.fov_y, l.aspect, l.near, l.far).to_cols_array_2d())
        })
        .try_give(ops::PERSPECTIVE_INFINITE, |case| {
            infinite(case, Mat4::perspective_infinite_rh, Mat4::perspective_infinite_lh)
        })
        .try_give(ops::PERSPECTIVE_INFINITE_REVERSED, |case| {
            infinite(case, Mat4::perspective_infinite_reverse_rh, Mat4::perspective_infinite_reverse_lh)
        })
        .try_give(ops::ORTHOGRAPHIC, |(hand, clip, b)| {
            let build = match (hand, clip) {
                (Right, Clip::OpenGl) => Mat4::orthographic_rh_gl,
                (Right, Clip::DirectX) => Mat4::orthographic_rh,
                (Left, Clip::DirectX) => Mat4::orthographic_lh,
                _ => return Err(Decline::Unsupported),
            };
            Ok(build(b.left, b.right, b.bottom, b.top, b.near, b.far).to_cols_array_2d())
        })
        .form("Affine3A", affine)
}

type Infinite = fn(f32, f32, f32) -> Mat4;

fn infinite(
    (hand, clip, lens): (Handedness, Clip, Lens<f32>),
    right: Infinite,
    left: Infinite,
) -> Reply<[[f32; 4]; 4]> {
    if clip != Clip::DirectX {
        return Err(Decline::Unsupported);
    }
    let build = if hand == Right { right } else { left };
    Ok(build(lens.fov_y, lens.aspect, lens.near).to_cols_array_2d())
}
