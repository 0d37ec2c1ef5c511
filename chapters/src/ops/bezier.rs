//! The operations of [`bezier`](crate::bezier).
//!
//! A curve is its control points, each x y, or x y z where the name ends in `_3d`. They may repeat or lie on a line.

use crate::engine::Op;
use crate::engine::value::Named;

/// The control points of a curve in the plane, as x and y: three for a quadratic, four for a cubic.
pub type Curve<const N: usize> = [[f64; 2]; N];

/// The control points of a curve in space.
pub type Curve3<const N: usize> = [[f64; 3]; N];

/// An operation that gives a point or a vector at some t.
pub(crate) type At<const N: usize, const D: usize> = Op<([[f64; D]; N], f64), [f64; D]>;

/// How a spline through a list of points is made. A subject may lack some kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spline {
    /// The usual Catmull-Rom spline.
    Uniform,
    /// As `Uniform`, with a tension other than 0.5.
    Cardinal,
    /// A Catmull-Rom spline whose knots are spaced by the square root of the distance between its points.
    Centripetal,
    /// A Catmull-Rom spline whose knots are spaced by the distance between its points.
    Chordal,
    /// The uniform cubic B-spline, which passes near its points.
    BSpline,
}

impl Named for Spline {
    const NAMES: &[(Self, &str)] = &[
        (Self::Uniform, "Uniform"),
        (Self::Cardinal, "Cardinal"),
        (Self::Centripetal, "Centripetal"),
        (Self::Chordal, "Chordal"),
        (Self::BSpline, "BSpline"),
    ];
}

/// Where a spline gets the neighbours of its first and last points. A subject may lack some of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// The point before the first is `2 p0 - p1`, and likewise after the last.
    Reflected,
    /// The first and the last point are their own neighbours.
    Repeated,
    /// The first and the last point only steer: the spline runs from the second to the last but one.
    Trimmed,
    /// One more span leads from the last point back to the first.
    Closed,
}

