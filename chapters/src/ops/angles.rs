//! The operations of [`angles`](crate::angles).
//!
//! Angles are in radians and right-handed, a quaternion is x y z w of unit length, and a matrix is its columns.

use self::Order::*;
use crate::engine::value::Named;
use crate::engine::{Matrix, Quat};

/// The axes of three intrinsic turns: `YXZ` with angles `[a, b, c]` is the matrix `Ry(a) Rx(b) Rz(c)`.
///
/// An extrinsic order is the intrinsic one backwards, with its angles backwards too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name spells its axes")]
pub enum Order {
    XYZ,
    XZY,
    YXZ,
    YZX,
    ZXY,
    ZYX,
    XYX,
    XZX,
    YXY,
    YZY,
    ZXZ,
    ZYZ,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYX, XZX, YXY, YZY, ZXZ, ZYZ];
    /// The six orders with three different axes.
    pub const TAIT_BRYAN: &[Self] = Self::ALL.split_at(6).0;

    /// Returns the three axes, as 0 for X, 1 for Y and 2 for Z.
    pub fn axes(self) -> [usize; 3] {
        let [first, middle] = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]][self as usize % 6];
        [first, middle, if self.repeats() { first } else { 3 - first - middle }]
    }

    pub(crate) fn repeats(self) -> bool {
        self as usize >= Self::TAIT_BRYAN.len()
    }
}

impl Named for Order {
    const NAMES: &[(Self, &str)] = &[
        (Self::XYZ, "XYZ"),
        (Self::XZY, "XZY"),
        (Self::YXZ, "YXZ"),
        (Self::YZX, "YZX"),
        (Self::ZXY, "ZXY"),
        (Self::ZYX, "ZYX"),
        (Self::XYX, "XYX"),
        (Self::XZX, "XZX"),
        (Self::YXY, "YXY"),
        (Self::YZY, "YZY"),
        (Self::ZXZ, "ZXZ"),
        (Self::ZYZ, "ZYZ"),
    ];
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str =
    "Angles are in radians and right-handed, a quaternion is x y z w of unit length, and a matrix is its columns.";

declare! {
    chapter "angles";
    operations {
        /// The same direction, from -π to π.
        WRAP = wrap(angle: f64) -> f64, example "4";
        /// The same direction, from 0 up to but not including 2π.
        WRAP_POSITIVE = wrap_positive(angle: f64) -> f64, example "-1";
        /// The signed turn between them, from -π to π.
        SHORTEST_TURN = shortest_turn(from: f64, to: f64) -> f64, example "0.5 1";
        /// A share `t` of the shortest turn, wrapped or not.
        LERP_ANGLE = lerp_angle(from: f64, to: f64, t: f64) -> f64, example "0.5 1 0.25";
        /// The direction half way along the shortest turn.
        BISECT = bisect(a: f64, b: f64) -> f64, example "0.5 1";
        /// At most `step` along the shortest turn.
        TURN_TOWARDS = turn_towards(from: f64, to: f64, step: f64) -> f64, example "0.5 1 0.25";
        /// The quaternion of three angles, given in the order of the axes in the order's name. `YXZ` with angles a, b,
        /// c is the matrix Ry(a) Rx(b) Rz(c).
        FROM_EULER = from_euler(order: Order, angles: [f64; 3]) -> Quat, example "YXZ 1 0 0";
        /// The angles of a quaternion, each from -π to π. If the three axes differ, the middle one is within π/2.
        TO_EULER = to_euler(order: Order, q: Quat) -> [f64; 3], example "YXZ 0 0 0.6 0.8";
        /// As `from_euler`, to a matrix.
        MATRIX_FROM_EULER = matrix_from_euler(order: Order, angles: [f64; 3]) -> Matrix<3>, example "YXZ 1 0 0";
        /// As `to_euler`, from a matrix.
        MATRIX_TO_EULER = matrix_to_euler(order: Order, m: Matrix<3>) -> [f64; 3], example "YXZ 0 1 0 -1 0 0 0 0 1";
    }
    promises {
        /// The orders that the Euler operations are called with.
        EULER_ORDERS = euler_orders: Vec<Order>, assuming Order::ALL.to_vec();
        /// A negative step of `turn_towards` turns away, up to the opposite angle.
        NEGATIVE_STEPS = negative_steps: bool, assuming false;
    }
}
