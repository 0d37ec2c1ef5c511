//! The operations of `bezier` that `driftlab-math` has.

use driftlab_math::space::bezier::{ArcTable, Cubic, Cubic3, Quadratic};
use glam::{DVec2, DVec3};

use crate::engine::Subject;
use crate::engine::inputs::{lift, lower};
use crate::ops::bezier::{self as ops, At, Curve, Curve3, Ends, Spline};

pub(crate) fn subject() -> Subject {
    Subject::f64()
        .op(ops::CUBIC_POINT, |(curve, t)| Cubic::from(curve).point(t).into())
        .op(ops::CUBIC_DERIVATIVE, |(curve, t)| Cubic::from(curve).derivative().point(t).into())
        .op(ops::CUBIC_TANGENT, |(curve, t)| tangent(curve.into(), t))
        .op(ops::CUBIC_LENGTH, |(curve, accuracy)| Cubic::from(curve).length(accuracy))
        .op(ops::CUBIC_NEAREST, |(curve, point)| Cubic::from(curve).nearest(point.into()))
        .op(ops::CUBIC_T_AT, |(curve, distances)| look_up(curve.into(), &distances))
        .op(ops::QUADRATIC_POINT, |(curve, t)| Quadratic::from(curve).point(t).into())
        .op(ops::QUADRATIC_DERIVATIVE, |(curve, t)| raised(curve).derivative().point(t).into())
        .op(ops::QUADRATIC_TANGENT, |(curve, t)| tangent(raised(curve), t))
        .op(ops::QUADRATIC_LENGTH, |(curve, accuracy)| raised(curve).length(accuracy))
        .op(ops::QUADRATIC_NEAREST, |(curve, point)| raised(curve).nearest(point.into()))
        .op(ops::QUADRATIC_T_AT, |(curve, distances)| look_up(raised(curve), &distances))
        .or(shapes())
        .or(in_space())
        .or(splines())
}

fn shapes() -> Subject {
    let cubic_part = |curve: Curve<4>, from, to| Cubic::from(curve).segment(from, to).0.map(Into::into);
    let quadratic_part = |curve: Curve<3>, from, to| Quadratic::from(curve).segment(from, to).0.map(Into::into);
    Subject::f64()
        .op(ops::CUBIC_SPLIT, move |(curve, t)| [cubic_part(curve, 0.0, t), cubic_part(curve, t, 1.0)])
        .op(ops::CUBIC_SEGMENT, move |(curve, from, to)| cubic_part(curve, from, to))
        .op(ops::CUBIC_BOUNDS, |curve| Cubic::from(curve).bounds().map(Into::into))
        .op(ops::CUBIC_CURVATURE, |(curve, t)| Cubic::from(curve).curvature(t))
        .op(ops::CUBIC_INFLECTIONS, |curve| Cubic::from(curve).inflections())
        .op(ops::CUBIC_LINE_CROSSINGS, |(curve, a, b)| segment_crossings(curve.into(), a.into(), b.into()))
        .op(ops::CUBIC_FLATTEN, |(curve, tolerance)| flatten(curve.into(), tolerance))
        .op(ops::QUADRATIC_SPLIT, move |(curve, t)| [quadratic_part(curve, 0.0, t), quadratic_part(curve, t, 1.0)])
        .op(ops::QUADRATIC_SEGMENT, move |(curve, from, to)| quadratic_part(curve, from, to))
        .op(ops::QUADRATIC_BOUNDS, |curve| raised(curve).bounds().map(Into::into))
        .op(ops::QUADRATIC_CURVATURE, |(curve, t)| raised(curve).curvature(t))
        .op(ops::QUADRATIC_LINE_CROSSINGS, |(curve, a, b)| segment_crossings(raised(curve), a.into(), b.into()))
        .op(ops::QUADRATIC_FLATTEN, |(curve, tolerance)| flatten(raised(curve), tolerance))
        .op(ops::QUADRATIC_RAISE, |curve| raised(curve).0.map(Into::into))
        .op(ops::ANY_DEGREE_POINT, |(curve, t)| any_degree_point(curve, t))
        .promise(ops::SIGNED_CURVATURE, true)
        .promise(ops::CROSSINGS_ON_SEGMENT, true)
}

fn in_space() -> Subject {
    let cubic = |curve: Curve3<4>| Cubic3(curve.map(lift));
    let raise =
        |[start, control, end]: [DVec3; 3]| Cubic3::hermite(start, 2.0 * (control - start), end, 2.0 * (end - control));
    spans(ops::CUBIC_POINT_3D, ops::CUBIC_DERIVATIVE_3D, Cubic3)
        .or(spans(ops::QUADRATIC_POINT_3D, ops::QUADRATIC_DERIVATIVE_3D, raise))
        .op(ops::CUBIC_TANGENT_3D, move |(curve, t)| cubic(curve).velocity(t).normalize().into())
        .op(ops::CUBIC_SPLIT_3D, move |(curve, t)| {
            [(0.0, t), (t, 1.0)].map(|(from, to)| cubic(curve).segment(from, to).0.map(lower))
        })
        .op(ops::CUBIC_BOUNDS_3D, move |curve| cubic(curve).bounds().map(lower))
        .op(ops::CUBIC_CURVATURE_3D, move |(curve, t)| cubic(curve).curvature(t))
        .op(ops::CUBIC_LENGTH_3D, move |(curve, accuracy)| cubic(curve).length(accuracy))
        .op(ops::CUBIC_NEAREST_3D, move |(curve, point)| cubic(curve).nearest(point.into()))
}

