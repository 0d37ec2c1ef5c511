//! Lengths, distances and other norms, and the formulas that must not forget a fourth component.

use driftlab::stats;
use driftlab_math::random::Random;

use super::algebra::{FORMULA_BOUND, off};
use super::space::Pair;
use crate::engine::inputs::{decades, direction, extreme};
use crate::engine::lattice::axes;
use crate::engine::oracle::{exact, real};
use crate::engine::{Bench, Gate, Op};
use crate::ops::vectors as ops;

/// Returns vectors along each axis, and in seeded directions with lengths from `1 / spread` to `spread`.
fn vectors<const N: usize>(random: &mut Random, spread: f64) -> Vec<[f64; N]> {
    let seeded = decades(1.0 / spread, spread, 13).map(|length| direction::<N>(random) * length);
    axes::<N>().into_iter().map(|axis| axis * 3.0).chain(seeded).map(|v| v.round()).collect()
}

/// Returns the error relative to `want`. Where that is zero, only zero will do.
fn relative(got: f64, want: f64) -> f64 {
    if got == want { 0.0 } else { (got - want).abs() / want }
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    euclidean(bench, "", ops::LENGTH, ops::DISTANCE, random);
    euclidean(bench, "_2d", ops::LENGTH_2D, ops::DISTANCE_2D, random);
    euclidean(bench, "_4d", ops::LENGTH_4D, ops::DISTANCE_4D, random);
    other_norms(bench, random);
    four_components(bench, random);
}

fn euclidean<const N: usize>(
    bench: &mut Bench,
    suffix: &str,
    length: Op<[f64; N], f64>,
    distance: Op<Pair<N>, f64>,
    random: &mut Random,
) {
    let mut cases = vectors::<N>(random, extreme(1e18));
    cases.push([0.0; N]);
    let gate = Gate::new(format!("length{suffix}"), FORMULA_BOUND, "A length is right at every size, and for zero.");
    bench.check(gate, length, &cases, |v, got| relative(got, exact(v).length()));

    // Points that are close together and far out lose their distance if it is expanded into squares.
    let mut pairs = Vec::new();
    for a in vectors::<N>(random, extreme(1e12)) {
        for share in [0.0, 1e-3, 1.5] {
            pairs.push((a, (exact(a) + direction::<N>(random) * (share * exact(a).length())).round()));
        }
    }
    let says = "A distance is right at every size, also between points that are close or the same.";
    bench.check(Gate::new(format!("distance{suffix}"), FORMULA_BOUND, says), distance, &pairs, |(a, b), got| {
        relative(got, exact(a).distance(exact(b)))
    });
}

fn other_norms(bench: &mut Bench, random: &mut Random) {
    let mut cases = vectors::<3>(random, 100.0);
    cases.extend([[0.0; 3], [-3.0, 2.0, 1.0], [1.0, -3.0, 2.0], [-2.0, -1.0, -3.0]]);
    let gate =
        Gate::new("manhattan_length", FORMULA_BOUND, "The 1-norm is the sum of the components' absolute values.");
    bench.check(gate, ops::MANHATTAN_LENGTH, &cases, |v, got| relative(got, exact(v).dot(exact(v.map(f64::signum)))));
    let gate = Gate::new("max_norm", 0.0, "The infinity norm is the largest of the components' absolute values.");
    bench.check(gate, ops::MAX_NORM, &cases, |v, got| relative(got, stats::max(v.map(f64::abs))));

    // The exponent 1/3 is itself rounded, and the logarithm of the norm multiplies that error.
    let cases: Vec<_> = cases.iter().flat_map(|&v| (1..=4).map(move |p| (v, p))).collect();
    let gate = Gate::new("p_norm", 2.0 * FORMULA_BOUND, "Divided by its p-norm, a vector's powers add up to 1.");
    bench.check(gate, ops::P_NORM, &cases, |(v, p), got| {
        if v == [0.0; 3] || got < 0.0 {
            return relative(got, 0.0);
        }
        let power = |x: f64| (0..p).fold(real(1.0), |product, _| product * x.abs() / got);
        (power(v[0]) + power(v[1]) + power(v[2])).off(1.0) / f64::from(p)
    });
}

fn four_components(bench: &mut Bench, random: &mut Random) {
    let cases = vectors::<4>(random, extreme(1e18));
    let gate = Gate::new("normalize_4d", FORMULA_BOUND, "Normalising keeps the direction and gives length 1.");
    bench.check(gate, ops::NORMALIZE_4D, &cases, |v, unit| off(unit, exact(v).unit(), 1.0));

    let pairs: Vec<_> = cases.iter().map(|&a| (a, (direction::<4>(random) * exact(a).length()).round())).collect();
    let gate = Gate::new("dot_4d", FORMULA_BOUND, "The dot product counts all four components.");
    bench.check(gate, ops::DOT_4D, &pairs, |(a, b), got| {
        exact(a).inner(exact(b)).off(got) / (exact(a).length() * exact(b).length())
    });
    let blends: Vec<_> = pairs.iter().map(|&(a, b)| (a, b, random.unit())).collect();
    let gate = Gate::new("lerp_4d", FORMULA_BOUND, "Lerp blends all four components.");
    bench.check(gate, ops::LERP_4D, &blends, |(a, b, t), v| {
        off(v, exact(a).lerp(exact(b), t), exact(a).length() + exact(b).length())
    });
}
