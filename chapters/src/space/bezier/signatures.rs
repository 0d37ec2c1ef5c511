//! The types of each operation's arguments, from which its special inputs are made.

use driftlab::stats;
use driftlab_math::space::bezier::Cubic3;
use glam::DVec3;

use crate::engine::Op;
use crate::engine::inputs::lift;
use crate::engine::special::{Signatures, Type};
use crate::engine::value::Named;
use crate::ops::bezier::{self as ops, At, Curve, Ends, Spline};
use crate::subjects::math::bezier::along;

/// A tangent and a curvature are asked only where the curve is at least this fast.
const MOVING: f64 = 0.5;

/// Returns a quadratic or a cubic, in the plane or in space, as a cubic in space.
fn cubic<const N: usize, const D: usize>(curve: [[f64; D]; N]) -> Cubic3 {
    match curve.map(lift)[..] {
        [start, control, end] => Cubic3::hermite(start, 2.0 * (control - start), end, 2.0 * (end - control)),
        [a, b, c, d] => Cubic3([a, b, c, d]),
        _ => unreachable!("a curve has three or four control points"),
    }
}

/// Returns the types of `count` control points, and then `rest`.
fn points(count: usize, dimensions: usize, rest: &[&Type]) -> Vec<Type> {
    let mut types = vec![Type::point(dimensions); count];
    types.extend(rest.iter().map(|&kind| kind.clone()));
    types
}

macro_rules! add {
    ($all:ident, $op:expr, $count:expr, $dimensions:expr $(, $rest:expr)*) => {
        $all.add($op, &points($count, $dimensions, &[$($rest),*]).iter().collect::<Vec<_>>())
    };
}

pub(super) fn declare(all: &mut Signatures) {
    let t = &Type::share();
    at(all, &[ops::CUBIC_POINT, ops::CUBIC_DERIVATIVE, ops::HERMITE, ops::HERMITE_DERIVATIVE]);
    at(all, &[ops::CATMULL_ROM, ops::CATMULL_ROM_DERIVATIVE, ops::BSPLINE, ops::BSPLINE_DERIVATIVE]);
    at(all, &[ops::CUBIC_POINT_3D, ops::CUBIC_DERIVATIVE_3D, ops::HERMITE_3D, ops::HERMITE_DERIVATIVE_3D]);
    at(all, &[ops::CATMULL_ROM_3D, ops::CATMULL_ROM_DERIVATIVE_3D, ops::BSPLINE_3D, ops::BSPLINE_DERIVATIVE_3D]);
    at(all, &[ops::QUADRATIC_POINT, ops::QUADRATIC_DERIVATIVE]);
    at(all, &[ops::QUADRATIC_POINT_3D, ops::QUADRATIC_DERIVATIVE_3D]);
    measures(all, ops::CUBIC_TANGENT, ops::CUBIC_CURVATURE, ops::CUBIC_LENGTH, ops::CUBIC_NEAREST, ops::CUBIC_BOUNDS);
    measures(
        all,
        ops::QUADRATIC_TANGENT,
        ops::QUADRATIC_CURVATURE,
        ops::QUADRATIC_LENGTH,
        ops::QUADRATIC_NEAREST,
        ops::QUADRATIC_BOUNDS,
    );
    measures(
        all,
        ops::CUBIC_TANGENT_3D,
        ops::CUBIC_CURVATURE_3D,
        ops::CUBIC_LENGTH_3D,
        ops::CUBIC_NEAREST_3D,
        ops::CUBIC_BOUNDS_3D,
    );
    in_the_plane(all, ops::CUBIC_T_AT, ops::CUBIC_SEGMENT, ops::CUBIC_LINE_CROSSINGS, ops::CUBIC_FLATTEN);
    in_the_plane(
        all,
        ops::QUADRATIC_T_AT,
        ops::QUADRATIC_SEGMENT,
        ops::QUADRATIC_LINE_CROSSINGS,
        ops::QUADRATIC_FLATTEN,
    );
    add!(all, ops::CUBIC_SPLIT, 4, 2, t);
    add!(all, ops::QUADRATIC_SPLIT, 3, 2, t);
    add!(all, ops::CUBIC_SPLIT_3D, 4, 3, t);
    add!(all, ops::QUADRATIC_RAISE, 3, 2);
    add!(all, ops::CUBIC_INFLECTIONS, 4, 2).means(|curve, found| {
        let curve = cubic(curve);
        roots(found, &|t| curve.velocity(t).cross(curve.velocity(t + 0.5) - curve.velocity(t - 0.5)).z / 100.0)
    });
    let (point, [two, five]) = (&Type::point(2), &[2.0, 5.0].map(|count| Type::fixed(&[count])));
    all.add(ops::ANY_DEGREE_POINT, &[two, point, point, t]).or(&[five, point, point, point, point, point, t]);
    splines(all, ops::SPLINE_POINT, ops::SPLINE_TANGENT);
    splines(all, ops::SPLINE_POINT_3D, ops::SPLINE_TANGENT_3D);
}