fn splines() -> Subject {
    let hermite = |[p0, m0, p1, m1]: [DVec3; 4]| Cubic3::hermite(p0, m0, p1, m1);
    let catmull_rom = |points| Cubic3::cardinal(points, 0.5);
    spans(ops::HERMITE, ops::HERMITE_DERIVATIVE, hermite)
        .or(spans(ops::HERMITE_3D, ops::HERMITE_DERIVATIVE_3D, hermite))
        .or(spans(ops::CATMULL_ROM, ops::CATMULL_ROM_DERIVATIVE, catmull_rom))
        .or(spans(ops::CATMULL_ROM_3D, ops::CATMULL_ROM_DERIVATIVE_3D, catmull_rom))
        .or(spans(ops::BSPLINE, ops::BSPLINE_DERIVATIVE, Cubic3::bspline))
        .or(spans(ops::BSPLINE_3D, ops::BSPLINE_DERIVATIVE_3D, Cubic3::bspline))
        .op(ops::SPLINE_POINT, |spline| along(spline, Cubic3::point))
        .op(ops::SPLINE_POINT_3D, |spline| along(spline, Cubic3::point))
        .op(ops::SPLINE_TANGENT, |spline| along(spline, |span, u| span.velocity(u).normalize()))
        .op(ops::SPLINE_TANGENT_3D, |spline| along(spline, |span, u| span.velocity(u).normalize()))
        .promise(ops::REPEATED_SPLINE_POINTS, true)
}

/// Returns the point and the derivative of the span that `make` returns.
pub(crate) fn spans<const N: usize, const D: usize>(
    point: At<N, D>,
    derivative: At<N, D>,
    make: fn([DVec3; N]) -> Cubic3,
) -> Subject {
    Subject::f64()
        .op(point, move |(points, t)| lower(make(points.map(lift)).point(t)))
        .op(derivative, move |(points, t)| lower(make(points.map(lift)).velocity(t)))
}

/// Finds the span of a spline that t falls in, and reads it.
pub(crate) fn along<const D: usize>(
    (kind, ends, tension, points, t): (Spline, Ends, f64, Vec<[f64; D]>, f64),
    read: fn(Cubic3, f64) -> DVec3,
) -> [f64; D] {
    let points: Vec<_> = points.into_iter().map(lift).collect();
    let last = points.len() - 1;
    let padded = match ends {
        Ends::Reflected => {
            [&[2.0 * points[0] - points[1]], &points[..], &[2.0 * points[last] - points[last - 1]]].concat()
        }
        Ends::Repeated => [&points[..1], &points, &points[last..]].concat(),
        Ends::Closed => [&points[last..], &points, &points[..2]].concat(),
        Ends::Trimmed => points,
    };
    let spans = (padded.len() - 3) as f64;
    let start = (t * spans).floor().min(spans - 1.0);
    let four = *padded[start as usize..].first_chunk().expect("every span has four points");
    let span = match kind {
        Spline::Uniform | Spline::Cardinal => Cubic3::cardinal(four, tension),
        Spline::Centripetal => Cubic3::catmull_rom(four, 0.5),
        Spline::Chordal => Cubic3::catmull_rom(four, 1.0),
        Spline::BSpline => Cubic3::bspline(four),
    };
    lower(read(span, t * spans - start))
}

fn segment_crossings(curve: Cubic, a: DVec2, b: DVec2) -> Vec<f64> {
    let mut crossings = curve.line_crossings(a, b);
    crossings.retain(|&t| (curve.point(t) - a).dot(curve.point(t) - b) <= 0.0);
    crossings
}

fn flatten(curve: Cubic, tolerance: f64) -> Vec<[f64; 2]> {
    curve.flatten(tolerance).into_iter().map(Into::into).collect()
}

fn any_degree_point(curve: Vec<[f64; 2]>, t: f64) -> [f64; 2] {
    let mut points: Vec<_> = curve.into_iter().map(DVec2::from).collect();
    while points.len() > 1 {
        points = points.windows(2).map(|leg| leg[0].lerp(leg[1], t)).collect();
    }
    points[0].into()
}

pub(crate) fn raised(curve: Curve<3>) -> Cubic {
    Quadratic::from(curve).raise()
}

fn tangent(curve: Cubic, t: f64) -> [f64; 2] {
    curve.tangent(t).unwrap_or(DVec2::NAN).into()
}

fn look_up(curve: Cubic, distances: &[f64]) -> Vec<f64> {
    let table = ArcTable::new(curve);
    distances.iter().map(|&distance| table.t_at(distance)).collect()
}
