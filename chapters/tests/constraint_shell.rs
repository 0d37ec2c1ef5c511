//! ch12 against geometry and the conservation laws.

mod common;

use common::{assert_every_gate_can_fail, passing};
use driftlab_chapters::shell::newest;

#[test]
fn the_defaults_give_the_closed_forms() {
    let outcome = passing(&newest(), "");
    let number = |key| outcome.number(key).unwrap();
    assert_eq!(number("escaped"), 0.0);
    assert!(number("energy_drift") < 1e-10 && number("angular_momentum_drift") < 1e-10);
    assert!((number("chord_m") - 1.6).abs() < 1e-12);
    assert!((number("pressure_ratio") - 1.0).abs() < 0.02);
    assert!((number("slide_speed_m_per_s") - 0.6).abs() < 1e-12);
}

#[test]
fn every_gate_is_tripped_by_a_fault() {
    assert_every_gate_can_fail(&[newest()]);
}

#[test]
fn chords_follow_pythagoras_at_any_size() {
    for (radius, impact, chord) in [
        ("radius=13", "impact=5", 24.0),
        ("radius=1e9", "impact=0", 2e9),
        ("radius=1e-6", "impact=8e-7", 1.2e-6),
        // So nearly grazing that many chords fit in one step.
        ("radius=500001", "impact=500000", 2.0 * f64::sqrt(1_000_001.0)),
    ] {
        let found = passing(&newest(), &format!("{radius} {impact} particles=4")).number("chord_m").unwrap();
        assert!((found / chord - 1.0).abs() < 1e-8, "{radius} {impact}: {found}");
    }
}

#[test]
fn an_inelastic_gas_keeps_the_energy_of_its_motion_along_the_wall() {
    // The share is (distance of the path from the centre / radius)², which averages 2/3 × 3/5 in a ball. Its
    // deviation is 0.26, so 0.05 is four standard errors of 500 particles of unequal energies.
    for restitution in ["restitution=0", "restitution=0.5"] {
        let kept = passing(&newest(), &format!("{restitution} particles=500 dt=40")).number("energy_kept").unwrap();
        assert!((kept - 0.4).abs() < 0.05, "{restitution}: {kept}");
    }
}

#[test]
fn any_restitution_step_and_seed_passes() {
    let restitutions = ["0", "1e-300", "1e-13", "1e-8", "0.01", "0.9", "0.999", "0.999999999999", "1"];
    for (seed, restitution) in restitutions.into_iter().enumerate() {
        for dt in ["dt=0.1", "dt=3", "dt=100"] {
            passing(&newest(), &format!("restitution={restitution} seed={seed} {dt} particles=1"));
        }
    }
    passing(&newest(), "dt=0.002 particles=1 seed=18446744073709551615");
}

#[test]
fn what_cannot_run_is_refused_with_a_remedy() {
    let refusal = |setting| newest().run(&[setting]).unwrap_err().to_string();
    assert_eq!(
        refusal("radius=0.5"),
        "ch12: impact=0.6 with radius=0.5 puts the probe's path outside the shell; set a smaller impact, such as \
         impact=0.25"
    );
    assert!(refusal("impact=1").contains("outside the shell"));
    assert!(refusal("impact=0.9999999").contains("within a millionth of the wall"));
    assert!(refusal("dt=1e-9").contains("`dt` cannot be"));
    for setting in ["dt=1e-4", "particles=100000"] {
        assert!(refusal(setting).contains("limit of 100000000 steps"), "{setting}");
    }
}
