//! Rays and closest points that are worked out by hand, and tried on each axis and in each order of the corners.

use super::BOUND;
use super::by_hand::{CUBE, DOWN, FLAT, FLOOR, UP, ray};
use super::casts::{self, Cast};
use super::closest;
use super::frames::{FRAMES, Placed, every_order, in_every_frame};
use super::scenes::{Answer, Case, Shape};
use crate::engine::{Bench, Gate, wrong_unless};
use crate::ops::intersections::{self as ops, Aabb, Ray, Segment, Sphere, Triangle};

/// Its top is at 0, as that of the other shapes is. It passes through the points (±3, -1, 0) and (±4, -2, 0).
const GLOBE: Sphere = Sphere { centre: [0.0, -5.0, 0.0], radius: 5.0 };
const BRICK: Aabb = Aabb { min: [-1.0, -3.0, -2.0], max: [4.0, 0.0, 0.5] };

pub(super) fn measure(bench: &mut Bench) {
    rays(bench, ops::RAY_PLANE, &onto(FLOOR), &from_a_sheet(FLOOR));
    rays(bench, ops::RAY_TRIANGLE, &onto_triangles(), &from_a_sheet(FLAT));
    rays(bench, ops::RAY_SPHERE, &onto_a_sphere(), &from_a_sphere());
    rays(bench, ops::RAY_BOX, &onto_a_box(), &from_a_box());
    rays_that_must_miss(bench);

    let says = "The closest point of an obtuse triangle is found in every region, with its corners in every order.";
    let cases = every_order(OBTUSE).into_iter().zip(FRAMES).flat_map(|(triangle, frame)| {
        AROUND_OBTUSE
            .map(|(point, want)| ((point.placed(frame), triangle.placed(frame), want.placed(frame)), 8.0 * frame.scale))
    });
    closest::check(bench, Gate::roundings("closest_triangle_obtuse", BOUND, says), ops::CLOSEST_ON_TRIANGLE, cases);

    let says = "Two slanted segments have their closest points when those are at an end, in every order of the ends.";
    closest::check_pairs(bench, Gate::roundings("segment_pair_ends", BOUND, says), &slanted_pairs());
}

fn rays<S: Shape + Placed>(bench: &mut Bench, op: Cast<Ray, S>, outside: &[Case<Ray, S>], within: &[Case<Ray, S>]) {
    let says = "Rays along each axis, in both directions, hit what is ahead and miss what is behind or beside them.";
    casts::check(
        bench,
        Gate::roundings(format!("{}_axes", op.short_name()), BOUND, says),
        op,
        &in_every_frame(outside),
    );
    let says =
        "A ray that starts inside a shape or on it, or only touches it, gets an answer that a convention allows.";
    let gate = Gate::roundings(format!("{}_surface", op.short_name()), BOUND, says);
    casts::check(bench, gate, op, &in_every_frame(within));
}

/// Returns a ray onto a shape whose top is at the origin, and a ray away from it.
fn onto<S: Copy>(shape: S) -> Vec<Case<Ray, S>> {
    vec![
        ray([0.0, 3.0, 0.0], [0.0, -2.0, 0.0], shape, Answer::Hit(1.5, UP)),
        ray([0.0, 0.25, 0.0], UP, shape, Answer::Miss),
    ]
}

/// Returns rays just inside and just outside each of the three edges.
fn onto_triangles() -> Vec<Case<Ray, Triangle>> {
    let beside = |triangle| {
        let inside = ray([0.5, -2.0, -0.9375], UP, triangle, Answer::Hit(2.0, DOWN));
        [inside, ray([0.5, 2.0, -1.0625], DOWN, triangle, Answer::Miss)]
    };
    every_order(FLAT)[..3].iter().copied().flat_map(beside).chain(onto(FLAT)).collect()
}

fn onto_a_sphere() -> Vec<Case<Ray, Sphere>> {
    let aside = [
        ray([3.0, 2.0, 0.0], DOWN, GLOBE, Answer::Hit(3.0, [0.6, 0.8, 0.0])),
        ray([4.0, 2.0, 3.25], DOWN, GLOBE, Answer::Miss),
    ];
    [onto(GLOBE), aside.into()].concat()
}

fn onto_a_box() -> Vec<Case<Ray, Aabb>> {
    let aside = [
        ray([-3.0, 4.0, 0.0], [2.0, -2.0, 0.0], BRICK, Answer::Hit(2.0, UP)),
        ray([4.25, 2.0, 0.0], DOWN, BRICK, Answer::Miss),
        ray([0.0, 2.0, -2.25], DOWN, BRICK, Answer::Miss),
    ];
    [onto(BRICK), aside.into()].concat()
}

/// Returns rays that start on a flat shape, one towards each side.
fn from_a_sheet<S: Copy>(shape: S) -> [Case<Ray, S>; 2] {
    [UP, DOWN].map(|direction| ray([0.0; 3], direction, shape, Answer::OneOf([Some(0.0), None])))
}

