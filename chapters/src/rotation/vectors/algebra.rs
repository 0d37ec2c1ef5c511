//! Products, lengths and blends: formulas that a few roundings separate from the truth.

use std::f64::consts::{FRAC_PI_2, PI};

use driftlab::Lab;
use driftlab_math::random::Random;

use super::Operations;
use super::space::{Pair, Space, Triple, with};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{EPS, Rule, Types};
use crate::rotation::inputs::{decades, evenly};

/// A dot product errs by up to 1.5 ε of its factors' lengths. The longest formula here has two, a quotient and a
/// product, and we allow twice that.
pub(super) const ROUNDING: f64 = 8.0 * EPS;

/// The distance to `expected`, relative to `size`.
pub(super) fn off<const N: usize>(v: [f32; N], expected: Exact, size: f64) -> f64 {
    exact(v).distance(expected) / size
}

fn both<const N: usize>((a, b): Pair<N>) -> (Exact, Exact) {
    (exact(a), exact(b))
}

pub(super) fn products<const N: usize>(lab: &mut Lab, space: &Space<N>, random: &mut Random) {
    let pairs = space.rescaled(random);
    let rule = space.rule("dot", ROUNDING, "the dot product is right at every size");
    space.dot.gate(lab, rule, &pairs, |pair, dot| {
        let (a, b) = both(pair);
        (f64::from(dot) - a.dot(b)).abs() / (a.length() * b.length())
    });

    let ordinary = space.pairs(random, evenly(0.0, PI, 33), 10.0);
    for (names, pairs, says) in [
        (["project", "reject"], &ordinary, "projection and rejection split a vector along another and across it"),
        (["project_rescaled", "reject_rescaled"], &pairs, "they do so at every size of either"),
    ] {
        let [project, reject] = names.map(|name| space.rule(name, ROUNDING, says));
        space
            .project
            .gate(lab, project, pairs, |(v, onto), part| off(part, exact(v).project(exact(onto)), exact(v).length()));
        space.reject.gate(lab, reject, pairs, |pair, rest| {
            let (v, from) = both(pair);
            off(rest, v - v.project(from), v.length())
        });
    }

    let normals: Vec<_> = pairs.iter().map(|&(v, normal)| (v, exact(normal).unit().round())).collect();
    let rule = space.rule("reflect", ROUNDING, "reflection reverses the part along the normal alone");
    space.reflect.gate(lab, rule, &normals, |pair, mirrored| {
        let (v, normal) = both(pair);
        off(mirrored, v - v.project(normal) * 2.0, v.length())
    });

    // The square root magnifies errors without limit at the critical angle, so stay where that is under four times.
    let rays = space.pairs(random, evenly(FRAC_PI_2 + 0.05, PI, 24), 1.0);
    let mut rays = with(random, &rays, &[0.75, 1.5], (0.5, 1.5));
    rays.retain(|&(v, normal, eta)| {
        let sin = f64::from(eta) * exact(v).cross(exact(normal)).length();
        (1.0 - sin * sin).abs() > 0.1
    });
    let says = "refraction follows Snell's law, and gives zero past the critical angle";
    space.refract.gate(lab, space.rule("refract", 4.0 * ROUNDING, says), &rays, |(v, normal, eta), ray| {
        off(ray, exact(v).refract(exact(normal), eta.into()), 1.0)
    });
}

pub(super) fn cross(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let says = "the cross product is right-handed, and right at every size";
    let pairs = Space::three(types).rescaled(random);
    operation!(types, cross(a, b)).gate(lab, Rule::new("cross", ROUNDING, says), &pairs, |pair, cross| {
        let (a, b) = both(pair);
        off(cross, a.cross(b), a.length() * b.length())
    });
    let pairs = Space::two(types).rescaled(random);
    operation!(types, cross_2d(a, b)).gate(lab, Rule::new("cross_2d", ROUNDING, says), &pairs, |pair, z| {
        let (a, b) = both(pair);
        off([0.0, 0.0, z], a.cross(b), a.length() * b.length())
    });
}

