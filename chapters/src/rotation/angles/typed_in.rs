//! Angles that people type in: right angles, whole degrees, and exact poles. None depends on the seed.

use std::f64::consts::{PI, TAU};

use driftlab::stats;

use super::circle::{ON_CIRCLE, off};
use super::euler::{Storage, has_order};
use crate::engine::lattice::right_angle_turns;
use crate::engine::oracle::Exact;
use crate::engine::{Bench, COARSE, Gate, Matrix, Quat, eps};
use crate::ops::angles::{self as ops, Order};

/// The first and last angles, in degrees. At a pole only their sum or difference counts, and that visits each quadrant.
const OUTER: [[f64; 2]; 6] = [[0.0, 0.0], [30.0, 0.0], [0.0, -60.0], [100.0, 45.0], [-170.0, 35.0], [20.0, -130.0]];

pub(super) fn measure(bench: &mut Bench) {
    let right_angles: Vec<_> =
        Order::ALL.iter().flat_map(|&order| right_angle_turns().into_iter().map(move |turn| (order, turn))).collect();
    let at_pole = around_poles(|_| 0.0);
    let beside = around_poles(|case| [0.5, 1.0, 2.0, 3.0, 5.0, 10.0][case]);
    let quaternion = |turn: Exact, case: usize| (turn.unit() * [1.0, -1.0][case / 2 % 2]).round();
    for (corner, cases, says) in [
        ("right_angles", &right_angles, "In each order, every turn that swaps the axes gives angles that make it."),
        ("pole_quadrants", &at_pole, "At each pole of each order, the outer angles are right in every quadrant."),
        ("pole_degrees", &beside, "From half a degree to ten degrees off a pole, the angles make the rotation."),
    ] {
        extract::<Quat>(bench, corner, says, cases, quaternion);
        extract::<Matrix<3>>(bench, corner, says, cases, |turn, _| turn.matrix());
    }

    // After any arithmetic, a quaternion is too long or too short by a rounding error. Random inputs would include that
    // case only for some seeds.
    let says =
        "At a pole, the angles make the rotation even if rounding takes the middle one's sine past 1 or under it.";
    let length = |case: usize| 1.0 + [eps(), -eps() / 2.0][case / 2 % 2];
    extract::<Quat>(bench, "pole_rounded", says, &at_pole, |turn, case| (turn * length(case)).round());
    extract::<Matrix<3>>(bench, "pole_rounded", says, &at_pole, |turn, case| {
        turn.columns().map(|column| (column * length(case)).round())
    });
    half_turns(bench);
}

/// Returns rotations with each pair of [`OUTER`] angles, `distance` degrees inside each pole of each order.
fn around_poles(distance: fn(usize) -> f64) -> Vec<(Order, Exact)> {
    let mut cases = Vec::new();
    for &order in Order::ALL {
        for (case, [first, last]) in OUTER.into_iter().enumerate() {
            for middle in order.poles(distance(case).to_radians()) {
                cases.push((order, order.rotation([first.to_radians(), middle, last.to_radians()])));
            }
        }
    }
    cases
}

fn extract<F: Storage>(
    bench: &mut Bench,
    corner: &str,
    says: &str,
    rotations: &[(Order, Exact)],
    written: impl Fn(Exact, usize) -> F,
) {
    let cases: Vec<_> =
        rotations.iter().enumerate().map(|(case, &(order, turn))| (order, written(turn, case))).collect();
    let gate = Gate::radians(format!("{}to_euler_{corner}", F::PREFIX), COARSE, says).noisy();
    bench.check_where(gate, F::TO_EULER, &cases, has_order, |(order, rotation), angles| {
        order.rotation(angles).arc(rotation.rotation())
    });
}

/// Between opposite headings both ways are shortest, and either will do.
fn half_turns(bench: &mut Bench) {
    let mut cases = Vec::new();
    for from in (-4..=4).map(|quarters| f64::from(quarters) * PI / 2.0) {
        cases.extend([PI, -PI, PI + TAU].map(|turn| (from, from + turn, 0.25)));
    }
    let gate = Gate::new("lerp_angle_opposite", ON_CIRCLE, "Between opposite headings, angle lerp goes one way round.");
    bench.check(gate, ops::LERP_ANGLE, &cases, |(from, to, t), angle| {
        stats::min([PI, -PI].map(|turn| off(angle, from + turn * t, &[from, to])))
    });
}
