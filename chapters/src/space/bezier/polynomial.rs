//! The oracle for spans and shapes: a curve as powers of t, read from the table of its basis.
//!
//! `driftlab-math` turns every span into a Bézier curve and subdivides it, so the two share no method.

use std::array::from_fn;

use glam::DVec3;

use crate::engine::inputs::lower;

/// For each power of t, the weights of the control points.
///
/// Sources: the chapter "Bézier curves and Catmull-Rom curves" of [A Primer on Bézier
/// Curves](https://github.com/Pomax/BezierInfo-2), and for the B-spline, Kaihuai Qin, "General Matrix Representations
/// for B-Splines" (1998).
pub(super) type Basis = [[f64; 4]; 4];

pub(super) const QUADRATIC: Basis = [[1.0, 0.0, 0.0, 0.0], [-2.0, 2.0, 0.0, 0.0], [1.0, -2.0, 1.0, 0.0], [0.0; 4]];
pub(super) const CUBIC: Basis =
    [[1.0, 0.0, 0.0, 0.0], [-3.0, 3.0, 0.0, 0.0], [3.0, -6.0, 3.0, 0.0], [-1.0, 3.0, -3.0, 1.0]];
pub(super) const HERMITE: Basis =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [-3.0, -2.0, 3.0, -1.0], [2.0, 1.0, -2.0, 1.0]];
pub(super) const CATMULL_ROM: Basis = cardinal(0.5);
pub(super) const BSPLINE: Basis = [
    [1.0 / 6.0, 4.0 / 6.0, 1.0 / 6.0, 0.0],
    [-0.5, 0.0, 0.5, 0.0],
    [0.5, -1.0, 0.5, 0.0],
    [-1.0 / 6.0, 0.5, -0.5, 1.0 / 6.0],
];

pub(super) const fn cardinal(s: f64) -> Basis {
    [[0.0, 1.0, 0.0, 0.0], [-s, 0.0, s, 0.0], [2.0 * s, s - 3.0, 3.0 - 2.0 * s, -s], [-s, 2.0 - s, s - 2.0, s]]
}

/// The coefficients of 1, t, t² and t³. A curve in the plane has z = 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial(pub [DVec3; 4]);

impl Polynomial {
    pub(super) fn new(basis: &Basis, points: &[DVec3]) -> Self {
        let mut terms = [DVec3::ZERO; 4];
        for (power, term) in terms.iter_mut().enumerate() {
            for (i, point) in points.iter().enumerate() {
                *term += *point * basis[power][i];
            }
        }
        Self(terms)
    }

    /// Returns the Bézier curve with three or four control points.
    pub(super) fn bezier(points: &[DVec3]) -> Self {
        Self::new(if points.len() == 3 { &QUADRATIC } else { &CUBIC }, points)
    }

    pub(super) fn at(&self, t: f64) -> DVec3 {
        let [a, b, c, d] = &self.0;
        DVec3 {
            x: a.x + t * (b.x + t * (c.x + t * d.x)),
            y: a.y + t * (b.y + t * (c.y + t * d.y)),
            z: a.z + t * (b.z + t * (c.z + t * d.z)),
        }
    }

    pub(super) fn derivative(&self) -> Self {
        let [_, b, c, d] = self.0;
        Self([b, 2.0 * c, 3.0 * d, DVec3::ZERO])
    }

    /// Returns the cross product of the first and the second derivative. Its z is positive in a turn from +x towards
    /// +y.
    pub(super) fn turning(&self) -> Self {
        let [_, b, c, d] = self.0;
        Self([2.0 * b.cross(c), 6.0 * b.cross(d), 6.0 * c.cross(d), DVec3::ZERO])
    }

    /// Returns the corners of the box around t from 0 to 1, by the quadratic formula in the form that does not cancel.
    pub(super) fn bounds(&self) -> [DVec3; 2] {
        let mut corners = [self.0[0].min(self.at(1.0)), self.0[0].max(self.at(1.0))];
        for axis in 0..3 {
            let (b, c, d) = (self.0[1][axis], self.0[2][axis], self.0[3][axis]);
            let q = -(c + (c * c - 3.0 * b * d).max(0.0).sqrt().copysign(c));
            for t in [b / q, q / (3.0 * d)] {
                if 0.0 < t && t < 1.0 {
                    corners = [corners[0].min(self.at(t)), corners[1].max(self.at(t))];
                }
            }
        }
        corners
    }

    /// Returns the points at the ends of `steps` equal steps in t.
    pub(super) fn samples(&self, steps: u32) -> Vec<DVec3> {
        (0..=steps).map(|i| self.at(f64::from(i) / f64::from(steps))).collect()
    }
}

/// Returns `N` control points, as an operation takes them.
pub(super) fn arguments<const N: usize, const D: usize>(points: &[DVec3]) -> [[f64; D]; N] {
    from_fn(|i| lower(points[i]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_basis_gives_the_parabola_that_it_should() {
        let on_parabola = |x: f64| DVec3::new(x, x * x, 0.0);
        let knots = [-1.0, 0.0, 1.0, 2.0].map(on_parabola);
        let slopes = [on_parabola(0.0), DVec3::X, on_parabola(1.0), DVec3::new(1.0, 2.0, 0.0)];
        let want = on_parabola(0.25);
        assert_eq!(Polynomial::new(&HERMITE, &slopes).at(0.25), want);
        assert_eq!(Polynomial::new(&CATMULL_ROM, &knots).at(0.25), want);
        assert!(Polynomial::new(&BSPLINE, &knots).at(0.25).abs_diff_eq(want + DVec3::Y / 3.0, 1e-15));
        let bezier = Polynomial::bezier(&[on_parabola(-1.0), DVec3::NEG_Y, on_parabola(1.0)]);
        assert_eq!(bezier.bounds(), [DVec3::NEG_X, on_parabola(1.0)]);
        // The curvature at the vertex is 2, and the speed there is 2.
        assert_eq!(bezier.turning().at(0.5).z, 16.0);
    }
}
