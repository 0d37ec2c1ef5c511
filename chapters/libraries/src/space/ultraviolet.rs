//! ultraviolet, whose two releases have the same interface.
//!
//! Its Y-down projection modules are left out: the contract's view space has Y up.

/// The operations of ch01.
macro_rules! cameras {
    () => {
        pub(crate) fn coordinates() -> coordinates::Operations {
            use coordinates::{Clip, Gaze, Handedness, Operations};
            use projection::{lh_yup, rh_yup};

            fn unproject(m: Matrix<4>, ndc: [f32; 3]) -> [f32; 3] {
                read4(m).inversed().transform_point3(ndc.into()).into()
            }
            Operations::new()
                .look_at(|hand, Gaze { eye, target, up }| {
                    let look = if hand == Handedness::Right { Mat4::look_at } else { Mat4::look_at_lh };
                    write4(look(eye.into(), target.into(), up.into()))
                })
                .perspective(|hand, clip, l| cameras!(hand, clip, (l.fov_y, l.aspect, l.near, l.far),
                    OpenGl perspective_gl, DirectX perspective_wgpu_dx, Vulkan perspective_vk))
                .perspective_infinite(|hand, clip, l| cameras!(hand, clip, (l.fov_y, l.aspect, l.near),
                    OpenGl perspective_infinite_z_gl, DirectX perspective_infinite_z_wgpu_dx, Vulkan perspective_infinite_z_vk))
                .perspective_reversed(|hand, clip, l| cameras!(hand, clip, (l.fov_y, l.aspect, l.near, l.far),
                    DirectX perspective_reversed_z_wgpu_dx_gl, Vulkan perspective_reversed_z_vk))
                .perspective_infinite_reversed(|hand, clip, l| cameras!(hand, clip, (l.fov_y, l.aspect, l.near),
                    DirectX perspective_reversed_infinite_z_wgpu_dx_gl, Vulkan perspective_reversed_infinite_z_vk))
                .orthographic(|hand, clip, b| cameras!(hand, clip, (b.left, b.right, b.bottom, b.top, b.near, b.far),
                    OpenGl orthographic_gl, DirectX orthographic_wgpu_dx, Vulkan orthographic_vk))
                .project(|m, point| read4(m).transform_point3(point.into()).into())
                .unproject_perspective(unproject)
                .unproject_orthographic(unproject)
        }
    };
    ($hand:ident, $clip:ident, $arguments:tt, $($Clip:ident $function:ident),+) => {
        match ($hand, $clip) {
            $(
                (Handedness::Right, Clip::$Clip) => Some(write4(rh_yup::$function $arguments)),
                (Handedness::Left, Clip::$Clip) => Some(write4(lh_yup::$function $arguments)),
            )+
            _ => None,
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
        Operations::new()
            .$transpose(|m| $write($M::from(m).transposed()))
            .$multiply(|a, b| $write($read(a) * $read(b)))
            .$determinant(|m| $read(m).determinant())
            .$inverse(|m| $write($read(m).inversed()))
            .forms(|| {
                let in_place = Operations::new()
                    .$transpose(|m| $write(edited($read(m), $M::transpose)))
                    .$inverse(|m| $write(edited($read(m), $M::inverse)));
                vec![("in place", in_place)]
            })
    };
}

/// The operations of ch04.
macro_rules! transforms {
    () => {
        square!(Mat2 2 read2 write2);
        square!(Mat3 3 read3 write3);
        square!(Mat4 4 read4 write4);

        fn read(pose: Similarity) -> Similarity3 {
            Similarity3::new(pose.translation.into(), Rotor3::from_quaternion_array(pose.rotation), pose.scale)
        }

        fn write(pose: Similarity3) -> Similarity {
            let rotation = pose.rotation.into_quaternion_array();
            Similarity { scale: pose.scale, rotation, translation: pose.translation.into() }
        }

        fn flat(Parts2d { scale, angle, translation }: Parts2d) -> Similarity2 {
            Similarity2::new(translation.into(), Rotor2::from_angle(angle), scale[0])
        }

        fn rigid(pose: Similarity) -> Isometry3 {
            Isometry3::new(pose.translation.into(), Rotor3::from_quaternion_array(pose.rotation))
        }

        fn write_rigid(pose: Isometry3) -> Similarity {
            write(Similarity3::new(pose.translation, pose.rotation, 1.0))
        }

        pub(crate) fn transforms() -> Operations {
            Operations::new()
                .compose(|Parts { scale, rotation, translation }| {
                    let rigid = rigid(Similarity { scale: 1.0, rotation, translation });
                    write4(rigid.into_homogeneous_matrix() * Mat4::from_nonuniform_scale(scale.into()))
                })
                .affine_multiply(|a, b| write4(read4(a) * read4(b)))
                .affine_inverse(|m| write4(read4(m).inversed()))
                .transform_point(|m, point| read4(m).transform_point3(point.into()).into())
                .transform_vector(|m, vector| read4(m).transform_vec3(vector.into()).into())
                .compose_2d(|Parts2d { scale, angle, translation }| {
                    let linear = Mat3::from_rotation_homogeneous(angle) * Mat3::from_nonuniform_scale_homogeneous(scale.into());
                    write3(Mat3::from_translation(translation.into()) * linear)
                })
                .affine_multiply_2d(|a, b| write3(read3(a) * read3(b)))
                .affine_inverse_2d(|m| write3(read3(m).inversed()))
                .transform_point_2d(|m, point| read3(m).transform_point2(point.into()).into())
                .similarity_matrix_2d(|parts| write3(flat(parts).into_homogeneous_matrix()))
                .similarity_inverse_point_2d(|parts, point| flat(parts).inversed().transform_vec(point.into()).into())
                .similarity_point(|pose, point| read(pose).transform_vec(point.into()).into())
                .similarity_multiply(|a, b| write(read(a) * read(b)))
                .similarity_inverse(|pose| write(read(pose).inversed()))
                .isometry_decompose(|m| write_rigid(read4(m).into_isometry()))
                .isometry_multiply(|a, b| write_rigid(rigid(a) * rigid(b)))
                .isometry_inverse(|pose| write_rigid(rigid(pose).inversed()))
                .prepend_scale(|pose, by| write(edited(read(pose), |pose| pose.prepend_scaling(by))))
                .prepend_rotation(|pose, by| write(edited(read(pose), |pose| pose.prepend_rotation(Rotor3::from_quaternion_array(by)))))
                .prepend_translation(|pose, by| write(edited(read(pose), |pose| pose.prepend_translation(by.into()))))
                .append_scale(|pose, by| write(edited(read(pose), |pose| pose.append_scaling(by))))
                .append_rotation(|pose, by| write(edited(read(pose), |pose| pose.append_rotation(Rotor3::from_quaternion_array(by)))))
                .append_translation(|pose, by| write(edited(read(pose), |pose| pose.append_translation(by.into()))))
                .forms(|| {
                    let in_place = Operations::new()
                        .similarity_multiply(|a, b| write(edited(read(a), |a| a.prepend_similarity(read(b)))))
                        .similarity_inverse(|pose| write(edited(read(pose), Similarity3::inverse)))
                        .isometry_multiply(|a, b| write_rigid(edited(rigid(b), |b| b.append_isometry(rigid(a)))))
                        .isometry_inverse(|pose| write_rigid(edited(rigid(pose), Isometry3::inverse)));
                    let by_matrix = Operations::new().similarity_point(|pose, point| {
                        read(pose).into_homogeneous_matrix().transform_point3(point.into()).into()
                    });
                    vec![
                        ("Mat2", square!(Mat2 read2 write2: transpose_2x2 multiply_2x2 determinant_2x2 inverse_2x2)),
                        ("Mat3", square!(Mat3 read3 write3: transpose_3x3 multiply_3x3 determinant_3x3 inverse_3x3)),
                        ("Mat4", square!(Mat4 read4 write4: transpose_4x4 multiply_4x4 determinant_4x4 inverse_4x4)),
                        ("in place", in_place),
                        ("into_homogeneous_matrix", by_matrix),
                    ]
                })
        }
    };
}

macro_rules! release {
    ($module:ident $library:ident) => {
        pub(super) mod $module {
            use ::$library::*;
            use driftlab_chapters::coordinates;
            use driftlab_chapters::transforms::{Matrix, Operations, Parts, Parts2d, Similarity};

            use crate::space::edited;

            cameras!();
            transforms!();
        }
    };
}

release!(newest ultraviolet);
release!(v0_9 ultraviolet_0_9);
