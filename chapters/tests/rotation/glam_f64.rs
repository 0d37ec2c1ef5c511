//! Each known failure of glam's `f64` types, without the harness.

use std::f64::consts::FRAC_PI_2;

use glam::{DMat4, DQuat, DVec2, DVec3, EulerRot, FloatExt, dvec2, dvec3};

#[test]
fn vectors() {
    // (3e-162, 4e-162, 0) gives `Some`, of a length that is over 0.005 off.
    // Witness: glam-f64 ch02 try_normalize_tiny*
    assert!((dvec3(3e-162, 4e-162, 0.0).try_normalize().unwrap().length() - 1.0).abs() > 0.005);
    assert!((dvec2(3e-162, 4e-162).try_normalize().unwrap().length() - 1.0).abs() > 0.005);

    // `lerp(0.1, 0.1, 0.3)` is not 0.1.
    // Witness: glam-f64 ch02 lerp_equal_ends*
    // Witness: glam-f64 ch07 lerp_equal_ends
    assert_ne!(DVec3::splat(0.1).lerp(DVec3::splat(0.1), 0.3).x, 0.1);
    assert_ne!(DVec2::splat(0.1).lerp(DVec2::splat(0.1), 0.3).x, 0.1);
    assert_ne!(FloatExt::lerp(0.1f64, 0.1, 0.3), 0.1);

    // X to (1, 1e-8, 0) is 0 rad.
    // Witness: glam-f64 ch02 angle_precision*
    assert_eq!(DVec3::X.angle_between(dvec3(1.0, 1e-8, 0.0)), 0.0);
    assert_eq!(DVec2::X.angle_to(dvec2(1.0, 1e-8)), 0.0);

    // Half way along 7e-4 rad, the length is 6e-8 short. Towards an end 7e-4 rad from -X, t = 1 gives -X.
    // Witness: glam-f64 ch02 slerp_parallel slerp_nearly_opposite
    let near = dvec3(1.0, 7e-4, 0.0).normalize();
    assert!(1.0 - DVec3::X.slerp(near, 0.5).length() > 6e-8);
    assert!(DVec3::X.slerp(-near, 1.0).distance(-DVec3::X) < 1e-12);

    // A step of 0 towards a target 5e-5 away arrives.
    // Witness: glam-f64 ch02 move_towards_short*
    assert_eq!(DVec3::ZERO.move_towards(DVec3::X * 5e-5, 0.0), DVec3::X * 5e-5);
    assert_eq!(DVec2::ZERO.move_towards(DVec2::X * 5e-5, 0.0), DVec2::X * 5e-5);

    // (1e80, 0, 0) towards (1e80, -1e80, 0) does not turn to -Y.
    // Witness: glam-f64 ch02 rotate_towards_rescaled
    assert!(dvec3(1e80, 0.0, 0.0).rotate_towards(dvec3(1e80, -1e80, 0.0), 0.5).y >= 0.0);

    // (3, 5, 7) turned all the way to (-0.3, -0.5, -0.7) ends over 1 from (-3, -5, -7).
    // Witness: glam-f64 ch02 rotate_towards_opposite
    let from = dvec3(3.0, 5.0, 7.0);
    assert!(from.rotate_towards(dvec3(-0.3, -0.5, -0.7), 4.0).distance(-from) > 1.0);
}

#[test]
fn matrices() {
    // The inverse of 1e80 times the identity is zero, and the checked one is `Some` of zero.
    // Witness: glam-f64 ch04 inverse_huge try_inverse_huge
    let huge = DMat4::IDENTITY * 1e80;
    assert_eq!((huge.inverse(), huge.try_inverse()), (DMat4::ZERO, Some(DMat4::ZERO)));

    // A scale of 1e160 decomposes to an infinite one.
    // Witness: glam-f64 ch04 decompose_huge
    assert_eq!(DMat4::from_scale(DVec3::splat(1e160)).to_scale_rotation_translation().0, DVec3::INFINITY);
}

#[test]
fn rotations() {
    // XYZ (0.75, π/2 - 5e-15, 0.25) comes back over 0.001 rad off.
    // Witness: glam-f64 ch05 to_euler_pole_precision
    let q = DQuat::from_euler(EulerRot::XYZ, 0.75, FRAC_PI_2 - 5e-15, 0.25);
    let (a, b, c) = q.to_euler(EulerRot::XYZ);
    assert!((DQuat::from_euler(EulerRot::XYZ, a, b, c) * DVec3::X).distance(q * DVec3::X) > 0.001);

    // A turn of 1e-8 rad has the angle 0.
    // Witness: glam-f64 ch06 to_axis_angle_small to_scaled_axis
    let tiny = DQuat::from_rotation_z(1e-8);
    assert_eq!((tiny.to_axis_angle().1, tiny.to_scaled_axis()), (0.0, DVec3::ZERO));

    // The identity is 0 rad from a turn of 1e-8 rad.
    // Witness: glam-f64 ch06 angle_between_precision
    assert_eq!(DQuat::IDENTITY.angle_between(tiny), 0.0);

    // The diagonal between X and Y, stored as f32, has no turn to its negation.
    // Witness: glam-f64 ch06 arc_opposite_normals
    let normal = glam::vec3(1.0, 1.0, 0.0).normalize().as_dvec3();
    assert_eq!(DQuat::from_rotation_arc(normal, -normal), DQuat::IDENTITY);

    // A unit vector is turned by only 0.26 rad towards one that is opposite but for rounding.
    // Witness: glam-f64 ch06 arc_near_special
    let from = dvec3(0.512_321_076_115_884_5, -0.838_343_579_098_72, 0.186_298_573_133_048_9);
    let to = dvec3(-0.512_321_076_115_884_4, 0.838_343_579_098_719_9, -0.186_298_573_133_048_87);
    assert!((DQuat::from_rotation_arc(from, to) * from).distance(to) > 1.0);

    // A step of 0 towards a turn of 5e-5 rad arrives.
    // Witness: glam-f64 ch06 rotate_towards_near rotate_towards_precision
    let target = DQuat::from_rotation_z(5e-5);
    assert_eq!(DQuat::IDENTITY.rotate_towards(target, 0.0), target);
}
