//! Vectors and quaternions to measure with.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Neg, Sub};

use super::real::{Real, real};
use crate::engine::precision::Precision;
use crate::engine::value::round;

/// A vector of up to four dimensions, the unused ones zero, or a quaternion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exact {
    pub x: Real,
    pub y: Real,
    pub z: Real,
    pub w: Real,
}

/// Returns `values` as a vector, without rounding.
pub(crate) fn exact<const N: usize>(values: [f64; N]) -> Exact {
    let at = |i: usize| if i < N { real(values[i]) } else { ZERO };
    Exact { x: at(0), y: at(1), z: at(2), w: at(3) }
}

const ZERO: Real = Real::Plain(0.0);

impl Exact {
    pub(crate) const X: Self = Self::constant(1.0, 0.0, 0.0, 0.0);
    pub(crate) const Y: Self = Self::constant(0.0, 1.0, 0.0, 0.0);
    pub(crate) const Z: Self = Self::constant(0.0, 0.0, 1.0, 0.0);
    pub(crate) const IDENTITY: Self = Self::constant(0.0, 0.0, 0.0, 1.0);

    const fn constant(x: f64, y: f64, z: f64, w: f64) -> Self {
        Self { x: Real::Plain(x), y: Real::Plain(y), z: Real::Plain(z), w: Real::Plain(w) }
    }

    pub(crate) fn vector(x: f64, y: f64, z: f64) -> Self {
        exact([x, y, z])
    }

    /// Returns the quaternion of a right-handed turn about the unit `axis`.
    pub(crate) fn turn(axis: Self, angle: f64) -> Self {
        let (sin, cos) = real(angle / 2.0).sin_cos();
        Self { w: cos, ..axis * sin }
    }

    pub(crate) fn from_scaled_axis(v: Self) -> Self {
        if v.length() == 0.0 {
            return Self::IDENTITY;
        }
        let (sin, cos) = (v.norm() / 2.0).sin_cos();
        Self { w: cos, ..v.unit() * sin }
    }

    /// Returns the first `N` components, each to the nearest `f64`.
    pub(crate) fn array<const N: usize>(self) -> [f64; N] {
        let all = [self.x.value(), self.y.value(), self.z.value(), self.w.value()];
        *all.first_chunk().expect("there are at most four components")
    }

    /// Returns the first `N` components, each rounded to the subject's precision.
    pub(crate) fn round<const N: usize>(self) -> [f64; N] {
        round(self.array())
    }

    /// Returns the dot product, with all of its digits.
    pub(crate) fn inner(self, other: Self) -> Real {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.inner(other).value()
    }

    /// Returns the length, with all of its digits.
    pub(crate) fn norm(self) -> Real {
        match self.x {
            Real::Plain(_) => self.inner(self).sqrt(),
            Real::Double(_) => Real::norm(&[self.x, self.y, self.z, self.w]),
        }
    }

