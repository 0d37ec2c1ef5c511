//! Mistakes in the parts, box, curvature, roots and outline of a Bézier curve, and in its coarse measures.

use driftlab_math::space::bezier::{Cubic, Cubic3, Quadratic};
use glam::DVec3;

use crate::engine::inputs::{lift, lower};
use crate::engine::{Faults, Subject};
use crate::ops::bezier as ops;
use crate::space::bezier::catalogue::FAMILIES;
use crate::space::bezier::coarse::Nearest;
use crate::space::bezier::oracle::{gap, polygon};
use crate::space::bezier::polynomial::Polynomial;
use crate::subjects::math::bezier::raised;

pub(super) fn declare(mut faults: Faults) -> Faults {
    let families = FAMILIES.map(|(suffix, _)| suffix);
    let stems = ["cubic_split", "quadratic_split", "cubic_split_3d", "cubic_segment", "quadratic_segment"];
    faults = faults.fault_of_each("gives the last part backwards", &stems, &["", "_ends"], |s| {
        let cubic = |curve, from, to| Cubic::from(curve).segment(from, to).0.map(Into::into);
        let quadratic = |curve, from, to| Quadratic::from(curve).segment(from, to).0.map(Into::into);
        let spatial = |curve: ops::Curve3<4>, from, to| Cubic3(curve.map(lift)).segment(from, to).0.map(lower);
        s.op(ops::CUBIC_SPLIT, move |(curve, t)| [cubic(curve, 0.0, t), cubic(curve, 1.0, t)])
            .op(ops::QUADRATIC_SPLIT, move |(curve, t)| [quadratic(curve, 0.0, t), quadratic(curve, 1.0, t)])
            .op(ops::CUBIC_SPLIT_3D, move |(curve, t)| [spatial(curve, 0.0, t), spatial(curve, 1.0, t)])
            .op(ops::CUBIC_SEGMENT, move |(curve, from, to)| cubic(curve, to, from))
            .op(ops::QUADRATIC_SEGMENT, move |(curve, from, to)| quadratic(curve, to, from))
    });
    faults = faults.fault("changes the degree with no weights", &["quadratic_raise", "any_degree_point"], |s| {
        s.op(ops::QUADRATIC_RAISE, |[start, control, end]| [start, control, control, end])
            .op(ops::ANY_DEGREE_POINT, |(curve, t)| lower(lift(curve[0]).lerp(lift(curve[curve.len() - 1]), t)))
    });
    faults = faults.fault_of_each(
        "boxes the control points",
        &["cubic_bounds", "quadratic_bounds", "cubic_bounds_3d"],
        &families,
        |s| s.op(ops::CUBIC_BOUNDS, hull).op(ops::QUADRATIC_BOUNDS, hull).op(ops::CUBIC_BOUNDS_3D, hull),
    );
    let stems = ["cubic_curvature", "quadratic_curvature", "cubic_curvature_3d"];
    faults = faults.fault_of_each("takes the second derivative for the curvature", &stems, &families, |s| {
        s.op(ops::CUBIC_CURVATURE, bending).op(ops::QUADRATIC_CURVATURE, bending).op(ops::CUBIC_CURVATURE_3D, bending)
    });
    faults = faults.fault_of_each("has the curvature's sign the wrong way round", &stems[..2], &["_sign"], |s| {
        s.op(ops::CUBIC_CURVATURE, |(curve, t)| -Cubic::from(curve).curvature(t))
            .op(ops::QUADRATIC_CURVATURE, |(curve, t)| -raised(curve).curvature(t))
    });
    faults = faults.fault_of_each(
        "gives the polyline no first corner",
        &["cubic_flatten", "quadratic_flatten"],
        &[&families[..], &["_fine"]].concat(),
        |s| {
            let corners =
                |curve: Cubic, tolerance| curve.flatten(tolerance).into_iter().skip(1).map(Into::into).collect();
            s.op(ops::CUBIC_FLATTEN, move |(curve, tolerance)| corners(curve.into(), tolerance))
                .op(ops::QUADRATIC_FLATTEN, move |(curve, tolerance)| corners(raised(curve), tolerance))
        },
    );
    coarse(roots(faults, &families))
}

