//! The operations of [`interpolation`](crate::interpolation).
//!
//! A quaternion is x y z w, of unit length.

use crate::engine::value::Named;
use crate::engine::{Quat, Unrounded};

/// A family of easing curves, by the form that starts slowly. A subject may lack some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// `t²`.
    Quad,
    /// `t³`.
    Cubic,
    /// `t⁴`.
    Quart,
    /// `t⁵`.
    Quint,
    /// `1 - cos(πt / 2)`.
    Sine,
    /// `1 - √(1 - t²)`.
    Circ,
    /// `2^(10(t - 1))`, brought to 0 at the start.
    Expo,
    /// It first backs away.
    Back,
    /// It swings about its start, further each time.
    Elastic,
    /// It hops, higher each time.
    Bounce,
}

impl Named for Easing {
    const NAMES: &[(Self, &str)] = &[
        (Self::Quad, "Quad"),
        (Self::Cubic, "Cubic"),
        (Self::Quart, "Quart"),
        (Self::Quint, "Quint"),
        (Self::Sine, "Sine"),
        (Self::Circ, "Circ"),
        (Self::Expo, "Expo"),
        (Self::Back, "Back"),
        (Self::Elastic, "Elastic"),
        (Self::Bounce, "Bounce"),
    ];
}

/// Which end of an easing curve is slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// The start.
    In,
    /// The end.
    Out,
    /// Both.
    InOut,
}

