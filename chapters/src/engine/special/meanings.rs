//! What results stand for, where several are right.

use crate::engine::value::Quat;

/// Returns the products of a quaternion's components, which are the same for q and -q.
pub(crate) fn rotation([x, y, z, w]: Quat) -> [f64; 10] {
    [x * x, y * y, z * z, w * w, x * y, x * z, x * w, y * z, y * w, z * w]
}

/// Returns the direction of an angle, which whole turns do not change.
pub(crate) fn heading(angle: f64) -> [f64; 2] {
    libm::sincos(angle).into()
}

/// Returns how far `x` is above `limit`. Unlike `max`, it keeps a NaN.
pub(crate) fn excess(x: f64, limit: f64) -> f64 {
    if x < limit { 0.0 } else { x - limit }
}
