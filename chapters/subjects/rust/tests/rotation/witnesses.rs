//! Each known failure against its library alone, named for its gate. The newest glam's are in `chapters/tests`.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// What several releases share: each test, in a module for each of them.
macro_rules! in_each {
    ($group:ident: $($library:ident),+ => $tests:tt) => {
        mod $group {
            $(in_each!(@one $library $tests);)+
        }
    };
    (@one $library:ident { $($tests:tt)* }) => {
        mod $library {
            use ::$library::*;
            $($tests)*
        }
    };
}

in_each!(old_glams: glam_0_20, glam_0_28, glam_0_33 => {
    /// (3e-23, 4e-23, 0) gives `Some`, of length 0.94.
    /// Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch02 try_normalize_tiny*
    #[test]
    fn try_normalize_tiny() {
        assert!(vec3(3e-23, 4e-23, 0.0).try_normalize().unwrap().length() < 0.95);
        assert!(vec2(3e-23, 4e-23).try_normalize().unwrap().length() < 0.95);
    }

    /// (1e13, 0, 0) onto (1e13, 1e13, 0) is infinite.
    /// Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch02 project_rescaled* reject_rescaled*
    #[test]
    fn project_and_reject_rescaled() {
        let (a, b) = (vec3(1e13, 0.0, 0.0), vec3(1e13, 1e13, 0.0));
        assert!(!a.project_onto(b).is_finite() && !a.reject_from(b).is_finite());
        assert!(!a.truncate().project_onto(b.truncate()).is_finite());
    }

    /// (1e10, 0, 0) to (1e10, 1e10, 0) is 90 degrees.
    /// Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch02 angle_rescaled*
    #[test]
    fn angle_rescaled() {
        assert!(vec3(1e10, 0.0, 0.0).angle_between(vec3(1e10, 1e10, 0.0)) > 1.57);
    }

    #[test]
    fn angle_precision_and_angle_between_precision() {
        // X to (1, 1e-4, 0) is 0 rad.
        // Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch02 angle_precision*
        assert_eq!(Vec3::X.angle_between(vec3(1.0, 1e-4, 0.0)), 0.0);
        // The identity is 0 rad from a turn of 2e-4 rad.
        // Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch06 angle_between_precision
        assert_eq!(Quat::IDENTITY.angle_between(Quat::from_rotation_z(2e-4)), 0.0);
    }
});

in_each!(early_glams: glam_0_20, glam_0_28 => {
    /// From 1e8 to 1, t = 1 gives 0.
    /// Witness: glam-0.20.2 glam-0.28.0 ch02 lerp_ends*
    #[test]
    fn lerp_ends() {
        assert_eq!(Vec3::splat(1e8).lerp(Vec3::ONE, 1.0), Vec3::ZERO);
        assert_eq!(Vec2::splat(1e8).lerp(Vec2::ONE, 1.0), Vec2::ZERO);
    }

    /// Towards a turn of 0.05 rad, t = 40 gives 1.58 rad, not 2.
    /// Witness: glam-0.20.2 glam-0.28.0 ch07 slerp_far_extrapolation
    #[test]
    fn slerp_far_extrapolation() {
        let (_, angle) = Quat::IDENTITY.slerp(Quat::from_rotation_z(0.05), 40.0).to_axis_angle();
        assert!(angle < 1.6, "{angle} should be 2");
    }
});

