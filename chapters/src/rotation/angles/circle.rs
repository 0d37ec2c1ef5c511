//! Single angles: wrapping them, and turning from one to another.

use std::f64::consts::{PI, TAU};

use driftlab::{Flaw, Plot, stats};
use driftlab_math::random::Random;

use crate::engine::inputs::{SEED, decades, evenly, fine, neighbours};
use crate::engine::oracle::{Real, real};
use crate::engine::{Bench, Form, Gate, Limit, epsilons, round};
use crate::ops::angles as ops;

/// A few sums, and 2π as an `f32`, each err by under ε of the angles involved.
pub(super) const ON_CIRCLE: Limit = epsilons(4.0);

/// Returns the same direction, from -π to π.
pub(super) fn reduced(angle: f64) -> f64 {
    (real(angle) - Real::pi() * 2.0 * libm::round(angle / TAU)).value().clamp(-PI, PI)
}

/// Returns how far `angle` is round the circle from `expected`, relative to half a turn and the `inputs`.
pub(super) fn off(angle: f64, expected: f64, inputs: &[f64]) -> f64 {
    let size = PI + inputs.iter().map(|&input| input.abs()).sum::<f64>();
    reduced(angle - expected).abs() / size
}

fn past_half_turn(angle: f64) -> f64 {
    stats::max([0.0, (angle.abs() - round(PI))])
}

pub(super) fn wrapping(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 0);
    let seams = (0..=8).map(|half_turns| round(f64::from(half_turns) * PI));
    let mut angles: Vec<_> = seams.flat_map(|at| [neighbours(at)[0], at, neighbours(at)[1]]).collect();
    angles.extend(decades(1e-12, 1e5, 35).map(round));
    angles.extend((0..32).map(|_| round(random.range(0.0, 20.0))));
    let angles: Vec<_> = angles.into_iter().flat_map(|angle| [angle, -angle]).collect();
    let moved = |angle: f64, wrapped| off(wrapped, angle, &[angle]);

    let gate = Gate::new("wrap", ON_CIRCLE, "Wrapping keeps the direction, after any number of turns.");
    bench.check(gate.headline(), ops::WRAP, &angles, moved);
    let gate = Gate::radians("wrap_range", 0.0, "A wrapped angle is from -π to π.");
    bench.check(gate, ops::WRAP, &angles, |_, wrapped| past_half_turn(wrapped));
    let small: Vec<_> = decades(1e-12, 3.0, 25).flat_map(|x| [round(x), -round(x)]).collect();
    let gate = Gate::new("wrap_small", ON_CIRCLE, "Wrapping keeps the precision of an angle that is already in range.")
        .only_for(Flaw::LossOfPrecision);
    bench.check(gate, ops::WRAP, &small, |angle, wrapped| (wrapped / angle - 1.0).abs());

    let gate = Gate::new("wrap_positive", ON_CIRCLE, "Wrapping from 0 keeps the direction.");
    bench.check(gate, ops::WRAP_POSITIVE, &angles, moved);
    let gate = Gate::new("wrap_positive_range", 0.0, "Wrapping from 0 gives at least 0, and less than a whole turn.");
    bench.check(gate, ops::WRAP_POSITIVE, &angles, |_, wrapped| f64::from(!(0.0..round(TAU)).contains(&wrapped)));
}

/// Returns pairs from nearly equal to nearly opposite, in both directions, with whole turns between them.
fn pairs(random: &mut Random) -> Vec<(f64, f64)> {
    let turns = decades(fine(1e-6), 0.1, 12).chain(evenly(0.2, PI - 1e-3, 20));
    let pair = |turn: f64| {
        let from = random.range(-TAU, TAU);
        (round(from), round(from + turn + TAU * (f64::from(random.below(5)) - 2.0)))
    };
    let seeded = turns.flat_map(|turn| [turn, -turn]).map(pair);
    [(0.0, 1.0), (3.0, -3.0), (1.0, 1.0)].into_iter().chain(seeded).collect()
}

pub(super) fn turning(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 1);
    let pairs = pairs(random);
    let turn = |from: f64, to: f64| reduced(to - from);
    let off_share = |(from, to, t): (f64, f64, f64), angle| off(angle, from + turn(from, to) * t, &[from, to]);
    let mut with = |fixed: [f64; 2], low, high| -> Vec<_> {
        let thirds =
            |&(from, to): &_| [fixed[0], fixed[1], round(random.range(low, high))].map(|third| (from, to, third));
        pairs.iter().flat_map(thirds).collect()
    };

    let opposite = [(0.0, round(PI)), (0.0, -round(PI)), (1.0, round(1.0 + PI))];
    let gate = Gate::new("shortest_turn", ON_CIRCLE, "The shortest turn reaches its target, and is at most π.");
    let cases = [&pairs[..], &opposite].concat();
    bench.check(gate, ops::SHORTEST_TURN, &cases, |(from, to), angle| {
        stats::max([off(angle, turn(from, to), &[from, to]), past_half_turn(angle)])
    });

    let gate = Gate::new("lerp_angle", ON_CIRCLE, "Angle lerp goes the short way, from end to end.");
    bench.check(gate, ops::LERP_ANGLE, &with([0.0, 1.0], 0.0, 1.0), off_share);

    let gate = Gate::new("bisect", ON_CIRCLE, "The bisector is half way along the shortest turn.");
    bench.check(gate, ops::BISECT, &pairs, |(a, b), angle| off_share((a, b, 0.5), angle));

    let says = "A turn towards a heading follows a step of any size or sign, and stops at the target or opposite it.";
    // Between equal angles, no direction leads away from the target.
    let mut cases = with([0.0, 10.0], -4.0, 4.0);
    cases.retain(|&(from, to, step)| step >= 0.0 || turn(from, to).abs() > 1e-4);
    let gate = Gate::new("turn_towards", ON_CIRCLE, says);
    let takes = |form: &Form, &(.., step): &(f64, f64, f64)| step >= 0.0 || form.promised(ops::NEGATIVE_STEPS);
    bench.check_where(gate, ops::TURN_TOWARDS, &cases, takes, |(from, to, step), angle| {
        let turn = turn(from, to);
        let step = step.clamp(turn.abs() - PI, turn.abs());
        off(angle, from + step * turn.signum(), &[from, to])
    });

    if let Some(lerp) = bench.first(ops::LERP_ANGLE) {
        let (from, to) = (round(350f64.to_radians()), round(10f64.to_radians()));
        let heading = |t: f64| (t, lerp((from, to, t)).unwrap_or(f64::NAN).to_degrees());
        bench.lab.plot(
            Plot::new("short_way", "From 350 to 10 degrees")
                .x("t", "")
                .y("heading", "deg")
                .line("angle lerp", evenly(0.0, 1.0, 21).map(heading))
                .dashed("plain lerp", [(0.0, 350.0), (1.0, 10.0)]),
        );
    }
}
