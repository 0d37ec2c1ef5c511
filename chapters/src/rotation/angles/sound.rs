//! A subject that passes every gate. The faults are edits of it.

use std::f64::consts::{PI, TAU};

use super::circle::reduced;
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Subject, round};
use crate::ops::angles as ops;

/// Returns a subject that gives the oracle's answers, rounded once.
pub(super) fn subject() -> Subject {
    Subject::f32()
        .promise(ops::NEGATIVE_STEPS, true)
        .op(ops::WRAP, reduced)
        .op(ops::WRAP_POSITIVE, |angle| round(reduced(angle).rem_euclid(TAU)) % round(TAU))
        .op(ops::SHORTEST_TURN, |(from, to)| reduced(to - from))
        .op(ops::LERP_ANGLE, |(from, to, t)| from + reduced(to - from) * t)
        .op(ops::BISECT, |(a, b)| a + reduced(b - a) / 2.0)
        .op(ops::TURN_TOWARDS, |(from, to, step)| {
            let turn = reduced(to - from);
            from + step.clamp(turn.abs() - PI, turn.abs()) * turn.signum()
        })
        .op(ops::FROM_EULER, |(order, angles)| order.rotation(angles).round())
        .op(ops::TO_EULER, |(order, q)| order.angles(exact(q)))
        .op(ops::MATRIX_FROM_EULER, |(order, angles)| order.rotation(angles).matrix())
        .op(ops::MATRIX_TO_EULER, |(order, m)| order.angles(Exact::from_matrix(m)))
}
