//! Rotations that people type in: right angles, half turns, and turns between the axes. None depends on the seed.

use std::f64::consts::{PI, TAU};

use super::arcs::{Arc, ON_ARC, off_arc};
use super::conversions::off_axis_angle;
use crate::engine::inputs::{negated, neighbours};
use crate::engine::lattice::{axes, compass, right_angle_turns, whole_vectors};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Gate, Matrix, Precision, Quat, eps};
use crate::ops::quaternions as ops;

pub(super) fn measure(bench: &mut Bench) {
    arcs(bench, "arc", ops::ARC);
    arcs(bench, "arc_2d", ops::ARC_2D);
    mesh_normals(bench);
    conversions(bench);
    sameness(bench);
}

fn arcs<const N: usize>(bench: &mut Bench, name: &str, arc: Arc<N>) {
    let mut cases = Vec::new();
    for from in axes::<N>() {
        let others = compass::<N>().into_iter().filter(|&to| from.dot(to).abs() < 0.9);
        cases.extend(others.map(|to| (from.round(), to.round())));
    }
    let says = "From every axis to every other axis and diagonal, the arc is the smallest turn.";
    bench.check(Gate::radians(format!("{name}_axes"), ON_ARC, says), arc, &cases, off_arc);

    let opposite = |corner: &str, says| {
        Gate::radians(format!("{name}_{corner}"), COARSE, says).noisy().given(ops::ARC_TAKES_OPPOSITES)
    };
    let cases: Vec<_> = compass::<N>().into_iter().map(|from| (from.round(), (-from).round())).collect();
    let says = "Between the ends of every axis and diagonal, the arc is a half turn or a refusal.";
    bench.check(opposite("opposite_axes", says), arc, &cases, off_arc);

    // After normalising, an opposite vector may be a little short or long, and a little to one side.
    let mut cases = Vec::new();
    for from in axes::<N>() {
        let side = axes::<N>().into_iter().find(|side| side.dot(from) == 0.0).expect("there is another axis");
        for length in [1.0 - eps(), 1.0 - eps() / 2.0, 1.0, 1.0 + eps()] {
            cases.extend([0.0, 0.5, -8.0].map(|off| (from.round(), (side * (off * eps()) - from * length).round())));
        }
    }
    let says = "Between an axis and a vector that is opposite but for rounding, the arc is a half turn or a refusal.";
    bench.check(opposite("rounded_opposite", says), arc, &cases, off_arc);
}

/// A mesh stores its normals in `f32`, so in `f64` their cosine with their opposite is far from -1. The bound is that
/// of `f32` for every subject.
fn mesh_normals(bench: &mut Bench) {
    let normals =
        whole_vectors::<3>(&[0.0, 1.0, -2.0]).into_iter().map(|v| exact(v).unit().array().map(|x| f64::from(x as f32)));
    let cases: Vec<_> = normals.map(|normal| (normal, negated(normal))).collect();
    let says = "Between opposite unit vectors that were stored in f32, the arc is a half turn or a refusal.";
    let gate = Gate::radians("arc_opposite_normals", Precision::F32.during(|| COARSE.value()), says);
    bench.check(gate.noisy().given(ops::ARC_TAKES_OPPOSITES), ops::ARC, &cases, off_arc);
}

/// Returns rotations that make each component the largest, with every pattern of signs. Some lie where two components
/// are equal or where the trace is zero, which is where a conversion changes its branch.
fn branches() -> Vec<Exact> {
    let mut turns = Vec::new();
    for signs in whole_vectors::<3>(&[1.0, -1.0]) {
        for sizes in [[7.0, 2.0, 3.0], [3.0, 7.0, 2.0], [2.0, 3.0, 7.0], [5.0, 5.0, 1.0], [1.0, 5.0, 5.0]] {
            let axis = exact([0, 1, 2].map(|i| signs[i] * sizes[i])).unit();
            turns.extend([1.0, TAU / 3.0, 2.8].map(|angle| Exact::turn(axis, angle)));
        }
    }
    turns
}

