//! Each of glam's known failures, without the harness.

use glam::{Vec2, Vec3};

#[test]
fn try_normalize_tiny() {
    assert!(Vec3::new(3e-23, 4e-23, 0.0).try_normalize().unwrap().length() < 0.95);
    assert!(Vec2::new(3e-23, 4e-23).try_normalize().unwrap().length() < 0.95);
}

#[test]
fn lerp_equal_ends() {
    assert_ne!(Vec3::splat(0.1).lerp(Vec3::splat(0.1), 0.1), Vec3::splat(0.1));
    assert_ne!(Vec2::splat(0.1).lerp(Vec2::splat(0.1), 0.1), Vec2::splat(0.1));
}

#[test]
fn angle_precision() {
    assert_eq!(Vec3::X.angle_between(Vec3::new(1.0, 1e-4, 0.0)), 0.0);
    assert_eq!(Vec2::X.angle_to(Vec2::new(1.0, 1e-4)), 0.0);
}

#[test]
fn slerp_nearly_opposite() {
    let length = Vec3::X.slerp(Vec3::new(-0.999_999_6, 0.000_95, 0.0), 0.5).length();
    assert!((length - 1.0).abs() > 0.02, "{length}");
}

#[test]
fn move_towards_short() {
    assert_eq!(Vec3::ZERO.move_towards(Vec3::X * 5e-5, 0.0), Vec3::X * 5e-5);
    assert_eq!(Vec2::ZERO.move_towards(Vec2::X * 5e-5, 0.0), Vec2::X * 5e-5);
}

#[test]
fn rotate_towards_rescaled() {
    let turned = Vec3::new(1e10, 0.0, 0.0).rotate_towards(Vec3::new(1e10, -1e10, 0.0), 0.5);
    assert!(turned.y > 0.0, "{turned} has turned towards the target");
}

#[test]
fn rotate_towards_opposite() {
    let (from, to) = (Vec3::new(3.0, 5.0, 7.0), Vec3::new(-0.3, -0.5, -0.7));
    assert!(from.rotate_towards(to, from.angle_between(to)).distance(-from) > 9.0);
}
