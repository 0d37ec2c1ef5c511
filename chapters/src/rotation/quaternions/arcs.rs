//! The rotation between two directions, the angle between two rotations, and steps from one to the other.

use std::f64::consts::PI;

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::algebra::PRODUCT_BOUND;
use crate::engine::inputs::{apart, decades, either_sign, evenly, extreme, fine, fixed_unit, negated, rotations};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Gate, Limit, Op, Precision, Quat, round};
use crate::ops::quaternions as ops;

type Pair<const N: usize> = ([f64; N], [f64; N]);
pub(super) type Arc<const N: usize> = Op<Pair<N>, Option<Quat>>;

/// A cosine that is off by [`PRODUCT_BOUND`], far enough from ±1 that the angle magnifies it at most eight times.
pub(super) const ON_ARC: Limit = PRODUCT_BOUND.times(8.0);

fn pairs<const N: usize>(random: &mut Random, angles: impl Iterator<Item = f64>) -> Vec<Pair<N>> {
    angles.map(|angle| apart::<N>(random, angle)).map(|(a, b)| (a.round(), b.round())).collect()
}

/// Returns nearly parallel directions, or nearly opposite ones if `sign` is -1, on which released libraries go wrong: a
/// clockwise turn, a cosine that rounds past 1, and a cross product that is only rounding error.
fn fixed<const N: usize>(sign: f64) -> impl Iterator<Item = Pair<N>> {
    let in_plane = [
        ([1.0, 0.0, 0.0], [0.96, -0.28, 0.0]),
        ([1.0, 0.0, 0.0], [0.96, 0.28, 0.0]),
        ([0.216_388_66, -0.976_307_33, 0.0], [0.216_388_66, -0.976_307_33, 0.0]),
    ];
    let in_space = [
        ([0.739_907_15, -0.583_824_63, 0.334_194_84], [0.739_907_56, -0.583_824_3, 0.334_194_57]),
        ([0.072_978_854, 0.304_635_2, 0.949_669_1], [0.072_978_85, 0.304_635_2, 0.949_669_1]),
    ];
    let pairs = in_plane.into_iter().chain(in_space.into_iter().filter(|_| N == 3));
    pairs.map(move |(from, to)| (fixed_unit(from), fixed_unit(to).map(|x| x * sign)))
}

/// Returns whether to add inputs on which `f32` rounds badly, which only some seeds would draw.
fn has_unlucky_roundings() -> bool {
    Precision::current() == Precision::F32
}

/// Returns how far `q` is from a unit quaternion that takes `from` to `to` by the smallest angle. Near opposite, its
/// axis is almost arbitrary, and this does not ask for one.
pub(super) fn off_arc<const N: usize>((from, to): Pair<N>, q: Option<Quat>) -> f64 {
    let (from, to) = (exact(from), exact(to));
    let angle = from.angle(to);
    let Some(q) = q.map(exact) else {
        return if PI - angle < COARSE.value() { 0.0 } else { PI - angle };
    };
    let out_of_plane = if N == 2 { q.cross(Exact::Z).length() } else { q.dot(from.unit()) };
    let errors = [q.rotate(from).angle(to), q.arc(Exact::IDENTITY) - angle, q.length() - 1.0, out_of_plane];
    stats::max(errors.map(f64::abs))
}

