//! Whether two shapes overlap, and whether one contains another.

use driftlab_math::random::Random;

use super::by_hand::{CUBE, DOWN, FLAT, FLOOR, TILE, UP};
use super::contacts::{HAIR, Probe, Solid, sides};
use super::frames::{FRAMES, Frame, Placed, SCALED, SCALES};
use super::verdicts::{self, NO, TOUCHING, Verdict, YES, strict};
use crate::engine::{Bench, Op};
use crate::ops::intersections::{self as ops, Aabb, Plane, Ray, Sphere};

type Cases<A, B> = Vec<((A, B), Verdict)>;

/// Sizes below and above 1, which tell a length from its square.
const SIZES: [f64; 3] = [0.1875, 1.0, 6.0];

const BALL: Sphere = ball([0.0; 3], 5.0);

const fn ball(centre: [f64; 3], radius: f64) -> Sphere {
    Sphere { centre, radius }
}

const fn aabb(min: [f64; 3], max: [f64; 3]) -> Aabb {
    Aabb { min, max }
}

const fn cube(half: f64) -> Aabb {
    aabb([-half; 3], [half; 3])
}

const fn level(height: f64, normal: [f64; 3]) -> Plane {
    Plane { point: [3.0, height, -2.0], normal }
}

const fn ray(origin: [f64; 3], direction: [f64; 3]) -> Ray {
    Ray { origin, direction }
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    solids(bench, random);
    planes_and_triangles(bench, random);
    rays(bench, random);
    inside_spheres(bench, random);
    inside_boxes(bench, random);
}

fn solids(bench: &mut Bench, random: &mut Random) {
    let others = [
        (BALL, YES),
        (ball([0.0; 3], 0.5), YES),
        (ball([1.0, 2.0, 0.0], 0.5), YES),
        (ball([7.0, 7.0, 0.0], 3.0), NO),
        (ball([0.0, 7.0, 0.0], 2.0), TOUCHING),
    ];
    overlap(bench, ops::OVERLAP_SPHERES, both_orders(against(BALL, &others)), all_round(1, random));

    let others = [
        (CUBE, YES),
        (cube(0.25), YES),
        // A bar and a sheet that pass through it, so that neither shape has a corner in the other.
        (aabb([-4.0, -0.5, -0.5], [4.0, 0.5, 0.5]), YES),
        (aabb([-4.0, 0.0, -4.0], [4.0, 0.0, 4.0]), YES),
        (aabb([-0.5, 1.0, -0.5], [2.0, 3.0, 0.5]), TOUCHING),
    ];
    overlap(bench, ops::OVERLAP_BOXES, both_orders(against(CUBE, &others)), all_round(1, random));

    let spheres = [
        (ball([0.0; 3], 0.25), YES),
        (ball([0.5, -0.25, 0.5], 0.125), YES),
        (BALL, YES),
        (ball([0.0, 1.0, 0.0], 0.5), YES),
        (ball([1.75; 3], 1.25), NO),
        (ball([0.5, 3.0, 0.0], 2.0), TOUCHING),
        (ball([4.0, 5.0, 0.0], 5.0), TOUCHING),
    ];
    let mut by_hand = swapped(against(CUBE, &spheres));
    by_hand.push(((ball([0.0, 0.25, 0.0], 0.5), TILE), YES));
    overlap(bench, ops::OVERLAP_SPHERE_BOX, by_hand, swapped(all_round(1, random)));
}

fn planes_and_triangles(bench: &mut Bench, random: &mut Random) {
    let planes = |top: f64| {
        let at = |height, verdict| [UP, DOWN].map(|normal| (level(height, normal), verdict));
        [at(0.0, YES), at(top / 2.0, YES), at(top * 3.0, NO), at(top, TOUCHING)].concat()
    };
    overlap(bench, ops::OVERLAP_SPHERE_PLANE, against(BALL, &planes(5.0)), all_round(1, random));
    overlap(bench, ops::OVERLAP_BOX_PLANE, against(CUBE, &planes(1.0)), all_round(1, random));

    let raised = |height: f64| FLAT.map(|[x, _, z]| [x, height, z]);
    let triangles = [
        (FLAT.placed(Frame::scaling(0.25)), YES),
        (FLAT.placed(Frame::scaling(16.0)), YES),
        (raised(1.25), NO),
        (raised(1.0), TOUCHING),
    ];
    overlap(bench, ops::OVERLAP_BOX_TRIANGLE, against(CUBE, &triangles), all_round(3, random));
}