in_each!(later_glams: glam_0_28, glam_0_33 => {
    /// A step of 0 towards a target 5e-5 away arrives.
    /// Witness: glam-0.28.0 glam-0.33.2 ch02 move_towards_short*
    #[test]
    fn move_towards_short() {
        assert_eq!(Vec3::ZERO.move_towards(Vec3::X * 5e-5, 0.0), Vec3::X * 5e-5);
        assert_eq!(Vec2::ZERO.move_towards(Vec2::X * 5e-5, 0.0), Vec2::X * 5e-5);
    }

    /// (1e-13, 0) towards (1e-13, 1e-13) panics.
    /// Witness: glam-0.28.0 glam-0.33.2 ch02 rotate_towards_rescaled_2d
    #[test]
    #[should_panic(expected = "NaN")]
    fn rotate_towards_rescaled_2d() {
        let _ = vec2(1e-13, 0.0).rotate_towards(vec2(1e-13, 1e-13), 0.5);
    }

    /// A step of -2 from a target 0.5 away turns by 0.5. Its docs promise negative steps.
    /// Witness: glam-0.28.0 glam-0.33.2 ch06 rotate_towards_away rotate_towards_*_special
    #[test]
    fn rotate_towards_away() {
        let turned = Quat::IDENTITY.rotate_towards(Quat::from_rotation_z(0.5), -2.0);
        assert!(turned.angle_between(Quat::IDENTITY) < 0.51, "it should turn by 2");
    }

    /// From 1e8 to 1, t = 1 gives 0.
    /// Witness: glam-0.28.0 glam-0.33.2 ch07 lerp_ends
    #[test]
    fn scalar_lerp_ends() {
        assert_eq!(FloatExt::lerp(1e8f32, 1.0, 1.0), 0.0);
    }
});

mod glam_0_20_2 {
    use super::*;
    use glam_0_20::*;

    /// YXZ (0.75, π/2, 0.25) comes back over 0.4 rad off.
    /// Witness: glam-0.20.2 ch05 euler_round_trip to_euler_at_pole to_euler_pole_* to_euler_right_angles
    /// Witness: glam-0.20.2 ch05 to_euler_*_special
    #[test]
    fn euler_at_a_pole() {
        let q = Quat::from_euler(EulerRot::YXZ, 0.75, FRAC_PI_2, 0.25);
        let (a, b, c) = q.to_euler(EulerRot::YXZ);
        assert!(Quat::from_euler(EulerRot::YXZ, a, b, c).angle_between(q) > 0.4);
    }

    /// A turn of 0.001 rad about Y has an axis of length 1.024, and the scaled axis of its -q is over 0.1 rad off.
    /// Witness: glam-0.20.2 ch06 to_axis_angle_small to_scaled_axis
    #[test]
    fn to_axis_angle_small_and_to_scaled_axis() {
        let q = Quat::from_rotation_y(1e-3);
        assert!(q.to_axis_angle().0.length() > 1.02);
        assert!(Quat::from_scaled_axis((-q).to_scaled_axis()).angle_between(q) > 0.1);
    }

    /// Half way to a negated end goes the long way, and from q to -q is not finite.
    /// Witness: glam-0.20.2 ch07 slerp_short_way slerp_negated_end slerp_near_* slerp_*_special
    #[test]
    fn slerp_with_a_negated_end() {
        let q = Quat::from_xyzw(0.5, 0.5, 0.5, 0.5);
        assert!(!q.slerp(-q, 0.25).is_finite());
        assert!((Quat::IDENTITY.slerp(-Quat::from_rotation_z(1.0), 0.5) * Vec3::X).x < 0.0);
    }
}

mod glam_0_28_0 {
    use super::*;
    use glam_0_28::*;

    /// X towards 2X by 0 gives 2X.
    /// Witness: glam-0.28.0 ch02 rotate_towards_parallel_2d rotate_towards_opposite_2d rotate_towards_2d_*_special
    #[test]
    fn rotate_towards_parallel_and_opposite_2d() {
        assert_eq!(Vec2::X.rotate_towards(2.0 * Vec2::X, 0.0), 2.0 * Vec2::X);
        assert_eq!(Vec2::X.rotate_towards(2.0 * Vec2::X, -2.0), 2.0 * Vec2::X);
    }

    /// -q of XYZ (0.5, 1.569, 0) gives an angle below -π.
    /// Witness: glam-0.28.0 ch05 to_euler_range
    #[test]
    fn to_euler_range() {
        assert!((-Quat::from_euler(EulerRot::XYZ, 0.5, 1.569, 0.0)).to_euler(EulerRot::XYZ).0 < -PI);
    }

