//! Mistakes that the gates in `components` must catch.

use crate::engine::{Faults, round};
use crate::rotation::vectors::sound::components::{comparing_by, rounding_by};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("rounding adds a half and drops the fraction", &["round", "round_2d", "round_4d"], |s| {
            rounding_by(s, |x| (x + 0.5).trunc())
        })
        .fault(
            "rounding adds a half and takes the floor",
            &[
                "round_ties",
                "round_ties_2d",
                "round_ties_4d",
                "round_precision",
                "round_precision_2d",
                "round_precision_4d",
            ],
            |s| rounding_by(s, |x| round(x + 0.5).floor()),
        )
        .fault("a difference is compared with its sign", &["approx_equal", "approx_equal_2d", "approx_equal_4d"], |s| {
            comparing_by(s, |difference| difference)
        })
}