fn roots(mut faults: Faults, families: &[&str]) -> Faults {
    faults = faults.fault_of_each(
        "keeps both roots of the formula for inflections",
        &["cubic_inflections"],
        families,
        |s| s.op(ops::CUBIC_INFLECTIONS, |curve| both_roots(curve).into()),
    );
    faults = faults.fault("finds no inflection where the equation is linear", &["cubic_inflections_symmetric"], |s| {
        s.op(ops::CUBIC_INFLECTIONS, |curve| {
            both_roots(curve).into_iter().filter(|t| (0.0..=1.0).contains(t)).collect()
        })
    });
    let stems = [
        "cubic_line_crossings",
        "quadratic_line_crossings",
        "cubic_line_crossings_turned",
        "quadratic_line_crossings_turned",
    ];
    faults = faults.fault_of_each("counts a crossing's t from the far end", &stems, families, |s| {
        let backwards =
            |curve: Cubic, a: [f64; 2], b: [f64; 2]| curve.segment(1.0, 0.0).line_crossings(a.into(), b.into());
        s.op(ops::CUBIC_LINE_CROSSINGS, move |(curve, a, b)| backwards(curve.into(), a, b))
            .op(ops::QUADRATIC_LINE_CROSSINGS, move |(curve, a, b)| backwards(raised(curve), a, b))
    });
    faults.fault_of_each("takes a segment for an endless line", &stems[..2], &["_segment"], |s| {
        s.op(ops::CUBIC_LINE_CROSSINGS, |(curve, a, b)| Cubic::from(curve).line_crossings(a.into(), b.into()))
            .op(ops::QUADRATIC_LINE_CROSSINGS, |(curve, a, b)| raised(curve).line_crossings(a.into(), b.into()))
    })
}

fn coarse(mut faults: Faults) -> Faults {
    let stems = ["cubic_nearest", "quadratic_nearest", "cubic_nearest_3d"];
    faults = faults.fault_of_each(
        "takes the nearest of eight midpoints",
        &stems,
        &["_coarse", "_near_ends", "_past_ends"],
        |s| sampled(sampled(sampled(s, ops::CUBIC_NEAREST), ops::QUADRATIC_NEAREST), ops::CUBIC_NEAREST_3D),
    );
    faults = faults.fault_of_each(
        "averages the chord and the control polygon",
        &["cubic_length", "quadratic_length"],
        &["_coarse"],
        |s| {
            let estimate = |curve: &[[f64; 2]]| (polygon(curve) + gap(curve[0], curve[curve.len() - 1])) / 2.0;
            s.op(ops::CUBIC_LENGTH, move |(curve, _)| estimate(&curve))
                .op(ops::QUADRATIC_LENGTH, move |(curve, _)| estimate(&curve))
        },
    );
    faults.fault("leaves z out of a length", &["cubic_length_3d", "cubic_tangent_3d"], |s| {
        s.op(ops::CUBIC_LENGTH_3D, |(curve, accuracy)| Cubic::from(curve.map(|[x, y, _]| [x, y])).length(accuracy)).op(
            ops::CUBIC_TANGENT_3D,
            |(curve, t)| {
                let velocity = Cubic3(curve.map(lift)).velocity(t);
                (velocity / velocity.truncate().length()).into()
            },
        )
    })
}

fn hull<const N: usize, const D: usize>(curve: [[f64; D]; N]) -> [[f64; D]; 2] {
    let points = curve.map(lift);
    [DVec3::min, DVec3::max].map(|pick| lower(points.into_iter().fold(points[0], pick)))
}

fn bending<const N: usize, const D: usize>((curve, t): ([[f64; D]; N], f64)) -> f64 {
    let velocity = Polynomial::bezier(&curve.map(lift)).derivative();
    velocity.derivative().at(t).length() / velocity.at(t).length_squared()
}

/// Returns the quadratic formula as it is printed, which divides by the leading coefficient.
fn both_roots(curve: ops::Curve<4>) -> [f64; 2] {
    let [c, b, a, _] = Polynomial::bezier(&curve.map(lift)).turning().0.map(|term| term.z);
    [-1.0, 1.0].map(|sign| (-b + sign * (b * b - 4.0 * a * c).sqrt()) / (2.0 * a))
}

fn sampled<const N: usize, const D: usize>(subject: Subject, op: Nearest<N, D>) -> Subject {
    subject.op(op, |(curve, point)| {
        let curve = Polynomial::bezier(&curve.map(lift));
        let distance = |t: &f64| curve.at(*t).distance(lift(point));
        (0..8).map(|i| (f64::from(i) + 0.5) / 8.0).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0)
    })
}
