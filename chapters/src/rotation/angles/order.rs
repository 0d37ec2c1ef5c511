//! The twelve Euler orders, and their exact conversions.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::rotation::exact::Exact;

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

use Order::*;

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYX, XZX, YXY, YZY, ZXZ, ZYZ];
    /// The six orders with three different axes.
    pub const TAIT_BRYAN: &[Self] = Self::ALL.split_at(6).0;

    /// The three axes, as 0 for X, 1 for Y and 2 for Z.
    pub fn axes(self) -> [usize; 3] {
        let [first, middle] = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]][self as usize % 6];
        [first, middle, if self.repeats() { first } else { 3 - first - middle }]
    }

    pub(super) fn repeats(self) -> bool {
        self as usize >= Self::TAIT_BRYAN.len()
    }

    fn directions(self) -> [Exact; 3] {
        self.axes().map(|axis| [Exact::X, Exact::Y, Exact::Z][axis])
    }

    /// The middle angles that are `distance` inside each pole.
    pub(super) fn poles(self, distance: f64) -> [f64; 2] {
        let (low, high) = if self.repeats() { (0.0, PI) } else { (-FRAC_PI_2, FRAC_PI_2) };
        [low + distance, high - distance]
    }

    /// The sine of a rotation's distance from the poles, where it takes the last axis onto the first.
    pub(super) fn clearance(self, rotation: Exact) -> f64 {
        let [first, _, last] = self.directions();
        first.cross(rotation.rotate(last)).length()
    }

    pub(super) fn rotation(self, angles: [f32; 3]) -> Exact {
        let axes = self.directions();
        let turn = |i: usize| Exact::turn(axes[i], angles[i].into());
        turn(0).compose(turn(1)).compose(turn(2))
    }

    /// Undoes each turn before it reads the next, so that the last angle makes up for any doubt about the first.
    pub(super) fn angles(self, rotation: Exact) -> [f32; 3] {
        let [a, b, c] = self.directions();
        let lean = if self.repeats() { b.cross(a) } else { c };
        let mut rest = rotation;
        [(a, c, lean), (b, c, c), (c, b, b)].map(|(axis, probe, zero)| {
            let image = rest.rotate(probe);
            let angle = libm::atan2(image.dot(axis.cross(zero)), image.dot(zero));
            rest = Exact::turn(axis, -angle).compose(rest);
            angle as f32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_spells_its_axes() {
        for order in Order::ALL {
            let spelt: String = order.axes().map(|axis| ['X', 'Y', 'Z'][axis]).iter().collect();
            assert_eq!(spelt, format!("{order:?}"));
        }
    }

    #[test]
    fn at_a_pole_only_the_difference_of_the_outer_angles_counts() {
        let image = YXZ.rotation([0.75, FRAC_PI_2 as f32, 0.25]).rotate(Exact::X);
        assert!(image.distance(Exact::vector(libm::cos(0.5), 0.0, -libm::sin(0.5))) < 1e-7);
    }
}
