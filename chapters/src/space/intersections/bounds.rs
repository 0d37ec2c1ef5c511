//! Spheres and boxes around other shapes, and the part that two boxes share.

use std::fmt::Debug;

use driftlab::stats;
use driftlab_math::random::Random;
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::BOUND;
use super::by_hand::CUBE;
use super::contacts::sides;
use super::frames::{FRAMES, Frame, Placed, SCALED, SCALES};
use super::scenes::{array, vector};
use crate::engine::oracle::matrix::distance;
use crate::engine::{Bench, Decline, Form, Gate, Matrix, Op, Reply, Value, round, roundings, spell, wrong_unless};
use crate::ops::intersections::{self as ops, Aabb, Sphere};

/// A sphere or a box, as a result.
trait Bound: Placed {
    fn is_empty(self) -> bool;

    /// Returns how far it is from `want`, which is not empty, in roundings of the largest coordinate of that.
    fn off(self, want: Self) -> f64;
}

impl Bound for Sphere {
    fn is_empty(self) -> bool {
        self.radius < 0.0
    }

    fn off(self, want: Self) -> f64 {
        let errors = [distance(self.centre, want.centre), (self.radius - want.radius).abs()];
        roundings(stats::max(errors), vector(want.centre).length() + want.radius)
    }
}

impl Bound for Aabb {
    fn is_empty(self) -> bool {
        (0..3).any(|axis| self.max[axis] < self.min[axis])
    }

    fn off(self, want: Self) -> f64 {
        let errors = [distance(self.min, want.min), distance(self.max, want.max)];
        roundings(stats::max(errors), vector(want.min).length().max(vector(want.max).length()))
    }
}

fn error<B: Bound>(form: &Form, got: B, want: B) -> f64 {
    if want.is_empty() {
        form.note(|| "it should give an empty shape".into());
        return wrong_unless(got.is_empty());
    }
    form.note(move || format!("it should give {}", spell(want)));
    got.off(want)
}

fn gate<A, R>(op: Op<A, R>, suffix: &str, says: impl Into<String>) -> Gate {
    Gate::roundings(format!("{}{suffix}", op.short_name()), BOUND, says)
}

fn check<A: Value<Single: Debug> + Clone + Debug, B: Bound>(
    bench: &mut Bench,
    gate: Gate,
    op: Op<A, B>,
    cases: &[(A, B)],
) {
    bench.check_calls(gate, cases, |form, (arguments, want)| Ok(error(form, form.call(op, arguments.clone())?, *want)));
}

/// Runs one gate on `cases`, and another on some of them at extreme scales.
fn at_every_scale<A: Placed, B: Bound>(bench: &mut Bench, op: Op<A, B>, claim: &str, cases: &[(A, B)]) {
    check(bench, gate(op, "", format!("{claim}.")), op, cases);
    let scaled = cases.iter().step_by(5).flat_map(|case| SCALES.map(|scale| case.placed(Frame::scaling(scale))));
    check(bench, gate(op, "_scaled", format!("{claim}, {SCALED}.")), op, &scaled.collect::<Vec<_>>());
}

fn when_empty<A: Value<Single: Debug> + Clone + Debug, B: Bound>(bench: &mut Bench, op: Op<A, B>, cases: &[(A, B)]) {
    let says = "An empty shape adds nothing to a bound, and a bound around nothing is empty.";
    check(bench, gate(op, "_empty", says).given(ops::EMPTY_SHAPES), op, cases);
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    merge_spheres(bench, random);
    merge_boxes(bench);
    intersect_boxes(bench);
    around(bench, random);
    transforms(bench, random);
}

fn in_every_frame<P: Placed>(cases: &[P]) -> Vec<P> {
    FRAMES.iter().flat_map(|&frame| cases.iter().map(move |case| case.placed(frame))).collect()
}

/// Returns each empty shape before and after `shape`, and with another empty one.
fn merged_with_nothing<B: Bound>(shape: B) -> Vec<((B, B), B)> {
    let mut cases = Vec::new();
    for &empty in B::EMPTY {
        for shape in FRAMES.map(|frame| shape.placed(frame)) {
            cases.extend([((empty, shape), shape), ((shape, empty), shape)]);
        }
        cases.push(((empty, B::EMPTY[0]), empty));
    }
    cases
}

