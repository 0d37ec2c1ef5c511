//! Mistakes that the gates in `lengths` must catch.

use crate::engine::inputs::negated;
use crate::engine::oracle::{Exact, conjugate, exact};
use crate::engine::{Faults, Quat};
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::sound::lengths::{exp, log};
use crate::rotation::quaternions::sound::to_axis_angle;

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("the length lacks its square root", &["length"], |s| s.op(ops::LENGTH, |q| exact(q).dot(exact(q))))
        .fault(
            "the algebra normalises its results",
            &["multiply_any_length", "inverse_any_length", "normalize_zero", "inverse_zero"],
            |s| {
                s.op(ops::MULTIPLY, |(a, b)| exact(a).compose(exact(b)).unit().round())
                    .op(ops::INVERSE, |q| conjugate(exact(q)).unit().round())
                    .op(ops::NORMALIZE, |q| exact(q).unit().round())
            },
        )
        .fault(
            "a quaternion is taken to be of unit length",
            &["rotate_any_length", "to_matrix_any_length", "to_axis_angle_any_length"],
            |s| {
                let sandwich = |q: Quat, v: Exact| exact(q).compose(v).compose(conjugate(exact(q))).round();
                s.op(ops::ROTATE, move |(q, v)| sandwich(q, exact(v)))
                    .op(ops::TO_MATRIX, move |q| [Exact::X, Exact::Y, Exact::Z].map(|axis| sandwich(q, axis)))
                    .op(ops::TO_AXIS_ANGLE, |q| (to_axis_angle(q).0, 2.0 * libm::acos(q[3].abs().min(1.0))))
            },
        )
        .fault(
            "an axis is taken to be of unit length",
            &["from_axis_angle_any_length", "matrix_from_axis_angle_any_length"],
            |s| {
                s.op(ops::FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(exact(axis), angle).round())
                    .op(ops::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| Exact::turn(exact(axis), angle).matrix())
            },
        )
        .fault("exp and log forget the length", &["exp", "exp_real", "log", "log_real"], |s| {
            s.op(ops::EXP, |[x, y, z, _]| exp([x, y, z, 0.0])).op(ops::LOG, |q| exact(log(q)).xyz().round())
        })
        .fault("a power reads its angle from an arc sine", &["power_negated", "power_small"], |s| {
            s.op(ops::POWER, |(q, t)| {
                let v = exact(q).xyz();
                Exact::turn(v.unit(), 2.0 * libm::asin(v.length()) * t).round()
            })
        })
        .fault("a power goes the long way round", &["power"], |s| {
            s.op(ops::POWER, |(q, t)| exp(log(negated(q)).map(|x| x * t)))
        })
}
