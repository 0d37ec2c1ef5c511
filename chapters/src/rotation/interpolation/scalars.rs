//! Lerp, its inverse, and smoothstep.

use driftlab::{Flaw, Plot, Scale, absolute, stats};
use driftlab_math::random::Random;

use crate::engine::inputs::{SEED, decades, evenly};
use crate::engine::oracle::real;
use crate::engine::{Bench, Decline, Form, Gate, epsilons, round};
use crate::ops::interpolation as ops;

type Case = (f64, f64, f64);

pub(super) fn lerp(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 2);
    let seeded = |size: f64| {
        let [a, b] = [size, 1.0].map(|size| round(size * random.range(-1.0, 1.0)));
        (a, b, round(random.unit()))
    };
    let cases: Vec<_> = decades(1e-10, 1e10, 48).map(seeded).collect();

    // Either usual form rounds three or four times, each time by at most half an ε of the larger end.
    let gate = Gate::new("lerp_line", epsilons(4.0), "Lerp is on the line between its ends.");
    bench.check(gate, ops::LERP, &cases, |(a, b, t), value| ((real(b) - a) * t + a).off(value) / (a.abs() + b.abs()));

    let mut ends = vec![(1e8, 1.0, 1.0)];
    ends.extend(cases.iter().flat_map(|&(a, b, _)| [(a, b, 0.0), (a, b, 1.0)]));
    let gate =
        Gate::new("lerp_ends", 0.0, "Lerp gives exactly its ends at t = 0 and t = 1.").only_for(Flaw::LossOfPrecision);
    bench.check(gate, ops::LERP, &ends, |(a, b, t), value| (value / (if t == 0.0 { a } else { b }) - 1.0).abs());

    let mut equal = vec![(0.1, 0.1, 0.1)];
    equal.extend(cases.iter().map(|&(a, _, t)| (a, a, t)));
    let gate = Gate::new("lerp_equal_ends", 0.0, "Lerp between equal ends does not move.");
    bench.check(gate, ops::LERP, &equal, |(a, ..), value| (value / a - 1.0).abs());
}

pub(super) fn inverse_lerp(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 3);
    // A form may have both operations. Here a refusal of the checked one is a wrong answer.
    let off = |(a, b, value): Case, t: f64| ((real(value) - a) / (real(b) - a)).off(t);
    let error = |form: &Form, &case: &Case| {
        let mut errors = Vec::new();
        if form.has(ops::INVERSE_LERP) {
            errors.push(off(case, form.call(ops::INVERSE_LERP, case)?));
        }
        if form.has(ops::TRY_INVERSE_LERP) {
            errors.push(off(case, form.call(ops::TRY_INVERSE_LERP, case)?.unwrap_or(f64::NAN)));
        }
        if errors.is_empty() { Err(Decline::Unsupported) } else { Ok(stats::max(errors)) }
    };
    let gate = Gate::new("inverse_lerp_midpoint", 1e-9, "Inverse lerp finds that 15 is half way from 10 to 20.");
    bench.check_calls(gate, &[(10.0, 20.0, 15.0)], error);

    let seeded = |size: f64| {
        let span = if random.below(2) == 0 { size } else { -size };
        let a = span * random.range(-100.0, 100.0);
        (round(a), round(a + span), round(a + span * random.unit()))
    };
    let cases: Vec<_> = decades(2e-9, 1e20, 48).map(seeded).collect();
    // Two differences and a quotient, of a result that is at most 1.
    let says = "Inverse lerp finds t on rising and falling spans of any size.";
    bench.check_calls(Gate::new("inverse_lerp_line", epsilons(4.0), says), &cases, error);

    let mut empty = vec![(5.0, 5.0, 5.0), (5.0, 5.0, 6.0)];
    empty.extend(decades(1e-44, 9e-10, 16).flat_map(|s| [s, -s].map(|s| (0.0, round(s), 1.0))));
    let gate = Gate::new(
        "inverse_lerp_empty_span",
        0.0,
        "Inverse lerp gives None for a span under 1e-9, and not infinity or NaN.",
    );
    bench.check(gate, ops::TRY_INVERSE_LERP, &empty, |_, t| f64::from(t.is_some()));
}

pub(super) fn smoothstep(bench: &mut Bench) {
    let gates = ["smoothstep_midpoint"];
    if let Some(values) = bench.read(&gates, || f64::NAN, |form| form.call(ops::SMOOTHSTEP, 0.5)) {
        let midpoint = bench.lab.metric("smoothstep_midpoint", values.furthest_from(0.5), Scale::PLAIN);
        bench
            .hold("smoothstep_midpoint", midpoint.near(0.5, absolute(1e-9)), &values)
            .says("Smoothstep is half way at t = 0.5.");
    }

    // The mean slope over the first or last H is 3H - 2H²; a line's is 1.
    const H: f64 = 1.0 / 256.0;
    let says = "Smoothstep leaves 0 and reaches 1 at zero speed.";
    let gate = Gate::new("smoothstep_flat_ends", 4.0 * H, says);
    bench.check(gate, ops::SMOOTHSTEP, &[0.0, H, 1.0 - H, 1.0], |t, y| (y - t.round()).abs() / H);

    let times: Vec<_> = evenly(0.0, 1.0, 51).map(round).collect();
    let gate = Gate::new("smoothstep_curve", epsilons(4.0), "Smoothstep is t²(3 - 2t), to within four roundings.");
    bench.check(gate, ops::SMOOTHSTEP, &times, |t, y| ((real(3.0) - 2.0 * t) * t * t).off(y));
    let Some(smoothstep) = bench.first(ops::SMOOTHSTEP) else { return };
    bench.lab.plot(
        Plot::new("easing", "Linear and smoothstep")
            .x("t", "")
            .y("progress", "")
            .dashed("linear", [(0.0, 0.0), (1.0, 1.0)])
            .line("smoothstep", times.iter().filter_map(|&t| Some((t, smoothstep(t)?)))),
    );
}
