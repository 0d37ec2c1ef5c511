//! The angle between two vectors, and the arc from one to the other.

use std::f64::consts::PI;

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::algebra::{FORMULA_BOUND, off};
use super::space::{Pair, Space, THREE, TWO, Triple, with};
use crate::engine::inputs::{decades, evenly, fine, fixed_unit, negated};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Gate, Limit, Precision, epsilons, round};
use crate::ops::vectors as ops;

/// A cosine that is off by [`FORMULA_BOUND`], at least 0.3 rad from parallel, where `acos` magnifies by 3.4.
pub(super) const ON_ARC: Limit = epsilons(32.0);

pub(super) fn ordinary_angles() -> impl Iterator<Item = f64> {
    evenly(0.3, PI - 0.3, 32)
}

/// Returns angles from 0.3 down through every cut-off, until the two vectors differ only by rounding.
pub(super) fn small_angles() -> impl Iterator<Item = f64> {
    decades(fine(1e-8), 0.3, 48).chain([0.0; 16])
}

/// Returns how far `v` is from having `length` and lying `turned` along some shortest arc from `a` to `b`. Where the
/// ends are nearly on one line, the plane of that arc is almost arbitrary, and this does not ask for one.
pub(super) fn off_any_arc(a: Exact, b: Exact, v: Exact, turned: f64, length: f64) -> f64 {
    let (behind, ahead) = (a.angle(v) - turned.abs(), v.angle(b) - (a.angle(b) - turned));
    stats::max([v.length() / length - 1.0, behind, ahead].map(f64::abs))
}

pub(super) fn angle<const N: usize>(bench: &mut Bench, space: &Space<N>, random: &mut Random) {
    let off = |(a, b): Pair<N>, angle: f64| (angle - exact(a).angle(exact(b))).abs();
    let gate = space.radians("angle", ON_ARC, "The angle between two vectors is right.");
    let cases = space.pairs(random, ordinary_angles(), 10.0);
    bench.check(gate.headline_if(N == 3), space.angle, &cases, off);
    let gate = space.radians("angle_rescaled", ON_ARC, "Rescaling two vectors does not change the angle between them.");
    bench.check(gate, space.angle, &space.rescaled(random), off);

    let mut collinear = space.pairs(random, small_angles().flat_map(|angle| [angle, PI - angle]), 10.0);
    collinear.push((space.fixed([1.0, 0.0, 0.0]), space.fixed([1.0, 1e-4, 0.0])));
    let says = "An angle near 0 or π is a number, and at least as precise as an arc cosine.";
    bench.check(space.radians("angle_collinear", COARSE, says).noisy(), space.angle, &collinear, off);
    let says = "An angle near 0 or π is as precise as any other.";
    bench.check(space.radians("angle_precision", ON_ARC, says), space.angle, &collinear, off);
}

