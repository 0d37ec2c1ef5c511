//! ch02: do the everyday vector operations hold up at every size and every angle?
//!
//! Each formula is a line long, and each has an edge case: squares that overflow, a cosine that cannot tell small
//! angles apart, a cross product that is only rounding error when its inputs are opposite. The gates try those cases
//! one at a time, in three dimensions and, with `_2d` in their names, in two.
//!
//! Lengths run from 1e-18 to 1e18, which is as far as their squares fit an `f32`, and for a subject in `f64` from
//! 1e-144 to 1e144. Only `try_normalize`, which can refuse, is taken further.

/// A subject that gives one function as an operation in three dimensions and as its twin in two.
macro_rules! in_both {
    ($three:ident, $two:ident, $function:expr) => {
        Subject::f32().op(ops::$three, $function).op(ops::$two, $function)
    };
}

mod algebra;
mod components;
mod directions;
mod faults;
mod norms;
mod signatures;
mod sound;
mod space;
mod steps;
mod typed_in;

use std::sync::LazyLock;

use driftlab::Contract;
use driftlab_math::random::Random;

use space::Space;

use crate::engine::inputs::SEED;
use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::vectors as ops;
use crate::subjects::{glam, math};

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch02",
    name: "vectors",
    question: "Do the everyday vector operations hold up at every size and every angle?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    in_space(bench, &space::THREE);
    in_space(bench, &space::TWO);
    let random = &mut Random::new(bench.lab.get(SEED));
    algebra::cross(bench, random);
    directions::orientation(bench, random);
    directions::plot(bench);
    norms::measure(bench, &mut Random::stream(bench.lab.get(SEED), 20));
    components::measure(bench);
    typed_in::measure(bench);
}

fn in_space<const N: usize>(bench: &mut Bench, space: &Space<N>) {
    let random = &mut Random::stream(bench.lab.get(SEED), N as u64);
    algebra::products(bench, space, random);
    algebra::lengths(bench, space, random);
    algebra::lerp(bench, space, random);
    directions::angle(bench, space, random);
    directions::slerp(bench, space, random);
    steps::move_towards(bench, space, random);
    steps::rotate_towards(bench, space, random);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SEED)
}

/// Returns the contract on `glam` and `driftlab-math`, with their known failures.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, glam::known::vectors::F32);
    let contract = bundle(contract, "driftlab-math", math::vectors::subject, &[])
        .supplement(|glam| glam.clone().borrowing(math::vectors::subject()));
    bundle(contract, "glam-f64", glam::in_f64, glam::known::vectors::F64)
}
