//! Sweeps that an engine may solve by an iterative search. Their errors are shares of the moving sphere's size.

use driftlab::Scale;
use driftlab_math::random::Random;

use super::by_hand::{FLAT, UP};
use super::casts::{self, Cast};
use super::frames::{FRAMES, every_order, in_every_frame};
use super::scenes::{Answer, Case, Regime, Shape};
use super::{BOUND, by_hand};
use crate::engine::inputs::power_of_two;
use crate::engine::{Bench, Gate};
use crate::ops::intersections::{self as ops, Aabb, Sweep, Triangle};

/// A search that stops within a thousandth has a normal that is good to 3%, and a rounded edge of half the size
/// doubles that.
const SEARCHED: f64 = 0.1;

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let distant = casts::cases_in(Regime::Distant, random);
    roughly(bench, "sweep_triangle_distant_contact", Regime::Distant.words().1, ops::SWEEP_TRIANGLE, &distant);
    let place = "on each edge and corner of a triangle, in either winding";
    roughly(bench, "sweep_triangle_axes", place, ops::SWEEP_TRIANGLE, &onto_triangles());

    let mut all = Vec::new();
    let mut gate = |suffix: &str, place: &str, cases: Vec<Case<Sweep, Aabb>>| {
        roughly(bench, &format!("sweep_box{suffix}"), place, ops::SWEEP_BOX, &cases);
        all.extend(cases);
    };
    for regime in Regime::ALL {
        gate(regime.words().0, regime.words().1, casts::cases_in(regime, random));
    }
    gate("_special", "when it stands still, is very fast or overlaps from the start", by_hand::sweep_box());
    gate("_axes", "on each side of a box", in_every_frame(&onto_a_box()));
    let says = "A sweep against a box is exact to within rounding, at every size, distance and angle.";
    casts::check(bench, Gate::roundings("sweep_box_exact", BOUND, says), ops::SWEEP_BOX, &all);

    let (faces, edges) = onto_huge_boxes();
    roughly(bench, "sweep_box_huge", "on the face of a box up to 32,768 across", ops::SWEEP_BOX, &faces);
    roughly(bench, "sweep_box_huge_edge", "on the edge of a box up to 32,768 across", ops::SWEEP_BOX, &edges);
}

fn roughly<S: Shape>(bench: &mut Bench, name: &str, place: &str, op: Cast<Sweep, S>, cases: &[Case<Sweep, S>]) {
    let says =
        format!("A swept sphere stops within a tenth of its size of the contact, and misses are reported, {place}.");
    let gate = Gate::scaled(name, SEARCHED, Scale::new("sizes").abs(1e-3).rel(1e-3), says);
    casts::check_by(bench, gate, op, cases, |slip| slip.length * slip.cosine / slip.size);
}

/// With this radius, a centre that is 0.75 beside an edge touches it from a height of 1.
fn sweep<S>(centre: [f64; 3], motion: [f64; 3], shape: S, answer: Answer) -> Case<Sweep, S> {
    Case { query: Sweep { centre, radius: 1.25, motion }, shape, answer, size: 1.25 }
}

const FALL: [f64; 3] = [0.0, -8.0, 0.0];

fn onto_triangles() -> Vec<Case<Sweep, Triangle>> {
    let around = |triangle| {
        [
            sweep([0.0, 3.25, 0.0], FALL, triangle, Answer::Hit(0.25, UP)),
            sweep([0.5, 3.0, -1.75], FALL, triangle, Answer::Hit(0.25, [0.0, 0.8, -0.6])),
            sweep([2.75, 3.0, -1.0], FALL, triangle, Answer::Hit(0.25, [0.6, 0.8, 0.0])),
            sweep([0.5, 0.0, -4.25], [0.0, 0.0, 8.0], triangle, Answer::Hit(0.25, [0.0, 0.0, -1.0])),
            // Across the line of an edge, but beyond its end.
            sweep([3.5, 3.0, -1.0], FALL, triangle, Answer::Miss),
        ]
    };
    let placed = |(triangle, frame)| around(triangle).map(|case| case.placed(frame));
    every_order(FLAT).into_iter().zip(FRAMES).flat_map(placed).collect()
}

fn onto_a_box() -> [Case<Sweep, Aabb>; 5] {
    let brick = Aabb { min: [-1.0, -3.0, -2.0], max: [4.0, 0.0, 0.5] };
    [
        sweep([0.0, 3.25, 0.0], FALL, brick, Answer::Hit(0.25, UP)),
        sweep([4.75, 3.0, 0.0], FALL, brick, Answer::Hit(0.25, [0.6, 0.8, 0.0])),
        sweep([-1.75, 3.0, 0.0], FALL, brick, Answer::Hit(0.25, [-0.6, 0.8, 0.0])),
        // These would hit a box that is grown by the radius, which has sharp edges and corners.
        sweep([5.0, 3.0, 1.5], FALL, brick, Answer::Miss),
        sweep([5.0, 3.0, 0.0], [0.0, -2.0, 0.0], brick, Answer::Miss),
    ]
}

type BoxCases = Vec<Case<Sweep, Aabb>>;

/// Returns two lists of sweeps onto floors and cubes. The first is onto a face: straight down near its middle, at a
/// slant far from the middle, and a near miss. The second is onto an edge.
fn onto_huge_boxes() -> (BoxCases, BoxCases) {
    let (mut faces, mut edges) = (Vec::new(), Vec::new());
    for step in 0..12 {
        let half = power_of_two(3 + step as i32);
        for depth in [2.0, 2.0 * half] {
            let floor = Aabb { min: [-half, -depth, -half], max: [half, 0.0, half] };
            let onto = [
                sweep([0.5, 3.25, -1.0], FALL, floor, Answer::Hit(0.25, UP)),
                sweep([half * 0.375, 4.25, half * -0.625], [3.0, -4.0, 1.0], floor, Answer::Hit(0.75, UP)),
                sweep([2.0, 3.5, 1.0], [1.0, -2.0, 0.0], floor, Answer::Miss),
            ];
            let frame = FRAMES[step % FRAMES.len()];
            faces.extend(onto.map(|case| case.placed(frame)));
            edges.push(sweep([half + 0.75, 3.0, 1.0], FALL, floor, Answer::Hit(0.25, [0.6, 0.8, 0.0])).placed(frame));
        }
    }
    (faces, edges)
}
