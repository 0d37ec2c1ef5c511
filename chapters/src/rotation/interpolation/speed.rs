//! How evenly nlerp and slerp turn.

use std::f64::consts::PI;

use driftlab::{Bound, Plot, Scale, stats};
use driftlab_math::rotation::{largest_nlerp_arc, nlerp_error};

use super::rotations::ON_PATH;
use super::{ERROR_BUDGET, SAMPLES, sound};
use crate::engine::inputs::evenly;
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Form, Gate, Quat, Reply, round};
use crate::ops::interpolation as ops;

/// `acos` magnifies the last bit of w near 1, so these deviations move by about 2e-6 with the instruction set.
const STEP_NOISE: Scale = Scale::new("rad").abs(1e-5);

/// Returns the angles between successive samples, from the identity to half a turn about Y, in the subject's precision.
fn steps(interpolate: impl Fn((Quat, Quat, f64)) -> Reply<Quat>, samples: usize) -> Reply<Vec<f64>> {
    let (start, end) = (Exact::IDENTITY.round(), Exact::turn(Exact::Y, round(PI)).round());
    let angle = |t: f64| {
        let [.., w] = interpolate((start, end, round(t)))?;
        Ok(2.0 * libm::acos(w.abs().clamp(0.0, 1.0)))
    };
    let angles = evenly(0.0, 1.0, samples).map(angle).collect::<Reply<Vec<_>>>()?;
    Ok(angles.windows(2).map(|pair| pair[1] - pair[0]).collect())
}

/// Runs the classic experiment on half a turn. If the subject has no nlerp, a correct one is used for the comparison.
pub(super) fn half_turn(bench: &mut Bench) {
    let samples = bench.lab.get(SAMPLES);
    let against_t = |steps: Vec<f64>| evenly(0.0, 1.0, samples).skip(1).zip(steps);

    let own = bench.forms().find_map(|(_, form)| steps(|case| form.call_quietly(ops::NLERP, case), samples).ok());
    let recorded = own.is_some() || bench.shows_experiments();
    let nlerp = own.or_else(|| steps(|(a, b, t)| Ok(sound::nlerp(a, b, t)), samples).ok()).unwrap_or_default();
    let bound = if recorded {
        bench.lab.headline("nlerp_step_std", stats::std_dev(&nlerp), STEP_NOISE).times(0.01)
    } else {
        Bound::from(0.01 * stats::std_dev(&nlerp))
    };
    let mut plot = Plot::new("steps", "Angle turned between samples, over half a turn")
        .x("t", "")
        .y("step", "rad")
        .line("nlerp", against_t(nlerp));

    let measure = |form: &Form| {
        form.note(move || format!("the identity to half a turn about Y, at {samples} even values of t"));
        steps(|case| form.call_quietly(ops::SLERP, case), samples)
    };
    if let Some(slerps) = bench.read(&["constant_speed"], || vec![f64::NAN; 2], measure) {
        let deviations = slerps.map(|steps| stats::std_dev(steps));
        let even = bench.lab.headline("slerp_step_std", deviations.largest(), STEP_NOISE);
        bench
            .hold("constant_speed", even.below(bound), &deviations)
            .says("Slerp's steps are a hundred times more even than nlerp's.");
        plot = plot.line("slerp", against_t(slerps.first().clone()));
    }
    bench.lab.plot(plot);
}

fn tens_of_degrees() -> impl Iterator<Item = f64> + Clone {
    evenly(10.0, 180.0, 18)
}

/// On a short arc w stays near 1, where `acos` would fail a correct slerp, so angles are read with `atan2`.
pub(super) fn arcs(bench: &mut Bench) {
    let angle = |q: Quat| 2.0 * libm::atan2(exact(q).xyz().length(), q[3].abs());
    let (start, times) = (Exact::IDENTITY.round(), evenly(0.0, 1.0, bench.lab.get(SAMPLES)));
    let ends = tens_of_degrees().map(|arc| Exact::turn(Exact::Y, arc.to_radians()).round());
    let cases: Vec<_> = ends.flat_map(|end| times.clone().map(move |t| (start, end, round(t)))).collect();
    let says = "On every arc from 10 to 180 degrees, slerp turns by t times the arc.";
    bench.check(Gate::radians("constant_speed_on_arcs", ON_PATH, says), ops::SLERP, &cases, |(_, end, t), q| {
        (angle(q) - t * angle(end)).abs()
    });
}

/// Finds the arcs on which the cheaper nlerp is accurate enough.
pub(super) fn price_of_nlerp(bench: &mut Bench) {
    let budget = bench.lab.get(ERROR_BUDGET);
    let errors: Vec<_> = tens_of_degrees().map(|arc| nlerp_error(arc.to_radians())).collect();
    bench.lab.metric("nlerp_error_by_arc", &errors[..], Scale::new("rad"));
    bench.lab.metric("largest_nlerp_arc", largest_nlerp_arc(budget).to_degrees(), Scale::new("deg"));
    bench.lab.plot(
        Plot::new("nlerp_error", "How far nlerp strays from slerp")
            .x("arc", "deg")
            .y("worst error", "rad")
            .log_y()
            .marked_line("nlerp", tens_of_degrees().zip(errors))
            .dashed("budget", [(10.0, budget), (180.0, budget)]),
    );
}
