//! The types of each operation's arguments, from which its special inputs are made.

use crate::engine::oracle::exact;
use crate::engine::special::meanings::rotation;
use crate::engine::special::{Signatures, Type};
use crate::engine::value::Named;
use crate::engine::{Form, Quat};
use crate::ops::interpolation::{self as ops, Ease, Easing};

pub(super) fn declare(all: &mut Signatures) {
    rotations(all);
    ranges(all);
    clocks(all);
    let (share, number) = (&Type::share(), &Type::number());
    all.add(ops::SMOOTHSTEP, &[share]);
    all.add(ops::EASE, &[&Type::conventions(&[Easing::NAMES.len(), Ease::NAMES.len()]), share]).only(
        |form, (family, _, t)| {
            let has_constants = matches!(family, Easing::Back | Easing::Elastic | Easing::Bounce);
            !has_constants || !(1e-3..0.999).contains(&t) || form.promised(ops::PENNER_EASINGS).contains(&family)
        },
    );
    // Where the curve is vertical, a solver that stops close to x may be far from the answer.
    all.add(ops::TIMING_CURVE, &[share, number, share, number, share]).only(|_, ([x1, _, x2, _], x)| {
        x1 - x2 < 0.9 && (x1 > 1e-3 || !(1e-30..1e-3).contains(&x)) && (x2 < 0.999 || !(0.999..1.0).contains(&x))
    });
}

fn rotations(all: &mut Signatures) {
    let (turn, cosine) = (&Type::rotation(), |a: Quat, b: Quat| exact(a).dot(exact(b)));
    // Half a turn apart, either way round will do, and the distance from each end is the same.
    let on_arc = move |(a, b, _), q| (rotation(q), [a, b, q].map(|end| cosine(end, q).abs()));
    all.add(ops::SLERP, &[turn, turn, &Type::blend(ops::SLERP_EXTRAPOLATES)])
        .only(move |form, (a, b, _)| cosine(a, b) >= 0.0 || form.promised(ops::SLERP_TAKES_SHORT_WAY))
        .means(on_arc);
    all.add(ops::BRANCHLESS_SLERP, &[turn, turn, &Type::share()])
        .only(move |form, (a, b, _)| {
            cosine(a, b).abs() < 0.999 && (cosine(a, b) >= 0.0 || form.promised(ops::SLERP_TAKES_SHORT_WAY))
        })
        .means(on_arc);
    all.add(ops::NLERP, &[turn, turn, &Type::share()])
        .only(move |form, (a, b, _)| cosine(a, b) >= 0.0 || form.promised(ops::NLERP_TAKES_SHORT_WAY))
        .means(on_arc);
}

fn ranges(all: &mut Signatures) {
    let (number, is_range) = (&Type::number(), |a: f64, b: f64| (a - b).abs() > 1e-3);
    all.add(ops::LERP, &[number, number, &Type::blend(ops::LERP_EXTRAPOLATES)]);
    // A library whose lerp stays within its ends has an inverse that does too.
    let is_asked = move |form: &Form, (a, b, x): (f64, f64, f64)| {
        is_range(a, b) && ((x - a) * (x - b) <= 0.0 || form.promised(ops::LERP_EXTRAPOLATES))
    };
    all.add(ops::INVERSE_LERP, &[number, number, number]).only(is_asked);
    all.add(ops::TRY_INVERSE_LERP, &[number, number, number]).only(is_asked);
    for op in [ops::SMOOTHSTEP_BETWEEN, ops::SMOOTHERSTEP_BETWEEN] {
        all.add(op, &[number, number, number]).only(move |form, (low, high, _)| {
            (is_range(low, high) || low == high && form.promised(ops::EQUAL_EDGES))
                && (low <= high || form.promised(ops::REVERSED_EDGES))
        });
    }
    for op in [ops::REMAP, ops::REMAP_CLAMPED] {
        all.add(op, &[number; 5]).only(move |_, (_, [a, b], _)| is_range(a, b));
    }
    all.add(ops::MOVE_TOWARDS, &[number, number, &Type::amount()]);
    all.add(ops::PING_PONG, &[number, &Type::size()]);
}

fn clocks(all: &mut Signatures) {
    let (number, amount, size) = (&Type::number(), &Type::amount(), &Type::size());
    all.add(ops::DECAY, &[number, number, amount, amount]);
    all.add(ops::TWEEN, &[number, number, &Type::one_of(2, &[0.0, 1.0, 1.0, 1.0, 0.0, 2.0]), amount]);

    // The frames are short, since the usual smooth damp only approximates an exponential.
    let frame = &Type::new("", 1, &[0.01, 0.004], &[0.0, 1.0 / 128.0]).repaired(|dt| dt[0] = dt[0].abs());
    // Some libraries stop a smooth damp where it would pass its target.
    let stays_short = |x: f64, v: f64, target: f64| (x - target).abs() > 0.1 || v.abs() < 1e-3;
    all.add(ops::SMOOTH_DAMP, &[number, number, number, size, frame])
        .only(move |_, (x, v, target, ..)| stays_short(x, v, target));
    all.add(ops::SMOOTH_DAMP_LIMITED, &[number, number, number, size, &Type::fixed(&[100.0]), frame])
        .only(move |_, (x, v, target, ..)| stays_short(x, v, target));
    all.add(ops::SPRING, &[number, number, number, size, amount, frame]);
}
