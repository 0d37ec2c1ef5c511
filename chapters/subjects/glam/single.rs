//! The `f32` types of the current release.

#[macro_use]
#[path = "every_release.rs"]
mod every_release;
#[path = "give_f32.rs"]
mod give;
#[path = "norms_and_edits.rs"]
mod norms_and_edits;
#[path = "simd.rs"]
mod simd;
#[path = "simd_since_0_33.rs"]
mod simd_since_0_33;
#[path = "since_0_28.rs"]
mod since_0_28;
#[path = "since_0_33.rs"]
mod since_0_33;
#[path = "since_0_34.rs"]
mod since_0_34;

use ::glam::{self, Mat3A, Mat4, Vec3, Vec3A, camera};

use crate::Subject;
use crate::ops::angles::{self, Order};
use crate::ops::coordinates;
use crate::ops::vectors::{self, Ties};
use give::{Float, Give, empty};
use since_0_33::euler_name;

pub(crate) fn subject() -> Subject {
    let mat3a = empty()
        .give(angles::MATRIX_TO_EULER, |(order, m)| Mat3A::from_cols_array_2d(&m).to_euler(euler_name(order)).into());
    let affine3a = empty().give(coordinates::FACE_TOWARDS, |g| {
        let pose = camera::model::look_at_affine3a(g.eye.into(), g.target.into(), g.up.into(), Vec3::Z, Vec3::Y);
        Mat4::from(pose).to_cols_array_2d()
    });
    let vec3a = empty()
        .promise(vectors::ROUND_TIES, vec![Ties::AwayFromZero])
        .give(vectors::LENGTH, |v| Vec3A::from(v).length())
        .give(vectors::DISTANCE, call!(Vec3A.distance(b)))
        .give(vectors::ROUND, call!(Vec3A.round()))
        .give(vectors::APPROX_EQUAL, |(a, b)| Vec3A::from(a).abs_diff_eq(b.into(), 1e-5));
    every_release::subject(Order::ALL, euler_name)
        .or(since_0_28::subject())
        .or(since_0_33::subject())
        .or(since_0_34::subject())
        .or(norms_and_edits::subject())
        .or(simd::forms(Order::ALL, euler_name))
        .or(simd_since_0_33::forms())
        .or(empty().form("Vec3A", vec3a).form("Mat3A", mat3a).form("Affine3A", affine3a))
}
