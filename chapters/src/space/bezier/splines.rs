//! Whole splines through a list of points: which span a t falls in, and what replaces a missing neighbour.

use driftlab::stats;
use driftlab_math::random::Random;
use glam::DVec3;

use super::catalogue::{rounded, scales};
use super::gates::share;
use super::polynomial::{BSPLINE, Polynomial, cardinal};
use crate::engine::inputs::{lift, lower};
use crate::engine::{Bench, Form, Gate, Op, Reply, round, wrong_unless};
use crate::ops::bezier as ops;
use crate::ops::bezier::Ends::{self, Closed, Reflected, Repeated, Trimmed};
use crate::ops::bezier::Spline::{self, BSpline, Cardinal, Centripetal, Chordal, Uniform};

pub(super) type Along<const D: usize> = Op<(Spline, Ends, f64, Vec<[f64; D]>, f64), [f64; D]>;

const ALL_ENDS: [Ends; 4] = [Reflected, Repeated, Trimmed, Closed];
const OPEN: [Ends; 3] = [Reflected, Repeated, Trimmed];
/// A tangent may come from a difference of two points, and the curvature jumps at a joint.
const TANGENT: f64 = 1e-2;

/// A spline, and a place on it.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub kind: Spline,
    pub ends: Ends,
    pub tension: f64,
    pub points: &'a [DVec3],
    pub t: f64,
}

impl Place<'_> {
    pub(super) fn spans(&self) -> usize {
        match self.ends {
            Closed => self.points.len(),
            Trimmed => self.points.len() - 3,
            Reflected | Repeated => self.points.len() - 1,
        }
    }

    /// Returns the four points that steer the span at t, and how far along that span t is.
    fn span(&self) -> ([DVec3; 4], f64) {
        let along = self.t * self.spans() as f64;
        let span = (along as usize).min(self.spans() - 1);
        let (points, count) = (self.points, self.points.len() as isize);
        let point = |i: isize| {
            let nearest = i.clamp(0, count - 1);
            match self.ends {
                Closed => points[i.rem_euclid(count) as usize],
                Reflected => 2.0 * points[nearest as usize] - points[(2 * nearest - i) as usize],
                Repeated | Trimmed => points[nearest as usize],
            }
        };
        let first = span as isize - isize::from(self.ends != Trimmed);
        ([point(first), point(first + 1), point(first + 2), point(first + 3)], along - span as f64)
    }

    /// Returns the point that is `beyond` t, as a share of t's span.
    pub(super) fn point(&self, beyond: f64) -> DVec3 {
        let (points, u) = self.span();
        match self.kind {
            Uniform | Cardinal => Polynomial::new(&cardinal(self.tension), &points).at(u + beyond),
            BSpline => Polynomial::new(&BSPLINE, &points).at(u + beyond),
            Centripetal => pyramid(points, f64::sqrt, u + beyond),
            Chordal => pyramid(points, |distance| distance, u + beyond),
        }
    }

    /// Returns the derivative by the span's own t, to about eight digits.
    pub(super) fn velocity(&self) -> DVec3 {
        (self.point(1e-4) - self.point(-1e-4)) / 2e-4
    }

    fn reach(&self) -> f64 {
        stats::max(self.points.iter().map(|point| point.length()))
    }
}

/// Returns a point of a Catmull-Rom span, by three rounds of linear interpolation between knots.
///
/// Source: Barry and Goldman, "A Recursive Evaluation Algorithm for a Class of Catmull-Rom Splines" (1988).
fn pyramid(p: [DVec3; 4], spacing: fn(f64) -> f64, u: f64) -> DVec3 {
    let step = |i: usize| spacing(p[i].distance(p[i + 1]));
    let knots = [-step(0), 0.0, step(1), step(1) + step(2)];
    let mix =
        |a: DVec3, b: DVec3, i: usize, j: usize| a + (b - a) * ((u * knots[2] - knots[i]) / (knots[j] - knots[i]));
    let (a, b, c) = (mix(p[0], p[1], 0, 1), mix(p[1], p[2], 1, 2), mix(p[2], p[3], 2, 3));
    mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
}

/// Where to look, in spans from the start, given the number of spans.
type Stops = fn(f64) -> Vec<f64>;

const INNER: Stops = |spans| vec![1.25, spans - 1.375];
const OUTER: Stops = |spans| vec![0.25, spans - 0.375];
const BOTH: Stops = |spans| vec![0.25, 1.375, spans - 0.375];
const JOINTS: Stops = |spans| vec![0.0, 1.0, spans - 1.0, spans];

fn places<'a>(kinds: &[Spline], all_ends: &[Ends], lists: &[&'a [DVec3]], stops: Stops) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for (&kind, &ends) in kinds.iter().flat_map(|kind| all_ends.iter().map(move |ends| (kind, ends))) {
        // A repeated point leaves no time between two knots, and libraries differ in what they make of that.
        if ends == Repeated && matches!(kind, Centripetal | Chordal) {
            continue;
        }
        for &points in lists {
            let start = Place { kind, ends, tension: 0.5, points, t: 0.0 };
            let spans = start.spans() as f64;
            places.extend(stops(spans).into_iter().map(|stop| Place { t: round(stop / spans), ..start }));
        }
    }
    places
}

