//! Matrices in f64 to measure with. They share no code with any subject, glam included.

use std::array::from_fn;

use driftlab::stats;

use super::bench::roundings;
use super::transforms::Matrix;

/// A [`Matrix`] in f64, also by columns.
pub(super) type Wide<const N: usize> = [[f64; N]; N];

pub(super) fn widen<const N: usize>(m: Matrix<N>) -> Wide<N> {
    m.map(wide)
}

pub(super) fn narrow<const N: usize>(m: Wide<N>) -> Matrix<N> {
    m.map(round)
}

pub(super) fn wide<const N: usize>(v: [f32; N]) -> [f64; N] {
    v.map(f64::from)
}

pub(super) fn round<const N: usize>(v: [f64; N]) -> [f32; N] {
    v.map(|x| x as f32)
}

pub(super) fn norm(v: &[f64]) -> f64 {
    v.iter().map(|x| x * x).sum::<f64>().sqrt()
}

pub(super) fn identity<const N: usize>() -> Wide<N> {
    from_fn(|c| from_fn(|r| f64::from(c == r)))
}

pub(super) fn transpose<T: Copy, const N: usize>(m: [[T; N]; N]) -> [[T; N]; N] {
    from_fn(|c| from_fn(|r| m[r][c]))
}

pub(super) fn apply<const N: usize>(m: &Wide<N>, v: [f64; N]) -> [f64; N] {
    let mut image = [0.0; N];
    for (column, weight) in m.iter().zip(v) {
        for r in 0..N {
            image[r] += column[r] * weight;
        }
    }
    image
}

pub(super) fn multiply<const N: usize>(a: Wide<N>, b: Wide<N>) -> Wide<N> {
    b.map(|column| apply(&a, column))
}

/// The image of a point, after the divide by w.
pub(super) fn project(m: &Wide<4>, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let [x, y, z, w] = apply(m, [x, y, z, 1.0]);
    [x / w, y / w, z / w]
}

/// The determinant and the inverse, by Gauss-Jordan elimination with pivoting. Singular: 0, and NaN throughout.
pub(super) fn eliminate<const N: usize>(mut m: Wide<N>) -> (f64, Wide<N>) {
    let (mut determinant, mut inverse) = (1.0, identity::<N>());
    for k in 0..N {
        let best = (k..N).fold(k, |best, c| if m[c][k].abs() > m[best][k].abs() { c } else { best });
        m.swap(k, best);
        inverse.swap(k, best);
        let pivot = m[k][k];
        if pivot == 0.0 {
            return (0.0, [[f64::NAN; N]; N]);
        }
        determinant *= if best == k { pivot } else { -pivot };
        for r in 0..N {
            m[k][r] /= pivot;
            inverse[k][r] /= pivot;
        }
        for c in (0..N).filter(|&c| c != k) {
            let factor = m[c][k];
            for r in 0..N {
                m[c][r] -= factor * m[k][r];
                inverse[c][r] -= factor * inverse[k][r];
            }
        }
    }
    (determinant, inverse)
}

pub(super) fn invert<const N: usize>(m: Wide<N>) -> Wide<N> {
    eliminate(m).1
}

/// The product of the lengths of the first `rank` columns: Hadamard's bound on their determinant.
pub(super) fn hadamard<const N: usize>(m: &Wide<N>, rank: usize) -> f64 {
    m[..rank].iter().map(|column| norm(column)).product()
}

/// Scale, then the map v -> q v q*, then translation. A `q` that is not of unit length shows as a scale.
pub(super) fn compose(scale: [f32; 3], q: [f32; 4], translation: [f32; 3]) -> Wide<4> {
    let ([x, y, z, w], [tx, ty, tz]) = (wide(q), wide(translation));
    let mut m = [
        [w * w + x * x - y * y - z * z, 2.0 * (x * y + w * z), 2.0 * (x * z - w * y), 0.0],
        [2.0 * (x * y - w * z), w * w - x * x + y * y - z * z, 2.0 * (y * z + w * x), 0.0],
        [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), w * w - x * x - y * y + z * z, 0.0],
        [tx, ty, tz, 1.0],
    ];
    for (column, scale) in m.iter_mut().zip(wide(scale)) {
        *column = column.map(|entry| entry * scale);
    }
    m
}

/// The worst entry's error, in roundings of the `size` that is given for its column and row.
pub(super) fn entry_error<const N: usize>(got: Wide<N>, want: Wide<N>, size: impl Fn(usize, usize) -> f64) -> f64 {
    let entries = (0..N * N).map(|i| (i / N, i % N));
    stats::max(entries.map(|(c, r)| roundings(got[c][r] - want[c][r], size(c, r))))
}

/// The error of an affine transform: each axis against its own length, and the translation against `reach`.
pub(super) fn pose_error<const N: usize>(got: Wide<N>, want: Wide<N>, reach: f64) -> f64 {
    let lengths = want.map(|column| norm(&column));
    entry_error(got, want, |c, r| match (c == N - 1, r == N - 1) {
        (_, true) => 1.0,
        (true, false) => reach,
        (false, false) => lengths[c],
    })
}

/// The length of an affine transform's translation.
pub(super) fn shift<const N: usize>(m: &Wide<N>) -> f64 {
    norm(&m[N - 1][..N - 1])
}

pub(super) fn distance<const N: usize>(got: [f32; N], want: [f64; N]) -> f64 {
    norm(&from_fn::<_, N, _>(|i| f64::from(got[i]) - want[i]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elimination_agrees_with_working_by_hand() {
        let dense = [[2., 1., 0., 3.], [1., 3., 2., 0.], [0., 1., 4., 1.], [1., 2., 1., 5.]];
        assert!((eliminate(dense).0 - 72.0).abs() < 1e-13);
        assert_eq!(eliminate([[0., 2.], [4., 8.]]), (-8.0, [[-1., 0.25], [0.5, 0.]]));
        assert_eq!(eliminate([[1., 2.], [2., 4.]]).0, 0.0);
    }
}
