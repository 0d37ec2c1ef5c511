//! Mistakes that the gates in `typed_in` must catch.

use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, Matrix, Quat};
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::sound::{arc, to_axis_angle};

/// Returns the axis from the matrix's skew part, which vanishes at half a turn. A small one is taken for no turn.
fn from_skew_part([x, y, z]: Matrix<3>) -> ([f64; 3], f64) {
    let skew = exact([y[2] - z[1], z[0] - x[2], x[1] - y[0]]);
    if skew.length() < 0.1 {
        return ([1.0, 0.0, 0.0], 0.0);
    }
    (skew.unit().round(), libm::acos((x[0] + y[1] + z[2] - 1.0) / 2.0))
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("a quarter turn is taken for none", &["arc_axes", "arc_2d_axes"], |s| {
            fn skipping<const N: usize>((from, to): ([f64; N], [f64; N])) -> Option<Quat> {
                arc(from, if exact(from).dot(exact(to)) == 0.0 { from } else { to })
            }
            s.op(ops::ARC, skipping).op(ops::ARC_2D, skipping)
        })
        .fault("the branch for a largest y has the wrong sign of w", &["from_matrix_branches"], |s| {
            s.op(ops::FROM_MATRIX, |m| {
                let [x, y, z, w] = Exact::from_matrix(m).array();
                [x, y, z, if y.abs() > 0.75 { -w } else { w }]
            })
        })
        .fault("an arc cosine is not clamped", &["to_axis_angle_rounded", "angle_between_same"], |s| {
            s.op(ops::TO_AXIS_ANGLE, |q| (to_axis_angle(q).0, 2.0 * libm::acos(q[3].abs())))
                .op(ops::ANGLE_BETWEEN, |(a, b)| 2.0 * libm::acos(exact(a).dot(exact(b)).abs()))
        })
        .fault(
            "a matrix's axis is read from its skew part alone",
            &[
                "matrix_to_axis_angle",
                "matrix_to_axis_angle_half_turn",
                "matrix_to_axis_angle_small",
                "matrix_to_axis_angle_nearly_half",
            ],
            |s| s.op(ops::MATRIX_TO_AXIS_ANGLE, from_skew_part),
        )
        .fault("rotations are compared bit for bit", &["same_rotation", "same_rotation_negated"], |s| {
            s.op(ops::SAME_ROTATION, |(a, b)| a == b)
        })
        .fault("rotations are compared without any of their signs", &["same_rotation_different"], |s| {
            s.op(ops::SAME_ROTATION, |(a, b)| exact(a.map(f64::abs)).distance(exact(b.map(f64::abs))) < 1e-5)
        })
}
