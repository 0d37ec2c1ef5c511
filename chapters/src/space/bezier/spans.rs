//! Operations that are polynomials in t: points and derivatives of every kind of span, and the parts of a curve.
//!
//! Their formulas have no special curves, so one gate takes all families. The ends have a gate of their own, because
//! that is where shortcuts go, and where a t of 0 is taken for a missing argument.

use driftlab::stats;
use glam::DVec3;

use super::catalogue::{Catalogue, Specimen};
use super::gates::share;
use super::polynomial::{BSPLINE, Basis, CATMULL_ROM, CUBIC, HERMITE, Polynomial, QUADRATIC, arguments};
use crate::engine::inputs::{lift, lower};
use crate::engine::{Bench, Form, Op, Reply, round};
use crate::ops::bezier::{self as ops, At};

pub(super) type Split<const N: usize, const D: usize> = Op<([[f64; D]; N], f64), [[[f64; D]; N]; 2]>;
pub(super) type Segment<const N: usize> = Op<(ops::Curve<N>, f64, f64), ops::Curve<N>>;

const INSIDE: [f64; 7] = [0.3, 0.5, 0.875, 1e-3, 0.25, 0.999, 0.7];

pub(super) fn measure(bench: &mut Bench, accuracy: f64, catalogue: &Catalogue) {
    let mut spans = Spans { bench, accuracy, catalogue };
    spans.basis(ops::HERMITE, ops::HERMITE_DERIVATIVE, &HERMITE, "a Hermite span");
    spans.basis(ops::CATMULL_ROM, ops::CATMULL_ROM_DERIVATIVE, &CATMULL_ROM, "a Catmull-Rom span");
    spans.basis(ops::BSPLINE, ops::BSPLINE_DERIVATIVE, &BSPLINE, "a B-spline span");
    spans.basis(ops::HERMITE_3D, ops::HERMITE_DERIVATIVE_3D, &HERMITE, "a Hermite span in space");
    spans.basis(ops::CATMULL_ROM_3D, ops::CATMULL_ROM_DERIVATIVE_3D, &CATMULL_ROM, "a Catmull-Rom span in space");
    spans.basis(ops::BSPLINE_3D, ops::BSPLINE_DERIVATIVE_3D, &BSPLINE, "a B-spline span in space");
    spans.basis(ops::CUBIC_POINT_3D, ops::CUBIC_DERIVATIVE_3D, &CUBIC, "a cubic in space");
    spans.basis(ops::QUADRATIC_POINT_3D, ops::QUADRATIC_DERIVATIVE_3D, &QUADRATIC, "a quadratic in space");
    spans.split(ops::CUBIC_SPLIT);
    spans.split(ops::QUADRATIC_SPLIT);
    spans.split(ops::CUBIC_SPLIT_3D);
    spans.segment(ops::CUBIC_SEGMENT);
    spans.segment(ops::QUADRATIC_SEGMENT);
    spans.other_degrees();
}

struct Spans<'a, 'b> {
    bench: &'a mut Bench<'b>,
    accuracy: f64,
    catalogue: &'a Catalogue,
}

impl Spans<'_, '_> {
    /// Gates `error` between the ends on every curve of a shape, and then at the ends on the first of each family.
    fn check(
        &mut self,
        name: &str,
        shape: [usize; 2],
        says: &str,
        error: &dyn Fn(&Form, &Specimen, f64) -> Reply<f64>,
    ) {
        let families = self.catalogue.families(shape[0], shape[1]);
        let inside: Vec<_> = families.iter().flatten().zip(INSIDE.into_iter().cycle()).collect();
        let ends: Vec<_> = families.iter().flat_map(|family| [(&family[0], 0.0), (&family[0], 1.0)]).collect();
        for (suffix, place, cases) in [("", "between the ends", inside), ("_ends", "at t = 0 and t = 1", ends)] {
            let gate = share(format!("{name}{suffix}"), self.accuracy, format!("{says} {place}."));
            self.bench.check_calls(gate, &cases, |form, &(s, t)| Ok(error(form, s, round(t))? / s.reach));
        }
    }

