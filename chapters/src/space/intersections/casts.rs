//! Rays and swept spheres.

use std::fmt::Debug;

use driftlab::Flaw;
use driftlab::{Plot, stats};
use driftlab_math::random::Random;
use glam::DVec3;

use super::scenes::{Answer, Case, Feature, Regime, Setting, Shape, Touch, across, array, vector};
use super::{BOUND, by_hand, faults};
use crate::engine::oracle::matrix::distance;
use crate::engine::{Bench, Gate, Op, Value, eps, round, roundings, spell, wrong_unless};
use crate::ops::intersections::{self as ops, Hit, Ray, Sphere, Sweep};

/// A ray or a sweep.
pub(super) trait Query: Value<Single: Debug> + Copy + Debug {
    const SWEPT: bool;
    fn new(start: DVec3, radius: f64, step: DVec3) -> Self;
    fn start_and_step(self) -> [DVec3; 2];
}

impl Query for Ray {
    const SWEPT: bool = false;

    fn new(start: DVec3, _: f64, step: DVec3) -> Self {
        Self { origin: array(start), direction: array(step) }
    }

    fn start_and_step(self) -> [DVec3; 2] {
        [self.origin, self.direction].map(vector)
    }
}

impl Query for Sweep {
    const SWEPT: bool = true;

    fn new(start: DVec3, radius: f64, step: DVec3) -> Self {
        Self { centre: array(start), radius: round(radius), motion: array(step) }
    }

    fn start_and_step(self) -> [DVec3; 2] {
        [self.centre, self.motion].map(vector)
    }
}

pub(super) type Cast<Q, S> = Op<(Q, S), Option<Hit>>;

/// Engines sweep against a triangle by an iterative search, which stops within about a thousandth. The normal is then
/// good to the square root of that, 3%. Such a search passes the regimes' gates, and one more gate asks for exactness.
///
/// Here the 3% is of the scene's reach, which for a distant sweep is over a hundred sizes. The gates in `sweeps` allow
/// a share of the size instead.
const ITERATIVE: f64 = 0.03;

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    gates(bench, ("ray_plane", BOUND), ops::RAY_PLANE, by_hand::ray_plane(), random);
    gates(bench, ("ray_sphere", BOUND), ops::RAY_SPHERE, by_hand::ray_sphere(), random);
    gates(bench, ("ray_box", BOUND), ops::RAY_BOX, by_hand::ray_box(), random);
    gates(bench, ("ray_triangle", BOUND), ops::RAY_TRIANGLE, by_hand::ray_triangle(), random);
    gates(bench, ("sweep_plane", BOUND), ops::SWEEP_PLANE, by_hand::sweep_plane(), random);
    gates(bench, ("sweep_sphere", BOUND), ops::SWEEP_SPHERE, by_hand::sweep_sphere(), random);
    let cases =
        gates(bench, ("sweep_triangle", ITERATIVE / eps()), ops::SWEEP_TRIANGLE, by_hand::sweep_triangle(), random);
    let says = "A sweep against a triangle is exact to within rounding, at every size, distance and angle.";
    check(bench, Gate::roundings("sweep_triangle_exact", BOUND, says), ops::SWEEP_TRIANGLE, &cases);
    plot_distance(bench, random);
}

/// Gates one operation in every regime, and returns all of its cases.
fn gates<Q: Query, S: Shape>(
    bench: &mut Bench,
    (name, bound): (&str, f64),
    op: Cast<Q, S>,
    special: Vec<Case<Q, S>>,
    random: &mut Random,
) -> Vec<Case<Q, S>> {
    let mut all = Vec::new();
    for regime in Regime::ALL {
        let cases = cases_in(regime, random);
        let (suffix, place) = regime.words();
        let says = if bound == BOUND {
            format!("Hits have the right t and normal, and misses are reported as misses, {place}.")
        } else {
            format!("Hits are right within 3% of the scene's extent, path included, and misses are reported, {place}.")
        };
        let name = format!("{name}{suffix}");
        let headline = ["ray_sphere_distant", "sweep_triangle"].contains(&name.as_str());
        let gate = Gate::roundings(name, bound, says).headline_if(headline);
        // Rounding can hide a distant shape altogether.
        check(
            bench,
            if matches!(regime, Regime::Distant) { gate.only_for(Flaw::LossOfPrecision) } else { gate },
            op,
            &cases,
        );
        all.extend(cases);
    }
    let says = "The result is right for parallel and axis-aligned paths, starts inside the shape, and flat shapes.";
    check(bench, Gate::roundings(format!("{name}_special"), bound, says), op, &special);
    all.extend(special);
    all
}

