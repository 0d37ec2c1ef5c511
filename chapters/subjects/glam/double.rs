//! The `f64` types of the current release.

#[macro_use]
#[path = "every_release.rs"]
mod every_release;
#[path = "give_f64.rs"]
mod give;
#[path = "norms_and_edits.rs"]
mod norms_and_edits;
#[path = "since_0_28.rs"]
mod since_0_28;
#[path = "since_0_33.rs"]
mod since_0_33;
#[path = "since_0_34.rs"]
mod since_0_34;

/// The `f64` types, under the names of the `f32` ones.
mod glam {
    pub(super) use ::glam::{
        DAffine2 as Affine2, DAffine3 as Affine3, DMat2 as Mat2, DMat3 as Mat3, DMat4 as Mat4, DQuat as Quat,
        DVec2 as Vec2, DVec3 as Vec3, DVec4 as Vec4, EulerRot, FloatExt, dcamera as camera,
    };
}

use crate::Subject;
use crate::ops::angles::Order;
use give::{Float, Give, empty};

pub(crate) fn subject() -> Subject {
    let plain = every_release::subject(Order::ALL, since_0_33::euler_name).or(since_0_28::subject());
    plain.or(since_0_33::subject()).or(since_0_34::subject()).or(norms_and_edits::subject())
}
