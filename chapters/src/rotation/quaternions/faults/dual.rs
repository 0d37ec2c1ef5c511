//! Mistakes that the gates in `dual` must catch.

use crate::engine::Faults;
use crate::engine::inputs::negated;
use crate::engine::oracle::exact;
use crate::ops::quaternions as ops;
use crate::rotation::quaternions::dual::Motion;
use crate::rotation::quaternions::sound::dual::{blend, parts, product, reading_by, rotation, translation};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "dual quaternions are multiplied in the other order",
            &["dual_from_parts", "dual_from_matrix", "dual_multiply"],
            |s| {
                s.op(ops::DUAL_FROM_PARTS, |(q, shift)| product(rotation(q), translation(shift)))
                    .op(ops::DUAL_FROM_MATRIX, |m| product(parts(m).1, parts(m).0))
                    .op(ops::DUAL_MULTIPLY, |(a, b)| product(b, a))
            },
        )
        .fault(
            "twice the dual part is taken for the translation",
            &["dual_to_matrix", "dual_translation", "dual_transform_point"],
            |s| reading_by(s, |[q, dual]| Motion { turn: exact(q), shift: exact(dual).xyz() * 2.0 }),
        )
        .fault("the inverse negates the whole dual part", &["dual_inverse"], |s| {
            s.op(ops::DUAL_INVERSE, |[[x, y, z, w], dual]| [[-x, -y, -z, w], negated(dual)])
        })
        .fault("only the real part is normalised", &["dual_normalize"], |s| {
            s.op(ops::DUAL_NORMALIZE, |[q, dual]| [exact(q).unit().round(), dual])
        })
        .fault("normalising only divides by the real part's length", &["dual_normalize_drifted"], |s| {
            s.op(ops::DUAL_NORMALIZE, |d| d.map(|part| part.map(|x| x / exact(d[0]).length())))
        })
        .fault("a blend swaps its weights and ignores the signs", &["dual_lerp", "dual_lerp_negated"], |s| {
            s.op(ops::DUAL_LERP, |(a, b, t)| blend(a, b, [t, 1.0 - t]))
        })
}
