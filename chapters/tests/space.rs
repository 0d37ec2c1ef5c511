//! The contracts on coordinates, intersections, transforms and curves.

mod common;

use common::{assert_every_gate_can_fail, passing};
use driftlab::Chapter;
use driftlab_chapters::{Decline, Subject, bezier, coordinates, intersections, ops, transforms};
use glam::{Mat4, Vec3};

fn chapters() -> [Chapter; 4] {
    [
        Chapter::from(coordinates::newest_bundled()),
        Chapter::from(intersections::newest_bundled()),
        Chapter::from(transforms::newest_bundled()),
        Chapter::from(bezier::newest_bundled()),
    ]
}

#[test]
fn every_gate_is_tripped_by_a_fault() {
    assert_every_gate_can_fail(&chapters());
}

#[test]
fn the_bounds_hold_whatever_the_seed() {
    for chapter in chapters() {
        passing(&chapter, "");
        for seed in 100..103 {
            passing(&chapter, &format!("seed={seed}"));
        }
        let math = chapter.run_subject("driftlab-math", &[]).unwrap();
        assert!(math.passed() && math.failed_gates().is_empty(), "{:?}", math.failed_gates());
    }
}

#[test]
fn the_ends_of_each_range_pass() {
    for setting in ["distance=1", "distance=1e12"] {
        passing(&Chapter::from(coordinates::newest_bundled()), setting);
    }
    for setting in ["depth=2", "depth=500"] {
        passing(&Chapter::from(transforms::newest_bundled()), setting);
    }
    let curves = [
        "points=[-1e9,1e9,1e9,1e9,-1e9,-1e9,1e9,0]",
        "points=[1e9,1e9,1e9,1e9,1e9,1e9,999999999,1e9]",
        "points=[0,0,0,0,0,0,1e-100,0]",
    ];
    for setting in ["steps=2", "steps=500", "accuracy=1e-11", "accuracy=1e-2"].iter().chain(&curves) {
        passing(&Chapter::from(bezier::newest_bundled()), setting);
    }
}

#[test]
fn arc_lengths_match_independent_figures() {
    let curves = [
        ("points=[0,0,1,3,4,-2,6,1]", 7.051_244_130_083_921),
        ("points=[0,0,0,1,1,1,1,0]", 2.0),
        ("points=[0,0,1,1,0,1,1,0]", 2.0 * 2f64.sqrt() - 1.0),
    ];
    for (points, length) in curves {
        let outcome = passing(&Chapter::from(bezier::newest_bundled()), points);
        assert!((outcome.number("arc_length").unwrap() - length).abs() < 1e-9, "{points}");
    }
}

#[test]
fn steps_by_t_are_as_uneven_as_the_closed_form_says() {
    // Along x = t³, the last of four steps covers 37/64 of the way and the first 1/64.
    let outcome = passing(&Chapter::from(bezier::newest_bundled()), "points=[0,0,0,0,0,0,1,0] steps=4");
    assert!((outcome.number("t_step_ratio").unwrap() - 37.0).abs() < 1e-9);
    assert!((outcome.number("t_step_error").unwrap() - (37.0 / 16.0 - 1.0)).abs() < 1e-9);
}

#[test]
fn a_curve_with_no_length_is_refused() {
    let refusal = Chapter::from(bezier::newest_bundled()).run(&["points=[2,3,2,3,2,3,2,3]"]).unwrap_err().to_string();
    assert!(refusal.contains("`points`") && refusal.contains("move a point"), "{refusal}");
}

#[test]
fn a_hundred_kilometres_out_f32_is_millimetres_wrong() {
    let outcome = passing(&Chapter::from(coordinates::newest_bundled()), "");
    // 1e5 lies between 2^16 and 2^17, where f32s are 2^-7 apart. Each axis of a difference errs by that at most.
    let spacing = 1.0 / 128.0;
    assert_eq!(outcome.number("f32_spacing_m"), Some(spacing));
    assert!((spacing / 4.0..spacing * 3f64.sqrt()).contains(&outcome.number("f32_error_m").unwrap()));
    assert!(outcome.number("floating_origin_error_m").unwrap() < f64::from(f32::EPSILON));
}