pub(super) fn slerp<const N: usize>(bench: &mut Bench, space: &Space<N>, random: &mut Random) {
    let off_arc = |(a, b, t): Triple<N>, v| {
        let (a, b) = (exact(a), exact(b));
        let length = a.length() * (1.0 - t) + b.length() * t;
        off(v, a.towards(b, a.angle(b) * t) * length, length)
    };
    let off_any = |(a, b, t): Triple<N>, v| {
        let (a, b) = (exact(a), exact(b));
        off_any_arc(a, b, exact(v), a.angle(b) * t, 1.0)
    };
    let along = |random: &mut Random, pairs: &[Pair<N>]| with(random, pairs, &[0.0, 1.0], (0.1, 0.9));

    // Towards opposite ends, the weights' 1 / sin θ magnifies the error of the angle a second time.
    let pairs = space.pairs(random, ordinary_angles(), 1.0);
    let gate = space.gate("slerp", 4.0 * ON_ARC, "Slerp follows the arc at constant speed.");
    bench.check(gate, space.slerp, &along(random, &pairs), off_arc);
    // Up to twice as far from an end, the angle's error counts twice.
    let says = "Slerp stays on its circle beyond its ends. To opt out, set `slerp_extrapolates` to false.";
    let gate = space.gate("slerp_extrapolation", 8.0 * ON_ARC, says);
    bench.check(gate.given(ops::SLERP_EXTRAPOLATES), space.slerp, &with(random, &pairs, &[-1.0], (1.0, 2.0)), off_arc);
    let pairs = space.rescaled(random);
    let gate = space.gate("slerp_rescaled", 4.0 * ON_ARC, "Slerp blends lengths of any size linearly.");
    bench.check(gate.given(ops::SLERP_BLENDS_LENGTH), space.slerp, &with(random, &pairs, &[], (0.1, 0.9)), off_arc);

    let (x, slanted) = (space.fixed([1.0, 0.0, 0.0]), exact(space.fixed([3.0, 5.0, 7.0])).unit().round());
    let mut pairs = space.pairs(random, small_angles(), 1.0);
    pairs.push((x, x));
    let gate =
        space.gate("slerp_parallel", COARSE, "Slerp stays between its ends when they are equal or nearly equal.");
    let mut cases = along(random, &pairs);
    if Precision::current() == Precision::F64 {
        // Just inside a cut-off that was chosen for f32, so that no seed hides it.
        cases.push((x, fixed_unit([1.0, 7.5e-4, 0.0]), 0.5));
    }
    bench.check(gate.noisy(), space.slerp, &cases, off_any);

    let mut pairs: Vec<_> = pairs.iter().step_by(4).map(|&(a, _)| (a, negated(a))).collect();
    pairs.push((slanted, negated(slanted)));
    let says =
        "Slerp follows some half circle between opposite vectors. To opt out, set `slerp_takes_opposites` to false.";
    let gate = space.gate("slerp_opposite", COARSE, says).given(ops::SLERP_TAKES_OPPOSITES);
    bench.check(gate, space.slerp, &along(random, &pairs), off_any);

    let mut pairs = space.pairs(random, decades(fine(1e-6), 0.3, 48).map(|angle| PI - angle), 1.0);
    pairs.extend([[-1.0, 1e-4, 0.0], [-0.999_999_6, 0.000_95, 0.0]].map(|end| (x, fixed_unit(end))));
    let slanted = [[0.967_834_23, 0.251_588_8, 0.0], [-0.967_834_53, -0.251_587_5, 0.0]];
    pairs.push(slanted.map(fixed_unit).into());
    let gate = space
        .gate("slerp_nearly_opposite", COARSE, "Slerp follows the arc between nearly opposite vectors.")
        .given(ops::SLERP_TAKES_OPPOSITES);
    bench.check(gate, space.slerp, &with(random, &pairs, &[0.5, 1.0], (0.1, 0.9)), off_any);
}

/// Gates the signed angle, which exists only in 2D, and the choice of a perpendicular, which exists only in 3D.
pub(super) fn orientation(bench: &mut Bench, random: &mut Random) {
    let pairs = TWO.pairs(random, ordinary_angles(), 10.0);
    let gate = Gate::radians("signed_angle_2d", ON_ARC, "The signed angle is positive anticlockwise.");
    bench.check(gate, ops::SIGNED_ANGLE_2D, &pairs, |(from, to), angle| {
        let (from, to) = (exact(from), exact(to));
        (angle - from.angle(to).copysign(from.cross(to).z.value())).abs()
    });

    let mut units = THREE.vectors(random, 1.0, 1.0);
    let axes = [Exact::X, Exact::Y, Exact::Z].into_iter().flat_map(|axis| [axis, -axis]);
    let slants = [0.0, 1e-6, 1e-3].map(|size| Exact::vector(1.0, 2.0, 3.0) * size);
    units.extend(axes.flat_map(|axis| slants.map(|slant| (axis + slant).unit().round::<3>())));
    let gate = Gate::new("any_orthogonal", FORMULA_BOUND, "Every direction has a perpendicular, including the axes.");
    bench.check(gate, ops::ANY_ORTHOGONAL, &units, |v, across| exact(v).dot(exact(across).unit()).abs());
}

pub(super) fn plot(bench: &mut Bench) {
    let Some(angle) = bench.first(ops::ANGLE) else { return };
    let a = Exact::vector(3.0, 5.0, 7.0).unit();
    let curve = |angle: &dyn Fn(Pair<3>) -> Option<f64>| -> Vec<_> {
        let point = |size| {
            let (a, b) = (a.round(), a.towards(Exact::X, size).round());
            Some((size, (angle((a, b))? - exact(a).angle(exact(b))).abs()))
        };
        decades(1e-6, 1.0, 61).filter_map(point).collect()
    };
    bench.lab.plot(
        Plot::new("small_angles", "The error of the angle between two vectors")
            .x("angle", "rad")
            .y("error", "rad")
            .log_x()
            .log_y()
            .marked_line("subject", curve(&angle))
            .dashed("exact, rounded", curve(&|(a, b)| Some(round(exact(a).angle(exact(b)))))),
    );
}
