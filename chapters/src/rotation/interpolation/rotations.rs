//! The contract of slerp and nlerp.

use driftlab::stats;
use driftlab_math::random::Random;

use crate::engine::inputs::{SEED, decades, direction, either_sign, evenly, fine, negated, rotations};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Form, Gate, Limit, Quat, epsilons, round};
use crate::ops::interpolation as ops;

type Case = (Quat, Quat, f64);

/// An inverse cosine, three sines and a blend come to some eight roundings of a component. A rotation's angle is
/// twice its quaternion's, and we allow twice that again. Nlerp is 180 ε off on an arc of 10 degrees.
pub(super) const ON_PATH: Limit = epsilons(32.0);
/// The same roundings, in a component. The ends get it too: forms that build an orthonormal basis magnify the
/// rounding of their inputs' lengths by 1 / sin θ, which is 10 on the shortest wide arc.
const IN_COMPONENTS: Limit = ON_PATH.times(0.5);

fn about_z(arc: f64, t: f64) -> Case {
    (Exact::IDENTITY.round(), Exact::turn(Exact::Z, arc).round(), t)
}

/// Returns arcs up to just under half a turn, where the short way stops being unique.
fn wide(random: &mut Random, low_t: f64, high_t: f64) -> Vec<Case> {
    let case = |arc| {
        let (a, b) = rotations(random, arc);
        (a, b, round(random.range(low_t, high_t)))
    };
    evenly(0.2, 3.13, 48).map(case).chain([about_z(1.0, 0.5)]).collect()
}

/// Returns small arcs. They start at the spacing of the subject's numbers, and cross every cut-off at which a slerp
/// turns into a lerp.
fn narrow(random: &mut Random) -> Vec<Case> {
    let cases = |arc| {
        let (a, b) = rotations(random, arc);
        [(a, b, round(random.unit())), (a, b, 1.0)]
    };
    let fixed = [about_z(2e-4, 1.0), about_z(0.03, 0.5), about_z(0.05, 0.5)];
    either_sign(&decades(fine(1e-7), 0.2, 48).flat_map(cases).chain(fixed).collect::<Vec<_>>())
}

/// Returns cases whose two ends are the same rotation. Their rounded dot products fall on both sides of 1.
fn same(random: &mut Random) -> Vec<Case> {
    let seeded = (0..32).map(|_| direction::<4>(random).round());
    [[0.5; 4], Exact::IDENTITY.round()].into_iter().chain(seeded).map(|q| (q, q, 0.25)).collect()
}

fn flipped(cases: &[Case]) -> Vec<Case> {
    cases.iter().map(|&(a, b, t)| (a, negated(b), t)).collect()
}

fn at_ends(cases: &[Case]) -> Vec<Case> {
    cases.iter().flat_map(|&(a, b, _)| [(a, b, 0.0), (a, b, 1.0)]).collect()
}

fn takes_signs(form: &Form, &(a, b, _): &Case) -> bool {
    exact(a).dot(exact(b)) > 0.0 || form.promised(ops::SLERP_TAKES_SHORT_WAY)
}

fn off_arc((a, b, t): Case, q: Quat) -> f64 {
    exact(q).arc(exact(a).slerp(exact(b), t))
}

fn off_unit(_: Case, q: Quat) -> f64 {
    (exact(q).length() - 1.0).abs()
}

fn off_end((a, b, t): Case, q: Quat) -> f64 {
    exact(q).gap(exact(if t == 1.0 { b } else { a }))
}

