use driftlab::Chapter;
use driftlab_chapters::ops::interpolation::{self as ops};
use driftlab_chapters::{Subject, interpolation};
use glam::{FloatExt, Quat, Vec4};

use crate::passing;

fn chapter() -> Chapter {
    interpolation::newest_bundled().into()
}

#[test]
fn passes_over_the_range_of_each_parameter() {
    for setting in ["samples=11", "samples=200", "samples=501", "error_budget=1e-6", "error_budget=1"] {
        passing(&chapter(), setting);
    }
}

#[test]
fn matches_the_reference_figures() {
    let outcome = chapter().run(&[]).unwrap();
    let number = |key| outcome.number(key).unwrap();
    assert_eq!([number("samples"), number("smoothstep_midpoint")], [101.0, 0.5]);
    // Exact arithmetic, then the C# run; f32 rounding moves the figure by some 1e-8.
    for nlerp in [0.006_429_865_8, 0.006_429_866_664_812_347] {
        assert!((number("nlerp_step_std_rad") - nlerp).abs() < 5e-8);
    }
    // Rounding noise: 3.0e-7 in C#, 2.8e-7 on glam's scalar path and 2.2e-6 on its SSE2 one.
    assert!((1e-7..3e-6).contains(&number("slerp_step_std_rad")));

    assert_eq!(number("per_frame_lerp_frames"), 44.0);
    let arrivals = outcome.series("per_frame_lerp_arrival_s").unwrap();
    let milliseconds: Vec<_> = arrivals.iter().map(|time| (time * 1e3).round()).collect();
    assert_eq!(milliseconds, [1467.0, 733.0, 306.0]);
    assert_eq!(outcome.series("tween_arrival_s").unwrap(), [1.0; 3]);
}

#[test]
fn a_slerp_alone_gets_the_speed_gates_and_the_contract() {
    let run = |operations| Chapter::from(interpolation::newest().subject("mine", operations)).run(&[]).unwrap();
    let sound = Subject::f32().op_f32(ops::SLERP, |(a, b, t)| Quat::from_array(a).slerp(Quat::from_array(b), t).into());
    run(sound).assert_passed();

    let chord = Subject::f32().op_f32(ops::SLERP, |(a, b, t)| Quat::from_array(a).lerp(Quat::from_array(b), t).into());
    let outcome = run(chord.clone());
    for gate in ["constant_speed", "constant_speed_on_arcs", "slerp_path", "slerp_extrapolation"] {
        assert!(outcome.failed_gates().contains(&gate), "{gate}");
    }
    assert!(!run(chord.promise(ops::SLERP_EXTRAPOLATES, false)).failed_gates().contains(&"slerp_extrapolation"));
    assert!(!run(Subject::f32()).passed());
}

/// `lerp(0.1, 0.1, 0.1)` is not 0.1.
/// Witness: glam ch07 lerp_equal_ends
#[test]
fn glams_lerp_moves_between_equal_ends() {
    assert_ne!(FloatExt::lerp(0.1f32, 0.1, 0.1), 0.1);
}

/// The short way round in `f32`: `on_arc(a, b, angle, t)`, or an nlerp where the dot product is above `cut_off`.
fn hand_written(
    (a, b, t): ([f32; 4], [f32; 4], f32),
    cut_off: f32,
    on_arc: fn(Vec4, Vec4, f32, f32) -> Vec4,
) -> [f32; 4] {
    let (a, b) = (Vec4::from(a), Vec4::from(b));
    let b = if a.dot(b) < 0.0 { -b } else { b };
    let q = if a.dot(b) > cut_off { a.lerp(b, t).normalize() } else { on_arc(a, b, a.dot(b).acos(), t) };
    q.into()
}

#[test]
fn the_usual_ways_to_write_slerp_fail_only_for_a_wide_cut_off() {
    fn sines(a: Vec4, b: Vec4, angle: f32, t: f32) -> Vec4 {
        (a * ((1.0 - t) * angle).sin() + b * (t * angle).sin()) / angle.sin()
    }
    fn basis(a: Vec4, b: Vec4, angle: f32, t: f32) -> Vec4 {
        (a * (t * angle).cos() + (b - a * a.dot(b)).normalize() * (t * angle).sin()).normalize()
    }
    let check = |slerp: fn(_) -> _, fails: &[&str]| {
        let chapter = Chapter::from(interpolation::newest().subject("mine", Subject::f32().op_f32(ops::SLERP, slerp)));
        for seed in 0..8 {
            assert_eq!(chapter.run(&[&format!("seed={seed}")]).unwrap().failed_gates(), fails);
        }
    };
    check(|case| hand_written(case, 1.0 - 1e-6, sines), &[]);
    check(|case| hand_written(case, 0.9995, sines), &["slerp_far_extrapolation"]);
    check(|case| hand_written(case, 0.9995, basis), &["slerp_far_extrapolation"]);
}