impl Named for Ends {
    const NAMES: &[(Self, &str)] = &[
        (Self::Reflected, "Reflected"),
        (Self::Repeated, "Repeated"),
        (Self::Trimmed, "Trimmed"),
        (Self::Closed, "Closed"),
    ];
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str =
    "A curve is its control points, each x y, or x y z where the name ends in `_3d`. They may repeat or lie on a line.";

declare! {
    chapter "bezier";
    operations {
        /// The point at t, which may lie outside 0 to 1.
        CUBIC_POINT = cubic_point(curve: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The derivative by t.
        CUBIC_DERIVATIVE = cubic_derivative(curve: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The unit direction of travel at t, also at an end whose control point is repeated.
        CUBIC_TANGENT = cubic_tangent(curve: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The arc length, to within the distance that is given.
        CUBIC_LENGTH = cubic_length(curve: Curve<4>, accuracy: f64) -> f64, example "0 0 0 1 1 1 1 0 1e-9";
        /// The t from 0 to 1 at which the curve is nearest to a point.
        CUBIC_NEAREST = cubic_nearest(curve: Curve<4>, point: [f64; 2]) -> f64, example "0 0 0 1 1 1 1 0 1 0";
        /// The t at each of some distances along the curve: 0 before its start and 1 past its end.
        CUBIC_T_AT = cubic_t_at(curve: Curve<4>, distances: Vec<f64>) -> Vec<f64>, example "0 0 0 1 1 1 1 0 2 0 100";
        /// As `cubic_point`.
        QUADRATIC_POINT = quadratic_point(curve: Curve<3>, t: f64) -> [f64; 2], example "0 0 1 2 2 0 0.5";
        /// As `cubic_derivative`.
        QUADRATIC_DERIVATIVE = quadratic_derivative(curve: Curve<3>, t: f64) -> [f64; 2], example "0 0 1 2 2 0 0.5";
        /// As `cubic_tangent`.
        QUADRATIC_TANGENT = quadratic_tangent(curve: Curve<3>, t: f64) -> [f64; 2], example "0 0 1 2 2 0 0.5";
        /// As `cubic_length`.
        QUADRATIC_LENGTH = quadratic_length(curve: Curve<3>, accuracy: f64) -> f64, example "0 0 1 2 2 0 1e-9";
        /// As `cubic_nearest`.
        QUADRATIC_NEAREST = quadratic_nearest(curve: Curve<3>, point: [f64; 2]) -> f64, example "0 0 1 2 2 0 1 0";
        /// As `cubic_t_at`.
        QUADRATIC_T_AT = quadratic_t_at(curve: Curve<3>, distances: Vec<f64>) -> Vec<f64>,
            example "0 0 1 2 2 0 2 0 100";
        /// The control points of the part before t, then of the part after it. t may be 0 or 1.
        CUBIC_SPLIT = cubic_split(curve: Curve<4>, t: f64) -> [Curve<4>; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// As `cubic_split`.
        QUADRATIC_SPLIT = quadratic_split(curve: Curve<3>, t: f64) -> [Curve<3>; 2],
            example "0 0 1 2 2 0 0.5";
        /// The control points of the part between two values of t, where 0 <= from < to <= 1.
        CUBIC_SEGMENT = cubic_segment(curve: Curve<4>, from: f64, to: f64) -> Curve<4>,
            example "0 0 0 1 1 1 1 0 0.25 0.5";
        /// As `cubic_segment`.
        QUADRATIC_SEGMENT = quadratic_segment(curve: Curve<3>, from: f64, to: f64) -> Curve<3>,
            example "0 0 1 2 2 0 0.25 0.5";
        /// The lowest and the highest corner of the smallest box around the curve itself.
        CUBIC_BOUNDS = cubic_bounds(curve: Curve<4>) -> [[f64; 2]; 2], example "0 0 0 1 1 1 1 0";
        /// As `cubic_bounds`.
        QUADRATIC_BOUNDS = quadratic_bounds(curve: Curve<3>) -> [[f64; 2]; 2], example "0 0 1 2 2 0";
        /// One over the radius of the bend at t, where the derivative is not zero. See `signed_curvature`.
        CUBIC_CURVATURE = cubic_curvature(curve: Curve<4>, t: f64) -> f64, example "0 0 0 1 1 1 1 0 0.5";
        /// As `cubic_curvature`.
        QUADRATIC_CURVATURE = quadratic_curvature(curve: Curve<3>, t: f64) -> f64,
            example "0 0 1 2 2 0 0.5";
        /// Each t from 0 to 1 at which the curvature changes sign, in any order. A t at which it is zero without
        /// changing sign, such as a cusp, may be given or not.
        CUBIC_INFLECTIONS = cubic_inflections(curve: Curve<4>) -> Vec<f64>, example "0 0 1 2 2 -2 3 0";
        /// Each t from 0 to 1 at which the curve crosses the line through `a` and `b`, in any order. A touch, or an end
        /// on the line, may be given or not. `a` and `b` lie beyond the curve, so a segment serves as well as a line.
        CUBIC_LINE_CROSSINGS = cubic_line_crossings(curve: Curve<4>, a: [f64; 2], b: [f64; 2]) -> Vec<f64>,
            example "0 0 0 1 1 1 1 0 -9 0.5 9 0.5";
        /// As `cubic_line_crossings`.
        QUADRATIC_LINE_CROSSINGS = quadratic_line_crossings(curve: Curve<3>, a: [f64; 2], b: [f64; 2]) -> Vec<f64>,
            example "0 0 1 2 2 0 -9 0.5 9 0.5";
        /// The corners of a polyline that stays within a distance of the curve, with both the start and the end.
        CUBIC_FLATTEN = cubic_flatten(curve: Curve<4>, tolerance: f64) -> Vec<[f64; 2]>,
            example "0 0 0 1 1 1 1 0 0.25";
        /// As `cubic_flatten`.
        QUADRATIC_FLATTEN = quadratic_flatten(curve: Curve<3>, tolerance: f64) -> Vec<[f64; 2]>,
            example "0 0 1 2 2 0 0.25";
        /// The cubic that has the same point at every t.
        QUADRATIC_RAISE = quadratic_raise(curve: Curve<3>) -> Curve<4>, example "0 0 3 3 6 0";
        /// The point at t, from 0 to 1, of a Bézier curve with two or more control points.
        ANY_DEGREE_POINT = any_degree_point(curve: Vec<[f64; 2]>, t: f64) -> [f64; 2],
            example "2 0 0 4 2 0.5";
        /// As `cubic_point`, in space.
        CUBIC_POINT_3D = cubic_point_3d(curve: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `cubic_derivative`, in space.
        CUBIC_DERIVATIVE_3D = cubic_derivative_3d(curve: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `cubic_split`, in space.
        CUBIC_SPLIT_3D = cubic_split_3d(curve: Curve3<4>, t: f64) -> [Curve3<4>; 2],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `cubic_bounds`, in space.
        CUBIC_BOUNDS_3D = cubic_bounds_3d(curve: Curve3<4>) -> [[f64; 3]; 2],
            example "0 0 0 1 0 0 2 1 0 3 3 2";
        /// As `cubic_length`, in space.
        CUBIC_LENGTH_3D = cubic_length_3d(curve: Curve3<4>, accuracy: f64) -> f64,
            example "0 0 0 1 0 0 2 1 0 3 3 2 1e-9";
        /// As `cubic_nearest`, in space.
        CUBIC_NEAREST_3D = cubic_nearest_3d(curve: Curve3<4>, point: [f64; 3]) -> f64,
            example "0 0 0 1 0 0 2 1 0 3 3 2 1 1 1";
        /// The unit direction of travel at t, where the derivative is not zero.
        CUBIC_TANGENT_3D = cubic_tangent_3d(curve: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `cubic_curvature`, in space, where it is never negative.
        CUBIC_CURVATURE_3D = cubic_curvature_3d(curve: Curve3<4>, t: f64) -> f64,
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `cubic_point`, in space.
        QUADRATIC_POINT_3D = quadratic_point_3d(curve: Curve3<3>, t: f64) -> [f64; 3],
            example "0 0 0 1 2 1 2 0 2 0.5";
        /// As `cubic_derivative`, in space.
        QUADRATIC_DERIVATIVE_3D = quadratic_derivative_3d(curve: Curve3<3>, t: f64) -> [f64; 3],
            example "0 0 0 1 2 1 2 0 2 0.5";
        /// The point at t of the cubic that leaves p0 with the derivative m0 and reaches p1 with the derivative m1.
        HERMITE = hermite(p0_m0_p1_m1: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The derivative of `hermite` by t, which is from 0 to 1.
        HERMITE_DERIVATIVE = hermite_derivative(p0_m0_p1_m1: Curve<4>, t: f64) -> [f64; 2],
            example "0 0 0 1 1 1 1 0 0.5";
        /// As `hermite`, in space.
        HERMITE_3D = hermite_3d(p0_m0_p1_m1: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `hermite_derivative`, in space.
        HERMITE_DERIVATIVE_3D = hermite_derivative_3d(p0_m0_p1_m1: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// The point at t of the uniform Catmull-Rom span from the second point to the third.
        CATMULL_ROM = catmull_rom(points: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The derivative of `catmull_rom` by t, which is from 0 to 1.
        CATMULL_ROM_DERIVATIVE = catmull_rom_derivative(points: Curve<4>, t: f64) -> [f64; 2],
            example "0 0 0 1 1 1 1 0 0.5";
        /// As `catmull_rom`, in space.
        CATMULL_ROM_3D = catmull_rom_3d(points: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `catmull_rom_derivative`, in space.
        CATMULL_ROM_DERIVATIVE_3D = catmull_rom_derivative_3d(points: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// The point at t of the span of a uniform cubic B-spline that has these control points.
        BSPLINE = bspline(points: Curve<4>, t: f64) -> [f64; 2], example "0 0 0 1 1 1 1 0 0.5";
        /// The derivative of `bspline` by t, which is from 0 to 1.
        BSPLINE_DERIVATIVE = bspline_derivative(points: Curve<4>, t: f64) -> [f64; 2],
            example "0 0 0 1 1 1 1 0 0.5";
        /// As `bspline`, in space.
        BSPLINE_3D = bspline_3d(points: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// As `bspline_derivative`, in space.
        BSPLINE_DERIVATIVE_3D = bspline_derivative_3d(points: Curve3<4>, t: f64) -> [f64; 3],
            example "0 0 0 1 0 0 2 1 0 3 3 2 0.5";
        /// The point at t, from 0 to 1, of a whole spline. Each span takes an equal share of t. `Uniform`, `Cardinal`,
        /// `Centripetal` and `Chordal` are Catmull-Rom splines. The derivative of a `Cardinal` one at a point is
        /// `tension` times the step from the point before to the point after; other kinds get 0.5, and ignore it.
        /// `Reflected` ends add the point 2 p0 - p1, `Repeated` ends add p0 again, `Trimmed` ends add nothing and start
        /// at p1, and a `Closed` spline starts at p0 and returns to it. Answer `unsupported` for those that you lack.
        SPLINE_POINT = spline_point(kind: Spline, ends: Ends, tension: f64, points: Vec<[f64; 2]>, t: f64) -> [f64; 2],
            example "Uniform Reflected 0.5 3 0 0 1 2 4 0 0.25";
        /// The unit direction of travel of `spline_point`, where its derivative is not zero.
        SPLINE_TANGENT = spline_tangent(kind: Spline, ends: Ends, tension: f64, points: Vec<[f64; 2]>, t: f64) -> [f64; 2],
            example "Uniform Reflected 0.5 3 0 0 1 2 4 0 0.25";
        /// As `spline_point`, in space.
        SPLINE_POINT_3D = spline_point_3d(kind: Spline, ends: Ends, tension: f64, points: Vec<[f64; 3]>, t: f64) -> [f64; 3],
            example "Centripetal Closed 0.5 3 0 0 0 1 2 1 4 0 2 0.25";
        /// As `spline_tangent`, in space.
        SPLINE_TANGENT_3D = spline_tangent_3d(kind: Spline, ends: Ends, tension: f64, points: Vec<[f64; 3]>, t: f64) -> [f64; 3],
            example "Centripetal Closed 0.5 3 0 0 0 1 2 1 4 0 2 0.25";
    }
    promises {
        /// Curvature in the plane is positive where the curve turns from +x towards +y, and negative where it turns
        /// the other way. Otherwise only its size is gated.
        SIGNED_CURVATURE = signed_curvature: bool, assuming false;
        /// `cubic_line_crossings` and `quadratic_line_crossings` give only the crossings between `a` and `b`. They
        /// then also get segments that stop short.
        CROSSINGS_ON_SEGMENT = crossings_on_segment: bool, assuming false;
        /// A polyline keeps to its tolerance on every curve. Say `false` if that is documented as a guide: curves that
        /// are straight, degenerate or have a cusp are then not tried.
        FLATTEN_KEEPS_TOLERANCE = flatten_keeps_tolerance: bool, assuming true;
        /// A centripetal or chordal spline takes a point twice in a row: it stays finite and passes through its points.
        REPEATED_SPLINE_POINTS = repeated_spline_points: bool, assuming false;
    }
}
