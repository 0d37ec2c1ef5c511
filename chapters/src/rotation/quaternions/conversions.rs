//! To and from an axis and an angle, and to and from a matrix.

use std::f64::consts::{PI, TAU};

use driftlab::{Lab, stats};
use driftlab_math::random::Random;

use super::Operations;
use super::algebra::{ROUNDING, any_rotations};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{COARSE, Operation, Rule, Types, only};
use crate::rotation::inputs::{Quat, decades, direction, evenly, negated};

/// A rotation's angle is twice its quaternion's, and an angle near 2π is itself rounded by 2 ε.
const IN_ANGLE: f64 = 2.0 * ROUNDING;

/// Turns by each of `angles` about seeded axes, and by each of `fixed` about Y, with both signs of each.
fn turns(random: &mut Random, angles: impl Iterator<Item = f64>, fixed: &[f64]) -> Vec<Quat> {
    let turn = |angle| Exact::turn(direction::<3>(random), angle).round();
    let fixed = fixed.iter().map(|&angle| Exact::turn(Exact::Y, angle).round());
    angles.map(turn).chain(fixed).flat_map(|q| [q, negated(q)]).collect()
}

/// The rotation that an axis and an angle stand for, and the error of the axis's length where that matters.
fn off_axis_angle(q: Quat, (axis, angle): ([f32; 3], f32)) -> f64 {
    let axis = exact(axis);
    if angle == 0.0 && axis.length().is_finite() {
        return exact(q).arc(Exact::IDENTITY);
    }
    stats::max([exact(q).arc(Exact::turn(axis.unit(), angle.into())), (axis.length() - 1.0).abs()])
}

pub(super) fn axis_angle(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let angles = evenly(-TAU, TAU, 33).chain(decades(1e-12, 0.3, 32));
    let axes = [Exact::X, Exact::Y, Exact::Z].map(|axis| (axis.round(), 0.5));
    let seeded = angles.map(|angle| (direction::<3>(random).round(), angle as f32));
    let cases: Vec<([f32; 3], f32)> = seeded.chain(axes).collect();
    let turn = |(axis, angle): ([f32; 3], f32)| Exact::turn(exact(axis).unit(), angle.into());

    let rule = Rule::new("from_axis_angle", ROUNDING, "an axis and an angle make a right-handed turn");
    operation!(types, from_axis_angle(axis, angle)).gate(lab, rule, &cases, |case, q| exact(q).gap(turn(case)));
    let rule = Rule::radians("matrix_from_axis_angle", IN_ANGLE, "they make the same turn as a matrix");
    operation!(types, matrix_from_axis_angle(axis, angle))
        .gate(lab, rule, &cases, |case, matrix| turn(case).matrix_gap(matrix));
    let scaled: Vec<[f32; 3]> = cases.iter().map(|&(axis, angle)| axis.map(|x| x * angle)).collect();
    let rule = Rule::new("from_scaled_axis", ROUNDING, "so does their product, down to zero");
    Operation::new("from_scaled_axis", types, |subject| subject.from_scaled_axis)
        .gate(lab, rule, &scaled, |v, q| exact(q).gap(Exact::from_scaled_axis(exact(v))));

    let to_axis_angle = |types: &Types<Operations>| Operation::new("to_axis_angle", types, |s| s.to_axis_angle);
    let ordinary = turns(random, evenly(0.5, PI - 0.1, 32), &[1.0]);
    let half = turns(random, decades(1e-8, 0.1, 15).chain([0.0]).map(|short| PI - short), &[PI]);
    let small = turns(random, decades(1e-12, 0.5, 48), &[1e-3, 1e-4]);
    let identities = [Exact::IDENTITY.round(), (-Exact::IDENTITY).round()];
    // An angle that is read from w alone is magnified four times at 0.5 rad.
    for (name, bound, cases, says) in [
        (
            "to_axis_angle",
            2.0 * IN_ANGLE,
            &ordinary[..],
            "the axis is of unit length, and with the angle makes the rotation",
        ),
        ("to_axis_angle_half_turn", IN_ANGLE, &half, "so they do at and near half a turn"),
        ("to_axis_angle_small", IN_ANGLE, &small, "so they do for small angles, where w is 1 to every digit"),
        ("to_axis_angle_identity", IN_ANGLE, &identities, "the identity has a finite axis"),
    ] {
        to_axis_angle(types).gate(lab, Rule::radians(name, bound, says), cases, off_axis_angle);
    }
    let short = only(types, |subject| subject.angle_is_at_most_pi == Some(true));
    let rule = Rule::radians("to_axis_angle_range", IN_ANGLE, "the angle is from 0 to π, as documented");
    to_axis_angle(&short)
        .gate(lab, rule, &ordinary, |_, (_, angle)| stats::max([0.0, -f64::from(angle), f64::from(angle) - PI]));

    let all = [&ordinary[..], &half, &small, &identities].concat();
    let rule = Rule::radians("to_scaled_axis", 2.0 * IN_ANGLE, "the axis times the angle makes the rotation");
    Operation::new("to_scaled_axis", types, |subject| subject.to_scaled_axis)
        .gate(lab, rule, &all, |q, v| exact(q).arc(Exact::from_scaled_axis(exact(v))));
}