/// Two spheres that touch a third from inside, at opposite ends, have that one as their union.
fn merge_spheres(bench: &mut Bench, random: &mut Random) {
    let ball = |height: f64, radius: f64| Sphere { centre: [0.0, height, 0.0], radius };
    let whole = ball(0.0, 4.0);
    // Identical, concentric, nested, touching inside, overlapping, touching outside, and apart.
    let nested = [whole, ball(0.0, 1.0), ball(1.5, 0.5), ball(3.0, 1.0)].map(|inner| (whole, inner));
    let ends = [(3.5, 3.0), (3.0, 1.0), (0.5, 0.5)].map(|(a, b)| (ball(4.0 - a, a), ball(b - 4.0, b)));
    let pairs = nested.into_iter().chain(ends).flat_map(|(a, b)| [((a, b), whole), ((b, a), whole)]);
    let mut spheres = in_every_frame(&pairs.collect::<Vec<_>>());

    let inside = [0.0, 1.5, 4.0].map(|height| ((whole, [0.0, height, 0.0]), whole));
    let outside = [3.75, 1.0].map(|radius| ((ball(4.0 - radius, radius), [0.0, -4.0, 0.0]), whole));
    let mut points = in_every_frame(&[&inside[..], &outside].concat());

    for i in 0..12 {
        let whole = Sphere { centre: array(random.in_ball() * 4.0), radius: round(random.log_range(0.1, 10.0)) };
        let axis = random.direction();
        let end = |side: f64, share: f64| Sphere {
            centre: array(vector(whole.centre) + axis * side * whole.radius * (1.0 - share)),
            radius: round(whole.radius * share),
        };
        // The last few are nearly concentric.
        let mut share = || if i < 8 { random.range(0.02, 0.98) } else { 1.0 - random.log_range(1e-5, 1e-2) };
        let first = end(1.0, share());
        spheres.push(((first, end(-1.0, share())), whole));
        points.push(((first, end(-1.0, 0.0).centre), whole));
    }

    let claim = "The union of two spheres is the smallest sphere around both, in either order";
    at_every_scale(bench, ops::MERGE_SPHERES, claim, &spheres);
    when_empty(bench, ops::MERGE_SPHERES, &merged_with_nothing(ball(3.0, 0.5)));
    let (top, bottom) = (ball(4.0, 0.0), ball(-4.0, 0.0));
    let dots = [((top, bottom), whole), ((top, top), top), ((top, ball(-1.0, 3.0)), whole), ((whole, top), whole)];
    let dots_count = gate(ops::MERGE_SPHERES, "_degenerate", "In a union, a sphere of radius 0 counts as a point.");
    check(bench, dots_count.given(ops::DEGENERATE_INPUT), ops::MERGE_SPHERES, &in_every_frame(&dots));

    at_every_scale(bench, ops::MERGE_SPHERE_POINT, "A sphere grows just enough to take in a point", &points);
    let from_nothing = |&empty| LONE_POINTS.map(|centre| ((empty, centre), Sphere { centre, radius: 0.0 }));
    when_empty(bench, ops::MERGE_SPHERE_POINT, &Sphere::EMPTY.iter().flat_map(from_nothing).collect::<Vec<_>>());
}

const LONE_POINTS: [[f64; 3]; 3] = [[7.0, 8.0, 9.0], [-3.0, -0.5, -2.0], [0.25, 0.0, 0.0]];

/// How a second box may lie along one axis of [`CUBE`]: its ends, those of the union, and those of the shared part.
const SPANS: [[[f64; 2]; 3]; 5] = [
    [[-1.0, 1.0], [-1.0, 1.0], [-1.0, 1.0]],
    [[-0.5, 0.25], [-1.0, 1.0], [-0.5, 0.25]],
    [[-2.0, 3.0], [-2.0, 3.0], [-1.0, 1.0]],
    [[0.5, 4.0], [-1.0, 4.0], [0.5, 1.0]],
    [[-5.0, -0.75], [-5.0, 1.0], [-1.0, -0.75]],
];

/// Returns a box that overlaps [`CUBE`], their union and their shared part. Each span comes up on each axis.
fn overlapping_boxes() -> impl Iterator<Item = [Aabb; 3]> {
    let picks = (0..5).flat_map(|i| [[i; 3], [i, (i + 1) % 5, (i + 3) % 5]]);
    picks.map(|spans| {
        [0, 1, 2].map(|role| Aabb { min: spans.map(|i| SPANS[i][role][0]), max: spans.map(|i| SPANS[i][role][1]) })
    })
}

