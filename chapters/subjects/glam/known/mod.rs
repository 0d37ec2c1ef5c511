//! What glam fails, and why. The tests of `driftlab-chapters` show each failure without the harness.

pub(crate) mod angles;
pub(crate) mod interpolation;
pub(crate) mod quaternions;
pub(crate) mod transforms;
pub(crate) mod vectors;
