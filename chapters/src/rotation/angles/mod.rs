//! ch05: when are two angles the same, and which three angles is a rotation?
//!
//! An angle is a point on a circle, so differences and blends must go the short way round. Euler angles are three of
//! them, and at two poles the first and the last turn about one axis. There the angles are not unique, so the gates
//! compare the rotations that they stand for.

mod circle;
mod euler;
mod faults;
mod order;
mod signatures;
mod sound;
mod typed_in;

use std::sync::LazyLock;

use driftlab::Contract;

use crate::engine::inputs::SEED;
use crate::engine::{Bench, Definition, Subject, bundle};
use crate::ops::angles as ops;
use crate::subjects::{glam, math};

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch05",
    name: "angles",
    question: "When are two angles the same, and which three angles is a rotation?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(sound::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    circle::wrapping(bench);
    circle::turning(bench);
    euler::run(bench);
    typed_in::measure(bench);
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(SEED)
}

/// Returns the contract on `glam` and `driftlab-math`, with their known failures.
pub fn newest_bundled() -> Contract<Subject> {
    let contract = bundle(newest(), "glam", glam::in_f32, glam::known::angles::F32);
    let contract = bundle(contract, "driftlab-math", math::angles::subject, &[])
        .supplement(|glam| glam.clone().borrowing(math::angles::subject()));
    bundle(contract, "glam-f64", glam::in_f64, glam::known::angles::F64)
}
