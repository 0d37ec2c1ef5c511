//! glam's operations, as macros over whichever release's types are in scope.
//!
//! `driftlab-libraries` compiles this file too, so that old releases are called exactly as the current one is.

/// The operations of ch04. `since` names the first release with an adapter that has them.
macro_rules! glam_transforms {
    () => {
        glam_transforms!(@square Mat2: transpose_2x2 multiply_2x2 determinant_2x2 inverse_2x2)
            .or(glam_transforms!(@square Mat3: transpose_3x3 multiply_3x3 determinant_3x3 inverse_3x3))
            .or(glam_transforms!(@square Mat4: transpose_4x4 multiply_4x4 determinant_4x4 inverse_4x4))
            .or(glam_transforms!(@solid Mat4, std::convert::identity))
            .or(glam_transforms!(@flat Mat3, std::convert::identity))
    };
    (since 0.28) => {
        Operations::new()
            .number_over_matrix(|number, m| (number / Mat4::from_cols_array_2d(&m)).to_cols_array_2d())
            .decompose_2d(|m| {
                let affine = Affine2::from_mat3(Mat3::from_cols_array_2d(&m));
                let (scale, angle, translation) = affine.to_scale_angle_translation();
                Parts2d { scale: scale.into(), angle, translation: translation.into() }
            })
    };
    (since 0.33) => {
        glam_transforms!(@checked Mat2: try_inverse_2x2)
            .or(glam_transforms!(@checked Mat3: try_inverse_3x3))
            .or(glam_transforms!(@checked Mat4: try_inverse_4x4))
    };
    (forms) => {
        vec![
            ("Mat3A", glam_transforms!(@square Mat3A: transpose_3x3 multiply_3x3 determinant_3x3 inverse_3x3)),
            ("Mat3A", glam_transforms!(@flat Mat3A, Mat3A::from)),
            ("Affine2", glam_transforms!(@flat Affine2, Affine2::from_mat3)),
            ("Affine3A", glam_transforms!(@solid Affine3A, Affine3A::from_mat4)),
            ("Mat4 with Vec3A", glam_transforms!(@aligned std::convert::identity)),
            ("Affine3A with Vec3A", glam_transforms!(@aligned Affine3A::from_mat4)),
            ("Mat2 *=", glam_transforms!(@assign Mat2: multiply_2x2)),
            ("Mat3 *=", glam_transforms!(@assign Mat3: multiply_3x3)),
            ("Mat3A *=", glam_transforms!(@assign Mat3A: multiply_3x3)),
            ("Mat4 *=", glam_transforms!(@assign Mat4: multiply_4x4)),
        ]
    };
    (forms since 0.33) => {
        vec![
            ("Mat3A", glam_transforms!(@checked Mat3A: try_inverse_3x3)),
            ("Affine3", glam_transforms!(@solid Affine3, Affine3::from_mat4)),
            ("Affine3A *=", Operations::new().affine_multiply(|a, b| {
                let [mut a, b] = [a, b].map(|m| Affine3A::from_mat4(Mat4::from_cols_array_2d(&m)));
                a *= b;
                Mat4::from(a).to_cols_array_2d()
            })),
        ]
    };
    (@square $M:ident: $transpose:ident $multiply:ident $determinant:ident $inverse:ident) => {
        Operations::new()
            .$transpose(|m| $M::from_cols_array_2d(&m).transpose().to_cols_array_2d())
            .$multiply(|a, b| ($M::from_cols_array_2d(&a) * $M::from_cols_array_2d(&b)).to_cols_array_2d())
            .$determinant(|m| $M::from_cols_array_2d(&m).determinant())
            .$inverse(|m| $M::from_cols_array_2d(&m).inverse().to_cols_array_2d())
    };
    (@checked $M:ident: $try_inverse:ident) => {
        Operations::new().$try_inverse(|m| Some($M::from_cols_array_2d(&m).try_inverse()?.to_cols_array_2d()))
    };
    (@assign $M:ident: $multiply:ident) => {
        Operations::new().$multiply(|a, b| {
            let mut product = $M::from_cols_array_2d(&a);
            product *= $M::from_cols_array_2d(&b);
            product.to_cols_array_2d()
        })
    };
    (@solid $T:ident, $from_mat4:path) => {{
        fn read(m: [[f32; 4]; 4]) -> $T {
            $from_mat4(Mat4::from_cols_array_2d(&m))
        }
        fn write(transform: $T) -> [[f32; 4]; 4] {
            Mat4::from(transform).to_cols_array_2d()
        }
        Operations::new()
            .compose(|Parts { scale, rotation, translation }| {
                let rotation = Quat::from_array(rotation);
                write($T::from_scale_rotation_translation(scale.into(), rotation, translation.into()))
            })
            .decompose(|m| {
                let (scale, rotation, translation) = read(m).to_scale_rotation_translation();
                Parts { scale: scale.into(), rotation: rotation.into(), translation: translation.into() }
            })
            .affine_multiply(|a, b| write(read(a) * read(b)))
            .affine_inverse(|m| write(read(m).inverse()))
            .transform_point(|m, point| read(m).transform_point3(Vec3::from(point)).into())
            .transform_vector(|m, vector| read(m).transform_vector3(Vec3::from(vector)).into())
    }};
    (@aligned $from_mat4:path) => {
        Operations::new()
            .transform_point(|m, v| $from_mat4(Mat4::from_cols_array_2d(&m)).transform_point3a(Vec3A::from(v)).into())
            .transform_vector(|m, v| $from_mat4(Mat4::from_cols_array_2d(&m)).transform_vector3a(Vec3A::from(v)).into())
    };
    (@flat $T:ident, $from_mat3:path) => {{
        fn read(m: [[f32; 3]; 3]) -> $T {
            $from_mat3(Mat3::from_cols_array_2d(&m))
        }
        fn write(transform: $T) -> [[f32; 3]; 3] {
            Mat3::from(transform).to_cols_array_2d()
        }
        Operations::new()
            .compose_2d(|Parts2d { scale, angle, translation }| {
                write($T::from_scale_angle_translation(scale.into(), angle, translation.into()))
            })
            .affine_multiply_2d(|a, b| write(read(a) * read(b)))
            .affine_inverse_2d(|m| write(read(m).inverse()))
            .transform_point_2d(|m, point| read(m).transform_point2(Vec2::from(point)).into())
    }};
}

