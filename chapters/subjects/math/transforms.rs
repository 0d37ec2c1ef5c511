//! The operations of `transforms` that `driftlab-math` has.

use driftlab_math::space::transform;
use glam::{Mat3, Mat4, Quat, Vec3};

use crate::engine::Subject;
use crate::ops::transforms::{self as ops, Similarity};

pub(crate) fn subject() -> Subject {
    Subject::f32()
        .op_f32(ops::TRANSFORM_NORMAL, |(m, normal)| {
            let linear = Mat3::from_mat4(Mat4::from_cols_array_2d(&m));
            transform::transform_normal(linear, normal.into()).unwrap_or(Vec3::NAN).into()
        })
        .op_f32(ops::SIMILARITY_POINT, |(pose, point)| read(pose).transform_point(point.into()).into())
        .op_f32(ops::SIMILARITY_MULTIPLY, |(a, b)| write(read(a) * read(b)))
        .op_f32(ops::SIMILARITY_INVERSE, |pose| write(read(pose).inverse()))
}

fn read(Similarity { scale, rotation, translation }: Similarity<f32>) -> transform::Similarity {
    transform::Similarity { scale, rotation: Quat::from_array(rotation), translation: translation.into() }
}

fn write(pose: transform::Similarity) -> Similarity<f32> {
    Similarity { scale: pose.scale, rotation: pose.rotation.into(), translation: pose.translation.into() }
}
