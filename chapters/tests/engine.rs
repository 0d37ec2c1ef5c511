//! What all contracts share: precisions, state, forms, promises and programs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use driftlab::{Chapter, Contract, Outcome};
use driftlab_chapters::ops::coordinates::Handedness;
use driftlab_chapters::{Decline, Subject, Unrounded, ops};
use driftlab_chapters::{bezier, bounce, coordinates, interpolation, intersections, quaternions, vectors};
use glam::{DQuat, DVec3, Quat};

fn run(contract: Contract<Subject>, subject: Subject) -> Outcome {
    Chapter::from(contract.subject("mine", subject)).run(&[]).unwrap()
}

fn slerp((a, b, t): ([f64; 4], [f64; 4], f64)) -> [f64; 4] {
    DQuat::from_array(a).slerp(DQuat::from_array(b), t).into()
}

fn program(contract: Contract<Subject>, words: &str, answer: impl Fn(&[f64]) -> String + Send + 'static) -> Outcome {
    let greeting = format!("driftlab protocol=1 precision=f64 {words}");
    let serve = move |line: &str| answer(&line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<_>>());
    Chapter::from(contract).run_program(&greeting, serve).unwrap()
}

#[test]
fn f32_arithmetic_passes_as_f32_and_fails_as_f64() {
    let with_slerp = |subject: Subject| {
        subject.op_f32(ops::interpolation::SLERP, |(a, b, t)| Quat::from_array(a).slerp(Quat::from_array(b), t).into())
    };
    assert!(run(interpolation::newest(), with_slerp(Subject::f32())).passed());
    assert!(run(interpolation::newest(), with_slerp(Subject::f64())).failed_gates().contains(&"slerp_path"));
}

#[test]
fn an_f64_subject_is_tried_far_past_the_range_of_f32() {
    let overflowing = |v: [f64; 3]| v.map(|x| x / DVec3::from(v).length_squared().powi(2).sqrt().sqrt());
    assert!(run(vectors::newest(), Subject::f32().op(ops::vectors::NORMALIZE, overflowing)).passed());
    assert_eq!(
        run(vectors::newest(), Subject::f64().op(ops::vectors::NORMALIZE, overflowing)).failed_gates(),
        ["normalize"]
    );
}

#[test]
fn a_subject_may_capture_state() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let subject = Subject::f64().op(ops::interpolation::SLERP, move |case| {
        counter.fetch_add(1, Ordering::Relaxed);
        slerp(case)
    });
    assert!(run(interpolation::newest(), subject).passed());
    assert!(calls.load(Ordering::Relaxed) > 1000);
}

#[test]
fn glams_f64_types_fail_only_what_is_known_whatever_the_seed() {
    for chapter in driftlab_chapters::newest()
        .iter()
        .filter(|c| ["ch01", "ch02", "ch04", "ch05", "ch06", "ch07"].contains(&c.id()))
    {
        for settings in [&[][..], &["seed=2"], &["seed=99"]] {
            let outcome = chapter.run_subject("glam-f64", settings).unwrap();
            assert!(outcome.passed(), "{} {settings:?}: {:?}", chapter.id(), outcome.failed_gates());
        }
    }
}

#[test]
fn every_form_goes_through_the_gates_that_are_not_a_bound_on_an_error() {
    use ops::interpolation::{DECAY, SLERP, SMOOTHSTEP, TWEEN};
    let sound = Subject::f64()
        .op(SLERP, slerp)
        .op(SMOOTHSTEP, |t| t * t * (3.0 - 2.0 * t))
        .op(DECAY, |(x, to, rate, dt)| to + (x - to) * (-rate * dt).exp())
        .op(TWEEN, |([a, b], start, ticks, Unrounded(now))| {
            a + (b - a) * ((now - f64::from(start)) / f64::from(ticks)).clamp(0.0, 1.0)
        });
    assert!(run(interpolation::newest(), sound.clone()).passed());
    let slipped = Subject::f64()
        .op(SLERP, |(a, b, t)| DQuat::from_array(a).lerp(DQuat::from_array(b), t).into())
        .op(SMOOTHSTEP, |t| t * t)
        .op(DECAY, |(x, to, rate, dt)| x + (to - x) * rate * dt)
        .op(TWEEN, |([a, _], ..)| a);
    let stuck = Subject::f64().op(ops::bounce::REST_TIME, |_| 0.0).op(ops::bezier::CUBIC_LENGTH, |_| 1.0);
    for (contract, form, gates) in [
        (
            interpolation::newest(),
            slipped,
            &["constant_speed", "smoothstep_midpoint", "decay_any_rate", "tween_any_rate"][..],
        ),
        (bezier::newest(), stuck.clone(), &["arc_length"]),
        (bounce::newest(), stuck, &["rest_time"]),
    ] {
        let outcome = run(contract, sound.clone().form("packed", form));
        for gate in gates {
            assert!(outcome.failed_gates().contains(gate), "{gate}");
            assert!(outcome.witness(gate).unwrap().starts_with("packed: "), "{gate}");
        }
    }
}