pub(super) fn from_to(bench: &mut Bench, random: &mut Random) {
    in_dimension(bench, "arc", ops::ARC, random);
    in_dimension(bench, "arc_2d", ops::ARC_2D, random);

    for (name, lengths, fixed, says) in [
        (
            "arc_short_vectors",
            (extreme(1e-18), 1.0),
            1e-4,
            "Shortening two vectors does not change the arc between them.",
        ),
        (
            "arc_long_vectors",
            (1.0, extreme(1e18)),
            extreme(1e10),
            "Lengthening two vectors does not change the arc between them.",
        ),
    ] {
        let scaled = |length: f64| {
            let angle = random.range(0.3, PI - 0.3);
            let (from, to) = apart::<3>(random, angle);
            ((from * length).round(), (to * length).round())
        };
        let mut cases: Vec<_> = decades(lengths.0, lengths.1, 37).map(scaled).collect();
        cases.push(([fixed, 0.0, 0.0], [0.0, fixed, 0.0]));
        bench.check(Gate::radians(name, ON_ARC, says).given(ops::ARC_TAKES_ANY_LENGTH), ops::ARC, &cases, off_arc);
    }

    let Some(arc) = bench.first(ops::ARC) else { return };
    let from = Exact::vector(3.0, 5.0, 7.0).unit();
    let curve = |angle: fn(f64) -> f64| {
        let arc = &arc;
        decades(1e-6, 1.0, 49).filter_map(move |distance| {
            let (from, to) = (from.round(), from.towards(Exact::X, angle(distance)).round());
            Some((distance, off_arc((from, to), arc((from, to))?)))
        })
    };
    bench.lab.plot(
        Plot::new("arcs", "How far a from-to rotation misses")
            .x("distance from parallel or opposite", "rad")
            .y("error", "rad")
            .log_x()
            .log_y()
            .line("nearly parallel", curve(|distance| distance))
            .line("nearly opposite", curve(|distance| PI - distance)),
    );
}

fn in_dimension<const N: usize>(bench: &mut Bench, name: &str, arc: Arc<N>, random: &mut Random) {
    let gate = |corner: &str, bound, says| Gate::radians(format!("{name}{corner}"), bound, says);
    let mut cases = pairs(random, evenly(0.3, PI - 0.3, 32));
    cases.push((Exact::Y.round(), Exact::X.round()));
    bench.check(
        gate("", ON_ARC, "The arc takes one direction to the other by the smallest turn."),
        arc,
        &cases,
        off_arc,
    );

    let mut cases = pairs(random, decades(fine(1e-8), 0.3, 64).chain([0.0; 16]));
    cases.extend(fixed(1.0));
    let says = "The arc between equal or nearly equal directions is at least as precise as an arc cosine.";
    bench.check(gate("_parallel", COARSE, says).noisy(), arc, &cases, off_arc);

    let axes = [Exact::X, Exact::Y, Exact::Z].into_iter().take(N).flat_map(|axis| [axis, -axis]);
    let directions = cases.iter().map(|&(from, _)| from).chain(axes.map(Exact::round));
    let cases: Vec<_> = directions.map(|from| (from, negated(from))).collect();
    let says = "The arc between opposite directions is a half turn or a refusal. \
                To opt out, set `arc_takes_opposites` to false.";
    bench.check(gate("_opposite", COARSE, says).given(ops::ARC_TAKES_OPPOSITES), arc, &cases, off_arc);

    let mut cases = pairs(random, decades(fine(1e-8), 0.3, 64).map(|short| PI - short));
    cases.extend(fixed(-1.0));
    if N == 3 && has_unlucky_roundings() {
        // The cosine is short of -1, and the cross product is still mostly rounding.
        let [from, to] = [[0.704_788_27, 0.536_193_4, 0.464_510_65], [-0.704_788_4, -0.536_194_5, -0.464_509_22]];
        cases.push((fixed_unit(from), fixed_unit(to)));
    }
    let says = "The arc between nearly opposite directions is at least as precise as an arc cosine. \
                To opt out, set `arc_takes_opposites` to false.";
    bench.check(gate("_nearly_opposite", COARSE, says).noisy().given(ops::ARC_TAKES_OPPOSITES), arc, &cases, off_arc);
}

/// Returns pairs of rotations at each of `arcs`, with both signs of the second and each of `steps`.
fn spans(
    random: &mut Random,
    arcs: impl Iterator<Item = f64>,
    steps: impl Fn(f64) -> Vec<f64>,
) -> Vec<(Quat, Quat, f64)> {
    let cases = |arc| {
        let (a, b) = rotations(random, arc);
        steps(arc).into_iter().map(move |step| (a, b, round(step)))
    };
    either_sign(&arcs.flat_map(cases).collect::<Vec<_>>())
}

fn wide_arcs() -> impl Iterator<Item = f64> {
    evenly(0.5, PI - 0.05, 16)
}

fn narrow_arcs() -> impl Iterator<Item = f64> {
    decades(fine(1e-7), 0.5, 32).chain([0.0; 8])
}

