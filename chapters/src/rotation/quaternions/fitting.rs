//! The rotation that fits best: to a matrix that is not one, and to two pairs of vectors.
//!
//! Each case is built backwards from its answer. The bounds are coarse, because most methods iterate or go through an
//! arc cosine.

use std::f64::consts::{FRAC_PI_2, PI};
use std::fmt::Debug;

use driftlab_math::random::Random;

use crate::engine::inputs::direction;
use crate::engine::lattice::right_angle_turns;
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Gate, Op, Quat, Value, spell};
use crate::ops::quaternions as ops;

pub(super) type Pair = [[f64; 3]; 2];
type PairCase = ((Pair, Pair), Exact);
type Fans = [([f64; 2], [f64; 2]); 2];

const SQUARE: [f64; 2] = [0.0, FRAC_PI_2];
/// Where two pairs open by different angles, aligning keeps the first vector.
const ALIGNING: Fans = [(SQUARE, SQUARE), ([0.0, 0.7], [0.0, 2.0])];
/// Fitting keeps the bisector.
const FITTING: Fans = [(SQUARE, SQUARE), ([-0.5, 0.5], [-1.0, 1.0])];

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let mut seeded: Vec<_> = (0..6).map(|_| direction::<4>(random)).collect();
    seeded.extend([1e-3, PI - 1e-3, PI].map(|angle| Exact::turn(direction::<3>(random), angle)));
    let right_angles: Vec<_> = right_angle_turns().into_iter().map(Exact::unit).collect();
    let some_right_angles: Vec<_> = right_angles.iter().step_by(4).copied().collect();
    nearest(bench, &[&seeded[..], &some_right_angles].concat(), random);
    pairs(bench, &seeded, &right_angles);
}

/// A rotation times a symmetric, positive definite matrix is nearer to that rotation than to any other (the polar
/// decomposition).
fn nearest(bench: &mut Bench, rotations: &[Exact], random: &mut Random) {
    for (corner, stretches, slanted, what) in [
        ("", &[[1.0; 3]][..], false, "of a rotation"),
        ("_scaled", &[[3.0; 3], [0.25; 3]], false, "of a rotation times a number"),
        ("_stretched", &[[2.0, 0.5, 3.0]], false, "of a rotation with a scale for each axis"),
        ("_sheared", &[[1.02, 0.99, 0.97], [2.0, 0.5, 1.0]], true, "of a rotation times a symmetric shear"),
    ] {
        let mut cases = Vec::new();
        for (&rotation, stretch) in rotations.iter().flat_map(|q| stretches.iter().map(move |stretch| (q, stretch))) {
            let [u, v, w] = if slanted { direction::<4>(random) } else { Exact::IDENTITY }.columns();
            let stretched =
                |x: Exact| x.project(u) * stretch[0] + x.project(v) * stretch[1] + x.project(w) * stretch[2];
            cases.push(([Exact::X, Exact::Y, Exact::Z].map(|axis| rotation.rotate(stretched(axis)).round()), rotation));
        }
        let says = format!("The nearest rotation to the matrix {what} is that rotation.");
        let gate = Gate::radians(format!("nearest_rotation{corner}"), COARSE, says).noisy();
        recovers(bench, gate, ops::NEAREST_ROTATION, &cases);
    }
}

/// Returns two unit vectors in the plane of the first two of `axes`, at these angles from the first.
fn fan(axes: [Exact; 3], angles: [f64; 2]) -> [Exact; 2] {
    // A right angle is made exactly, so that the axes stay the axes.
    angles.map(|angle| if angle == FRAC_PI_2 { axes[1] } else { axes[0].towards(axes[1], angle) })
}

/// Each of `rotations` takes a pair in one of the `frames` to a pair in the same plane as its image. `fans` has the
/// angles of both pairs within those planes.
fn pair_cases(rotations: &[Exact], frames: &[Exact], fans: Fans) -> Vec<PairCase> {
    let mut cases = Vec::new();
    for (i, &rotation) in rotations.iter().enumerate() {
        for (j, (from, to)) in fans.into_iter().enumerate() {
            let mut axes = frames[(i + 1) % frames.len()].columns().map(|axis| exact(axis.array::<3>()));
            axes.rotate_left((i + j) % 3);
            let to = fan(axes, to).map(|v| rotation.rotate(v).round());
            cases.push(((fan(axes, from).map(Exact::round), to), rotation));
        }
    }
    cases
}

fn pairs(bench: &mut Bench, seeded: &[Exact], right_angles: &[Exact]) {
    let gate = |name: &str, says| Gate::radians(name, COARSE, says).noisy();
    for (name, op, fans, says) in [
        ("align_pairs", ops::ALIGN_PAIRS, ALIGNING, "The first vector is aligned, and the second as far as it can be."),
        ("fit_pairs", ops::FIT_PAIRS, FITTING, "The rotation between two pairs shares any miss equally between them."),
    ] {
        recovers(bench, gate(name, says), op, &pair_cases(seeded, seeded, fans));
        // Under these turns the first vector is often kept or reversed, so that the arc to its image has no axis.
        let cases = pair_cases(right_angles, &[Exact::IDENTITY], fans);
        recovers(bench, gate(&format!("{name}_right_angles"), says), op, &cases);
    }

    let scaled = |[a, b]: Pair, lengths: [f64; 2]| [a.map(|x| x * lengths[0]), b.map(|x| x * lengths[1])];
    let rescale = |((from, to), want): PairCase| ((scaled(from, [2.0, 0.25]), scaled(to, [0.5, 8.0])), want);
    let cases: Vec<_> = pair_cases(seeded, seeded, ALIGNING).into_iter().map(rescale).collect();
    let any_length = gate("align_pairs_any_length", "The lengths of the vectors do not change how they are aligned.");
    recovers(bench, any_length.given(ops::ARC_TAKES_ANY_LENGTH), ops::ALIGN_PAIRS, &cases);
}

/// Gates that `op` gives the rotation that each case was made from.
fn recovers<A: Value<Single: Debug> + Copy + Debug>(
    bench: &mut Bench,
    gate: Gate,
    op: Op<A, Quat>,
    cases: &[(A, Exact)],
) {
    bench.check_calls(gate, cases, |form, &(arguments, want)| {
        let got = form.call(op, arguments)?;
        form.note(move || format!("it should give {}", spell(want.round::<4>())));
        Ok(2.0 * exact(got).gap(want))
    });
}
