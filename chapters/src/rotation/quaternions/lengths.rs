//! Quaternions that are not of unit length: their algebra, zero, and exponentials, logarithms and powers.

use std::f64::consts::{PI, TAU};

use driftlab::stats;
use driftlab_math::random::Random;

use super::algebra::PRODUCT_BOUND;
use super::arcs::ON_ARC;
use super::conversions::{IN_ANGLE, off_axis_angle};
use crate::engine::inputs::direction;
use crate::engine::oracle::{Exact, exact, real};
use crate::engine::{Bench, COARSE, Gate, Quat};
use crate::ops::quaternions as ops;

const LENGTHS: [f64; 6] = [0.01, 0.5, 0.999, 1.001, 2.0, 100.0];

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    any_length(bench, random);
    exponentials(bench, random);
    powers(bench, random);
    for (name, op) in [("normalize_zero", ops::NORMALIZE), ("inverse_zero", ops::INVERSE)] {
        let gate = Gate::new(name, PRODUCT_BOUND, "A quaternion of zero gives zero or a unit quaternion.");
        bench.check(gate.given(ops::ZERO_QUATERNIONS), op, &[[0.0; 4]], |zero, q| {
            if q == zero { 0.0 } else { (exact(q).length() - 1.0).abs() }
        });
    }
}

fn any_length(bench: &mut Bench, random: &mut Random) {
    let mut scaled: Vec<Quat> = Vec::new();
    for length in LENGTHS {
        for angle in [1.0, 2.5, 4.0] {
            scaled.push((Exact::turn(direction::<3>(random), angle) * length).round());
        }
    }
    let gate =
        Gate::new("length", PRODUCT_BOUND, "A quaternion's length is the square root of the sum of its four squares.");
    bench.check(gate, ops::LENGTH, &scaled, |q, got| (got / exact(q).length() - 1.0).abs());

    let algebra = |name, says| Gate::new(name, PRODUCT_BOUND, says).given(ops::ALGEBRA_TAKES_ANY_LENGTH);
    let pairs: Vec<_> = scaled.iter().map(|&a| (a, (direction::<4>(random) * 3.0).round())).collect();
    let gate = algebra("multiply_any_length", "The product of quaternions of any lengths is Hamilton's.");
    bench.check(gate, ops::MULTIPLY, &pairs, |(a, b), q| {
        let want = exact(a).compose(exact(b));
        exact(q).distance(want) / want.length()
    });
    let gate = algebra("inverse_any_length", "A quaternion of any length times its inverse is 1.");
    bench.check(gate, ops::INVERSE, &scaled, |q, inverse| exact(q).compose(exact(inverse)).distance(Exact::IDENTITY));

    let says = "A quaternion of any length stands for the same rotation as its unit quaternion.";
    let rotation = |name| Gate::radians(name, 2.0 * IN_ANGLE, says).given(ops::ROTATION_TAKES_ANY_LENGTH);
    let cases: Vec<_> = scaled.iter().map(|&q| (q, direction::<3>(random).round())).collect();
    bench.check(rotation("rotate_any_length"), ops::ROTATE, &cases, |(q, v), turned| {
        exact(turned).distance(exact(q).rotate(exact(v)))
    });
    bench.check(rotation("to_matrix_any_length"), ops::TO_MATRIX, &scaled, |q, matrix| exact(q).matrix_gap(matrix));
    bench.check(rotation("to_axis_angle_any_length"), ops::TO_AXIS_ANGLE, &scaled, off_axis_angle);

    let says = "The length of the axis does not change the turn.";
    let about = |name| Gate::radians(name, 2.0 * IN_ANGLE, says).given(ops::AXIS_TAKES_ANY_LENGTH);
    let seeded = LENGTHS.map(|length| ((direction::<3>(random) * length).round(), 2.0));
    let cases = [&seeded[..], &[([2.0, 0.0, 0.0], 1.0), ([0.0, -2.0, 0.0], 1.0), ([0.0, 0.0, 0.5], 1.0)]].concat();
    let turn = |(axis, angle): ([f64; 3], f64)| Exact::turn(exact(axis).unit(), angle);
    bench.check(about("from_axis_angle_any_length"), ops::FROM_AXIS_ANGLE, &cases, |case, q| {
        2.0 * exact(q).gap(turn(case))
    });
    bench.check(about("matrix_from_axis_angle_any_length"), ops::MATRIX_FROM_AXIS_ANGLE, &cases, |case, matrix| {
        turn(case).matrix_gap(matrix)
    });
}

/// Returns the exponential by its power series, which 48 terms take to 1e-33 for a quaternion that is shorter than 4.
fn series(q: Exact) -> Exact {
    let one = exact([0.0, 0.0, 0.0, 1.0]);
    (1..=48).rev().fold(one, |sum, k| one + q.compose(sum) * (real(1.0) / f64::from(k)))
}

fn exponentials(bench: &mut Bench, random: &mut Random) {
    for (corner, angles, which) in
        [("", &[0.3, 1.0, PI / 2.0, 2.8][..], "a quaternion"), ("_real", &[0.0], "a real number")]
    {
        let mut cases = Vec::new();
        for &angle in angles {
            for w in [0.0, -1.0, 1.5] {
                let log: Quat = Exact { w: real(w), ..direction::<3>(random) * angle }.round();
                cases.push((log, series(exact(log))));
            }
        }
        let says = format!("The exponential of {which} is the sum of its power series.");
        bench.check_calls(Gate::new(format!("exp{corner}"), ON_ARC, says), &cases, |form, &(log, want)| {
            Ok(exact(form.call(ops::EXP, log)?).distance(want) / want.length())
        });
        let says = format!("The logarithm of {which} undoes the exponential.");
        bench.check_calls(Gate::new(format!("log{corner}"), ON_ARC, says), &cases, |form, &(want, q)| {
            Ok(exact(form.call(ops::LOG, q.round())?).distance(exact(want)))
        });
    }
}

fn powers(bench: &mut Bench, random: &mut Random) {
    for (name, angles, bound, says) in [
        ("power", &[0.6, 2.0, 3.0][..], 2.0 * ON_ARC, "A power turns about the same axis by a multiple of the angle."),
        ("power_negated", &[PI, 4.0, 5.5], 2.0 * ON_ARC, "Where w is not positive, a power goes one way or the other."),
        ("power_small", &[0.0, 1e-6, 1e-2], 4.0 * COARSE, "A power of a small turn, or of none, is a small turn."),
    ] {
        let mut cases = Vec::new();
        for &angle in angles {
            cases.extend([0.0, 0.25, 0.5, 1.0, 2.0, -1.0].map(|t| (direction::<3>(random), angle, t)));
        }
        bench.check_calls(Gate::radians(name, bound, says).noisy(), &cases, |form, &(axis, angle, t)| {
            let got = exact(form.call(ops::POWER, (Exact::turn(axis, angle).round(), t))?);
            let off = |angle: f64| 2.0 * got.gap(Exact::turn(axis, angle * t));
            Ok(if angle < PI { off(angle) } else { stats::min([off(angle), off(angle - TAU)]) })
        });
    }
}
