//! Mistakes that the gates in `fitting` must catch.

use crate::engine::Faults;
use crate::engine::oracle::{Exact, exact, matrix};
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::sound::fitting::{align, fit, frame, nearest_rotation};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "any matrix is read as if it were a rotation",
            &["nearest_rotation_scaled", "nearest_rotation_stretched"],
            |s| s.op(ops::NEAREST_ROTATION, |m| Exact::from_matrix(m).round()),
        )
        .fault("Gram-Schmidt is taken for the nearest rotation", &["nearest_rotation_sheared"], |s| {
            s.op(ops::NEAREST_ROTATION, |[x, y, _]| frame([x, y].map(exact)).round())
        })
        .fault("the nearest rotation is transposed", &["nearest_rotation"], |s| {
            s.op(ops::NEAREST_ROTATION, |m| nearest_rotation(matrix::transpose(m)))
        })
        .fault(
            "aligning and fitting change places",
            &["align_pairs", "align_pairs_right_angles", "fit_pairs", "fit_pairs_right_angles"],
            |s| s.op(ops::ALIGN_PAIRS, fit).op(ops::FIT_PAIRS, align),
        )
}
