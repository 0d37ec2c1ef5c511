//! The subjects that `driftlab-chapters` holds itself. The other folders here are not part of that crate.

pub(crate) mod glam;
pub(crate) mod math;
