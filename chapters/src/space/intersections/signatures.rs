//! The types of each operation's arguments, from which its special inputs are made.

use driftlab::stats;
use driftlab_math::space::shapes::Segment;
use glam::DVec3;

use crate::engine::oracle::exact;
use crate::engine::oracle::matrix::distance;
use crate::engine::special::meanings::excess;
use crate::engine::special::{Signatures, Type};
use crate::engine::{Form, Matrix, Numbers};
use crate::ops::coordinates::Clip;
use crate::ops::intersections::{self as ops, Aabb, Aabb2d, Circle, Hit, Segment2d, Sphere};
use crate::subjects::math::intersections::{aabb, ball, frustum};

/// How far an input keeps from where it has no one answer.
const MARGIN: f64 = 1e-3;

pub(super) fn declare(all: &mut Signatures) {
    let (point, direction, unit, aabb) = (&Type::point(3), &Type::direction(3), &Type::unit(3), &Type::aabb(3));
    let (size, radius, motion) = (&Type::size(), &Type::radius(ops::DEGENERATE_INPUT), &Type::vector(3));
    all.add(ops::RAY_PLANE, &[point, direction, point, unit]).means(|_, hit| contact(hit));
    all.add(ops::RAY_SPHERE, &[point, direction, point, size]).means(|_, hit| contact(hit));
    all.add(ops::RAY_BOX, &[point, direction, aabb]).means(|_, hit| contact(hit));
    all.add(ops::RAY_TRIANGLE, &[point, direction, point, point, point]).means(|(ray, corners), hit| {
        // A ray that only touches an edge may hit or miss. At a shallow angle, too few shakes would show that.
        let is_on_an_edge = |hit: &Hit<f64, 3>| {
            let place = DVec3::from(ray.origin) + hit.t * DVec3::from(ray.direction);
            let edge = |i: usize| Segment([corners[i].into(), corners[(i + 1) % 3].into()]);
            hit.t > -MARGIN && (0..3).any(|i| edge(i).closest(place).distance(place) < MARGIN)
        };
        contact(hit).filter(|hit| !is_on_an_edge(hit) || hit.normal.is_some_and(|n| !DVec3::from(n).is_finite()))
    });
    all.add(ops::SWEEP_PLANE, &[point, size, motion, point, unit])
        .only(|_, (sweep, plane)| (exact(sweep.centre) - exact(plane.point)).dot(exact(plane.normal)) > MARGIN)
        .means(|_, hit| contact(hit));
    all.add(ops::SWEEP_SPHERE, &[point, size, motion, point, size]).means(|_, hit| contact(hit));
    // Engines sweep against these by a search, whose normal is good only to a few percent.
    all.add(ops::SWEEP_TRIANGLE, &[point, size, motion, point, point, point]).means(|_, hit| hit.map(|hit| hit.t));
    all.add(ops::SWEEP_BOX, &[point, size, motion, aabb]).means(|_, hit| hit.map(|hit| hit.t));

    all.add(ops::CLOSEST_ON_SEGMENT, &[point; 3]);
    all.add(ops::CLOSEST_ON_BOX, &[point, aabb]);
    all.add(ops::CLOSEST_ON_TRIANGLE, &[point; 4]);
    all.add(ops::CLOSEST_BETWEEN_SEGMENTS, &[point; 4]).means(|_, [a, b]| (a, b, distance(a, b)));
    all.add(ops::CLOSEST_ON_PLANE, &[point, point, unit]);
    all.add(ops::CLOSEST_ON_SPHERE, &[point, point, radius]);
    all.add(ops::DISTANCE_TO_PLANE, &[point, point, unit]);
    all.add(ops::DISTANCE_TO_SPHERE, &[point, point, radius]).means(|_, distance| excess(distance, 0.0));
    all.add(ops::INTERSECT_PLANES, &[point, unit, point, unit, point, unit])
        .only(|_, (a, b, c)| exact(a.normal).cross(exact(b.normal)).dot(exact(c.normal)).abs() > 0.1);

    all.add(ops::OVERLAP_SPHERES, &[point, radius, point, radius]);
    all.add(ops::OVERLAP_BOXES, &[aabb, aabb]);
    all.add(ops::OVERLAP_SPHERE_BOX, &[point, radius, aabb]);
    all.add(ops::OVERLAP_SPHERE_PLANE, &[point, radius, point, unit]);
    all.add(ops::OVERLAP_BOX_PLANE, &[aabb, point, unit]);
    all.add(ops::OVERLAP_BOX_TRIANGLE, &[aabb, point, point, point]);
    all.add(ops::OVERLAP_RAY_SPHERE, &[point, direction, point, size]);
    all.add(ops::OVERLAP_RAY_BOX, &[point, direction, aabb]);
    all.add(ops::OVERLAP_RAY_PLANE, &[point, direction, point, unit]);
    all.add(ops::CONTAINS_SPHERE_POINT, &[point, radius, point]);
    all.add(ops::CONTAINS_SPHERE_SPHERE, &[point, radius, point, radius]);
    all.add(ops::CONTAINS_SPHERE_BOX, &[point, radius, aabb]);
    all.add(ops::CONTAINS_BOX_POINT, &[aabb, point]);
    all.add(ops::CONTAINS_BOX_SPHERE, &[aabb, point, radius]);
    all.add(ops::CONTAINS_BOX_BOX, &[aabb, aabb]);

    frusta(all, point, radius, aabb);
    bounds(all, point, radius, aabb);
    oriented(all, point, radius);
    planar(all);
}

