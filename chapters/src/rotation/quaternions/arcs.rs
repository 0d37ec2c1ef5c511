//! The rotation between two directions, the angle between two rotations, and steps from one to the other.

use std::f64::consts::PI;

use driftlab::{Lab, Plot, stats};
use driftlab_math::random::Random;

use super::Operations;
use super::algebra::ROUNDING;
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{COARSE, Operation, Rule, Types, only};
use crate::rotation::inputs::{Quat, apart, decades, either_sign, evenly, negated, rotations};

type Pair<const N: usize> = ([f32; N], [f32; N]);
type Arc<const N: usize> = Operation<Pair<N>, Option<Quat>>;

/// A cosine that is off by [`ROUNDING`], far enough from ±1 that the angle magnifies it at most eight times.
const ON_ARC: f64 = 8.0 * ROUNDING;

fn pairs<const N: usize>(random: &mut Random, angles: impl Iterator<Item = f64>) -> Vec<Pair<N>> {
    angles.map(|angle| apart::<N>(random, angle)).map(|(a, b)| (a.round(), b.round())).collect()
}

/// Nearly parallel directions, or with a `sign` of -1 nearly opposite ones, on which released libraries go wrong: a
/// clockwise turn, a cosine that rounds past 1, and a cross product that is all rounding.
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
    pairs.map(move |(from, to)| (exact(from).round(), (exact(to) * sign).round()))
}

/// How far `q` is from a unit quaternion that takes `from` to `to` by the smallest angle. Near opposite, its axis is
/// all but free, and this does not ask for one.
fn off_arc<const N: usize>((from, to): Pair<N>, q: Option<Quat>) -> f64 {
    let (from, to) = (exact(from), exact(to));
    let angle = from.angle(to);
    let Some(q) = q.map(exact) else {
        return if PI - angle < COARSE { 0.0 } else { PI - angle };
    };
    let out_of_plane = if N == 2 { q.cross(Exact::Z).length() } else { q.dot(from.unit()) };
    let errors = [q.rotate(from).angle(to), q.arc(Exact::IDENTITY) - angle, q.length() - 1.0, out_of_plane];
    stats::max(errors.map(f64::abs))
}

pub(super) fn from_to(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let reversing = only(types, |subject| subject.arc_takes_opposites != Some(false));
    in_dimension(lab, "arc", [types, &reversing].map(|types| operation!(types, arc(from, to))), random);
    in_dimension(lab, "arc_2d", [types, &reversing].map(|types| operation!(types, arc_2d(from, to))), random);

    let any_length = only(types, |subject| subject.arc_takes_any_length == Some(true));
    for (name, lengths, fixed, says) in [
        ("arc_short_vectors", (1e-18, 1.0), 1e-4, "shortening the vectors does not change the arc"),
        ("arc_long_vectors", (1.0, 1e18), 1e10, "lengthening them does not either"),
    ] {
        let scaled = |length: f64| {
            let angle = random.range(0.3, PI - 0.3);
            let (from, to) = apart::<3>(random, angle);
            ((from * length).round(), (to * length).round())
        };
        let mut cases: Vec<_> = decades(lengths.0, lengths.1, 37).map(scaled).collect();
        cases.push(([fixed, 0.0, 0.0], [0.0, fixed, 0.0]));
        operation!(&any_length, arc(from, to)).gate(lab, Rule::radians(name, ON_ARC, says), &cases, off_arc);
    }

    let Some(arc) = types[0].1.arc else { return };
    let from = Exact::vector(3.0, 5.0, 7.0).unit();
    let curve = |angle: fn(f64) -> f64| {
        decades(1e-6, 1.0, 49).map(move |distance| {
            let (from, to) = (from.round(), from.towards(Exact::X, angle(distance)).round());
            (distance, off_arc((from, to), arc(from, to)))
        })
    };
    lab.plot(
        Plot::new("arcs", "How far a from-to rotation misses")
            .x("distance from parallel or opposite", "rad")
            .y("error", "rad")
            .log_x()
            .log_y()
            .line("nearly parallel", curve(|distance| distance))
            .line("nearly opposite", curve(|distance| PI - distance)),
    );
}

