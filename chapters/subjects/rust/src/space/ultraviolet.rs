//! ultraviolet, whose two releases have the same interface.
//!
//! Its Y-down projection modules are left out: the contract's view space has Y up.

/// The operations of ch01.
macro_rules! cameras {
    () => {
        pub(crate) fn coordinates() -> Subject {
            use coordinates::{Clip, Gaze, Handedness};
            use projection::{lh_yup, rh_yup};

            fn unproject((m, ndc): (Matrix<4>, [f32; 3])) -> [f32; 3] {
                read4(m).inversed().transform_point3(ndc.into()).into()
            }
            Subject::f32()
                .op_f32(coordinates::LOOK_AT, |(hand, Gaze { eye, target, up })| {
                    let look = if hand == Handedness::Right { Mat4::look_at } else { Mat4::look_at_lh };
                    write4(look(eye.into(), target.into(), up.into()))
                })
                .try_op_f32(coordinates::PERSPECTIVE, |(hand, clip, l)| cameras!(hand, clip, (l.fov_y, l.aspect, l.near, l.far),
                    OpenGl perspective_gl, DirectX perspective_wgpu_dx, Vulkan perspective_vk))
                .try_op_f32(coordinates::PERSPECTIVE_INFINITE, |(hand, clip, l)| cameras!(hand, clip, (l.fov_y, l.aspect, l.near),
                    OpenGl perspective_infinite_z_gl, DirectX perspective_infinite_z_wgpu_dx, Vulkan perspective_infinite_z_vk))
                .try_op_f32(coordinates::PERSPECTIVE_REVERSED, |(hand, clip, l)| cameras!(hand, clip, (l.fov_y, l.aspect, l.near, l.far),
                    DirectX perspective_reversed_z_wgpu_dx_gl, Vulkan perspective_reversed_z_vk))
                .try_op_f32(coordinates::PERSPECTIVE_INFINITE_REVERSED, |(hand, clip, l)| cameras!(hand, clip, (l.fov_y, l.aspect, l.near),
                    DirectX perspective_reversed_infinite_z_wgpu_dx_gl, Vulkan perspective_reversed_infinite_z_vk))
                .try_op_f32(coordinates::ORTHOGRAPHIC, |(hand, clip, b)| cameras!(hand, clip, (b.left, b.right, b.bottom, b.top, b.near, b.far),
                    OpenGl orthographic_gl, DirectX orthographic_wgpu_dx, Vulkan orthographic_vk))
                .op_f32(coordinates::PROJECT, |(m, point)| read4(m).transform_point3(point.into()).into())
                .op_f32(coordinates::UNPROJECT_PERSPECTIVE, unproject)
                .op_f32(coordinates::UNPROJECT_ORTHOGRAPHIC, unproject)
        }
    };
    ($hand:ident, $clip:ident, $arguments:tt, $($Clip:ident $function:ident),+) => {
        match ($hand, $clip) {
            $(
                (Handedness::Right, Clip::$Clip) => Ok(write4(rh_yup::$function $arguments)),
                (Handedness::Left, Clip::$Clip) => Ok(write4(lh_yup::$function $arguments)),
            )+
            _ => Err(Decline::Unsupported),
        }
    };
}

/// One size of matrix. Only the transpose goes through `From`, so that a slip there fails one gate and not all.
macro_rules! square {
    ($M:ident $n:literal $read:ident $write:ident) => {
        fn $read(m: Matrix<$n>) -> $M {
            $M { cols: m.map(Into::into) }
        }

        fn $write(m: $M) -> Matrix<$n> {
            m.cols.map(Into::into)
        }
    };
    ($M:ident $read:ident $write:ident: $transpose:ident $multiply:ident $determinant:ident $inverse:ident) => {
        Subject::f32()
            .op_f32(transforms::$transpose, |m| $write($M::from(m).transposed()))
            .op_f32(transforms::$multiply, |(a, b)| $write($read(a) * $read(b)))
            .op_f32(transforms::$determinant, |m| $read(m).determinant())
            .op_f32(transforms::$inverse, |m| $write($read(m).inversed()))
            .form(
                "in place",
                Subject::f32()
                    .op_f32(transforms::$transpose, |m| $write(edited($read(m), $M::transpose)))
                    .op_f32(transforms::$inverse, |m| $write(edited($read(m), $M::inverse))),
            )
    };
}

