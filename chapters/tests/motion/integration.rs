use std::f64::consts::TAU;

use driftlab_chapters::integration::chapter;

use crate::{assert_near, assert_refused, passing};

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
