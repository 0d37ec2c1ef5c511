//! kurbo.

use ::kurbo::{
    CubicBez, Line, MeasuredCurve, ParamCurve, ParamCurveArclen, ParamCurveCurvature, ParamCurveDeriv,
    ParamCurveNearest, PathSeg, Point, QuadBez, Shape,
};
use driftlab_chapters::ops::bezier::{self as ops, Curve};

use crate::Subject;

/// Asked of `nearest`, where it is an error in t, and of `inv_arclen`, as a share of the longest distance.
const ACCURACY: f64 = 1e-12;

pub(super) fn bezier() -> Subject {
    measures()
        .op(ops::CUBIC_SEGMENT, |(curve, from, to)| cubic_points(cubic(curve).subsegment(from..to)))
        .op(ops::CUBIC_BOUNDS, |curve| bounds(cubic(curve)))
        .op(ops::CUBIC_CURVATURE, |(curve, t)| cubic(curve).curvature(t))
        .op(ops::CUBIC_INFLECTIONS, |curve| cubic(curve).inflections().to_vec())
        .op(ops::CUBIC_LINE_CROSSINGS, |(curve, a, b)| crossings(cubic(curve).into(), a, b))
        .op(ops::CUBIC_FLATTEN, |(curve, tolerance)| flatten(cubic(curve), tolerance))
        .op(ops::QUADRATIC_SEGMENT, |(curve, from, to)| {
            let QuadBez { p0, p1, p2 } = quadratic(curve).subsegment(from..to);
            [p0, p1, p2].map(array)
        })
        .op(ops::QUADRATIC_BOUNDS, |curve| bounds(quadratic(curve)))
        .op(ops::QUADRATIC_CURVATURE, |(curve, t)| quadratic(curve).curvature(t))
        .op(ops::QUADRATIC_LINE_CROSSINGS, |(curve, a, b)| crossings(quadratic(curve).into(), a, b))
        .op(ops::QUADRATIC_FLATTEN, |(curve, tolerance)| flatten(quadratic(curve), tolerance))
        .op(ops::QUADRATIC_RAISE, |curve| cubic_points(quadratic(curve).raise()))
        .promise(ops::CROSSINGS_ON_SEGMENT, true)
        // The docs of `flatten` say that its tolerance is not guaranteed.
        .promise(ops::FLATTEN_KEEPS_TOLERANCE, false)
}

fn measures() -> Subject {
    Subject::f64()
        .op(ops::CUBIC_POINT, |(curve, t)| array(cubic(curve).eval(t)))
        .op(ops::CUBIC_DERIVATIVE, |(curve, t)| array(cubic(curve).deriv().eval(t)))
        .op(ops::CUBIC_LENGTH, |(curve, accuracy)| cubic(curve).arclen(accuracy))
        .op(ops::CUBIC_NEAREST, |(curve, to)| cubic(curve).nearest(point(to), ACCURACY).t)
        .op(ops::CUBIC_T_AT, |(curve, distances)| t_at(cubic(curve), &distances))
        .op(ops::QUADRATIC_POINT, |(curve, t)| array(quadratic(curve).eval(t)))
        .op(ops::QUADRATIC_DERIVATIVE, |(curve, t)| array(quadratic(curve).deriv().eval(t)))
        .op(ops::QUADRATIC_LENGTH, |(curve, accuracy)| quadratic(curve).arclen(accuracy))
        .op(ops::QUADRATIC_NEAREST, |(curve, to)| quadratic(curve).nearest(point(to), ACCURACY).t)
        .op(ops::QUADRATIC_T_AT, |(curve, distances)| t_at(quadratic(curve), &distances))
        // It skips a curve that has no length.
        .form(
            "MeasuredCurve",
            Subject::f64().op(ops::CUBIC_LENGTH, |(curve, accuracy)| {
                let curves = MeasuredCurve::from_path(cubic(curve).path_elements(accuracy), accuracy);
                curves.into_iter().map(|measured| measured.length()).sum()
            }),
        )
}

fn t_at(curve: impl ParamCurveArclen, distances: &[f64]) -> Vec<f64> {
    let accuracy = ACCURACY * distances.iter().copied().fold(0.0, f64::max);
    distances.iter().map(|&distance| curve.inv_arclen(distance, accuracy)).collect()
}

fn bounds(curve: impl Shape) -> [[f64; 2]; 2] {
    let bounds = curve.bounding_box();
    [[bounds.x0, bounds.y0], [bounds.x1, bounds.y1]]
}

fn crossings(curve: PathSeg, a: [f64; 2], b: [f64; 2]) -> Vec<f64> {
    curve.intersect_line(Line::new(point(a), point(b))).iter().map(|crossing| crossing.segment_t).collect()
}

fn flatten(curve: impl Shape, tolerance: f64) -> Vec<[f64; 2]> {
    let mut corners = Vec::new();
    ::kurbo::flatten(curve.path_elements(tolerance), tolerance, |line| corners.extend(line.end_point().map(array)));
    corners
}

fn cubic_points(CubicBez { p0, p1, p2, p3 }: CubicBez) -> Curve<4> {
    [p0, p1, p2, p3].map(array)
}

fn cubic(curve: Curve<4>) -> CubicBez {
    let [p0, p1, p2, p3] = curve.map(point);
    CubicBez { p0, p1, p2, p3 }
}

fn quadratic(curve: Curve<3>) -> QuadBez {
    let [p0, p1, p2] = curve.map(point);
    QuadBez { p0, p1, p2 }
}

fn point([x, y]: [f64; 2]) -> Point {
    Point { x, y }
}

fn array(Point { x, y }: Point) -> [f64; 2] {
    [x, y]
}
