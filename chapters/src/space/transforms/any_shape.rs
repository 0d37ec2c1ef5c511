//! Matrices of every shape: products with vectors and with other shapes, norms, adjugates and approximate equality.

use std::array::from_fn;

use driftlab::stats;
use driftlab_math::random::Random;

use super::matrices::{COFACTORS, PRODUCT};
use crate::engine::inputs::neighbours;
use crate::engine::oracle::matrix::{self, norm};
use crate::engine::{Bench, Gate, Matrix, round, roundings, wrong_unless};
use crate::ops::transforms::{self as ops, AnyMatrix};

impl AnyMatrix {
    pub(super) fn from_fn(columns: u32, rows: u32, mut entry: impl FnMut(u32, u32) -> f64) -> Self {
        Self { columns, rows, entries: (0..columns * rows).map(|i| entry(i / rows, i % rows)).collect() }
    }

    /// No entry is near zero, so that each one shows in a result.
    fn seeded(columns: u32, rows: u32, random: &mut Random) -> Self {
        round(Self::from_fn(columns, rows, |_, _| random.range(0.1, 0.5) * [1.0, -1.0][random.below(2) as usize]))
    }

    pub(super) fn at(&self, column: u32, row: u32) -> f64 {
        self.entries[(column * self.rows + row) as usize]
    }

    fn has_shape(&self, columns: u32, rows: u32) -> bool {
        (self.columns, self.rows, self.entries.len()) == (columns, rows, (columns * rows) as usize)
    }

    /// Returns a 4x4 matrix with this one in its corner, and `diagonal` on the rest of its diagonal.
    fn padded(&self, diagonal: f64) -> Matrix<4> {
        let entry = |c: u32, r: u32| {
            if c < self.columns && r < self.rows { self.at(c, r) } else { f64::from(c == r) * diagonal }
        };
        from_fn(|c| from_fn(|r| entry(c as u32, r as u32)))
    }

    /// Returns the worst entry's error against the corner of `want`, in roundings of that entry of `sizes`.
    fn off(&self, (columns, rows): (u32, u32), want: Matrix<4>, sizes: Matrix<4>) -> f64 {
        if !self.has_shape(columns, rows) {
            return f64::INFINITY;
        }
        let error =
            |c: u32, r: u32| roundings(self.at(c, r) - want[c as usize][r as usize], sizes[c as usize][r as usize]);
        stats::max(Self::from_fn(columns, rows, error).entries)
    }
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    products(bench, random);
    let shapes = (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))).filter(|(c, r)| c != r);
    let cases: Vec<_> = shapes.map(|(columns, rows)| AnyMatrix::seeded(columns, rows, random)).collect();
    let gate =
        Gate::roundings("transpose_any", 1.0, "The transpose of a matrix that is not square has its rows as columns.");
    bench.check(gate, ops::TRANSPOSE_ANY, &cases, |m, got| {
        got.off((m.rows, m.columns), matrix::transpose(m.padded(0.0)), [[0.0; 4]; 4])
    });
    for size in 2..=4 {
        square(bench, size, random);
    }
}

fn products(bench: &mut Bench, random: &mut Random) {
    for (name, rows, inner, columns, says) in [
        ("multiply_any", 2..=4, 2..=4, 2..=4, "A product of matrices of any shapes is rows times columns."),
        ("multiply_column", 2..=4, 2..=4, 1..=1, "A matrix times a column vector is a sum of its columns."),
        ("multiply_row", 1..=1, 2..=4, 2..=4, "A row vector times a matrix is a sum of its rows."),
        ("multiply_outer", 2..=4, 1..=1, 2..=4, "A column vector times a row vector is their outer product."),
    ] {
        let mut cases = Vec::new();
        for rows in rows {
            for inner in inner.clone() {
                for columns in columns.clone() {
                    cases.push((AnyMatrix::seeded(inner, rows, random), AnyMatrix::seeded(columns, inner, random)));
                }
            }
        }
        bench.check(Gate::roundings(name, PRODUCT, says), ops::MULTIPLY_ANY, &cases, |(a, b), got| {
            let factors = [a.padded(0.0), b.padded(0.0)];
            let [sizes_a, sizes_b] = factors.map(|m| m.map(|column| column.map(f64::abs)));
            got.off((b.columns, a.rows), matrix::multiply(factors[0], factors[1]), matrix::multiply(sizes_a, sizes_b))
        });
    }
}

fn square(bench: &mut Bench, size: u32, random: &mut Random) {
    let name = |operation: &str| format!("{operation}_{size}x{size}");
    let cases: Vec<_> = (0..3).map(|_| AnyMatrix::seeded(size, size, random)).collect();
    // Sixteen squares are added, and the root halves their error.
    let gate = Gate::roundings(name("frobenius_norm"), 2.0 * PRODUCT, "The Frobenius norm counts every entry once.");
    bench.check(gate, ops::FROBENIUS_NORM, &cases, |m, got| roundings(got - norm(&m.entries), norm(&m.entries)));

    let gate = Gate::roundings(name("adjugate"), COFACTORS, "The adjugate is the inverse times the determinant.");
    bench.check(gate, ops::ADJUGATE, &cases, |m, got| {
        let (determinant, inverse) = matrix::eliminate(m.padded(1.0));
        let lengths = m.padded(1.0).map(|column| norm(&column));
        let sizes = [lengths.map(|length| lengths.iter().product::<f64>() / length); 4];
        got.off((size, size), inverse.map(|column| column.map(|entry| entry * determinant)), sizes)
    });

    let m = &cases[0];
    let beside = AnyMatrix::from_fn(size, size, |c, r| neighbours(m.at(c, r))[1]);
    let mut pairs = vec![((m.clone(), m.clone()), true), ((m.clone(), beside), true)];
    for place in 0..m.entries.len() {
        let mut moved = m.clone();
        moved.entries[place] += 0.25;
        pairs.extend([((m.clone(), moved.clone()), false), ((moved, m.clone()), false)]);
    }
    let says = "Matrices that are a rounding apart are equal, and those that differ in any one entry are not.";
    bench.check_calls(Gate::roundings(name("approx_equal"), 1.0, says), &pairs, |form, (pair, equal)| {
        Ok(wrong_unless(form.call(ops::APPROX_EQUAL, pair.clone())? == *equal))
    });
}
