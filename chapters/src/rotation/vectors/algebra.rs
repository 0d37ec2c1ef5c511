//! Products, lengths and blends: formulas that are exact apart from a few roundings.

use std::f64::consts::{FRAC_PI_2, PI};

use driftlab::Flaw;
use driftlab_math::random::Random;

use super::space::{Pair, Space, THREE, TWO, Triple, with};
use crate::engine::inputs::{decades, evenly, extreme, fine};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Form, Gate, Limit, epsilons, round};
use crate::ops::vectors as ops;

/// A dot product errs by up to 1.5 ε of its factors' lengths. The longest formula here has two, a quotient and a
/// product, and we allow twice that.
pub(super) const FORMULA_BOUND: Limit = epsilons(8.0);

/// Returns the distance to `expected`, relative to `size`.
pub(super) fn off<const N: usize>(v: [f64; N], expected: Exact, size: f64) -> f64 {
    exact(v).distance(expected) / size
}

fn both<const N: usize>((a, b): Pair<N>) -> (Exact, Exact) {
    (exact(a), exact(b))
}

pub(super) fn products<const N: usize>(bench: &mut Bench, space: &Space<N>, random: &mut Random) {
    let pairs = space.rescaled(random);
    let gate = space.gate("dot", FORMULA_BOUND, "The dot product is right at every size.");
    bench.check(gate, space.dot, &pairs, |pair, dot| {
        let (a, b) = both(pair);
        (dot - a.dot(b)).abs() / (a.length() * b.length())
    });

    let ordinary = space.pairs(random, evenly(0.0, PI, 33), 10.0);
    for (names, pairs, says) in [
        (
            ["project", "reject"],
            &ordinary,
            "Projection and rejection give the parts of a vector along and across another.",
        ),
        (
            ["project_rescaled", "reject_rescaled"],
            &pairs,
            "Projection and rejection are right at every size of either vector.",
        ),
    ] {
        let [project, reject] = names.map(|name| space.gate(name, FORMULA_BOUND, says));
        bench.check(project, space.project, pairs, |(v, onto), part| {
            off(part, exact(v).project(exact(onto)), exact(v).length())
        });
        bench.check(reject, space.reject, pairs, |pair, rest| {
            let (v, from) = both(pair);
            off(rest, v - v.project(from), v.length())
        });
    }

    let normals: Vec<_> = pairs.iter().map(|&(v, normal)| (v, exact(normal).unit().round())).collect();
    let gate = space.gate("reflect", FORMULA_BOUND, "Reflection reverses only the part along the normal.");
    bench.check(gate, space.reflect, &normals, |pair, mirrored| {
        let (v, normal) = both(pair);
        off(mirrored, v - v.project(normal) * 2.0, v.length())
    });

    // The square root magnifies errors without limit at the critical angle, so stay where that is under four times.
    let rays = space.pairs(random, evenly(FRAC_PI_2 + 0.05, PI, 24), 1.0);
    let mut rays = with(random, &rays, &[0.75, 1.5], (0.5, 1.5));
    rays.retain(|&(v, normal, eta)| {
        let sin = eta * exact(v).cross(exact(normal)).length();
        (1.0 - sin * sin).abs() > 0.1
    });
    let says = "Refraction follows Snell's law, and gives zero past the critical angle.";
    bench.check(space.gate("refract", 4.0 * FORMULA_BOUND, says), space.refract, &rays, |(v, normal, eta), ray| {
        off(ray, exact(v).refract(exact(normal), eta), 1.0)
    });
}

pub(super) fn cross(bench: &mut Bench, random: &mut Random) {
    let says = "The cross product is right-handed, and right at every size.";
    let pairs = THREE.rescaled(random);
    bench.check(Gate::new("cross", FORMULA_BOUND, says), ops::CROSS, &pairs, |pair, cross| {
        let (a, b) = both(pair);
        off(cross, a.cross(b), a.length() * b.length())
    });
    let pairs = TWO.rescaled(random);
    bench.check(Gate::new("cross_2d", FORMULA_BOUND, says), ops::CROSS_2D, &pairs, |pair, z| {
        let (a, b) = both(pair);
        off([0.0, 0.0, z], a.cross(b), a.length() * b.length())
    });
}