    /// XYZ (0, π/2 - 9e-4, 3) comes back over 1.4e-3 rad off.
    /// Witness: glam-0.28.0 ch05 to_euler_near_pole to_euler_pole_precision
    #[test]
    fn to_euler_near_pole_and_pole_precision() {
        let q = Quat::from_euler(EulerRot::XYZ, 0.0, FRAC_PI_2 - 9e-4, 3.0);
        let (a, b, c) = q.to_euler(EulerRot::XYZ);
        assert!((Quat::from_euler(EulerRot::XYZ, a, b, c) * Vec3::Z).distance(q * Vec3::Z) > 1.4e-3);
    }

    /// A step of 1 towards a turn of 2e-4 rad does not move.
    /// Witness: glam-0.28.0 ch06 rotate_towards_arrives rotate_towards_precision
    #[test]
    fn rotate_towards_arrives_and_precision() {
        assert_eq!(Quat::IDENTITY.rotate_towards(Quat::from_rotation_z(2e-4), 1.0), Quat::IDENTITY);
    }
}

mod glam_0_33_2 {
    use glam_0_33::*;

    /// `lerp(0.1, 0.1, 0.1)` is not 0.1.
    /// Witness: glam-0.33.2 ch02 lerp_equal_ends*
    #[test]
    fn lerp_equal_ends() {
        assert_ne!(Vec3::splat(0.1).lerp(Vec3::splat(0.1), 0.1), Vec3::splat(0.1));
    }

    /// Half way from X to (-0.9999996, 0.00095, 0) has length 1.04.
    /// Witness: glam-0.33.2 ch02 slerp_nearly_opposite
    #[test]
    fn slerp_nearly_opposite() {
        assert!(Vec3::X.slerp(vec3(-0.999_999_6, 0.000_95, 0.0), 0.5).length() > 1.02);
    }

    #[test]
    fn rotate_towards_rescaled_and_opposite() {
        // (1e10, 0, 0) towards (1e10, -1e10, 0) turns to +Y.
        // Witness: glam-0.33.2 ch02 rotate_towards_rescaled
        assert!(vec3(1e10, 0.0, 0.0).rotate_towards(vec3(1e10, -1e10, 0.0), 0.5).y > 0.0);
        // (3, 5, 7) turned all the way to (-0.3, -0.5, -0.7) keeps y = 5.
        // Witness: glam-0.33.2 ch02 rotate_towards_opposite
        assert!(vec3(3.0, 5.0, 7.0).rotate_towards(vec3(-0.3, -0.5, -0.7), 4.0).y > 4.9);
    }

    /// 7e-6 rad from a pole, XZY angles lose over 0.01 rad.
    /// Witness: glam-0.33.2 ch05 to_euler_pole_precision
    #[test]
    fn to_euler_pole_precision() {
        let q = Quat::from_xyzw(0.701_120_6, 0.701_124_9, -0.091_796_845, 0.091_799_62);
        let (a, b, c) = q.to_euler(EulerRot::XZY);
        assert!(Quat::from_euler(EulerRot::XZY, a, b, c).angle_between(q) > 0.01);
    }

    /// A step of 0 towards a turn of 2e-4 rad arrives.
    /// Witness: glam-0.33.2 ch06 rotate_towards_precision
    #[test]
    fn quaternion_rotate_towards_precision() {
        let target = Quat::from_rotation_z(2e-4);
        assert_eq!(Quat::IDENTITY.rotate_towards(target, 0.0), target);
    }
}