/// Returns twelve hits and six misses.
pub(super) fn cases_in<Q: Query, S: Shape>(regime: Regime, random: &mut Random) -> Vec<Case<Q, S>> {
    let mut cases = Vec::new();
    for (i, setting) in regime.settings(random).into_iter().enumerate() {
        cases.push(hit(i, setting, random));
        cases.extend((i % 2 == 1).then(|| miss(i / 2, setting, random)));
    }
    cases
}

/// How far a hit is from the right one.
pub(super) struct Slip {
    /// The distance along the path, or as much as the normal is turned on a curved surface of the case's size.
    pub length: f64,
    /// The scene's largest coordinate.
    pub reach: f64,
    pub size: f64,
    /// The cosine at which the path comes in.
    pub cosine: f64,
}

/// Gates the error in roundings.
pub(super) fn check<Q: Query, S: Shape>(bench: &mut Bench, gate: Gate, op: Cast<Q, S>, cases: &[Case<Q, S>]) {
    check_by(bench, gate, op, cases, |slip| roundings(slip.length, slip.reach / slip.cosine));
}

pub(super) fn check_by<Q: Query, S: Shape>(
    bench: &mut Bench,
    gate: Gate,
    op: Cast<Q, S>,
    cases: &[Case<Q, S>],
    weigh: fn(Slip) -> f64,
) {
    bench.check_calls(gate, cases, |form, &case| {
        form.require(op)?;
        let reply = form.call_quietly(op, (case.query, case.shape));
        let shown = reply.clone().ok();
        form.note(move || witness(&case, shown));
        Ok(error(reply?, &case, weigh))
    });
}

fn witness<Q: Query, S: Shape>(case: &Case<Q, S>, got: Option<Option<Hit>>) -> String {
    let got = match got {
        None => "no answer".into(),
        Some(None) => "a miss".into(),
        Some(Some(Hit { t, normal: None })) => format!("t = {}", spell(t)),
        Some(Some(Hit { t, normal: Some(normal) })) => format!("t = {}, normal {}", spell(t), spell(normal)),
    };
    let want = match case.answer {
        Answer::Miss => "a miss".into(),
        Answer::Hit(t, normal) => format!("t = {t:?}, normal {normal:?}"),
        Answer::EitherSide(t, normal) => format!("t = {t:?}, normal ±{normal:?}"),
        Answer::Overlap => "t = 0, as they overlap from the start".into(),
        Answer::OneOf(choices) => choices.map(|t| t.map_or("a miss".into(), |t| format!("t = {t:?}"))).join(" or "),
    };
    format!("{} against {} gave {got}; it should give {want}", spell(case.query), spell(case.shape))
}

fn error<Q: Query, S: Shape>(got: Option<Hit>, case: &Case<Q, S>, weigh: fn(Slip) -> f64) -> f64 {
    let [start, step] = case.query.start_and_step();
    match (got, case.answer) {
        (Some(hit), Answer::Hit(t, normal) | Answer::EitherSide(t, normal)) => {
            let given = hit.normal.unwrap_or(normal);
            let flipped = matches!(case.answer, Answer::EitherSide(..)) && vector(given).dot(normal.into()) < 0.0;
            let normal = if flipped { normal.map(|x| -x) } else { normal };
            let reach = start.length() + step.length() * t + case.size;
            let cosine = step.normalize().dot(normal.into()).abs();
            // On a curved surface, a point that is off by some share of the size turns the normal by as much.
            let errors = [(hit.t - t).abs() * step.length(), distance(given, normal) * case.size];
            weigh(Slip { length: stats::max(errors), reach, size: case.size, cosine })
        }
        (None, Answer::OneOf(choices)) => wrong_unless(choices.contains(&None)),
        (Some(hit), Answer::OneOf(choices)) => {
            let off = |t: f64| {
                let reach = start.length() + step.length() * t + case.size;
                weigh(Slip { length: (hit.t - t).abs() * step.length(), reach, size: case.size, cosine: 1.0 })
            };
            choices.into_iter().flatten().map(off).fold(f64::INFINITY, f64::min)
        }
        (Some(hit), Answer::Overlap) => wrong_unless(hit.t == 0.0),
        (got, answer) => wrong_unless(got.is_none() && matches!(answer, Answer::Miss)),
    }
}

