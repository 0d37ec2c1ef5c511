//! Integrators, and a ball that bounces.
