use driftlab::Chapter;
use driftlab_chapters::quaternions;
use glam::Quat;

use crate::passing;

fn chapter() -> Chapter {
    quaternions::newest_bundled().into()
}

#[test]
fn passes_on_the_shortest_and_the_longest_chain() {
    for setting in ["chain=100", "chain=100000"] {
        passing(&chapter(), setting);
    }
}

/// The identity is 0 rad from a turn of 2e-4 rad, and a step of 0 towards that arrives.
/// Witness: glam ch06 angle_between_precision rotate_towards_precision
#[test]
fn glam_cannot_tell_close_rotations_apart_and_so_jumps_on_a_step_of_zero() {
    let target = Quat::from_rotation_z(2e-4);
    assert_eq!(Quat::IDENTITY.angle_between(target), 0.0);
    assert_eq!(Quat::IDENTITY.rotate_towards(target, 0.0), target);
}

/// A step of -π/2 from w = -0.99999994 away from the identity is NaN.
/// Witness: glam ch06 rotate_towards_near_special
#[test]
fn glam_gives_nan_on_a_negative_step_between_rotations_that_are_a_rounding_apart() {
    let from = Quat::from_xyzw(0.0, 0.0, 0.0, -0.999_999_94);
    assert!(from.rotate_towards(Quat::IDENTITY, -std::f32::consts::FRAC_PI_2).is_nan());
}
