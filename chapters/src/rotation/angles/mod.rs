//! ch05: when are two angles the same, and which three angles is a rotation?
//!
//! An angle is a point on a circle, so differences and blends must go the short way round. Euler angles are three of
//! them, and at two poles the first and the last turn about one axis. There the angles are not unique, so the gates
//! compare the rotations that they stand for.

mod circle;
mod euler;
mod faults;
mod order;
mod subjects;

use driftlab::{Chapter, Contract, Lab};

use super::inputs::SEED;
pub use order::Order;

operations! {
    /// The operations under test. Angles are in radians and right-handed, a quaternion is `[x, y, z, w]` of unit
    /// length, and a matrix is its columns.
    pub struct Operations {
        /// The same direction, from -π to π.
        wrap: fn(f32) -> f32,
        /// The same direction, from 0 up to but not including 2π.
        wrap_positive: fn(f32) -> f32,
        /// `(from, to)`: the signed turn between them, from -π to π.
        shortest_turn: fn(f32, f32) -> f32,
        /// `(from, to, t)`: a share `t` of the shortest turn, wrapped or not.
        lerp_angle: fn(f32, f32, f32) -> f32,
        /// `(a, b)`: the direction half way along the shortest turn.
        bisect: fn(f32, f32) -> f32,
        /// `(from, to, step)`: at most `step` along the shortest turn. A negative step turns away, up to the opposite.
        turn_towards: fn(f32, f32, f32) -> f32,
        /// The orders that the Euler operations are called with. Without this, [`Order::ALL`].
        euler_orders: &'static [Order],
        /// The quaternion of three angles, given in the order of the axes in the [`Order`]'s name.
        from_euler: fn(Order, [f32; 3]) -> [f32; 4],
        /// The angles of a quaternion, each from -π to π. If the three axes differ, the middle one is within π/2.
        to_euler: fn(Order, [f32; 4]) -> [f32; 3],
        /// As `from_euler`, to a matrix.
        matrix_from_euler: fn(Order, [f32; 3]) -> [[f32; 3]; 3],
        /// As `to_euler`, from a matrix.
        matrix_to_euler: fn(Order, [[f32; 3]; 3]) -> [f32; 3],
        /// The same operations in other forms, such as SIMD types or 4x4 matrices, each with a name for its witnesses.
        /// They go through the same gates, each with its own `euler_orders`.
        forms: fn() -> Vec<(&'static str, Operations)>,
    }
}

fn run(lab: &mut Lab, subject: &Operations) {
    let types = crate::forms::all(subject, |subject| subject.forms);
    circle::wrapping(lab, &types);
    circle::turning(lab, &types);
    euler::run(lab, &types);
}

/// The contract with no subject: add yours.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch05", "angles", run)
        .asks("When are two angles the same, and which three angles is a rotation?")
        .param(SEED)
        .reference(subjects::reference());
    faults::declare(contract)
}

/// The contract on `glam` and `driftlab-math`, with their known failures.
pub fn bundled() -> Contract<Operations> {
    contract()
        .subject("glam", subjects::glam())
        .subject("driftlab-math", subjects::math())
        .supplement(|glam| glam.or(subjects::math()))
        .known_failure(
            "glam",
            "to_euler_pole_precision",
            "a precision limit: just outside its cut-off, 2e-6 rad from a pole, the outer angles are read \
             separately from matrix entries that are mostly rounding",
        )
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
