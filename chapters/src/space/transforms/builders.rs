//! Transforms that are built for a purpose: mirrors, turns about a pivot, and one more step before a matrix.
//!
//! Each is judged by where it takes the origin and the axes, which the oracle moves as vectors.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, PI};

use driftlab::stats;
use driftlab_math::random::Random;

use super::matrices::ROTATION;
use crate::engine::inputs::direction;
use crate::engine::lattice::axes;
use crate::engine::oracle::matrix::{self, multiply, norm};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Gate, Matrix, Op, roundings};
use crate::ops::transforms::{self as ops, Axis, Parts, Parts2d};

pub(super) const AXES: [(Axis, Exact); 3] = [(Axis::X, Exact::X), (Axis::Y, Exact::Y), (Axis::Z, Exact::Z)];
const ANGLES: [f64; 7] = [0.0, 1e-3, 0.7, FRAC_PI_2, -2.0, PI, 5.0];
const SCALES: [[f64; 3]; 4] = [[1.0; 3], [2.0, 0.5, 3.0], [-2.0, 3.0, -0.5], [1.5, 0.0, -1.0]];

/// Returns the error of an affine transform that should do what `map` does. `reach` is the size of what adds up to its
/// translation, and `stretch` that of its axes.
fn off_map<const N: usize>(got: Matrix<N>, map: impl Fn(Exact) -> Exact, stretch: f64, reach: f64) -> f64 {
    let origin = map(exact([0.0; 3]));
    stats::max((0..N).map(|c| {
        let (want, size) = if c == N - 1 {
            (origin, reach)
        } else {
            (map(exact(from_fn::<_, 3, _>(|i| f64::from(i == c)))) - origin, stretch)
        };
        let column = exact(from_fn::<_, 3, _>(|r| if r < N - 1 { got[c][r] } else { 0.0 }));
        stats::max([roundings(column.distance(want), size), roundings(got[c][N - 1] - f64::from(c == N - 1), 1.0)])
    }))
}

fn times(v: Exact, scale: &[f64]) -> Exact {
    Exact { x: v.x * scale[0], y: v.y * scale[1], z: v.z * scale.get(2).map_or(1.0, |&z| z), w: v.w }
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    mirrors(bench, "", ops::REFLECTION, random);
    mirrors(bench, "_2d", ops::REFLECTION_2D, random);
    pivots(bench, random);
    steps(bench, random);
}

fn mirrors<const D: usize, const N: usize>(
    bench: &mut Bench,
    suffix: &str,
    op: Op<([f64; D], [f64; D]), Matrix<N>>,
    random: &mut Random,
) {
    let mut normals = axes::<D>();
    normals.extend((0..4).map(|_| direction::<D>(random)));
    for (corner, distances, says) in [
        ("", &[0.0][..], "A mirror through the origin reverses its normal and keeps the rest."),
        ("_off_origin", &[0.5, 100.0], "A mirror that is away from the origin keeps its own points."),
    ] {
        let mut cases = Vec::new();
        for normal in &normals {
            cases.extend(distances.iter().map(|&away| ((direction::<D>(random) * away).round(), normal.round())));
        }
        let gate = Gate::roundings(format!("reflection{corner}{suffix}"), ROTATION, says);
        bench.check(gate, op, &cases, |(point, normal), got| {
            off_map(got, |v| v - (v - exact(point)).project(exact(normal)) * 2.0, 1.0, norm(&point))
        });
    }
}

fn pivots(bench: &mut Bench, random: &mut Random) {
    let (mut solid, mut flat, mut points, mut flat_points) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (i, angle) in ANGLES.into_iter().enumerate() {
        let [point, pivot, shift, axis] = [1.0, 3.0, 2.0, 1.0].map(|length| direction::<3>(random) * length);
        let scale @ [x, y, _] = SCALES[i % 3];
        solid.push((
            Parts { scale, rotation: Exact::turn(axis, angle).round(), translation: shift.round() },
            pivot.round(),
        ));
        flat.push((Parts2d { scale: [x, y], angle, translation: shift.round() }, pivot.round()));
        points.extend(AXES.map(|(axis, _)| (point.round(), pivot.round(), axis, angle)));
        flat_points.push((point.round(), pivot.round(), angle));
    }
    let about = |v: Exact, pivot: Exact, scale: &[f64], turn: Exact| turn.rotate(times(v - pivot, scale)) + pivot;

    // The scales are at most 3, and the pivot is 3 from the origin.
    let says = "A transform about a pivot scales and turns about that point, and then translates.";
    bench.check(Gate::roundings("compose_about", ROTATION, says), ops::COMPOSE_ABOUT, &solid, |(parts, pivot), got| {
        let map = |v| about(v, exact(pivot), &parts.scale, exact(parts.rotation)) + exact(parts.translation);
        off_map(got, map, 3.0, 14.0)
    });
    let gate = Gate::roundings("compose_about_2d", ROTATION, says);
    bench.check(gate, ops::COMPOSE_ABOUT_2D, &flat, |(parts, pivot), got| {
        let turn = Exact::turn(Exact::Z, parts.angle);
        off_map(got, |v| about(v, exact(pivot), &parts.scale, turn) + exact(parts.translation), 3.0, 14.0)
    });

    let says = "A point turns about its pivot, right-handed, by any angle.";
    let gate = Gate::roundings("rotate_point", ROTATION, says);
    bench.check(gate, ops::ROTATE_POINT, &points, |(point, pivot, axis, angle), got| {
        let turn = Exact::turn(AXES[axis as usize].1, angle);
        roundings(exact(got).distance(about(exact(point), exact(pivot), &SCALES[0], turn)), 4.0)
    });
    let gate = Gate::roundings("rotate_point_2d", ROTATION, says);
    bench.check(gate, ops::ROTATE_POINT_2D, &flat_points, |(point, pivot, angle), got| {
        let turn = Exact::turn(Exact::Z, angle);
        roundings(exact(got).distance(about(exact(point), exact(pivot), &SCALES[0], turn)), 4.0)
    });
}

