//! Cases that random inputs never reach, worked out by hand.

use super::scenes::{Answer, Case};
use crate::engine::round;
use crate::ops::intersections::{Aabb, Plane, Ray, Segment, Sphere, Sweep, Triangle};

pub(super) const UP: [f64; 3] = [0.0, 1.0, 0.0];
pub(super) const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
pub(super) const FLOOR: Plane = Plane { point: [0.0; 3], normal: [0.0, 1.0, 0.0] };
const BALL: Sphere = Sphere { centre: [0.0; 3], radius: 1.0 };
pub(super) const CUBE: Aabb = Aabb { min: [-1.0; 3], max: [1.0; 3] };
pub(super) const TILE: Aabb = Aabb { min: [-1.0, 0.0, -1.0], max: [1.0, 0.0, 1.0] };
pub(super) const FLAT: Triangle = [[-1.0, 0.0, -1.0], [2.0, 0.0, -1.0], [-1.0, 0.0, 2.0]];
const LEFT: [f64; 3] = [-1.0, 0.0, 0.0];
const RIGHT: [f64; 3] = [1.0, 0.0, 0.0];

/// Triangles that are the segment from `LEFT` to `RIGHT`.
const COLLAPSED: [Triangle; 5] =
    [[LEFT, [0.0; 3], RIGHT], [LEFT, RIGHT, [0.0; 3]], [LEFT, LEFT, RIGHT], [LEFT, RIGHT, RIGHT], [LEFT, RIGHT, LEFT]];

pub(super) fn ray<S>(origin: [f64; 3], direction: [f64; 3], shape: S, answer: Answer) -> Case<Ray, S> {
    Case { query: round(Ray { origin, direction }), shape, answer, size: 1.0 }
}

fn sweep<S>(centre: [f64; 3], motion: [f64; 3], shape: S, answer: Answer) -> Case<Sweep, S> {
    Case { query: Sweep { centre, radius: 1.0, motion }, shape, answer, size: 1.0 }
}

/// Returns rays straight down onto a top at `height`, with zeros of both signs and with a tiny and a huge direction,
/// and a horizontal ray that passes above it.
fn rays_from_above<S: Copy>(shape: S, height: f64) -> Vec<Case<Ray, S>> {
    let onto = |zero| ray([0.0, 5.0, 0.0], [zero, -2.0, zero], shape, Answer::Hit((5.0 - height) / 2.0, UP));
    let scaled = |by: f64| ray([0.0, 5.0, 0.0], [0.0, -by, 0.0], shape, Answer::Hit((5.0 - height) / round(by), UP));
    vec![
        onto(0.0),
        onto(-0.0),
        scaled(1e-10),
        scaled(1e10),
        ray([-5.0, 2.0, 0.0], [2.0, 0.0, 0.0], shape, Answer::Miss),
    ]
}

/// Returns sweeps like those rays, and then sweeps that stand still, move very fast, or overlap from the start.
fn sweeps_from_above<S: Copy>(shape: S, height: f64) -> Vec<Case<Sweep, S>> {
    let (above, sunk) = ([0.0, height + 3.0, 0.0], [0.0, height + 0.5, 0.0]);
    vec![
        sweep(above, [0.0, -8.0, 0.0], shape, Answer::Hit(0.25, UP)),
        sweep(above, [8.0, 0.0, 0.0], shape, Answer::Miss),
        sweep(above, [0.0; 3], shape, Answer::Miss),
        sweep(above, [0.0, -2e6, 0.0], shape, Answer::Hit(1e-6, UP)),
        sweep(sunk, [0.0, -8.0, 0.0], shape, Answer::Overlap),
    ]
}

pub(super) fn ray_plane() -> Vec<Case<Ray, Plane>> {
    let mut cases = rays_from_above(FLOOR, 0.0);
    cases.push(ray([0.0, -2.0, 0.0], RIGHT, FLOOR, Answer::Miss));
    cases.push(ray([0.0, -2.0, 0.0], [0.0, 4.0, 0.0], FLOOR, Answer::Hit(0.5, DOWN)));
    cases
}

pub(super) fn ray_sphere() -> Vec<Case<Ray, Sphere>> {
    let mut cases = rays_from_above(BALL, 1.0);
    cases.extend(from_inside(BALL));
    cases
}

/// Returns upward rays out of a shape whose top is at 1. They start below its centre, at it and above it.
fn from_inside<S: Copy>(shape: S) -> [Case<Ray, S>; 3] {
    [-0.5, 0.0, 0.5].map(|y| ray([0.0, y, 0.0], [0.0, 2.0, 0.0], shape, Answer::Hit((1.0 - y) / 2.0, DOWN)))
}

