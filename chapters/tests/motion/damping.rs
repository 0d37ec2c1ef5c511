use driftlab_chapters::damping::newest;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_near, assert_refused, passing};

#[test]
fn every_scene_matches_its_forty_digit_value() {
    let outcome = passing(&newest(), "");
    for (key, expected) in [
        ("drag_first_contact_s", 0.461_951_645_627_280),
        ("drag_impact_speed_m_per_s", 4.231_745_643_603_613),
        ("drag_first_peak_m", 0.546_718_765_522_930),
        ("dull_rest_time_s", 1.806_094_563_942_924),
        ("lively_rest_time_s", 8.578_949_178_728_887),
        ("first_crossing_s", 1.239_637_632_524_461),
        ("hop_ratio", 0.8),
        ("piston_contact_s", 0.403_422_815_250_207),
        ("piston_take_off_m_per_s", 4.066_062_254_083_628),
    ] {
        assert_near(&outcome, key, expected, 1e-10);
    }
    assert_near(&outcome, "locked_take_off_m_per_s", 2.4525, 1e-7);
    assert_near(&outcome, "locked_flight_s", 0.5, 1e-7);
}

#[test]
fn the_usual_rule_never_fires_or_fires_in_the_air() {
    let outcome = passing(&newest(), "");
    assert!(outcome.to_json().contains(r#""usual_rule_fires_at_100_hz": false"#));
    assert_near(&outcome, "usual_rule_stop_s", 3.913, 1e-9);
    assert_near(&outcome, "usual_rule_height_m", 0.54e-3, 5e-6);
}

#[test]
fn without_drag_it_is_the_ball_of_ch10() {
    let outcome = passing(&newest(), "b=0");
    assert_near(&outcome, "drag_first_contact_s", 0.451_523_640_985_731, 1e-13);
    assert_near(&outcome, "drag_first_peak_m", 0.64, 1e-13);
    let times = outcome.series("rest_times_s").unwrap();
    let early: Vec<_> = times.iter().map(|time| 4.063_712_768_871_578 - time).collect();
    assert!(early.windows(2).all(|pair| pair[1] > 0.0 && pair[1] < pair[0] / 5.0), "{early:?}");
}

#[test]
fn other_drag_and_gravity_obey_the_equation_of_motion() {
    // Integrating v' = -(g + b·v) over the fall gives: impact speed = g·t - b·y0.
    for (g, b) in [(3.71, 0.3), (9.81, 1e-12), (9.81, 5.0), (24.8, 40.0)] {
        let outcome = passing(&newest(), &format!("g={g} b={b}"));
        let time = outcome.number("drag_first_contact_s").unwrap();
        assert_near(&outcome, "drag_impact_speed_m_per_s", g * time - b, 1e-9);
        assert_near(&outcome, "drag_impact_speed_m_per_s", -g / b * libm::expm1(-b * time), 1e-7);
    }
}

#[test]
fn what_cannot_run_is_refused() {
    for settings in ["dt=1e-9", "rho=0.999999", "b=100 g=0.01 y0=1e4"] {
        assert_refused(&newest(), settings, "step limit");
    }
    assert_refused(&newest(), "y0=0", "no bounce");
    assert_refused(&newest(), "b=-0.1", "cannot be");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_gates_hold_for_any_ball(
        g in (0.5..3.0).prop_map(libm::exp10),
        rho in prop_oneof![1e-4..0.1, 0.1..0.9],
        (y0, v0) in prop_oneof![(1e-3..5.0, -10.0..10.0), (Just(0.0), 0.1..10.0), (Just(0.0), -10.0..-0.1)],
        dt in (-2.0..1.0).prop_map(libm::exp10),
        b in prop_oneof![Just(0.0), (-12.0..0.0).prop_map(libm::exp10), 1.0..30.0],
    ) {
        passing(&newest(), &format!("g={g} rho={rho} y0={y0} v0={v0} dt={dt} b={b}"));
    }
}