/// Boxes that are apart from [`CUBE`] on one axis and on all three, and their unions with it.
const APART: [[Aabb; 2]; 2] = [
    [Aabb { min: [-0.5, 3.0, -1.0], max: [0.5, 4.0, 2.0] }, Aabb { min: [-1.0; 3], max: [1.0, 4.0, 2.0] }],
    [Aabb { min: [2.0; 3], max: [3.0, 4.0, 5.0] }, Aabb { min: [-1.0; 3], max: [3.0, 4.0, 5.0] }],
];

/// Returns each box with [`CUBE`] in both orders, and the result. The frames take turns.
fn with_the_cube(boxes: impl Iterator<Item = [Aabb; 2]>) -> Vec<((Aabb, Aabb), Aabb)> {
    let cases = boxes.flat_map(|[other, want]| [((CUBE, other), want), ((other, CUBE), want)]);
    cases.zip(FRAMES.iter().cycle()).map(|(case, &frame)| case.placed(frame)).collect()
}

fn merge_boxes(bench: &mut Bench) {
    let dot = [Aabb { min: [3.0; 3], max: [3.0; 3] }, Aabb { min: [-1.0; 3], max: [3.0; 3] }];
    let cases = with_the_cube(overlapping_boxes().map(|[other, union, _]| [other, union]).chain(APART).chain([dot]));
    let claim = "The union of two boxes is the smallest box around both, in either order";
    at_every_scale(bench, ops::MERGE_BOXES, claim, &cases);
    when_empty(bench, ops::MERGE_BOXES, &merged_with_nothing(CUBE));

    let grown = |(side, &frame): ([f64; 3], _)| {
        let point = side.map(|sign| sign * 2.5 + 0.25);
        ((CUBE, point), Aabb { min: point.map(|x| x.min(-1.0)), max: point.map(|x| x.max(1.0)) }).placed(frame)
    };
    let cases: Vec<_> = sides(&[0, 1, 2, 3]).into_iter().zip(FRAMES.iter().cycle()).map(grown).collect();
    at_every_scale(bench, ops::MERGE_BOX_POINT, "A box grows just enough to take in a point", &cases);
    let from_nothing = LONE_POINTS.map(|point| ((Aabb::EMPTY[0], point), Aabb { min: point, max: point }));
    when_empty(bench, ops::MERGE_BOX_POINT, &from_nothing);
}

fn intersect_boxes(bench: &mut Bench) {
    let (op, nothing) = (ops::INTERSECT_BOXES, Aabb::EMPTY[0]);
    let apart = in_every_frame(&APART.map(|[other, _]| [(CUBE, other), (other, CUBE)]).concat());
    let mut cases = with_the_cube(overlapping_boxes().map(|[other, _, shared]| [other, shared]));
    cases.extend(apart.iter().map(|&pair| (pair, nothing)));
    let says = "The intersection of two boxes is the part that they share, and nothing if they are apart.";
    bench.check_calls(gate(op, "", says), &cases, |form, &(pair, want)| {
        let got = form.call(op, pair)?.filter(|got| [got.min, got.max] != [[0.0; 3]; 2]);
        Ok(error(form, got.unwrap_or(nothing), want))
    });

    // A box that is inside out on one axis looks empty, but its ends come back in the next union.
    let cases = [&apart[..], &[(CUBE, nothing), (nothing, CUBE), (nothing, nothing)]].concat();
    let says = "Boxes that share nothing have an empty intersection, which adds nothing to a later union.";
    bench.check_calls(gate(op, "_empty", says).given(ops::EMPTY_SHAPES), &cases, |form, &pair| {
        let Some(got) = form.call(op, pair)? else { return Ok(0.0) };
        let mut errors = vec![wrong_unless(got.is_empty())];
        for point in [[99.0; 3], [-99.0; 3]] {
            let dot = Aabb { min: point, max: point };
            errors.extend(if_supported(form.call(ops::MERGE_BOX_POINT, (got, point)))?.map(|union| union.off(dot)));
            errors.extend(if_supported(form.call(ops::MERGE_BOXES, (got, dot)))?.map(|union| union.off(dot)));
        }
        Ok(stats::max(errors))
    });
}

fn if_supported<T>(reply: Reply<T>) -> Reply<Option<T>> {
    match reply {
        Err(Decline::Unsupported) => Ok(None),
        other => other.map(Some),
    }
}

