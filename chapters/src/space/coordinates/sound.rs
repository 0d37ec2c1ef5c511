//! A subject that passes every gate. The faults are edits of it.

use std::array::from_fn;

use glam::DVec3;

use super::volume::Volume;
use crate::engine::oracle::matrix;
use crate::engine::{Matrix, Subject, Unrounded, round};
use crate::ops::coordinates::{self as ops, Camera, Gaze, Handedness};

pub(super) fn subject() -> Subject {
    Subject::f32()
        .op(ops::FACE_TOWARDS, |gaze| round(frame(1.0, gaze)))
        .op(ops::LOOK_AT, |(hand, gaze)| round(view(hand, gaze)))
        .op(ops::LOOK_ROTATION, |(hand, gaze)| round(rotation(view(hand, gaze))))
        .op(ops::PERSPECTIVE, |(hand, clip, lens)| matrix(Volume::lens(hand, clip, lens)))
        .op(ops::PERSPECTIVE_INFINITE, |(hand, clip, lens)| matrix(Volume::lens(hand, clip, lens)))
        .op(ops::PERSPECTIVE_REVERSED, |(hand, clip, lens)| matrix(Volume::reversed(hand, clip, lens)))
        .op(ops::PERSPECTIVE_INFINITE_REVERSED, |(hand, clip, lens)| matrix(Volume::reversed(hand, clip, lens)))
        .op(ops::FRUSTUM, |(hand, clip, bounds)| matrix(Volume::frustum(hand, clip, bounds)))
        .op(ops::ORTHOGRAPHIC, |(hand, clip, bounds)| matrix(Volume::orthographic(hand, clip, bounds)))
        .op(ops::FRUSTUM_REVERSED, |(hand, clip, bounds)| matrix(Volume::frustum(hand, clip, bounds).backwards()))
        .op(ops::ORTHOGRAPHIC_REVERSED, |(hand, clip, bounds)| {
            matrix(Volume::orthographic(hand, clip, bounds).backwards())
        })
        .promise(ops::UP_TAKES_ANY_LENGTH, true)
        .promise(ops::DEGENERATE_VIEWS, true)
        .promise(ops::VIEWS_CHOOSE_UP, true)
        .op(ops::PROJECT, |(m, point)| round(matrix::project(&m, point)))
        .op(ops::UNPROJECT_PERSPECTIVE, |(m, ndc)| unproject(m, ndc))
        .op(ops::UNPROJECT_ORTHOGRAPHIC, |(m, ndc)| unproject(m, ndc))
        .op(ops::TO_SCREEN, |(camera, point)| Some(to_screen(camera, point)).filter(|_| clip(camera, point)[3] > 0.0))
        .op(ops::FROM_SCREEN, |(camera, screen)| round(from_screen(camera, screen)))
        .op(ops::PICKING_RAY, |(camera, pixel)| picking_ray(camera, pixel))
        .op(ops::RELATIVE_TO_ORIGIN, |(Unrounded(origin), Unrounded(position))| from_fn(|i| position[i] - origin[i]))
}

pub(super) fn matrix(volume: Volume) -> Matrix<4> {
    volume.matrix()
}

/// Returns the axes and position of something upright at the eye, whose Z times `forward` points at the target.
pub(super) fn frame(forward: f64, gaze: Gaze) -> Matrix<4> {
    let [eye, target, up] = [gaze.eye, gaze.target, gaze.up].map(DVec3::from);
    let z = (target - eye).normalize_or(DVec3::Z) * forward;
    let across = up.cross(z);
    let x = if across.length() > 1e-12 { across.normalize() } else { z.any_orthonormal_vector() };
    [x.extend(0.0), z.cross(x).extend(0.0), z.extend(0.0), eye.extend(1.0)].map(Into::into)
}

pub(super) fn view(hand: Handedness, gaze: Gaze) -> Matrix<4> {
    matrix::invert(frame(hand.forward(), gaze))
}

pub(super) fn rotation(m: Matrix<4>) -> Matrix<3> {
    from_fn(|c| from_fn(|r| m[c][r]))
}

fn unproject(m: Matrix<4>, ndc: [f64; 3]) -> [f64; 3] {
    round(matrix::project(&matrix::invert(m), ndc))
}

fn to_clip(camera: Camera) -> Matrix<4> {
    matrix::multiply(camera.projection, camera.view)
}

fn clip(camera: Camera, [x, y, z]: [f64; 3]) -> [f64; 4] {
    matrix::apply(&to_clip(camera), [x, y, z, 1.0])
}

/// Returns the pixels per unit of NDC, measured from the centre of the screen.
fn pixels(camera: Camera) -> [f64; 2] {
    let [width, height] = camera.size;
    [width / 2.0, if camera.y_down { height / 2.0 } else { -height / 2.0 }]
}

pub(super) fn to_screen(camera: Camera, point: [f64; 3]) -> [f64; 3] {
    let ([x, y, z, w], [across, down]) = (clip(camera, point), pixels(camera));
    round([across + across * x / w, down.abs() + down * y / w, z / w])
}

pub(super) fn from_screen(camera: Camera, [x, y, depth]: [f64; 3]) -> [f64; 3] {
    let [across, down] = pixels(camera);
    matrix::project(&matrix::invert(to_clip(camera)), [x / across - 1.0, (y - down.abs()) / down, depth])
}

pub(super) fn picking_ray(camera: Camera, pixel: [f64; 2]) -> [[f64; 3]; 2] {
    let ([x, y], [near, far]) = (pixel, camera.depth);
    let at = |depth| DVec3::from(from_screen(camera, [x, y, depth]));
    [at(near), (at((near + far) / 2.0) - at(near)).normalize()].map(|v| v.into())
}
