//! Old releases of glam. Each has the operations of the one before, and the macros name the types in scope.

/// `$type::from(first).$method(rest.into(), ..).into()`, as a function over arrays.
macro_rules! call {
    ($type:ident.rotate_towards $arguments:tt) => {
        nan_on_panic!($type)
    };
    ($type:ident.$method:ident($($rest:ident),*)) => {
        |first $(, $rest)*| $type::from(first).$method($($rest.into()),*).into()
    };
}

/// `rotate_towards` panics when the angle that it measures is NaN. Here that fails its own gate, and not the chapter.
macro_rules! nan_on_panic {
    ($type:ident) => {
        |from, to, step| {
            std::panic::catch_unwind(|| $type::from(from).rotate_towards(to.into(), step)).unwrap_or($type::NAN).into()
        }
    };
}

/// A quaternion's method that takes another and a number.
macro_rules! between {
    ($method:ident) => {
        |a, b, t| Quat::from_array(a).$method(Quat::from_array(b), t).into()
    };
}

macro_rules! vectors_3d {
    ($type:ident, $($method:ident $arguments:tt),*) => {
        vectors::Operations::new()
            .dot(call!($type.dot(b)))
            .cross(call!($type.cross(b)))
            .normalize(call!($type.normalize()))
            .try_normalize(|v| $type::from(v).try_normalize().map(Into::into))
            .clamp_length(call!($type.clamp_length_max(max)))
            .any_orthogonal(call!($type.any_orthonormal_vector()))
            .angle(call!($type.angle_between(b)))
            .project(call!($type.project_onto(b)))
            .reject(call!($type.reject_from(b)))
            .lerp(call!($type.lerp(b, t)))
            .slerp_blends_length(true)
            $(.$method(call!($type.$method $arguments)))*
    };
}

/// What every release has. `signed_angle` names the 2D method, and `in_3d` lists the 3D ones that came later.
macro_rules! release {
    ($glam:ident, signed_angle: $angle:ident, orders: $orders:ident [$($order:ident)+], in_3d: [$($later:tt)*]) => {
        use driftlab_chapters::angles::{self, Order};
        use driftlab_chapters::{interpolation, quaternions, vectors};
        use $glam::{EulerRot, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A};

        use crate::rotation::Library;

        fn vectors() -> vectors::Operations {
            vectors_3d!(Vec3, $($later)*)
                .forms(|| vec![("Vec3A", vectors_3d!(Vec3A, $($later)*))])
                .dot_2d(call!(Vec2.dot(b)))
                .cross_2d(call!(Vec2.perp_dot(b)))
                .normalize_2d(call!(Vec2.normalize()))
                .try_normalize_2d(|v| Vec2::from(v).try_normalize().map(Into::into))
                .clamp_length_2d(call!(Vec2.clamp_length_max(max)))
                .angle_2d(|a, b| Vec2::from(a).$angle(b.into()).abs())
                .signed_angle_2d(call!(Vec2.$angle(b)))
                .project_2d(call!(Vec2.project_onto(b)))
                .reject_2d(call!(Vec2.reject_from(b)))
                .lerp_2d(call!(Vec2.lerp(b, t)))
        }

        fn name(order: Order) -> EulerRot {
            let names = [$((Order::$order, EulerRot::$order)),+];
            names.into_iter().find(|(ours, _)| *ours == order).expect("only declared orders are tried").1
        }

        fn upper_left(matrix: Mat4) -> [[f32; 3]; 3] {
            [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.truncate().into())
        }

        fn euler() -> angles::Operations {
            angles::Operations::new().euler_orders(Order::$orders)
        }

        fn euler_mat3a() -> angles::Operations {
            euler().matrix_from_euler(|order, [a, b, c]| Mat3A::from_euler(name(order), a, b, c).to_cols_array_2d())
        }

        fn euler_mat4() -> angles::Operations {
            euler().matrix_from_euler(|order, [a, b, c]| upper_left(Mat4::from_euler(name(order), a, b, c)))
        }

        fn angles() -> angles::Operations {
            euler()
                .from_euler(|order, [a, b, c]| Quat::from_euler(name(order), a, b, c).into())
                .to_euler(|order, q| <[f32; 3]>::from(Quat::from_array(q).to_euler(name(order))))
                .matrix_from_euler(|order, [a, b, c]| Mat3::from_euler(name(order), a, b, c).to_cols_array_2d())
                .forms(|| vec![("Mat3A", euler_mat3a()), ("Mat4", euler_mat4())])
        }

        fn quaternions() -> quaternions::Operations {
            fn aligned() -> quaternions::Operations {
                quaternions::Operations::new()
                    .rotate(|q, v| Quat::from_array(q).mul_vec3a(v.into()).into())
                    .matrix_from_axis_angle(|v, angle| Mat3A::from_axis_angle(v.into(), angle).to_cols_array_2d())
                    .to_matrix(|q| Mat3A::from_quat(Quat::from_array(q)).to_cols_array_2d())
            }
            fn homogeneous() -> quaternions::Operations {
                quaternions::Operations::new()
                    .matrix_from_axis_angle(|v, angle| upper_left(Mat4::from_axis_angle(v.into(), angle)))
                    .to_matrix(|q| upper_left(Mat4::from_quat(Quat::from_array(q))))
                    .from_matrix(|m| Quat::from_mat4(&Mat4::from_mat3(Mat3::from_cols_array_2d(&m))).into())
            }
            quaternions::Operations::new()
                .multiply(|a, b| Quat::from_array(a).mul_quat(Quat::from_array(b)).into())
                .rotate(|q, v| Quat::from_array(q).mul_vec3(v.into()).into())
                .inverse(|q| Quat::from_array(q).inverse().into())
                .normalize(|q| Quat::from_array(q).normalize().into())
                .from_axis_angle(|axis, angle| Quat::from_axis_angle(axis.into(), angle).into())
                .from_scaled_axis(|v| Quat::from_scaled_axis(v.into()).into())
                .from_matrix(|m| Quat::from_mat3(&Mat3::from_cols_array_2d(&m)).into())
                .to_axis_angle(|q| {
                    let (axis, angle) = Quat::from_array(q).to_axis_angle();
                    (axis.into(), angle)
                })
                .to_matrix(|q| Mat3::from_quat(Quat::from_array(q)).to_cols_array_2d())
                .to_scaled_axis(|q| Quat::from_array(q).to_scaled_axis().into())
                .matrix_from_axis_angle(|v, angle| Mat3::from_axis_angle(v.into(), angle).to_cols_array_2d())
                .angle_between(|a, b| Quat::from_array(a).angle_between(Quat::from_array(b)))
                .arc(|from, to| Some(Quat::from_rotation_arc(from.into(), to.into()).into()))
                .arc_2d(|from, to| Some(Quat::from_rotation_arc_2d(from.into(), to.into()).into()))
                .forms(|| vec![("Vec3A, Mat3A", aligned()), ("Mat4", homogeneous())])
        }

        fn common() -> Library {
            let interpolation = interpolation::Operations::new().slerp(between!(slerp)).nlerp(between!(lerp));
            Library { vectors: vectors(), angles: angles(), quaternions: quaternions(), interpolation }
        }
    };
}

