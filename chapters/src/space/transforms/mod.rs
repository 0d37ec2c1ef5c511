//! ch04: do transforms compose, invert and come apart again, mirrors and all?
//!
//! Axis-aligned matrices hide most mistakes in a formula, so the inputs are dense, and scale always comes together with
//! translation. An error is counted in roundings: the subject's epsilon, times the size and the conditioning of the
//! problem. The bounds therefore hold at every scale, and a mistake misses them by a factor of thousands.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::ops::transforms as ops;
//! use driftlab_chapters::{Subject, transforms};
//!
//! let mine = Subject::f32().op_f32(ops::DETERMINANT_2X2, |[[a, c], [b, d]]| a * d - b * c);
//! let chapter: Chapter = transforms::newest().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod affine;
mod any_shape;
mod builders;
mod faults;
mod inputs;
mod matrices;
mod signatures;
mod similarities;
mod sound;
mod typed_in;

use std::sync::LazyLock;

use driftlab::{Contract, Param};
use driftlab_math::random::Random;

use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::transforms as ops;
use crate::subjects::{glam, math};

const SEED: Param<u64> = Param::seed("seed", 4).about("picks the random matrices and poses");
const DEPTH: Param<usize> = Param::count("depth", 32).range(2, 500).about("the levels of the hierarchy");

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch04",
    name: "transforms",
    question: "Do transforms compose, invert and come apart again, mirrors and all?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let (random, depth) = (&mut Random::new(bench.lab.get(SEED)), bench.lab.get(DEPTH));
    matrices::measure(bench, random);
    let poses = inputs::poses(random);
    affine::measure(bench, &poses, random);
    similarities::measure(bench, &poses);
    affine::hierarchy(bench, depth, random);
    any_shape::measure(bench, &mut Random::stream(bench.lab.get(SEED), 20));
    builders::measure(bench, &mut Random::stream(bench.lab.get(SEED), 21));
    typed_in::measure(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SEED).param(DEPTH)
}

/// Returns the contract on glam, and on `driftlab-math` for similarities and normals, which glam lacks.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, glam::known::transforms::F32);
    let contract = bundle(contract, "driftlab-math", math::transforms::subject, &[])
        .supplement(|glam| glam.clone().borrowing(math::transforms::subject()));
    bundle(contract, "glam-f64", glam::in_f64, glam::known::transforms::F64)
}
