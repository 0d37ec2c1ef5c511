//! The operations of [`quaternions`](crate::quaternions).
//!
//! A quaternion is x y z w, of unit length and either sign. Angles are in radians and right-handed, and a matrix is its
//! columns.

use crate::engine::{Matrix, Quat};

/// A dual quaternion: its real part, then its dual part. That of a rotation q and then a translation t is q, then tq/2.
pub type DualQuat = [Quat; 2];

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str = "A quaternion is x y z w, of unit length and either sign. Angles are in radians and right-handed, and a matrix is its columns.";

declare! {
    chapter "quaternions";
    operations {
        /// The Hamilton product, which turns by `b` and then by `a`.
        MULTIPLY = multiply(a: Quat, b: Quat) -> Quat, example "0 0 0.6 0.8 0.6 0 0 0.8";
        /// The rotation that undoes this one.
        INVERSE = inverse(q: Quat) -> Quat, example "0 0 0.6 0.8";
        /// A quaternion of any length but zero, scaled to 1.
        NORMALIZE = normalize(q: Quat) -> Quat, example "0 0 0.6 0.8";
        /// The vector, turned.
        ROTATE = rotate(q: Quat, v: [f64; 3]) -> [f64; 3], example "0 0 0.6 0.8 1 0 0";
        /// The angle of the shortest rotation from one to the other, from 0 to π.
        ANGLE_BETWEEN = angle_between(a: Quat, b: Quat) -> f64, example "0 0 0.6 0.8 0.6 0 0 0.8";
        /// The turn by `angle` about the unit `axis`.
        FROM_AXIS_ANGLE = from_axis_angle(axis: [f64; 3], angle: f64) -> Quat, example "1 0 0 0.5";
        /// A unit axis and an angle from 0 to 2π. With an angle of zero, the axis may be any finite vector.
        TO_AXIS_ANGLE = to_axis_angle(q: Quat) -> ([f64; 3], f64), example "0 0 0.6 0.8";
        /// From the axis times the angle, which may be zero.
        FROM_SCALED_AXIS = from_scaled_axis(v: [f64; 3]) -> Quat, example "1 0 0";
        /// The axis times the angle.
        TO_SCALED_AXIS = to_scaled_axis(q: Quat) -> [f64; 3], example "0 0 0.6 0.8";
        /// As `from_axis_angle`, to a matrix.
        MATRIX_FROM_AXIS_ANGLE = matrix_from_axis_angle(axis: [f64; 3], angle: f64) -> Matrix<3>, example "1 0 0 0.5";
        /// The rotation's matrix.
        TO_MATRIX = to_matrix(q: Quat) -> Matrix<3>, example "0 0 0.6 0.8";
        /// The quaternion of a rotation matrix.
        FROM_MATRIX = from_matrix(m: Matrix<3>) -> Quat, example "0 1 0 -1 0 0 0 0 1";
        /// The smallest rotation between two unit vectors. `none` may refuse opposite ones.
        ARC = arc(from: [f64; 3], to: [f64; 3]) -> Option<Quat>, example "1 0 0 0 1 0";
        /// `arc` in the plane, as a rotation about Z.
        ARC_2D = arc_2d(from: [f64; 2], to: [f64; 2]) -> Option<Quat>, example "1 0 0 1";
        /// `from` turned by the angle `step` the short way towards `to`, and no further.
        ROTATE_TOWARDS = rotate_towards(from: Quat, to: Quat, step: f64) -> Quat,
            example "0 0 0.6 0.8 0.6 0 0 0.8 0.5";
        /// Whether two quaternions are one rotation, within the library's default tolerance, or 1e-5 if it has none: q
        /// and -q are. They differ by at most one rounding and the sign, or else by at least 0.3 rad.
        SAME_ROTATION = same_rotation(a: Quat, b: Quat) -> bool, example "0 0.6 0 0.8 0 -0.6 0 -0.8";
        /// The length of any quaternion.
        LENGTH = length(q: Quat) -> f64, example "1 2 2 4";
        /// The exponential of any quaternion.
        EXP = exp(q: Quat) -> Quat, example "0 0 0.5 0";
        /// The natural logarithm of a quaternion of any length, whose vector part is then shorter than π. It is never
        /// given zero or a negative real number.
        LOG = log(q: Quat) -> Quat, example "0 0 0.6 0.8";
        /// The turn about the same axis by `t` times the angle. Where w is not positive, that may be the angle either
        /// way round.
        POWER = power(q: Quat, t: f64) -> Quat, example "0 0 0.6 0.8 2";
        /// As `to_axis_angle`, from a rotation matrix. The angle may also be negative.
        MATRIX_TO_AXIS_ANGLE = matrix_to_axis_angle(m: Matrix<3>) -> ([f64; 3], f64),
            example "0 1 0 -1 0 0 0 0 1";
        /// The rotation whose matrix is nearest to `m`, by the sum of the squares of the entries. The determinant of
        /// `m` is positive.
        NEAREST_ROTATION = nearest_rotation(m: Matrix<3>) -> Quat, example "0 3 0 -3 0 0 0 0 3";
        /// The rotation that takes the first unit vector of `from` onto the first of `to`, and the second as near to
        /// the second as that allows. Neither pair is on one line.
        ALIGN_PAIRS = align_pairs(from: [[f64; 3]; 2], to: [[f64; 3]; 2]) -> Quat,
            example "1 0 0 0 1 0 0 1 0 0 0 1";
        /// As `align_pairs`, with equal weights: the sum of the squares of both misses is least.
        FIT_PAIRS = fit_pairs(from: [[f64; 3]; 2], to: [[f64; 3]; 2]) -> Quat,
            example "1 0 0 0 1 0 0 1 0 0 0 1";
        /// The unit dual quaternion that rotates and then translates: its real part q, then its dual part tq/2.
        DUAL_FROM_PARTS = dual_from_parts(q: Quat, translation: [f64; 3]) -> DualQuat,
            example "0 0 0 1 2 4 6";
        /// The unit dual quaternion of a matrix that rotates and translates.
        DUAL_FROM_MATRIX = dual_from_matrix(m: Matrix<4>) -> DualQuat,
            example "0 1 0 0 -1 0 0 0 0 0 1 0 3 4 5 1";
        /// The matrix of a unit dual quaternion.
        DUAL_TO_MATRIX = dual_to_matrix(d: DualQuat) -> Matrix<4>, example "0 0 0 1 1 2 3 0";
        /// Where a unit dual quaternion takes the origin.
        DUAL_TRANSLATION = dual_translation(d: DualQuat) -> [f64; 3], example "0 0 0 1 1 2 3 0";
        /// Where a unit dual quaternion takes a point.
        DUAL_TRANSFORM_POINT = dual_transform_point(d: DualQuat, point: [f64; 3]) -> [f64; 3],
            example "0 0 0 1 1 2 3 0 1 0 0";
        /// The product of two unit dual quaternions, which applies `b` and then `a`.
        DUAL_MULTIPLY = dual_multiply(a: DualQuat, b: DualQuat) -> DualQuat,
            example "0 0 0 1 1 2 3 0 0 0 1 0 0 0 0 0";
        /// The inverse of a unit dual quaternion.
        DUAL_INVERSE = dual_inverse(d: DualQuat) -> DualQuat, example "0 0 0 1 1 2 3 0";
        /// A dual quaternion divided by its norm: the real part then has length 1, and the dual part is at right angles
        /// to it.
        DUAL_NORMALIZE = dual_normalize(d: DualQuat) -> DualQuat, example "0 0 0 2 2 0 0 1";
        /// The linear blend of two unit dual quaternions, the short way, as in skinning. It need not be normalised.
        DUAL_LERP = dual_lerp(a: DualQuat, b: DualQuat, t: f64) -> DualQuat,
            example "0 0 0 1 1 2 3 0 0 0 0 -1 0 0 0 0 0.5";
    }
    promises {
        /// `multiply` and `inverse` take quaternions of any length but zero, and do not normalise them.
        ALGEBRA_TAKES_ANY_LENGTH = algebra_takes_any_length: bool, assuming false;
        /// `rotate`, `to_matrix` and `to_axis_angle` take a quaternion of any length but zero for its rotation.
        ROTATION_TAKES_ANY_LENGTH = rotation_takes_any_length: bool, assuming false;
        /// `from_axis_angle` and `matrix_from_axis_angle` take an axis of any length but zero.
        AXIS_TAKES_ANY_LENGTH = axis_takes_any_length: bool, assuming false;
        /// `normalize` and `inverse` give a finite result for a quaternion of zero.
        ZERO_QUATERNIONS = zero_quaternions: bool, assuming false;
        /// The angle of `to_axis_angle` is documented to be at most π.
        ANGLE_IS_AT_MOST_PI = angle_is_at_most_pi: bool, assuming false;
        /// `arc` and `align_pairs` take vectors of any lengths.
        ARC_TAKES_ANY_LENGTH = arc_takes_any_length: bool, assuming false;
        /// The arcs take opposite vectors. Say `false` if they are documented as undefined there: those are then not
        /// tried.
        ARC_TAKES_OPPOSITES = arc_takes_opposites: bool, assuming true;
        /// A negative step of `rotate_towards` turns away, until the two rotations are half a turn apart.
        NEGATIVE_STEPS = negative_steps: bool, assuming false;
    }
}
