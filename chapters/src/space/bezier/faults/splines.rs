//! Mistakes in spans and in whole splines.

use driftlab_math::space::bezier::Cubic3;
use glam::DVec3;

use crate::engine::inputs::{lift, lower};
use crate::engine::{Faults, Subject};
use crate::ops::bezier::{self as ops, Ends, Spline};
use crate::space::bezier::splines::{Along, Place};
use crate::subjects::math::bezier::spans;

const POINTS: [&str; 2] = ["spline_point", "spline_point_3d"];

pub(super) fn declare(mut faults: Faults) -> Faults {
    let stems = ["hermite", "hermite_derivative", "hermite_3d", "hermite_derivative_3d"];
    faults = faults.fault_of_each("reads Hermite's arguments as p0, p1, m0, m1", &stems, &["", "_ends"], |s| {
        let span = |[p0, p1, m0, m1]: [DVec3; 4]| Cubic3::hermite(p0, m0, p1, m1);
        spans(ops::HERMITE, ops::HERMITE_DERIVATIVE, span)
            .or(spans(ops::HERMITE_3D, ops::HERMITE_DERIVATIVE_3D, span))
            .or(s)
    });
    let stems = [
        "catmull_rom",
        "catmull_rom_derivative",
        "catmull_rom_3d",
        "catmull_rom_derivative_3d",
        "bspline",
        "bspline_derivative",
        "bspline_3d",
        "bspline_derivative_3d",
    ];
    faults = faults.fault_of_each("takes a spline's points for a Bézier curve's", &stems, &["", "_ends"], |s| {
        spans(ops::CATMULL_ROM, ops::CATMULL_ROM_DERIVATIVE, Cubic3)
            .or(spans(ops::CATMULL_ROM_3D, ops::CATMULL_ROM_DERIVATIVE_3D, Cubic3))
            .or(spans(ops::BSPLINE, ops::BSPLINE_DERIVATIVE, Cubic3))
            .or(spans(ops::BSPLINE_3D, ops::BSPLINE_DERIVATIVE_3D, Cubic3))
            .or(s)
    });
    let stems = ["cubic_point_3d", "cubic_derivative_3d", "quadratic_point_3d", "quadratic_derivative_3d"];
    faults = faults.fault_of_each("copies y into z", &stems, &["", "_ends"], |s| {
        fn slip(points: [DVec3; 4]) -> Cubic3 {
            Cubic3(points.map(|point| point.with_z(point.y)))
        }
        let raised = |[a, b, c]: [DVec3; 3]| slip([a, b.lerp(a, 1.0 / 3.0), b.lerp(c, 1.0 / 3.0), c]);
        spans(ops::CUBIC_POINT_3D, ops::CUBIC_DERIVATIVE_3D, slip)
            .or(spans(ops::QUADRATIC_POINT_3D, ops::QUADRATIC_DERIVATIVE_3D, raised))
            .or(s)
    });

    let suffixes = ["", "_closed", "_bspline", "_joints", "_repeated", "_rescaled"];
    faults = faults.fault_of_each("counts one span too few", &POINTS, &suffixes, |s| {
        points(s, |at| Place { t: at.t * (1.0 - 1.0 / at.spans() as f64), ..at }.point(0.0))
    });
    faults =
        faults.fault_of_each("repeats an end that it should reflect", &POINTS, &["_end_spans", "_few_points"], |s| {
            points(s, |at| {
                Place { ends: if at.ends == Ends::Reflected { Ends::Repeated } else { at.ends }, ..at }.point(0.0)
            })
        });
    faults = faults.fault_of_each("takes a tension of 0 for a missing one", &POINTS, &["_tension"], |s| {
        points(s, |at| Place { tension: if at.tension == 0.0 { 0.5 } else { at.tension }, ..at }.point(0.0))
    });
    let suffixes = ["_centripetal", "_chordal", "_degenerate"];
    faults = faults.fault_of_each(
        "spaces its knots by the wrong power, and divides by their gaps",
        &POINTS,
        &suffixes,
        |s| {
            points(s, |at| match at.kind {
                Spline::Centripetal => Place { kind: Spline::Chordal, ..at }.point(0.0),
                Spline::Chordal => Place { kind: Spline::Centripetal, ..at }.point(0.0),
                _ => at.point(0.0),
            })
        },
    );
    let stems = ["spline_tangent", "spline_tangent_3d"];
    faults.fault_of_each("aims the tangent a tenth of a span ahead", &stems, &["", "_joints"], |s| {
        let chord = |at: Place| (at.point(0.1) - at.point(0.0)).normalize();
        give(give(s, ops::SPLINE_TANGENT, chord), ops::SPLINE_TANGENT_3D, chord)
    })
}

fn points(subject: Subject, point: fn(Place) -> DVec3) -> Subject {
    give(give(subject, ops::SPLINE_POINT, point), ops::SPLINE_POINT_3D, point)
}

fn give<const D: usize>(subject: Subject, op: Along<D>, read: fn(Place) -> DVec3) -> Subject {
    subject.op(op, move |(kind, ends, tension, points, t)| {
        let points: Vec<_> = points.into_iter().map(lift).collect();
        lower(read(Place { kind, ends, tension, points: &points, t }))
    })
}
