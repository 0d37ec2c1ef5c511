//! A subject that passes every gate. The faults are edits of it.

use std::array::from_fn;

use crate::engine::oracle::matrix::{self, norm, transpose};
use crate::engine::{Matrix, Subject, round};
use crate::ops::transforms::{self as ops, Parts, Parts2d, Similarity};

pub(super) mod any_shape;
pub(super) mod builders;
pub(super) mod typed_in;

pub(super) fn subject() -> Subject {
    const ONE: Similarity = Similarity::IDENTITY;
    Subject::f32()
        .op(ops::TRANSPOSE_2X2, transpose)
        .op(ops::TRANSPOSE_3X3, transpose)
        .op(ops::TRANSPOSE_4X4, transpose)
        .op(ops::MULTIPLY_2X2, |(a, b)| multiply(a, b))
        .op(ops::MULTIPLY_3X3, |(a, b)| multiply(a, b))
        .op(ops::MULTIPLY_4X4, |(a, b)| multiply(a, b))
        .op(ops::DETERMINANT_2X2, determinant)
        .op(ops::DETERMINANT_3X3, determinant)
        .op(ops::DETERMINANT_4X4, determinant)
        .op(ops::INVERSE_2X2, inverse_or_zero)
        .op(ops::INVERSE_3X3, inverse_or_zero)
        .op(ops::INVERSE_4X4, inverse_or_zero)
        .op(ops::TRY_INVERSE_2X2, try_inverse)
        .op(ops::TRY_INVERSE_3X3, try_inverse)
        .op(ops::TRY_INVERSE_4X4, try_inverse)
        .op(ops::NUMBER_OVER_MATRIX, |(number, m)| m.map(|column| column.map(|entry| number / entry)))
        .op(ops::COMPOSE, |parts| round(parts.exact()))
        .op(ops::DECOMPOSE, finite_parts)
        .op(ops::AFFINE_MULTIPLY, |(a, b)| multiply(a, b))
        .op(ops::AFFINE_INVERSE, inverse_or_zero)
        .op(ops::TRANSFORM_POINT, |(m, point)| image(m, point, 1.0))
        .op(ops::TRANSFORM_VECTOR, |(m, vector)| image(m, vector, 0.0))
        .op(ops::TRANSFORM_NORMAL, |(m, n)| round(normal(m, n)))
        .op(ops::COMPOSE_2D, |parts| round(parts.exact()))
        .op(ops::DECOMPOSE_2D, decompose_2d)
        .op(ops::AFFINE_MULTIPLY_2D, |(a, b)| multiply(a, b))
        .op(ops::AFFINE_INVERSE_2D, inverse_or_zero)
        .op(ops::TRANSFORM_POINT_2D, |(m, point)| image(m, point, 1.0))
        .op(ops::SIMILARITY_MATRIX_2D, |parts| round(parts.exact()))
        .op(ops::SIMILARITY_INVERSE_POINT_2D, |(parts, point)| image(round(matrix::invert(parts.exact())), point, 1.0))
        .op(ops::SIMILARITY_POINT, |(pose, point)| round(matrix::project(&pose.exact(), point)))
        .op(ops::SIMILARITY_MULTIPLY, |(a, b)| chain(a, b))
        .op(ops::SIMILARITY_INVERSE, undo)
        .op(ops::SIMILARITY_DECOMPOSE, similarity)
        .op(ops::ISOMETRY_DECOMPOSE, similarity)
        .op(ops::ISOMETRY_MULTIPLY, |(a, b)| chain(a, b))
        .op(ops::ISOMETRY_INVERSE, undo)
        .op(ops::PREPEND_SCALE, |(pose, scale)| chain(pose, Similarity { scale, ..ONE }))
        .op(ops::PREPEND_ROTATION, |(pose, rotation)| chain(pose, Similarity { rotation, ..ONE }))
        .op(ops::PREPEND_TRANSLATION, |(pose, translation)| chain(pose, Similarity { translation, ..ONE }))
        .op(ops::APPEND_SCALE, |(pose, scale)| chain(Similarity { scale, ..ONE }, pose))
        .op(ops::APPEND_ROTATION, |(pose, rotation)| chain(Similarity { rotation, ..ONE }, pose))
        .op(ops::APPEND_TRANSLATION, |(pose, translation)| chain(Similarity { translation, ..ONE }, pose))
        .or(any_shape::subject())
        .or(builders::subject())
        .or(typed_in::subject())
        .promise(ops::SINGULAR_MATRICES, true)
}

