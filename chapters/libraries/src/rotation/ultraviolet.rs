//! ultraviolet, whose rotors are converted by its own quaternion arrays. The wide types get one input in every lane.

macro_rules! release {
    ($ultraviolet:ident) => {
        use driftlab_chapters::angles::{self, Order};
        use driftlab_chapters::{interpolation, quaternions, vectors};
        use $ultraviolet::{
            Bivec3, Lerp, Mat3, Mat3x4, Mat4, Rotor2, Rotor3, Rotor3x4, Slerp, Vec2, Vec3, Vec3x4, f32x4,
        };

        use crate::rotation::Library;

        fn rotor(q: [f32; 4]) -> Rotor3 {
            Rotor3::from_quaternion_array(q)
        }

        fn xyzw(rotor: Rotor3) -> [f32; 4] {
            rotor.into_quaternion_array()
        }

        fn columns(matrix: Mat3) -> [[f32; 3]; 3] {
            matrix.cols.map(Into::into)
        }

        fn wide(v: [f32; 3]) -> Vec3x4 {
            Vec3x4::splat(v.into())
        }

        fn wide_rotor(q: [f32; 4]) -> Rotor3x4 {
            Rotor3x4::from_quaternion_array(q.map(f32x4::splat))
        }

        fn lane(lanes: f32x4) -> f32 {
            lanes.to_array()[3]
        }

        fn narrow(v: Vec3x4) -> [f32; 3] {
            [v.x, v.y, v.z].map(lane)
        }

        fn narrow_rotor(rotor: Rotor3x4) -> [f32; 4] {
            rotor.into_quaternion_array().map(lane)
        }

        fn in_place(v: [f32; 3], edit: impl FnOnce(&mut Vec3)) -> [f32; 3] {
            let mut v = Vec3::from(v);
            edit(&mut v);
            v.into()
        }

        pub(in crate::rotation) fn library() -> Library {
            // `slerp` is documented for t from 0 to 1, and `lerp` says to normalise its result.
            let interpolation = interpolation::Operations::new()
                .slerp(|a, b, t| xyzw(rotor(a).slerp(rotor(b), t)))
                .slerp_extrapolates(false)
                .branchless_slerp(|a, b, t| narrow_rotor(wide_rotor(a).slerp(wide_rotor(b), t.into())))
                .nlerp(|a, b, t| xyzw(rotor(a).lerp(rotor(b), t).normalized()))
                .lerp(|a, b, t| Lerp::lerp(&a, b, t));
            Library { vectors: vectors(), angles: angles(), quaternions: quaternions(), interpolation }
        }

        fn vectors() -> vectors::Operations {
            vectors::Operations::new()
                .dot(|a, b| Vec3::from(a).dot(b.into()))
                .cross(|a, b| Vec3::from(a).cross(b.into()).into())
                .normalize(|v| Vec3::from(v).normalized().into())
                .reflect(|v, normal| Vec3::from(v).reflected(normal.into()).into())
                .refract(|v, normal, eta| Vec3::from(v).refracted(normal.into(), eta).into())
                .lerp(|a, b, t| Vec3::from(a).lerp(b.into(), t).into())
                .slerp(|a, b, t| Vec3::from(a).slerp(b.into(), t).into())
                .slerp_extrapolates(false)
                .dot_2d(|a, b| Vec2::from(a).dot(b.into()))
                .cross_2d(|a, b| Vec2::from(a).wedge(b.into()).xy)
                .normalize_2d(|v| Vec2::from(v).normalized().into())
                .reflect_2d(|v, normal| Vec2::from(v).reflected(normal.into()).into())
                .refract_2d(|v, normal, eta| Vec2::from(v).refracted(normal.into(), eta).into())
                .lerp_2d(|a, b, t| Vec2::from(a).lerp(b.into(), t).into())
                .slerp_2d(|a, b, t| Vec2::from(a).slerp(b.into(), t).into())
                .forms(|| {
                    let edits = vectors::Operations::new()
                        .normalize(|v| in_place(v, Vec3::normalize))
                        .reflect(|v, normal| in_place(v, |v| v.reflect(normal.into())))
                        .refract(|v, normal, eta| in_place(v, |v| v.refract(normal.into(), eta)));
                    let simd = vectors::Operations::new()
                        .dot(|a, b| lane(wide(a).dot(wide(b))))
                        .cross(|a, b| narrow(wide(a).cross(wide(b))))
                        .normalize(|v| narrow(wide(v).normalized()))
                        .reflect(|v, normal| narrow(wide(v).reflected(wide(normal))))
                        .refract(|v, normal, eta| narrow(wide(v).refracted(wide(normal), eta.into())))
                        .lerp(|a, b, t| narrow(wide(a).lerp(wide(b), t.into())));
                    vec![("in place", edits), ("Vec3x4", simd)]
                })
        }

        /// Roll, pitch and yaw are the order YXZ, backwards. A rotor's yaw turns x to z, and a matrix's z to x.
        fn angles() -> angles::Operations {
            fn yxz() -> angles::Operations {
                angles::Operations::new().euler_orders(&[Order::YXZ])
            }
            yxz()
                .from_euler(|_, [yaw, pitch, roll]| xyzw(Rotor3::from_euler_angles(roll, pitch, -yaw)))
                .matrix_from_euler(|_, [yaw, pitch, roll]| columns(Mat3::from_euler_angles(roll, pitch, yaw)))
                .forms(|| {
                    let homogeneous = yxz().matrix_from_euler(|_, [yaw, pitch, roll]| {
                        columns(Mat4::from_euler_angles(roll, pitch, yaw).truncate())
                    });
                    vec![("Mat4", homogeneous)]
                })
        }

        fn quaternions() -> quaternions::Operations {
            quaternions::Operations::new()
                .multiply(|a, b| xyzw(rotor(a) * rotor(b)))
                .inverse(|q| xyzw(rotor(q).reversed()))
                .normalize(|q| xyzw(rotor(q).normalized()))
                .rotate(|q, v| (rotor(q) * Vec3::from(v)).into())
                .from_axis_angle(|axis, angle| {
                    xyzw(Rotor3::from_angle_plane(angle, Bivec3::from_normalized_axis(axis.into())))
                })
                .to_axis_angle(|q| {
                    let (angle, plane) = rotor(q).into_angle_plane();
                    ([plane.yz, -plane.xz, plane.xy], angle)
                })
                .angle_is_at_most_pi(true)
                .matrix_from_axis_angle(|axis, angle| columns(Mat3::from_rotation_around(axis.into(), angle)))
                .to_matrix(|q| columns(rotor(q).into_matrix()))
                .from_matrix(|m| xyzw(Mat3::from(m).into_rotor3()))
                .arc(|from, to| Some(xyzw(Rotor3::from_rotation_between(from.into(), to.into()))))
                .forms(|| {
                    let homogeneous = quaternions::Operations::new().matrix_from_axis_angle(|axis, angle| {
                        columns(Mat4::from_rotation_around(Vec3::from(axis).into(), angle).truncate())
                    });
                    let simd = quaternions::Operations::new()
                        .multiply(|a, b| narrow_rotor(wide_rotor(a) * wide_rotor(b)))
                        .rotate(|q, v| narrow(wide_rotor(q) * wide(v)))
                        .to_matrix(|q| wide_rotor(q).into_matrix().cols.map(narrow))
                        .from_matrix(|[x, y, z]| narrow_rotor(Mat3x4::new(wide(x), wide(y), wide(z)).into_rotor3()));
                    // Rotor2 documents opposite vectors as undefined. Rotor3 does not.
                    let planar = quaternions::Operations::new().arc_takes_opposites(false).arc_2d(|from, to| {
                        let rotor = Rotor2::from_rotation_between(from.into(), to.into());
                        Some([0.0, 0.0, -rotor.bv.xy, rotor.s])
                    });
                    vec![("Mat4", homogeneous), ("Rotor3x4", simd), ("Rotor2", planar)]
                })
        }
    };
}

pub(super) mod newest {
    release!(ultraviolet);
}

pub(super) mod v0_9 {
    release!(ultraviolet_0_9);
}