fn from_a_sphere() -> [Case<Ray, Sphere>; 5] {
    [
        ray([0.0; 3], UP, GLOBE, Answer::OneOf([Some(0.0), None])),
        ray([0.0; 3], DOWN, GLOBE, Answer::OneOf([Some(0.0), Some(10.0)])),
        ray([-4.0, 0.0, 0.0], [2.0, 0.0, 0.0], GLOBE, Answer::OneOf([Some(2.0), None])),
        ray([3.0, -3.0, 0.0], UP, GLOBE, Answer::Hit(2.0, [-0.6, -0.8, 0.0])),
        ray([3.0, -7.0, 0.0], UP, GLOBE, Answer::Hit(6.0, [-0.6, -0.8, 0.0])),
    ]
}

fn from_a_box() -> [Case<Ray, Aabb>; 5] {
    [
        ray([0.0; 3], UP, BRICK, Answer::OneOf([Some(0.0), None])),
        ray([0.0; 3], DOWN, BRICK, Answer::OneOf([Some(0.0), Some(3.0)])),
        // Along a face, where the slab method has 0 / 0, and then in through a corner.
        ray([-5.0, 0.0, 0.0], [2.0, 0.0, 0.0], BRICK, Answer::OneOf([Some(2.0), None])),
        ray([3.0; 3], [-1.0; 3], CUBE, Answer::OneOf([Some(2.0); 2])),
        ray([0.0, -2.0, -1.0], [1.0, 2.0, 0.5], BRICK, Answer::Hit(1.0, DOWN)),
    ]
}

fn rays_that_must_miss(bench: &mut Bench) {
    fn at_nothing<S: Shape + Placed>(bench: &mut Bench, op: Cast<Ray, S>) {
        let paths = [([0.0, 5.0, 0.0], DOWN), ([0.0; 3], UP), ([-2.0; 3], [1.0; 3])];
        let to_each = |&shape| paths.map(|(origin, direction)| ray(origin, direction, shape, Answer::Miss));
        let gate = Gate::roundings(format!("{}_empty", op.short_name()), 0.0, "A ray misses an empty shape.");
        casts::check(bench, gate.given(ops::EMPTY_SHAPES), op, &S::EMPTY.iter().flat_map(to_each).collect::<Vec<_>>());
    }
    at_nothing(bench, ops::RAY_SPHERE);
    at_nothing(bench, ops::RAY_BOX);

    let still = Ray { origin: [0.0, 2.0, 0.0], direction: [0.0; 3] };
    let gate = Gate::roundings("ray_degenerate", 0.0, "A ray with no direction misses a shape that it is not in.");
    bench.check_calls(gate.given(ops::DEGENERATE_INPUT), &[0, 1, 2, 3], |form, shape| {
        let hit = match shape {
            0 => form.call(ops::RAY_PLANE, (still, FLOOR)),
            1 => form.call(ops::RAY_SPHERE, (still, GLOBE)),
            2 => form.call(ops::RAY_BOX, (still, BRICK)),
            _ => form.call(ops::RAY_TRIANGLE, (still, FLAT)),
        };
        Ok(wrong_unless(hit?.is_none()))
    });
}

/// Its angle at the origin is 135°.
const OBTUSE: Triangle = [[0.0; 3], [4.0, 0.0, 0.0], [-2.0, 0.0, 2.0]];

/// A point and its closest: over the face, off each edge and corner, and then two that are outside the lines of both
/// edges at the blunt corner, but closest to the middle of one.
const AROUND_OBTUSE: [([f64; 3], [f64; 3]); 9] = [
    ([0.5, 2.0, 0.5], [0.5, 0.0, 0.5]),
    ([3.0, 1.0, -1.0], [3.0, 0.0, 0.0]),
    ([-2.0, -1.0, 1.0], [-1.5, 0.0, 1.5]),
    ([2.0, 1.0, 4.0], [1.0, 0.0, 1.0]),
    ([-0.5, 1.0, -2.0], [0.0; 3]),
    ([6.0, -1.0, 0.5], [4.0, 0.0, 0.0]),
    ([-4.0, 1.0, 3.0], [-2.0, 0.0, 2.0]),
    ([1.0, 0.5, -3.0], [1.0, 0.0, 0.0]),
    ([-3.0, 0.0, -1.0], [-1.0, 0.0, 1.0]),
];

/// The lines come closest beyond the end of one segment or of both, so that clamping each on its own goes wrong.
fn slanted_pairs() -> Vec<closest::Pair> {
    let base: Segment = [[0.0; 3], [8.0, 0.0, 0.0]];
    let others = [
        ([[5.0, 3.0, 4.0], [9.0, 6.0, 4.0]], 5.0),
        ([[-1.0, 3.0, 4.0], [-9.0, 4.0, 4.0]], 26.0_f64.sqrt()),
        ([[3.0, 1.0, 0.0], [9.0, 1.5, 0.0]], 1.0),
        ([[9.0, -3.0, 1.0], [15.0, 3.0, 1.0]], 3.0),
    ];
    let mut pairs = Vec::new();
    for (other, gap) in others {
        for (a, b) in [(base, other), (other, base)] {
            for (a, b) in [(a, b), ([a[1], a[0]], b), (a, [b[1], b[0]]), ([a[1], a[0]], [b[1], b[0]])] {
                let frame = FRAMES[pairs.len() % FRAMES.len()];
                pairs.push((a.placed(frame), b.placed(frame), gap * frame.scale));
            }
        }
    }
    pairs
}
