use driftlab::Chapter;
use driftlab_chapters::ops::bounce::{self as ops, Counted, Step, Steps};
use driftlab_chapters::{Subject, bounce};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_near, assert_refused, passing, run};

fn chapter() -> Chapter {
    bounce::newest_bundled().into()
}

#[test]
fn events_match_the_closed_forms() {
    let outcome = passing(&chapter(), "");
    for (key, expected) in [
        ("first_contact_s", 0.451_523_640_985_731),
        ("second_contact_s", 1.173_961_466_562_9),
        ("third_contact_s", 1.751_911_727_024_636),
        ("rest_time_s", 4.063_712_768_871_578),
        ("event_first_peak_m", 0.64),
        ("interval_ratio", 0.8),
        ("event_contacts", 31.0),
    ] {
        assert_near(&outcome, key, expected, 1e-14);
    }
}

#[test]
fn the_fixed_step_matches_exact_arithmetic_at_each_step_size() {
    let peaks = [0.5886, 0.54936, 0.628_624_8, 0.61803, 0.639_578_646];
    for (dt, peak) in [0.1, 0.05, 0.02, 0.01, 0.001].into_iter().zip(peaks) {
        let outcome = run(&chapter(), &format!("dt={dt}"));
        assert_near(&outcome, "first_peak_m", peak, 1e-12);
        assert_eq!(outcome.failed_gates(), if dt > 0.02 { &["first_peak"][..] } else { &[] });
    }
    assert_near(&run(&chapter(), "dt=0.1"), "max_penetration_m", 0.4715, 1e-12);
}

#[test]
fn the_fixed_step_sinks_loses_energy_and_chatters() {
    let outcome = passing(&chapter(), "");
    assert_near(&outcome, "max_penetration_m", 0.027_468, 1e-12);
    assert!(outcome.number("excess_energy_loss").unwrap() > 0.0);
    assert_near(&outcome, "chatter_speed_m_per_s", 0.0436, 1e-9);
    assert_near(&outcome, "final_speed_m_per_s", 0.0436, 1e-9);
    let heights = outcome.series("height_m").unwrap();
    assert_eq!((heights.len(), heights[0]), (1001, 1.0));
    // After n steps of free fall the ball is g·dt²·n(n + 1)/2 lower.
    assert!((heights[40] - (1.0 - 9.81e-4 * 820.0)).abs() < 1e-14);
}

#[test]
fn compensation_is_worse_on_euler_and_better_on_verlet() {
    let outcome = passing(&chapter(), "");
    assert_near(&outcome, "first_peak_error", -0.034, 5e-4);
    assert_near(&outcome, "euler_first_peak_error", -0.049, 5e-4);
    assert_near(&outcome, "verlet_first_peak_error", -0.000_12, 5e-6);
}

#[test]
fn half_restitution_just_fails() {
    let outcome = run(&chapter(), "rho=0.5");
    assert_eq!(outcome.failed_gates(), ["first_peak"]);
    assert_near(&outcome, "first_peak_error", -0.0504, 5e-5);
}

#[test]
fn other_worlds_and_throws_give_their_own_numbers() {
    // g, y0 and v0, with the speed of impact that they give.
    let mars = (2.0 * 3.71_f64).sqrt();
    for (g, y0, v0, impact) in [
        (3.71, 1.0, 0.0, mars),
        (10.0, 0.8, 3.0, 5.0),
        (10.0, 4.0, -1.0, 9.0),
        (10.0, 0.0, 8.0, 8.0),
        (10.0, 500.0, 0.0, 100.0),
    ] {
        let outcome = passing(&chapter(), &format!("g={g} y0={y0} v0={v0}"));
        let fall = (v0 + impact) / g;
        assert_near(&outcome, "first_contact_s", fall, 1e-13);
        assert_near(&outcome, "event_first_peak_m", 0.32 * impact * impact / g, 1e-12);
        assert_near(&outcome, "rest_time_s", fall + 8.0 * impact / g, 1e-12);
    }
}

#[test]
fn a_tiny_step_keeps_the_record_small() {
    let outcome = passing(&chapter(), "dt=5e-5");
    assert!(outcome.series("height_m").unwrap().len() <= 2001);
    assert_near(&outcome, "height_interval_s", 0.005, 1e-15);
}

#[test]
fn what_cannot_run_is_refused() {
    for settings in ["dt=1e-9", "dt=1e-300", "rho=0.99999999", "rho=0.9999999 y0=1e-9 dt=10"] {
        assert_refused(&chapter(), settings, "step limit");
    }
    for settings in ["y0=0", "rho=1e-200"] {
        assert_refused(&chapter(), settings, "no bounce");
    }
    for settings in ["rho=1", "rho=0", "dt=0", "g=-1", "y0=-1"] {
        assert_refused(&chapter(), settings, "cannot be");
    }
}

#[test]
fn a_subject_that_stops_or_goes_wrong_fails_every_gate() {
    let broken: [fn(Counted) -> Steps; 3] = [
        |_| Box::new(std::iter::empty()),
        |_| Box::new([Step::new(0.64, 0.0); 999].into_iter()),
        |_| Box::new((0..).map(|step| Step::new(if step == 900 { f64::NAN } else { 0.64 }, 0.0))),
    ];
    for simulate in broken {
        let subject = Subject::f64().op(ops::SIMULATE, simulate);
        let chapter: Chapter = bounce::newest().subject("broken", subject).into();
        let special = ["simulate_at_special", "simulate_near_special"];
        let ordinary = ["first_peak", "floor_holds", "no_energy_gain", "elastic_gain"];
        assert_eq!(run(&chapter, "").failed_gates(), [&ordinary[..], &special].concat());
    }
}

#[test]
fn a_ball_that_never_comes_down_has_no_first_peak() {
    let hovering: [fn(Counted) -> Steps; 2] =
        [|_| Box::new(std::iter::repeat(Step::new(0.64, 0.0))), |_| Box::new(std::iter::repeat(Step::new(1.0, 0.0)))];
    for simulate in hovering {
        let subject = Subject::f64().op(ops::SIMULATE, simulate);
        let chapter: Chapter = bounce::newest().subject("hovering", subject).into();
        assert!(run(&chapter, "").failed_gates().contains(&"first_peak"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The step's size decides `first_peak`. Nothing decides the other gates but the solvers.
    #[test]
    fn no_other_gate_depends_on_the_parameters(
        g in (0.0..3.0).prop_map(libm::exp10),
        rho in prop_oneof![1e-4..0.1, 0.1..0.99],
        y0 in (-6.0..2.0).prop_map(libm::exp10),
        v0 in prop_oneof![Just(0.0), -10.0..10.0],
        dt in (-2.0..1.0).prop_map(libm::exp10),
    ) {
        let outcome = run(&chapter(), &format!("g={g} rho={rho} y0={y0} v0={v0} dt={dt}"));
        let failed = outcome.failed_gates();
        prop_assert!(failed.iter().all(|gate| *gate == "first_peak"), "{failed:?}");
    }
}
