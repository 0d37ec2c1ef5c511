//! ch01: does a point find its pixel, and the way back, in every convention and far from the origin?
//!
//! A point goes from local space through the world, view space and clip space to the screen. Each step has
//! conventions, and a sign that is wrong in one of them hides for as long as the view is centred. So each convention
//! has gates of its own, centred and off-centre. They ask where the corners of the view land, never for one formula.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::coordinates::{Operations, contract};
//!
//! // Rounding before the subtraction defeats a floating origin.
//! let mine = Operations::new().relative_to_origin(|origin, at| [0, 1, 2].map(|i| at[i] as f32 - origin[i] as f32));
//! let chapter: Chapter = contract().subject("mine", mine).into();
//! assert_eq!(chapter.run(&[])?.failed_gates(), ["floating_origin"]);
//! # Ok::<(), driftlab::Error>(())
//! ```

mod far;
mod faults;
mod operations;
mod projections;
mod reference;
mod screen;
mod subjects;
mod views;
mod volume;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::random::Random;

use super::bench::Bench;
pub use operations::{Bounds, Camera, Clip, Gaze, Handedness, Lens, Operations, Projection};

const SEED: Param<u64> = Param::seed("seed", 1).about("picks the random cameras and points");
const DISTANCE: Param<f64> = Param::number("distance", 1e5)
    .range(1.0, 1e12)
    .unit("m")
    .about("how far from the world's origin the distant scene is");

/// An entry of a view or a projection takes up to eight roundings of half an epsilon, a tangent's included, and a
/// coordinate is a sum of four such terms. Each error is divided by the conditioning of its problem first.
const BOUND: f64 = 16.0;

fn run(lab: &mut Lab, subject: &Operations) {
    let (random, distance) = (&mut Random::new(lab.get(SEED)), lab.get(DISTANCE));
    let bench = &mut Bench::new(lab, subject, |subject| subject.forms, &["round_trip"]);
    views::measure(bench, random);
    projections::measure(bench, random);
    screen::measure(bench, random);
    far::measure(bench, distance, random);
}

/// The contract with no subject: add your own.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch01", "coordinates", run)
        .asks("Does a point find its pixel, and the way back, in every convention and far from the origin?")
        .param(SEED)
        .param(DISTANCE)
        .reference(reference::operations());
    faults::declare(contract)
}

/// The contract on glam, and on `driftlab-math` for the screen, picking, finite reversed depth and a floating origin.
pub fn bundled() -> Contract<Operations> {
    contract()
        .subject("glam", subjects::glam())
        .subject("driftlab-math", subjects::math())
        .supplement(|glam| glam.or(subjects::math()))
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
