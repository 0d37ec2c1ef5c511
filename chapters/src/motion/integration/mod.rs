//! ch09: how fast does each integrator's error fall, and which ones keep an orbit's energy?
//!
//! These are two different questions. The order says how much a smaller step helps over a short time. Over a long time
//! it matters more that a method is symplectic: semi-implicit Euler and velocity Verlet follow a nearby system exactly,
//! so their energy oscillates but does not drift, while explicit Euler pumps energy in and RK4 lets it leak.
//!
//! To put your own integrator through the gates, give it as [`ops::INTEGRATE`] and say what it promises:
//!
//! ```
//! use driftlab_chapters::ops::integration::{self as ops, Body, Forces};
//! use driftlab_chapters::{Subject, integration};
//!
//! fn semi_implicit_euler((forces, mut body, dt, steps): (Forces, Body, f64, u32)) -> Vec<Body> {
//!     let mut path = Vec::new();
//!     for step in 0..steps {
//!         let acceleration = forces.acceleration(f64::from(step) * dt, body.position, body.velocity);
//!         for i in 0..2 {
//!             body.velocity[i] += acceleration[i] * dt;
//!             body.position[i] += body.velocity[i] * dt;
//!         }
//!         path.push(body);
//!     }
//!     path
//! }
//!
//! let mine = Subject::f64().op(ops::INTEGRATE, semi_implicit_euler).promise(ops::SYMPLECTIC, true);
//! let chapter: driftlab::Chapter = integration::newest().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod faults;
mod promises;
mod signatures;
mod systems;
mod textbook;

use std::f64::consts::TAU;
use std::sync::LazyLock;

use driftlab::{Contract, Param};

use crate::engine::{Bench, Definition, Subject};
use crate::ops::integration as ops;
use crate::subjects::math;

const OMEGA: Param<f64> = Param::number("omega", TAU).range(1e-3, 1e3).unit("rad/s").about("the spring's frequency");
const ECCENTRICITY: Param<f64> =
    Param::number("eccentricity", 0.3).range(0.0, 0.7).about("the eccentricity of the Kepler orbit");
const PERIODS: Param<usize> = Param::count("periods", 30).range(4, 100_000).about("how long the energy is watched");
const STEPS: Param<usize> =
    Param::count("steps_per_period", 100).range(4, 100_000).about("the steps in each of those periods");

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch09",
    name: "integration",
    question: "How fast does each integrator's error fall, and which ones keep an orbit's energy?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(math::integration::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    if bench.shows_experiments() {
        textbook::compare(bench);
    }
    promises::order(bench);
    promises::energy(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(OMEGA).param(ECCENTRICITY).param(PERIODS).param(STEPS).validate(|params| {
        let (periods, steps) = (params.get(PERIODS), params.get(STEPS));
        let count = super::step_count(periods as f64, 1.0 / steps as f64);
        count.map(drop).map_err(|why| format!("with periods={periods} and steps_per_period={steps}, {why}"))
    })
}

/// Returns the contract on the integrators of `driftlab-math`.
pub fn newest_bundled() -> Contract<Subject> {
    DEFINITION.on_own_code(newest())
}