/// A contact at the very start has any normal.
fn contact<const N: usize>(hit: Option<Hit<f64, N>>) -> Option<Hit<f64, N>> {
    hit.map(|hit| Hit { normal: hit.normal.filter(|_| hit.t.abs() > MARGIN), ..hit })
}

fn frusta(all: &mut Signatures, point: &Type, radius: &Type, boxes: &Type) {
    // A cube, and a perspective view from z = 2.
    let views: [Matrix<4>; 2] = [
        [[0.5, 0.0, 0.0, 0.0], [0.0, 0.5, 0.0, 0.0], [0.0, 0.0, 0.5, 0.0], [0.0, 0.0, 0.0, 1.0]],
        [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, -1.25, -1.0], [0.0, 0.0, 0.25, 2.0]],
    ];
    let (clip, view) = (&Type::conventions(&[3]), &Type::one_of(16, views.as_flattened().as_flattened()));
    // Beside an edge of the view, a quick test and an exact one differ.
    let sees = |clip: Clip, view, point| frustum(clip, view).contains(DVec3::from(point));
    all.add(ops::OVERLAP_FRUSTUM_SPHERE, &[clip, view, point, radius]).only(move |_, (clip, view, shape)| {
        sees(clip, view, shape.centre) || !frustum(clip, view).may_overlap_sphere(ball(shape))
    });
    all.add(ops::OVERLAP_FRUSTUM_BOX, &[clip, view, boxes]).only(move |_, (clip, view, shape)| {
        sees(clip, view, shape.min) || sees(clip, view, shape.max) || !frustum(clip, view).may_overlap_box(aabb(shape))
    });
    all.add(ops::CONTAINS_FRUSTUM_POINT, &[clip, view, point]);
    all.add(ops::CONTAINS_FRUSTUM_SPHERE, &[clip, view, point, radius]);
    all.add(ops::CONTAINS_FRUSTUM_BOX, &[clip, view, boxes]);
}

fn bounds(all: &mut Signatures, point: &Type, radius: &Type, aabb: &Type) {
    all.add(ops::MERGE_SPHERES, &[point, radius, point, radius]);
    all.add(ops::MERGE_BOXES, &[aabb, aabb]);
    all.add(ops::MERGE_SPHERE_POINT, &[point, radius, point]);
    all.add(ops::MERGE_BOX_POINT, &[aabb, point]);
    // Libraries write "no box" in several ways, which another gate checks.
    all.add(ops::INTERSECT_BOXES, &[aabb, aabb])
        .only(|_, (a, b)| (0..3).all(|i| a.min[i].max(b.min[i]) < a.max[i].min(b.max[i]) + MARGIN))
        .means(|_, shared: Option<Aabb>| shared.filter(|shared| !(0..3).any(|i| shared.min[i] > shared.max[i])));
    all.add(ops::SPHERE_AROUND_BOX, &[aabb]);
    let [one, two, four] = &[1.0, 2.0, 4.0].map(|count| Type::fixed(&[count]));
    all.add(ops::BOX_AROUND_POINTS, &[one, point]).or(&[two, point, point]).or(&[four, point, point, point, point]);
    // The smallest radius is under two thirds of the largest distance between the points.
    all.add(ops::SPHERE_AROUND_POINTS, &[one, point])
        .or(&[two, point, point])
        .or(&[four, point, point, point, point])
        .means(|points, Sphere { centre, radius }| {
            let reach = |from: [f64; 3]| stats::max(points.iter().map(|&point| distance(from, point)));
            [
                excess(reach(centre), radius),
                excess(radius, 4.0 / 3.0 * stats::max(points.iter().map(|&point| reach(point)))),
            ]
        });
    let pose = &Type::pose(3, &[[1.0; 3], [2.0, -3.0, 0.5]]);
    all.add(ops::TRANSFORM_SPHERE, &[pose, point, radius]);
    all.add(ops::TRANSFORM_BOX, &[pose, aabb]);
}