fn conversions(bench: &mut Bench) {
    let turns = right_angle_turns();
    let matrices = |turns: &[Exact]| -> Vec<Matrix<3>> { turns.iter().map(|turn| turn.matrix()).collect() };
    let (right_angles, branches) = (matrices(&turns), matrices(&branches()));
    for (name, cases, says) in [
        ("from_matrix_right_angles", &right_angles, "Each matrix that swaps the axes gives its own rotation."),
        ("from_matrix_branches", &branches, "A matrix gives its own rotation, for each largest component and sign."),
    ] {
        bench.check(Gate::radians(name, COARSE, says).noisy(), ops::FROM_MATRIX, cases, |matrix, q| {
            2.0 * exact(q).gap(Exact::from_matrix(matrix))
        });
    }

    let cases: Vec<Quat> = turns.iter().map(|turn| turn.unit().round()).flat_map(|q| [q, negated(q)]).collect();
    let says = "Each turn that swaps the axes gives its axis and angle.";
    let gate = Gate::radians("to_axis_angle_right_angles", COARSE, says).noisy();
    bench.check(gate, ops::TO_AXIS_ANGLE, &cases, off_axis_angle);
    // A rotation times its inverse can give this value.
    let over = [0.0, 0.0, 0.0, 1.0 + eps()];
    let gate = Gate::radians("to_axis_angle_rounded", COARSE, "A w that rounds past 1 stands for no turn.").noisy();
    bench.check(gate, ops::TO_AXIS_ANGLE, &[over, negated(over)], off_axis_angle);

    let slanted = whole_vectors::<3>(&[1.0, -2.0, 3.0]).into_iter().map(exact);
    let half_turns: Vec<_> = compass::<3>().into_iter().chain(slanted).collect();
    let about = |angles: &[f64]| -> Vec<_> {
        let axes = [[1.0, 0.0, 0.0], [2.0, -3.0, 6.0], [-6.0, -2.0, 3.0]].map(|axis| exact(axis).unit());
        angles.iter().flat_map(|&angle| axes.map(|axis| Exact::turn(axis, angle).matrix())).collect()
    };
    for (corner, cases, says) in [
        ("", [branches, right_angles].concat(), "A matrix gives a unit axis and an angle that make its rotation."),
        ("_half_turn", matrices(&half_turns), "The matrix of a half turn gives its axis, with every sign right."),
        ("_small", about(&[3e-2, 1e-2, 3e-3]), "The matrix of a small turn gives its axis and angle."),
        ("_nearly_half", about(&[PI - 3e-2, PI - 3e-3]), "The matrix of nearly a half turn gives its axis and angle."),
    ] {
        let gate = Gate::radians(format!("matrix_to_axis_angle{corner}"), 2.0 * COARSE, says).noisy();
        bench.check(gate, ops::MATRIX_TO_AXIS_ANGLE, &cases, |matrix, got| {
            off_axis_angle(Exact::from_matrix(matrix).array(), got)
        });
    }
}

fn sameness(bench: &mut Bench) {
    // The dot product of many of these with itself rounds past 1.
    let whole = whole_vectors::<4>(&[0.0, 1.0, -3.0]);
    let rotations: Vec<Quat> = whole.into_iter().map(|q| exact(q).unit().round()).collect();
    let pairs: Vec<_> = rotations.iter().flat_map(|&q| [(q, q), (q, negated(q))]).collect();
    let says = "The angle from a rotation to itself is zero, with either sign.";
    let gate = Gate::radians("angle_between_same", 2.0 * COARSE, says).noisy();
    bench.check(gate, ops::ANGLE_BETWEEN, &pairs, |_, angle| angle.abs());

    let (mut same, mut opposite, mut different) = (Vec::new(), Vec::new(), Vec::new());
    for &q in rotations.iter().step_by(3) {
        let beside = q.map(|x| if x == 0.0 { x } else { neighbours(x)[1] });
        same.extend([(q, q), (q, beside)]);
        opposite.extend([(q, negated(q)), (negated(beside), q)]);
        let turned = [Exact::X, Exact::Y, Exact::Z].map(|axis| exact(q).compose(Exact::turn(axis, 0.35)).round());
        let one_sign = (0..4).map(|place| std::array::from_fn(|i| if i == place { -q[i] } else { q[i] }));
        let others = turned.into_iter().chain(one_sign).filter(|&other| exact(q).arc(exact(other)) > 0.3);
        different.extend(others.map(|other| (q, other)));
    }
    for (name, cases, want, says) in [
        ("same_rotation", same, true, "Quaternions that are equal but for rounding are the same rotation."),
        ("same_rotation_negated", opposite, true, "A quaternion and its negation are the same rotation."),
        ("same_rotation_different", different, false, "Rotations that are 0.3 rad or more apart are not the same."),
    ] {
        bench.check(Gate::new(name, 0.0, says), ops::SAME_ROTATION, &cases, |_, got| f64::from(got != want));
    }
}