fn at<const N: usize, const D: usize>(all: &mut Signatures, operations: &[At<N, D>]) {
    for &op in operations {
        add!(all, op, N, D, &Type::share());
    }
}

fn measures<const N: usize, const D: usize>(
    all: &mut Signatures,
    tangent: At<N, D>,
    curvature: Op<([[f64; D]; N], f64), f64>,
    length: Op<([[f64; D]; N], f64), f64>,
    nearest: Op<([[f64; D]; N], [f64; D]), f64>,
    bounds: Op<[[f64; D]; N], [[f64; D]; 2]>,
) {
    let is_moving = |(curve, t)| cubic::<N, D>(curve).velocity(t).length() > MOVING;
    add!(all, tangent, N, D, &Type::share()).only(move |_, case| is_moving(case));
    add!(all, curvature, N, D, &Type::share())
        .only(move |_, case| is_moving(case))
        .means(|_, curvature| curvature.abs());
    add!(all, length, N, D, &Type::fixed(&[1e-3])).costly();
    add!(all, nearest, N + 1, D).means(|(curve, point), t| cubic(curve).point(t).distance(lift(point))).costly();
    add!(all, bounds, N, D);
}

type Crossings<const N: usize> = Op<(Curve<N>, [f64; 2], [f64; 2]), Vec<f64>>;

fn in_the_plane<const N: usize>(
    all: &mut Signatures,
    t_at: Op<(Curve<N>, Vec<f64>), Vec<f64>>,
    segment: Op<(Curve<N>, f64, f64), Curve<N>>,
    crossings: Crossings<N>,
    flatten: Op<(Curve<N>, f64), Vec<[f64; 2]>>,
) {
    add!(all, t_at, N, 2, &Type::fixed(&[3.0, 0.0, 1.0, 100.0]))
        .means(|(curve, _), found| found.into_iter().map(|t| cubic(curve).point(t).to_array()).collect::<Vec<_>>())
        .costly();
    add!(all, segment, N, 2, &Type::share(), &Type::share()).only(|_, (_, from, to)| to - from > 1e-3);
    let lines = [[-32.0, 0.0, 32.0, 0.0], [0.0, 32.0, 0.0, -32.0], [32.0, 1.0, -32.0, 1.0], [-32.0, -32.0, 32.0, 32.0]];
    add!(all, crossings, N, 2, &Type::new("", 4, &[-31.3, -9.4, 30.7, 10.1], lines.as_flattened())).means(
        |(curve, a, b), found| {
            let (curve, along) = (cubic(curve), (lift(b) - lift(a)).normalize());
            roots(found, &|t| along.cross(curve.point(t) - lift(a)).z)
        },
    );
    let end = |corner: Option<&[f64; 2]>| corner.copied().unwrap_or([f64::NAN; 2]);
    add!(all, flatten, N, 2, &Type::fixed(&[0.05]))
        .means(move |_, corners| {
            (end(corners.first()), end(corners.last()), 0.0 * corners.as_flattened().iter().sum::<f64>())
        })
        .costly();
}

/// Returns how far `function` is from zero at the worst of `found`, and those at which it clearly changes its sign.
/// A root at an end, or one that only touches, may be given or not.
fn roots(mut found: Vec<f64>, function: &dyn Fn(f64) -> f64) -> (f64, Vec<f64>) {
    const STEP: f64 = 0.013;
    let worst = stats::max(found.iter().map(|&t| function(t).abs()).chain([0.0]));
    found.retain(|&t| (STEP..1.0 - STEP).contains(&t) && function(t - STEP) * function(t + STEP) < -1e-7);
    found.sort_by(f64::total_cmp);
    found.dedup_by(|a, b| (*a - *b).abs() < STEP);
    (worst, found)
}

type Through<const D: usize> = Op<(Spline, Ends, f64, Vec<[f64; D]>, f64), [f64; D]>;

fn splines<const D: usize>(all: &mut Signatures, point: Through<D>, tangent: Through<D>) {
    let kinds = Type::conventions(&[Spline::NAMES.len(), Ends::NAMES.len()]);
    let (head, corner, t) = (&Type::fixed(&[0.5, 4.0]), &Type::point(D), &Type::share());
    let types = [&kinds, head, corner, corner, corner, corner, t];
    // A repeated point leaves no time between two knots, and libraries differ in what they make of that.
    let is_asked = |kind: Spline, ends: Ends, points: &[[f64; D]]| {
        let is_step = |i: usize| DVec3::distance(lift(points[i]), lift(points[(i + 1) % points.len()])) > 1e-2;
        let repeats = ends == Ends::Repeated || !(0..points.len()).all(is_step);
        !(repeats && matches!(kind, Spline::Centripetal | Spline::Chordal))
    };
    all.add(point, &types)
        .only(move |_, (kind, ends, _, points, _): (_, _, _, Vec<_>, _)| is_asked(kind, ends, &points));
    all.add(tangent, &types).only(move |_, spline| {
        is_asked(spline.0, spline.1, &spline.3) && lift(along(spline, Cubic3::velocity)).length() > MOVING
    });
}