fn oriented(all: &mut Signatures, point: &Type, radius: &Type) {
    let flat = [
        [1.0; 3],
        [0.0, 1.0, 1.0],
        [1.0, 0.0, 1.0],
        [1.0, 1.0, 0.0],
        [1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0],
        [0.0; 3],
        [0.0, 1.0, 0.0],
    ];
    let halves = &Type::new("halves", 3, &[0.7, 1.3, 0.4, 2.6, 1.8, 0.9], flat.as_flattened())
        .repaired(|halves| halves.iter_mut().for_each(|half| *half = half.abs()));
    let (axes, direction) = (&Type::rotation_matrix(), &Type::direction(3));
    all.add(ops::CLOSEST_ON_ORIENTED_BOX, &[point, point, halves, axes]);
    all.add(ops::DISTANCE_TO_ORIENTED_BOX, &[point, point, halves, axes]).means(|_, distance| excess(distance, 0.0));
    all.add(ops::CONTAINS_ORIENTED_BOX_POINT, &[point, halves, axes, point]);
    all.add(ops::RAY_ORIENTED_BOX, &[point, direction, point, halves, axes]).means(|_, hit| contact(hit));
    all.add(ops::OVERLAP_ORIENTED_BOXES, &[point, halves, axes, point, halves, axes]);
    all.add(ops::OVERLAP_SPHERE_ORIENTED_BOX, &[point, radius, point, halves, axes]);
    all.add(ops::OVERLAP_ORIENTED_BOX_PLANE, &[point, halves, axes, point, &Type::unit(3)]);
}

/// A shape in 2D. Libraries differ on a query that starts inside one, so none does here.
trait Outline: Numbers {
    fn is_clear_of(&self, form: &Form, start: [f64; 2]) -> bool;
}

fn has_length(form: &Form, [a, b]: Segment2d) -> bool {
    distance(a, b) > MARGIN || form.promised(ops::DEGENERATE_INPUT)
}

impl Outline for Segment2d {
    fn is_clear_of(&self, form: &Form, _: [f64; 2]) -> bool {
        has_length(form, *self)
    }
}

impl Outline for Circle {
    fn is_clear_of(&self, _: &Form, start: [f64; 2]) -> bool {
        distance(self.centre, start) > self.radius + MARGIN
    }
}

impl Outline for Aabb2d {
    fn is_clear_of(&self, _: &Form, start: [f64; 2]) -> bool {
        let Self { min, max } = self;
        (0..2).all(|i| max[i] - min[i] > MARGIN)
            && (0..2).any(|i| start[i] < min[i] - MARGIN || start[i] > max[i] + MARGIN)
    }
}

impl Outline for ops::Polygon {
    fn is_clear_of(&self, _: &Form, start: [f64; 2]) -> bool {
        let side = |(&a, &b): (&[f64; 2], &[f64; 2])| (exact(b) - exact(a)).cross(exact(start) - exact(a)).z.value();
        self.iter().zip(self.iter().cycle().skip(1)).map(side).any(|side| side < -MARGIN)
    }
}

fn planar(all: &mut Signatures) {
    let (point, direction) = (&Type::point(2), &Type::direction(2));
    let special = [
        -1.0, -1.0, 1.0, -1.0, 1.0, 1.0, -1.0, 1.0, 1.0, 0.0, 0.0, 1.0, -1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 1.0, 0.0, 1.0,
        1.0, 0.0, 1.0,
    ];
    let polygon = [&Type::fixed(&[4.0]), &Type::new("", 8, &[-0.7, -0.4, 1.3, -0.9, 0.8, 0.6, -0.3, 1.1], &special)];
    macro_rules! against {
        ($shape:expr, $ray:ident, $segment:ident, $overlap:ident) => {
            all.add(ops::$ray, &[&[point, direction][..], &$shape].concat())
                .only(|form, (ray, shape)| shape.is_clear_of(form, ray.origin))
                .means(|_, hit| contact(hit));
            all.add(ops::$segment, &[&[point, point][..], &$shape].concat())
                .only(|form, (path, shape)| has_length(form, path) && shape.is_clear_of(form, path[0]))
                .means(|_, hit| contact(hit));
            all.add(ops::$overlap, &[&[point, point][..], &$shape].concat())
                .only(|form, (path, shape)| has_length(form, path) && shape.is_clear_of(form, path[0]));
        };
    }
    against!([point, point], RAY_SEGMENT_2D, SEGMENT_SEGMENT_2D, OVERLAP_SEGMENTS_2D);
    against!([point, &Type::size()], RAY_CIRCLE_2D, SEGMENT_CIRCLE_2D, OVERLAP_SEGMENT_CIRCLE_2D);
    against!([&Type::aabb(2)], RAY_BOX_2D, SEGMENT_BOX_2D, OVERLAP_SEGMENT_BOX_2D);
    against!(polygon, RAY_POLYGON_2D, SEGMENT_POLYGON_2D, OVERLAP_SEGMENT_POLYGON_2D);
    all.add(ops::CONTAINS_POLYGON_POINT_2D, &[polygon[0], polygon[1], point]);
}