pub(super) fn lengths<const N: usize>(bench: &mut Bench, space: &Space<N>, random: &mut Random) {
    let off_unit = |v: [f64; N], unit| off(unit, exact(v).unit(), 1.0);
    let mut vectors = space.vectors(random, extreme(1e-18), extreme(1e18));
    // These inputs expose a shortcut that skips vectors of nearly unit length.
    let nearly_unit = decades(fine(1e-6), 0.1, 11).flat_map(|excess| [1.0 + excess, 1.0 - excess]);
    vectors.extend(nearly_unit.map(|length| (Exact::vector(0.6, -0.8, 0.0) * length).round::<N>()));
    let gate = space.gate("normalize", FORMULA_BOUND, "Normalising keeps the direction and gives length 1.");
    bench.check(gate.headline_if(N == 3), space.normalize, &vectors, off_unit);

    vectors.push([0.0; N]);
    let gate = space.gate("try_normalize", FORMULA_BOUND, "Checked normalising gives length 1, and refuses only zero.");
    bench.check(gate, space.try_normalize, &vectors, |v, unit| match unit {
        Some(unit) => off_unit(v, unit),
        None => f64::from(v != [0.0; N]),
    });
    let right_or_none = |v, unit: Option<_>| unit.map_or(0.0, |unit| off_unit(v, unit));
    let mut tiny = space.vectors(random, extreme(1e-26), extreme(1e-18));
    tiny.extend([[extreme(3e-23), extreme(4e-23), 0.0], [extreme(1e-44), 0.0, 0.0]].map(|v| space.fixed(v)));
    let says = "Checked normalising is right, or refuses, when the squared length underflows.";
    bench.check(space.gate("try_normalize_tiny", FORMULA_BOUND, says), space.try_normalize, &tiny, right_or_none);
    let mut huge = space.vectors(random, extreme(1e18), extreme(1e38));
    huge.push(space.fixed([extreme(3e19), extreme(4e19), 0.0]));
    let says = "Checked normalising is right, or refuses, when the squared length overflows.";
    bench.check(space.gate("try_normalize_huge", FORMULA_BOUND, says), space.try_normalize, &huge, right_or_none);

    let limits = |&v: &[f64; N]| [0.0, 0.3, 1.0, 1.7].map(|share| (v, round(exact(v).length() * share)));
    let mut cases: Vec<_> = vectors.iter().flat_map(limits).collect();
    cases.push(([0.0; N], 1.0));
    let gate =
        space.gate("clamp_length", FORMULA_BOUND, "Clamping the length shortens only a vector that is too long.");
    bench.check(gate, space.clamp_length, &cases, |(v, max), clamped| {
        let size = if v == [0.0; N] { 1.0 } else { exact(v).length() };
        off(clamped, exact(v).clamp_length(max), size)
    });
}

pub(super) fn lerp<const N: usize>(bench: &mut Bench, space: &Space<N>, random: &mut Random) {
    let pairs = space.rescaled(random);
    let cases = with(random, &pairs, &[], (-1.0, 2.0));
    let says = "Lerp stays on the line through its ends, also beyond them unless `lerp_extrapolates` is false.";
    let takes = |form: &Form, (.., t): &Triple<N>| (0.0..=1.0).contains(t) || form.promised(ops::LERP_EXTRAPOLATES);
    bench.check_where(space.gate("lerp", FORMULA_BOUND, says), space.lerp, &cases, takes, |(a, b, t), v| {
        off(v, exact(a).lerp(exact(b), t), exact(a).length() + exact(b).length())
    });

    let off_end = |(a, b, t): Triple<N>, v| {
        let end = exact(if t == 0.0 { a } else { b });
        off(v, end, end.length())
    };
    let mut ends = vec![([1e8; N], [1.0; N], 1.0)];
    ends.extend(pairs.iter().flat_map(|&(a, b)| [(a, b, 0.0), (a, b, 1.0)]));
    let gate =
        space.gate("lerp_ends", 0.0, "Lerp gives exactly its ends at t = 0 and t = 1.").only_for(Flaw::LossOfPrecision);
    bench.check(gate, space.lerp, &ends, off_end);

    let mut equal = vec![([0.1; N], [0.1; N], 0.1)];
    equal.extend(pairs.iter().map(|&(a, _)| (a, a, round(random.unit()))));
    let gate = space.gate("lerp_equal_ends", 0.0, "Lerp between equal ends does not move.");
    bench.check(gate, space.lerp, &equal, off_end);
}