in_each!(ultraviolets: ultraviolet, ultraviolet_0_9 => {
    /// `lerp(0.1, 0.1, 0.1)` is not 0.1.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch02 lerp_equal_ends*
    /// Witness: ultraviolet ultraviolet-0.9.0 ch07 lerp_equal_ends
    #[test]
    fn lerp_equal_ends() {
        assert_ne!(Lerp::lerp(&0.1f32, 0.1, 0.1), 0.1);
        assert_ne!(Vec3::broadcast(0.1).lerp(Vec3::broadcast(0.1), 0.1), Vec3::broadcast(0.1));
    }

    /// Half way from X to X is NaN, as it is from X to -X.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch02 slerp_parallel* slerp_opposite* slerp_*_special
    #[test]
    fn slerp_parallel_and_opposite() {
        assert!(Vec3::unit_x().slerp(Vec3::unit_x(), 0.5).x.is_nan());
        assert!(Vec2::unit_x().slerp(-Vec2::unit_x(), 0.5).x.is_nan());
    }

    /// Half way from (0.96783423, 0.2515888) to (-0.96783453, -0.2515875) is 0.026 rad off.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch02 slerp_nearly_opposite*
    #[test]
    fn slerp_nearly_opposite() {
        let (a, b) = (Vec2::new(0.967_834_23, 0.251_588_8), Vec2::new(-0.967_834_53, -0.251_587_5));
        assert!(a.slerp(b, 0.5).dot(a).abs() > 0.02, "half way should be at right angles");
    }

    /// The identity's plane is NaN, and a negated rotor's angle is 5.28.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch06 to_axis_angle_identity to_axis_angle_r* to_axis_angle_*_special
    #[test]
    fn to_axis_angle_identity_and_range() {
        assert!(Rotor3::identity().into_angle_plane().1.xy.is_nan());
        assert!((Rotor3::from_rotation_xy(1.0) * -1.0).into_angle_plane().0 > 5.0);
    }

    /// The matrix of a turn of 2e-4 rad becomes no turn.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch06 from_matrix_precision
    #[test]
    fn from_matrix_precision() {
        assert_eq!(Mat3::from_rotation_z(2e-4).into_rotor3().bv.mag(), 0.0);
    }

    /// The half turn that swaps X and Y takes X to -Y.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch06 from_matrix_half_turn from_matrix_right_angles from_matrix_*_special
    /// Witness: ultraviolet ultraviolet-0.9.0 ch04 isometry_decompose_*_special
    #[test]
    fn from_matrix_half_turn() {
        let swap = Mat3::new(Vec3::unit_y(), Vec3::unit_x(), -Vec3::unit_z());
        assert!((swap.into_rotor3() * Vec3::unit_x()).y < -0.99, "x should go to +y");
    }

    /// `Rotor3` from X to -X is NaN.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch06 arc_opposite* arc_nearly_opposite arc_rounded_opposite arc_*_special
    #[test]
    fn arc_opposite_and_nearly_opposite() {
        assert!(Rotor3::from_rotation_between(Vec3::unit_x(), -Vec3::unit_x()).s.is_nan());
        let (a, b) = (Vec3::new(0.072_978_854, 0.304_635_2, 0.949_669_1), -Vec3::new(0.072_978_85, 0.304_635_2, 0.949_669_1));
        assert!((Rotor3::from_rotation_between(a, b) * a).dot(b) < 0.0);
    }

    /// Half way to a negated turn of 1 rad, X points backwards.
    /// Witness: ultraviolet ultraviolet-0.9.0 ch07 branchless_slerp_short_way branchless_slerp_*_special
    #[test]
    fn branchless_slerp_short_way() {
        let end = Rotor3x4::from_rotation_xy(f32x4::splat(1.0)) * f32x4::splat(-1.0);
        let half_way = Rotor3x4::identity().slerp(end, f32x4::splat(0.5));
        assert!((half_way * Vec3x4::unit_x()).x.to_array()[0] < 0.0);
    }

    /// Half way along 0.05 rad has a length under 0.99995.
    /// Witness: ultraviolet ch07 slerp_near_unit_length
    #[test]
    fn slerp_near_unit_length() {
        assert!(Rotor3::identity().slerp(Rotor3::from_rotation_xy(0.05), 0.5).mag() < 0.999_95);
    }
});