/// The operations of ch01: those of every release, and those of the `camera` module that came with 0.33.2.
macro_rules! glam_coordinates {
    () => {{
        fn unproject(m: [[f32; 4]; 4], ndc: [f32; 3]) -> [f32; 3] {
            Mat4::from_cols_array_2d(&m).inverse().project_point3(Vec3::from(ndc)).into()
        }
        Operations::new()
            .project(|m, point| Mat4::from_cols_array_2d(&m).project_point3(Vec3::from(point)).into())
            .unproject_perspective(unproject)
            .unproject_orthographic(unproject)
    }};
    (camera) => {
        glam_coordinates!(@view look_at look_at_mat4 Mat4::from)
            .or(glam_coordinates!(@view look_rotation look_at_mat3 Mat3::from))
            .perspective(|hand, clip, l| {
                glam_coordinates!(@pick hand clip perspective(l.fov_y, l.aspect, l.near, l.far): OpenGl opengl)
            })
            .perspective_infinite(|hand, clip, l| {
                glam_coordinates!(@pick hand clip perspective_infinite(l.fov_y, l.aspect, l.near):)
            })
            .perspective_infinite_reversed(|hand, clip, l| {
                glam_coordinates!(@pick hand clip perspective_infinite_reverse(l.fov_y, l.aspect, l.near):)
            })
            .frustum(|hand, clip, b| {
                glam_coordinates!(@pick hand clip frustum(b.left, b.right, b.bottom, b.top, b.near, b.far): OpenGl opengl)
            })
            .orthographic(|hand, clip, b| {
                glam_coordinates!(@pick hand clip orthographic(b.left, b.right, b.bottom, b.top, b.near, b.far): OpenGl opengl)
            })
    };
    (camera forms) => {
        vec![
            ("Affine3", glam_coordinates!(@view look_at look_at_affine3 Mat4::from)),
            ("Affine3A", glam_coordinates!(@view look_at look_at_affine3a Mat4::from)),
            ("Mat3A", glam_coordinates!(@view look_rotation look_at_mat3a Mat3::from)),
            ("Quat", glam_coordinates!(@view look_rotation look_at_quat Mat3::from_quat)),
            ("Vec3A", Operations::new().project(|m, point| {
                Mat4::from_cols_array_2d(&m).project_point3a(Vec3A::from(point)).into()
            })),
        ]
    };
    (@view $operation:ident $function:ident $to_matrix:path) => {
        Operations::new().$operation(|hand, Gaze { eye, target, up }| {
            let look = match hand {
                Handedness::Right => camera::rh::view::$function,
                Handedness::Left => camera::lh::view::$function,
            };
            $to_matrix(look(eye.into(), target.into(), up.into())).to_cols_array_2d()
        })
    };
    (@pick $hand:ident $clip:ident $function:ident $arguments:tt: $($Clip:ident $module:ident)?) => {
        match ($hand, $clip) {
            (Handedness::Right, Clip::DirectX) => Some(camera::rh::proj::directx::$function $arguments),
            (Handedness::Left, Clip::DirectX) => Some(camera::lh::proj::directx::$function $arguments),
            (Handedness::Right, Clip::Vulkan) => Some(camera::rh::proj::vulkan::$function $arguments),
            (Handedness::Left, Clip::Vulkan) => Some(camera::lh::proj::vulkan::$function $arguments),
            $(
                (Handedness::Right, Clip::$Clip) => Some(camera::rh::proj::$module::$function $arguments),
                (Handedness::Left, Clip::$Clip) => Some(camera::lh::proj::$module::$function $arguments),
            )?
            #[allow(unreachable_patterns, reason = "outside its crate, `Clip` may have more variants")]
            _ => None,
        }
        .map(|m| m.to_cols_array_2d())
    };
}
