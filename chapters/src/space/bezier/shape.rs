//! The box around a curve, its curvature, and the polyline that stands for it.

use driftlab::stats;
use glam::DVec3;

use super::catalogue::{Catalogue, FAMILIES, Families, Specimen};
use super::gates::share;
use super::polynomial::arguments;
use crate::engine::inputs::lift;
use crate::engine::{Bench, Form, Gate, Op, Reply, round, wrong_unless};
use crate::ops::bezier::{self as ops, Curve};

pub(super) type Bounds<const N: usize, const D: usize> = Op<[[f64; D]; N], [[f64; D]; 2]>;
pub(super) type Curvature<const N: usize, const D: usize> = Op<([[f64; D]; N], f64), f64>;
pub(super) type Flatten<const N: usize> = Op<(Curve<N>, f64), Vec<[f64; 2]>>;

/// A polyline may stray by this many tolerances, because the usual methods only estimate their error.
const STRAY: f64 = 2.0;

pub(super) fn measure(bench: &mut Bench, accuracy: f64, catalogue: &Catalogue) {
    bounds(bench, accuracy, catalogue, ops::CUBIC_BOUNDS);
    bounds(bench, accuracy, catalogue, ops::QUADRATIC_BOUNDS);
    bounds(bench, accuracy, catalogue, ops::CUBIC_BOUNDS_3D);
    curvature(bench, accuracy, catalogue, ops::CUBIC_CURVATURE);
    curvature(bench, accuracy, catalogue, ops::QUADRATIC_CURVATURE);
    curvature(bench, accuracy, catalogue, ops::CUBIC_CURVATURE_3D);
    flatten(bench, catalogue, ops::CUBIC_FLATTEN);
    flatten(bench, catalogue, ops::QUADRATIC_FLATTEN);
}

/// Makes one gate for each family. `gate` gets the suffix of its name and the end of its sentence.
pub(super) fn check_families(
    bench: &mut Bench,
    families: &Families,
    gate: &dyn Fn(&str, &str) -> Gate,
    error: &dyn Fn(&Form, &Specimen) -> Reply<f64>,
) {
    for ((suffix, place), specimens) in FAMILIES.into_iter().zip(families) {
        bench.check_calls(gate(suffix, place), specimens, error);
    }
}

/// Returns the worst error of several calls on one curve. It stops at the first error over `bound`, so that call is the
/// last in the witness.
pub(super) fn worst_of(bound: f64, errors: impl IntoIterator<Item = Reply<f64>>) -> Reply<f64> {
    let mut worst: f64 = 0.0;
    for error in errors {
        let error = error?;
        if error.is_nan() || error >= bound {
            return Ok(error);
        }
        worst = worst.max(error);
    }
    Ok(worst)
}

fn bounds<const N: usize, const D: usize>(bench: &mut Bench, accuracy: f64, catalogue: &Catalogue, op: Bounds<N, D>) {
    let gate = |suffix: &str, place: &str| {
        share(
            format!("{}{suffix}", op.short_name()),
            accuracy,
            format!("The box is the smallest around the curve {place}."),
        )
    };
    check_families(bench, catalogue.families(N, D), &gate, &|form, s| {
        let ([min, max], want) = (form.call(op, arguments(&s.points))?.map(lift), s.curve.bounds());
        Ok((min.distance(want[0]) + max.distance(want[1])) / s.reach)
    });
}

