//! The bundled subjects.

use driftlab_math::space::transform;
use glam::{Affine2, Affine3, Affine3A, Mat2, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A};

use super::{Operations, Parts, Parts2d, Similarity};

pub(super) fn glam() -> Operations {
    glam_transforms!()
        .or(glam_transforms!(since 0.28))
        .or(glam_transforms!(since 0.33))
        .forms(|| [glam_transforms!(forms), glam_transforms!(forms since 0.33)].concat())
}

pub(super) fn math() -> Operations {
    Operations::new()
        .transform_normal(|m, normal| {
            let linear = Mat3::from_mat4(Mat4::from_cols_array_2d(&m));
            transform::transform_normal(linear, normal.into()).unwrap_or(Vec3::NAN).into()
        })
        .similarity_point(|pose, point| read(pose).transform_point(point.into()).into())
        .similarity_multiply(|a, b| write(read(a) * read(b)))
        .similarity_inverse(|pose| write(read(pose).inverse()))
}

fn read(Similarity { scale, rotation, translation }: Similarity) -> transform::Similarity {
    transform::Similarity { scale, rotation: Quat::from_array(rotation), translation: translation.into() }
}

fn write(pose: transform::Similarity) -> Similarity {
    Similarity { scale: pose.scale, rotation: pose.rotation.into(), translation: pose.translation.into() }
}