pub(super) fn matrices(lab: &mut Lab, types: &Types<Operations>, random: &mut Random) {
    let mut rotations = any_rotations(random);
    rotations.extend(turns(random, decades(1e-8, 0.3, 16).chain(decades(1e-4, 0.3, 8).map(|short| PI - short)), &[]));
    // About one axis, two components are zero, and a square root of each one's square would be all rounding.
    let axes = [Exact::X, Exact::Y, Exact::Z];
    rotations.extend(axes.iter().flat_map(|&axis| [2e-4, 1.0, 3.0].map(|angle| Exact::turn(axis, angle).round::<4>())));
    // Every sign of the axis, about which a half turn's matrix is symmetric.
    let lattice = (1..27).map(|i| [i % 3, i / 3 % 3, i / 9].map(|digit| [0.0, 1.0, -1.0][digit]));
    let mut half: Vec<Quat> = lattice.map(|axis| exact(axis).unit().round()).collect();
    half.extend(turns(random, decades(1e-9, 1e-4, 12).map(|short| PI - short), &[]));

    let rule = Rule::radians("to_matrix", IN_ANGLE, "q and -q have the same matrix, and it is theirs");
    Operation::new("to_matrix", types, |subject| subject.to_matrix).gate(
        lab,
        rule,
        &[&rotations[..], &half].concat(),
        |q, matrix| exact(q).matrix_gap(matrix),
    );

    let from_matrix = Operation::new("from_matrix", types, |subject| subject.from_matrix);
    for (name, bound, cases, says) in [
        ("from_matrix", COARSE, &rotations, "a matrix gives its own rotation, whichever component is largest"),
        ("from_matrix_precision", IN_ANGLE, &rotations, "it does so to rounding, small components included"),
        ("from_matrix_half_turn", COARSE, &half, "so it does at half a turn, where w cannot tell the signs"),
    ] {
        let cases: Vec<_> = cases.iter().map(|&q| exact(q).matrix()).collect();
        from_matrix.gate(lab, Rule::radians(name, bound, says), &cases, |matrix, q| {
            2.0 * exact(q).gap(Exact::from_matrix(matrix))
        });
    }

    let round_trip = Operation::new("to_matrix, then from_matrix", types, |subject| {
        let (to, from) = (subject.to_matrix?, subject.from_matrix?);
        Some(move |q: Quat| from(to(q)))
    });
    let rule = Rule::radians("matrix_round_trip", COARSE, "to a matrix and back gives q or -q").headline();
    round_trip.gate(lab, rule, &rotations, |q, back| 2.0 * exact(back).gap(exact(q)));
}