fn around(bench: &mut Bench, random: &mut Random) {
    // The diagonals of these boxes are 6 and 5 long.
    let cases = [([2.0, 4.0, 4.0], 3.0), ([3.0, 0.0, 4.0], 2.5)]
        .map(|(max, radius)| (Aabb { min: [0.0; 3], max }, Sphere { centre: max.map(|x| x / 2.0), radius }));
    let claim = "The sphere around a box passes through its corners";
    at_every_scale(bench, ops::SPHERE_AROUND_BOX, claim, &in_every_frame(&cases));
    when_empty(bench, ops::SPHERE_AROUND_BOX, &[(Aabb::EMPTY[0], Sphere::EMPTY[0])]);

    // Each cloud has two opposite points of a sphere, and its other points inside that, so no smaller sphere will do.
    let mut clouds = Vec::new();
    for (i, side) in sides(&[1, 3]).into_iter().enumerate() {
        let radius = [1.0, 0.01, 300.0][i % 3];
        let (centre, axis) = (vector(side) * 5.0 * radius, vector(side).normalize());
        let mut points = vec![axis, -axis];
        points.extend((0..i).map(|_| random.direction() * 0.99));
        points.rotate_left(i / 2);
        clouds.push((points.into_iter().map(|point| array(centre + point * radius)).collect::<Vec<_>>(), radius));
    }
    clouds.extend([(vec![LONE_POINTS[0]], 0.0), (vec![LONE_POINTS[1]; 3], 0.0)]);

    let op = ops::SPHERE_AROUND_POINTS;
    let says = "The sphere around some points holds them all, and is at most twice as wide as it must be.";
    bench.check_calls(gate(op, "", says), &clouds, |form, (points, least)| {
        let Sphere { centre, radius } = form.call(op, points.clone())?;
        let outside = points.iter().map(|&point| distance(point, centre) - radius);
        let excess = stats::max(outside.chain([radius - 2.0 * least, 0.0]));
        Ok(roundings(excess, vector(points[0]).length() + least))
    });
    let boxed: Vec<_> = clouds.into_iter().map(|(points, _)| (points.clone(), box_around(&points))).collect();
    let op = ops::BOX_AROUND_POINTS;
    check(bench, gate(op, "", "The box around some points touches the outermost on each side."), op, &boxed);
    when_empty(bench, op, &[(Vec::new(), Aabb::EMPTY[0])]);
}

fn box_around(points: &[[f64; 3]]) -> Aabb {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let min = [0, 1, 2].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
    Aabb { min, max: [0, 1, 2].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max)) }
}

/// Checks scales that are largest on each axis in turn, with every pattern of mirrors, with and without a rotation.
fn transforms(bench: &mut Bench, random: &mut Random) {
    let (mut spheres, mut boxes) = (Vec::new(), Vec::new());
    for (i, signs) in sides(&[3]).into_iter().flat_map(|signs| [signs; 3]).enumerate() {
        let mut scale = [0.5, 0.25, 0.375].map(|length| length * [1.0, 6.0][i / 3 % 2]);
        scale.rotate_left(i % 3);
        let turn =
            if i % 4 == 0 { DQuat::IDENTITY } else { DQuat::from_vec4(random.direction().extend(0.4)).normalize() };
        let moved = DAffine3::from_scale_rotation_translation(vector(scale) * vector(signs), turn, random.in_ball());
        let matrix: Matrix<4> = round(DMat4::from(moved).to_cols_array_2d());

        let sphere = Sphere { centre: array(random.in_ball() * 2.0), radius: round(random.range(1.0, 3.0)) };
        let centre = moved.transform_point3(vector(sphere.centre)).into();
        spheres.push(((matrix, sphere), Sphere { centre, radius: sphere.radius * stats::max(scale) }));

        let (middle, half) = (random.in_ball() * 2.0, DVec3::new(1.0, 2.0, 1.5));
        let corner = |side| moved.transform_point3(middle + half * vector(side)).into();
        let want = box_around(&sides(&[3]).into_iter().map(corner).collect::<Vec<_>>());
        boxes.push(((matrix, Aabb { min: array(middle - half), max: array(middle + half) }), want));
    }
    let (op, matrix) = (ops::TRANSFORM_SPHERE, spheres[1].0.0);
    check(
        bench,
        gate(op, "", "A transformed sphere moves with its centre, and grows by the largest scale."),
        op,
        &spheres,
    );
    when_empty(bench, op, &[((matrix, Sphere::EMPTY[0]), Sphere::EMPTY[0])]);
    let op = ops::TRANSFORM_BOX;
    check(bench, gate(op, "", "A transformed box is the smallest one around its eight corners."), op, &boxes);
    when_empty(bench, op, &[((matrix, Aabb::EMPTY[0]), Aabb::EMPTY[0])]);
}
