//! The sound subject: every operation in f64, rounded once.

use std::array::from_fn;

use super::{Matrix, Operations, Parts, Parts2d, Similarity};
use crate::space::exact::{self, Wide, narrow, norm, round, transpose, wide, widen};

pub(super) fn operations() -> Operations {
    const ONE: Similarity = Similarity::IDENTITY;
    Operations::new()
        .transpose_2x2(transpose)
        .transpose_3x3(transpose)
        .transpose_4x4(transpose)
        .multiply_2x2(multiply)
        .multiply_3x3(multiply)
        .multiply_4x4(multiply)
        .determinant_2x2(determinant)
        .determinant_3x3(determinant)
        .determinant_4x4(determinant)
        .inverse_2x2(inverse)
        .inverse_3x3(inverse)
        .inverse_4x4(inverse)
        .try_inverse_2x2(try_inverse)
        .try_inverse_3x3(try_inverse)
        .try_inverse_4x4(try_inverse)
        .number_over_matrix(|number, m| m.map(|column| column.map(|entry| number / entry)))
        .compose(|parts| narrow(parts.exact()))
        .decompose(|m| decompose(widen(m)))
        .affine_multiply(multiply)
        .affine_inverse(inverse)
        .transform_point(|m, point| image(m, point, 1.0))
        .transform_vector(|m, vector| image(m, vector, 0.0))
        .transform_normal(|m, n| round(normal(m, n)))
        .compose_2d(|parts| narrow(parts.exact()))
        .decompose_2d(decompose_2d)
        .affine_multiply_2d(multiply)
        .affine_inverse_2d(inverse)
        .transform_point_2d(|m, point| image(m, point, 1.0))
        .similarity_matrix_2d(|parts| narrow(parts.exact()))
        .similarity_inverse_point_2d(|parts, point| image(narrow(exact::invert(parts.exact())), point, 1.0))
        .similarity_point(|pose, point| round(exact::project(&pose.exact(), wide(point))))
        .similarity_multiply(chain)
        .similarity_inverse(undo)
        .similarity_decompose(similarity)
        .isometry_decompose(similarity)
        .isometry_multiply(chain)
        .isometry_inverse(undo)
        .prepend_scale(|pose, scale| chain(pose, Similarity { scale, ..ONE }))
        .prepend_rotation(|pose, rotation| chain(pose, Similarity { rotation, ..ONE }))
        .prepend_translation(|pose, translation| chain(pose, Similarity { translation, ..ONE }))
        .append_scale(|pose, scale| chain(Similarity { scale, ..ONE }, pose))
        .append_rotation(|pose, rotation| chain(Similarity { rotation, ..ONE }, pose))
        .append_translation(|pose, translation| chain(Similarity { translation, ..ONE }, pose))
}

pub(super) fn multiply<const N: usize>(a: Matrix<N>, b: Matrix<N>) -> Matrix<N> {
    narrow(exact::multiply(widen(a), widen(b)))
}

pub(super) fn determinant<const N: usize>(m: Matrix<N>) -> f32 {
    exact::eliminate(widen(m)).0 as f32
}

pub(super) fn inverse<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    narrow(exact::invert(widen(m)))
}

fn try_inverse<const N: usize>(m: Matrix<N>) -> Option<Matrix<N>> {
    Some(inverse(m)).filter(|inverse| inverse.as_flattened().iter().all(|entry| entry.is_finite()))
}

pub(super) fn image<const N: usize, const D: usize>(m: Matrix<N>, v: [f32; D], w: f64) -> [f32; D] {
    let image = exact::apply(&widen(m), from_fn(|i| v.get(i).map_or(w, |&x| x.into())));
    from_fn(|i| image[i] as f32)
}

/// The direction of the inverse transpose's image.
pub(super) fn normal(m: Matrix<4>, normal: [f32; 3]) -> [f64; 3] {
    let [x, y, z] = wide(normal);
    let image = exact::apply(&transpose(exact::invert(widen(m))), [x, y, z, 0.0]);
    from_fn(|i| image[i] / norm(&image[..3]))
}

pub(super) fn decompose(m: Wide<4>) -> Parts {
    let mut scale: [f64; 3] = from_fn(|c| norm(&m[c]));
    scale[0] *= exact::eliminate(m).0.signum();
    with_scale(m, scale)
}

/// The parts of `m`, given its scale. The rotation is read from the row of 4 q qᵀ with the largest diagonal entry.
fn with_scale(m: Wide<4>, scale: [f64; 3]) -> Parts {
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
        translation: from_fn(|r| m[3][r] as f32),
    }
}

pub(super) fn decompose_2d(m: Matrix<3>) -> Parts2d {
    let [x, y, _] = widen(m);
    Parts2d {
        scale: round([norm(&x), norm(&y).copysign(x[0] * y[1] - x[1] * y[0])]),
        angle: libm::atan2(x[1], x[0]) as f32,
        translation: [m[2][0], m[2][1]],
    }
}

pub(super) fn similarity(m: Matrix<4>) -> Similarity {
    with_scale(widen(m), [libm::cbrt(exact::eliminate(widen(m)).0); 3]).uniform()
}

pub(super) fn chain(a: Similarity, b: Similarity) -> Similarity {
    let scale = f64::from(a.scale) * f64::from(b.scale);
    with_scale(exact::multiply(a.exact(), b.exact()), [scale; 3]).uniform()
}

pub(super) fn undo(pose: Similarity) -> Similarity {
    with_scale(exact::invert(pose.exact()), [f64::from(pose.scale).recip(); 3]).uniform()
}