pub(super) fn slerp(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 0);
    let (inside, near, same) = (wide(random, 0.0, 1.0), narrow(random), same(random));

    let gate = Gate::new("slerp_ends", IN_COMPONENTS, "Slerp gives its ends at t = 0 and t = 1, to within rounding.");
    bench.check(gate, ops::SLERP, &at_ends(&inside), off_end);
    let gate = Gate::radians("slerp_path", ON_PATH, "Slerp follows the arc between any two rotations.");
    bench.check(gate, ops::SLERP, &inside, off_arc);
    let gate = Gate::new("slerp_unit_length", IN_COMPONENTS, "Slerp gives a unit quaternion.");
    bench.check(gate, ops::SLERP, &inside, off_unit);
    let says = "Negating an end does not change slerp's path. To opt out, set `slerp_takes_short_way` to false.";
    let gate = Gate::radians("slerp_short_way", ON_PATH, says).given(ops::SLERP_TAKES_SHORT_WAY);
    bench.check(gate, ops::SLERP, &flipped(&[at_ends(&inside), inside].concat()), |case, q| {
        stats::max([off_arc(case, q), off_unit(case, q)])
    });

    let gate = Gate::new("slerp_equal_ends", IN_COMPONENTS, "Slerp from q to q does not move.");
    bench.check(gate, ops::SLERP, &same, off_end);
    let gate = Gate::new("slerp_negated_end", IN_COMPONENTS, "Slerp from q to -q does not move.")
        .given(ops::SLERP_TAKES_SHORT_WAY);
    bench.check(gate, ops::SLERP, &flipped(&same), off_end);
    // Just above the usual cut-off, a dot product of 0.9995, that magnification is 32 and not 10.
    let gate = Gate::radians("slerp_near_ends", 4.0 * ON_PATH, "Slerp still interpolates between nearly equal ends.");
    bench.check_where(gate, ops::SLERP, &near, takes_signs, off_arc);
    let says = "Slerp gives a unit quaternion between nearly equal ends.";
    bench.check_where(
        Gate::new("slerp_near_unit_length", IN_COMPONENTS, says),
        ops::SLERP,
        &near,
        takes_signs,
        off_unit,
    );

    extrapolation(bench, random);
    branchless(bench, random);
}

fn branchless(bench: &mut Bench, random: &mut Random) {
    let cases = wide(random, 0.0, 1.0);
    let says = "The branchless slerp follows the arc between two distinct rotations.";
    bench.check(Gate::radians("branchless_slerp_path", ON_PATH, says), ops::BRANCHLESS_SLERP, &cases, off_arc);
    let says = "Negating an end does not change the branchless slerp's path.";
    bench.check(
        Gate::radians("branchless_slerp_short_way", ON_PATH, says).given(ops::SLERP_TAKES_SHORT_WAY),
        ops::BRANCHLESS_SLERP,
        &flipped(&cases),
        off_arc,
    );
}

fn extrapolation(bench: &mut Bench, random: &mut Random) {
    // An angle θ that is read from a dot product is uncertain by ε / sin θ, and the result by t times that.
    let conditioned = |(a, b, t): Case, q: Quat| {
        let (a, b, t) = (exact(a), exact(b), t);
        let magnified = 1.0 + t.abs() / libm::sin(a.arc(b) / 2.0);
        exact(q).arc(a.slerp(b, t)) / magnified
    };
    let says = "Slerp keeps its speed beyond its ends. The error is divided by the condition number. \
                To opt out, set `slerp_extrapolates` to false.";
    let cases = wide(random, -2.0, 3.0);
    bench.check(
        Gate::new("slerp_extrapolation", ON_PATH / 2.0, says).given(ops::SLERP_EXTRAPOLATES),
        ops::SLERP,
        &cases,
        conditioned,
    );

    let mut cases = vec![about_z(0.05, 40.0)];
    cases.extend(decades(0.005, 0.2, 24).map(|arc| {
        let (a, b) = rotations(random, arc);
        (a, b, round(2.0 / arc))
    }));
    let says = "Slerp can extend a short arc to two radians. The error is divided by the condition number. \
                To opt out, set `slerp_extrapolates` to false.";
    let gate = Gate::new("slerp_far_extrapolation", ON_PATH / 2.0, says).given(ops::SLERP_EXTRAPOLATES);
    bench.check(gate, ops::SLERP, &cases, conditioned);
}

pub(super) fn nlerp(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 1);
    let inside = wide(random, 0.0, 1.0);
    let near = narrow(random).into_iter().filter(|&(a, b, _)| exact(a).dot(exact(b)) > 0.0);
    let cases = [at_ends(&inside), inside, near.collect(), same(random)].concat();
    let off_chord = |(a, b, t): Case, q: Quat| exact(q).gap(exact(a).nlerp(exact(b), t));

    let says = "Nlerp is the normalised blend, with exact ends and unit length, also for equal ends.";
    let gate = Gate::new("nlerp_path", epsilons(8.0), says);
    bench.check(gate, ops::NLERP, &cases, off_chord);

    let says = "Negating an end does not change nlerp's path, also from q to -q.";
    let gate = Gate::new("nlerp_short_way", epsilons(8.0), says).given(ops::NLERP_TAKES_SHORT_WAY);
    bench.check(gate, ops::NLERP, &flipped(&cases), off_chord);
}
