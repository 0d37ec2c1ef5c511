//! Transforms that people type in: right angles, plain scales of either sign, and zero. None depends on the seed.

use std::array::from_fn;
use std::f64::consts::FRAC_PI_2;

use driftlab::stats;

use super::affine::recomposed;
use super::inputs;
use super::matrices::{COFACTORS, ROTATION, inverse_error};
use crate::engine::lattice::{right_angle_turns, whole_vectors};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Gate, Matrix, Op, round, roundings, wrong_unless};
use crate::ops::transforms::{self as ops, Parts, Parts2d};

const SHIFT: [f64; 3] = [5.0, -6.0, 7.0];

fn pose(turn: Exact, scale: [f64; 3]) -> Matrix<4> {
    let [x, y, z] = turn.columns();
    [x * scale[0], y * scale[1], z * scale[2], exact(SHIFT) + Exact::IDENTITY].map(Exact::round)
}

fn flat_pose(angle: f64, scale: [f64; 2]) -> Matrix<3> {
    round(Parts2d { scale, angle, translation: [SHIFT[0], SHIFT[1]] }.exact())
}

/// Returns one turn for each component of a quaternion that can be its largest.
fn slanted() -> [Exact; 4] {
    [[1.0, -2.0, 3.0, 7.0], [7.0, 3.0, -2.0, 1.0], [-2.0, 7.0, 3.0, 1.0], [3.0, 2.0, -7.0, 1.0]]
        .map(|q| exact(q).unit())
}

fn all_finite(numbers: &[f64]) -> f64 {
    wrong_unless(numbers.iter().all(|number| number.is_finite()))
}

pub(super) fn measure(bench: &mut Bench) {
    parts(bench);
    zero_scales(bench);
    let cases: Vec<_> = right_angle_turns().into_iter().map(|turn| pose(turn, [0.5, -0.25, 0.125])).collect();
    let says = "A transform that swaps the axes, and so has zeros on its diagonal, is inverted like any other.";
    for (name, op) in [("inverse_right_angles", ops::INVERSE_4X4), ("affine_inverse_right_angles", ops::AFFINE_INVERSE)]
    {
        bench.check(Gate::roundings(name, COFACTORS, says), op, &cases, |m, got| inverse_error(got, m, 3));
    }
    // A model in millimetres has a determinant of 1e-9, which a cut-off takes for zero.
    let small = [1e-1, 1e-2, 1e-3, 1e-4].map(|scale| pose(slanted()[0], [scale; 3]));
    let says = "A transform with a scale from 0.1 down to 0.0001 is inverted like any other.";
    for (name, op) in [("inverse_small_scale", ops::INVERSE_4X4), ("affine_inverse_small_scale", ops::AFFINE_INVERSE)] {
        bench.check(Gate::roundings(name, COFACTORS, says), op, &small, |m, got| inverse_error(got, m, 3));
    }
    singular(bench, "inverse_singular_2x2", ops::INVERSE_2X2, &inputs::singular());
    singular(bench, "inverse_singular_3x3", ops::INVERSE_3X3, &inputs::singular());
    singular(bench, "inverse_singular_4x4", ops::INVERSE_4X4, &inputs::singular());
}

