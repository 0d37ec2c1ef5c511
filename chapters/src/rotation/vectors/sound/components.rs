//! Sound answers for the gates in `components`.

use driftlab::stats;

use crate::engine::Subject;
use crate::ops::vectors::{self as ops, Ties};

pub(in crate::rotation::vectors) fn rounding_by(subject: Subject, rule: fn(f64) -> f64) -> Subject {
    in_both!(ROUND, ROUND_2D, move |v| v.map(rule)).op(ops::ROUND_4D, move |v| v.map(rule)).or(subject)
}

pub(in crate::rotation::vectors) fn comparing_by(subject: Subject, gap: fn(f64) -> f64) -> Subject {
    let within = move |a: &[f64], b: &[f64]| stats::max(a.iter().zip(b).map(|(a, b)| gap(a - b))) <= 1e-5;
    in_both!(APPROX_EQUAL, APPROX_EQUAL_2D, move |(a, b)| within(&a, &b))
        .op(ops::APPROX_EQUAL_4D, move |(a, b)| within(&a, &b))
        .or(subject)
}

pub(super) fn subject() -> Subject {
    comparing_by(rounding_by(Subject::f32().promise(ops::ROUND_TIES, vec![Ties::AwayFromZero]), libm::round), f64::abs)
}
