//! The operations of [`vectors`](crate::vectors).
//!
//! Angles are in radians. No operation is given a zero vector unless it says so.

use crate::engine::value::Named;

/// Where a number goes that is half way between two whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// -2.5 goes to -3, as with `round` in C and Rust.
    AwayFromZero,
    /// 2.5 goes to 2 and 3.5 to 4, as with `round` in Python and C#.
    ToEven,
    /// -2.5 goes to -2 and 2.5 to 3, as with `Math.round` in JavaScript.
    Up,
}

impl Named for Ties {
    const NAMES: &[(Self, &str)] = &[(Self::AwayFromZero, "AwayFromZero"), (Self::ToEven, "ToEven"), (Self::Up, "Up")];
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str = "Angles are in radians. No operation is given a zero vector unless it says so.";

declare! {
    chapter "vectors";
    operations {
        /// The dot product.
        DOT = dot(a: [f64; 3], b: [f64; 3]) -> f64, example "1 2 3 0 1 0";
        /// The right-handed cross product.
        CROSS = cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3], example "1 0 0 0 1 0";
        /// The unit vector in the same direction.
        NORMALIZE = normalize(v: [f64; 3]) -> [f64; 3], example "3 0 4";
        /// As `normalize`, for any finite vector: `none` for zero, and if need be where the squared length does not fit
        /// the subject's type.
        TRY_NORMALIZE = try_normalize(v: [f64; 3]) -> Option<[f64; 3]>, example "0 0 0";
        /// `v`, shortened to `max` if it is longer. `v` may be zero.
        CLAMP_LENGTH = clamp_length(v: [f64; 3], max: f64) -> [f64; 3], example "1 0 0 0.5";
        /// Some vector, of any length but zero, at right angles to a unit vector.
        ANY_ORTHOGONAL = any_orthogonal(v: [f64; 3]) -> [f64; 3], example "1 0 0";
        /// The angle between two vectors of any lengths, from 0 to π.
        ANGLE = angle(a: [f64; 3], b: [f64; 3]) -> f64, example "1 0 0 0 1 0";
        /// The part of `v` along `onto`, which has any length.
        PROJECT = project(v: [f64; 3], onto: [f64; 3]) -> [f64; 3], example "1 2 3 0 1 0";
        /// The rest of `v`.
        REJECT = reject(v: [f64; 3], from: [f64; 3]) -> [f64; 3], example "1 2 3 0 1 0";
        /// `v` mirrored in the plane with that unit normal.
        REFLECT = reflect(v: [f64; 3], normal: [f64; 3]) -> [f64; 3], example "1 2 3 0 1 0";
        /// GLSL's `refract` of unit vectors, zero on total internal reflection.
        REFRACT = refract(v: [f64; 3], normal: [f64; 3], eta: f64) -> [f64; 3], example "0.6 -0.8 0 0 1 0 0.5";
        /// A share `t` of the way from `a` to `b`.
        LERP = lerp(a: [f64; 3], b: [f64; 3], t: f64) -> [f64; 3], example "1 0 0 0 1 0 0.5";
        /// Along the arc between two unit vectors at constant speed. Between opposite ones any half circle will do.
        SLERP = slerp(a: [f64; 3], b: [f64; 3], t: f64) -> [f64; 3], example "1 0 0 0 1 0 0.5";
        /// `step` along the line to `to`, and no further.
        MOVE_TOWARDS = move_towards(from: [f64; 3], to: [f64; 3], step: f64) -> [f64; 3], example "1 0 0 0 1 0 0.5";
        /// `from` turned by the angle `step` towards the direction of `to` and no further, with its length kept.
        ROTATE_TOWARDS = rotate_towards(from: [f64; 3], to: [f64; 3], step: f64) -> [f64; 3],
            example "1 0 0 0 1 0 0.5";
        /// `dot` in the plane.
        DOT_2D = dot_2d(a: [f64; 2], b: [f64; 2]) -> f64, example "1 2 0 1";
        /// The z of the cross product, also called the perp-dot product.
        CROSS_2D = cross_2d(a: [f64; 2], b: [f64; 2]) -> f64, example "1 0 0 1";
        /// `normalize` in the plane.
        NORMALIZE_2D = normalize_2d(v: [f64; 2]) -> [f64; 2], example "3 4";
        /// `try_normalize` in the plane.
        TRY_NORMALIZE_2D = try_normalize_2d(v: [f64; 2]) -> Option<[f64; 2]>, example "0 0";
        /// `clamp_length` in the plane.
        CLAMP_LENGTH_2D = clamp_length_2d(v: [f64; 2], max: f64) -> [f64; 2], example "1 0 0.5";
        /// `angle` in the plane. If yours is signed, give its absolute value here and itself as `signed_angle_2d`.
        ANGLE_2D = angle_2d(a: [f64; 2], b: [f64; 2]) -> f64, example "1 0 0 1";
        /// The anticlockwise angle between them, from -π to π.
        SIGNED_ANGLE_2D = signed_angle_2d(from: [f64; 2], to: [f64; 2]) -> f64, example "1 0 0 1";
        /// `project` in the plane.
        PROJECT_2D = project_2d(v: [f64; 2], onto: [f64; 2]) -> [f64; 2], example "1 2 0 1";
        /// `reject` in the plane.
        REJECT_2D = reject_2d(v: [f64; 2], from: [f64; 2]) -> [f64; 2], example "1 2 0 1";
        /// `reflect` in the plane.
        REFLECT_2D = reflect_2d(v: [f64; 2], normal: [f64; 2]) -> [f64; 2], example "1 2 0 1";
        /// `refract` in the plane.
        REFRACT_2D = refract_2d(v: [f64; 2], normal: [f64; 2], eta: f64) -> [f64; 2], example "0.6 -0.8 0 1 0.5";
        /// `lerp` in the plane.
        LERP_2D = lerp_2d(a: [f64; 2], b: [f64; 2], t: f64) -> [f64; 2], example "1 0 0 1 0.5";
        /// `slerp` in the plane.
        SLERP_2D = slerp_2d(a: [f64; 2], b: [f64; 2], t: f64) -> [f64; 2], example "1 0 0 1 0.5";
        /// `move_towards` in the plane.
        MOVE_TOWARDS_2D = move_towards_2d(from: [f64; 2], to: [f64; 2], step: f64) -> [f64; 2], example "1 0 0 1 0.5";
        /// `rotate_towards` in the plane.
        ROTATE_TOWARDS_2D = rotate_towards_2d(from: [f64; 2], to: [f64; 2], step: f64) -> [f64; 2],
            example "1 0 0 1 0.5";
        /// The Euclidean length. `v` may be zero.
        LENGTH = length(v: [f64; 3]) -> f64, example "2 3 6";
        /// `length` in the plane.
        LENGTH_2D = length_2d(v: [f64; 2]) -> f64, example "3 4";
        /// `length` in four dimensions.
        LENGTH_4D = length_4d(v: [f64; 4]) -> f64, example "1 2 2 4";
        /// The Euclidean distance between two points, which may be the same.
        DISTANCE = distance(a: [f64; 3], b: [f64; 3]) -> f64, example "1 1 1 3 4 7";
        /// `distance` in the plane.
        DISTANCE_2D = distance_2d(a: [f64; 2], b: [f64; 2]) -> f64, example "1 1 4 5";
        /// `distance` in four dimensions.
        DISTANCE_4D = distance_4d(a: [f64; 4], b: [f64; 4]) -> f64, example "1 1 1 1 2 3 3 5";
        /// The sum of the components' absolute values: the 1-norm.
        MANHATTAN_LENGTH = manhattan_length(v: [f64; 3]) -> f64, example "1 -2 3";
        /// The largest of the components' absolute values: the infinity norm.
        MAX_NORM = max_norm(v: [f64; 3]) -> f64, example "1 -3 2";
        /// The root of degree `p` of the sum of the components' absolute values to the power `p`, from 1 to 4.
        P_NORM = p_norm(v: [f64; 3], p: u32) -> f64, example "3 -4 5 3";
        /// `dot` in four dimensions.
        DOT_4D = dot_4d(a: [f64; 4], b: [f64; 4]) -> f64, example "1 2 3 4 0 1 0 1";
        /// `normalize` in four dimensions.
        NORMALIZE_4D = normalize_4d(v: [f64; 4]) -> [f64; 4], example "3 0 0 4";
        /// `lerp` in four dimensions.
        LERP_4D = lerp_4d(a: [f64; 4], b: [f64; 4], t: f64) -> [f64; 4], example "1 0 0 0 0 0 0 1 0.5";
        /// Each component, rounded to the nearest whole number. `round_ties` says where a half goes.
        ROUND = round(v: [f64; 3]) -> [f64; 3], example "0.25 1.75 -2.5";
        /// `round` in the plane.
        ROUND_2D = round_2d(v: [f64; 2]) -> [f64; 2], example "1.75 -2.5";
        /// `round` in four dimensions.
        ROUND_4D = round_4d(v: [f64; 4]) -> [f64; 4], example "0.25 1.75 -2.5 3";
        /// Whether two vectors are equal within the library's default tolerance, or 1e-5 if it has none. They differ by
        /// at most one rounding, or else by at least a tenth of their size.
        APPROX_EQUAL = approx_equal(a: [f64; 3], b: [f64; 3]) -> bool, example "1 2 3 1 2 4";
        /// `approx_equal` in the plane.
        APPROX_EQUAL_2D = approx_equal_2d(a: [f64; 2], b: [f64; 2]) -> bool, example "1 2 1 2";
        /// `approx_equal` in four dimensions.
        APPROX_EQUAL_4D = approx_equal_4d(a: [f64; 4], b: [f64; 4]) -> bool, example "1 2 3 4 1 2 3 5";
        /// The right-handed angle, from -π to π, between two unit vectors about a unit `axis` at right angles to both.
        SIGNED_ANGLE = signed_angle(from: [f64; 3], to: [f64; 3], axis: [f64; 3]) -> f64,
            example "1 0 0 0 1 0 0 0 -1";
    }
    promises {
        /// The rule for halves that `round` is documented to follow. If several are listed, any one of them will do.
        ROUND_TIES = round_ties: Vec<Ties>, assuming vec![Ties::AwayFromZero, Ties::ToEven, Ties::Up];
        /// A zero vector gives a finite result where a direction is needed: in `normalize`, `angle`, `project` and
        /// `reject`.
        ZERO_VECTORS = zero_vectors: bool, assuming false;
        /// Both slerps take vectors of any lengths, and blend those linearly.
        SLERP_BLENDS_LENGTH = slerp_blends_length: bool, assuming false;
        /// Slerp takes a `t` outside 0 to 1. Say `false` if it is documented only from 0 to 1: its extrapolation is
        /// then not gated.
        SLERP_EXTRAPOLATES = slerp_extrapolates: bool, assuming true;
        /// Every lerp takes a `t` outside 0 to 1. Say `false` if yours clamps or refuses that.
        LERP_EXTRAPOLATES = lerp_extrapolates: bool, assuming true;
        /// Slerp takes vectors that are opposite, or nearly so. Say `false` if yours is documented to refuse them.
        SLERP_TAKES_OPPOSITES = slerp_takes_opposites: bool, assuming true;
        /// A negative step of `move_towards` moves away, in any direction or none if the two points are one. A negative
        /// step of `rotate_towards` turns away, up to the opposite direction.
        NEGATIVE_STEPS = negative_steps: bool, assuming false;
    }
}
