//! The gates of `vectors` that glam fails.

use crate::engine::Known;

const BOTH: &[&str] = &["", "Vec3A"];

const SUBNORMAL: &str =
    "a range limit: a subnormal squared length has few digits, so the result is Some and not of unit length";

const LERP: &str = "a precision limit, documented: a(1 - t) + bt has exact ends, and lerp_monotonic keeps equal ones";

const ARC_COSINE: &str =
    "a precision limit: an arc cosine cannot tell angles under the square root of epsilon from zero";

const JUMP: &str = "a trade-off: within 1e-4 of the target it jumps there, even on a step of zero";

const ANY_AXIS: &str =
    "a range limit: the cross product's squared length overflows or underflows, and it turns about an arbitrary axis";

const NOISY_AXIS: &str =
    "a bug: it turns about a cross product that is rounding noise, and not perpendicular to the vector";

const CUT_OFF: &str = "a trade-off: it takes vectors within 8e-4 rad of one line to be on it, as it does in f32";

/// The gates that glam's `f32` types fail, with the reasons.
pub(crate) const F32: &[Known] = &[
    Known::new(&["try_normalize_tiny"], 0.6, SUBNORMAL).forms(BOTH),
    Known::new(&["try_normalize_tiny_2d"], 0.6, SUBNORMAL),
    Known::new(&["lerp_equal_ends"], 2.4e-7, LERP).forms(BOTH),
    Known::new(&["lerp_equal_ends_2d"], 2.4e-7, LERP),
    Known::new(&["angle_precision"], 1.4e-3, ARC_COSINE).forms(BOTH),
    Known::new(&["angle_precision_2d"], 1.4e-3, ARC_COSINE),
    Known::new(
        &["slerp_nearly_opposite"],
        0.2,
        "a precision limit: it divides by the sine of an angle that it knows only to 1e-4 rad, so the length is off",
    )
    .forms(BOTH),
    Known::new(&["move_towards_short"], 2.0, JUMP).forms(BOTH),
    Known::new(&["move_towards_short_2d"], 2.0, JUMP),
    Known::new(&["rotate_towards_rescaled"], 2.01, ANY_AXIS).forms(BOTH),
    Known::new(&["rotate_towards_opposite"], 3.15, NOISY_AXIS).forms(BOTH),
];

/// The gates that glam's `f64` types fail.
pub(crate) const F64: &[Known] = &[
    Known::new(&["try_normalize_tiny", "try_normalize_tiny_2d"], 0.6, SUBNORMAL),
    Known::new(&["lerp_equal_ends", "lerp_equal_ends_2d"], 4.5e-16, LERP),
    Known::new(&["angle_precision", "angle_precision_2d"], 6e-8, ARC_COSINE),
    Known::new(&["slerp_parallel"], 1e-7, CUT_OFF),
    Known::new(&["slerp_nearly_opposite"], 2e-3, CUT_OFF),
    Known::new(&["move_towards_short", "move_towards_short_2d"], 2.0, JUMP),
    Known::new(&["rotate_towards_rescaled"], 2.01, ANY_AXIS),
    Known::new(&["rotate_towards_opposite"], 3.15, NOISY_AXIS),
];