mod ultraviolet_0_9_0 {
    use ultraviolet_0_9::*;

    /// `Mat4::from_euler_angles(0.5, 0, 0)` leaves X where it is.
    /// Witness: ultraviolet-0.9.0 ch05 matrix_from_euler matrix_from_euler_*_special
    #[test]
    fn matrix_from_euler() {
        assert_eq!(Mat4::from_euler_angles(0.5, 0.0, 0.0) * Vec4::unit_x(), Vec4::unit_x());
    }

    /// Half way to a negated end goes the long way, and from q to -q is not finite.
    /// Witness: ultraviolet-0.9.0 ch07 slerp_short_way slerp_negated_end slerp_near_* slerp_*_special
    #[test]
    fn slerp_with_a_negated_end() {
        let half_way = Rotor3::identity().slerp(Rotor3::from_rotation_xy(1.0) * -1.0, 0.5);
        assert!((half_way * Vec3::unit_x()).x < 0.0);
        assert!(Rotor3::identity().slerp(Rotor3::identity() * -1.0, 0.25).s.is_nan());
    }
}

mod nalgebra_newest {
    use super::*;
    use nalgebra::{Matrix3, Rotation3, UnitQuaternion, Vector2, Vector3, vector};

    fn about_z(angle: f32) -> UnitQuaternion<f32> {
        UnitQuaternion::from_axis_angle(&Vector3::z_axis(), angle)
    }

    /// (3e19, 4e19, 0) gives `Some` of zero.
    /// Witness: nalgebra ch02 try_normalize_huge*
    #[test]
    fn try_normalize_huge() {
        assert_eq!(vector![3e19f32, 4e19, 0.0].try_normalize(1e-6), Some(Vector3::zeros()));
    }

    /// `lerp(0.1, 0.1, 0.1)` is not 0.1.
    /// Witness: nalgebra ch02 lerp_equal_ends*
    #[test]
    fn lerp_equal_ends() {
        assert_ne!(Vector3::repeat(0.1f32).lerp(&Vector3::repeat(0.1), 0.1), Vector3::repeat(0.1));
    }

    /// X to (1, 1e-4, 0) is 0 rad.
    /// Witness: nalgebra ch02 angle_precision*
    #[test]
    fn angle_precision() {
        assert_eq!(Vector3::x().angle(&vector![1.0f32, 1e-4, 0.0]), 0.0);
    }

    /// (-0.59396726, 0.8044892) to its negation is NaN, and X to (-1, 1e-4) never leaves X.
    /// Witness: nalgebra ch02 slerp_opposite* slerp_nearly_opposite* slerp_*_special
    #[test]
    fn slerp_opposite_and_nearly_opposite() {
        let v = vector![-0.593_967_26f32, 0.804_489_2];
        assert!(v.slerp(&-v, 0.5).x.is_nan());
        assert_eq!(Vector2::x().slerp(&vector![-1.0f32, 1e-4], 1.0), Vector2::x());
    }

    /// Roll 0, pitch π/2 and yaw 0.5 come back over 2 rad off.
    /// Witness: nalgebra ch05 euler_round_trip to_euler_at_pole to_euler_pole_* to_euler_right_angles
    /// Witness: nalgebra ch05 matrix_to_euler_pole_rounded@
    #[test]
    fn euler_at_a_pole() {
        let q = UnitQuaternion::from_euler_angles(0.0, FRAC_PI_2, 0.5);
        let (roll, pitch, yaw) = q.euler_angles();
        assert!(UnitQuaternion::from_euler_angles(roll, pitch, yaw).angle_to(&q) > 2.0);
    }

