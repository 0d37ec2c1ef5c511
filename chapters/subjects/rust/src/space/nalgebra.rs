//! nalgebra.

use ::nalgebra::{
    Affine2, Affine3, Isometry2, Isometry3, IsometryMatrix3, Matrix2, Matrix3, Matrix4, Orthographic3, Perspective3,
    Quaternion, Rotation3, SMatrix, Similarity2, Similarity3, Translation3, UnitQuaternion, Vector3, convert_unchecked,
};
use driftlab_chapters::ops::coordinates::{self, Gaze, Handedness};
use driftlab_chapters::ops::transforms::{self, Parts, Parts2d, Similarity};

use super::{Matrix, edited, in_opengl};
use crate::Subject;

pub(super) fn coordinates() -> Subject {
    macro_rules! views {
        ($T:ident $(, $scale:literal)?) => {
            Subject::f32()
                .op_f32(coordinates::FACE_TOWARDS, |Gaze { eye, target, up }| {
                    Matrix4::from($T::face_towards(&eye.into(), &target.into(), &up.into() $(, $scale)?)).into()
                })
                .op_f32(coordinates::LOOK_AT, |(hand, Gaze { eye, target, up })| {
                    let look = if hand == Handedness::Right { $T::look_at_rh } else { $T::look_at_lh };
                    Matrix4::from(look(&eye.into(), &target.into(), &up.into() $(, $scale)?)).into()
                })
        };
    }
    views!(Matrix4)
        .op_f32(coordinates::LOOK_ROTATION, |(hand, Gaze { eye, target, up })| {
            let look = if hand == Handedness::Right { Rotation3::look_at_rh } else { Rotation3::look_at_lh };
            look(&(Vector3::from(target) - Vector3::from(eye)), &Vector3::from(up)).into_inner().into()
        })
        .try_op_f32(coordinates::PERSPECTIVE, |(hand, clip, l)| {
            in_opengl(hand, clip, || Matrix4::new_perspective(l.aspect, l.fov_y, l.near, l.far).into())
        })
        .try_op_f32(coordinates::ORTHOGRAPHIC, |(hand, clip, b)| {
            in_opengl(hand, clip, || Matrix4::new_orthographic(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .op_f32(coordinates::PROJECT, |(m, point)| Matrix4::from(m).transform_point(&point.into()).into())
        .op_f32(coordinates::UNPROJECT_PERSPECTIVE, |(m, ndc)| {
            Perspective3::from_matrix_unchecked(m.into()).unproject_point(&ndc.into()).into()
        })
        .op_f32(coordinates::UNPROJECT_ORTHOGRAPHIC, |(m, ndc)| {
            Orthographic3::from_matrix_unchecked(m.into()).unproject_point(&ndc.into()).into()
        })
        .form("Isometry3", views!(Isometry3))
        .form("IsometryMatrix3", views!(IsometryMatrix3))
        .form("Similarity3", views!(Similarity3, 1.0))
        .form(
            "inverse",
            Subject::f32()
                .op_f32(coordinates::UNPROJECT_PERSPECTIVE, |(m, ndc)| {
                    Perspective3::from_matrix_unchecked(m.into()).inverse().transform_point(&ndc.into()).into()
                })
                .op_f32(coordinates::UNPROJECT_ORTHOGRAPHIC, |(m, ndc)| {
                    Orthographic3::from_matrix_unchecked(m.into()).inverse().transform_point(&ndc.into()).into()
                }),
        )
        .form(
            "setters",
            Subject::f32().try_op_f32(coordinates::PERSPECTIVE, |(hand, clip, l)| {
                let mut lens = Perspective3::new(1.0, 1.0, 1.0, 2.0);
                lens.set_aspect(l.aspect);
                lens.set_fovy(l.fov_y);
                lens.set_znear_and_zfar(l.near, l.far);
                in_opengl(hand, clip, || lens.into_inner().into())
            }),
        )
}

pub(super) fn transforms() -> Subject {
    macro_rules! square {
        ($M:ident: $transpose:ident $multiply:ident $determinant:ident $try_inverse:ident) => {
            Subject::f32()
                .op_f32(transforms::$transpose, |m| $M::from(m).transpose().into())
                .op_f32(transforms::$multiply, |(a, b)| ($M::from(a) * $M::from(b)).into())
                .op_f32(transforms::$determinant, |m| $M::from(m).determinant())
                .op_f32(transforms::$try_inverse, |m| $M::from(m).try_inverse().map(Into::into))
                .form(
                    "in place",
                    Subject::f32()
                        .op_f32(transforms::$transpose, |m| edited($M::from(m), |m| m.transpose_mut()).into())
                        .op_f32(transforms::$multiply, |(a, b)| edited($M::from(a), |a| *a *= $M::from(b)).into())
                        .op_f32(transforms::$try_inverse, |m| {
                            let mut m = $M::from(m);
                            m.try_inverse_mut().then(|| m.into())
                        }),
                )
        };
    }
    affine()
        .or(similarities())
        .form("Matrix2", square!(Matrix2: TRANSPOSE_2X2 MULTIPLY_2X2 DETERMINANT_2X2 TRY_INVERSE_2X2))
        .form("Matrix3", square!(Matrix3: TRANSPOSE_3X3 MULTIPLY_3X3 DETERMINANT_3X3 TRY_INVERSE_3X3))
        .form("Matrix4", square!(Matrix4: TRANSPOSE_4X4 MULTIPLY_4X4 DETERMINANT_4X4 TRY_INVERSE_4X4))
        .form("in place", poses_in_place())
}

fn affine() -> Subject {
    fn solid(m: Matrix<4>) -> Affine3<f32> {
        Affine3::from_matrix_unchecked(m.into())
    }
    fn flat(m: Matrix<3>) -> Affine2<f32> {
        Affine2::from_matrix_unchecked(m.into())
    }
    fn or_nan<const N: usize>(m: Option<SMatrix<f32, N, N>>) -> Matrix<N> {
        m.map_or([[f32::NAN; N]; N], Into::into)
    }
    Subject::f32()
        .op_f32(transforms::COMPOSE, |Parts { scale, rotation, translation }| {
            let rigid = read(Similarity { scale: 1.0, rotation, translation }).isometry;
            rigid.to_homogeneous().prepend_nonuniform_scaling(&Vector3::from(scale)).into()
        })
        .op_f32(transforms::AFFINE_MULTIPLY, |(a, b)| (solid(a) * solid(b)).into_inner().into())
        .op_f32(transforms::AFFINE_INVERSE, |m| or_nan(solid(m).try_inverse().map(Affine3::into_inner)))
        .op_f32(transforms::TRANSFORM_POINT, |(m, point)| solid(m).transform_point(&point.into()).into())
        .op_f32(transforms::TRANSFORM_VECTOR, |(m, vector)| solid(m).transform_vector(&vector.into()).into())
        .op_f32(transforms::COMPOSE_2D, |Parts2d { scale, angle, translation }| {
            let rigid = Isometry2::new(translation.into(), angle).to_homogeneous();
            (rigid * Matrix3::new_nonuniform_scaling(&scale.into())).into()
        })
        .op_f32(transforms::AFFINE_MULTIPLY_2D, |(a, b)| (flat(a) * flat(b)).into_inner().into())
        .op_f32(transforms::AFFINE_INVERSE_2D, |m| or_nan(flat(m).try_inverse().map(Affine2::into_inner)))
        .op_f32(transforms::TRANSFORM_POINT_2D, |(m, point)| flat(m).transform_point(&point.into()).into())
}

fn similarities() -> Subject {
    fn flat(Parts2d { scale, angle, translation }: Parts2d<f32>) -> Similarity2<f32> {
        Similarity2::new(translation.into(), angle, scale[0])
    }
    Subject::f32()
        .op_f32(transforms::SIMILARITY_MATRIX_2D, |parts| flat(parts).to_homogeneous().into())
        .op_f32(transforms::SIMILARITY_INVERSE_POINT_2D, |(parts, point)| {
            flat(parts).inverse().transform_point(&point.into()).into()
        })
        .op_f32(transforms::SIMILARITY_POINT, |(pose, point)| read(pose).transform_point(&point.into()).into())
        .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(read(a) * read(b)))
        .op_f32(transforms::SIMILARITY_INVERSE, |pose| write(read(pose).inverse()))
        .op_f32(transforms::SIMILARITY_DECOMPOSE, |m| write(convert_unchecked(Matrix4::from(m))))
        .op_f32(transforms::ISOMETRY_DECOMPOSE, |m| write_rigid(convert_unchecked(Matrix4::from(m))))
        .op_f32(transforms::ISOMETRY_MULTIPLY, |(a, b)| write_rigid(read(a).isometry * read(b).isometry))
        .op_f32(transforms::ISOMETRY_INVERSE, |pose| write_rigid(read(pose).isometry.inverse()))
        .op_f32(transforms::PREPEND_SCALE, |(pose, by)| write(read(pose).prepend_scaling(by)))
        .op_f32(transforms::PREPEND_ROTATION, |(pose, by)| write(read(pose) * rotation(by)))
        .op_f32(transforms::PREPEND_TRANSLATION, |(pose, by)| write(read(pose) * Translation3::from(by)))
        .op_f32(transforms::APPEND_SCALE, |(pose, by)| write(read(pose).append_scaling(by)))
        .op_f32(transforms::APPEND_ROTATION, |(pose, by)| write(rotation(by) * read(pose)))
        .op_f32(transforms::APPEND_TRANSLATION, |(pose, by)| write(Translation3::from(by) * read(pose)))
}

fn poses_in_place() -> Subject {
    Subject::f32()
        .op_f32(transforms::COMPOSE, |parts| {
            let mut m = rotation(parts.rotation).to_homogeneous();
            m.prepend_nonuniform_scaling_mut(&Vector3::from(parts.scale));
            m.append_translation_mut(&Vector3::from(parts.translation));
            m.into()
        })
        .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(edited(read(a), |a| *a *= read(b))))
        .op_f32(transforms::SIMILARITY_INVERSE, |pose| write(edited(read(pose), Similarity3::inverse_mut)))
        .op_f32(transforms::ISOMETRY_MULTIPLY, |(a, b)| {
            write_rigid(edited(read(a).isometry, |a| *a *= read(b).isometry))
        })
        .op_f32(transforms::ISOMETRY_INVERSE, |pose| write_rigid(edited(read(pose).isometry, Isometry3::inverse_mut)))
        .op_f32(transforms::PREPEND_SCALE, |(pose, by)| write(edited(read(pose), |pose| pose.prepend_scaling_mut(by))))
        .op_f32(transforms::PREPEND_ROTATION, |(pose, by)| write(edited(read(pose), |pose| *pose *= rotation(by))))
        .op_f32(transforms::PREPEND_TRANSLATION, |(pose, by)| {
            write(edited(read(pose), |pose| *pose *= Translation3::from(by)))
        })
        .op_f32(transforms::APPEND_SCALE, |(pose, by)| write(edited(read(pose), |pose| pose.append_scaling_mut(by))))
        .op_f32(transforms::APPEND_ROTATION, |(pose, by)| {
            write(edited(read(pose), |pose| pose.append_rotation_mut(&rotation(by))))
        })
        .op_f32(transforms::APPEND_TRANSLATION, |(pose, by)| {
            write(edited(read(pose), |pose| pose.append_translation_mut(&by.into())))
        })
}

fn rotation(xyzw: [f32; 4]) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(Quaternion::from(xyzw))
}

fn read(pose: Similarity<f32>) -> Similarity3<f32> {
    Similarity3::from_parts(pose.translation.into(), rotation(pose.rotation), pose.scale)
}

fn write(pose: Similarity3<f32>) -> Similarity<f32> {
    Similarity { scale: pose.scaling(), ..write_rigid(pose.isometry) }
}

fn write_rigid(pose: Isometry3<f32>) -> Similarity<f32> {
    Similarity { scale: 1.0, rotation: pose.rotation.coords.into(), translation: pose.translation.into() }
}
