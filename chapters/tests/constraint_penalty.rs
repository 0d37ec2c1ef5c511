//! ch13 against the closed forms of a spring, and the published minima of the Thomson problem.

mod common;

use std::f64::consts::PI;

use common::{assert_every_gate_can_fail, passing};
use driftlab_chapters::penalty::newest;

/// Returns the numbers under `keys`, from a run that must pass.
fn measured<const N: usize>(settings: &[&str], keys: [&str; N]) -> [f64; N] {
    let run = passing(&newest(), &settings.join(" "));
    keys.map(|key| run.number(key).unwrap())
}

#[test]
fn faults_prove_that_each_gate_can_fail() {
    assert_every_gate_can_fail(&[newest()]);
}

#[test]
fn any_stiffness_mass_and_gravity_give_the_closed_forms() {
    let corners = [(1e-3, 1e-3, 1e4), (1e-3, 1e6, 1e4), (1e9, 1e-3, 1e-3), (1e9, 1e6, 1e-3)];
    for (k, m, g) in [(100.0, 2.0, 9.81), (7.0, 0.3, 3.71)].into_iter().chain(corners) {
        let settings = [&format!("stiffness={k}"), &format!("mass={m}"), &format!("g={g}"), "charges=2"];
        let keys = ["period_s", "excursion_m", "penetration_m", "sag_m", "blow_up_step_s"];
        let root = f64::sqrt(m / (2.0 * k));
        let expected =
            [(2.0 * PI * root, 1e-6), (root, 1e-6), (root, 1e-6), (m * g / (2.0 * k), 1e-9), (2.0 * root, 5e-4)];
        for (found, (expected, within)) in measured(&settings, keys).into_iter().zip(expected) {
            assert!((found / expected - 1.0).abs() < within, "{settings:?}: {found} for {expected}");
        }
    }
}

#[test]
fn every_count_from_2_to_14_finds_the_published_minimum() {
    let published = [
        0.5,
        1.732050808,
        3.674234614,
        6.474691495,
        9.985281374,
        14.452977414,
        19.675287861,
        25.759986531,
        32.716949460,
        40.596450510,
        49.165253058,
        58.853230612,
        69.306363297,
    ];
    for (count, expected) in (2..).zip(published) {
        let [found] = measured(&[&format!("charges={count}"), &format!("seed={count}")], ["thomson_energy"]);
        assert!((found - expected).abs() < 1e-8, "{count}: {found}");
    }
}

#[test]
fn the_rest_of_the_table_is_met_and_a_count_beyond_it_is_still_gated() {
    for count in 15..=20 {
        let run = newest().run(&[&format!("charges={count}")]).unwrap();
        assert!(run.passed() && run.to_json().contains("\"thomson_energy\": {\"metric\""), "{count}");
    }
    let [energy, tilt] = measured(&["charges=24"], ["thomson_energy", "force_tilt"]);
    assert!((energy - 223.347074052).abs() < 1e-8 && tilt < 1e-8);
}

#[test]
fn a_soft_wall_halves_its_error_for_twice_the_steps() {
    let run = newest().run(&[]).unwrap();
    let [stiffness, depth, steps] =
        ["wall_stiffness", "wall_penetration_m", "soft_wall_steps"].map(|key| run.series(key).unwrap());
    for (index, k) in stiffness.into_iter().enumerate() {
        // Met at 0.8 m/s, and pressed in a further 0.6² / omega² by its motion round the curve.
        let omega = f64::sqrt(2.0 * k);
        assert!((depth[index] * omega / (0.8 + 0.36 / omega) - 1.0).abs() < 0.005, "{k}: {depth:?}");
        assert!((steps[index] / steps[0] / f64::from(1 << index) - 1.0).abs() < 0.005, "{steps:?}");
    }
    assert_eq!(run.number("hard_wall_flights"), Some(3.0));
}
