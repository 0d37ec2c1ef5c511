//! ch02: do the everyday vector operations hold up at every size and every angle?
//!
//! Each formula is a line long, and each has a corner: squares that overflow, a cosine that cannot tell small angles
//! apart, a cross product that is all rounding when its inputs are opposite. The gates visit those corners one at a
//! time, in three dimensions and, with `_2d` in their names, in two.
//!
//! Lengths run from 1e-18 to 1e18, which is as far as their squares fit an `f32`. Only `try_normalize`, which can
//! refuse, is taken further.

/// One function, as an operation in three dimensions and as its twin in two.
macro_rules! in_both {
    ($three:ident, $two:ident, $function:expr) => {
        Operations::new().$three($function).$two($function)
    };
}

mod algebra;
mod directions;
mod faults;
mod space;
mod steps;
mod subjects;

use driftlab::{Chapter, Contract, Lab};
use driftlab_math::random::Random;

use super::gate;
use super::inputs::SEED;
use space::Space;

operations! {
    /// The operations under test. Angles are in radians. Unless it says so, none is given a zero vector.
    pub struct Operations {
        /// The dot product.
        dot: fn([f32; 3], [f32; 3]) -> f32,
        /// The right-handed cross product.
        cross: fn([f32; 3], [f32; 3]) -> [f32; 3],
        /// The unit vector in the same direction.
        normalize: fn([f32; 3]) -> [f32; 3],
        /// As `normalize`, for any finite vector: `None` for zero, and if need be where the squared length does not
        /// fit an `f32`.
        try_normalize: fn([f32; 3]) -> Option<[f32; 3]>,
        /// `(v, max)`: `v`, shortened to `max` if it is longer. `v` may be zero.
        clamp_length: fn([f32; 3], f32) -> [f32; 3],
        /// Some vector, of any length but zero, at right angles to a unit vector.
        any_orthogonal: fn([f32; 3]) -> [f32; 3],
        /// The angle between two vectors of any lengths, from 0 to π.
        angle: fn([f32; 3], [f32; 3]) -> f32,
        /// `(v, onto)`: the part of `v` along `onto`, which has any length.
        project: fn([f32; 3], [f32; 3]) -> [f32; 3],
        /// `(v, from)`: the rest of `v`.
        reject: fn([f32; 3], [f32; 3]) -> [f32; 3],
        /// `(v, normal)`: `v` mirrored in the plane with that unit normal.
        reflect: fn([f32; 3], [f32; 3]) -> [f32; 3],
        /// `(v, normal, eta)`: GLSL's `refract` of unit vectors, zero on total internal reflection.
        refract: fn([f32; 3], [f32; 3], f32) -> [f32; 3],
        /// `(a, b, t)`: a share `t` of the way from `a` to `b`.
        lerp: fn([f32; 3], [f32; 3], f32) -> [f32; 3],
        /// `(a, b, t)`: along the arc between two unit vectors at constant speed. Between opposite ones any
        /// half circle will do.
        slerp: fn([f32; 3], [f32; 3], f32) -> [f32; 3],
        /// Pass `true` if both slerps take vectors of any lengths, and blend those linearly.
        slerp_blends_length: bool,
        /// Pass `false` if both slerps are documented only for `t` from 0 to 1: their extrapolation is then not gated.
        slerp_extrapolates: bool,
        /// `(from, to, step)`: `step` along the line to `to`, and no further. A negative step moves away.
        move_towards: fn([f32; 3], [f32; 3], f32) -> [f32; 3],
        /// `(from, to, step)`: `from` turned by the angle `step` towards the direction of `to` and no further, with its
        /// length kept. A negative step turns away, up to the opposite direction.
        rotate_towards: fn([f32; 3], [f32; 3], f32) -> [f32; 3],

        /// `dot` in the plane.
        dot_2d: fn([f32; 2], [f32; 2]) -> f32,
        /// The z of the cross product, also called the perp-dot product.
        cross_2d: fn([f32; 2], [f32; 2]) -> f32,
        /// `normalize` in the plane.
        normalize_2d: fn([f32; 2]) -> [f32; 2],
        /// `try_normalize` in the plane.
        try_normalize_2d: fn([f32; 2]) -> Option<[f32; 2]>,
        /// `clamp_length` in the plane.
        clamp_length_2d: fn([f32; 2], f32) -> [f32; 2],
        /// `angle` in the plane. If yours is signed, give its absolute value here and itself as `signed_angle_2d`.
        angle_2d: fn([f32; 2], [f32; 2]) -> f32,
        /// `(from, to)`: the anticlockwise angle between them, from -π to π.
        signed_angle_2d: fn([f32; 2], [f32; 2]) -> f32,
        /// `project` in the plane.
        project_2d: fn([f32; 2], [f32; 2]) -> [f32; 2],
        /// `reject` in the plane.
        reject_2d: fn([f32; 2], [f32; 2]) -> [f32; 2],
        /// `reflect` in the plane.
        reflect_2d: fn([f32; 2], [f32; 2]) -> [f32; 2],
        /// `refract` in the plane.
        refract_2d: fn([f32; 2], [f32; 2], f32) -> [f32; 2],
        /// `lerp` in the plane.
        lerp_2d: fn([f32; 2], [f32; 2], f32) -> [f32; 2],
        /// `slerp` in the plane.
        slerp_2d: fn([f32; 2], [f32; 2], f32) -> [f32; 2],
        /// `move_towards` in the plane.
        move_towards_2d: fn([f32; 2], [f32; 2], f32) -> [f32; 2],
        /// `rotate_towards` in the plane.
        rotate_towards_2d: fn([f32; 2], [f32; 2], f32) -> [f32; 2],

        /// The same operations in other forms, such as SIMD types, each with a name for its witnesses. They go through
        /// the same gates.
        forms: fn() -> Vec<(&'static str, Operations)>,
    }
}

fn run(lab: &mut Lab, subject: &Operations) {
    let types = crate::forms::all(subject, |subject| subject.forms);
    in_space(lab, &Space::three(&types));
    in_space(lab, &Space::two(&types));
    let random = &mut Random::new(lab.get(SEED));
    algebra::cross(lab, &types, random);
    directions::orientation(lab, &types, random);
    directions::plot(lab, subject);
}

fn in_space<const N: usize>(lab: &mut Lab, space: &Space<N>) {
    let random = &mut Random::stream(lab.get(SEED), N as u64);
    algebra::products(lab, space, random);
    algebra::lengths(lab, space, random);
    algebra::lerp(lab, space, random);
    directions::angle(lab, space, random);
    directions::slerp(lab, space, random);
    steps::move_towards(lab, space, random);
    steps::rotate_towards(lab, space, random);
}

/// The contract with no subject: add yours.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch02", "vectors", run)
        .asks("Do the everyday vector operations hold up at every size and every angle?")
        .param(SEED)
        .reference(subjects::reference());
    faults::declare(contract)
}

/// The contract on `glam` and `driftlab-math`, with their known failures.
pub fn bundled() -> Contract<Operations> {
    let contract = contract()
        .subject("glam", subjects::glam())
        .subject("driftlab-math", subjects::math())
        .supplement(|glam| glam.or(subjects::math()));
    gate::known_failures(contract, "glam", subjects::GLAM_FAILS)
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