fn curvature<const N: usize, const D: usize>(
    bench: &mut Bench,
    accuracy: f64,
    catalogue: &Catalogue,
    op: Curvature<N, D>,
) {
    let (name, families) = (op.short_name(), catalogue.families(N, D));
    // `error` compares the curvature times the cube of the speed, because the uncertainty of a curvature is inversely
    // proportional to that cube.
    let worst = |form: &Form, s: &Specimen, error: fn(f64, DVec3) -> f64| {
        form.require(op)?;
        let (velocity, turning) = (s.curve.derivative(), s.curve.turning());
        let moving = [0.5, 0.0, 0.3125, 1.0].into_iter().filter(|&t| velocity.at(t).length() > s.size / 16.0);
        let errors = moving.map(|t| {
            let (got, speed) = (form.call(op, (arguments(&s.points), t))?, velocity.at(t).length());
            Ok(error(got * speed * speed * speed, turning.at(t)) / (s.size * s.reach))
        });
        worst_of(accuracy, errors)
    };
    let gate = |suffix: &str, place: &str| {
        share(format!("{name}{suffix}"), accuracy, format!("The curvature is one over the radius of the bend {place}."))
    };
    check_families(bench, families, &gate, &|form, s| {
        worst(form, s, |got, turning| (if D == 2 { got.abs() } else { got } - turning.length()).abs())
    });
    if D == 2 {
        let gate = share(format!("{name}_sign"), accuracy, "The curvature is positive in a turn from +x towards +y.");
        bench.check_calls(gate.given(ops::SIGNED_CURVATURE), &families[0], |form, s| {
            worst(form, s, |got, turning| (got - turning.z).abs())
        });
    }
}

fn flatten<const N: usize>(bench: &mut Bench, catalogue: &Catalogue, op: Flatten<N>) {
    let (name, families) = (op.short_name(), catalogue.families(N, 2));
    let error = |form: &Form, s: &Specimen, fineness: f64, steps: u32| {
        let tolerance = round(fineness * s.size);
        let corners: Vec<_> = form.call(op, (arguments(&s.points), tolerance))?.into_iter().map(lift).collect();
        Ok(stray(&s.curve.samples(steps), &corners) / tolerance)
    };
    let gate = |suffix: &str, place: &str| {
        let says = format!("A polyline runs from end to end within twice its tolerance {place}.");
        let gate = Gate::new(format!("{name}{suffix}"), STRAY, says).noisy();
        if ["_straight", "_degenerate", "_cusp"].contains(&suffix) {
            gate.given(ops::FLATTEN_KEEPS_TOLERANCE)
        } else {
            gate
        }
    };
    // The oracle's own chords stray by at most 0.75 sizes over the square of their number: a quarter of a tolerance.
    check_families(bench, families, &gate, &|form, s| error(form, s, 0.02, 12));
    bench.check_calls(gate("_fine", "when that is small"), &families[0][..1], |form, s| error(form, s, 1e-3, 55));
}

/// Returns how far two polylines are from each other. A gap at an end counts a hundredfold, because joins must close.
fn stray(curve: &[DVec3], corners: &[DVec3]) -> f64 {
    let (Some(first), Some(last)) = (corners.first(), corners.last()) else { return f64::INFINITY };
    let ends = [first.distance(curve[0]), last.distance(curve[curve.len() - 1])].map(|gap| 100.0 * gap);
    let finite = wrong_unless(corners.iter().all(|corner| corner.is_finite()));
    let from_curve = curve.iter().map(|point| distance_to(corners, point));
    let from_corners = corners.iter().map(|corner| distance_to(curve, corner));
    stats::max(from_curve.chain(from_corners).chain(ends).chain([finite]))
}

/// Returns the distance from a point to a polyline in the plane. It is written out, to be quick in an unoptimised
/// build.
fn distance_to(polyline: &[DVec3], point: &DVec3) -> f64 {
    let (mut least, mut from) = (f64::INFINITY, &polyline[0]);
    for to in polyline {
        let (x, y, dx, dy) = (point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y);
        let (along, whole) = (x * dx + y * dy, dx * dx + dy * dy);
        let t = if along <= 0.0 {
            0.0
        } else if along >= whole {
            1.0
        } else {
            along / whole
        };
        let squared = (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy);
        if squared < least {
            least = squared;
        }
        from = to;
    }
    least.sqrt()
}
