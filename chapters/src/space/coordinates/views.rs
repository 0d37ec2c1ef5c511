//! From local space to the world, and from the world to view space.

use std::array::from_fn;
use std::f64::consts::PI;

use driftlab_math::random::Random;
use glam::DVec3;

use super::{BOUND, Gaze, Handedness, Operations, reference};
use crate::space::bench::{Bench, power_of_two};
use crate::space::exact::{Wide, entry_error, norm, pose_error, round, wide, widen};

pub(super) fn measure(bench: &mut Bench<Operations>, random: &mut Random) {
    let gazes = gazes(random);
    bench.gate(
        ("face_towards", BOUND, "an object stands at the eye, upright, with its +Z to the target"),
        |s| s.face_towards,
        &gazes,
        |face, &gaze| view_error(widen(face(gaze)), reference::frame(1.0, gaze), gaze),
    );
    for hand in Handedness::ALL {
        let says = "the eye goes to the origin and the target straight ahead, upright and unmirrored";
        bench.gate(
            (&format!("look_at_{}", hand.label()), BOUND, says),
            |s| s.look_at,
            &gazes,
            |look, &gaze| view_error(widen(look(hand, gaze)), reference::view(hand, gaze), gaze),
        );
        bench.gate(
            (&format!("look_rotation_{}", hand.label()), BOUND, "the target turns to straight ahead"),
            |s| s.look_rotation,
            &gazes,
            |look, &gaze| {
                let want = reference::rotation(reference::view(hand, gaze));
                entry_error(widen(look(hand, gaze)), want, |_, _| steepness(gaze))
            },
        );
    }
}

/// Along the axes, at random, ever closer to straight up and down, rescaled, and far from the origin.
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
        add(1.5 + 0.2 * f64::from(k), power_of_two(12 * k), 3.0);
    }
    [1e2, 1e4, 1e6].into_iter().for_each(|away| add(1.0, 1.0, away));
    all
}

/// The roll about the line of sight is as uncertain as that line is close to `up`: one over the sine between them.
fn steepness(gaze: Gaze) -> f64 {
    let sight = DVec3::from(from_fn(|i| f64::from(gaze.target[i]) - f64::from(gaze.eye[i])));
    sight.length() / sight.cross(wide(gaze.up).into()).length()
}

fn view_error(got: Wide<4>, want: Wide<4>, gaze: Gaze) -> f64 {
    pose_error(got, want, norm(&wide(gaze.eye))) / steepness(gaze)
}
