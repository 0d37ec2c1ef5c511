//! Closest points: of a shape to a point, and of two segments to each other.

use driftlab::stats;
use driftlab_math::random::Random;
use glam::DVec3;

use super::BOUND;
use super::by_hand::{self, Nearest};
use super::scenes::{Feature, Regime, Setting, Shape, Touch, across, array, vector};
use crate::engine::inputs::fine;
use crate::engine::oracle::matrix::distance;
use crate::engine::{Bench, Gate, Op, roundings, spell};
use crate::ops::intersections::{self as ops, Segment, Triangle};

type Closest<S> = Op<([f64; 3], S), [f64; 3]>;

/// Two segments and their distance.
pub(super) type Pair = (Segment, Segment, f64);

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    to_a_point(bench, "closest_segment", ops::CLOSEST_ON_SEGMENT, &by_hand::closest_on_segment(), random);
    to_a_point(bench, "closest_box", ops::CLOSEST_ON_BOX, &by_hand::closest_on_box(), random);
    to_a_point(bench, "closest_triangle", ops::CLOSEST_ON_TRIANGLE, &by_hand::closest_on_triangle(), random);

    check(
        bench,
        Gate::roundings(
            "closest_triangle_sliver",
            BOUND,
            "The closest point is right on a triangle whose corners nearly line up.",
        ),
        ops::CLOSEST_ON_TRIANGLE,
        (0..24).map(|i| (sliver(i, random), 1.0)),
    );

    let mut gate = |suffix: &str, place: &str, pairs: &[Pair]| {
        let says = format!("The closest points of two segments lie on them and are the right distance apart, {place}.");
        check_pairs(bench, Gate::roundings(format!("segment_pair{suffix}"), BOUND, says), pairs);
    };
    for regime in Regime::ALL {
        let settings = regime.settings(random).into_iter().enumerate();
        let pairs: Vec<_> = match regime {
            Regime::Grazing => {
                (1..=12).map(|i| nearly_parallel(fine(libm::exp10(f64::from(-i) / 2.0)), random)).collect()
            }
            _ => settings.map(|(i, setting)| pair(i, setting, random)).collect(),
        };
        gate(regime.words().0, regime.words().1, &pairs);
    }
    gate("_special", "when they are parallel or single points", &by_hand::segment_pairs());
}

pub(super) fn to_a_point<S: Shape>(
    bench: &mut Bench,
    name: &str,
    op: Closest<S>,
    special: &[Nearest<S>],
    random: &mut Random,
) {
    for regime in Regime::ALL.into_iter().filter(|&regime| regime != Regime::Grazing) {
        let settings = regime.settings(random).into_iter().enumerate();
        let case = |(i, Setting { size, away, .. })| {
            let (shape, Touch { point, normal }) = S::draw(size, Feature::cycle(i), random);
            ((array(point + normal * away * size), shape, point.into()), size)
        };
        let (suffix, place) = regime.words();
        let name = format!("{name}{suffix}");
        let says = format!("The closest point is found on faces, edges and corners, {place}.");
        check(
            bench,
            Gate::roundings(&name, BOUND, says).headline_if(name == "closest_triangle"),
            op,
            settings.map(case),
        );
    }
    let says = "The closest point is right for collapsed shapes, and for points on the shape.";
    check(bench, Gate::roundings(format!("{name}_special"), BOUND, says), op, special.iter().map(|&case| (case, 1.0)));
}

/// Each case comes with the size of its shape.
pub(super) fn check<S: Shape>(
    bench: &mut Bench,
    gate: Gate,
    op: Closest<S>,
    cases: impl Iterator<Item = (Nearest<S>, f64)>,
) {
    bench.check_calls(gate, &cases.collect::<Vec<_>>(), |form, &((point, shape, want), size)| {
        form.note(move || format!("{} against {}", spell(point), spell(shape)));
        let got = form.call_quietly(op, (point, shape))?;
        form.note(move || format!("it gave {}; it should give {want:?}", spell(got)));
        Ok(roundings(distance(got, want), vector(point).length() + size))
    });
}

pub(super) fn check_pairs(bench: &mut Bench, gate: Gate, pairs: &[Pair]) {
    bench.check_calls(gate, pairs, |form, &pair| {
        form.note(move || format!("{} against {}", spell(pair.0), spell(pair.1)));
        let got = form.call_quietly(ops::CLOSEST_BETWEEN_SEGMENTS, (pair.0, pair.1))?;
        form.note(move || pair_witness(pair.2, got));
        Ok(pair_error(got, &pair))
    });
}

/// Returns a triangle from a tenth of its length wide down to rounding, and a point off its long edge or off an end.
fn sliver(i: usize, random: &mut Random) -> Nearest<Triangle> {
    let ([a, b], Touch { point, normal }) = Segment::draw(1.0, Feature::cycle(i), random);
    let width = 0.2 * fine(libm::exp10(-(i as f64) / 3.0));
    let mut corners = [a, b, array(vector(a).lerp(vector(b), 0.4) - normal * width)];
    corners.rotate_left(i / 3 % 3);
    (array(point + normal), corners, point.into())
}

/// The second segment lies beyond a plane that has the first behind it, and touches that plane at one point.
fn pair(i: usize, Setting { size, away, .. }: Setting, random: &mut Random) -> Pair {
    let (first, Touch { point, normal }) = Segment::draw(size, Feature::cycle(i), random);
    let (nearest, heading) = (point + normal * away * size, (vector(first[1]) - vector(first[0])).normalize());
    let askew = loop {
        let direction = across(normal, random);
        if direction.dot(heading).abs() < 0.8 {
            break direction * size;
        }
    };
    let second = match i % 4 {
        0 => [nearest, nearest + askew + normal * size],
        1 => [nearest + askew + normal * size, nearest],
        _ => [nearest - askew * 0.7, nearest + askew],
    };
    (first, second.map(array), away * size)
}

/// Returns segments that cross at `angle`.
fn nearly_parallel(angle: f64, random: &mut Random) -> Pair {
    let (first, Touch { point, normal }) = Segment::draw(1.0, Feature::Edge, random);
    let heading = (vector(first[0]) - vector(first[1])).normalize() + normal * angle;
    (first, [point - heading, point + heading].map(array), 0.0)
}

/// Nearly parallel segments have no well-defined closest points, but they do have a well-defined distance.
fn pair_error(got: [[f64; 3]; 2], &(first, second, gap): &Pair) -> f64 {
    let [p, q] = got.map(vector);
    let reach = stats::max(first.into_iter().chain(second).map(|end| vector(end).length()));
    roundings(stats::max([(p.distance(q) - gap).abs(), stray(p, first), stray(q, second)]), reach)
}

fn pair_witness(gap: f64, got: [[f64; 3]; 2]) -> String {
    let apart = vector(got[0]).distance(vector(got[1]));
    format!("it gave {}, {apart:?} apart; it should give a point on each, {gap:?} apart", spell(got))
}

/// Returns how far a point is from a segment.
fn stray(point: DVec3, segment: Segment) -> f64 {
    let [a, b] = segment.map(|end| vector(end) - point);
    match (a.dot(b - a) < 0.0, b.dot(a - b) < 0.0) {
        (false, _) => a.length(),
        (_, false) => b.length(),
        _ => a.cross(b).length() / a.distance(b),
    }
}
