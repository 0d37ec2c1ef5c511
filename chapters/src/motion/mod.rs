//! Integrators, and a ball that bounces.

pub mod bounce;
pub mod damping;
pub mod integration;

use driftlab::{Chapter, Param};

// The ball that ch10 and ch11 share.
const G: Param<f64> = Param::number("g", 9.81).range(0.01, 1e3).unit("m/s²").about("gravity");
const RHO: Param<f64> = Param::number("rho", 0.8)
    .above(0.0)
    .below(1.0)
    .about("restitution: the share of its speed that a bounce gives back");
const Y0: Param<f64> = Param::number("y0", 1.0).range(0.0, 1e4).unit("m").about("starting height");
const V0: Param<f64> =
    Param::number("v0", 0.0).range(-1e3, 1e3).unit("m/s").about("starting velocity, upwards");
const DT: Param<f64> =
    Param::number("dt", 0.01).range(0.0, 10.0).above(0.0).unit("s").about("step");

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![integration::chapter(), bounce::chapter(), damping::chapter()]
}