    pub(crate) fn length(self) -> f64 {
        self.norm().value()
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub(crate) fn unit(self) -> Self {
        // One over the length of a tiny `f64` vector would overflow.
        let scaled = match self.x {
            Real::Plain(_) => self,
            Real::Double(_) => self * Real::scale_to_one(&[self.x, self.y, self.z, self.w]),
        };
        scaled * (Real::Plain(1.0) / scaled.norm())
    }

    pub(crate) fn xyz(self) -> Self {
        Self { w: ZERO, ..self }
    }

    pub(crate) fn cross(self, b: Self) -> Self {
        let a = self;
        Self { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x, w: ZERO }
    }

    /// Returns the angle between two directions, by a form that is accurate from 0 to π.
    ///
    /// Source: William Kahan, "How Futile are Mindless Assessments of Roundoff in Floating-Point Computation?" (2006),
    /// section 12.
    pub(crate) fn angle(self, other: Self) -> f64 {
        self.fine_angle(other).value()
    }

    fn fine_angle(self, other: Self) -> Real {
        let (a, b) = (self.unit(), other.unit());
        (a - b).norm().atan2((a + b).norm()) * 2.0
    }

    /// Returns the unit vector `angle` along the great circle from this direction to `other`'s.
    pub(crate) fn towards(self, other: Self, angle: impl Into<Real>) -> Self {
        let start = self.unit();
        let reject = |v: Self| v - start * v.inner(start);
        let mut across = reject(other.unit());
        if across.length() < Precision::pick(1e-12, 1e-26) {
            // The two are on one line, so any circle will do. This one keeps a 2D vector in its plane.
            let on_z = start.x.value() == 0.0 && start.y.value() == 0.0;
            across = if on_z { Self::X } else { Self { x: -start.y, y: start.x, z: ZERO, w: ZERO } };
        }
        let (sin, cos) = (real(1.0) * angle).sin_cos();
        start * cos + reject(across).unit() * sin
    }

    pub(crate) fn project(self, onto: Self) -> Self {
        onto * (self.inner(onto) / onto.inner(onto))
    }

    pub(crate) fn clamp_length(self, max: f64) -> Self {
        if self.length() > max { self.unit() * max } else { self }
    }

    /// Returns the refracted direction, by Snell's law. The part across the normal is scaled by `eta`, and the part
    /// along it completes the unit length.
    pub(crate) fn refract(self, normal: Self, eta: f64) -> Self {
        let across = (self - self.project(normal)) * eta;
        let along = -across.inner(across) + 1.0;
        if along.value() < 0.0 { self * 0.0 } else { across - normal.unit() * along.sqrt() }
    }

    pub(crate) fn move_towards(self, to: Self, step: f64) -> Self {
        if step >= self.distance(to) || self == to { to } else { self + (to - self).unit() * step }
    }

    /// Returns `step`, shortened if it would turn past `to` or past its opposite.
    pub(crate) fn turn_within(self, to: Self, step: f64) -> f64 {
        let angle = self.angle(to);
        step.clamp(angle - PI, angle)
    }

    pub(crate) fn rotate_towards(self, to: Self, step: f64) -> Self {
        self.towards(to, self.turn_within(to, step)) * self.norm()
    }

    /// Returns the Hamilton product: the rotation `other`, then this one.
    pub(crate) fn compose(self, other: Self) -> Self {
        let (a, b) = (self.xyz(), other.xyz());
        Self { w: self.w * other.w - a.inner(b), ..b * self.w + a * other.w + a.cross(b) }
    }

    /// Returns `v` rotated by this quaternion, which may have any length.
    pub(crate) fn rotate(self, v: Self) -> Self {
        let twice = self.cross(v) * (Real::Plain(2.0) / self.inner(self));
        v + twice * self.w + self.cross(twice)
    }

    /// Returns the columns of this quaternion's matrix.
    pub(crate) fn columns(self) -> [Self; 3] {
        [self.rotate(Self::X), self.rotate(Self::Y), self.rotate(Self::Z)]
    }

    /// Returns this quaternion's matrix, rounded to the subject's precision.
    pub(crate) fn matrix(self) -> [[f64; 3]; 3] {
        self.columns().map(Self::round)
    }

    /// Returns the quaternion of a rotation matrix, from the largest row of 4qqᵀ, which is never near zero.
    ///
    /// Source: F. Landis Markley, "Unit Quaternion from Rotation Matrix" (2008).
    pub(crate) fn from_matrix(matrix: [[f64; 3]; 3]) -> Self {
        let ([x, y, z], one) = (matrix.map(exact), Real::Plain(1.0));
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let rows = [
            Self { x: one + x.x - y.y - z.z, y: xy, z: xz, w: wx },
            Self { x: xy, y: one - x.x + y.y - z.z, z: yz, w: wy },
            Self { x: xz, y: yz, z: one - x.x - y.y + z.z, w: wz },
            Self { x: wx, y: wy, z: wz, w: one + x.x + y.y + z.z },
        ];
        let larger = |a: Self, b: Self| if b.dot(b) > a.dot(a) { b } else { a };
        larger(larger(rows[0], rows[1]), larger(rows[2], rows[3])).unit()
    }

    /// Returns how far `matrix` is from this quaternion's, scaled to be the angle between two rotations that are close.
    pub(crate) fn matrix_gap(self, matrix: [[f64; 3]; 3]) -> f64 {
        let columns = self.columns();
        let squared = |i: usize| (columns[i] - exact(matrix[i])).dot(columns[i] - exact(matrix[i]));
        ((squared(0) + squared(1) + squared(2)) / 2.0).sqrt()
    }

    /// Returns this quaternion or its negation, whichever is nearer to `other`.
    pub(crate) fn beside(self, other: Self) -> Self {
        if self.dot(other) < 0.0 { -self } else { self }
    }

    /// Returns the angle of the shortest rotation between two quaternions, whatever their signs and lengths.
    pub(crate) fn arc(self, other: Self) -> f64 {
        2.0 * self.angle(other.beside(self))
    }

    /// Returns the distance to the nearer sign of `other`. Unlike [`arc`](Self::arc), it sees a wrong length.
    pub(crate) fn gap(self, other: Self) -> f64 {
        self.distance(other.beside(self))
    }

    pub(crate) fn slerp(self, other: Self, t: f64) -> Self {
        let end = other.beside(self);
        self.towards(end, self.fine_angle(end) * t)
    }

    /// Returns this rotation turned by `step` towards `other`. It stops at `other`, or for a negative step at half a
    /// turn from `other`.
    pub(crate) fn step_towards(self, other: Self, step: f64) -> Self {
        let arc = self.arc(other);
        self.towards(other.beside(self), step.clamp(arc - PI, arc) / 2.0)
    }

    pub(crate) fn lerp(self, other: Self, t: f64) -> Self {
        self * (real(1.0) - t) + other * t
    }

    pub(crate) fn nlerp(self, other: Self, t: f64) -> Self {
        self.lerp(other.beside(self), t).unit()
    }
}

pub(crate) fn conjugate(q: Exact) -> Exact {
    Exact { w: q.w, ..-q }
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

impl<T: Into<Real>> Mul<T> for Exact {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        let k: Real = factor.into();
        Self { x: self.x * k, y: self.y * k, z: self.z * k, w: self.w * k }
    }
}

impl Neg for Exact {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}