    /// ZYX at pitch -π/2 and yaw 0.5 comes back 1 rad off.
    /// Witness: nalgebra ch05 matrix_to_euler_*
    #[test]
    fn matrix_to_euler_at_a_pole() {
        let (matrix, zyx) = (Rotation3::from_euler_angles(0.0, -FRAC_PI_2, 0.5), [2, 1, 0].map(Vector3::ith_axis));
        let ([yaw, pitch, roll], _) = matrix.euler_angles_ordered(zyx, false);
        assert!(Rotation3::from_euler_angles(roll, pitch, yaw).angle_to(&matrix) > 0.9);
    }

    /// A quarter turn about Y, with entries of 1.0000001, has a middle angle of NaN.
    /// Witness: nalgebra ch05 matrix_to_euler_pole_rounded@euler_angles_ordered
    /// Witness: nalgebra ch05 matrix_to_euler_near_special@euler_angles_ordered
    #[test]
    fn matrix_to_euler_past_a_pole() {
        let quarter_turn = Matrix3::from([[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]]) * 1.000_000_1f32;
        let xyz = [0, 1, 2].map(Vector3::ith_axis);
        assert!(Rotation3::from_matrix_unchecked(quarter_turn).euler_angles_ordered(xyz, false).0[1].is_nan());
    }

    /// A `Rotation3` of 1e-4 rad has the angle 0, and diag(-1, 1, -1) has no axis and angle.
    /// Witness: nalgebra ch06 to_axis_angle_small to_axis_angle_half_turn to_axis_angle_right_angles
    /// Witness: nalgebra ch06 to_axis_angle_*_special
    #[test]
    fn to_axis_angle_small_and_half_turn() {
        assert_eq!(Rotation3::from_axis_angle(&Vector3::y_axis(), 1e-4f32).angle(), 0.0);
        let half_turn = Rotation3::from_matrix_unchecked(Matrix3::from_diagonal(&vector![-1.0f32, 1.0, -1.0]));
        assert_eq!(half_turn.axis_angle(), None);
    }

    /// From (0.73990715, -0.58382463, 0.33419484) to (0.73990756, -0.5838243, 0.33419457), or to its negation, is NaN.
    /// Witness: nalgebra ch06 arc_parallel arc_nearly_opposite arc_near_special
    #[test]
    fn arc_parallel_and_nearly_opposite() {
        let (a, b) =
            (vector![0.739_907_15f32, -0.583_824_63, 0.334_194_84], vector![0.739_907_56, -0.583_824_3, 0.334_194_57]);
        assert!(Rotation3::rotation_between(&a, &b).unwrap()[(0, 0)].is_nan());
        assert!(Rotation3::rotation_between(&a, &-b).unwrap()[(0, 0)].is_nan());
    }

    /// `UnitQuaternion::rotation_between` misses a nearly opposite vector by over 0.01 rad.
    /// Witness: nalgebra ch06 arc_nearly_opposite@
    #[test]
    fn a_quaternion_misses_a_nearly_opposite_vector() {
        let from = vector![0.704_788_27f32, 0.536_193_4, 0.464_510_65];
        let to = vector![-0.704_788_4, -0.536_194_5, -0.464_509_22];
        assert!((UnitQuaternion::rotation_between(&from, &to).unwrap() * from - to).norm() > 0.01);
    }

    /// `Rotation3::angle_to` is NaN from a rotation to itself, and 5e-4 rad short of half a turn.
    /// Witness: nalgebra ch06 angle_between*
    #[test]
    fn the_angle_between_matrices() {
        let matrix = |q: [f32; 4]| UnitQuaternion::new_unchecked(q.into()).to_rotation_matrix();
        let same = matrix([0.858_516_4, 0.001_153_574_9, 0.011_625_325, -0.512_653_05]);
        assert!(same.angle_to(&same).is_nan());
        // The dot product of these two is under 1e-7.
        let from = matrix([-0.485_250_9, -0.631_182_97, 0.602_294_86, -0.058_141_92]);
        let to = matrix([-0.597_252_37, 0.154_173_23, -0.247_492_8, 0.747_173_1]);
        assert!(std::f32::consts::PI - from.angle_to(&to) > 4e-4);
    }

