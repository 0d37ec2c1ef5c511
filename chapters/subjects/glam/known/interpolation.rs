//! The gates of `interpolation` that glam fails.

use crate::engine::Known;

const LERP: &str = "a precision limit, documented: a(1 - t) + bt has exact ends, and lerp_monotonic keeps equal ones";

/// The gates that glam's `f32` types fail, with the reasons.
pub(crate) const F32: &[Known] = &[Known::new(&["lerp_equal_ends"], 2.4e-7, LERP)];

/// The gates that glam's `f64` types fail.
pub(crate) const F64: &[Known] = &[Known::new(&["lerp_equal_ends"], 4.5e-16, LERP)];