/// Returns an affine transform with no entry that could hide a mistake. Its axes are of unit length, and so is its
/// translation.
fn dense<const D: usize, const N: usize>(random: &mut Random) -> Matrix<N> {
    from_fn(|c| {
        let mut column = direction::<D>(random).round::<N>();
        column[N - 1] = f64::from(c == N - 1);
        column
    })
}

/// Returns the error of `got`, which should do `step` and then `m`. No step is longer than 3.
fn off_step<const N: usize>(got: Matrix<N>, m: Matrix<N>, step: impl Fn(Exact) -> Exact) -> f64 {
    let column = |c: usize| exact(from_fn::<_, 3, _>(|r| if r < N - 1 { m[c][r] } else { 0.0 }));
    let apply = |v: Exact| (0..N - 1).fold(column(N - 1), |sum, c| sum + column(c) * [v.x, v.y, v.z][c]);
    off_map(got, |v| apply(step(v)), 3.0, 4.0)
}

fn steps(bench: &mut Bench, random: &mut Random) {
    let gate = |name, step| Gate::roundings(name, ROTATION, format!("A matrix times a {step} applies that first."));
    let cases = SCALES.map(|by| (dense::<3, 4>(random), by));
    bench.check(gate("translated", "translation"), ops::TRANSLATED, &cases, |(m, by), got| {
        off_step(got, m, |v| v + exact(by))
    });
    bench.check(gate("scaled", "scale"), ops::SCALED, &cases, |(m, by), got| off_step(got, m, |v| times(v, &by)));
    let cases = SCALES.map(|[x, y, _]| (dense::<2, 3>(random), [x, y]));
    bench.check(gate("translated_2d", "translation"), ops::TRANSLATED_2D, &cases, |(m, by), got| {
        off_step(got, m, |v| v + exact(by))
    });
    bench.check(gate("scaled_2d", "scale"), ops::SCALED_2D, &cases, |(m, by), got| off_step(got, m, |v| times(v, &by)));

    let mut turning = axes::<3>();
    turning.extend(ANGLES.map(|_| direction::<3>(random)));
    let cases: Vec<_> = turning
        .iter()
        .zip(ANGLES.iter().cycle().skip(1))
        .map(|(axis, &angle)| (dense::<3, 4>(random), axis.round(), angle))
        .collect();
    bench.check(gate("rotated", "turn"), ops::ROTATED, &cases, |(m, axis, angle), got| {
        off_step(got, m, |v| Exact::turn(exact(axis).unit(), angle).rotate(v))
    });
    let cases: Vec<_> =
        ANGLES.iter().flat_map(|&angle| AXES.map(|(axis, _)| (dense::<3, 4>(random), axis, angle))).collect();
    bench.check(gate("rotated_about", "turn about X, Y or Z"), ops::ROTATED_ABOUT, &cases, |(m, axis, angle), got| {
        off_step(got, m, |v| Exact::turn(AXES[axis as usize].1, angle).rotate(v))
    });
    let cases = ANGLES.map(|angle| (dense::<2, 3>(random), angle));
    bench.check(gate("rotated_2d", "turn"), ops::ROTATED_2D, &cases, |(m, angle), got| {
        off_step(got, m, |v| Exact::turn(Exact::Z, angle).rotate(v))
    });
}

pub(super) fn translation<const N: usize>(by: &[f64], sign: f64) -> Matrix<N> {
    let mut m = matrix::identity();
    m[N - 1] = from_fn(|r| by.get(r).map_or(1.0, |x| x * sign));
    m
}

/// Returns `m`, applied about `sign` times the pivot instead of about the origin.
pub(super) fn about<const N: usize>(m: Matrix<N>, pivot: &[f64], sign: f64) -> Matrix<N> {
    multiply(translation(pivot, sign), multiply(m, translation(pivot, -sign)))
}
