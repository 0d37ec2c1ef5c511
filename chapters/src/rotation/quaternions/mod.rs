//! ch06: is a rotation still the same rotation after it is composed, converted or negated?
//!
//! A unit quaternion and its negation are one rotation, so every gate tries both. Conversions are hardest where some
//! part vanishes: the axis near the identity, w at half a turn, the cross product between opposite directions.

mod algebra;
mod arcs;
mod conversions;
mod dual;
mod faults;
mod fitting;
mod lengths;
mod signatures;
mod sound;
mod typed_in;

use std::sync::LazyLock;

use driftlab::{Contract, Param};
use driftlab_math::random::Random;

use crate::engine::inputs::SEED;
use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::quaternions as ops;
use crate::subjects::glam;

const CHAIN: Param<usize> =
    Param::count("chain", 1000).range(100, 100_000).about("the number of rotations that are multiplied in a row");

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch06",
    name: "quaternions",
    question: "Is a rotation still the same rotation after it is composed, converted or negated?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let parts = [
        algebra::products,
        algebra::chains,
        conversions::axis_angle,
        conversions::matrices,
        arcs::from_to,
        arcs::angle_between,
        arcs::rotate_towards,
    ];
    for (stream, part) in (0..).zip(parts) {
        let random = &mut Random::stream(bench.lab.get(SEED), stream);
        part(bench, random);
    }
    typed_in::measure(bench);
    for (stream, part) in (20..).zip([lengths::measure, fitting::measure, dual::measure]) {
        part(bench, &mut Random::stream(bench.lab.get(SEED), stream));
    }
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(CHAIN).param(SEED)
}

/// Returns the contract on `glam`, with its known failures.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, glam::known::quaternions::F32);
    bundle(contract, "glam-f64", glam::in_f64, glam::known::quaternions::F64)
}
