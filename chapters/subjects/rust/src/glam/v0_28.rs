//! glam 0.28.0.

#[macro_use]
#[path = "../../../glam/every_release.rs"]
mod every_release;
#[path = "before_0_33.rs"]
mod before_0_33;
#[path = "../../../glam/give_f32.rs"]
mod give;
#[path = "../../../glam/simd.rs"]
mod simd;
#[path = "../../../glam/since_0_28.rs"]
mod since_0_28;

use glam_0_28 as glam;

use crate::Subject;
use crate::ops::angles::Order;
use crate::ops::vectors;
use before_0_33::euler_name;
use give::{Float, Give, empty};
use glam::Vec3A;

pub(crate) fn subject() -> Subject {
    let vec3a =
        empty().promise(vectors::NEGATIVE_STEPS, true).give(vectors::MOVE_TOWARDS, call!(Vec3A.move_towards(to, step)));
    every_release::subject(Order::TAIT_BRYAN, euler_name)
        .or(since_0_28::subject())
        .or(simd::forms(Order::TAIT_BRYAN, euler_name))
        .or(before_0_33::cameras())
        .form("Vec3A", vec3a)
}
