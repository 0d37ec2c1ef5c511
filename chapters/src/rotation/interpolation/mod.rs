//! ch07: how do you get from one value to another evenly, and at any frame rate?
//!
//! Nlerp walks the chord between two rotations and slerp walks the arc, so only slerp turns at constant speed. The
//! chapter measures the difference, holds both to a contract, and shows why an interpolator must not own a clock.
//!
//! Give it only the operations that you have:
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::interpolation::{self, Operations};
//!
//! fn slerp(a: [f32; 4], b: [f32; 4], t: f32) -> [f32; 4] {
//!     glam::Quat::from_array(a).slerp(glam::Quat::from_array(b), t).to_array()
//! }
//!
//! let mine = Operations::new().slerp(slerp);
//! let chapter: Chapter = interpolation::contract().subject("mine", mine).into();
//! assert!(chapter.run(&[])?.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod clocks;
mod faults;
mod rotations;
mod scalars;
mod speed;
mod subjects;

use driftlab::{Chapter, Contract, Lab, Param, Scale};

use super::inputs::SEED;

const SAMPLES: Param<usize> = Param::count("samples", 101).range(11, 501).about("even values of t along each arc");
const ERROR_BUDGET: Param<f64> =
    Param::number("error_budget", 0.01).range(1e-6, 1.0).unit("rad").about("how far nlerp may be from slerp");

operations! {
    /// The interpolators under test. A quaternion is `[x, y, z, w]`, of unit length.
    pub struct Operations {
        /// `(a, b, t)`: from `a` to `b` the short way round, at constant speed. The result may have either sign.
        slerp: fn([f32; 4], [f32; 4], f32) -> [f32; 4],
        /// Pass `false` if slerp is documented only for `t` from 0 to 1: its extrapolation is then not gated.
        slerp_extrapolates: bool,
        /// As `slerp`, for a wide SIMD form that is documented as undefined where its ends are aligned.
        branchless_slerp: fn([f32; 4], [f32; 4], f32) -> [f32; 4],
        /// `(a, b, t)`: the normalised linear blend of `a` and `b`, the short way round.
        nlerp: fn([f32; 4], [f32; 4], f32) -> [f32; 4],
        /// `(a, b, t)`: a share `t` of the way from `a` to `b`.
        lerp: fn(f32, f32, f32) -> f32,
        /// `(a, b, value)`: the `t` at which lerp gives `value`. The ends are never equal.
        inverse_lerp: fn(f32, f32, f32) -> f32,
        /// As `inverse_lerp`, and `None` if the ends are less than 1e-9 apart.
        try_inverse_lerp: fn(f32, f32, f32) -> Option<f32>,
        /// `t²(3 - 2t)`, for `t` from 0 to 1.
        smoothstep: fn(f32) -> f32,
        /// `(current, target, rate, dt)`: one frame of exponential approach, at `rate` per second for `dt` seconds.
        decay: fn(f32, f32, f32, f32) -> f32,
        /// `([from, to], start_tick, ticks, now)`: a linear move that holds its ends, at the fractional tick `now`.
        tween: fn([f32; 2], u32, u32, f64) -> f32,
        /// The same operations in other forms, such as SIMD types, each with a name for its witnesses. They go
        /// through the gates of the contract too.
        forms: fn() -> Vec<(&'static str, Operations)>,
    }
}

fn run(lab: &mut Lab, subject: &Operations) {
    let types = crate::forms::all(subject, |subject| subject.forms);
    lab.headline("samples", lab.get(SAMPLES), Scale::PLAIN);
    speed::half_turn(lab, subject);
    scalars::smoothstep(lab, &types);
    speed::arcs(lab, &types);
    speed::price_of_nlerp(lab);
    rotations::slerp(lab, &types);
    rotations::nlerp(lab, &types);
    scalars::lerp(lab, &types);
    scalars::inverse_lerp(lab, &types);
    clocks::run(lab, subject);
}

/// The contract with no subject: add yours.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch07", "interpolation", run)
        .asks("How do you get from one value to another evenly, and at any frame rate?")
        .param(SAMPLES)
        .param(ERROR_BUDGET)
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
            "lerp_equal_ends",
            "a documented trade-off: a(1 - t) + bt has exact ends, and lerp_monotonic keeps equal ones",
        )
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