pub(super) fn parts(bench: &mut Bench) {
    let right_angles = right_angle_turns();
    let signs = whole_vectors::<3>(&[1.0, -1.0]);
    let mirrors = signs[1..].iter().map(|sign| [2.0 * sign[0], 3.0 * sign[1], 0.5 * sign[2]]).collect();
    for (corner, turns, scales, what) in [
        ("right_angles", &right_angles[..], vec![[2.0, 3.0, 0.5]], "a turn that swaps the axes"),
        ("uniform", &slanted(), vec![[1.0; 3], [2.0; 3], [0.25; 3]], "one scale for all axes"),
        ("stretched", &slanted(), vec![[2.0, 3.0, 0.5], [1.0, 1.0, 4.0]], "a different scale for each axis"),
        ("each_mirror", &[right_angles[0], Exact::IDENTITY, slanted()[0]], mirrors, "any pattern of negative scales"),
    ] {
        let made: Vec<_> = turns.iter().flat_map(|&turn| scales.iter().map(move |&scale| (turn, scale))).collect();
        let matrices: Vec<_> = made.iter().map(|&(turn, scale)| pose(turn, scale)).collect();
        let gate = |operation: &str, says: String| Gate::roundings(format!("{operation}_{corner}"), ROTATION, says);
        let says = format!("The parts of a matrix with {what} compose to that matrix.");
        bench.check(gate("decompose", says), ops::DECOMPOSE, &matrices, |m, parts| recomposed(parts.exact(), m));
        if corner == "each_mirror" {
            // A mirror may land on any axis, so the scale and the rotation are right only together.
            continue;
        }
        let says = format!("The scale of a matrix with {what} is the length of each column.");
        bench.check_calls(gate("scale_of", says), &made, |form, &(turn, scale)| {
            let got = form.call(ops::SCALE_OF, pose(turn, scale))?;
            Ok(stats::max((0..3).map(|i| roundings(got[i] - scale[i], scale[i]))))
        });
        let says = format!("The rotation of a matrix with {what} does not depend on its scale.");
        bench.check_calls(gate("rotation_of", says), &made, |form, &(turn, scale)| {
            Ok(roundings(exact(form.call(ops::ROTATION_OF, pose(turn, scale))?).gap(turn.unit()), 1.0))
        });
    }

    let mut cases = Vec::new();
    for [x, y] in whole_vectors::<2>(&[1.0, -1.0]) {
        // Rounding makes the sines and cosines of right angles exact.
        let whole = |m: Matrix<3>| m.map(|column| column.map(libm::round));
        cases.extend((0..4).map(|quarters| whole(flat_pose(f64::from(quarters) * FRAC_PI_2, [2.0 * x, 3.0 * y]))));
    }
    let says = "In the plane, the parts of a right angle with any signs of scale compose to its matrix.";
    bench.check(Gate::roundings("decompose_right_angles_2d", ROTATION, says), ops::DECOMPOSE_2D, &cases, |m, parts| {
        recomposed(parts.exact(), m)
    });
}

fn zero_scales(bench: &mut Bench) {
    let scale = |pattern: usize| from_fn(|i| if pattern >> i & 1 == 1 { 0.0 } else { [2.0, 0.5, 3.0][i] });
    let cases: Vec<_> =
        (1..8).flat_map(|zeros| [Exact::IDENTITY, slanted()[0]].map(|turn| pose(turn, scale(zeros)))).collect();
    let gate =
        |name| Gate::roundings(name, 1.0, "A matrix with a scale of zero has finite parts.").given(ops::ZERO_SCALES);
    bench.check(gate("decompose_zero_scale"), ops::DECOMPOSE, &cases, |_, Parts { scale, rotation, translation }| {
        all_finite(&[&scale[..], &rotation, &translation].concat())
    });
    bench.check(gate("rotation_of_zero_scale"), ops::ROTATION_OF, &cases, |_, q| all_finite(&q));
    let rotation = slanted()[0].round();
    let flattened: Vec<_> = (1..8).map(|zeros| Parts { scale: scale(zeros), rotation, translation: SHIFT }).collect();
    let flattens = Gate::roundings("compose_zero_scale", ROTATION, "A scale of zero flattens its axis, and no other.");
    bench
        .check(flattens.given(ops::ZERO_SCALES), ops::COMPOSE, &flattened, |parts, got| recomposed(parts.exact(), got));
    singular(bench, "affine_inverse_singular", ops::AFFINE_INVERSE, &cases);

    let cases: Vec<_> = [[0.0, 2.0], [2.0, 0.0], [0.0, 0.0]]
        .iter()
        .flat_map(|&by| [0.0, 1.0].map(|angle| flat_pose(angle, by)))
        .collect();
    bench.check(
        gate("decompose_zero_scale_2d"),
        ops::DECOMPOSE_2D,
        &cases,
        |_, Parts2d { scale, angle, translation }| all_finite(&[&scale[..], &[angle], &translation].concat()),
    );
    singular(bench, "affine_inverse_singular_2d", ops::AFFINE_INVERSE_2D, &cases);
}

fn singular<const N: usize>(bench: &mut Bench, name: &str, inverse: Op<Matrix<N>, Matrix<N>>, cases: &[Matrix<N>]) {
    let gate = Gate::roundings(name, 1.0, "The inverse of a singular matrix is finite.").given(ops::SINGULAR_MATRICES);
    bench.check(gate, inverse, cases, |_, got| all_finite(got.as_flattened()));
}