/// The operations of ch04.
macro_rules! transforms {
    () => {
        square!(Mat2 2 read2 write2);
        square!(Mat3 3 read3 write3);
        square!(Mat4 4 read4 write4);

        fn read(pose: Similarity<f32>) -> Similarity3 {
            Similarity3::new(pose.translation.into(), Rotor3::from_quaternion_array(pose.rotation), pose.scale)
        }

        fn write(pose: Similarity3) -> Similarity<f32> {
            let rotation = pose.rotation.into_quaternion_array();
            Similarity { scale: pose.scale, rotation, translation: pose.translation.into() }
        }

        fn flat(Parts2d { scale, angle, translation }: Parts2d<f32>) -> Similarity2 {
            Similarity2::new(translation.into(), Rotor2::from_angle(angle), scale[0])
        }

        fn rigid(pose: Similarity<f32>) -> Isometry3 {
            Isometry3::new(pose.translation.into(), Rotor3::from_quaternion_array(pose.rotation))
        }

        fn write_rigid(pose: Isometry3) -> Similarity<f32> {
            write(Similarity3::new(pose.translation, pose.rotation, 1.0))
        }

        pub(crate) fn transforms() -> Subject {
            Subject::f32()
                .op_f32(transforms::COMPOSE, |Parts { scale, rotation, translation }| {
                    let rigid = rigid(Similarity { scale: 1.0, rotation, translation });
                    write4(rigid.into_homogeneous_matrix() * Mat4::from_nonuniform_scale(scale.into()))
                })
                .op_f32(transforms::AFFINE_MULTIPLY, |(a, b)| write4(read4(a) * read4(b)))
                .op_f32(transforms::AFFINE_INVERSE, |m| write4(read4(m).inversed()))
                .op_f32(transforms::TRANSFORM_POINT, |(m, point)| read4(m).transform_point3(point.into()).into())
                .op_f32(transforms::TRANSFORM_VECTOR, |(m, vector)| read4(m).transform_vec3(vector.into()).into())
                .op_f32(transforms::COMPOSE_2D, |Parts2d { scale, angle, translation }| {
                    let linear = Mat3::from_rotation_homogeneous(angle) * Mat3::from_nonuniform_scale_homogeneous(scale.into());
                    write3(Mat3::from_translation(translation.into()) * linear)
                })
                .op_f32(transforms::AFFINE_MULTIPLY_2D, |(a, b)| write3(read3(a) * read3(b)))
                .op_f32(transforms::AFFINE_INVERSE_2D, |m| write3(read3(m).inversed()))
                .op_f32(transforms::TRANSFORM_POINT_2D, |(m, point)| read3(m).transform_point2(point.into()).into())
                .op_f32(transforms::SIMILARITY_MATRIX_2D, |parts| write3(flat(parts).into_homogeneous_matrix()))
                .op_f32(transforms::SIMILARITY_INVERSE_POINT_2D, |(parts, point)| flat(parts).inversed().transform_vec(point.into()).into())
                .op_f32(transforms::SIMILARITY_POINT, |(pose, point)| read(pose).transform_vec(point.into()).into())
                .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(read(a) * read(b)))
                .op_f32(transforms::SIMILARITY_INVERSE, |pose| write(read(pose).inversed()))
                .op_f32(transforms::ISOMETRY_DECOMPOSE, |m| write_rigid(read4(m).into_isometry()))
                .op_f32(transforms::ISOMETRY_MULTIPLY, |(a, b)| write_rigid(rigid(a) * rigid(b)))
                .op_f32(transforms::ISOMETRY_INVERSE, |pose| write_rigid(rigid(pose).inversed()))
                .op_f32(transforms::PREPEND_SCALE, |(pose, by)| write(edited(read(pose), |pose| pose.prepend_scaling(by))))
                .op_f32(transforms::PREPEND_ROTATION, |(pose, by)| write(edited(read(pose), |pose| pose.prepend_rotation(Rotor3::from_quaternion_array(by)))))
                .op_f32(transforms::PREPEND_TRANSLATION, |(pose, by)| write(edited(read(pose), |pose| pose.prepend_translation(by.into()))))
                .op_f32(transforms::APPEND_SCALE, |(pose, by)| write(edited(read(pose), |pose| pose.append_scaling(by))))
                .op_f32(transforms::APPEND_ROTATION, |(pose, by)| write(edited(read(pose), |pose| pose.append_rotation(Rotor3::from_quaternion_array(by)))))
                .op_f32(transforms::APPEND_TRANSLATION, |(pose, by)| write(edited(read(pose), |pose| pose.append_translation(by.into()))))
                .form("Mat2", square!(Mat2 read2 write2: TRANSPOSE_2X2 MULTIPLY_2X2 DETERMINANT_2X2 INVERSE_2X2))
                .form("Mat3", square!(Mat3 read3 write3: TRANSPOSE_3X3 MULTIPLY_3X3 DETERMINANT_3X3 INVERSE_3X3))
                .form("Mat4", square!(Mat4 read4 write4: TRANSPOSE_4X4 MULTIPLY_4X4 DETERMINANT_4X4 INVERSE_4X4))
                .form("in place", Subject::f32()
                        .op_f32(transforms::SIMILARITY_MULTIPLY, |(a, b)| write(edited(read(a), |a| a.prepend_similarity(read(b)))))
                        .op_f32(transforms::SIMILARITY_INVERSE, |pose| write(edited(read(pose), Similarity3::inverse)))
                        .op_f32(transforms::ISOMETRY_MULTIPLY, |(a, b)| write_rigid(edited(rigid(b), |b| b.append_isometry(rigid(a)))))
                        .op_f32(transforms::ISOMETRY_INVERSE, |pose| write_rigid(edited(rigid(pose), Isometry3::inverse))))
                .form("into_homogeneous_matrix", Subject::f32().op_f32(transforms::SIMILARITY_POINT, |(pose, point)| {
                        read(pose).into_homogeneous_matrix().transform_point3(point.into()).into()
                    }))
        }
    };
}

macro_rules! release {
    ($module:ident $library:ident) => {
        pub(super) mod $module {
            use ::$library::*;
            use driftlab_chapters::ops::coordinates;
            use driftlab_chapters::ops::transforms::{self, Parts, Parts2d, Similarity};

            use crate::space::{Matrix, edited};
            use crate::{Decline, Subject};

            cameras!();
            transforms!();
        }
    };
}

release!(newest ultraviolet);
release!(v0_9 ultraviolet_0_9);
