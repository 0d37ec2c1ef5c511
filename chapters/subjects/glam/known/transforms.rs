//! The gates of `transforms` that glam fails.

use crate::engine::Known;

const INVERSE: &str = "a range limit: the determinant overflows, though the inverse does not";

const CHECKED: &str = "a range limit: the determinant overflows, and a matrix of zeros passes for the inverse";

const AXIS: &str = "a range limit: an axis's squared length overflows";

/// The gates that glam's `f32` types fail, with the reasons.
pub(crate) const F32: &[Known] = &[
    Known::new(&["inverse_huge"], 1e7, INVERSE),
    Known::new(&["try_inverse_huge"], 1e7, CHECKED),
    Known::new(&["decompose_huge"], f64::INFINITY, AXIS).forms(&["", "Affine3", "Affine3A"]),
];

/// The gates that glam's `f64` types fail.
pub(crate) const F64: &[Known] = &[
    Known::new(&["inverse_huge"], 5e15, INVERSE),
    Known::new(&["try_inverse_huge"], 5e15, CHECKED),
    Known::new(&["decompose_huge"], f64::INFINITY, AXIS).forms(&["", "Affine3"]),
];