fn rays(bench: &mut Bench, random: &mut Random) {
    let rays = |top: f64| {
        [
            (ray([0.0, top + 2.0, 0.0], DOWN), YES),
            (ray([0.0, top + 0.25, 0.0], UP), NO),
            (ray([0.0, top + 64.0, 0.0], UP), NO),
            (ray([0.25, top + 0.25, 0.0], [1.0, 0.0, 0.0]), NO),
            (ray([0.0, top - 0.5, 0.0], UP), YES),
            (ray([0.0, top, 0.0], DOWN), TOUCHING),
        ]
    };
    let solid = |top: f64| {
        let more = [
            (ray([0.0; 3], UP), YES),
            (ray([0.0, top / 2.0, 0.0], DOWN), YES),
            (ray([-8.0, top, 0.0], [2.0, 0.0, 0.0]), TOUCHING),
        ];
        [&rays(top)[..], &more].concat()
    };
    overlap(bench, ops::OVERLAP_RAY_SPHERE, swapped(against(BALL, &solid(5.0))), swapped(all_round(1, random)));
    overlap(bench, ops::OVERLAP_RAY_BOX, swapped(against(CUBE, &solid(1.0))), swapped(all_round(1, random)));

    let slanted = [(ray([0.0, -2.0, 0.0], [8.0, 0.25, 1.0]), YES), (ray([0.0, -2.0, 0.0], [8.0, -0.25, 1.0]), NO)];
    let by_hand = swapped(against(FLOOR, &[&rays(0.0)[..], &slanted].concat()));
    overlap(bench, ops::OVERLAP_RAY_PLANE, by_hand, Vec::new());
}

fn inside_spheres(bench: &mut Bench, random: &mut Random) {
    let points = [([0.0; 3], YES), ([4.0; 3], NO), ([3.0, 4.0, 0.0], TOUCHING)];
    containment(bench, ops::CONTAINS_SPHERE_POINT, against(BALL, &points), just_inside(&[1, 3], 1, random));

    let spheres = [
        (ball([0.0; 3], 0.5), YES),
        (ball([0.25, 0.0, 0.0], 4.5), YES),
        (ball([0.0; 3], 6.0), NO),
        (ball([1.0, 0.0, 0.0], 20.0), NO),
        (ball([0.0, 20.0, 0.0], 1.0), NO),
        (BALL, TOUCHING),
        (ball([0.0, 3.0, 0.0], 2.0), TOUCHING),
    ];
    containment(bench, ops::CONTAINS_SPHERE_SPHERE, against(BALL, &spheres), just_inside(&[1, 3], 1, random));

    let boxes = [
        (cube(0.25), YES),
        (cube(2.75), YES),
        (cube(3.0), NO),
        (cube(20.0), NO),
        (aabb([0.0; 3], [3.0, 4.0, 0.0]), TOUCHING),
    ];
    containment(bench, ops::CONTAINS_SPHERE_BOX, against(BALL, &boxes), just_inside(&[3], 2, random));
}

fn inside_boxes(bench: &mut Bench, random: &mut Random) {
    let points = [([0.0; 3], YES), ([0.875; 3], YES), ([3.0; 3], NO), ([0.5, 1.0, 0.0], TOUCHING)];
    containment(bench, ops::CONTAINS_BOX_POINT, against(CUBE, &points), just_inside(&[1], 2, random));

    let spheres = [
        (ball([0.0; 3], 0.875), YES),
        (ball([0.0; 3], 1.25), NO),
        (BALL, NO),
        (ball([0.0, 4.0, 0.0], 0.5), NO),
        (ball([0.0, 0.5, 0.25], 0.5), TOUCHING),
    ];
    containment(bench, ops::CONTAINS_BOX_SPHERE, against(CUBE, &spheres), just_inside(&[1], 2, random));

    let boxes = [
        (cube(0.875), YES),
        (aabb([0.5; 3], [0.5; 3]), YES),
        (cube(1.25), NO),
        (aabb([-4.0, -0.5, -0.5], [4.0, 0.5, 0.5]), NO),
        (aabb([2.0; 3], [3.0; 3]), NO),
        (CUBE, TOUCHING),
    ];
    containment(bench, ops::CONTAINS_BOX_BOX, against(CUBE, &boxes), just_inside(&[1], 2, random));
}

