//! Other libraries in the contracts on vectors, angles, quaternions and interpolation.

#![cfg(feature = "adapters")]

mod witnesses;

use driftlab::Outcome;

const CHAPTERS: [&str; 4] = ["ch02", "ch05", "ch06", "ch07"];
const SUBJECTS: [&str; 8] =
    ["glam", "glam-0.20.2", "glam-0.28.0", "glam-0.33.2", "nalgebra", "cgmath", "ultraviolet", "ultraviolet-0.9.0"];

fn run(chapter: &str, subject: &str, settings: &[&str]) -> Outcome {
    let chapter = driftlab_libraries::all().into_iter().find(|c| c.id() == chapter).unwrap();
    chapter.run_subject(subject, settings).unwrap()
}

#[test]
fn every_subject_fails_its_known_failures_and_no_more_on_any_seed() {
    for chapter in CHAPTERS {
        for subject in SUBJECTS {
            let outcome = run(chapter, subject, &[]);
            let failed = outcome.failed_gates();
            assert!(outcome.passed(), "{chapter} {subject}: {failed:?} {:?}", outcome.problems());
            assert!(failed.iter().all(|gate| outcome.witness(gate).is_some()), "{chapter} {subject}");
            assert_eq!(run(chapter, subject, &["seed=2"]).failed_gates(), failed, "{chapter} {subject}");
        }
    }
}

#[test]
fn a_shipped_bug_fails_its_release_and_not_the_one_that_fixed_it() {
    for (chapter, gate, subject, fixed) in [
        ("ch02", "lerp_ends", "glam-0.28.0", Some("glam")),
        ("ch02", "angle_rescaled", "glam-0.33.2", Some("glam")),
        ("ch02", "rotate_towards_parallel_2d", "glam-0.28.0", Some("glam")),
        ("ch02", "rotate_towards_opposite", "glam", None),
        ("ch02", "try_normalize_tiny", "glam", None),
        ("ch05", "euler_round_trip", "glam-0.20.2", Some("glam")),
        ("ch05", "to_euler_range", "glam-0.28.0", Some("glam")),
        ("ch05", "matrix_from_euler", "ultraviolet-0.9.0", Some("ultraviolet")),
        ("ch05", "euler_round_trip", "nalgebra", None),
        ("ch05", "to_euler_near_pole", "cgmath", None),
        ("ch06", "to_axis_angle_small", "glam-0.20.2", Some("glam")),
        ("ch06", "rotate_towards_arrives", "glam-0.28.0", Some("glam")),
        ("ch06", "rotate_towards_away", "glam-0.33.2", Some("glam")),
        ("ch07", "slerp_negated_end", "glam-0.20.2", Some("glam")),
        ("ch07", "slerp_far_extrapolation", "glam-0.28.0", Some("glam")),
        ("ch07", "slerp_short_way", "ultraviolet-0.9.0", Some("ultraviolet")),
        ("ch07", "lerp_ends", "glam-0.33.2", Some("glam")),
    ] {
        assert!(run(chapter, subject, &[]).failed_gates().contains(&gate), "{subject} {gate}");
        if let Some(newest) = fixed {
            let outcome = run(chapter, newest, &[]);
            // Only a gate that was checked has a witness.
            assert!(outcome.witness(gate).is_some(), "{newest} lacks {gate}");
            assert!(!outcome.failed_gates().contains(&gate), "{newest} {gate}");
        }
    }
}
