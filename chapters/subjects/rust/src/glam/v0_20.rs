//! glam 0.20.2.

#[macro_use]
#[path = "../../../glam/every_release.rs"]
mod every_release;
#[path = "before_0_33.rs"]
mod before_0_33;
#[path = "../../../glam/give_f32.rs"]
mod give;
#[path = "../../../glam/simd.rs"]
mod simd;

use glam_0_20 as glam;

use crate::Subject;
use crate::ops::angles::Order;
use crate::ops::vectors;
use before_0_33::euler_name;
use give::{Float, Give, empty};
use glam::Vec2;

pub(crate) fn subject() -> Subject {
    every_release::subject(Order::TAIT_BRYAN, euler_name)
        .or(simd::forms(Order::TAIT_BRYAN, euler_name))
        .or(before_0_33::cameras())
        .give(vectors::ANGLE_2D, |(a, b)| Vec2::from(a).angle_between(b.into()).abs())
        .give(vectors::SIGNED_ANGLE_2D, call!(Vec2.angle_between(b)))
}
