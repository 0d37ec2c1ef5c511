//! The types of each operation's arguments, from which its special inputs are made.

use std::f64::consts::{PI, TAU};

use super::euler::has_order;
use crate::engine::special::meanings::{excess, heading, rotation};
use crate::engine::special::{Signatures, Type};
use crate::ops::angles::{self as ops, Order};

pub(super) fn declare(all: &mut Signatures) {
    let angle = &Type::angle();
    let within = |angle: f64, limit: f64| (heading(angle), excess(angle.abs(), limit));
    all.add(ops::WRAP, &[angle]).means(move |_, wrapped| within(wrapped, PI));
    all.add(ops::WRAP_POSITIVE, &[angle]).means(move |_, wrapped| (within(wrapped, TAU), excess(-wrapped, 0.0)));
    all.add(ops::SHORTEST_TURN, &[angle, angle]).means(move |_, turn| within(turn, PI));
    // Between opposite headings either way will do, and the distance from the start is the same.
    let along = |from: f64, angle: f64| (heading(angle), libm::cos(angle - from));
    all.add(ops::LERP_ANGLE, &[angle, angle, &Type::share()]).means(move |(from, ..), angle| along(from, angle));
    all.add(ops::BISECT, &[angle, angle]).means(move |(from, _), angle| along(from, angle));
    all.add(ops::TURN_TOWARDS, &[angle, angle, &Type::turning_step(ops::NEGATIVE_STEPS)]).means(
        move |(from, to, step), angle| {
            // No direction leads away from the same heading, so any angle will do.
            let is_free = step < 0.0 && libm::cos(to - from) > 0.999;
            (0.0 * angle, (!is_free).then(|| along(from, angle)))
        },
    );

    let order = &Type::conventions(&[Order::ALL.len()]);
    all.add(ops::FROM_EULER, &[order, angle, angle, angle])
        .only(|form, case| has_order(form, &case))
        .means(|_, q| rotation(q));
    all.add(ops::MATRIX_FROM_EULER, &[order, angle, angle, angle]).only(|form, case| has_order(form, &case));
    all.add(ops::TO_EULER, &[order, &Type::rotation()])
        .only(|form, case| has_order(form, &case))
        .means(|(order, _), angles| rotation(order.rotation(angles).array()));
    all.add(ops::MATRIX_TO_EULER, &[order, &Type::rotation_matrix()])
        .only(|form, case| has_order(form, &case))
        .means(|(order, _), angles| rotation(order.rotation(angles).array()));
}
