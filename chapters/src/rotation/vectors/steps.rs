//! Moving and turning towards a target by a step that may be zero, negative or too long.

use std::f64::consts::PI;

use driftlab::Lab;
use driftlab_math::random::Random;

use super::algebra::{ROUNDING, off};
use super::directions::{ON_ARC, off_any_arc, ordinary_angles, small_angles};
use super::space::{Pair, Space, Triple, with};
use crate::rotation::exact::exact;
use crate::rotation::gate::COARSE;
use crate::rotation::inputs::decades;

/// Each pair with steps that are `shares` of its distance.
fn strides<const N: usize>(pairs: &[Pair<N>], shares: &[f64]) -> Vec<Triple<N>> {
    let steps = |&(from, to): &Pair<N>| {
        shares.iter().map(move |share| (from, to, (exact(from).distance(exact(to)) * share) as f32))
    };
    pairs.iter().flat_map(steps).collect()
}

pub(super) fn move_towards<const N: usize>(lab: &mut Lab, space: &Space<N>, random: &mut Random) {
    let off_line = |(from, to, step): Triple<N>, v| {
        let (from, to) = (exact(from), exact(to));
        off(v, from.move_towards(to, step.into()), from.length() + to.length())
    };
    let is_long = |&(from, to): &Pair<N>| exact(from).distance(exact(to)) > 1e-2;
    let (long, mut short): (Vec<_>, Vec<_>) = space.rescaled(random).into_iter().partition(is_long);
    short.push((space.fixed([0.0; 3]), space.fixed([5e-5, 0.0, 0.0])));
    let shares = [-0.5, 0.0, 0.3, 1.0];

    let says = "a step covers its length, and a negative one moves away";
    let rule = space.rule("move_towards", ROUNDING, says);
    space.move_towards.gate(lab, rule, &strides(&long, &shares), off_line);
    let rule = space.rule("move_towards_short", ROUNDING, "so it does over distances under 0.01");
    space.move_towards.gate(lab, rule, &strides(&short, &shares), off_line);

    let mut arriving = strides(&[&long[..], &short].concat(), &[1.001, 100.0]);
    arriving.extend(long.iter().flat_map(|&(at, _)| [(at, at, 0.0), (at, at, 1.0)]));
    let says = "a step that is long enough ends exactly on the target, also from the target";
    let rule = space.rule("move_towards_arrives", 0.0, says);
    space.move_towards.gate(lab, rule, &arriving, |(_, to, _), v| off(v, exact(to), exact(to).length()));
}

pub(super) fn rotate_towards<const N: usize>(lab: &mut Lab, space: &Space<N>, random: &mut Random) {
    let off_arc = |(from, to, step): Triple<N>, v| {
        off(v, exact(from).rotate_towards(exact(to), step.into()), exact(from).length())
    };
    let off_any = |(from, to, step): Triple<N>, v| {
        let (from, to) = (exact(from), exact(to));
        off_any_arc(from, to, exact(v), from.turn_within(to, step.into()), from.length())
    };
    let rotate = &space.rotate_towards;

    let pairs = space.pairs(random, ordinary_angles(), 10.0);
    let says = "a step turns by its angle, keeps the length and stops on the target";
    let rule = space.rule("rotate_towards", ON_ARC, says);
    rotate.gate(lab, rule, &with(random, &pairs, &[0.0, 1e-3, 10.0], (0.0, PI)), off_arc);
    let says = "a negative step turns away, and stops opposite the target";
    let rule = space.rule("rotate_towards_away", ON_ARC, says);
    rotate.gate(lab, rule, &with(random, &pairs, &[-10.0], (-PI, 0.0)), off_arc);
    let pairs = space.rescaled(random);
    let rule = space.rule("rotate_towards_rescaled", ON_ARC, "rescaling the vectors does not change the turn");
    rotate.gate(lab, rule, &with(random, &pairs, &[0.5], (0.0, PI)), off_arc);

    let mut pairs = space.pairs(random, small_angles(), 10.0);
    pairs.push((space.fixed([1.0, 0.0, 0.0]), space.fixed([2.0, 0.0, 0.0])));
    let rule = space.rule("rotate_towards_parallel", COARSE, "when all but aligned, it still keeps its length");
    rotate.gate(lab, rule.noisy(), &with(random, &pairs, &[0.0], (0.0, 1.0)), off_any);

    // Opposite but for rounding: the cross product is noise, and is not even perpendicular to its factors.
    let angles = decades(1e-8, 0.3, 32).chain([0.0; 16]).map(|angle| PI - angle);
    let mut pairs = space.pairs(random, angles, 10.0);
    pairs.push((space.fixed([3.0, 5.0, 7.0]), space.fixed([-0.3, -0.5, -0.7])));
    pairs.push((space.fixed([1.0, 0.0, 0.0]), space.fixed([-2.0, 0.0, 0.0])));
    let mut cases = with(random, &pairs, &[PI as f32], (0.0, PI));
    // Turning away from a parallel target is the same problem.
    cases.extend(pairs.iter().map(|&(from, to)| (from, (-exact(to)).round(), -2.0)));
    let rule = space.rule("rotate_towards_opposite", COARSE, "half a turn from its goal, it follows some half circle");
    rotate.gate(lab, rule.noisy(), &cases, off_any);
}
