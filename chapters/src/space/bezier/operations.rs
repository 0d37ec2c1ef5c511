//! What a subject of the Bézier contract can supply.

/// The control points of a curve in the plane, as x and y: three for a quadratic, four for a cubic.
pub type Curve<const N: usize> = [[f64; 2]; N];

operations! {
    /// The curve operations of a library. Control points may repeat or lie on a line.
    pub struct Operations {
        /// The same operations in other forms, each with a name for witnesses. All go through the same gates, and
        /// the worst counts.
        forms: fn() -> Vec<(&'static str, Operations)>,

        /// The point at t, which may lie outside 0 to 1.
        cubic_point: fn(Curve<4>, f64) -> [f64; 2],
        /// The derivative by t.
        cubic_derivative: fn(Curve<4>, f64) -> [f64; 2],
        /// The unit direction of travel at t, also at an end whose control point is repeated.
        cubic_tangent: fn(Curve<4>, f64) -> [f64; 2],
        /// The arc length, to within the distance that is given.
        cubic_length: fn(Curve<4>, f64) -> f64,
        /// The t from 0 to 1 at which the curve is nearest to a point.
        cubic_nearest: fn(Curve<4>, [f64; 2]) -> f64,
        /// The t at each of some distances along the curve: 0 before its start and 1 past its end.
        cubic_t_at: fn(Curve<4>, &[f64]) -> Vec<f64>,

        /// As [`cubic_point`](Self::cubic_point).
        quadratic_point: fn(Curve<3>, f64) -> [f64; 2],
        /// As [`cubic_derivative`](Self::cubic_derivative).
        quadratic_derivative: fn(Curve<3>, f64) -> [f64; 2],
        /// As [`cubic_tangent`](Self::cubic_tangent).
        quadratic_tangent: fn(Curve<3>, f64) -> [f64; 2],
        /// As [`cubic_length`](Self::cubic_length).
        quadratic_length: fn(Curve<3>, f64) -> f64,
        /// As [`cubic_nearest`](Self::cubic_nearest).
        quadratic_nearest: fn(Curve<3>, [f64; 2]) -> f64,
        /// As [`cubic_t_at`](Self::cubic_t_at).
        quadratic_t_at: fn(Curve<3>, &[f64]) -> Vec<f64>,
    }
}
