//! ch06: is a rotation still the same rotation after it is composed, converted or negated?
//!
//! A unit quaternion and its negation are one rotation, so every gate tries both. Conversions are hardest where some
//! part vanishes: the axis near the identity, w at half a turn, the cross product between opposite directions.

mod algebra;
mod arcs;
mod conversions;
mod faults;
mod subjects;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::random::Random;

use super::gate;
use super::inputs::SEED;

const CHAIN: Param<usize> =
    Param::count("chain", 1000).range(100, 100_000).about("rotations that are multiplied in a row");

operations! {
    /// The operations under test. A quaternion is `[x, y, z, w]`, of unit length and either sign. Angles are in
    /// radians and right-handed, and a matrix is its columns.
    pub struct Operations {
        /// `(a, b)`: the Hamilton product, which turns by `b` and then by `a`.
        multiply: fn([f32; 4], [f32; 4]) -> [f32; 4],
        /// The rotation that undoes this one.
        inverse: fn([f32; 4]) -> [f32; 4],
        /// A quaternion of any length but zero, scaled to 1.
        normalize: fn([f32; 4]) -> [f32; 4],
        /// `(q, v)`: the vector, turned.
        rotate: fn([f32; 4], [f32; 3]) -> [f32; 3],
        /// The angle of the shortest rotation from one to the other, from 0 to π.
        angle_between: fn([f32; 4], [f32; 4]) -> f32,
        /// `(unit axis, angle)`.
        from_axis_angle: fn([f32; 3], f32) -> [f32; 4],
        /// A unit axis and an angle from 0 to 2π. With an angle of zero, the axis may be any finite vector.
        to_axis_angle: fn([f32; 4]) -> ([f32; 3], f32),
        /// Pass `true` if the angle of `to_axis_angle` is documented to be at most π.
        angle_is_at_most_pi: bool,
        /// From the axis times the angle, which may be zero.
        from_scaled_axis: fn([f32; 3]) -> [f32; 4],
        /// The axis times the angle.
        to_scaled_axis: fn([f32; 4]) -> [f32; 3],
        /// `(unit axis, angle)`, to a matrix.
        matrix_from_axis_angle: fn([f32; 3], f32) -> [[f32; 3]; 3],
        /// The rotation's matrix.
        to_matrix: fn([f32; 4]) -> [[f32; 3]; 3],
        /// The quaternion of a rotation matrix.
        from_matrix: fn([[f32; 3]; 3]) -> [f32; 4],
        /// `(from, to)`: the smallest rotation between two unit vectors. `None` may refuse opposite ones.
        arc: fn([f32; 3], [f32; 3]) -> Option<[f32; 4]>,
        /// `arc` in the plane, as a rotation about Z.
        arc_2d: fn([f32; 2], [f32; 2]) -> Option<[f32; 4]>,
        /// Pass `true` if `arc` takes vectors of any lengths.
        arc_takes_any_length: bool,
        /// Pass `false` if the arcs are documented as undefined between opposite vectors, which are then not tried.
        arc_takes_opposites: bool,
        /// `(from, to, step)`: `from` turned by the angle `step` the short way towards `to`, and no further. A negative
        /// step turns away, until the two are half a turn apart.
        rotate_towards: fn([f32; 4], [f32; 4], f32) -> [f32; 4],
        /// The same operations in other forms, such as SIMD types, each with a name for its witnesses. They go through
        /// the same gates, each with its own flags.
        forms: fn() -> Vec<(&'static str, Operations)>,
    }
}

fn run(lab: &mut Lab, subject: &Operations) {
    let types = crate::forms::all(subject, |subject| subject.forms);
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
        let random = &mut Random::stream(lab.get(SEED), stream);
        part(lab, &types, random);
    }
}

/// The contract with no subject: add yours.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch06", "quaternions", run)
        .asks("Is a rotation still the same rotation after it is composed, converted or negated?")
        .param(CHAIN)
        .param(SEED)
        .reference(subjects::reference());
    faults::declare(contract)
}

/// The contract on `glam`, which has every operation, with its known failures.
pub fn bundled() -> Contract<Operations> {
    gate::known_failures(contract().subject("glam", subjects::glam()), "glam", subjects::GLAM_FAILS)
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
