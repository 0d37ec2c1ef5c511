//! The `f64` arithmetic that the contracts measure with. It shares no code with any subject.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Neg, Sub};

/// A vector of up to four dimensions, the unused ones zero, or a quaternion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exact {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// `values`, without rounding.
pub(super) fn exact<const N: usize>(values: [f32; N]) -> Exact {
    let at = |i: usize| if i < N { values[i] as f64 } else { 0.0 };
    Exact { x: at(0), y: at(1), z: at(2), w: at(3) }
}

impl Exact {
    pub(super) const X: Self = Self::vector(1.0, 0.0, 0.0);
    pub(super) const Y: Self = Self::vector(0.0, 1.0, 0.0);
    pub(super) const Z: Self = Self::vector(0.0, 0.0, 1.0);
    pub(super) const IDENTITY: Self = Self { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

    pub(super) const fn vector(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z, w: 0.0 }
    }

    /// The quaternion of a right-handed turn about the unit `axis`.
    pub(super) fn turn(axis: Self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle / 2.0);
        Self { w: cos, ..axis * sin }
    }

    pub(super) fn from_scaled_axis(v: Self) -> Self {
        if v.length() == 0.0 { Self::IDENTITY } else { Self::turn(v.unit(), v.length()) }
    }

    /// The first `N` components, each to the nearest `f32`.
    pub(super) fn round<const N: usize>(self) -> [f32; N] {
        let all = [self.x as f32, self.y as f32, self.z as f32, self.w as f32];
        *all.first_chunk().expect("there are at most four components")
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    pub(super) fn xyz(self) -> Self {
        Self { w: 0.0, ..self }
    }

    pub(super) fn cross(self, b: Self) -> Self {
        let a = self;
        Self::vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    /// The angle between two directions, by a form that is accurate from 0 to π.
    pub(super) fn angle(self, other: Self) -> f64 {
        let (a, b) = (self.unit(), other.unit());
        2.0 * libm::atan2(a.distance(b), a.distance(-b))
    }

    /// The unit vector `angle` along the great circle from this direction to `other`'s.
    pub(super) fn towards(self, other: Self, angle: f64) -> Self {
        let start = self.unit();
        let reject = |v: Self| v - start * v.dot(start);
        let mut across = reject(other.unit());
        if across.length() < 1e-12 {
            // The two are on one line, so any circle will do. This one keeps a 2D vector in its plane.
            let on_z = start.x == 0.0 && start.y == 0.0;
            across = if on_z { Self::X } else { Self::vector(-start.y, start.x, 0.0) };
        }
        let (sin, cos) = libm::sincos(angle);
        start * cos + reject(across).unit() * sin
    }

    pub(super) fn project(self, onto: Self) -> Self {
        onto * (self.dot(onto) / onto.dot(onto))
    }

    pub(super) fn clamp_length(self, max: f64) -> Self {
        if self.length() > max { self.unit() * max } else { self }
    }

    /// Snell's law: the part across the normal is scaled by `eta`, and the rest makes up the unit length.
    pub(super) fn refract(self, normal: Self, eta: f64) -> Self {
        let across = (self - self.project(normal)) * eta;
        let along = 1.0 - across.dot(across);
        if along < 0.0 { self * 0.0 } else { across - normal.unit() * along.sqrt() }
    }

    pub(super) fn move_towards(self, to: Self, step: f64) -> Self {
        if step >= self.distance(to) { to } else { self + (to - self).unit() * step }
    }

    /// `step`, cut short where it would turn past `to` or past its opposite.
    pub(super) fn turn_within(self, to: Self, step: f64) -> f64 {
        let angle = self.angle(to);
        step.clamp(angle - PI, angle)
    }

    pub(super) fn rotate_towards(self, to: Self, step: f64) -> Self {
        self.towards(to, self.turn_within(to, step)) * self.length()
    }

    /// The Hamilton product: the rotation `other`, then this one.
    pub(super) fn compose(self, other: Self) -> Self {
        let (a, b) = (self.xyz(), other.xyz());
        Self { w: self.w * other.w - a.dot(b), ..b * self.w + a * other.w + a.cross(b) }
    }

    /// `v` turned by this quaternion, whatever its length.
    pub(super) fn rotate(self, v: Self) -> Self {
        let twice = self.cross(v) * (2.0 / self.dot(self));
        v + twice * self.w + self.cross(twice)
    }

    /// The columns of this quaternion's matrix.
    pub(super) fn columns(self) -> [Self; 3] {
        [self.rotate(Self::X), self.rotate(Self::Y), self.rotate(Self::Z)]
    }

    pub(super) fn matrix(self) -> [[f32; 3]; 3] {
        self.columns().map(Self::round)
    }

    /// The quaternion of a rotation matrix, from the largest row of 4qqᵀ, which is never near zero.
    pub(super) fn from_matrix(matrix: [[f32; 3]; 3]) -> Self {
        let [x, y, z] = matrix.map(exact);
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let rows = [
            Self { x: 1.0 + x.x - y.y - z.z, y: xy, z: xz, w: wx },
            Self { x: xy, y: 1.0 - x.x + y.y - z.z, z: yz, w: wy },
            Self { x: xz, y: yz, z: 1.0 - x.x - y.y + z.z, w: wz },
            Self { x: wx, y: wy, z: wz, w: 1.0 + x.x + y.y + z.z },
        ];
        let larger = |a: Self, b: Self| if b.dot(b) > a.dot(a) { b } else { a };
        larger(larger(rows[0], rows[1]), larger(rows[2], rows[3])).unit()
    }

    /// How far `matrix` is from this quaternion's, scaled to be the angle between two rotations that are close.
    pub(super) fn matrix_gap(self, matrix: [[f32; 3]; 3]) -> f64 {
        let columns = self.columns();
        let squared = |i: usize| (columns[i] - exact(matrix[i])).dot(columns[i] - exact(matrix[i]));
        ((squared(0) + squared(1) + squared(2)) / 2.0).sqrt()
    }

    /// Whichever of this quaternion and its negation is nearer to `other`.
    pub(super) fn beside(self, other: Self) -> Self {
        if self.dot(other) < 0.0 { -self } else { self }
    }

    /// The angle of the shortest rotation between two quaternions, whatever their signs and lengths.
    pub(super) fn arc(self, other: Self) -> f64 {
        2.0 * self.angle(other.beside(self))
    }

    /// The distance to the nearer sign of `other`. Unlike [`arc`](Self::arc), it sees a wrong length.
    pub(super) fn gap(self, other: Self) -> f64 {
        self.distance(other.beside(self))
    }

    pub(super) fn slerp(self, other: Self, t: f64) -> Self {
        let end = other.beside(self);
        self.towards(end, self.angle(end) * t)
    }

    /// This rotation turned by `step` towards `other`, and no further than it or than half a turn from it.
    pub(super) fn step_towards(self, other: Self, step: f64) -> Self {
        let arc = self.arc(other);
        self.towards(other.beside(self), step.clamp(arc - PI, arc) / 2.0)
    }

    pub(super) fn lerp(self, other: Self, t: f64) -> Self {
        self * (1.0 - t) + other * t
    }

    pub(super) fn nlerp(self, other: Self, t: f64) -> Self {
        self.lerp(other.beside(self), t).unit()
    }
}

impl Add for Exact {
    type Output = Self;
    fn add(self, b: Self) -> Self {
        Self { x: self.x + b.x, y: self.y + b.y, z: self.z + b.z, w: self.w + b.w }
    }
}

impl Sub for Exact {
    type Output = Self;
    fn sub(self, b: Self) -> Self {
        Self { x: self.x - b.x, y: self.y - b.y, z: self.z - b.z, w: self.w - b.w }
    }
}

impl Mul<f64> for Exact {
    type Output = Self;
    fn mul(self, k: f64) -> Self {
        Self { x: self.x * k, y: self.y * k, z: self.z * k, w: self.w * k }
    }
}

impl Neg for Exact {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::FRAC_PI_2;

    #[test]
    fn follows_hamiltons_rules() {
        assert_eq!(Exact::X.compose(Exact::Y), Exact::Z);
        assert_eq!(Exact::X.compose(Exact::Y).compose(Exact::Z), -Exact::IDENTITY);
    }

    #[test]
    fn a_third_of_a_turn_about_the_diagonal_cycles_the_axes() {
        let (q, matrix) = (exact([0.5; 4]), [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
        assert_eq!((q.matrix(), Exact::from_matrix(matrix)), (matrix, q));
    }

    #[test]
    fn slerp_divides_the_short_arc_evenly() {
        let end = -Exact::turn(Exact::Y, FRAC_PI_2);
        let third = Exact::IDENTITY.slerp(end, 1.0 / 3.0);
        assert!(third.gap(Exact::turn(Exact::Y, PI / 6.0)) < 1e-15);
        assert!((third.arc(end) - PI / 3.0).abs() < 1e-15);
    }

    #[test]
    fn a_broken_output_is_never_close() {
        for broken in [[0.0; 4], [f32::NAN, 0.0, 0.0, 1.0], [f32::INFINITY; 4]] {
            assert!(exact(broken).arc(Exact::IDENTITY).is_nan(), "{broken:?}");
        }
    }
}
