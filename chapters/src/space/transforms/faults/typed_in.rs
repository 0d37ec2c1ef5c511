//! Mistakes that the gates in `typed_in` must catch.

use std::array::from_fn;

use crate::engine::oracle::Exact;
use crate::engine::oracle::matrix::{self, norm};
use crate::engine::{Faults, Matrix};
use crate::ops::transforms::{self as ops, Parts, Parts2d};
use crate::space::transforms::sound::{decompose, decompose_2d, inverse};

fn with_rotation_unscaled(m: Matrix<4>) -> Parts {
    Parts { rotation: Exact::from_matrix(from_fn(|c| from_fn(|r| m[c][r]))).round(), ..decompose(m) }
}

/// Gives up on a small determinant or a zero pivot.
fn timid_inverse(m: Matrix<4>) -> Matrix<4> {
    if m[0][0] == 0.0 || matrix::eliminate(m).0.abs() < 1e-7 { matrix::identity() } else { inverse(m) }
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "reads a rotation without dividing by the scale",
            &[
                "decompose_right_angles",
                "decompose_uniform",
                "decompose_stretched",
                "decompose_each_mirror",
                "rotation_of_right_angles",
                "rotation_of_uniform",
                "rotation_of_stretched",
            ],
            |s| {
                s.op(ops::DECOMPOSE, with_rotation_unscaled)
                    .op(ops::ROTATION_OF, |m| with_rotation_unscaled(m).rotation)
            },
        )
        .fault(
            "reads a scale from the diagonal",
            &["scale_of_right_angles", "scale_of_uniform", "scale_of_stretched", "decompose_right_angles_2d"],
            |s| {
                s.op(ops::SCALE_OF, |m| from_fn(|i| m[i][i]))
                    .op(ops::DECOMPOSE_2D, |m| Parts2d { scale: [m[0][0], m[1][1]], ..decompose_2d(m) })
            },
        )
        .fault(
            "divides by a scale of zero",
            &["decompose_zero_scale", "rotation_of_zero_scale", "decompose_zero_scale_2d"],
            |s| {
                s.op(ops::DECOMPOSE, decompose).op(ops::ROTATION_OF, |m| decompose(m).rotation).op(
                    ops::DECOMPOSE_2D,
                    |m| Parts2d { angle: libm::acos(m[0][0] / norm(&m[0])).copysign(m[0][1]), ..decompose_2d(m) },
                )
            },
        )
        .fault(
            "gives a scale the sign of a diagonal entry that is only rounding",
            &["decompose_2d_near_special"],
            |s| {
                s.op(ops::DECOMPOSE_2D, |m| {
                    let Parts2d { scale: [x, y], angle, translation } = decompose_2d(m);
                    let is_noise = m[0][0] < 0.0 && m[0][0] > -1e-7 * x;
                    Parts2d { scale: [if is_noise { -x } else { x }, y], angle, translation }
                })
            },
        )
        .fault("takes a scale of zero for a missing one", &["compose_zero_scale"], |s| {
            s.op(ops::COMPOSE, |parts| {
                Parts { scale: parts.scale.map(|x| if x == 0.0 { 1.0 } else { x }), ..parts }.exact()
            })
        })
        .fault(
            "gives up on a zero pivot or a small determinant",
            &[
                "inverse_right_angles",
                "affine_inverse_right_angles",
                "inverse_small_scale",
                "affine_inverse_small_scale",
            ],
            |s| s.op(ops::INVERSE_4X4, timid_inverse).op(ops::AFFINE_INVERSE, timid_inverse),
        )
        .fault(
            "divides by a determinant of zero",
            &[
                "inverse_singular_2x2",
                "inverse_singular_3x3",
                "inverse_singular_4x4",
                "affine_inverse_singular",
                "affine_inverse_singular_2d",
            ],
            |s| {
                s.op(ops::INVERSE_2X2, inverse)
                    .op(ops::INVERSE_3X3, inverse)
                    .op(ops::INVERSE_4X4, inverse)
                    .op(ops::AFFINE_INVERSE, inverse)
                    .op(ops::AFFINE_INVERSE_2D, inverse)
            },
        )
}
