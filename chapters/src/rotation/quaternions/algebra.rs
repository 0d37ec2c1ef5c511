//! Products, inverses, turned vectors, and what a long chain of products does to a length.

use driftlab::{Lab, Plot};
use driftlab_math::random::Random;

use super::{CHAIN, Operations};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{EPS, Operation, Rule, Types};
use crate::rotation::inputs::{Quat, decades, direction, negated};

/// Each component of a product is a sum of four, which errs by up to 2 ε; the four together by twice that. We allow
/// twice that again, as turning a vector is two products.
pub(super) const ROUNDING: f64 = 8.0 * EPS;

/// Seeded rotations, with both signs of each.
pub(super) fn any_rotations(random: &mut Random) -> Vec<Quat> {
    (0..32).map(|_| direction::<4>(random).round()).flat_map(|q| [q, negated(q)]).collect()
}

pub(super) fn products(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let rotations = any_rotations(random);
    let pairs: Vec<_> = rotations.iter().map(|&a| (a, direction::<4>(random).round())).collect();
    let rule = Rule::new("multiply", ROUNDING, "a product turns by its right factor, then by its left");
    operation!(types, multiply(a, b)).gate(lab, rule, &pairs, |(a, b), q| exact(q).gap(exact(a).compose(exact(b))));

    let rule = Rule::new("inverse", ROUNDING, "a rotation and its inverse make the identity");
    Operation::new("inverse", types, |subject| subject.inverse)
        .gate(lab, rule, &rotations, |q, inverse| exact(q).compose(exact(inverse)).gap(Exact::IDENTITY));

    let lengths = decades(1e-18, 1e18, 37).chain(decades(1e-6, 0.1, 11).map(|excess| 1.0 + excess));
    let scaled: Vec<Quat> = lengths.map(|length| (direction::<4>(random) * length).round()).collect();
    let rule = Rule::new("normalize", ROUNDING, "normalising keeps the rotation and gives length 1");
    Operation::new("normalize", types, |subject| subject.normalize)
        .gate(lab, rule, &scaled, |q, unit| exact(unit).gap(exact(q).unit()));

    let sized = |(&q, length)| (q, (direction::<3>(random) * length).round());
    let cases: Vec<_> = rotations.iter().zip(decades(1e-30, 1e30, rotations.len())).map(sized).collect();
    let rule = Rule::new("rotate", ROUNDING, "q and -q turn a vector of any size alike, and rightly");
    operation!(types, rotate(q, v)).gate(lab, rule, &cases, |(q, v), turned| {
        exact(turned).distance(exact(q).rotate(exact(v))) / exact(v).length()
    });
}

/// The same small step again and again, as a spinning body takes it. Its own error of length then adds up.
pub(super) fn chains(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let links = lab.get(CHAIN);
    let start: Quat = direction::<4>(random).round();
    let step: Quat = Exact::turn(direction::<3>(random), 0.1).round();
    let chain = |name, normalising: bool| {
        Operation::new(name, types, |subject| {
            let multiply = subject.multiply?;
            let finish = if normalising { subject.normalize? } else { |q| q };
            Some(move |(start, step, links): (Quat, Quat, usize)| {
                (0..links).fold(start, |q, _| finish(multiply(q, step)))
            })
        })
    };
    let (raw, kept) = (chain("multiply in a row", false), chain("multiply and normalize in a row", true));
    let case = [(start, step, links)];
    let off_unit = |q: Quat| (exact(q).length() - 1.0).abs();
    let expected =
        exact(start).compose(Exact::turn(exact(step).xyz().unit(), links as f64 * exact(step).arc(Exact::IDENTITY)));

    let says = "unnormalised, a chain's length drifts by rounding alone (error for each product)";
    let rule = Rule::new("chain_drift", 2.0 * EPS, says).headline();
    raw.gate(lab, rule, &case, |_, q| off_unit(q) / links as f64);
    let says = "a chain ends on the right rotation (error for each product)";
    let rule = Rule::radians("chain_rotation", 2.0 * EPS, says);
    raw.gate(lab, rule, &case, |_, q| exact(q).arc(expected) / links as f64);
    let says = "normalised at each product, a chain of any length ends at length 1";
    kept.gate(lab, Rule::new("chain_length", ROUNDING / 2.0, says).headline(), &case, |_, q| off_unit(q));

    let mut plot = Plot::new("chain", "How far a chain of products is from unit length")
        .x("products", "")
        .y("|length - 1|", "")
        .log_y();
    let stride = links / 100;
    let curves = [("as multiplied", raw.first()), ("normalised each time", kept.first())];
    for (label, chain) in curves.iter().filter_map(|(label, chain)| Some((*label, chain.as_ref()?))) {
        let points = (1..=100).scan(start, |q, i| {
            *q = chain((*q, step, stride));
            Some(((i * stride) as f64, off_unit(*q)))
        });
        plot = plot.line(label, points);
    }
    if raw.first().is_some() {
        lab.plot(plot);
    }
}
