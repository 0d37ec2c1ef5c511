//! The whole way from local space to a pixel and back, and the ray through a pixel.

use std::fmt::Debug;

use driftlab::stats;
use driftlab_math::random::Random;
use glam::DVec3;

use super::volume::Volume;
use super::{BOUND, sound};
use crate::engine::oracle::matrix::{self, norm};
use crate::engine::{Bench, Form, Gate, round, roundings, wrong_unless};
use crate::ops::coordinates::{self as ops, Bounds, Camera, Clip, Gaze, Handedness, Lens};

/// A point that was placed at a known pixel.
#[derive(Clone, Copy)]
struct Shot {
    camera: Camera,
    local: [f64; 3],
    /// Pixel and depth.
    screen: [f64; 3],
    /// Where the pixel's ray crosses the near plane.
    start: [f64; 3],
    /// The lengths that cancel on the way to view space, in local units.
    reach: f64,
    /// How far the point moves when its depth changes by 1, in local units.
    depth_range: f64,
    perspective: bool,
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let shots = shots(random);
    let gate = Gate::roundings("to_screen", BOUND, "A point lands on its pixel, with Y down the screen, at its depth.");
    bench.check_calls(gate, &shots, |form, shot| {
        let got = form.call(ops::TO_SCREEN, (shot.camera, shot.local))?.unwrap_or([f64::NAN; 3]);
        expect(form, shot.screen);
        let [width, height] = shot.camera.size;
        // The views are about a radian wide, and the near plane is about a unit away.
        let sizes = [width, height, 1.0].map(|size| size * shot.reach);
        Ok(stats::max((0..3).map(|i| roundings(got[i] - shot.screen[i], sizes[i]))))
    });
    let behind = |shot: &Shot| (shot.camera, round(along(shot.start, shot.local, -20.0)));
    bench.check(
        Gate::roundings("behind_camera", 1.0, "A point behind the camera has no pixel."),
        ops::TO_SCREEN,
        &shots.iter().filter(|shot| shot.perspective).map(behind).collect::<Vec<_>>(),
        |_, got| wrong_unless(got.is_none()),
    );
    let miss = |got, shot: &Shot| roundings(matrix::distance(got, shot.local), shot.reach + shot.depth_range);
    let gate = Gate::roundings("from_screen", BOUND, "A pixel and a depth give back their point.");
    bench.check_calls(gate, &shots, |form, shot| {
        let got = form.call(ops::FROM_SCREEN, (shot.camera, shot.screen))?;
        expect(form, shot.local);
        Ok(miss(got, shot))
    });
    let gate = Gate::roundings(
        "round_trip",
        BOUND,
        "A point that goes from local space to the screen and back ends where it began.",
    );
    bench.check_calls(gate.headline(), &shots, |form, shot| {
        form.require(ops::FROM_SCREEN)?;
        let Some(screen) = form.call(ops::TO_SCREEN, (shot.camera, shot.local))? else { return Ok(f64::INFINITY) };
        Ok(miss(form.call(ops::FROM_SCREEN, (shot.camera, screen))?, shot))
    });
    let says = "A pixel's ray starts on the near plane and passes through its point.";
    bench.check_calls(Gate::roundings("picking_ray", BOUND, says), &shots, |form, shot| {
        let [start, direction] = form.call(ops::PICKING_RAY, (shot.camera, [shot.screen[0], shot.screen[1]]))?;
        let heading = (DVec3::from(shot.local) - DVec3::from(shot.start)).normalize().to_array();
        expect(form, [shot.start, heading]);
        let errors = [matrix::distance(start, shot.start), matrix::distance(direction, heading)];
        Ok(roundings(stats::max(errors), shot.reach))
    });
}

fn expect(form: &Form, want: impl Debug + 'static) {
    form.note(move || format!("it should give {want:?}"));
}

fn along(from: [f64; 3], to: [f64; 3], share: f64) -> [f64; 3] {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

/// Returns a shot for every convention with every kind of projection, each with its own camera and object.
fn shots(random: &mut Random) -> Vec<Shot> {
    let lens = Lens { fov_y: 1.0, aspect: round(16.0 / 9.0), near: 1.0, far: 1000.0 };
    let endless = Lens { far: f64::INFINITY, ..lens };
    let bounds = round(Bounds { left: -0.4, right: 1.2, bottom: -0.7, top: 0.3, near: 1.0, far: 50.0 });
    let mut shots = Vec::new();
    for hand in Handedness::ALL {
        for clip in Clip::ALL {
            let volumes = [
                Volume::lens(hand, clip, lens),
                Volume::lens(hand, clip, endless),
                Volume { depth: [1.0, 0.0], ..Volume::lens(hand, clip, endless) },
                Volume::frustum(hand, clip, bounds),
                Volume::orthographic(hand, clip, bounds),
            ];
            shots.extend(volumes.map(|volume| shot(hand, volume, random)));
        }
    }
    shots
}

fn shot(handedness: Handedness, volume: Volume, random: &mut Random) -> Shot {
    let mut gaze = || {
        let [eye, target, up] = [4.0, 1.0, 1.0].map(|length| round((random.direction() * length).to_array()));
        Gaze { eye, target, up }
    };
    let view = matrix::multiply(sound::view(handedness, gaze()), sound::frame(1.0, gaze()));
    let (shares, distance) = ([random.unit(), random.unit()], random.log_range(2.0, 40.0));
    let (seen, ndc) = volume.place(shares, distance);
    let to_local = matrix::invert(view);
    let camera = Camera {
        view: round(view),
        projection: round(volume.matrix()),
        handedness,
        y_down: volume.top < 0.0,
        depth: round(volume.depth),
        size: [1920.0, 1080.0],
    };
    Shot {
        camera,
        local: matrix::project(&to_local, seen),
        screen: [shares[0] * 1920.0, (1.0 - shares[1]) * 1080.0, ndc[2]],
        start: matrix::project(&to_local, volume.place(shares, volume.near).0),
        reach: matrix::shift(&view) + norm(&seen),
        depth_range: if volume.perspective { norm(&seen) * distance / volume.near } else { volume.far },
        perspective: volume.perspective,
    }
}
