//! ultraviolet, whose rotors are converted by its own quaternion arrays. The wide types get one input in every lane.

macro_rules! release {
    ($ultraviolet:ident) => {
        use driftlab_chapters::ops::angles::{self, Order};
        use driftlab_chapters::ops::{interpolation, quaternions, vectors};
        use $ultraviolet::{
            Bivec3, Lerp, Mat3, Mat3x4, Mat4, Rotor2, Rotor3, Rotor3x4, Slerp, Vec2, Vec3, Vec3x4, f32x4,
        };

        use crate::Subject;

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

        pub(in crate::rotation) fn library() -> Subject {
            // `slerp` is documented for t from 0 to 1, and `lerp` says to normalise its result.
            let interpolation = Subject::f32()
                .op_f32(interpolation::SLERP, |(a, b, t)| xyzw(rotor(a).slerp(rotor(b), t)))
                .promise(interpolation::SLERP_EXTRAPOLATES, false)
                .op_f32(interpolation::BRANCHLESS_SLERP, |(a, b, t)| {
                    narrow_rotor(wide_rotor(a).slerp(wide_rotor(b), t.into()))
                })
                // It is documented as a blend of the ends as given.
                .promise(interpolation::NLERP_TAKES_SHORT_WAY, false)
                .op_f32(interpolation::NLERP, |(a, b, t)| xyzw(rotor(a).lerp(rotor(b), t).normalized()))
                .op_f32(interpolation::LERP, |(a, b, t)| Lerp::lerp(&a, b, t));
            interpolation.or(vectors()).or(angles()).or(quaternions())
        }

        fn vectors() -> Subject {
            Subject::f32()
                .op_f32(vectors::DOT, |(a, b)| Vec3::from(a).dot(b.into()))
                .op_f32(vectors::CROSS, |(a, b)| Vec3::from(a).cross(b.into()).into())
                .op_f32(vectors::NORMALIZE, |v| Vec3::from(v).normalized().into())
                .op_f32(vectors::REFLECT, |(v, normal)| Vec3::from(v).reflected(normal.into()).into())
                .op_f32(vectors::REFRACT, |(v, normal, eta)| Vec3::from(v).refracted(normal.into(), eta).into())
                .op_f32(vectors::LERP, |(a, b, t)| Vec3::from(a).lerp(b.into(), t).into())
                .op_f32(vectors::SLERP, |(a, b, t)| Vec3::from(a).slerp(b.into(), t).into())
                .promise(vectors::SLERP_EXTRAPOLATES, false)
                .op_f32(vectors::DOT_2D, |(a, b)| Vec2::from(a).dot(b.into()))
                .op_f32(vectors::CROSS_2D, |(a, b)| Vec2::from(a).wedge(b.into()).xy)
                .op_f32(vectors::NORMALIZE_2D, |v| Vec2::from(v).normalized().into())
                .op_f32(vectors::REFLECT_2D, |(v, normal)| Vec2::from(v).reflected(normal.into()).into())
                .op_f32(vectors::REFRACT_2D, |(v, normal, eta)| Vec2::from(v).refracted(normal.into(), eta).into())
                .op_f32(vectors::LERP_2D, |(a, b, t)| Vec2::from(a).lerp(b.into(), t).into())
                .op_f32(vectors::SLERP_2D, |(a, b, t)| Vec2::from(a).slerp(b.into(), t).into())
                .form(
                    "in place",
                    Subject::f32()
                        .op_f32(vectors::NORMALIZE, |v| in_place(v, Vec3::normalize))
                        .op_f32(vectors::REFLECT, |(v, normal)| in_place(v, |v| v.reflect(normal.into())))
                        .op_f32(vectors::REFRACT, |(v, normal, eta)| in_place(v, |v| v.refract(normal.into(), eta))),
                )
                .form(
                    "Vec3x4",
                    Subject::f32()
                        .op_f32(vectors::DOT, |(a, b)| lane(wide(a).dot(wide(b))))
                        .op_f32(vectors::CROSS, |(a, b)| narrow(wide(a).cross(wide(b))))
                        .op_f32(vectors::NORMALIZE, |v| narrow(wide(v).normalized()))
                        .op_f32(vectors::REFLECT, |(v, normal)| narrow(wide(v).reflected(wide(normal))))
                        .op_f32(vectors::REFRACT, |(v, normal, eta)| {
                            narrow(wide(v).refracted(wide(normal), eta.into()))
                        })
                        .op_f32(vectors::LERP, |(a, b, t)| narrow(wide(a).lerp(wide(b), t.into()))),
                )
        }

        /// Roll, pitch and yaw are the order YXZ, backwards. A rotor's yaw turns x to z, and a matrix's z to x.
        fn angles() -> Subject {
            fn yxz() -> Subject {
                Subject::f32().promise(angles::EULER_ORDERS, vec![Order::YXZ])
            }
            yxz()
                .op_f32(angles::FROM_EULER, |(_, [yaw, pitch, roll])| {
                    xyzw(Rotor3::from_euler_angles(roll, pitch, -yaw))
                })
                .op_f32(angles::MATRIX_FROM_EULER, |(_, [yaw, pitch, roll])| {
                    columns(Mat3::from_euler_angles(roll, pitch, yaw))
                })
                .form(
                    "Mat4",
                    yxz().op_f32(angles::MATRIX_FROM_EULER, |(_, [yaw, pitch, roll])| {
                        columns(Mat4::from_euler_angles(roll, pitch, yaw).truncate())
                    }),
                )
        }

        fn quaternions() -> Subject {
            Subject::f32()
                .op_f32(quaternions::MULTIPLY, |(a, b)| xyzw(rotor(a) * rotor(b)))
                .op_f32(quaternions::INVERSE, |q| xyzw(rotor(q).reversed()))
                .op_f32(quaternions::NORMALIZE, |q| xyzw(rotor(q).normalized()))
                .op_f32(quaternions::ROTATE, |(q, v)| (rotor(q) * Vec3::from(v)).into())
                .op_f32(quaternions::FROM_AXIS_ANGLE, |(axis, angle)| {
                    xyzw(Rotor3::from_angle_plane(angle, Bivec3::from_normalized_axis(axis.into())))
                })
                .op_f32(quaternions::TO_AXIS_ANGLE, |q| {
                    let (angle, plane) = rotor(q).into_angle_plane();
                    ([plane.yz, -plane.xz, plane.xy], angle)
                })
                .promise(quaternions::ANGLE_IS_AT_MOST_PI, true)
                .op_f32(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
                    columns(Mat3::from_rotation_around(axis.into(), angle))
                })
                .op_f32(quaternions::TO_MATRIX, |q| columns(rotor(q).into_matrix()))
                .op_f32(quaternions::FROM_MATRIX, |m| xyzw(Mat3::from(m).into_rotor3()))
                .op_f32(quaternions::ARC, |(from, to)| {
                    Some(xyzw(Rotor3::from_rotation_between(from.into(), to.into())))
                })
                .form(
                    "Mat4",
                    Subject::f32().op_f32(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
                        columns(Mat4::from_rotation_around(Vec3::from(axis).into(), angle).truncate())
                    }),
                )
                .form(
                    "Rotor3x4",
                    Subject::f32()
                        .op_f32(quaternions::MULTIPLY, |(a, b)| narrow_rotor(wide_rotor(a) * wide_rotor(b)))
                        .op_f32(quaternions::ROTATE, |(q, v)| narrow(wide_rotor(q) * wide(v)))
                        .op_f32(quaternions::TO_MATRIX, |q| wide_rotor(q).into_matrix().cols.map(narrow))
                        .op_f32(quaternions::FROM_MATRIX, |[x, y, z]| {
                            narrow_rotor(Mat3x4::new(wide(x), wide(y), wide(z)).into_rotor3())
                        }),
                )
                // Rotor2 documents opposite vectors as undefined. Rotor3 does not.
                .form(
                    "Rotor2",
                    Subject::f32().promise(quaternions::ARC_TAKES_OPPOSITES, false).op_f32(
                        quaternions::ARC_2D,
                        |(from, to)| {
                            let rotor = Rotor2::from_rotation_between(from.into(), to.into());
                            Some([0.0, 0.0, -rotor.bv.xy, rotor.s])
                        },
                    ),
                )
        }
    };
}

pub(super) mod newest {
    release!(ultraviolet);
}

pub(super) mod v0_9 {
    release!(ultraviolet_0_9);
}
