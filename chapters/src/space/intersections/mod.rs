//! ch03: do rays, sweeps and closest points find the right spot, near and far, small and large?
//!
//! Every case is built backwards from its answer: pick a point on a convex shape and a normal there, then step away
//! from it. So the gates need no intersection code of their own to trust. Hits and misses are clear ones, since a
//! ray through the very edge may fairly go either way. The exception is 2D, where paths lie on a lattice and an
//! exact oracle lists every answer that a convention allows.
//!
//! An error is counted in roundings of the scene's largest coordinate, and divided by the cosine at which the ray
//! comes in: rounding the inputs to the subject's precision already moves the answer that much.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::ops::intersections as ops;
//! use driftlab_chapters::{Subject, intersections};
//!
//! let mine = Subject::f32().op_f32(ops::CLOSEST_ON_BOX, |(p, b)| [0, 1, 2].map(|i| p[i].clamp(b.min[i], b.max[i])));
//! let chapter: Chapter = intersections::newest().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod axes;
mod bounds;
mod by_hand;
mod casts;
mod closest;
mod contacts;
mod faults;
mod frames;
mod frusta;
mod oriented;
mod overlaps;
mod planar;
mod planes;
mod scenes;
mod signatures;
mod sweeps;
mod verdicts;

use std::sync::LazyLock;

use driftlab::{Contract, Param};
use driftlab_math::random::Random;

use crate::engine::{Bench, Definition, Subject};
use crate::ops::intersections as ops;
use crate::subjects::math;

const SEED: Param<u64> = Param::seed("seed", 3).about("picks the random shapes and rays");

/// A query is two or three dot and cross products deep, each worth about two epsilons, and those of a nearby scene
/// square lengths of up to four times the shape's size.
const BOUND: f64 = 32.0;

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch03",
    name: "intersections",
    question: "Do rays, sweeps and closest points find the right spot, near and far, small and large?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(math::intersections::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let random = &mut Random::new(bench.lab.get(SEED));
    casts::measure(bench, random);
    closest::measure(bench, random);
    let seed = bench.lab.get(SEED);
    axes::measure(bench);
    sweeps::measure(bench, &mut Random::stream(seed, 20));
    planes::measure(bench, &mut Random::stream(seed, 21));
    overlaps::measure(bench, &mut Random::stream(seed, 22));
    frusta::measure(bench, &mut Random::stream(seed, 23));
    bounds::measure(bench, &mut Random::stream(seed, 24));
    oriented::measure(bench, &mut Random::stream(seed, 25));
    planar::measure(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SEED)
}

/// Returns the contract on `driftlab-math`: glam has no shapes.
pub fn newest_bundled() -> Contract<Subject> {
    DEFINITION.on_own_code(newest())
}
