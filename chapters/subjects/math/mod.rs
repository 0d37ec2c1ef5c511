//! `driftlab-math` as a subject of each contract.

pub(crate) mod angles;
pub(crate) mod bezier;
pub(crate) mod bounce;
pub(crate) mod coordinates;
pub(crate) mod integration;
pub(crate) mod interpolation;
pub(crate) mod intersections;
pub(crate) mod transforms;
pub(crate) mod vectors;
