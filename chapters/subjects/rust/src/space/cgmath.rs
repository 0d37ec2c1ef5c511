//! cgmath. Where an inverse that exists comes back as `None`, the contract is given NaN.

use ::cgmath::{
    Basis2, Decomposed, Matrix as _, Matrix2, Matrix3, Matrix4, Point2, Point3, Quaternion, Rad, Rotation2,
    SquareMatrix, Transform, Vector2, Vector3, frustum, ortho, perspective,
};
use driftlab_chapters::ops::coordinates::{self, Gaze, Handedness};
use driftlab_chapters::ops::transforms::{self, Parts, Parts2d, Similarity};

use super::{Matrix, edited, in_opengl};
use crate::Subject;

type Pose = Decomposed<Vector3<f32>, Quaternion<f32>>;

pub(super) fn coordinates() -> Subject {
    fn look<T: Transform<Point3<f32>>>(hand: Handedness, Gaze { eye, target, up }: Gaze<f32>) -> T {
        let look = if hand == Handedness::Right { T::look_at_rh } else { T::look_at_lh };
        look(eye.into(), target.into(), up.into())
    }
    fn unproject((m, ndc): (Matrix<4>, [f32; 3])) -> [f32; 3] {
        Matrix4::from(m).invert().map_or([f32::NAN; 3], |back| back.transform_point(ndc.into()).into())
    }
    Subject::f32()
        .op_f32(coordinates::LOOK_AT, |(hand, gaze)| look::<Matrix4<f32>>(hand, gaze).into())
        .op_f32(coordinates::LOOK_ROTATION, |(hand, gaze)| look::<Matrix3<f32>>(hand, gaze).into())
        .try_op_f32(coordinates::PERSPECTIVE, |(hand, clip, l)| {
            in_opengl(hand, clip, || perspective(Rad(l.fov_y), l.aspect, l.near, l.far).into())
        })
        .try_op_f32(coordinates::FRUSTUM, |(hand, clip, b)| {
            in_opengl(hand, clip, || frustum(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .try_op_f32(coordinates::ORTHOGRAPHIC, |(hand, clip, b)| {
            in_opengl(hand, clip, || ortho(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .op_f32(coordinates::PROJECT, |(m, point)| Matrix4::from(m).transform_point(point.into()).into())
        .op_f32(coordinates::UNPROJECT_PERSPECTIVE, unproject)
        .op_f32(coordinates::UNPROJECT_ORTHOGRAPHIC, unproject)
        .form(
            "Decomposed",
            Subject::f32().op_f32(coordinates::LOOK_AT, |(hand, gaze)| Matrix4::from(look::<Pose>(hand, gaze)).into()),
        )
}

pub(super) fn transforms() -> Subject {
    macro_rules! square {
        ($M:ident: $transpose:ident $multiply:ident $determinant:ident $try_inverse:ident) => {
            Subject::f32()
                .op_f32(transforms::$transpose, |m| $M::from(m).transpose().into())
                .op_f32(transforms::$multiply, |(a, b)| ($M::from(a) * $M::from(b)).into())
                .op_f32(transforms::$determinant, |m| $M::from(m).determinant())
                .op_f32(transforms::$try_inverse, |m| $M::from(m).invert().map(Into::into))
                .form(
                    "in place",
                    Subject::f32().op_f32(transforms::$transpose, |m| edited($M::from(m), $M::transpose_self).into()),
                )
        };
    }
    Subject::f32()
        .op_f32(transforms::COMPOSE, |Parts { scale: [x, y, z], rotation, translation }| {
            let rigid = Matrix4::from(read(Similarity { scale: 1.0, rotation, translation }));
            (rigid * Matrix4::from_nonuniform_scale(x, y, z)).into()
        })
        .op_f32(transforms::AFFINE_MULTIPLY, |(a, b)| Matrix4::from(a).concat(&b.into()).into())
        .op_f32(transforms::AFFINE_INVERSE, |m| {
            Matrix4::from(m).inverse_transform().map_or([[f32::NAN; 4]; 4], Into::into)
        })
        .op_f32(transforms::TRANSFORM_POINT, |(m, point)| Matrix4::from(m).transform_point(point.into()).into())
        .op_f32(transforms::TRANSFORM_VECTOR, |(m, vector)| Matrix4::from(m).transform_vector(vector.into()).into())
        .op_f32(transforms::COMPOSE_2D, |parts @ Parts2d { scale: [x, y], .. }| {
            (Matrix3::from(flat(1.0, parts)) * Matrix3::from_nonuniform_scale(x, y)).into()
        })
        .op_f32(transforms::AFFINE_MULTIPLY_2D, |(a, b)| {
            Transform::<Point2<f32>>::concat(&Matrix3::from(a), &b.into()).into()
        })
        .op_f32(transforms::AFFINE_INVERSE_2D, |m| {
            Transform::<Point2<f32>>::inverse_transform(&Matrix3::from(m)).map_or([[f32::NAN; 3]; 3], Into::into)
        })
        .op_f32(transforms::TRANSFORM_POINT_2D, |(m, point)| {
            Matrix3::from(m).transform_point(Point2::from(point)).into()
        })
        .op_f32(transforms::SIMILARITY_MATRIX_2D, |parts| Matrix3::from(flat(parts.scale[0], parts)).into())
        .op_f32(transforms::SIMILARITY_INVERSE_POINT_2D, |(parts, point)| {
            flat(parts.scale[0], parts)
                .inverse_transform()
                .map_or([f32::NAN; 2], |inverse| inverse.transform_point(point.into()).into())
        })
        .op_f32(transforms::SIMILARITY_POINT, |(pose, point)| read(pose).transform_point(point.into()).into())
        .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(read(a).concat(&read(b))))
        .op_f32(transforms::SIMILARITY_INVERSE, |pose| {
            read(pose).inverse_transform().map_or(Similarity { scale: f32::NAN, ..pose }, write)
        })
        .form("Matrix2", square!(Matrix2: TRANSPOSE_2X2 MULTIPLY_2X2 DETERMINANT_2X2 TRY_INVERSE_2X2))
        .form("Matrix3", square!(Matrix3: TRANSPOSE_3X3 MULTIPLY_3X3 DETERMINANT_3X3 TRY_INVERSE_3X3))
        .form("Matrix4", square!(Matrix4: TRANSPOSE_4X4 MULTIPLY_4X4 DETERMINANT_4X4 TRY_INVERSE_4X4))
        .form(
            "in place",
            Subject::f32()
                .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(edited(read(a), |a| a.concat_self(&read(b))))),
        )
}

fn flat(scale: f32, parts: Parts2d<f32>) -> Decomposed<Vector2<f32>, Basis2<f32>> {
    Decomposed { scale, rot: Basis2::from_angle(Rad(parts.angle)), disp: parts.translation.into() }
}

fn read(Similarity { scale, rotation: [x, y, z, w], translation }: Similarity<f32>) -> Pose {
    Pose { scale, rot: Quaternion::new(w, x, y, z), disp: translation.into() }
}

fn write(Pose { scale, rot, disp }: Pose) -> Similarity<f32> {
    Similarity { scale, rotation: rot.v.extend(rot.s).into(), translation: disp.into() }
}
