//! Sound answers for the gates in `any_shape`.

use crate::engine::Subject;
use crate::ops::transforms::{self as ops, AnyMatrix};

/// Returns the product, from the first `terms` terms of each sum.
pub(in crate::space::transforms) fn product(a: &AnyMatrix, b: &AnyMatrix, terms: u32) -> AnyMatrix {
    AnyMatrix::from_fn(b.columns, a.rows, |c, r| (0..terms).map(|k| a.at(k, r) * b.at(c, k)).sum())
}

fn transpose(m: AnyMatrix) -> AnyMatrix {
    AnyMatrix::from_fn(m.rows, m.columns, |c, r| m.at(r, c))
}

/// Uses Laplace's expansion along the first column of each minor.
fn cofactor(m: &AnyMatrix, column: u32, row: u32) -> f64 {
    let size = m.columns - 1;
    let minor = AnyMatrix::from_fn(size, size, |c, r| m.at(c + u32::from(c >= column), r + u32::from(r >= row)));
    let determinant = if size == 0 { 1.0 } else { (0..size).map(|r| minor.at(0, r) * cofactor(&minor, 0, r)).sum() };
    if (column + row).is_multiple_of(2) { determinant } else { -determinant }
}

pub(in crate::space::transforms) fn cofactors(m: AnyMatrix) -> AnyMatrix {
    AnyMatrix::from_fn(m.columns, m.rows, |c, r| cofactor(&m, c, r))
}

pub(in crate::space::transforms) fn agree(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-5)
}

pub(super) fn subject() -> Subject {
    Subject::f32()
        .op(ops::MULTIPLY_ANY, |(a, b)| product(&a, &b, a.columns))
        .op(ops::TRANSPOSE_ANY, transpose)
        .op(ops::FROBENIUS_NORM, |m| m.entries.iter().map(|x| x * x).sum::<f64>().sqrt())
        .op(ops::ADJUGATE, |m| transpose(cofactors(m)))
        .op(ops::APPROX_EQUAL, |(a, b)| agree(&a.entries, &b.entries))
}
