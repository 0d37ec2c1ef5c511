//! Integrators, and a ball that bounces.

pub mod integrate;