pub(super) fn ray_box() -> Vec<Case<Ray, Aabb>> {
    let mut cases = rays_from_above(CUBE, 1.0);
    cases.push(ray([0.0, 5.0, 0.0], [0.0, -2.0, 0.0], TILE, Answer::EitherSide(2.5, UP)));
    cases.extend(from_inside(CUBE));
    // Level with one face, where the slab method has 0 / 0, and clear of the box.
    for origin in [[1.0, 5.0, 3.0], [-1.0, 5.0, 3.0], [3.0, 5.0, 1.0], [3.0, 5.0, -1.0]] {
        cases.push(ray(origin, [0.0, -1.0, 0.0], CUBE, Answer::Miss));
    }
    cases
}

pub(super) fn ray_triangle() -> Vec<Case<Ray, Triangle>> {
    let mut cases = rays_from_above(FLAT, 0.0);
    cases.extend(COLLAPSED.map(|line| ray([0.0, 5.0, 1.0], [0.0, -1.0, 0.0], line, Answer::Miss)));
    cases
}

pub(super) fn sweep_plane() -> Vec<Case<Sweep, Plane>> {
    sweeps_from_above(FLOOR, 0.0)
}

pub(super) fn sweep_sphere() -> Vec<Case<Sweep, Sphere>> {
    sweeps_from_above(BALL, 1.0)
}

pub(super) fn sweep_triangle() -> Vec<Case<Sweep, Triangle>> {
    let mut cases = sweeps_from_above(FLAT, 0.0);
    cases.push(sweep([-4.0, 0.0, 0.0], [8.0, 0.0, 0.0], FLAT, Answer::Hit(0.25, [-1.0, 0.0, 0.0])));
    cases.extend(COLLAPSED.map(|line| sweep([0.5, 3.0, 0.0], [0.0, -8.0, 0.0], line, Answer::Hit(0.25, UP))));
    cases
}

pub(super) fn sweep_box() -> Vec<Case<Sweep, Aabb>> {
    let mut cases = sweeps_from_above(CUBE, 1.0);
    cases.push(sweep([0.0, 3.0, 0.0], [0.0, -8.0, 0.0], TILE, Answer::Hit(0.25, UP)));
    cases.push(sweep([0.0; 3], [0.0, 8.0, 0.0], Aabb { min: [-4.0; 3], max: [4.0; 3] }, Answer::Overlap));
    cases
}

/// A point, a shape, and the shape's closest point.
pub(super) type Nearest<S> = ([f64; 3], S, [f64; 3]);

/// Returns points beside, on and beyond the segment from `LEFT` to `RIGHT`.
fn around_the_segment<S: Copy>(shape: S) -> [Nearest<S>; 4] {
    [([0.5, 2.0, 1.0], 0.5), ([-0.25, 0.0, 0.0], -0.25), ([3.0, 0.0, 0.0], 1.0), ([-3.0, 1.0, 0.0], -1.0)]
        .map(|(point, x)| (point, shape, [x, 0.0, 0.0]))
}

pub(super) fn closest_on_segment() -> Vec<Nearest<Segment>> {
    [&around_the_segment([LEFT, RIGHT])[..], &[([0.0, 2.0, 0.0], [RIGHT; 2], [1.0, 0.0, 0.0])]].concat()
}

pub(super) fn closest_on_box() -> Vec<Nearest<Aabb>> {
    let inside = ([0.5, 0.25, 0.0], CUBE, [0.5, 0.25, 0.0]);
    [&around_the_segment(Aabb { min: LEFT, max: RIGHT })[..], &[inside]].concat()
}

pub(super) fn closest_on_triangle() -> Vec<Nearest<Triangle>> {
    let mut cases = COLLAPSED.map(around_the_segment).concat();
    cases.extend([([0.0, 2.0, 0.0], [RIGHT; 3], [1.0, 0.0, 0.0]), ([0.0; 3], FLAT, [0.0; 3])]);
    cases
}

/// Returns pairs of segments with their distance: parallel, opposed, on one line, crossing, and single points.
pub(super) fn segment_pairs() -> Vec<(Segment, Segment, f64)> {
    let others = [
        ([[0.0, 2.0, 0.0], [3.0, 2.0, 0.0]], 2.0),
        ([[3.0, 2.0, 0.0], [0.0, 2.0, 0.0]], 2.0),
        ([[9.0, 4.0, 0.0], [4.0, 4.0, 0.0]], 5.0),
        ([[2.0, 0.0, 0.0], [5.0, 0.0, 0.0]], 1.0),
        ([[0.5, -1.0, 0.0], [0.5, 2.0, 0.0]], 0.0),
        ([[0.5, 3.0, 0.0]; 2], 3.0),
    ];
    let both_ways = |(other, gap)| [([LEFT, RIGHT], other, gap), (other, [LEFT, RIGHT], gap)];
    others.into_iter().flat_map(both_ways).chain([([LEFT; 2], [RIGHT; 2], 2.0)]).collect()
}