/// Returns the identity and a turn of 2e-4 rad, whose dot product rounds to 1.
fn hair_apart(step: f64) -> (Quat, Quat, f64) {
    (Exact::IDENTITY.round(), Exact::turn(Exact::Z, 2e-4).round(), step)
}

pub(super) fn angle_between(bench: &mut Bench, random: &mut Random) {
    let mut wide = spans(random, wide_arcs().chain([PI]), |_| vec![0.0]);
    let mut narrow = [spans(random, narrow_arcs(), |_| vec![0.0]), vec![hair_apart(0.0)]].concat();
    if has_unlucky_roundings() {
        // The trace of the matrix from one to the other rounds to just over -1, and to just over 3.
        let opposite = [-0.597_252_37, 0.154_173_23, -0.247_492_8, 0.747_173_1];
        wide.push(([-0.485_250_9, -0.631_182_97, 0.602_294_86, -0.058_141_92], opposite, 0.0));
        let same = [0.858_516_4, 0.001_153_574_9, 0.011_625_325, -0.512_653_05];
        narrow.push((same, same, 0.0));
    }
    // A rotation's angle is twice the one whose cosine is the dot product.
    let coarse = Gate::radians(
        "angle_between_near",
        2.0 * COARSE,
        "A small angle between two rotations is at least as precise as an arc cosine.",
    );
    for (gate, cases) in [
        (Gate::radians("angle_between", ON_ARC, "The angle between two rotations ignores their signs."), &wide),
        (coarse.noisy(), &narrow),
        (
            Gate::radians(
                "angle_between_precision",
                ON_ARC,
                "A small angle between two rotations is as precise as a large one.",
            )
            .drift(COARSE),
            &narrow,
        ),
    ] {
        let cases: Vec<_> = cases.iter().map(|&(a, b, _)| (a, b)).collect();
        bench.check(gate, ops::ANGLE_BETWEEN, &cases, |(a, b), angle| (angle - exact(a).arc(exact(b))).abs());
    }
}

pub(super) fn rotate_towards(bench: &mut Bench, random: &mut Random) {
    let off =
        |(from, to, step): (Quat, Quat, f64), q: Quat| 2.0 * exact(q).gap(exact(from).step_towards(exact(to), step));
    let cases = spans(random, wide_arcs(), |arc| vec![0.0, 1e-3, 0.4 * arc, arc, 10.0]);
    let says = "A rotation turns towards its target by the step, goes the short way, and stops on the target.";
    bench.check(Gate::radians("rotate_towards", ON_ARC, says), ops::ROTATE_TOWARDS, &cases, off);

    let mut cases = spans(random, evenly(0.5, PI - 0.5, 16), |arc| vec![-0.1, 0.9 * (arc - PI), -10.0]);
    cases.push((Exact::IDENTITY.round(), Exact::turn(Exact::Z, 0.5).round(), -2.0));
    let says = "A negative step turns away, and stops half a turn from the target.";
    bench.check(
        Gate::radians("rotate_towards_away", ON_ARC, says).given(ops::NEGATIVE_STEPS),
        ops::ROTATE_TOWARDS,
        &cases,
        off,
    );

    let cases = [spans(random, narrow_arcs(), |_| vec![1.0]), vec![hair_apart(1.0)]].concat();
    let says = "A long enough step arrives, however near the target is.";
    bench.check(Gate::radians("rotate_towards_arrives", ON_ARC, says), ops::ROTATE_TOWARDS, &cases, off);

    let cases = [spans(random, narrow_arcs(), |arc| vec![0.0, arc / 2.0]), vec![hair_apart(0.0)]].concat();
    let says = "A short step near the target is at least as precise as an arc cosine.";
    bench.check(Gate::radians("rotate_towards_near", 2.0 * COARSE, says).noisy(), ops::ROTATE_TOWARDS, &cases, off);
    let says = "A rotation that is near its target turns no further than its step.";
    bench.check(
        Gate::radians("rotate_towards_precision", ON_ARC, says).drift(COARSE),
        ops::ROTATE_TOWARDS,
        &cases,
        off,
    );
}
