//! The whole way from local space to a pixel and back, and the ray through a pixel.

use std::fmt;

use driftlab::stats;
use driftlab_math::random::Random;
use glam::DVec3;

use super::volume::Volume;
use super::{BOUND, Bounds, Camera, Clip, Gaze, Handedness, Lens, Operations, reference};
use crate::space::bench::{Bench, roundings, wrong_unless};
use crate::space::exact::{self, narrow, norm, round, wide};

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

impl fmt::Debug for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "point {:?} at {:?} in {:?}", round(self.local), round(self.screen), self.camera)
    }
}

pub(super) fn measure(bench: &mut Bench<Operations>, random: &mut Random) {
    let shots = shots(random);
    bench.gate(
        ("to_screen", BOUND, "a point lands on its pixel, with Y down the screen, at its depth"),
        |s| s.to_screen,
        &shots,
        |to_screen, shot| {
            let got = to_screen(shot.camera, round(shot.local)).unwrap_or([f32::NAN; 3]);
            let [width, height] = wide(shot.camera.size);
            // The views are about a radian wide, and the near plane is about a unit away.
            let sizes = [width, height, 1.0].map(|size| size * shot.reach);
            stats::max((0..3).map(|i| roundings(f64::from(got[i]) - shot.screen[i], sizes[i])))
        },
    );
    let behind = |shot: &Shot| (shot.camera, round(along(shot.start, shot.local, -20.0)));
    bench.gate(
        ("behind_camera", 1.0, "a point behind the camera has no pixel"),
        |s| s.to_screen,
        &shots.iter().filter(|shot| shot.perspective).map(behind).collect::<Vec<_>>(),
        |to_screen, &(camera, point)| wrong_unless(to_screen(camera, point).is_none()),
    );
    let miss = |got, shot: &Shot| roundings(exact::distance(got, shot.local), shot.reach + shot.depth_range);
    bench.gate(
        ("from_screen", BOUND, "a pixel and a depth give back their point"),
        |s| s.from_screen,
        &shots,
        |from_screen, shot| miss(from_screen(shot.camera, round(shot.screen)), shot),
    );
    bench.gate(
        ("round_trip", BOUND, "local, world, view, clip, screen and back ends where it began"),
        |s| s.to_screen.zip(s.from_screen),
        &shots,
        |(there, back), shot| {
            let screen = there(shot.camera, round(shot.local));
            screen.map_or(f64::INFINITY, |screen| miss(back(shot.camera, screen), shot))
        },
    );
    bench.gate(
        ("picking_ray", BOUND, "a pixel's ray starts on the near plane and passes through its point"),
        |s| s.picking_ray,
        &shots,
        |pick, shot| {
            let [start, direction] = pick(shot.camera, round([shot.screen[0], shot.screen[1]]));
            let heading = (DVec3::from(shot.local) - DVec3::from(shot.start)).normalize();
            let errors = [exact::distance(start, shot.start), exact::distance(direction, heading.into())];
            roundings(stats::max(errors), shot.reach)
        },
    );
}

fn along(from: [f64; 3], to: [f64; 3], share: f64) -> [f64; 3] {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

/// Every convention with every kind of projection, each from its own camera onto its own object.
fn shots(random: &mut Random) -> Vec<Shot> {
    let lens = Lens { fov_y: 1.0, aspect: 16.0 / 9.0, near: 1.0, far: 1000.0 };
    let endless = Lens { far: f32::INFINITY, ..lens };
    let bounds = Bounds { left: -0.4, right: 1.2, bottom: -0.7, top: 0.3, near: 1.0, far: 50.0 };
    let mut shots = Vec::new();
    for hand in Handedness::ALL {
        for clip in Clip::ALL {
            let volumes = [
                Volume::lens(hand, clip, lens),
                Volume::lens(hand, clip, endless),
                Volume::reversed(hand, clip, endless),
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
        let [eye, target, up] = [4.0, 1.0, 1.0].map(|length| round((random.direction() * length).into()));
        Gaze { eye, target, up }
    };
    let view = exact::multiply(reference::view(handedness, gaze()), reference::frame(1.0, gaze()));
    let (shares, distance) = ([random.unit(), random.unit()], random.log_range(2.0, 40.0));
    let (seen, ndc) = volume.place(shares, distance);
    let to_local = exact::invert(view);
    let camera = Camera {
        view: narrow(view),
        projection: narrow(volume.matrix()),
        handedness,
        y_down: volume.top < 0.0,
        depth: round(volume.depth),
        size: [1920.0, 1080.0],
    };
    Shot {
        camera,
        local: exact::project(&to_local, seen),
        screen: [shares[0] * 1920.0, (1.0 - shares[1]) * 1080.0, ndc[2]],
        start: exact::project(&to_local, volume.place(shares, volume.near).0),
        reach: exact::shift(&view) + norm(&seen),
        depth_range: if volume.perspective { norm(&seen) * distance / volume.near } else { volume.far },
        perspective: volume.perspective,
    }
}