/// Returns a shape, the radius of the query, and where its centre is as it touches.
fn contact<Q: Query, S: Shape>(size: f64, feature: Feature, random: &mut Random) -> (S, f64, Touch) {
    // A sweep meets a plane from the front.
    let feature = if Q::SWEPT && !S::BOUNDED { Feature::Edge } else { feature };
    let (shape, Touch { point, normal }) = S::draw(size, feature, random);
    let radius = if Q::SWEPT { round(size * random.range(0.5, 1.0)) } else { 0.0 };
    (shape, radius, Touch { point: point + normal * radius, normal })
}

/// Returns a unit direction that meets a surface at the setting's cosine.
fn incoming(normal: DVec3, Setting { cosine, .. }: Setting, random: &mut Random) -> DVec3 {
    across(normal, random) * (1.0 - cosine * cosine).sqrt() - normal * cosine
}

fn hit<Q: Query, S: Shape>(i: usize, setting: Setting, random: &mut Random) -> Case<Q, S> {
    let Setting { size, away, .. } = setting;
    let feature = if Q::SWEPT { Feature::cycle(i) } else { Feature::Face };
    let (shape, radius, Touch { point, normal }) = contact::<Q, S>(size, feature, random);
    let path = incoming(normal, setting, random) * away * size;
    // Every other ray has a unit direction. The rest are about as long as the distance to the shape.
    let t = if Q::SWEPT || i.is_multiple_of(2) { random.range(0.2, 0.9) } else { away * size };
    Case { query: Q::new(point - path, radius, path / t), shape, answer: Answer::Hit(t, normal.into()), size }
}

/// Returns one of three kinds of miss, in turn: a path that passes a tenth of the size away, one that leads away, and a
/// sweep that stops a tenth of the size short.
fn miss<Q: Query, S: Shape>(i: usize, setting: Setting, random: &mut Random) -> Case<Q, S> {
    let Setting { size, away, .. } = setting;
    let (shape, radius, Touch { point, normal }) = contact::<Q, S>(size, Feature::cycle(1 + i / 3), random);
    let (clear, path) = (point + normal * size / 10.0, incoming(normal, setting, random) * away * size);
    let (start, step) = match i % 3 {
        0 | 2 if S::BOUNDED && (i.is_multiple_of(3) || !Q::SWEPT) => {
            let past = across(normal, random) * away * size;
            (clear - past, 2.0 * past)
        }
        2 if Q::SWEPT => (clear - path, path),
        _ => (clear - path, -path),
    };
    Case { query: Q::new(start, radius, step), shape, answer: Answer::Miss, size }
}

fn plot_distance(bench: &mut Bench, random: &mut Random) {
    let Some(subject) = bench.first(ops::RAY_SPHERE) else { return };
    let volley = |step: i32| {
        let setting = Setting { size: 1.0, away: 1.1 * libm::exp2(f64::from(step)), cosine: 0.7 };
        (setting.away, (0..6).map(|_| hit(1, setting, random)).collect())
    };
    let volleys: Vec<(f64, Vec<Case<Ray, Sphere>>)> = (0..=14).map(volley).collect();
    let curve = |cast: &dyn Fn((Ray, Sphere)) -> Option<Hit>| -> Vec<_> {
        volleys
            .iter()
            .map(move |(away, cases)| {
                let off = |case: &Case<_, _>| cast((case.query, case.shape)).map_or(1.0, |hit| (hit.t - away).abs());
                (*away, stats::max(cases.iter().map(off)))
            })
            .collect()
    };
    bench.lab.plot(
        Plot::new("distance", "Rays at a sphere of 1 m; a miss counts as 1 m")
            .x("distance", "m")
            .y("worst error along the ray", "m")
            .log_x()
            .log_y()
            .marked_line("the subject", curve(&|case| subject(case).flatten()))
            .marked_line("b² - ac in f32", curve(&|(ray, sphere)| faults::textbook_sphere(ray, sphere))),
    );
}
