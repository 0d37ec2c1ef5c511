//! The contracts on vectors, angles, quaternions and interpolation.

mod angles;
#[path = "../common/mod.rs"]
mod common;
mod glam_f64;
mod interpolation;
mod quaternions;
mod vectors;

use common::{assert_every_gate_can_fail, passing};
use driftlab::Chapter;

fn contracts() -> [Chapter; 4] {
    use driftlab_chapters::{angles, interpolation, quaternions, vectors};
    [
        Chapter::from(vectors::newest_bundled()),
        Chapter::from(angles::newest_bundled()),
        Chapter::from(quaternions::newest_bundled()),
        Chapter::from(interpolation::newest_bundled()),
    ]
}

#[test]
fn each_bundled_subject_passes_on_its_own() {
    for chapter in contracts() {
        chapter.run_subject("glam", &[]).unwrap().assert_passed();
        // glam lacks nothing in ch06.
        if chapter.id() != "ch06" {
            chapter.run_subject("driftlab-math", &[]).unwrap().assert_passed();
        }
    }
}

#[test]
fn no_pass_and_no_known_failure_is_the_luck_of_a_seed() {
    for chapter in contracts() {
        let default = passing(&chapter, "");
        for seed in ["seed=0", "seed=2", "seed=18446744073709551615"] {
            let outcome = passing(&chapter, seed);
            assert_eq!(outcome.failed_gates(), default.failed_gates(), "{seed}");
        }
    }
}

#[test]
fn every_gate_can_fail() {
    assert_every_gate_can_fail(&contracts());
}

#[test]
fn a_form_of_a_form_goes_through_the_gates() {
    use driftlab_chapters::ops::vectors::DOT_2D;
    use driftlab_chapters::{Subject, vectors};
    let outer = Subject::f32().form("inner", Subject::f32().op(DOT_2D, |(a, b)| a[0] * b[0]));
    let subject = Subject::f32().op(DOT_2D, |(a, b)| a[0] * b[0] + a[1] * b[1]).form("outer", outer);
    let chapter: Chapter = vectors::newest().subject("mine", subject).into();
    let outcome = chapter.run(&[]).unwrap();
    assert!(!outcome.passed());
    assert!(outcome.witness(outcome.failed_gates()[0]).unwrap().starts_with("inner: "));
}