fn in_dimension<const N: usize>(lab: &mut Lab, name: &str, [arc, reversing]: [Arc<N>; 2], random: &mut Random) {
    let rule = |corner: &str, bound, says| Rule::radians(format!("{name}{corner}"), bound, says);
    let mut cases = pairs(random, evenly(0.3, PI - 0.3, 32));
    cases.push((Exact::Y.round(), Exact::X.round()));
    arc.gate(lab, rule("", ON_ARC, "the arc takes one direction to the other by the smallest turn"), &cases, off_arc);

    let mut cases = pairs(random, decades(1e-8, 0.3, 64).chain([0.0; 16]));
    cases.extend(fixed(1.0));
    let says = "so it does between equal and nearly equal directions, as well as a cosine can";
    arc.gate(lab, rule("_parallel", COARSE, says).noisy(), &cases, off_arc);

    let axes = [Exact::X, Exact::Y, Exact::Z].into_iter().take(N).flat_map(|axis| [axis, -axis]);
    let directions = cases.iter().map(|&(from, _)| from).chain(axes.map(Exact::round));
    let cases: Vec<_> = directions.map(|from| (from, negated(from))).collect();
    let says = "between opposite directions, on the axes and off them, it is a half turn or a refusal; \
                `.arc_takes_opposites(false)` opts out";
    reversing.gate(lab, rule("_opposite", COARSE, says), &cases, off_arc);

    let mut cases = pairs(random, decades(1e-8, 0.3, 64).map(|short| PI - short));
    cases.extend(fixed(-1.0));
    let says = "between nearly opposite ones it is as good as a cosine can be; \
                `.arc_takes_opposites(false)` opts out";
    reversing.gate(lab, rule("_nearly_opposite", COARSE, says).noisy(), &cases, off_arc);
}

/// Pairs of rotations at each of `arcs`, with both signs of the second and each of `steps`.
fn spans(
    random: &mut Random,
    arcs: impl Iterator<Item = f64>,
    steps: impl Fn(f64) -> Vec<f64>,
) -> Vec<(Quat, Quat, f32)> {
    let cases = |arc| {
        let (a, b) = rotations(random, arc);
        steps(arc).into_iter().map(move |step| (a, b, step as f32))
    };
    either_sign(&arcs.flat_map(cases).collect::<Vec<_>>())
}

fn wide_arcs() -> impl Iterator<Item = f64> {
    evenly(0.5, PI - 0.05, 16)
}

fn narrow_arcs() -> impl Iterator<Item = f64> {
    decades(1e-7, 0.5, 32).chain([0.0; 8])
}

/// The identity and a turn of 2e-4 rad, whose dot product rounds to 1.
fn hair_apart(step: f32) -> (Quat, Quat, f32) {
    (Exact::IDENTITY.round(), Exact::turn(Exact::Z, 2e-4).round(), step)
}

pub(super) fn angle_between(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let wide = spans(random, wide_arcs().chain([PI]), |_| vec![0.0]);
    let narrow = [spans(random, narrow_arcs(), |_| vec![0.0]), vec![hair_apart(0.0)]].concat();
    // A rotation's angle is twice the one whose cosine is the dot product.
    let coarse = Rule::radians("angle_between_near", 2.0 * COARSE, "near 0 it is no worse than an arc cosine");
    for (rule, cases) in [
        (Rule::radians("angle_between", ON_ARC, "the angle between two rotations ignores their signs"), &wide),
        (coarse.noisy(), &narrow),
        (
            Rule::radians("angle_between_precision", ON_ARC, "near 0 it is as precise as elsewhere").drift(COARSE),
            &narrow,
        ),
    ] {
        let cases: Vec<_> = cases.iter().map(|&(a, b, _)| (a, b)).collect();
        operation!(types, angle_between(a, b))
            .gate(lab, rule, &cases, |(a, b), angle| (f64::from(angle) - exact(a).arc(exact(b))).abs());
    }
}

pub(super) fn rotate_towards(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let rotate = operation!(types, rotate_towards(from, to, step));
    let off = |(from, to, step): (Quat, Quat, f32), q: Quat| {
        2.0 * exact(q).gap(exact(from).step_towards(exact(to), step.into()))
    };
    let cases = spans(random, wide_arcs(), |arc| vec![0.0, 1e-3, 0.4 * arc, arc, 10.0]);
    let says = "a step turns by its angle, the short way, and stops on the target";
    rotate.gate(lab, Rule::radians("rotate_towards", ON_ARC, says), &cases, off);

    let mut cases = spans(random, evenly(0.5, PI - 0.5, 16), |arc| vec![-0.1, 0.9 * (arc - PI), -10.0]);
    cases.push((Exact::IDENTITY.round(), Exact::turn(Exact::Z, 0.5).round(), -2.0));
    let says = "a negative step turns away, and stops half a turn from the target";
    rotate.gate(lab, Rule::radians("rotate_towards_away", ON_ARC, says), &cases, off);

    let cases = [spans(random, narrow_arcs(), |_| vec![1.0]), vec![hair_apart(1.0)]].concat();
    let says = "a long enough step arrives, however near the target is";
    rotate.gate(lab, Rule::radians("rotate_towards_arrives", ON_ARC, says), &cases, off);

    let cases = [spans(random, narrow_arcs(), |arc| vec![0.0, arc / 2.0]), vec![hair_apart(0.0)]].concat();
    let says = "near the target, a short step is no worse than an arc cosine";
    rotate.gate(lab, Rule::radians("rotate_towards_near", 2.0 * COARSE, says).noisy(), &cases, off);
    let says = "near the target, it turns no further than its step";
    rotate.gate(lab, Rule::radians("rotate_towards_precision", ON_ARC, says).drift(COARSE), &cases, off);
}
