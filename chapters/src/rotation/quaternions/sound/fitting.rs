//! Sound answers for the gates in `fitting`.

use crate::engine::oracle::{Exact, conjugate, exact, matrix};
use crate::engine::{Matrix, Quat, Subject};
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::fitting::Pair;

/// Returns the nearest rotation, by Newton's iteration for the polar decomposition. Each round takes the mean of the
/// matrix and its inverse transpose.
///
/// Source: Nicholas Higham, "Computing the Polar Decomposition—with Applications" (1986).
pub(in crate::rotation::quaternions) fn nearest_rotation(mut m: Matrix<3>) -> Quat {
    for _ in 0..8 {
        let other = matrix::transpose(matrix::invert(m));
        m = [0, 1, 2].map(|c| [0, 1, 2].map(|r| (m[c][r] + other[c][r]) / 2.0));
    }
    Exact::from_matrix(m).round()
}

/// Returns the rotation that takes X along `first`, and Y to the side of `second`.
pub(in crate::rotation::quaternions) fn frame([first, second]: [Exact; 2]) -> Exact {
    let (x, z) = (first.unit(), first.cross(second).unit());
    Exact::from_matrix([x, z.cross(x), z].map(Exact::array))
}

fn between(from: [Exact; 2], to: [Exact; 2]) -> Quat {
    frame(to).compose(conjugate(frame(from))).round()
}

pub(in crate::rotation::quaternions) fn align((from, to): (Pair, Pair)) -> Quat {
    between(from.map(exact), to.map(exact))
}

pub(in crate::rotation::quaternions) fn fit((from, to): (Pair, Pair)) -> Quat {
    let bisected = |[a, b]: Pair| [exact(a) + exact(b), exact(b)];
    between(bisected(from), bisected(to))
}

pub(super) fn subject() -> Subject {
    Subject::f32().op(ops::NEAREST_ROTATION, nearest_rotation).op(ops::ALIGN_PAIRS, align).op(ops::FIT_PAIRS, fit)
}
