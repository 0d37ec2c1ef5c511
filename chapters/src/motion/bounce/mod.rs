//! ch10: does a ball rebound to rho² of its height, and when does it stop?
//!
//! Height y is up, the surface is y = 0, and a contact turns v into -rho·v. Each flight is then rho times as long as
//! the last and rho² times as high, so infinitely many of them end in a finite time. Three solvers try to show that: a
//! fixed step that clamps, a fixed step that interpolates to the contact, and jumps from contact to contact.
//!
//! To put your own engine through the gates, give it as [`ops::SIMULATE`]:
//!
//! ```
//! use driftlab_chapters::ops::bounce::{Counted, SIMULATE, Step, Steps};
//! use driftlab_chapters::{Subject, bounce};
//!
//! fn simulate(Counted(launch): Counted) -> Steps {
//!     let (mut y, mut v) = (launch.height, launch.velocity);
//!     Box::new(std::iter::repeat_with(move || {
//!         v -= launch.gravity * launch.dt;
//!         y += v * launch.dt;
//!         let depth = (-y).max(0.0);
//!         if y <= 0.0 {
//!             (y, v) = (0.0, -launch.restitution * v);
//!         }
//!         Step::new(y, v).with_depth(depth)
//!     }))
//! }
//!
//! let chapter: driftlab::Chapter = bounce::newest().subject("mine", Subject::f64().op(SIMULATE, simulate)).into();
//! assert!(chapter.run(&[])?.passed());
//! assert_eq!(chapter.run(&["dt=0.1"])?.failed_gates(), ["first_peak"]);
//! # Ok::<(), driftlab::Error>(())
//! ```

mod elastic;
mod events;
mod faults;
mod launch;
mod plots;
mod signatures;
mod stepped;
mod trace;

use std::sync::LazyLock;

use driftlab::{Contract, Params, Scale};

use super::{DT, G, RHO, V0, Y0};
use crate::engine::{Bench, Definition, Subject};
use crate::ops::bounce as ops;
use crate::ops::bounce::Launch;
use crate::subjects::math;

const HEIGHT: Scale = Scale::new("m").rel(1e-9).abs(1e-12);
const SPEED: Scale = Scale::new("m/s").rel(1e-9);
const SHARE: Scale = Scale::PLAIN.abs(1e-9);

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch10",
    name: "bounce",
    question: "Does a ball rebound to rho² of its height, and when does it stop?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(math::bounce::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let launch = Launch::from_params(bench.lab.params());
    stepped::fixed_step(bench, launch);
    stepped::chatter(bench, launch);
    stepped::compensation(bench, launch, "euler", ops::COMPENSATED_EULER);
    stepped::compensation(bench, launch, "verlet", ops::COMPENSATED_VERLET);
    stepped::orders(bench);
    events::flights(bench, launch);
    events::rest_time(bench, launch);
    elastic::keeps_its_height(bench);
}

fn validate(params: &Params) -> Result<(), String> {
    let launch = Launch::from_params(params);
    let Launch { restitution: rho, height: y0, velocity: v0, dt, duration, .. } = launch;
    if launch.rest_height < 1e-150 {
        return Err(format!(
            "with y0={y0:?}, v0={v0:?} and rho={rho:?} there is no bounce to measure; raise one of them"
        ));
    }
    math::bounce::accepts(launch)
        .and_then(|()| math::bounce::accepts(launch.laid_down()))
        .map_err(|why| format!("with dt={dt:?} and rho={rho:?}, over {duration:.1} s, {why}"))
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(G).param(RHO).param(Y0).param(V0).param(DT).validate(validate)
}

/// Returns the contract on the solvers of `driftlab-math`.
pub fn newest_bundled() -> Contract<Subject> {
    DEFINITION.on_own_code(newest())
}
