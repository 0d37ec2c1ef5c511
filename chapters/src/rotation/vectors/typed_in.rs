//! Vectors that people type in: whole numbers, the axes and the diagonals, and zero. None depends on the seed.

use std::f64::consts::{PI, TAU};

use super::algebra::{FORMULA_BOUND, off};
use super::directions::off_any_arc;
use super::space::{Pair, Space, THREE, TWO};
use crate::engine::lattice::{axes, compass, whole_vectors};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Gate};
use crate::ops::vectors as ops;

pub(super) fn measure(bench: &mut Bench) {
    on_one_line(bench, &THREE);
    on_one_line(bench, &TWO);
    zero(bench, &THREE);
    zero(bench, &TWO);
    signed_angles(bench);

    let units: Vec<_> = compass::<3>().into_iter().map(Exact::round).collect();
    let gate =
        Gate::new("any_orthogonal_diagonals", FORMULA_BOUND, "Every axis and every diagonal has a perpendicular.");
    bench.check(gate, ops::ANY_ORTHOGONAL, &units, |v, across| exact(v).dot(exact(across).unit()).abs());
}

fn on_one_line<const N: usize>(bench: &mut Bench, space: &Space<N>) {
    // However a cosine is computed, it rounds past 1 for some of these.
    let digits: &[f64] = if N == 2 { &[0.0, 1.0, 2.0, 3.0, -4.0, 5.0, 7.0] } else { &[0.0, 1.0, 3.0, -4.0] };
    let whole = whole_vectors::<N>(digits);
    for (name, sign, says) in [
        ("angle_same_way", 1.0, "The angle between a vector and a positive multiple of it is 0."),
        ("angle_opposite_ways", -1.0, "The angle between a vector and a negative multiple of it is π."),
    ] {
        let multiples = |&v: &[f64; N]| [1.0, 3.0].map(|times| (v, v.map(|x| x * times * sign)));
        let cases: Vec<_> = whole.iter().flat_map(multiples).collect();
        let want = if sign > 0.0 { 0.0 } else { PI };
        bench.check(space.radians(name, COARSE, says).noisy(), space.angle, &cases, |_, angle| (angle - want).abs());
    }

    let opposites: Vec<_> = compass::<N>().into_iter().map(|v| (v.round(), (-v).round(), 0.5)).collect();
    let says = "Between opposite ends of every axis and diagonal, slerp follows some half circle.";
    bench.check(
        space.gate("slerp_opposite_axes", COARSE, says).noisy().given(ops::SLERP_TAKES_OPPOSITES),
        space.slerp,
        &opposites,
        |(a, b, t), v| off_any_arc(exact(a), exact(b), exact(v), PI * t, 1.0),
    );
    let says = "Towards the opposite end of every axis and diagonal, a vector turns by its step.";
    let gate = space.gate("rotate_towards_opposite_axes", COARSE, says).noisy();
    bench.check(gate, space.rotate_towards, &opposites, |(a, b, step), v| {
        off_any_arc(exact(a), exact(b), exact(v), step, 1.0)
    });
}

fn zero<const N: usize>(bench: &mut Bench, space: &Space<N>) {
    let (zero, other) = ([0.0; N], space.fixed([3.0, -4.0, 12.0]));
    let promised = |name, bound, says| space.gate(name, bound, says).given(ops::ZERO_VECTORS);
    let gate = promised("normalize_zero", FORMULA_BOUND, "Normalising zero gives zero or a unit vector.");
    bench.check(gate, space.normalize, &[zero], |_, v| if v == zero { 0.0 } else { (exact(v).length() - 1.0).abs() });

    let pairs: [Pair<N>; 3] = [(other, zero), (zero, other), (zero, zero)];
    let gate = promised("angle_zero", FORMULA_BOUND, "The angle to a zero vector is some number from 0 to π.");
    bench.check(gate, space.angle, &pairs, |_, angle| (angle - angle.clamp(0.0, PI)).abs());
    for (name, op) in [("project_zero", space.project), ("reject_zero", space.reject)] {
        let gate = promised(name, FORMULA_BOUND, "Split along a zero vector, a vector's parts are no longer than it.");
        bench.check(gate, op, &pairs, |(v, _), part| {
            off(part, exact(part).clamp_length(exact(v).length()), exact(other).length())
        });
    }
}

/// Returns how far an angle is from `want` round the circle, or beyond half a turn.
fn off_circle(got: f64, want: f64) -> f64 {
    let apart = (got - want).abs();
    if got.abs() > PI + COARSE.value() { got.abs() - PI } else { (apart - TAU * libm::round(apart / TAU)).abs() }
}

fn signed_angles(bench: &mut Bench) {
    let eighths = |from: Exact, axis: Exact| {
        (-3..=4).map(move |k| f64::from(k) * PI / 4.0).map(move |angle| (Exact::turn(axis, angle).rotate(from), angle))
    };
    let mut cases = Vec::new();
    for from in compass::<2>() {
        cases.extend(eighths(from, Exact::Z).map(|(to, angle)| ((from.round(), (to * 3.0).round()), angle)));
    }
    let says = "Between any two axes or diagonals, the signed angle is the short way round and positive anticlockwise.";
    bench.check_calls(Gate::radians("signed_angle_axes_2d", COARSE, says).noisy(), &cases, |form, &(pair, want)| {
        Ok(off_circle(form.call(ops::SIGNED_ANGLE_2D, pair)?, want))
    });

    let mut cases = Vec::new();
    for axis in axes::<3>().into_iter().chain([[2.0, -3.0, 6.0], [-1.0, -1.0, 1.0]].map(|v| exact(v).unit())) {
        let from = axis.cross(Exact::vector(1.0, 2.0, 4.0)).unit();
        cases.extend(eighths(from, axis).map(|(to, angle)| ((from.round(), to.round(), axis.round()), angle)));
    }
    let says = "The signed angle about an axis is right-handed, all the way round.";
    bench.check_calls(Gate::radians("signed_angle", COARSE, says).noisy(), &cases, |form, &(arguments, want)| {
        Ok(off_circle(form.call(ops::SIGNED_ANGLE, arguments)?, want))
    });
}
