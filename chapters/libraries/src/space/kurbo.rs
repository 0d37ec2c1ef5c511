//! kurbo.

use ::kurbo::{
    CubicBez, MeasuredCurve, ParamCurve, ParamCurveArclen, ParamCurveDeriv, ParamCurveNearest, Point, QuadBez, Shape,
};
use driftlab_chapters::bezier::{Curve, Operations};

/// Asked of `nearest`, where it is an error in t, and of `inv_arclen`, as a share of the longest distance.
const ACCURACY: f64 = 1e-12;

pub(super) fn bezier() -> Operations {
    Operations::new()
        .cubic_point(|curve, t| array(cubic(curve).eval(t)))
        .cubic_derivative(|curve, t| array(cubic(curve).deriv().eval(t)))
        .cubic_length(|curve, accuracy| cubic(curve).arclen(accuracy))
        .cubic_nearest(|curve, to| cubic(curve).nearest(point(to), ACCURACY).t)
        .cubic_t_at(|curve, distances| t_at(cubic(curve), distances))
        .quadratic_point(|curve, t| array(quadratic(curve).eval(t)))
        .quadratic_derivative(|curve, t| array(quadratic(curve).deriv().eval(t)))
        .quadratic_length(|curve, accuracy| quadratic(curve).arclen(accuracy))
        .quadratic_nearest(|curve, to| quadratic(curve).nearest(point(to), ACCURACY).t)
        .quadratic_t_at(|curve, distances| t_at(quadratic(curve), distances))
        .forms(|| {
            // It skips a curve that has no length.
            let measured = Operations::new().cubic_length(|curve, accuracy| {
                let curves = MeasuredCurve::from_path(cubic(curve).path_elements(accuracy), accuracy);
                curves.into_iter().map(|measured| measured.length()).sum()
            });
            vec![("MeasuredCurve", measured)]
        })
}

fn t_at(curve: impl ParamCurveArclen, distances: &[f64]) -> Vec<f64> {
    let accuracy = ACCURACY * distances.iter().copied().fold(0.0, f64::max);
    distances.iter().map(|&distance| curve.inv_arclen(distance, accuracy)).collect()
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
