//! Mistakes that the gates in `any_shape` must catch.

use crate::engine::Faults;
use crate::engine::oracle::matrix::norm;
use crate::ops::transforms::{self as ops, AnyMatrix};
use crate::space::transforms::sound::any_shape::{agree, cofactors, product};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "leaves the last term out of a product",
            &["multiply_any", "multiply_column", "multiply_row", "multiply_outer"],
            |s| s.op(ops::MULTIPLY_ANY, |(a, b)| product(&a, &b, a.columns - 1)),
        )
        .fault("transposes the shape and not the entries", &["transpose_any"], |s| {
            s.op(ops::TRANSPOSE_ANY, |m| AnyMatrix { columns: m.rows, rows: m.columns, ..m })
        })
        .fault("takes the cofactors for the adjugate", &["adjugate_2x2", "adjugate_3x3", "adjugate_4x4"], |s| {
            s.op(ops::ADJUGATE, cofactors)
        })
        .fault(
            "leaves one entry out of a long formula",
            &[
                "frobenius_norm_2x2",
                "frobenius_norm_3x3",
                "frobenius_norm_4x4",
                "approx_equal_2x2",
                "approx_equal_3x3",
                "approx_equal_4x4",
            ],
            |s| {
                s.op(ops::FROBENIUS_NORM, |m| norm(&m.entries[1..]))
                    .op(ops::APPROX_EQUAL, |(a, b)| agree(&a.entries[1..], &b.entries[1..]))
            },
        )
}
