//! How evenly nlerp and slerp turn.

use std::f32::consts::PI;

use driftlab::{Lab, Plot, Scale, stats};
use driftlab_math::rotation::{largest_nlerp_arc, nlerp_error};

use super::rotations::ON_PATH;
use super::{ERROR_BUDGET, Operations, SAMPLES, subjects};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{Rule, Types};
use crate::rotation::inputs::{Quat, evenly};

/// `acos` magnifies the last bit of w near 1, so these deviations move by about 2e-6 with the instruction set.
const STEP_NOISE: Scale = Scale::new("rad").abs(1e-5);

/// The angles between successive samples, from the identity to half a turn about Y, as `f32` has it.
fn steps(interpolate: fn(Quat, Quat, f32) -> Quat, samples: usize) -> Vec<f64> {
    let (start, end) = (Exact::IDENTITY.round(), Exact::turn(Exact::Y, PI.into()).round());
    let angle = |t: f64| {
        let [.., w] = interpolate(start, end, t as f32);
        2.0 * libm::acos(f64::from(w).abs().clamp(0.0, 1.0))
    };
    let angles: Vec<_> = evenly(0.0, 1.0, samples).map(angle).collect();
    angles.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The classic experiment. A subject without an nlerp is compared with a sound one.
pub(super) fn half_turn(lab: &mut Lab, subject: &Operations) {
    let samples = lab.get(SAMPLES);
    let against_t = |steps: Vec<f64>| evenly(0.0, 1.0, samples).skip(1).zip(steps);

    let nlerp = steps(subject.nlerp.unwrap_or(subjects::nlerp), samples);
    let uneven = lab.headline("nlerp_step_std", stats::std_dev(&nlerp), STEP_NOISE);
    let mut plot = Plot::new("steps", "Angle turned between samples, over half a turn")
        .x("t", "")
        .y("step", "rad")
        .line("nlerp", against_t(nlerp));

    if let Some(slerp) = subject.slerp.map(|slerp| steps(slerp, samples)) {
        let even = lab.headline("slerp_step_std", stats::std_dev(&slerp), STEP_NOISE);
        lab.check("constant_speed", even.below(uneven.times(0.01)))
            .says("slerp's steps are a hundred times more even than nlerp's")
            .witness(format!("the identity to half a turn about Y, at {samples} even values of t"));
        plot = plot.line("slerp", against_t(slerp));
    }
    lab.plot(plot);
}

fn tens_of_degrees() -> impl Iterator<Item = f64> + Clone {
    evenly(10.0, 180.0, 18)
}

/// On a short arc w stays near 1, where `acos` would fail a correct slerp, so angles are read with `atan2`.
pub(super) fn arcs(lab: &mut Lab, types: &Types<Operations>) {
    let angle = |q: Quat| 2.0 * libm::atan2(exact(q).xyz().length(), exact(q).w.abs());
    let (start, times) = (Exact::IDENTITY.round(), evenly(0.0, 1.0, lab.get(SAMPLES)));
    let ends = tens_of_degrees().map(|arc| Exact::turn(Exact::Y, arc.to_radians()).round());
    let cases: Vec<_> = ends.flat_map(|end| times.clone().map(move |t| (start, end, t as f32))).collect();
    let says = "on every arc from 10 to 180 degrees, the angle turned is t times the arc";
    operation!(types, slerp(a, b, t)).gate(
        lab,
        Rule::radians("constant_speed_on_arcs", ON_PATH, says),
        &cases,
        |(_, end, t), q| (angle(q) - f64::from(t) * angle(end)).abs(),
    );
}

/// When the cheaper nlerp will do.
pub(super) fn price_of_nlerp(lab: &mut Lab) {
    let budget = lab.get(ERROR_BUDGET);
    let errors: Vec<_> = tens_of_degrees().map(|arc| nlerp_error(arc.to_radians())).collect();
    lab.metric("nlerp_error_by_arc", &errors[..], Scale::new("rad"));
    lab.metric("largest_nlerp_arc", largest_nlerp_arc(budget).to_degrees(), Scale::new("deg"));
    lab.plot(
        Plot::new("nlerp_error", "How far nlerp strays from slerp")
            .x("arc", "deg")
            .y("worst error", "rad")
            .log_y()
            .marked_line("nlerp", tens_of_degrees().zip(errors))
            .dashed("budget", [(10.0, budget), (180.0, budget)]),
    );
}
