//! cgmath. Where an inverse that exists comes back as `None`, the contract is given NaN.

use ::cgmath::{
    Basis2, Decomposed, Matrix as _, Matrix2, Matrix3, Matrix4, Point2, Point3, Quaternion, Rad, Rotation2,
    SquareMatrix, Transform, Vector2, Vector3, frustum, ortho, perspective,
};
use driftlab_chapters::coordinates::{self, Gaze, Handedness};
use driftlab_chapters::transforms::{Matrix, Operations, Parts, Parts2d, Similarity};

use super::{edited, is_opengl};

type Pose = Decomposed<Vector3<f32>, Quaternion<f32>>;

pub(super) fn coordinates() -> coordinates::Operations {
    fn look<T: Transform<Point3<f32>>>(hand: Handedness, Gaze { eye, target, up }: Gaze) -> T {
        let look = if hand == Handedness::Right { T::look_at_rh } else { T::look_at_lh };
        look(eye.into(), target.into(), up.into())
    }
    fn unproject(m: Matrix<4>, ndc: [f32; 3]) -> [f32; 3] {
        Matrix4::from(m).invert().map_or([f32::NAN; 3], |back| back.transform_point(ndc.into()).into())
    }
    coordinates::Operations::new()
        .look_at(|hand, gaze| look::<Matrix4<f32>>(hand, gaze).into())
        .look_rotation(|hand, gaze| look::<Matrix3<f32>>(hand, gaze).into())
        .perspective(|hand, clip, l| {
            is_opengl(hand, clip).then(|| perspective(Rad(l.fov_y), l.aspect, l.near, l.far).into())
        })
        .frustum(|hand, clip, b| {
            is_opengl(hand, clip).then(|| frustum(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .orthographic(|hand, clip, b| {
            is_opengl(hand, clip).then(|| ortho(b.left, b.right, b.bottom, b.top, b.near, b.far).into())
        })
        .project(|m, point| Matrix4::from(m).transform_point(point.into()).into())
        .unproject_perspective(unproject)
        .unproject_orthographic(unproject)
        .forms(|| {
            let decomposed =
                coordinates::Operations::new().look_at(|hand, gaze| Matrix4::from(look::<Pose>(hand, gaze)).into());
            vec![("Decomposed", decomposed)]
        })
}

pub(super) fn transforms() -> Operations {
    macro_rules! square {
        ($M:ident: $transpose:ident $multiply:ident $determinant:ident $try_inverse:ident) => {
            Operations::new()
                .$transpose(|m| $M::from(m).transpose().into())
                .$multiply(|a, b| ($M::from(a) * $M::from(b)).into())
                .$determinant(|m| $M::from(m).determinant())
                .$try_inverse(|m| $M::from(m).invert().map(Into::into))
                .forms(|| {
                    vec![("in place", Operations::new().$transpose(|m| edited($M::from(m), $M::transpose_self).into()))]
                })
        };
    }
    Operations::new()
        .compose(|Parts { scale: [x, y, z], rotation, translation }| {
            let rigid = Matrix4::from(read(Similarity { scale: 1.0, rotation, translation }));
            (rigid * Matrix4::from_nonuniform_scale(x, y, z)).into()
        })
        .affine_multiply(|a, b| Matrix4::from(a).concat(&b.into()).into())
        .affine_inverse(|m| Matrix4::from(m).inverse_transform().map_or([[f32::NAN; 4]; 4], Into::into))
        .transform_point(|m, point| Matrix4::from(m).transform_point(point.into()).into())
        .transform_vector(|m, vector| Matrix4::from(m).transform_vector(vector.into()).into())
        .compose_2d(|parts @ Parts2d { scale: [x, y], .. }| {
            (Matrix3::from(flat(1.0, parts)) * Matrix3::from_nonuniform_scale(x, y)).into()
        })
        .affine_multiply_2d(|a, b| Transform::<Point2<f32>>::concat(&Matrix3::from(a), &b.into()).into())
        .affine_inverse_2d(|m| {
            Transform::<Point2<f32>>::inverse_transform(&Matrix3::from(m)).map_or([[f32::NAN; 3]; 3], Into::into)
        })
        .transform_point_2d(|m, point| Matrix3::from(m).transform_point(Point2::from(point)).into())
        .similarity_matrix_2d(|parts| Matrix3::from(flat(parts.scale[0], parts)).into())
        .similarity_inverse_point_2d(|parts, point| {
            flat(parts.scale[0], parts)
                .inverse_transform()
                .map_or([f32::NAN; 2], |inverse| inverse.transform_point(point.into()).into())
        })
        .similarity_point(|pose, point| read(pose).transform_point(point.into()).into())
        .similarity_multiply(|a, b| write(read(a).concat(&read(b))))
        .similarity_inverse(|pose| read(pose).inverse_transform().map_or(Similarity { scale: f32::NAN, ..pose }, write))
        .forms(|| {
            let in_place =
                Operations::new().similarity_multiply(|a, b| write(edited(read(a), |a| a.concat_self(&read(b)))));
            vec![
                ("Matrix2", square!(Matrix2: transpose_2x2 multiply_2x2 determinant_2x2 try_inverse_2x2)),
                ("Matrix3", square!(Matrix3: transpose_3x3 multiply_3x3 determinant_3x3 try_inverse_3x3)),
                ("Matrix4", square!(Matrix4: transpose_4x4 multiply_4x4 determinant_4x4 try_inverse_4x4)),
                ("in place", in_place),
            ]
        })
}

fn flat(scale: f32, parts: Parts2d) -> Decomposed<Vector2<f32>, Basis2<f32>> {
    Decomposed { scale, rot: Basis2::from_angle(Rad(parts.angle)), disp: parts.translation.into() }
}

fn read(Similarity { scale, rotation: [x, y, z, w], translation }: Similarity) -> Pose {
    Pose { scale, rot: Quaternion::new(w, x, y, z), disp: translation.into() }
}

fn write(Pose { scale, rot, disp }: Pose) -> Similarity {
    Similarity { scale, rotation: rot.v.extend(rot.s).into(), translation: disp.into() }
}
