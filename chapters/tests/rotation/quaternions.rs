use driftlab_chapters::quaternions::chapter;
use glam::Quat;

use crate::assert_passes;

#[test]
fn passes_on_the_shortest_and_the_longest_chain() {
    for setting in ["chain=100", "chain=100000"] {
        assert_passes(&chapter().run(&[setting]).unwrap(), setting);
    }
}

#[test]
fn glam_cannot_tell_close_rotations_apart_and_so_jumps_on_a_step_of_zero() {
    let target = Quat::from_rotation_z(2e-4);
    assert_eq!(Quat::IDENTITY.angle_between(target), 0.0);
    assert_eq!(Quat::IDENTITY.rotate_towards(target, 0.0), target);
}
