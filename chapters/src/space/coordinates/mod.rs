//! ch01: does a point find its pixel, and the way back, in every convention and far from the origin?
//!
//! A point goes from local space through the world, view space and clip space to the screen. Each step has
//! conventions, and a sign that is wrong in one of them hides for as long as the view is centred. So each convention
//! has gates of its own, centred and off-centre. They ask where the corners of the view land, never for one formula.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::ops::coordinates as ops;
//! use driftlab_chapters::{Subject, coordinates};
//!
//! // Rounding before the subtraction defeats a floating origin.
//! let mine = Subject::f32().op_f32(ops::RELATIVE_TO_ORIGIN, |(origin, at)| [0, 1, 2].map(|i| at[i] as f32 - origin[i] as f32));
//! let chapter: Chapter = coordinates::newest().subject("mine", mine).into();
//! assert_eq!(chapter.run(&[])?.failed_gates(), ["floating_origin"]);
//! # Ok::<(), driftlab::Error>(())
//! ```

mod far;
mod faults;
mod projections;
mod screen;
mod signatures;
mod sound;
mod typed_in;
mod views;
mod volume;

use std::sync::LazyLock;

use driftlab::{Contract, Param};
use driftlab_math::random::Random;

use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::coordinates as ops;
use crate::subjects::{glam, math};

const SEED: Param<u64> = Param::seed("seed", 1).about("picks the random cameras and points");
const DISTANCE: Param<f64> = Param::number("distance", 1e5)
    .range(1.0, 1e12)
    .unit("m")
    .about("how far from the world's origin the distant scene is");

/// An entry of a view or a projection takes up to eight roundings of half an epsilon, a tangent's included, and a
/// coordinate is a sum of four such terms. Each error is divided by the conditioning of its problem first.
const BOUND: f64 = 16.0;

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch01",
    name: "coordinates",
    question: "Does a point find its pixel, and the way back, in every convention and far from the origin?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let (random, distance) = (&mut Random::new(bench.lab.get(SEED)), bench.lab.get(DISTANCE));
    views::measure(bench, random);
    projections::measure(bench, random);
    screen::measure(bench, random);
    far::measure(bench, distance, random);
    projections::reversed(bench, &mut Random::stream(bench.lab.get(SEED), 20));
    projections::sides_at_zero(bench);
    typed_in::measure(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SEED).param(DISTANCE)
}

/// Returns the contract on glam, and on `driftlab-math` for the screen, picking, finite reversed depth and a floating
/// origin.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, &[]);
    let contract = bundle(contract, "driftlab-math", math::coordinates::subject, &[])
        .supplement(|glam| glam.clone().borrowing(math::coordinates::subject()));
    bundle(contract, "glam-f64", glam::in_f64, &[])
}
