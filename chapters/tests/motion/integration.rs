use std::f64::consts::TAU;

use driftlab::{Chapter, Outcome};
use driftlab_chapters::Subject;
use driftlab_chapters::integration;
use driftlab_chapters::ops::integration::{self as ops, Body, Forces};
use driftlab_math::motion::integrate::{Integrator, State};
use glam::DVec2;

use crate::{assert_near, assert_refused, passing, run};

fn chapter() -> Chapter {
    integration::newest_bundled().into()
}

#[test]
fn the_orders_are_one_one_two_and_four() {
    let outcome = passing(&chapter(), "");
    for system in ["spring", "orbit", "driven"] {
        for (method, order) in [("explicit", 1), ("semi_implicit", 1), ("verlet", 2), ("rk4", 4)] {
            assert_near(&outcome, &format!("{system}_{method}_order"), order.into(), 0.1);
        }
    }
    assert_near(&outcome, "whole_period_order", 2.0, 0.1);
}

#[test]
fn a_spring_fills_the_band_that_theory_gives_it() {
    let (outcome, h) = (passing(&chapter(), ""), TAU / 100.0);
    // Samples are h apart in phase, so they come within h² of the band's edge.
    for (method, band) in [("semi_implicit", h / (2.0 - h)), ("verlet", h * h / 4.0)] {
        assert_near(&outcome, &format!("spring_{method}_energy_error"), band, band * h * h);
    }
    assert_near(&outcome, "explicit_gain_per_period", libm::pow(1.0 + h * h, 100.0) - 1.0, 1e-12);
    assert!(outcome.number("orbit_rk4_energy_gain").unwrap() < 0.0);
}

#[test]
fn the_gates_hold_across_the_ranges() {
    for settings in [
        "omega=1e-3 eccentricity=0 periods=4",
        "omega=1e3 eccentricity=0.7 periods=4 steps_per_period=1000",
        "eccentricity=0.1 periods=400 steps_per_period=40",
        "eccentricity=0.5 periods=4 steps_per_period=5000",
    ] {
        passing(&chapter(), settings);
    }
}

#[test]
fn a_run_past_the_step_limit_is_refused() {
    assert_refused(&chapter(), "periods=100000 steps_per_period=2000", "step limit");
}

/// The path by `method`, with the state passed through `store` after each step.
fn path(
    method: Integrator,
    store: fn(DVec2) -> DVec2,
    (forces, start, dt, steps): (Forces, Body, f64, u32),
) -> Vec<Body> {
    let force = |time, x: DVec2, v: DVec2| DVec2::from(forces.acceleration(time, x.into(), v.into()));
    let mut state = State::new(DVec2::from(start.position), DVec2::from(start.velocity));
    let step = |step| {
        let next = method.step(state, f64::from(step) * dt, dt, force);
        state = State::new(store(next.position), store(next.velocity));
        Body { position: state.position.into(), velocity: state.velocity.into() }
    };
    (0..steps).map(step).collect()
}

fn judge(subject: Subject) -> Outcome {
    run(&Chapter::from(integration::newest().subject("mine", subject)), "")
}

const ORDER_GATES: [&str; 4] = ["spring_order", "orbit_order", "drive_order", "drag_order"];
const IN_F32: fn(DVec2) -> DVec2 = |vector| vector.as_vec2().as_dvec2();

#[test]
fn each_method_keeps_its_own_promises_and_no_higher_order_in_both_precisions() {
    use Integrator::{ExplicitEuler, Rk4, SemiImplicitEuler, VelocityVerlet};
    for (method, order, symplectic) in
        [(ExplicitEuler, 1, false), (SemiImplicitEuler, 1, true), (VelocityVerlet, 2, true), (Rk4, 4, false)]
    {
        for (subject, store) in [(Subject::f32(), IN_F32), (Subject::f64(), |vector| vector)] {
            let subject = subject.op(ops::INTEGRATE, move |run| path(method, store, run));
            let honest = subject.promise(ops::ORDER, order).promise(ops::SYMPLECTIC, symplectic);
            assert_eq!(judge(honest.clone()).failed_gates(), [""; 0], "{method:?} {honest:?}");
            assert_eq!(judge(honest.promise(ops::ORDER, order + 1)).failed_gates(), ORDER_GATES, "{method:?}");
        }
    }
}

#[test]
fn rk4_that_stores_f32_does_not_pass_for_f64() {
    let subject = Subject::f64().op(ops::INTEGRATE, |run| path(Integrator::Rk4, IN_F32, run));
    assert_eq!(judge(subject.promise(ops::ORDER, 4)).failed_gates(), ORDER_GATES);
}

#[test]
fn a_short_path_or_a_nan_fails_with_its_cause() {
    let short = Subject::f64().op(ops::INTEGRATE, |_| Vec::new());
    let lost = Subject::f64()
        .op(ops::INTEGRATE, |(_, start, _, steps)| vec![Body { velocity: [f64::NAN; 2], ..start }; steps as usize]);
    for (subject, cause) in [(short, "0 bodies for 2 steps"), (lost, "step 1 ends at")] {
        let outcome = judge(subject);
        let special = ["integrate_at_special", "integrate_near_special"];
        assert_eq!(outcome.failed_gates(), [&ORDER_GATES[..], &special].concat());
        assert!(outcome.witness("drag_order").unwrap().contains(cause));
    }
}