fn against<A: Copy, B: Copy>(first: A, others: &[(B, Verdict)]) -> Cases<A, B> {
    others.iter().map(|&(other, verdict)| ((first, other), verdict)).collect()
}

fn swapped<A, B>(cases: Cases<A, B>) -> Cases<B, A> {
    cases.into_iter().map(|((a, b), verdict)| ((b, a), verdict)).collect()
}

fn both_orders<A: Copy>(cases: Cases<A, A>) -> Cases<A, A> {
    [cases.clone(), swapped(cases)].concat()
}

/// Returns, for each of a solid's 26 sides, `variants` shapes that just miss it and as many that just overlap it.
fn all_round<A: Solid, B: Probe>(variants: usize, random: &mut Random) -> Cases<A, B> {
    let mut cases = Vec::new();
    for (i, side) in sides(&[1, 2, 3]).into_iter().enumerate() {
        let size = SIZES[i % 3];
        let (solid, touch) = A::touched(side, size, random);
        for variant in i..i + variants {
            let other = size * [1.0, 0.25, 4.0, 2.0][variant % 4];
            for (gap, verdict) in [(HAIR, NO), (-HAIR, YES)] {
                cases.push(((solid, B::beyond(touch.moved_out(gap * size), other, variant, random)), verdict));
            }
        }
    }
    cases
}

/// Returns small shapes that stay just inside a solid, or just stick out, on the given kinds of [`sides`].
fn just_inside<A: Solid, B: Probe>(kinds: &[usize], rounds: usize, random: &mut Random) -> Cases<A, B> {
    let mut cases = Vec::new();
    for (i, side) in sides(kinds).into_iter().flat_map(|side| vec![side; rounds]).enumerate() {
        let size = SIZES[i % 3];
        let (solid, touch) = A::touched(side, size, random);
        for (gap, verdict) in [(HAIR, NO), (-HAIR, YES)] {
            cases.push(((solid, B::beyond(touch.moved_out(gap * size).reversed(), size / 8.0, i, random)), verdict));
        }
    }
    cases
}

fn overlap<A: Placed, B: Placed>(bench: &mut Bench, op: Op<(A, B), bool>, by_hand: Cases<A, B>, built: Cases<A, B>) {
    let mut empty = with_first_empty(&by_hand);
    empty.extend(swapped(with_first_empty(&swapped(by_hand.clone()))));
    empty.extend(A::EMPTY.iter().zip(B::EMPTY).map(|(&a, &b)| ((a, b), NO)));
    gates(bench, op, "Shapes overlap if they share a point, and not otherwise", &by_hand, built);
    gate_empty(bench, op, "An empty shape overlaps nothing.", &empty);
}

fn containment<A: Placed, B: Placed>(
    bench: &mut Bench,
    op: Op<(A, B), bool>,
    by_hand: Cases<A, B>,
    built: Cases<A, B>,
) {
    gates(bench, op, "A shape contains another only if no part of that sticks out", &by_hand, built);
    gate_empty(bench, op, "An empty shape contains no point.", &with_first_empty(&by_hand));
}

fn with_first_empty<A: Placed, B: Placed>(cases: &Cases<A, B>) -> Cases<A, B> {
    A::EMPTY.iter().flat_map(|&empty| cases.iter().map(move |&((_, other), _)| ((empty, other), NO))).collect()
}

fn gate_empty<P: Placed>(bench: &mut Bench, op: Op<P, bool>, says: &str, cases: &[(P, Verdict)]) {
    if !cases.is_empty() {
        verdicts::check(bench, strict(op, "_empty", says.into()).given(ops::EMPTY_SHAPES), op, cases);
    }
}

fn gates<P: Placed>(
    bench: &mut Bench,
    op: Op<P, bool>,
    claim: &str,
    by_hand: &[(P, Verdict)],
    built: Vec<(P, Verdict)>,
) {
    let mut cases = Vec::new();
    for frame in FRAMES {
        cases.extend(by_hand.iter().map(|&(pair, verdict)| (pair.placed(frame), verdict)));
    }
    cases.extend(built);
    verdicts::check(bench, strict(op, "", format!("{claim}, on every side and when nested.")), op, &cases);

    let some = cases.iter().rev().step_by(7).take(8);
    let scaled = some.flat_map(|&(pair, verdict)| SCALES.map(|scale| (pair.placed(Frame::scaling(scale)), verdict)));
    verdicts::check(bench, strict(op, "_scaled", format!("{claim}, {SCALED}.")), op, &scaled.collect::<Vec<_>>());
}