pub(super) fn measure(bench: &mut Bench, accuracy: f64, random: &mut Random) {
    // The steps are uneven, so that the kinds differ, and the jitter is too small to bring two points together.
    let route = [
        [1.0, 2.0, -1.0],
        [3.0, 6.0, 1.0],
        [4.0, 5.5, 2.0],
        [10.0, 1.0, 0.0],
        [8.0, -3.0, -4.0],
        [5.0, -4.0, -3.0],
        [-3.0, -1.0, 2.0],
    ];
    let route = route.map(|point| rounded(lift(point) + 0.2 * random.in_ball()));
    check(bench, accuracy, &route.map(|point| point.with_z(0.0)), ops::SPLINE_POINT, ops::SPLINE_TANGENT);
    check(bench, accuracy, &route, ops::SPLINE_POINT_3D, ops::SPLINE_TANGENT_3D);
}

fn check<const D: usize>(bench: &mut Bench, accuracy: f64, route: &[DVec3; 7], point: Along<D>, tangent: Along<D>) {
    let call = |form: &Form, op: Along<D>, at: &Place| {
        let points = at.points.iter().copied().map(lower).collect();
        form.call(op, (at.kind, at.ends, at.tension, points, at.t)).map(lift)
    };
    check_points(bench, accuracy, route, point.short_name(), &|form, at| call(form, point, at));

    let kinds = [Uniform, Centripetal, BSpline];
    for (suffix, place, stops) in [("", "along its spans", BOTH), ("_joints", "at its ends and joints", JOINTS)] {
        let says = format!("The tangent of a spline is its direction of travel {place}.");
        let gate = Gate::new(format!("{}{suffix}", tangent.short_name()), TANGENT, says).noisy();
        bench.check_calls(gate, &places(&kinds, &ALL_ENDS, &[route], stops), |form, at| {
            Ok(call(form, tangent, at)?.distance(at.velocity().normalize()))
        });
    }
}

fn check_points(
    bench: &mut Bench,
    accuracy: f64,
    route: &[DVec3; 7],
    name: &str,
    call: &dyn Fn(&Form, &Place) -> Reply<DVec3>,
) {
    let mut check = |suffix: &str, says: &str, cases: &[Place]| {
        bench.check_calls(share(format!("{name}{suffix}"), accuracy, says), cases, |form, at| {
            Ok(call(form, at)?.distance(at.point(0.0)) / at.reach())
        });
    };
    let (whole, usual) = ([&route[..]], [Uniform, Centripetal, Chordal, BSpline]);
    check("", "A uniform Catmull-Rom spline is right on its inner spans.", &places(&[Uniform], &OPEN, &whole, INNER));
    check(
        "_end_spans",
        "A uniform Catmull-Rom spline is right on its first and last span.",
        &places(&[Uniform], &OPEN, &whole, OUTER),
    );
    check(
        "_closed",
        "A closed Catmull-Rom spline is right on both sides of its seam.",
        &places(&[Uniform], &[Closed], &[route, &route[..3]], BOTH),
    );
    for (suffix, kind, what) in [
        ("_centripetal", Centripetal, "centripetal spline"),
        ("_chordal", Chordal, "chordal spline"),
        ("_bspline", BSpline, "B-spline"),
    ] {
        check(
            suffix,
            &format!("A {what} is right on its first, inner and last spans."),
            &places(&[kind], &ALL_ENDS, &whole, BOTH),
        );
    }
    check(
        "_joints",
        "A spline is right at t = 0, at t = 1 and where two spans meet.",
        &places(&usual, &ALL_ENDS, &whole, JOINTS),
    );

    let cardinals = places(&[Cardinal], &ALL_ENDS, &whole, OUTER);
    let tense: Vec<_> = [0.0, 0.25, 1.0]
        .into_iter()
        .flat_map(|tension| cardinals.iter().map(move |&at| Place { tension, ..at }))
        .collect();
    check("_tension", "A cardinal spline follows its tension, also a tension of 0.", &tense);

    let mut short = places(&[Uniform, Centripetal], &[Reflected, Repeated], &[&route[..2], &route[..3]], OUTER);
    short.extend(places(&[Uniform, BSpline], &[Trimmed], &[&route[..4]], OUTER));
    check("_few_points", "A spline is right with only one or two spans, as between two points.", &short);

    let stutter = [0, 0, 1, 2, 2, 3, 3].map(|i| route[i]);
    check(
        "_repeated",
        "A uniform spline is right where points repeat.",
        &places(&[Uniform, BSpline], &ALL_ENDS, &[&stutter], BOTH),
    );

    let [small, large] = scales().map(|scale| route.map(|point| point * scale));
    check(
        "_rescaled",
        "A small or a large spline has the same shape.",
        &places(&[Uniform, Centripetal], &[Reflected, Trimmed, Closed], &[&small, &large], INNER),
    );

    let says = "A centripetal or chordal spline with repeated points passes through them, and stays near between them.";
    let gate = share(format!("{name}_degenerate"), accuracy, says).given(ops::REPEATED_SPLINE_POINTS);
    let halves: Stops = |spans| (0..=2 * spans as u32).map(|half| f64::from(half) / 2.0).collect();
    bench.check_calls(
        gate,
        &places(&[Centripetal, Chordal], &[Reflected, Trimmed], &[&stutter], halves),
        |form, at| {
            // A uniform spline passes through the same points at the same t.
            let off = call(form, at)?.distance(Place { kind: Uniform, ..*at }.point(0.0)) / at.reach();
            let on_joint = (at.span().1 - 0.5).abs() > 0.25;
            Ok(if on_joint { off } else { wrong_unless(off < 1.0) })
        },
    );
}
