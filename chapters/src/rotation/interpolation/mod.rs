//! ch07: how do you get from one value to another evenly, and at any frame rate?
//!
//! Nlerp walks the chord between two rotations and slerp walks the arc, so only slerp turns at constant speed. The
//! chapter measures the difference, holds both to a contract, and shows why an interpolator must not own a clock.
//! It also checks ranges, easing curves and springs.
//!
//! Give it only the operations that you have:
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::ops::interpolation as ops;
//! use driftlab_chapters::{Subject, interpolation};
//!
//! fn slerp((a, b, t): ([f32; 4], [f32; 4], f32)) -> [f32; 4] {
//!     glam::Quat::from_array(a).slerp(glam::Quat::from_array(b), t).to_array()
//! }
//!
//! let mine = Subject::f32().op_f32(ops::SLERP, slerp);
//! let chapter: Chapter = interpolation::newest().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod clocks;
mod easing;
mod faults;
mod ranges;
mod rotations;
mod scalars;
mod signatures;
mod sound;
mod speed;
mod springs;

use std::sync::LazyLock;

use driftlab::{Contract, Param, Scale};

use crate::engine::inputs::SEED;
use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::interpolation as ops;
use crate::subjects::{glam, math};

const SAMPLES: Param<usize> =
    Param::count("samples", 101).range(11, 501).about("the number of evenly spaced values of t on each arc");
const ERROR_BUDGET: Param<f64> =
    Param::number("error_budget", 0.01).range(1e-6, 1.0).unit("rad").about("how far nlerp may be from slerp");

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch07",
    name: "interpolation",
    question: "How do you get from one value to another evenly, and at any frame rate?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    if bench.shows_experiments() {
        bench.lab.headline("samples", bench.lab.get(SAMPLES), Scale::PLAIN);
    }
    speed::half_turn(bench);
    scalars::smoothstep(bench);
    speed::arcs(bench);
    if bench.shows_experiments() {
        speed::price_of_nlerp(bench);
    }
    rotations::slerp(bench);
    rotations::nlerp(bench);
    scalars::lerp(bench);
    scalars::inverse_lerp(bench);
    clocks::run(bench);
    ranges::measure(bench);
    easing::measure(bench);
    springs::measure(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SAMPLES).param(ERROR_BUDGET).param(SEED)
}

/// Returns the contract on `glam` and `driftlab-math`, with their known failures.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, glam::known::interpolation::F32);
    let contract = bundle(contract, "driftlab-math", math::interpolation::subject, &[])
        .supplement(|glam| glam.clone().borrowing(math::interpolation::subject()));
    bundle(contract, "glam-f64", glam::in_f64, glam::known::interpolation::F64)
}