    /// Towards 2e-4 rad, t = 1 stays at the start. Half way along 0.03 rad, the length is over 2e-6 off.
    /// Witness: nalgebra ch07 slerp_near_*
    #[test]
    fn slerp_near_ends_and_near_unit_length() {
        assert_eq!(about_z(0.0).slerp(&about_z(2e-4), 1.0).k, 0.0);
        assert!((about_z(0.0).slerp(&about_z(0.03), 0.5).into_inner().norm() - 1.0).abs() > 2e-6);
    }
}

mod cgmath_newest {
    use super::*;
    use cgmath::*;

    /// From 1e8 to 1, t = 1 gives 0.
    /// Witness: cgmath ch02 lerp_ends*
    #[test]
    fn lerp_ends() {
        assert_eq!(vec3(1e8f32, 0.0, 0.0).lerp(Vector3::unit_x(), 1.0).x, 0.0);
    }

    /// (1e10, 0, 0) to (1e10, 1e10, 0) is 90 degrees.
    /// Witness: cgmath ch02 angle_rescaled
    #[test]
    fn angle_rescaled() {
        assert_eq!(vec3(1e10f32, 0.0, 0.0).angle(vec3(1e10, 1e10, 0.0)), Rad(FRAC_PI_2));
    }

    /// -1e-8 normalises to a whole turn, and with a sign to 0.
    /// Witness: cgmath ch05 wrap_small wrap_positive_range
    #[test]
    fn wrap_small_and_wrap_positive_range() {
        assert_eq!(Rad(-1e-8f32).normalize_signed(), Rad(0.0));
        assert_eq!(Rad(-1e-8f32).normalize(), Rad(TAU));
    }

    /// The bisector of 0 and 90 degrees is 315.
    /// Witness: cgmath ch05 bisect bisect_*_special
    #[test]
    fn bisect() {
        assert_eq!(Deg(0.0f32).bisect(Deg(90.0)), Deg(315.0));
    }

    /// XYZ (0, 1.52, 0) gives y = π/2, and from -q a z past π.
    /// Witness: cgmath ch05 to_euler_near_pole to_euler_pole_degrees to_euler_range
    #[test]
    fn to_euler_near_pole_and_range() {
        let q = Quaternion::from(Euler::new(Rad(0.0f32), Rad(1.52), Rad(0.0)));
        assert_eq!(Euler::from(q).y, Rad(FRAC_PI_2));
        assert!(Euler::from(-q).z.0.abs() > PI);
    }

    /// `Basis2::between_vectors(Y, X)` takes Y to -X, and from a vector to itself can be NaN.
    /// Witness: cgmath ch06 arc_2d*
    #[test]
    fn arc_2d() {
        let (x, y, v) = (Vector2::<f32>::unit_x(), Vector2::unit_y(), vec2(-0.755_883_1f32, 0.654_706_66));
        assert!(Basis2::between_vectors(y, x).rotate_vector(y).x < -0.99, "y should go to +x");
        assert!(Basis2::between_vectors(v, v).rotate_vector(x).x.is_nan());
    }

    /// `from_arc` of 1e-4 X and 1e-4 Y is the identity. At 1e10 it is not finite.
    /// Witness: cgmath ch06 arc_*_vectors
    #[test]
    fn arc_short_and_long_vectors() {
        let arc = |length: f32| Quaternion::from_arc(vec3(length, 0.0, 0.0), vec3(0.0, length, 0.0), None);
        assert_eq!(arc(1e-4), Quaternion::one());
        assert!(!arc(1e10).is_finite());
    }

    /// Towards a turn of 0.05 rad, t = 40 gives 1.58 rad, not 2.
    /// Witness: cgmath ch07 slerp_far_extrapolation
    #[test]
    fn slerp_far_extrapolation() {
        let far = Quaternion::one().slerp(Quaternion::from_angle_z(Rad(0.05f32)), 40.0);
        assert!(far.s > 0.7, "{} should be cos 1", far.s);
    }
}
