//! Dual quaternions, which rotate and translate. A result is judged by the motion that it stands for.

use std::f64::consts::PI;

use driftlab::stats;
use driftlab_math::random::Random;

use super::conversions::IN_ANGLE;
use crate::engine::inputs::{direction, negated};
use crate::engine::oracle::{Exact, conjugate, exact, real};
use crate::engine::{Bench, Gate, Matrix};
use crate::ops::quaternions::{self as ops, DualQuat};

/// A rotation, and then a translation.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub turn: Exact,
    pub shift: Exact,
}

impl Motion {
    /// Returns the motion of a dual quaternion of any length.
    fn of([q, dual]: [Exact; 2]) -> Self {
        Self { turn: q.unit(), shift: dual.compose(conjugate(q)).xyz() * (real(2.0) / q.inner(q)) }
    }

    pub(super) fn read(d: DualQuat) -> Self {
        Self::of(d.map(exact))
    }

    fn written(self) -> DualQuat {
        [self.turn, self.shift.compose(self.turn) * 0.5].map(Exact::round)
    }

    pub(super) fn apply(self, point: Exact) -> Exact {
        self.turn.rotate(point) + self.shift
    }

    pub(super) fn matrix(self) -> Matrix<4> {
        let [x, y, z] = self.turn.columns();
        [x, y, z, self.shift + Exact::IDENTITY].map(Exact::round)
    }

    /// Returns what a translation's error is measured against.
    fn reach(self) -> f64 {
        self.shift.length() + 1e-3
    }

    fn off(self, other: Self, reach: f64) -> f64 {
        stats::max([self.turn.gap(other.turn), self.shift.distance(other.shift) / reach])
    }

    /// Returns how far `got` is from this motion, or from being a unit dual quaternion.
    fn off_unit(self, got: DualQuat, reach: f64) -> f64 {
        let [q, dual] = got.map(exact);
        stats::max([self.off(Self::read(got), reach), (q.length() - 1.0).abs(), q.dot(dual).abs() / reach])
    }
}

fn motions(random: &mut Random) -> Vec<Motion> {
    let mut turns = vec![exact([0.0, 0.0, 0.0, 1.0]), exact([0.0, 0.0, 0.0, -1.0])];
    turns.extend([Exact::X, Exact::Y, Exact::Z].map(|axis| Exact::turn(axis, PI)));
    turns.extend([1e-3, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|angle| Exact::turn(direction::<3>(random), angle)));
    let motion = |(i, turn)| Motion { turn, shift: direction::<3>(random) * [3.0, 100.0, 0.1, 1.0, 0.0][i % 5] };
    turns.into_iter().enumerate().map(motion).collect()
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let motions = motions(random);
    let units: Vec<_> = motions.iter().map(|motion| motion.written()).collect();
    let gate = |name: &str, says| Gate::new(format!("dual_{name}"), IN_ANGLE, says);

    let parts: Vec<_> = motions.iter().map(|motion| (motion.turn.round(), motion.shift.round())).collect();
    let says = "A dual quaternion that is made from parts rotates first, and then translates.";
    bench.check(gate("from_parts", says), ops::DUAL_FROM_PARTS, &parts, |(q, shift), got| {
        let want = Motion { turn: exact(q).unit(), shift: exact(shift) };
        want.off_unit(got, want.reach())
    });
    let says = "The dual quaternion of a matrix has its rotation and its translation.";
    bench.check_calls(gate("from_matrix", says), &motions, |form, want| {
        Ok(want.off_unit(form.call(ops::DUAL_FROM_MATRIX, want.matrix())?, want.reach()))
    });
    let says = "The matrix of a dual quaternion has its rotation and its translation.";
    bench.check(gate("to_matrix", says), ops::DUAL_TO_MATRIX, &units, |d, got| {
        let want = Motion::read(d);
        let (columns, sizes) = (want.matrix(), [1.0, 1.0, 1.0, want.reach()]);
        stats::max((0..4).map(|c| exact(got[c]).distance(exact(columns[c])) / sizes[c]))
    });
    let says = "The translation of a dual quaternion is where it takes the origin.";
    bench.check(gate("translation", says), ops::DUAL_TRANSLATION, &units, |d, got| {
        exact(got).distance(Motion::read(d).shift) / Motion::read(d).reach()
    });
    let points: Vec<_> = units.iter().map(|&d| (d, direction::<3>(random).round())).collect();
    let says = "A dual quaternion rotates a point, and then translates it.";
    bench.check(gate("transform_point", says), ops::DUAL_TRANSFORM_POINT, &points, |(d, point), got| {
        exact(got).distance(Motion::read(d).apply(exact(point))) / (Motion::read(d).reach() + 1.0)
    });
    let says = "The inverse of a dual quaternion undoes its rotation and its translation.";
    bench.check(gate("inverse", says), ops::DUAL_INVERSE, &units, |d, got| {
        let Motion { turn, shift } = Motion::read(d);
        let want = Motion { turn: conjugate(turn), shift: -conjugate(turn).rotate(shift) };
        want.off_unit(got, want.reach())
    });

    let pairs: Vec<_> = units.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let says = "A product of dual quaternions applies its right factor first.";
    bench.check(gate("multiply", says), ops::DUAL_MULTIPLY, &pairs, |(a, b), got| {
        let (a, b) = (Motion::read(a), Motion::read(b));
        Motion { turn: a.turn.compose(b.turn), shift: a.apply(b.shift) }.off_unit(got, a.reach() + b.reach())
    });

    // A unit dual quaternion times any dual number normalises to itself.
    for (name, drift, says) in [
        ("normalize", 0.0, "Normalising a scaled dual quaternion keeps its motion."),
        ("normalize_drifted", 0.25, "Normalising puts the dual part at right angles to the real part."),
    ] {
        let cases: Vec<_> = motions.iter().flat_map(|&motion| [(motion, 1.0), (motion, 2.5)]).collect();
        bench.check_calls(gate(name, says), &cases, |form, &(want, length)| {
            let [q, dual] = want.written().map(exact);
            let d = [q * length, (dual + q * (drift * want.reach())) * length].map(Exact::round);
            Ok(want.off_unit(form.call(ops::DUAL_NORMALIZE, d)?, want.reach()))
        });
    }

    // Half a turn apart, neither way is the short one.
    let side = |(a, b): &(DualQuat, DualQuat)| exact(a[0]).dot(exact(b[0]));
    let clear = pairs.iter().filter(|pair| side(pair).abs() > 0.01);
    let near: Vec<_> =
        clear.map(|pair| (pair.0, if side(pair) < 0.0 { pair.1.map(negated) } else { pair.1 })).collect();
    for (name, sign, says) in [
        ("lerp", 1.0, "A blend of dual quaternions is the motion of their weighted sum."),
        ("lerp_negated", -1.0, "A blend of dual quaternions goes the short way, whatever their signs."),
    ] {
        let cases: Vec<_> = near.iter().flat_map(|&(a, b)| [0.0, 0.25, 1.0].map(|t| (a, b, t))).collect();
        bench.check_calls(gate(name, says), &cases, |form, &(a, b, t)| {
            let got = form.call(ops::DUAL_LERP, (a, b.map(|part| part.map(|x| x * sign)), t))?;
            let want = Motion::of([0, 1].map(|i| exact(a[i]).lerp(exact(b[i]), t)));
            Ok(want.off(Motion::read(got), Motion::read(a).reach() + Motion::read(b).reach()))
        });
    }
}