pub(super) fn multiply<const N: usize>(a: Matrix<N>, b: Matrix<N>) -> Matrix<N> {
    round(matrix::multiply(a, b))
}

pub(super) fn determinant<const N: usize>(m: Matrix<N>) -> f64 {
    round(matrix::eliminate(m).0)
}

pub(super) fn inverse<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    round(matrix::invert(m))
}

fn try_inverse<const N: usize>(m: Matrix<N>) -> Option<Matrix<N>> {
    Some(inverse(m)).filter(|inverse| inverse.as_flattened().iter().all(|entry| entry.is_finite()))
}

fn inverse_or_zero<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    try_inverse(m).unwrap_or([[0.0; N]; N])
}

pub(super) fn image<const N: usize, const D: usize>(m: Matrix<N>, v: [f64; D], w: f64) -> [f64; D] {
    let image = matrix::apply(&m, from_fn(|i| v.get(i).map_or(w, |&x| x)));
    from_fn(|i| image[i])
}

/// Returns the direction of the inverse transpose's image.
pub(super) fn normal(m: Matrix<4>, normal: [f64; 3]) -> [f64; 3] {
    let [x, y, z] = normal;
    let image = matrix::apply(&transpose(matrix::invert(m)), [x, y, z, 0.0]);
    from_fn(|i| image[i] / norm(&image[..3]))
}

pub(super) fn decompose(m: Matrix<4>) -> Parts {
    let mut scale: [f64; 3] = from_fn(|c| norm(&m[c]));
    scale[0] *= matrix::eliminate(m).0.signum();
    with_scale(m, scale)
}

/// Works like [`decompose`], but gives the identity rotation if a scale is zero.
pub(super) fn finite_parts(m: Matrix<4>) -> Parts {
    let parts = decompose(m);
    if parts.scale.contains(&0.0) { Parts { rotation: Similarity::IDENTITY.rotation, ..parts } } else { parts }
}

/// Returns the parts of `m`, given its scale. The rotation is read from the row of 4 q qᵀ with the largest diagonal
/// entry.
///
/// Source: F. Landis Markley, "Unit Quaternion from Rotation Matrix" (2008).
fn with_scale(m: Matrix<4>, scale: [f64; 3]) -> Parts {
    let [x, y, z]: [[f64; 4]; 3] = from_fn(|c| m[c].map(|entry| entry / scale[c]));
    let rows = [
        [1.0 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
        [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
        [x[2] + z[0], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
        [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
    ];
    let row = rows[(0..4).fold(0, |best, i| if rows[i][i] > rows[best][best] { i } else { best })];
    Parts {
        scale: round(scale),
        rotation: round(row.map(|entry| entry / norm(&row))),
        translation: from_fn(|r| m[3][r]),
    }
}

pub(super) fn decompose_2d(m: Matrix<3>) -> Parts2d {
    let [x, y, _] = m;
    Parts2d {
        scale: round([norm(&x), norm(&y).copysign(x[0] * y[1] - x[1] * y[0])]),
        angle: round(libm::atan2(x[1], x[0])),
        translation: [m[2][0], m[2][1]],
    }
}

pub(super) fn similarity(m: Matrix<4>) -> Similarity {
    with_scale(m, [libm::cbrt(matrix::eliminate(m).0); 3]).uniform()
}

pub(super) fn chain(a: Similarity, b: Similarity) -> Similarity {
    let scale = a.scale * b.scale;
    with_scale(matrix::multiply(a.exact(), b.exact()), [scale; 3]).uniform()
}

pub(super) fn undo(pose: Similarity) -> Similarity {
    with_scale(matrix::invert(pose.exact()), [pose.scale.recip(); 3]).uniform()
}