/// `common()`, with the steps and the scalar interpolators that 0.28 has.
macro_rules! since_0_28 {
    ($glam:ident) => {{
        let mut library = common();
        library.vectors = (library.vectors)
            .move_towards_2d(call!(Vec2.move_towards(to, step)))
            .rotate_towards_2d(nan_on_panic!(Vec2));
        library.quaternions = library.quaternions.rotate_towards(between!(rotate_towards));
        library.interpolation =
            (library.interpolation).lerp($glam::FloatExt::lerp).inverse_lerp(<f32 as $glam::FloatExt>::inverse_lerp);
        library
    }};
}

pub(super) mod v0_20 {
    release!(glam_0_20, signed_angle: angle_between, orders: TAIT_BRYAN [XYZ XZY YXZ YZX ZXY ZYX], in_3d: []);

    pub(in crate::rotation) fn library() -> Library {
        common()
    }
}

pub(super) mod v0_28 {
    release!(
        glam_0_28,
        signed_angle: angle_to,
        orders: TAIT_BRYAN [XYZ XZY YXZ YZX ZXY ZYX],
        in_3d: [move_towards(to, step)]
    );

    pub(in crate::rotation) fn library() -> Library {
        since_0_28!(glam_0_28)
    }
}

pub(super) mod v0_33 {
    release!(
        glam_0_33,
        signed_angle: angle_to,
        orders: ALL [XYZ XZY YXZ YZX ZXY ZYX XYX XZX YXY YZY ZXZ ZYZ],
        in_3d: [
            move_towards(to, step),
            rotate_towards(to, step),
            reflect(normal),
            refract(normal, eta),
            slerp(b, t)
        ]
    );

    pub(in crate::rotation) fn library() -> Library {
        let mut library = since_0_28!(glam_0_33);
        library.vectors =
            (library.vectors).reflect_2d(call!(Vec2.reflect(normal))).refract_2d(call!(Vec2.refract(normal, eta)));
        library.angles =
            (library.angles).matrix_to_euler(|order, m| Mat3::from_cols_array_2d(&m).to_euler(name(order)).into());
        library
    }
}