    fn basis<const N: usize, const D: usize>(
        &mut self,
        point: At<N, D>,
        derivative: At<N, D>,
        basis: &Basis,
        what: &str,
    ) {
        self.check(point.short_name(), [N, D], &format!("The point of {what} is right"), &|form, s, t| {
            let got = form.call(point, (arguments(&s.points), t))?;
            Ok(lift(got).distance(Polynomial::new(basis, &s.points).at(t)))
        });
        self.check(derivative.short_name(), [N, D], &format!("The derivative of {what} is right"), &|form, s, t| {
            let got = form.call(derivative, (arguments(&s.points), t))?;
            Ok(lift(got).distance(Polynomial::new(basis, &s.points).derivative().at(t)))
        });
    }

    fn split<const N: usize, const D: usize>(&mut self, op: Split<N, D>) {
        self.check(op.short_name(), [N, D], "Both parts retrace a curve that is split", &|form, s, t| {
            let [before, after] = form.call(op, (arguments(&s.points), t))?;
            Ok(stats::max([off_part(s, &before.map(lift), 0.0, t), off_part(s, &after.map(lift), t, 1.0)]))
        });
    }

    fn segment<const N: usize>(&mut self, op: Segment<N>) {
        self.check(op.short_name(), [N, 2], "A segment retraces its curve when it starts or stops", &|form, s, t| {
            let ranges = if t == 0.0 { vec![(0.0, 0.375), (0.0, 1.0)] } else { vec![(round(0.4 * t), t)] };
            let error =
                |(from, to)| Ok(off_part(s, &form.call(op, (arguments(&s.points), from, to))?.map(lift), from, to));
            Ok(stats::max(ranges.into_iter().map(error).collect::<Reply<Vec<_>>>()?))
        });
    }

    fn other_degrees(&mut self) {
        let quadratics: Vec<_> = self.catalogue.families(3, 2).iter().flatten().collect();
        let gate =
            share("quadratic_raise".into(), self.accuracy, "A quadratic that is raised to a cubic keeps its points.");
        self.bench.check_calls(gate, &quadratics, |form, s| {
            Ok(off_part(s, &form.call(ops::QUADRATIC_RAISE, arguments(&s.points))?.map(lift), 0.0, 1.0) / s.reach)
        });

        let pool: Vec<_> = self.catalogue.families(4, 2)[0].iter().flat_map(|s| &s.points).copied().collect();
        let polygons = [2, 3, 4, 5, 6, 9].map(|count| &pool[1..=count]);
        let cases: Vec<_> = polygons.iter().flat_map(|&points| [0.0, 0.25, 0.625, 1.0].map(|t| (points, t))).collect();
        let gate = share("any_degree_point".into(), self.accuracy, "A point is the Bernstein sum at any degree.");
        self.bench.check_calls(gate, &cases, |form, &(points, t)| {
            let got = form.call(ops::ANY_DEGREE_POINT, (points.iter().copied().map(lower).collect(), t))?;
            Ok(lift(got).distance(bernstein_sum(points, t)) / stats::max(points.iter().map(|point| point.length())))
        });
    }
}

/// Returns how far `part` is from the specimen between two values of t. Four points determine a cubic.
fn off_part(whole: &Specimen, part: &[DVec3], from: f64, to: f64) -> f64 {
    let part = Polynomial::bezier(part);
    stats::max([0.0, 0.25, 0.75, 1.0].map(|u| part.at(u).distance(whole.curve.at(from + (to - from) * u))))
}

fn bernstein_sum(points: &[DVec3], t: f64) -> DVec3 {
    let degree = (points.len() - 1) as f64;
    let (mut sum, mut binomial) = (DVec3::ZERO, 1.0);
    for (point, i) in points.iter().zip((0..).map(f64::from)) {
        sum += *point * binomial * libm::pow(t, i) * libm::pow(1.0 - t, degree - i);
        binomial *= (degree - i) / (i + 1.0);
    }
    sum
}