#[test]
fn a_negative_step_is_asked_only_of_those_who_promise_it() {
    let forwards_only = Subject::f32().op(ops::quaternions::ROTATE_TOWARDS, |(a, b, step)| {
        let arc = DQuat::from_array(a).normalize().angle_between(DQuat::from_array(b).normalize());
        if step >= arc { b } else { slerp((a, b, step.max(0.0) / arc)) }
    });
    let fails = |subject| run(quaternions::newest(), subject).failed_gates().contains(&"rotate_towards_away");
    assert!(!fails(forwards_only.clone()));
    assert!(fails(forwards_only.promise(ops::quaternions::NEGATIVE_STEPS, true)));
}

#[test]
fn a_subject_may_lack_a_handedness_but_not_its_hard_inputs() {
    let look = |only_near: bool| {
        Subject::f64().try_op(ops::coordinates::LOOK_AT, move |(hand, gaze)| {
            if hand == Handedness::Left || only_near && gaze.eye[0].abs() > 100.0 {
                return Err(Decline::Unsupported);
            }
            Ok(glam::dcamera::rh::view::look_at_mat4(gaze.eye.into(), gaze.target.into(), gaze.up.into())
                .to_cols_array_2d())
        })
    };
    let outcome = run(coordinates::newest(), look(false));
    assert!(
        outcome.passed() && outcome.number("look_at_rh_eps").is_some() && outcome.number("look_at_lh_eps").is_none()
    );
    assert_eq!(run(coordinates::newest(), look(true)).failed_gates(), ["look_at_rh"]);
}

#[test]
fn a_program_may_give_t_without_a_normal() {
    let cast = |scale: f64| {
        program(intersections::newest(), "intersections.ray_plane", move |numbers| {
            let [origin, direction, point, normal] = [0, 3, 6, 9].map(|i| DVec3::from_slice(&numbers[i..]));
            let t = (point - origin).dot(normal) / direction.dot(normal);
            if t >= 0.0 && t.is_finite() { (t * scale).to_string() } else { "none".into() }
        })
    };
    assert!(cast(1.0).passed());
    assert!(cast(1.0 + 1e-9).failed_gates().contains(&"ray_plane"));
}

#[test]
fn an_error_or_a_refusal_that_is_not_allowed_fails_with_its_input() {
    for (answer, words) in [("error no luck", "no luck"), ("none", "does not allow")] {
        let outcome = program(vectors::newest(), "vectors.dot", |_| answer.into());
        assert_eq!(outcome.failed_gates(), ["dot", "dot_at_special", "dot_near_special"]);
        let witness = outcome.witness("dot").unwrap();
        assert!(witness.starts_with("dot([") && witness.contains(words), "{witness}");
    }
}

#[test]
fn a_promise_with_a_wrong_value_is_named() {
    let outcome = program(vectors::newest(), "vectors.dot vectors.negative_steps=maybe", |_| "0".into());
    assert!(!outcome.passed() && outcome.problems()[0].contains("vectors.negative_steps=maybe"));
}

#[test]
fn an_engine_gets_a_count_of_steps() {
    let outcome = program(bounce::newest(), "bounce.simulate", |numbers| {
        let &[gravity, restitution, mut y, mut v, dt, steps] = numbers else { panic!("{numbers:?}") };
        let mut answer = steps.to_string();
        for _ in 0..steps as usize {
            v -= gravity * dt;
            y += v * dt;
            if y <= 0.0 {
                (y, v) = (0.0, -restitution * v);
            }
            answer += &format!(" {y} {v} 0");
        }
        answer
    });
    assert!(outcome.passed(), "{:?}", outcome.problems());
    assert!((outcome.number("first_peak_m").unwrap() - 0.64).abs() < 0.03);
}

