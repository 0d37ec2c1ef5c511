//! Sound answers for the gates in `builders`.

use std::array::from_fn;

use crate::engine::oracle::matrix::multiply;
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Matrix, Subject, round};
use crate::ops::transforms::{self as ops, Parts2d, Similarity};
use crate::space::transforms::builders::{AXES, about, translation};
use crate::space::transforms::sound::image;

fn scaling<const N: usize>(by: &[f64]) -> Matrix<N> {
    from_fn(|c| from_fn(|r| f64::from(c == r) * by.get(c).unwrap_or(&1.0)))
}

fn turning(axis: Exact, angle: f64) -> Matrix<4> {
    Similarity { rotation: Exact::turn(axis, angle).array(), ..Similarity::IDENTITY }.exact()
}

fn turning_2d(angle: f64) -> Matrix<3> {
    Parts2d { scale: [1.0; 2], angle, translation: [0.0; 2] }.exact()
}

/// Returns the Householder matrix of a reflection.
pub(in crate::space::transforms) fn mirror<const N: usize>(normal: &[f64], weight: f64) -> Matrix<N> {
    let part = |i: usize| normal.get(i).map_or(0.0, |&x| x);
    from_fn(|c| from_fn(|r| f64::from(c == r) - weight * part(c) * part(r)))
}

pub(in crate::space::transforms) fn about_pivots(subject: Subject, sign: f64) -> Subject {
    subject
        .op(ops::REFLECTION, move |(point, normal)| about(mirror(&normal, 2.0), &point, sign))
        .op(ops::REFLECTION_2D, move |(point, normal)| about(mirror(&normal, 2.0), &point, sign))
        .op(ops::COMPOSE_ABOUT, move |(parts, pivot)| about(parts.exact(), &pivot, sign))
        .op(ops::COMPOSE_ABOUT_2D, move |(parts, pivot)| about(parts.exact(), &pivot, sign))
        .op(ops::ROTATE_POINT, move |(point, pivot, axis, angle)| {
            image(about(turning(AXES[axis as usize].1, angle), &pivot, sign), point, 1.0)
        })
        .op(ops::ROTATE_POINT_2D, move |(point, pivot, angle)| {
            image(about(turning_2d(angle), &pivot, sign), point, 1.0)
        })
}

pub(in crate::space::transforms) fn with_steps(subject: Subject, applies_first: bool) -> Subject {
    fn join<const N: usize>(m: Matrix<N>, step: Matrix<N>, applies_first: bool) -> Matrix<N> {
        round(if applies_first { multiply(m, step) } else { multiply(step, m) })
    }
    subject
        .op(ops::TRANSLATED, move |(m, by)| join(m, translation(&by, 1.0), applies_first))
        .op(ops::TRANSLATED_2D, move |(m, by)| join(m, translation(&by, 1.0), applies_first))
        .op(ops::SCALED, move |(m, by)| join(m, scaling(&by), applies_first))
        .op(ops::SCALED_2D, move |(m, by)| join(m, scaling(&by), applies_first))
        .op(ops::ROTATED, move |(m, axis, angle)| join(m, turning(exact(axis), angle), applies_first))
        .op(ops::ROTATED_ABOUT, move |(m, axis, angle)| join(m, turning(AXES[axis as usize].1, angle), applies_first))
        .op(ops::ROTATED_2D, move |(m, angle)| join(m, turning_2d(angle), applies_first))
}

pub(super) fn subject() -> Subject {
    with_steps(about_pivots(Subject::f32(), 1.0), true)
}
