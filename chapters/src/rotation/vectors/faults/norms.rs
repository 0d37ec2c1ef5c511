//! Mistakes that the gates in `norms` must catch.

use crate::engine::Faults;
use crate::engine::Subject;
use crate::engine::oracle::exact;
use crate::ops::vectors as ops;
use crate::rotation::vectors::sound::norms::{distance, root_of_powers};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("a norm leaves out its square root", &["length", "length_2d", "distance", "distance_2d"], |s| {
            in_both!(LENGTH, LENGTH_2D, |v| exact(v).dot(exact(v)))
                .or(in_both!(DISTANCE, DISTANCE_2D, |pair| distance(pair) * distance(pair)))
                .or(s)
        })
        .fault("a norm leaves out its absolute values", &["manhattan_length", "max_norm", "p_norm"], |s| {
            s.op(ops::MANHATTAN_LENGTH, |[x, y, z]| x + y + z)
                .op(ops::MAX_NORM, |[x, y, z]| x.max(y).max(z))
                .op(ops::P_NORM, |(v, p)| root_of_powers(v, p))
        })
        .fault(
            "code that is copied from three dimensions forgets w",
            &["length_4d", "distance_4d", "dot_4d", "normalize_4d", "lerp_4d"],
            |s| {
                s.op(ops::LENGTH_4D, |v| exact(v).xyz().length())
                    .op(ops::DISTANCE_4D, |(a, b)| (exact(a) - exact(b)).xyz().length())
                    .op(ops::DOT_4D, |(a, b)| exact(a).xyz().dot(exact(b)))
                    .op(ops::NORMALIZE_4D, |v| v.map(|x| x / exact(v).xyz().length()))
                    .op(ops::LERP_4D, |(a, b, t)| exact(a).lerp(exact(b), t).xyz().round())
            },
        )
}
