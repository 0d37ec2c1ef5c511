//! Mistakes that the gates in `builders` must catch.

use crate::engine::Faults;
use crate::ops::transforms as ops;
use crate::space::transforms::builders::about;
use crate::space::transforms::sound::builders::{about_pivots, mirror, with_steps};

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault("projects onto the mirror", &["reflection", "reflection_2d"], |s| {
            s.op(ops::REFLECTION, |(point, normal)| about(mirror(&normal, 1.0), &point, 1.0))
                .op(ops::REFLECTION_2D, |(point, normal)| about(mirror(&normal, 1.0), &point, 1.0))
        })
        .fault(
            "has the wrong sign on a plane's offset or a pivot",
            &[
                "reflection_off_origin",
                "reflection_off_origin_2d",
                "compose_about",
                "compose_about_2d",
                "rotate_point",
                "rotate_point_2d",
            ],
            |s| about_pivots(s, -1.0),
        )
        .fault(
            "applies a step after the matrix",
            &["translated", "translated_2d", "scaled", "scaled_2d", "rotated", "rotated_about", "rotated_2d"],
            |s| with_steps(s, false),
        )
}