#[test]
fn a_subject_of_the_users_records_only_its_own_metrics() {
    let own = run(interpolation::newest(), Subject::f64().op(ops::interpolation::SLERP, slerp));
    let bundled = Chapter::from(interpolation::newest_bundled()).run(&[]).unwrap();
    for key in ["nlerp_step_std_rad", "largest_nlerp_arc_deg", "per_frame_lerp_frames"] {
        assert!(bundled.number(key).is_some() && own.number(key).is_none(), "{key}");
    }
}

#[test]
fn a_program_can_have_another_precision_in_one_chapter() {
    let dot = |x: &[f64]| ((x[0] * x[3] + x[1] * x[4] + x[2] * x[5]) as f32).to_string();
    assert!(program(vectors::newest(), "vectors.dot vectors.precision=f32", dot).passed());
    assert!(!program(vectors::newest(), "vectors.dot", dot).passed());
}

#[test]
fn a_subject_can_rule_out_what_its_docs_do_and_keeps_the_main_gates() {
    use ops::vectors::{LERP, LERP_EXTRAPOLATES, SLERP, SLERP_EXTRAPOLATES, SLERP_TAKES_OPPOSITES};
    let refuse = |is_refused: bool| if is_refused { Err(Decline::Error("out of range".into())) } else { Ok(()) };
    let strict = Subject::f32()
        .try_op(LERP, move |(a, b, t)| {
            refuse(!(0.0..=1.0).contains(&t)).map(|()| DVec3::from(a).lerp(b.into(), t).into())
        })
        .try_op(SLERP, move |(a, b, t)| {
            refuse(!(0.0..=1.0).contains(&t) || DVec3::from(a).dot(b.into()) < -0.9999)?;
            Ok(DVec3::from(a).slerp(b.into(), t).into())
        });
    let failed = run(vectors::newest(), strict.clone());
    assert!(["lerp", "slerp_extrapolation", "slerp_opposite"].iter().all(|gate| failed.failed_gates().contains(gate)));
    let ruled_out = [LERP_EXTRAPOLATES, SLERP_EXTRAPOLATES, SLERP_TAKES_OPPOSITES];
    let outcome =
        run(vectors::newest(), ruled_out.into_iter().fold(strict, |subject, promise| subject.promise(promise, false)));
    assert!(outcome.assert_passed().witness("lerp").is_some() && outcome.witness("slerp").is_some());

    let as_given = Subject::f32().op(ops::interpolation::SLERP, |case @ (a, b, _)| {
        if DQuat::from_array(a).dot(DQuat::from_array(b)) < -1e-6 { [f64::NAN; 4] } else { slerp(case) }
    });
    assert!(!run(interpolation::newest(), as_given.clone()).passed());
    run(interpolation::newest(), as_given.promise(ops::interpolation::SLERP_TAKES_SHORT_WAY, false)).assert_passed();
}

#[test]
fn failures_are_listed_by_operation_with_wrong_answers_first() {
    use ops::vectors::{ANGLE, DOT, NORMALIZE};
    let subject = Subject::f32()
        .op(DOT, |(a, b)| DVec3::from(a).dot(b.into()) * 1.0001)
        .op(NORMALIZE, |v| v.map(|x| x / DVec3::from(v).length().max(1e-10)))
        .op(ANGLE, |(a, b)| if a == b { f64::NAN } else { DVec3::from(a).angle_between(b.into()) });
    let text = run(vectors::newest(), subject).to_string();
    let headings: Vec<_> = text.lines().skip(1).filter(|line| !line.starts_with("   ")).map(str::trim).collect();
    assert_eq!(headings, ["angle: a wrong answer", "dot: a loss of precision", "normalize: a limit of range"]);
    // The simplest witness is an axis with itself.
    let witness = text.lines().nth(4).unwrap();
    let mut axes = DVec3::AXES.iter().map(DVec3::to_array);
    assert!(axes.any(|axis| witness.ends_with(&format!("angle({axis:?}, {axis:?}) = NaN"))), "{text}");
}

#[test]
fn an_operation_that_is_never_answered_fails() {
    let subject = Subject::f64().op(ops::vectors::LENGTH, |v| DVec3::from(v).length());
    let outcome = run(vectors::newest(), subject.try_op(ops::vectors::DOT, |_| Err(Decline::Unsupported)));
    assert!(outcome.problems()[0].contains("lists vectors.dot, but never answered"), "{outcome}");
}
