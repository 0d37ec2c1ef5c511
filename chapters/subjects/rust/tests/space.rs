//! Every library through the contracts on coordinates, intersections, transforms and curves.

#![cfg(feature = "adapters")]

use driftlab::Outcome;

const MATRIX_LIBRARIES: [&str; 8] =
    ["glam", "nalgebra", "ultraviolet", "cgmath", "glam-0.20.2", "glam-0.28.0", "glam-0.33.2", "ultraviolet-0.9.0"];

fn run(id: &str, subject: &str) -> Outcome {
    let chapter = driftlab_libraries::all().into_iter().find(|chapter| chapter.id() == id).unwrap();
    chapter.run_subject(subject, &[]).unwrap()
}

/// `gate` fails on `broken`, and is checked and passes on `mended`.
#[track_caller]
fn fixed(id: &str, gate: &str, broken: &str, mended: &str) {
    assert!(run(id, broken).failed_gates().contains(&gate), "{broken} passes {gate}");
    let mended = run(id, mended);
    assert!(mended.witness(gate).is_some() && !mended.failed_gates().contains(&gate), "{gate}");
}

#[test]
fn every_subject_passes_up_to_its_known_failures() {
    let matrices = ["ch01", "ch04"].into_iter().flat_map(|id| MATRIX_LIBRARIES.map(|subject| (id, subject)));
    for (id, subject) in matrices.chain([("ch03", "parry"), ("ch08", "kurbo")]) {
        let outcome = run(id, subject);
        assert!(outcome.passed(), "{id} on {subject}: {:?} {:?}", outcome.failed_gates(), outcome.problems());
    }
}

#[test]
#[cfg(target_feature = "sse2")]
fn the_simd_determinant_of_glam_0_20_2_is_caught() {
    fixed("ch04", "determinant_4x4", "glam-0.20.2", "glam");
}

#[test]
fn bugs_that_glam_has_fixed_are_caught() {
    fixed("ch01", "ortho_off_centre_rh_vk", "glam-0.33.2", "glam");
    fixed("ch01", "frustum_off_centre_lh_dx", "glam-0.33.2", "glam");
    fixed("ch04", "try_inverse_tiny", "glam-0.33.2", "glam");
    fixed("ch04", "number_over_matrix", "glam-0.28.0", "glam");
}

#[test]
fn bugs_that_ultraviolet_has_fixed_are_caught() {
    fixed("ch01", "reversed_rh_vk", "ultraviolet-0.9.0", "ultraviolet");
    for gate in ["similarity_inverse", "similarity_inverse_2d", "compose_2d", "layout_2x2"] {
        fixed("ch04", gate, "ultraviolet-0.9.0", "ultraviolet");
    }
}

#[test]
fn kurbos_length_of_a_single_point_is_caught() {
    let outcome = run("ch08", "kurbo");
    assert!(outcome.failed_gates().contains(&"quadratic_length_single_point"));
    let witness = outcome.witness("quadratic_length_single_point").unwrap();
    assert_eq!(witness, "quadratic_length([[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], 1e-9) = NaN");
}
