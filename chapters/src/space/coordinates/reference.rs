//! The sound subject: every operation in f64, rounded once.

use std::array::from_fn;

use glam::DVec3;

use super::volume::Volume;
use super::{Camera, Gaze, Handedness, Operations};
use crate::space::exact::{self, Wide, narrow, round, wide, widen};
use crate::space::transforms::Matrix;

pub(super) fn operations() -> Operations {
    Operations::new()
        .face_towards(|gaze| narrow(frame(1.0, gaze)))
        .look_at(|hand, gaze| narrow(view(hand, gaze)))
        .look_rotation(|hand, gaze| narrow(rotation(view(hand, gaze))))
        .perspective(|hand, clip, lens| matrix(Volume::lens(hand, clip, lens)))
        .perspective_infinite(|hand, clip, lens| matrix(Volume::lens(hand, clip, lens)))
        .perspective_reversed(|hand, clip, lens| matrix(Volume::reversed(hand, clip, lens)))
        .perspective_infinite_reversed(|hand, clip, lens| matrix(Volume::reversed(hand, clip, lens)))
        .frustum(|hand, clip, bounds| matrix(Volume::frustum(hand, clip, bounds)))
        .orthographic(|hand, clip, bounds| matrix(Volume::orthographic(hand, clip, bounds)))
        .project(|m, point| round(exact::project(&widen(m), wide(point))))
        .unproject_perspective(unproject)
        .unproject_orthographic(unproject)
        .to_screen(|camera, point| Some(to_screen(camera, point)).filter(|_| clip(camera, point)[3] > 0.0))
        .from_screen(|camera, screen| round(from_screen(camera, wide(screen))))
        .picking_ray(picking_ray)
        .relative_to_origin(|origin, position| round(from_fn(|i| position[i] - origin[i])))
}

pub(super) fn matrix(volume: Volume) -> Option<Matrix<4>> {
    Some(narrow(volume.matrix()))
}

/// The axes and position of something upright at the eye, whose Z times `forward` points at the target.
pub(super) fn frame(forward: f64, gaze: Gaze) -> Wide<4> {
    let [eye, target, up] = [gaze.eye, gaze.target, gaze.up].map(|v| DVec3::from(wide(v)));
    let z = (target - eye).normalize() * forward;
    let x = up.cross(z).normalize();
    [x.extend(0.0), z.cross(x).extend(0.0), z.extend(0.0), eye.extend(1.0)].map(Into::into)
}

pub(super) fn view(hand: Handedness, gaze: Gaze) -> Wide<4> {
    exact::invert(frame(hand.forward(), gaze))
}

pub(super) fn rotation(m: Wide<4>) -> Wide<3> {
    from_fn(|c| from_fn(|r| m[c][r]))
}

fn unproject(m: Matrix<4>, ndc: [f32; 3]) -> [f32; 3] {
    round(exact::project(&exact::invert(widen(m)), wide(ndc)))
}

fn to_clip(camera: Camera) -> Wide<4> {
    exact::multiply(widen(camera.projection), widen(camera.view))
}

fn clip(camera: Camera, [x, y, z]: [f32; 3]) -> [f64; 4] {
    exact::apply(&to_clip(camera), wide([x, y, z, 1.0]))
}

/// Pixels for each unit of NDC, from the centre of the screen.
fn pixels(camera: Camera) -> [f64; 2] {
    let [width, height] = wide(camera.size);
    [width / 2.0, if camera.y_down { height / 2.0 } else { -height / 2.0 }]
}

pub(super) fn to_screen(camera: Camera, point: [f32; 3]) -> [f32; 3] {
    let ([x, y, z, w], [across, down]) = (clip(camera, point), pixels(camera));
    round([across + across * x / w, down.abs() + down * y / w, z / w])
}

pub(super) fn from_screen(camera: Camera, [x, y, depth]: [f64; 3]) -> [f64; 3] {
    let [across, down] = pixels(camera);
    exact::project(&exact::invert(to_clip(camera)), [x / across - 1.0, (y - down.abs()) / down, depth])
}

pub(super) fn picking_ray(camera: Camera, pixel: [f32; 2]) -> [[f32; 3]; 2] {
    let ([x, y], [near, far]) = (wide(pixel), wide(camera.depth));
    let at = |depth| DVec3::from(from_screen(camera, [x, y, depth]));
    [at(near), (at((near + far) / 2.0) - at(near)).normalize()].map(|v| round(v.into()))
}