#[test]
fn a_subject_with_no_operation_does_not_pass() {
    let empty: Chapter = transforms::newest().subject("none", Subject::f32()).into();
    assert!(!empty.run(&[]).unwrap().passed());
}

#[test]
fn a_slip_in_one_form_fails_the_gate_and_is_named() {
    let sound = Subject::f32().op_f32(ops::transforms::DETERMINANT_2X2, |[[a, c], [b, d]]| a * d - b * c);
    let subject =
        sound.form("packed", Subject::f32().op_f32(ops::transforms::DETERMINANT_2X2, |[[a, c], [b, d]]| a * d + b * c));
    let chapter: Chapter = transforms::newest().subject("mine", subject).into();
    let outcome = chapter.run(&[]).unwrap();
    assert_eq!(outcome.failed_gates(), ["", "_at_special", "_near_special"].map(|end| format!("determinant_2x2{end}")));
    assert!(outcome.witness("determinant_2x2").unwrap().starts_with("packed: "));
}

#[test]
fn a_projection_cannot_pass_by_declining_its_hard_inputs() {
    let choosy = Subject::f32().try_op_f32(ops::coordinates::PERSPECTIVE, |(hand, clip, l)| {
        let wanted = (hand, clip) == (ops::coordinates::Handedness::Right, ops::coordinates::Clip::OpenGl);
        let m = glam::camera::rh::proj::opengl::perspective(l.fov_y, l.aspect, l.near, l.far);
        (wanted && l.fov_y < 3.0).then(|| m.to_cols_array_2d()).ok_or(Decline::Unsupported)
    });
    let chapter: Chapter = coordinates::newest().subject("mine", choosy).into();
    assert_eq!(chapter.run(&[]).unwrap().failed_gates(), ["perspective_rh_gl"]);
}

/// glam's known failures, without the harness.
#[test]
fn glam_overflows_on_huge_matrices() {
    // The inverse of 1e10 times the identity is zero, and the checked one is `Some` of zero.
    // Witness: glam ch04 inverse_huge try_inverse_huge
    let huge = Mat4::IDENTITY * 1e10;
    assert_eq!(huge.inverse(), Mat4::ZERO);
    assert_eq!(huge.try_inverse(), Some(Mat4::ZERO));
    // A scale of 1e21 decomposes to an infinite one.
    // Witness: glam ch04 decompose_huge
    let (scale, ..) = Mat4::from_scale(Vec3::splat(1e21)).to_scale_rotation_translation();
    assert_eq!(scale, Vec3::INFINITY);
}

#[test]
fn a_wrong_query_shows_its_answer_beside_the_right_one() {
    let subject = Subject::f32()
        .op_f32(ops::intersections::RAY_PLANE, |(_, _)| None)
        .op_f32(ops::intersections::RAY_SPHERE, |(_, _)| {
            Some(ops::intersections::Hit { t: 7.0, normal: Some([1.0, 0.0, 0.0]) })
        })
        .op_f32(ops::intersections::CLOSEST_ON_SEGMENT, |(_, _)| [9.0; 3])
        .op_f32(ops::intersections::CLOSEST_BETWEEN_SEGMENTS, |(_, _)| [[0.0, 0.0, 9.0], [0.0, 0.0, 16.0]]);
    let chapter: Chapter = intersections::newest().subject("mine", subject).into();
    let outcome = chapter.run(&[]).unwrap();
    for (gate, ending) in [
        ("ray_plane_special", "gave a miss; it should give t = 2.5, normal [0.0, 1.0, 0.0]"),
        ("ray_sphere_special", "gave t = 7.0, normal [1.0, 0.0, 0.0]; it should give a miss"),
        ("closest_segment_special", "0.0], [1.0, 0.0, 0.0]]; it gave [9.0, 9.0, 9.0]; it should give [1.0, 0.0, 0.0]"),
        ("segment_pair_special", "7.0 apart; it should give a point on each, 2.0 apart"),
    ] {
        let witness = outcome.witness(gate).unwrap();
        assert!(witness.ends_with(ending), "{gate}: {witness}");
    }
}
