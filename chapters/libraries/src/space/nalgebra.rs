//! nalgebra.

use ::nalgebra::{
    Affine2, Affine3, Isometry2, Isometry3, IsometryMatrix3, Matrix2, Matrix3, Matrix4, Orthographic3, Perspective3,
    Quaternion, Rotation3, SMatrix, Similarity2, Similarity3, Translation3, UnitQuaternion, Vector3, convert_unchecked,
};
use driftlab_chapters::coordinates::{self, Gaze, Handedness};
use driftlab_chapters::transforms::{Matrix, Operations, Parts, Parts2d, Similarity};

use super::{edited, is_opengl};

pub(super) fn coordinates() -> coordinates::Operations {
    use coordinates::Operations;

    macro_rules! views {
        ($T:ident $(, $scale:literal)?) => {
            Operations::new()
                .face_towards(|Gaze { eye, target, up }| {
                    Matrix4::from($T::face_towards(&eye.into(), &target.into(), &up.into() $(, $scale)?)).into()
                })
                .look_at(|hand, Gaze { eye, target, up }| {
                    let look = if hand == Handedness::Right { $T::look_at_rh } else { $T::look_at_lh };
                    Matrix4::from(look(&eye.into(), &target.into(), &up.into() $(, $scale)?)).into()
                })
        };
    }
    views!(Matrix4)
        .look_rotation(|hand, Gaze { eye, target, up }| {
            let look = if hand == Handedness::Right { Rotation3::look_at_rh } else { Rotation3::look_at_lh };
            look(&(Vector3::from(target) - Vector3::from(eye)), &Vector3::from(up)).into_inner().into()
        })
        .perspective(|hand, clip, l| {
            is_opengl(hand, clip).then(|| Matrix4::new_perspective(l.aspect, l.fov_y, l.near, l.far).into())
        })
        .orthographic(|hand, clip, b| {
            is_opengl(hand, clip)
                .then(|| Matrix4::new_orthographic(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .project(|m, point| Matrix4::from(m).transform_point(&point.into()).into())
        .unproject_perspective(|m, ndc| {
            Perspective3::from_matrix_unchecked(m.into()).unproject_point(&ndc.into()).into()
        })
        .unproject_orthographic(|m, ndc| {
            Orthographic3::from_matrix_unchecked(m.into()).unproject_point(&ndc.into()).into()
        })
        .forms(|| {
            let by_inverse = Operations::new()
                .unproject_perspective(|m, ndc| {
                    Perspective3::from_matrix_unchecked(m.into()).inverse().transform_point(&ndc.into()).into()
                })
                .unproject_orthographic(|m, ndc| {
                    Orthographic3::from_matrix_unchecked(m.into()).inverse().transform_point(&ndc.into()).into()
                });
            vec![
                ("Isometry3", views!(Isometry3)),
                ("IsometryMatrix3", views!(IsometryMatrix3)),
                ("Similarity3", views!(Similarity3, 1.0)),
                ("inverse", by_inverse),
                (
                    "setters",
                    Operations::new().perspective(|hand, clip, l| {
                        let mut lens = Perspective3::new(1.0, 1.0, 1.0, 2.0);
                        lens.set_aspect(l.aspect);
                        lens.set_fovy(l.fov_y);
                        lens.set_znear_and_zfar(l.near, l.far);
                        is_opengl(hand, clip).then(|| lens.into_inner().into())
                    }),
                ),
            ]
        })
}

pub(super) fn transforms() -> Operations {
    macro_rules! square {
        ($M:ident: $transpose:ident $multiply:ident $determinant:ident $try_inverse:ident) => {
            Operations::new()
                .$transpose(|m| $M::from(m).transpose().into())
                .$multiply(|a, b| ($M::from(a) * $M::from(b)).into())
                .$determinant(|m| $M::from(m).determinant())
                .$try_inverse(|m| $M::from(m).try_inverse().map(Into::into))
                .forms(|| {
                    let in_place = Operations::new()
                        .$transpose(|m| edited($M::from(m), |m| m.transpose_mut()).into())
                        .$multiply(|a, b| edited($M::from(a), |a| *a *= $M::from(b)).into())
                        .$try_inverse(|m| {
                            let mut m = $M::from(m);
                            m.try_inverse_mut().then(|| m.into())
                        });
                    vec![("in place", in_place)]
                })
        };
    }
    affine().or(similarities()).forms(|| {
        vec![
            ("Matrix2", square!(Matrix2: transpose_2x2 multiply_2x2 determinant_2x2 try_inverse_2x2)),
            ("Matrix3", square!(Matrix3: transpose_3x3 multiply_3x3 determinant_3x3 try_inverse_3x3)),
            ("Matrix4", square!(Matrix4: transpose_4x4 multiply_4x4 determinant_4x4 try_inverse_4x4)),
            ("in place", poses_in_place()),
        ]
    })
}

fn affine() -> Operations {
    fn solid(m: Matrix<4>) -> Affine3<f32> {
        Affine3::from_matrix_unchecked(m.into())
    }
    fn flat(m: Matrix<3>) -> Affine2<f32> {
        Affine2::from_matrix_unchecked(m.into())
    }
    fn or_nan<const N: usize>(m: Option<SMatrix<f32, N, N>>) -> Matrix<N> {
        m.map_or([[f32::NAN; N]; N], Into::into)
    }
    Operations::new()
        .compose(|Parts { scale, rotation, translation }| {
            let rigid = read(Similarity { scale: 1.0, rotation, translation }).isometry;
            rigid.to_homogeneous().prepend_nonuniform_scaling(&Vector3::from(scale)).into()
        })
        .affine_multiply(|a, b| (solid(a) * solid(b)).into_inner().into())
        .affine_inverse(|m| or_nan(solid(m).try_inverse().map(Affine3::into_inner)))
        .transform_point(|m, point| solid(m).transform_point(&point.into()).into())
        .transform_vector(|m, vector| solid(m).transform_vector(&vector.into()).into())
        .compose_2d(|Parts2d { scale, angle, translation }| {
            let rigid = Isometry2::new(translation.into(), angle).to_homogeneous();
            (rigid * Matrix3::new_nonuniform_scaling(&scale.into())).into()
        })
        .affine_multiply_2d(|a, b| (flat(a) * flat(b)).into_inner().into())
        .affine_inverse_2d(|m| or_nan(flat(m).try_inverse().map(Affine2::into_inner)))
        .transform_point_2d(|m, point| flat(m).transform_point(&point.into()).into())
}

fn similarities() -> Operations {
    fn flat(Parts2d { scale, angle, translation }: Parts2d) -> Similarity2<f32> {
        Similarity2::new(translation.into(), angle, scale[0])
    }
    Operations::new()
        .similarity_matrix_2d(|parts| flat(parts).to_homogeneous().into())
        .similarity_inverse_point_2d(|parts, point| flat(parts).inverse().transform_point(&point.into()).into())
        .similarity_point(|pose, point| read(pose).transform_point(&point.into()).into())
        .similarity_multiply(|a, b| write(read(a) * read(b)))
        .similarity_inverse(|pose| write(read(pose).inverse()))
        .similarity_decompose(|m| write(convert_unchecked(Matrix4::from(m))))
        .isometry_decompose(|m| write_rigid(convert_unchecked(Matrix4::from(m))))
        .isometry_multiply(|a, b| write_rigid(read(a).isometry * read(b).isometry))
        .isometry_inverse(|pose| write_rigid(read(pose).isometry.inverse()))
        .prepend_scale(|pose, by| write(read(pose).prepend_scaling(by)))
        .prepend_rotation(|pose, by| write(read(pose) * rotation(by)))
        .prepend_translation(|pose, by| write(read(pose) * Translation3::from(by)))
        .append_scale(|pose, by| write(read(pose).append_scaling(by)))
        .append_rotation(|pose, by| write(rotation(by) * read(pose)))
        .append_translation(|pose, by| write(Translation3::from(by) * read(pose)))
}

fn poses_in_place() -> Operations {
    Operations::new()
        .compose(|parts| {
            let mut m = rotation(parts.rotation).to_homogeneous();
            m.prepend_nonuniform_scaling_mut(&Vector3::from(parts.scale));
            m.append_translation_mut(&Vector3::from(parts.translation));
            m.into()
        })
        .similarity_multiply(|a, b| write(edited(read(a), |a| *a *= read(b))))
        .similarity_inverse(|pose| write(edited(read(pose), Similarity3::inverse_mut)))
        .isometry_multiply(|a, b| write_rigid(edited(read(a).isometry, |a| *a *= read(b).isometry)))
        .isometry_inverse(|pose| write_rigid(edited(read(pose).isometry, Isometry3::inverse_mut)))
        .prepend_scale(|pose, by| write(edited(read(pose), |pose| pose.prepend_scaling_mut(by))))
        .prepend_rotation(|pose, by| write(edited(read(pose), |pose| *pose *= rotation(by))))
        .prepend_translation(|pose, by| write(edited(read(pose), |pose| *pose *= Translation3::from(by))))
        .append_scale(|pose, by| write(edited(read(pose), |pose| pose.append_scaling_mut(by))))
        .append_rotation(|pose, by| write(edited(read(pose), |pose| pose.append_rotation_mut(&rotation(by)))))
        .append_translation(|pose, by| write(edited(read(pose), |pose| pose.append_translation_mut(&by.into()))))
}

fn rotation(xyzw: [f32; 4]) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(Quaternion::from(xyzw))
}

fn read(pose: Similarity) -> Similarity3<f32> {
    Similarity3::from_parts(pose.translation.into(), rotation(pose.rotation), pose.scale)
}

fn write(pose: Similarity3<f32>) -> Similarity {
    Similarity { scale: pose.scaling(), ..write_rigid(pose.isometry) }
}

fn write_rigid(pose: Isometry3<f32>) -> Similarity {
    Similarity { scale: 1.0, rotation: pose.rotation.coords.into(), translation: pose.translation.into() }
}
