use driftlab::Chapter;
use driftlab_chapters::ops::angles::{self as ops, Order};
use driftlab_chapters::{Subject, angles};
use glam::{EulerRot, Quat, Vec3};

#[test]
fn only_the_declared_orders_are_tried_and_none_is_no_pass() {
    let run = |operations| Chapter::from(angles::newest().subject("mine", operations)).run(&[]).unwrap();
    let yaw_pitch_roll =
        Subject::f32().op_f32(ops::FROM_EULER, |(_, [a, b, c])| Quat::from_euler(EulerRot::YXZ, a, b, c).into());
    run(yaw_pitch_roll.clone().promise(ops::EULER_ORDERS, vec![Order::YXZ])).assert_passed();
    assert_eq!(run(yaw_pitch_roll.clone()).failed_gates()[0], "from_euler");
    assert!(!run(yaw_pitch_roll.promise(ops::EULER_ORDERS, vec![])).passed());
}

/// XYZ (0.75, 1.570794, 0.25) comes back over 0.005 rad off.
/// Witness: glam ch05 to_euler_pole_precision
#[test]
fn glam_loses_a_degree_beside_a_pole() {
    let q = Quat::from_euler(EulerRot::XYZ, 0.75, 1.570_794, 0.25);
    let (a, b, c) = q.to_euler(EulerRot::XYZ);
    let miss = (Quat::from_euler(EulerRot::XYZ, a, b, c) * Vec3::X).distance(q * Vec3::X);
    assert!(miss > 0.005, "{miss}");
}
