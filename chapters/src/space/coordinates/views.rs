//! From local space to the world, and from the world to view space.

use std::array::from_fn;
use std::f64::consts::PI;

use driftlab_math::random::Random;
use glam::DVec3;

use super::{BOUND, sound};
use crate::engine::inputs::{extreme_exponent, power_of_two};
use crate::engine::oracle::matrix::{entry_error, norm, pose_error};
use crate::engine::{Bench, Gate, Matrix, round};
use crate::ops::coordinates::{self as ops, Gaze, Handedness};

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let gazes = gazes(random);
    bench.check(
        Gate::roundings("face_towards", BOUND, "An object stands upright at the eye, and its +Z points to the target."),
        ops::FACE_TOWARDS,
        &gazes,
        |gaze, got| view_error(got, sound::frame(1.0, gaze), gaze),
    );
    for hand in Handedness::ALL {
        let says = "A view moves the eye to the origin and the target straight ahead, upright and not mirrored.";
        let cases: Vec<_> = gazes.iter().map(|&gaze| (hand, gaze)).collect();
        let gate = Gate::roundings(format!("look_at_{}", hand.label()), BOUND, says);
        bench.check(gate, ops::LOOK_AT, &cases, |(hand, gaze), got| view_error(got, sound::view(hand, gaze), gaze));
        let gate = Gate::roundings(
            format!("look_rotation_{}", hand.label()),
            BOUND,
            "A look rotation turns the target to straight ahead.",
        );
        bench.check(gate, ops::LOOK_ROTATION, &cases, |(hand, gaze), got| {
            entry_error(got, sound::rotation(sound::view(hand, gaze)), |_, _| steepness(gaze))
        });
    }
}

/// Returns views along the axes, at random, closer and closer to straight up and down, rescaled, and far from the
/// origin.
fn gazes(random: &mut Random) -> Vec<Gaze> {
    let gaze = |eye: DVec3, sight: DVec3, up: DVec3| Gaze {
        eye: round(eye.into()),
        target: round((eye + sight).into()),
        up: round(up.into()),
    };
    let level = [DVec3::Z, DVec3::NEG_Z, DVec3::X, DVec3::NEG_X];
    let mut all = Vec::from(level.map(|sight| gaze(DVec3::ZERO, sight, DVec3::Y)));
    all.push(gaze(DVec3::ONE, DVec3::Z, DVec3::NEG_Y));
    let mut add = |from_up: f64, size: f64, away: f64| {
        let up = random.direction();
        let (sin, cos) = libm::sincos(from_up);
        let sight = up * cos + up.cross(random.direction()).normalize() * sin;
        all.push(gaze(random.direction() * size * away, sight * size, up));
    };
    for angle in [1e-1, 1e-2, 1e-3, 1e-4] {
        add(angle, 1.0, 1.0);
        add(PI - angle, 1.0, 1.0);
    }
    for k in -4..=4 {
        add(1.5 + 0.2 * f64::from(k), power_of_two(extreme_exponent(12 * k)), 3.0);
    }
    [1e2, 1e4, 1e6].into_iter().for_each(|away| add(1.0, 1.0, away));
    all
}

/// Returns one over the sine of the angle between the line of sight and `up`. The uncertainty of the roll about that
/// line grows by this factor.
pub(super) fn steepness(gaze: Gaze) -> f64 {
    let sight = DVec3::from(from_fn(|i| gaze.target[i] - gaze.eye[i]));
    sight.length() / sight.cross(gaze.up.into()).length()
}

fn view_error(got: Matrix<4>, want: Matrix<4>, gaze: Gaze) -> f64 {
    pose_error(got, want, norm(&gaze.eye)) / steepness(gaze)
}
