//! Lerp, its inverse, and smoothstep.

use driftlab::{Lab, Plot, Scale, absolute};
use driftlab_math::random::Random;

use super::Operations;
use crate::rotation::gate::{EPS, Operation, Rule, Types};
use crate::rotation::inputs::{SEED, decades, evenly};

type Case = (f32, f32, f32);

fn widen((a, b, c): Case) -> (f64, f64, f64) {
    (a.into(), b.into(), c.into())
}

pub(super) fn lerp(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 2);
    let lerp = operation!(types, lerp(a, b, t));
    let seeded = |size: f64| {
        let [a, b] = [size, 1.0].map(|size| (size * random.range(-1.0, 1.0)) as f32);
        (a, b, random.unit() as f32)
    };
    let cases: Vec<_> = decades(1e-10, 1e10, 48).map(seeded).collect();

    // Either usual form rounds three or four times, each time by at most half an ε of the larger end.
    let rule = Rule::new("lerp_line", 4.0 * EPS, "lerp is on the line between its ends");
    lerp.gate(lab, rule, &cases, |case, value| {
        let (a, b, t) = widen(case);
        (f64::from(value) - (a + (b - a) * t)).abs() / (a.abs() + b.abs())
    });

    let mut ends = vec![(1e8, 1.0, 1.0)];
    ends.extend(cases.iter().flat_map(|&(a, b, _)| [(a, b, 0.0), (a, b, 1.0)]));
    let rule = Rule::new("lerp_ends", 0.0, "t = 0 and t = 1 give exactly the ends");
    lerp.gate(lab, rule, &ends, |(a, b, t), value| {
        (f64::from(value) / f64::from(if t == 0.0 { a } else { b }) - 1.0).abs()
    });

    let mut equal = vec![(0.1, 0.1, 0.1)];
    equal.extend(cases.iter().map(|&(a, _, t)| (a, a, t)));
    let rule = Rule::new("lerp_equal_ends", 0.0, "between equal ends nothing moves");
    lerp.gate(lab, rule, &equal, |(a, ..), value| (f64::from(value) / f64::from(a) - 1.0).abs());
}

pub(super) fn inverse_lerp(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 3);
    // The checked form is one more type, on which a refusal is a wrong answer.
    let forms = |&(name, s): &(_, Operations)| [(name, (s, false)), ("checked", (s, true))];
    let forms: Vec<_> = types.iter().flat_map(forms).collect();
    let inverse = Operation::new("inverse_lerp", &forms, |&(subject, checked)| {
        let plain = subject.inverse_lerp.filter(|_| !checked);
        let checked = subject.try_inverse_lerp.filter(|_| checked);
        (plain.is_some() || checked.is_some()).then_some(move |(a, b, value): Case| {
            plain.map(|f| f(a, b, value)).or_else(|| checked?(a, b, value)).unwrap_or(f32::NAN)
        })
    });
    let off = |case, t: f32| {
        let (a, b, value) = widen(case);
        (f64::from(t) - (value - a) / (b - a)).abs()
    };
    let rule = Rule::new("inverse_lerp_midpoint", 1e-9, "15 is half way from 10 to 20");
    inverse.gate(lab, rule, &[(10.0, 20.0, 15.0)], off);

    let seeded = |size: f64| {
        let span = if random.below(2) == 0 { size } else { -size };
        let a = span * random.range(-100.0, 100.0);
        (a as f32, (a + span) as f32, (a + span * random.unit()) as f32)
    };
    let cases: Vec<_> = decades(2e-9, 1e20, 48).map(seeded).collect();
    // Two differences and a quotient, of a result that is at most 1.
    let says = "inverse lerp finds t on rising and falling spans of any size";
    inverse.gate(lab, Rule::new("inverse_lerp_line", 4.0 * EPS, says), &cases, off);

    let mut empty = vec![(5.0, 5.0, 5.0), (5.0, 5.0, 6.0)];
    empty.extend(decades(1e-44, 9e-10, 16).flat_map(|s| [s, -s].map(|s| (0.0, s as f32, 1.0))));
    let rule = Rule::new("inverse_lerp_empty_span", 0.0, "a span under 1e-9 gives None, not inf or NaN");
    operation!(types, try_inverse_lerp(a, b, value)).gate(lab, rule, &empty, |_, t| f64::from(t.is_some()));
}

pub(super) fn smoothstep(lab: &mut Lab, types: &Types<Operations>) {
    let operation = Operation::new("smoothstep", types, |subject| subject.smoothstep);
    let Some(smoothstep) = operation.first() else { return };
    let midpoint = lab.metric("smoothstep_midpoint", smoothstep(0.5), Scale::PLAIN);
    lab.check("smoothstep_midpoint", midpoint.near(0.5, absolute(1e-9))).says("smoothstep is half way at t = 0.5");

    // The mean slope over the first or last H is 3H - 2H²; a line's is 1.
    const H: f32 = 1.0 / 256.0;
    let says = "smoothstep leaves 0 and reaches 1 at zero speed";
    let rule = Rule::new("smoothstep_flat_ends", 4.0 * f64::from(H), says);
    operation.gate(lab, rule, &[0.0, H, 1.0 - H, 1.0], |t, y| ((y - t.round()).abs() / H).into());

    let times: Vec<_> = evenly(0.0, 1.0, 51).map(|t| t as f32).collect();
    let rule = Rule::new("smoothstep_curve", 4.0 * EPS, "smoothstep is t²(3 - 2t), to its four roundings");
    operation.gate(lab, rule, &times, |t, y| {
        let t = f64::from(t);
        (f64::from(y) - t * t * (3.0 - 2.0 * t)).abs()
    });
    lab.plot(
        Plot::new("easing", "Linear and smoothstep")
            .x("t", "")
            .y("progress", "")
            .dashed("linear", [(0.0, 0.0), (1.0, 1.0)])
            .line("smoothstep", times.iter().map(|&t| (f64::from(t), f64::from(smoothstep(t))))),
    );
}