impl Named for Ease {
    const NAMES: &[(Self, &str)] = &[(Self::In, "In"), (Self::Out, "Out"), (Self::InOut, "InOut")];
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str = "A quaternion is x y z w, of unit length.";

declare! {
    chapter "interpolation";
    operations {
        /// From `a` to `b` the short way round, at constant speed. The result may have either sign.
        SLERP = slerp(a: Quat, b: Quat, t: f64) -> Quat, example "0 0 0.6 0.8 0.6 0 0 0.8 0.5";
        /// As `slerp`, for a wide SIMD form that is documented as undefined where its ends are aligned.
        BRANCHLESS_SLERP = branchless_slerp(a: Quat, b: Quat, t: f64) -> Quat, example "0 0 0.6 0.8 0.6 0 0 0.8 0.5";
        /// The normalised linear blend of `a` and `b`, the short way round.
        NLERP = nlerp(a: Quat, b: Quat, t: f64) -> Quat, example "0 0 0.6 0.8 0.6 0 0 0.8 0.5";
        /// A share `t` of the way from `a` to `b`.
        LERP = lerp(a: f64, b: f64, t: f64) -> f64, example "10 20 0.5";
        /// The `t` at which lerp gives `value`. The ends are equal only with `empty_ranges`.
        INVERSE_LERP = inverse_lerp(a: f64, b: f64, value: f64) -> f64, example "10 20 15";
        /// As `inverse_lerp`, and `none` if the ends are less than 1e-9 apart.
        TRY_INVERSE_LERP = try_inverse_lerp(a: f64, b: f64, value: f64) -> Option<f64>, example "10 20 15";
        /// `t²(3 - 2t)`, for `t` from 0 to 1.
        SMOOTHSTEP = smoothstep(t: f64) -> f64, example "0.5";
        /// One frame of exponential approach, at `rate` per second for `dt` seconds.
        DECAY = decay(current: f64, target: f64, rate: f64, dt: f64) -> f64, example "0.5 1 0.25 0.125";
        /// A linear move between two `ends` that starts at `start_tick`, lasts `ticks` and holds its ends, at the
        /// fractional tick `now`.
        TWEEN = tween(ends: [f64; 2], start_tick: u32, ticks: u32, now: Unrounded<f64>) -> f64,
            example "0 10 30 30 45";
        /// Smoothstep from 0 at the edge `low` to 1 at the edge `high`, holding those values beyond. Equal edges make
        /// a step: 0 below, 1 above, and any number from 0 to 1 on the edge itself.
        SMOOTHSTEP_BETWEEN = smoothstep_between(low: f64, high: f64, x: f64) -> f64, example "10 20 12.5";
        /// As `smoothstep_between`, with the curve `t³(6t² - 15t + 10)`.
        SMOOTHERSTEP_BETWEEN = smootherstep_between(low: f64, high: f64, x: f64) -> f64,
            example "10 20 12.5";
        /// The number that lies in the range `to` as `x` lies in the range `from`, not clamped. Either range may fall.
        REMAP = remap(x: f64, from: [f64; 2], to: [f64; 2]) -> f64, example "15 10 20 100 0";
        /// As `remap`, holding the ends of `to` where `x` is beyond those of `from`.
        REMAP_CLAMPED = remap_clamped(x: f64, from: [f64; 2], to: [f64; 2]) -> f64, example "25 10 20 100 0";
        /// Moves a number towards a target by `step`, which is not negative, and stops on the target.
        MOVE_TOWARDS = move_towards(current: f64, target: f64, step: f64) -> f64, example "10 2 3";
        /// Rises from 0 at x = 0 to `length` at x = `length`, falls back to 0, and repeats in both directions.
        PING_PONG = ping_pong(x: f64, length: f64) -> f64, example "4 3";
        /// One of the usual easing curves, for `t` from 0 to 1. Answer `unsupported` for those that you lack.
        EASE = ease(family: Easing, form: Ease, t: f64) -> f64, example "Quad Out 0.5";
        /// CSS's `cubic-bezier(x1, y1, x2, y2)` at the time `x`. `x1`, `x2` and `x` are from 0 to 1.
        TIMING_CURVE = timing_curve(x1_y1_x2_y2: [f64; 4], x: f64) -> f64, example "0.42 0 0.58 1 0.5";
        /// One frame of a critically damped spring whose angular frequency is 2 / `smooth_time`. The result is the new
        /// value and the new velocity.
        SMOOTH_DAMP = smooth_damp(current: f64, velocity: f64, target: f64, smooth_time: f64, dt: f64) -> [f64; 2],
            example "0 0 10 0.5 0.125";
        /// As `smooth_damp`, never much faster than `max_speed`.
        SMOOTH_DAMP_LIMITED = smooth_damp_limited(
            current: f64, velocity: f64, target: f64, smooth_time: f64, max_speed: f64, dt: f64
        ) -> [f64; 2], example "0 0 10 0.5 2 0.125";
        /// One frame of `x'' = -frequency² (x - target) - 2 damping frequency x'`, where `frequency` is in radians per
        /// second and `damping` is a ratio. The result is the new value and the new velocity.
        SPRING = spring(current: f64, velocity: f64, target: f64, frequency: f64, damping: f64, dt: f64) -> [f64; 2],
            example "0 0 10 4 0.5 0.125";
    }
    promises {
        /// Slerp takes a `t` outside 0 to 1. Say `false` if it is documented only from 0 to 1: its extrapolation is
        /// then not gated.
        SLERP_EXTRAPOLATES = slerp_extrapolates: bool, assuming true;
        /// `lerp` takes a `t` outside 0 to 1, and the inverse lerps take a value beyond their ends. Say `false` if
        /// yours clamp or refuse that.
        LERP_EXTRAPOLATES = lerp_extrapolates: bool, assuming true;
        /// Both slerps go the short way, whatever the signs of their ends. Say `false` if they follow the ends as given.
        SLERP_TAKES_SHORT_WAY = slerp_takes_short_way: bool, assuming true;
        /// `nlerp` goes the short way, whatever the signs of its ends.
        NLERP_TAKES_SHORT_WAY = nlerp_takes_short_way: bool, assuming true;
        /// `smoothstep_between` and `smootherstep_between` take a `low` edge that is above the `high` one, and are
        /// then still 0 at `low` and 1 at `high`.
        REVERSED_EDGES = reversed_edges: bool, assuming false;
        /// `smoothstep_between` and `smootherstep_between` take equal edges. Some libraries' docs rule them out.
        EQUAL_EDGES = equal_edges: bool, assuming true;
        /// Every easing curve is exactly 0 at the start and exactly 1 at the end, not just to rounding.
        EXACT_EASING_ENDS = exact_easing_ends: bool, assuming false;
        /// Those of Back, Elastic and Bounce that have Robert Penner's constants: an overshoot of 1.70158 (times 1.525
        /// for InOut), a period of 0.3 (0.45 for InOut), and hops of 1/4, 1/16 and 1/64. Of the others, only the shape
        /// is gated.
        PENNER_EASINGS = penner_easings: Vec<Easing>, assuming Vec::new();
        /// The result is finite for a range of no length (`inverse_lerp`, `remap`, `remap_clamped`, `ping_pong`), and
        /// for a `smooth_time` or a tween of no duration.
        EMPTY_RANGES = empty_ranges: bool, assuming false;
    }
}
