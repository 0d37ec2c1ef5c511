//! The gates of `angles` that glam fails.

use crate::engine::Known;

const FORMS: &[&str] = &["", "extrinsic, backwards"];

const POLE: &str = "a precision limit: just outside its cut-off, 16 epsilons from a pole, the outer angles are read \
                    separately from matrix entries that are mostly rounding";

/// The gates that glam's `f32` types fail, with the reasons.
pub(crate) const F32: &[Known] = &[Known::new(&["to_euler_pole_precision"], 0.1, POLE).forms(FORMS)];

/// The gates that glam's `f64` types fail.
pub(crate) const F64: &[Known] = &[Known::new(&["to_euler_pole_precision"], 0.1, POLE).forms(FORMS)];
