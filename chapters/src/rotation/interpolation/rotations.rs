//! The contract of slerp and nlerp.

use driftlab::{Lab, stats};
use driftlab_math::random::Random;

use super::Operations;
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{EPS, Rule, Types, only};
use crate::rotation::inputs::{Quat, SEED, decades, direction, either_sign, evenly, negated, rotations};

type Case = (Quat, Quat, f32);

/// An inverse cosine, three sines and a blend come to some eight roundings of a component. A rotation's angle is
/// twice its quaternion's, and we allow twice that again. Nlerp is 180 ε off on an arc of 10 degrees.
pub(super) const ON_PATH: f64 = 32.0 * EPS;
/// The same roundings, in a component. The ends get it too: forms that build an orthonormal basis magnify the
/// rounding of their inputs' lengths by 1 / sin θ, which is 10 on the shortest wide arc.
const IN_COMPONENTS: f64 = ON_PATH / 2.0;

fn about_z(arc: f64, t: f32) -> Case {
    (Exact::IDENTITY.round(), Exact::turn(Exact::Z, arc).round(), t)
}

/// Arcs up to just short of half a turn, where the short way stops being unique.
fn wide(random: &mut Random, low_t: f64, high_t: f64) -> Vec<Case> {
    let case = |arc| {
        let (a, b) = rotations(random, arc);
        (a, b, random.range(low_t, high_t) as f32)
    };
    evenly(0.2, 3.13, 48).map(case).chain([about_z(1.0, 0.5)]).collect()
}

/// Arcs from the spacing of `f32` up, through every cut-off at which a slerp turns into a lerp.
fn narrow(random: &mut Random) -> Vec<Case> {
    let cases = |arc| {
        let (a, b) = rotations(random, arc);
        [(a, b, random.unit() as f32), (a, b, 1.0)]
    };
    let fixed = [about_z(2e-4, 1.0), about_z(0.03, 0.5), about_z(0.05, 0.5)];
    either_sign(&decades(1e-7, 0.2, 48).flat_map(cases).chain(fixed).collect::<Vec<_>>())
}

/// A rotation against itself. Its rounded dot product falls on either side of 1.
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

fn off_arc((a, b, t): Case, q: Quat) -> f64 {
    exact(q).arc(exact(a).slerp(exact(b), t.into()))
}

fn off_unit(_: Case, q: Quat) -> f64 {
    (exact(q).length() - 1.0).abs()
}

fn off_end((a, b, t): Case, q: Quat) -> f64 {
    exact(q).gap(exact(if t == 1.0 { b } else { a }))
}

pub(super) fn slerp(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 0);
    let slerp = operation!(types, slerp(a, b, t));
    let (inside, near, same) = (wide(random, 0.0, 1.0), narrow(random), same(random));

    let rule = Rule::new("slerp_ends", IN_COMPONENTS, "t = 0 and t = 1 give the ends, to rounding");
    slerp.gate(lab, rule, &at_ends(&inside), off_end);
    let rule = Rule::radians("slerp_path", ON_PATH, "slerp follows the arc between any two rotations");
    slerp.gate(lab, rule, &inside, off_arc);
    let rule = Rule::new("slerp_unit_length", IN_COMPONENTS, "the result is a unit quaternion");
    slerp.gate(lab, rule, &inside, off_unit);
    let rule = Rule::radians("slerp_short_way", ON_PATH, "negating an end does not change the path");
    slerp.gate(lab, rule, &flipped(&[at_ends(&inside), inside].concat()), |case, q| {
        stats::max([off_arc(case, q), off_unit(case, q)])
    });

    let rule = Rule::new("slerp_equal_ends", IN_COMPONENTS, "from q to q nothing moves");
    slerp.gate(lab, rule, &same, off_end);
    let rule = Rule::new("slerp_negated_end", IN_COMPONENTS, "from q to -q nothing moves");
    slerp.gate(lab, rule, &flipped(&same), off_end);
    // Just above the usual cut-off, a dot product of 0.9995, that magnification is 32 and not 10.
    let rule = Rule::radians("slerp_near_ends", 4.0 * ON_PATH, "nearly equal ends are still interpolated");
    slerp.gate(lab, rule, &near, off_arc);
    let says = "between nearly equal ends the result is a unit quaternion";
    slerp.gate(lab, Rule::new("slerp_near_unit_length", IN_COMPONENTS, says), &near, off_unit);

    extrapolation(lab, types, random);
    branchless(lab, types, random);
}

fn branchless(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let (slerp, cases) = (operation!(types, branchless_slerp(a, b, t)), wide(random, 0.0, 1.0));
    let says = "the branchless slerp follows the arc between two distinct rotations";
    slerp.gate(lab, Rule::radians("branchless_slerp_path", ON_PATH, says), &cases, off_arc);
    let says = "negating an end does not change the branchless slerp's path";
    slerp.gate(lab, Rule::radians("branchless_slerp_short_way", ON_PATH, says), &flipped(&cases), off_arc);
}

fn extrapolation(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let types = only(types, |subject| subject.slerp_extrapolates != Some(false));
    let slerp = operation!(&types, slerp(a, b, t));
    // An angle θ that is read from a dot product is uncertain by ε / sin θ, and the result by t times that.
    let conditioned = |(a, b, t): Case, q: Quat| {
        let (a, b, t) = (exact(a), exact(b), f64::from(t));
        let magnified = 1.0 + t.abs() / libm::sin(a.arc(b) / 2.0);
        exact(q).arc(a.slerp(b, t)) / magnified
    };
    let says = "past its ends slerp keeps turning at the same speed (error over its condition number); \
                `.slerp_extrapolates(false)` opts out";
    let cases = wide(random, -2.0, 3.0);
    slerp.gate(lab, Rule::radians("slerp_extrapolation", ON_PATH / 2.0, says), &cases, conditioned);

    let mut cases = vec![about_z(0.05, 40.0)];
    cases.extend(decades(0.005, 0.2, 24).map(|arc| {
        let (a, b) = rotations(random, arc);
        (a, b, (2.0 / arc) as f32)
    }));
    let says = "a short arc can be continued to two radians (error over its condition number); \
                `.slerp_extrapolates(false)` opts out";
    let rule = Rule::radians("slerp_far_extrapolation", ON_PATH / 2.0, says);
    slerp.gate(lab, rule, &cases, conditioned);
}

pub(super) fn nlerp(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 1);
    let inside = wide(random, 0.0, 1.0);
    let near = narrow(random).into_iter().filter(|&(a, b, _)| exact(a).dot(exact(b)) > 0.0);
    let cases = [at_ends(&inside), inside, near.collect(), same(random)].concat();
    let off_chord = |(a, b, t): Case, q: Quat| exact(q).gap(exact(a).nlerp(exact(b), t.into()));

    let says = "nlerp is the normalised blend: exact ends and unit length, also for equal ends";
    let rule = Rule::new("nlerp_path", 8.0 * EPS, says);
    let nlerp = operation!(types, nlerp(a, b, t));
    nlerp.gate(lab, rule, &cases, off_chord);

    let says = "negating an end does not change the path, from q to -q included";
    nlerp.gate(lab, Rule::new("nlerp_short_way", 8.0 * EPS, says), &flipped(&cases), off_chord);
}
