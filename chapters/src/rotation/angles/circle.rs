//! Single angles: wrapping them, and turning from one to another.

use std::f64::consts::{PI, TAU};

use driftlab::{Lab, Plot, stats};
use driftlab_math::random::Random;

use super::Operations;
use crate::rotation::gate::{EPS, Operation, Rule, Types};
use crate::rotation::inputs::{SEED, decades, evenly};

/// A few sums, and 2π as an `f32`, each err by under ε of the angles involved.
const ON_CIRCLE: f64 = 4.0 * EPS;

fn reduced(angle: f64) -> f64 {
    angle - TAU * libm::round(angle / TAU)
}

/// How far `angle` is round the circle from `expected`, relative to half a turn and the `inputs`.
fn off(angle: f32, expected: f64, inputs: &[f32]) -> f64 {
    let size = PI + inputs.iter().map(|&input| f64::from(input.abs())).sum::<f64>();
    reduced(f64::from(angle) - expected).abs() / size
}

fn past_half_turn(angle: f32) -> f64 {
    stats::max([0.0, f64::from(angle.abs() - PI as f32)])
}

pub(super) fn wrapping(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 0);
    let seams = (0..=8).map(|half_turns| (f64::from(half_turns) * PI) as f32);
    let mut angles: Vec<_> = seams.flat_map(|at| [at.next_down(), at, at.next_up()]).collect();
    angles.extend(decades(1e-12, 1e5, 35).map(|angle| angle as f32));
    angles.extend((0..32).map(|_| random.range(0.0, 20.0) as f32));
    let angles: Vec<_> = angles.into_iter().flat_map(|angle| [angle, -angle]).collect();
    let moved = |angle: f32, wrapped| off(wrapped, angle.into(), &[angle]);

    let wrap = Operation::new("wrap", types, |subject| subject.wrap);
    let rule = Rule::new("wrap", ON_CIRCLE, "wrapping keeps the direction, after any number of turns");
    wrap.gate(lab, rule.headline(), &angles, moved);
    let rule = Rule::radians("wrap_range", 0.0, "a wrapped angle is from -π to π");
    wrap.gate(lab, rule, &angles, |_, wrapped| past_half_turn(wrapped));
    let small: Vec<_> = decades(1e-12, 3.0, 25).flat_map(|x| [x as f32, -x as f32]).collect();
    let rule = Rule::new("wrap_small", ON_CIRCLE, "an angle that is in range keeps its digits");
    wrap.gate(lab, rule, &small, |angle, wrapped| (f64::from(wrapped) / f64::from(angle) - 1.0).abs());

    let positive = Operation::new("wrap_positive", types, |subject| subject.wrap_positive);
    let rule = Rule::new("wrap_positive", ON_CIRCLE, "wrapping from 0 keeps the direction");
    positive.gate(lab, rule, &angles, moved);
    let rule = Rule::new("wrap_positive_range", 0.0, "it gives 0 or more, and never a whole turn");
    positive.gate(lab, rule, &angles, |_, wrapped| f64::from(!(0.0..TAU as f32).contains(&wrapped)));
}

/// Pairs from nearly equal to nearly opposite, either way round, with whole turns between them.
fn pairs(random: &mut Random) -> Vec<(f32, f32)> {
    let turns = decades(1e-6, 0.1, 12).chain(evenly(0.2, PI - 1e-3, 20));
    let pair = |turn: f64| {
        let from = random.range(-TAU, TAU);
        (from as f32, (from + turn + TAU * (f64::from(random.below(5)) - 2.0)) as f32)
    };
    let seeded = turns.flat_map(|turn| [turn, -turn]).map(pair);
    [(0.0, 1.0), (3.0, -3.0), (1.0, 1.0)].into_iter().chain(seeded).collect()
}

pub(super) fn turning(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 1);
    let pairs = pairs(random);
    let turn = |from: f32, to: f32| reduced(f64::from(to) - f64::from(from));
    let off_share = |(from, to, t): (f32, f32, f32), angle| {
        off(angle, f64::from(from) + turn(from, to) * f64::from(t), &[from, to])
    };
    let mut with = |fixed: [f32; 2], low, high| -> Vec<_> {
        let thirds =
            |&(from, to): &_| [fixed[0], fixed[1], random.range(low, high) as f32].map(|third| (from, to, third));
        pairs.iter().flat_map(thirds).collect()
    };

    let opposite = [(0.0, PI as f32), (0.0, -PI as f32), (1.0, (1.0 + PI) as f32)];
    let rule = Rule::new("shortest_turn", ON_CIRCLE, "the turn reaches its target, by at most π");
    let cases = [&pairs[..], &opposite].concat();
    operation!(types, shortest_turn(from, to)).gate(lab, rule, &cases, |(from, to), angle| {
        stats::max([off(angle, turn(from, to), &[from, to]), past_half_turn(angle)])
    });

    let lerp = operation!(types, lerp_angle(from, to, t));
    let rule = Rule::new("lerp_angle", ON_CIRCLE, "angle lerp goes the short way, from end to end");
    lerp.gate(lab, rule, &with([0.0, 1.0], 0.0, 1.0), off_share);

    let rule = Rule::new("bisect", ON_CIRCLE, "the bisector is half way along the shortest turn");
    operation!(types, bisect(a, b)).gate(lab, rule, &pairs, |(a, b), angle| off_share((a, b, 0.5), angle));

    let says = "a zero, negative or oversized step stops at the target or opposite it";
    // Between equal angles, neither way is away.
    let mut cases = with([0.0, 10.0], -4.0, 4.0);
    cases.retain(|&(from, to, step)| step >= 0.0 || turn(from, to).abs() > 1e-4);
    let rule = Rule::new("turn_towards", ON_CIRCLE, says);
    operation!(types, turn_towards(from, to, step)).gate(lab, rule, &cases, |(from, to, step), angle| {
        let turn = turn(from, to);
        let step = f64::from(step).clamp(turn.abs() - PI, turn.abs());
        off(angle, f64::from(from) + step * turn.signum(), &[from, to])
    });

    if let Some(lerp) = lerp.first() {
        let (from, to) = (350f64.to_radians() as f32, 10f64.to_radians() as f32);
        let heading = |t: f64| (t, f64::from(lerp((from, to, t as f32))).to_degrees());
        lab.plot(
            Plot::new("short_way", "From 350 to 10 degrees")
                .x("t", "")
                .y("heading", "deg")
                .line("angle lerp", evenly(0.0, 1.0, 21).map(heading))
                .dashed("plain lerp", [(0.0, 350.0), (1.0, 10.0)]),
        );
    }
}