pub(super) fn lengths<const N: usize>(lab: &mut Lab, space: &Space<N>, random: &mut Random) {
    let off_unit = |v: [f32; N], unit| off(unit, exact(v).unit(), 1.0);
    let mut vectors = space.vectors(random, 1e-18, 1e18);
    // A shortcut for what is nearly of unit length already shows here.
    let nearly_unit = decades(1e-6, 0.1, 11).flat_map(|excess| [1.0 + excess, 1.0 - excess]);
    vectors.extend(nearly_unit.map(|length| (Exact::vector(0.6, -0.8, 0.0) * length).round::<N>()));
    let rule = space.rule("normalize", ROUNDING, "normalising keeps the direction and gives length 1");
    space.normalize.gate(lab, if N == 3 { rule.headline() } else { rule }, &vectors, off_unit);

    vectors.push([0.0; N]);
    let rule = space.rule("try_normalize", ROUNDING, "the checked form does too, and refuses only zero");
    space.try_normalize.gate(lab, rule, &vectors, |v, unit| match unit {
        Some(unit) => off_unit(v, unit),
        None => f64::from(v != [0.0; N]),
    });
    let right_or_none = |v, unit: Option<_>| unit.map_or(0.0, |unit| off_unit(v, unit));
    let mut tiny = space.vectors(random, 1e-26, 1e-18);
    tiny.extend([[3e-23, 4e-23, 0.0], [1e-44, 0.0, 0.0]].map(|v| space.fixed(v)));
    let says = "where the squared length underflows, it is right or it refuses";
    space.try_normalize.gate(lab, space.rule("try_normalize_tiny", ROUNDING, says), &tiny, right_or_none);
    let mut huge = space.vectors(random, 1e18, 1e38);
    huge.push(space.fixed([3e19, 4e19, 0.0]));
    let says = "where the squared length overflows, it is right or it refuses";
    space.try_normalize.gate(lab, space.rule("try_normalize_huge", ROUNDING, says), &huge, right_or_none);

    let limits = |&v: &[f32; N]| [0.0, 0.3, 1.0, 1.7].map(|share| (v, (exact(v).length() * share) as f32));
    let mut cases: Vec<_> = vectors.iter().flat_map(limits).collect();
    cases.push(([0.0; N], 1.0));
    let rule = space.rule("clamp_length", ROUNDING, "only a vector that is too long is shortened");
    space.clamp_length.gate(lab, rule, &cases, |(v, max), clamped| {
        let size = if v == [0.0; N] { 1.0 } else { exact(v).length() };
        off(clamped, exact(v).clamp_length(max.into()), size)
    });
}

pub(super) fn lerp<const N: usize>(lab: &mut Lab, space: &Space<N>, random: &mut Random) {
    let pairs = space.rescaled(random);
    let cases = with(random, &pairs, &[], (-1.0, 2.0));
    let rule = space.rule("lerp", ROUNDING, "lerp is on the line through its ends, past them too");
    space.lerp.gate(lab, rule, &cases, |(a, b, t), v| {
        off(v, exact(a).lerp(exact(b), t.into()), exact(a).length() + exact(b).length())
    });

    let off_end = |(a, b, t): Triple<N>, v| {
        let end = exact(if t == 0.0 { a } else { b });
        off(v, end, end.length())
    };
    let mut ends = vec![([1e8; N], [1.0; N], 1.0)];
    ends.extend(pairs.iter().flat_map(|&(a, b)| [(a, b, 0.0), (a, b, 1.0)]));
    let rule = space.rule("lerp_ends", 0.0, "t = 0 and t = 1 give exactly the ends");
    space.lerp.gate(lab, rule, &ends, off_end);

    let mut equal = vec![([0.1; N], [0.1; N], 0.1)];
    equal.extend(pairs.iter().map(|&(a, _)| (a, a, random.unit() as f32)));
    let rule = space.rule("lerp_equal_ends", 0.0, "between equal ends nothing moves");
    space.lerp.gate(lab, rule, &equal, off_end);
}
