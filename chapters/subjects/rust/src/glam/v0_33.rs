//! glam 0.33.2.

#[macro_use]
#[path = "../../../glam/every_release.rs"]
mod every_release;
#[path = "../../../glam/give_f32.rs"]
mod give;
#[path = "../../../glam/simd.rs"]
mod simd;
#[path = "../../../glam/simd_since_0_33.rs"]
mod simd_since_0_33;
#[path = "../../../glam/since_0_28.rs"]
mod since_0_28;
#[path = "../../../glam/since_0_33.rs"]
mod since_0_33;

use glam_0_33 as glam;

use crate::Subject;
use crate::ops::angles::Order;
use give::{Float, Give, empty};
use since_0_33::euler_name;

pub(crate) fn subject() -> Subject {
    every_release::subject(Order::ALL, euler_name)
        .or(since_0_28::subject())
        .or(since_0_33::subject())
        .or(simd::forms(Order::ALL, euler_name))
        .or(simd_since_0_33::forms())
}
