//! ch03: do rays, sweeps and closest points find the right spot, near and far, small and large?
//!
//! Every case is built backwards from its answer: pick a point on a convex shape and a normal there, then step away
//! from it. So the gates need no intersection code of their own to trust. Hits and misses are clear ones, since a
//! ray through the very edge may fairly go either way.
//!
//! An error is counted in roundings of the scene's largest coordinate, and divided by the cosine at which the ray
//! comes in: rounding the inputs to f32 already moves the answer that much.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::intersections::{Operations, contract};
//!
//! let mine = Operations::new().closest_on_box(|p, b| [0, 1, 2].map(|i| p[i].clamp(b.min[i], b.max[i])));
//! let chapter: Chapter = contract().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod casts;
mod closest;
mod faults;
mod operations;
mod scenes;
mod special;
mod subjects;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::random::Random;

use super::bench::Bench;
pub use operations::{Aabb, Hit, Operations, Plane, Ray, Segment, Sphere, Sweep, Triangle};

const SEED: Param<u64> = Param::seed("seed", 3).about("picks the random shapes and rays");

/// A query is two or three dot and cross products deep, each worth about two epsilons, and those of a nearby scene
/// square lengths of up to four times the shape's size.
const BOUND: f64 = 32.0;

fn run(lab: &mut Lab, subject: &Operations) {
    let random = &mut Random::new(lab.get(SEED));
    let headlines = &["ray_sphere_distant", "sweep_triangle", "closest_triangle"];
    let bench = &mut Bench::new(lab, subject, |subject| subject.forms, headlines);
    casts::measure(bench, random);
    closest::measure(bench, random);
}

/// The contract with no subject: add your own.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch03", "intersections", run)
        .asks("Do rays, sweeps and closest points find the right spot, near and far, small and large?")
        .param(SEED)
        .reference(subjects::math());
    faults::declare(contract)
}

/// The contract on `driftlab-math`: glam has no shapes.
pub fn bundled() -> Contract<Operations> {
    contract().subject("driftlab-math", subjects::math())
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
