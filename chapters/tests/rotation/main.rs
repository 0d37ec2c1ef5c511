//! The contracts on vectors, angles, quaternions and interpolation.

mod angles;
mod interpolation;
mod vectors;

use driftlab::{Chapter, Outcome};

#[track_caller]
fn assert_passes(outcome: &Outcome, context: &str) {
    let failures: Vec<_> =
        outcome.failed_gates().into_iter().map(|gate| (gate, outcome.witness(gate))).collect();
    assert!(outcome.passed(), "{context}: {:?} {failures:#?}", outcome.problems());
}

/// Both bundled subjects pass, and another seed fails the same gates: no known failure is luck.
#[track_caller]
fn assert_subjects_pass(chapter: &Chapter) {
    let default = chapter.run(&[]).unwrap();
    assert_passes(&default, "the default subject");
    for subject in ["glam", "driftlab-math"] {
        assert_passes(&chapter.run_subject(subject, &[]).unwrap(), subject);
    }
    for seed in ["seed=0", "seed=2", "seed=18446744073709551615"] {
        let outcome = chapter.run(&[seed]).unwrap();
        assert_passes(&outcome, seed);
        assert_eq!(outcome.failed_gates(), default.failed_gates(), "{seed}");
    }
}

#[track_caller]
fn assert_proven(chapter: &Chapter) {
    let proof = chapter.prove().unwrap();
    assert!(proof.holds(), "{proof}");
}
