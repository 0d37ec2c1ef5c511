//! ch04: do transforms compose, invert and come apart again, mirrors and all?
//!
//! Axis-aligned matrices hide most slips in a formula, so the inputs are dense, and scale always comes together with
//! translation. An error is counted in roundings: f32's epsilon, times the size and the conditioning of the problem.
//! The bounds therefore hold at every scale, and a slip misses them by a factor of thousands.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::transforms::{Operations, contract};
//!
//! let mine = Operations::new().determinant_2x2(|[[a, c], [b, d]]| a * d - b * c);
//! let chapter: Chapter = contract().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod affine;
mod faults;
mod inputs;
mod matrices;
mod operations;
mod reference;
mod similarities;
mod subjects;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::random::Random;

use super::bench::Bench;
pub use operations::{Matrix, Operations, Parts, Parts2d, Similarity};

const SEED: Param<u64> = Param::seed("seed", 4).about("picks the random matrices and poses");
const DEPTH: Param<usize> = Param::count("depth", 32).range(2, 500).about("the levels of the hierarchy");

fn run(lab: &mut Lab, subject: &Operations) {
    let (random, depth) = (&mut Random::new(lab.get(SEED)), lab.get(DEPTH));
    let headlines = &["inverse_4x4", "decompose_mirrored", "hierarchy"];
    let bench = &mut Bench::new(lab, subject, |subject| subject.forms, headlines);
    matrices::measure(bench, random);
    let poses = inputs::poses(random);
    affine::measure(bench, &poses, random);
    similarities::measure(bench, &poses);
    affine::hierarchy(bench, depth, random);
}

/// The contract with no subject: add your own.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch04", "transforms", run)
        .asks("Do transforms compose, invert and come apart again, mirrors and all?")
        .param(SEED)
        .param(DEPTH)
        .reference(reference::operations());
    faults::declare(contract)
}

/// The contract on glam, and on `driftlab-math` for similarities and normals, which glam lacks.
pub fn bundled() -> Contract<Operations> {
    let overflow = "precision limit: the determinant overflows f32";
    contract()
        .subject("glam", subjects::glam())
        .subject("driftlab-math", subjects::math())
        .supplement(|glam| glam.or(subjects::math()))
        .known_failure("glam", "inverse_huge", format!("{overflow}, though the inverse does not"))
        .known_failure("glam", "try_inverse_huge", format!("{overflow}, and a matrix of zeros passes for the inverse"))
        .known_failure("glam", "decompose_huge", "precision limit: an axis's squared length overflows f32")
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
