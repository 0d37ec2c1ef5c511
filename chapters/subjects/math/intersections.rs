//! The operations of `intersections` that `driftlab-math` has.

use driftlab_math::space::shapes;
use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3};

use crate::engine::{Matrix, Subject};
use crate::ops::coordinates::Clip;
use crate::ops::intersections::{
    self as ops, Aabb, Aabb2d, Circle, Hit, Hit2d, OrientedBox, Plane, Ray, Ray2d, Segment, Segment2d, Sphere, Sweep,
    Triangle,
};

pub(crate) fn subject() -> Subject {
    let queries = Subject::f32()
        .op(ops::RAY_PLANE, |(ray, plane)| ray_plane(ray, plane))
        .op(ops::RAY_SPHERE, |(ray, sphere)| ray_sphere(ray, sphere))
        .op(ops::RAY_BOX, |(ray, aabb)| ray_box(ray, aabb))
        .op(ops::RAY_TRIANGLE, |(ray, triangle)| ray_triangle(ray, triangle))
        .op(ops::SWEEP_PLANE, |(sweep, plane)| sweep_plane(sweep, plane))
        .op(ops::SWEEP_SPHERE, |(sweep, sphere)| sweep_sphere(sweep, sphere))
        .op(ops::SWEEP_TRIANGLE, |(sweep, triangle)| sweep_triangle(sweep, triangle))
        .op(ops::CLOSEST_ON_SEGMENT, |(point, segment)| closest_on_segment(point, segment))
        .op(ops::CLOSEST_ON_BOX, |(point, shape)| aabb(shape).closest(point.into()).into())
        .op(ops::CLOSEST_ON_TRIANGLE, |(point, shape)| triangle(shape).closest(point.into()).into())
        .op(ops::CLOSEST_BETWEEN_SEGMENTS, |(a, b)| segment(a).closest_pair(segment(b)).map(Into::into))
        .op(ops::SWEEP_BOX, |(sweep, shape)| {
            aabb(shape).sweep(sphere(sweep.centre, sweep.radius), sweep.motion.into()).map(hit)
        })
        .op(ops::CLOSEST_ON_PLANE, |(point, shape)| plane(shape).closest(point.into()).into())
        .op(ops::DISTANCE_TO_PLANE, |(point, shape)| plane(shape).distance(point.into()))
        .op(ops::INTERSECT_PLANES, |(a, b, c)| shapes::Plane::intersection([a, b, c].map(plane)).map(Into::into))
        .op(ops::CLOSEST_ON_SPHERE, |(point, shape)| ball(shape).closest(point.into()).into())
        .op(ops::DISTANCE_TO_SPHERE, |(point, shape)| ball(shape).distance(point.into()))
        .promise(ops::FRUSTUM_CULLS_EMPTY_SHAPES, true)
        .promise(ops::EMPTY_SHAPES, true)
        .promise(ops::CLOSED_SHAPES, true)
        .promise(ops::DEGENERATE_INPUT, true)
        .promise(ops::HITS_FROM_INSIDE_2D, true)
        .promise(ops::ANY_POLYGON, true);
    with_oriented_boxes(queries, oriented_box).or(overlaps()).or(bounds()).or(planar())
}

/// Gives `subject` the operations on oriented boxes, each of which it reads with `read`.
pub(crate) fn with_oriented_boxes(subject: Subject, read: fn(OrientedBox) -> shapes::OrientedBox) -> Subject {
    subject
        .op(ops::CLOSEST_ON_ORIENTED_BOX, move |(point, shape)| read(shape).closest(point.into()).into())
        .op(ops::DISTANCE_TO_ORIENTED_BOX, move |(point, shape)| read(shape).distance(point.into()))
        .op(ops::RAY_ORIENTED_BOX, move |(query, shape)| read(shape).cast(ray(query)).map(hit))
        .op(ops::CONTAINS_ORIENTED_BOX_POINT, move |(shape, point)| read(shape).contains(point.into()))
        .op(ops::OVERLAP_ORIENTED_BOXES, move |(a, b)| read(a).overlaps_box(read(b)))
        .op(ops::OVERLAP_SPHERE_ORIENTED_BOX, move |(a, b)| read(b).overlaps_sphere(ball(a)))
        .op(ops::OVERLAP_ORIENTED_BOX_PLANE, move |(a, b)| read(a).overlaps_plane(plane(b)))
}

pub(crate) fn oriented_box(OrientedBox { centre, half, axes }: OrientedBox) -> shapes::OrientedBox {
    shapes::OrientedBox { centre: centre.into(), half: half.into(), axes: DMat3::from_cols_array_2d(&axes) }
}

fn overlaps() -> Subject {
    Subject::f32()
        .op(ops::OVERLAP_SPHERES, |(a, b)| ball(a).overlaps_sphere(ball(b)))
        .op(ops::OVERLAP_BOXES, |(a, b)| aabb(a).overlaps_box(aabb(b)))
        .op(ops::OVERLAP_SPHERE_BOX, |(a, b)| ball(a).overlaps_box(aabb(b)))
        .op(ops::OVERLAP_SPHERE_PLANE, |(a, b)| ball(a).overlaps_plane(plane(b)))
        .op(ops::OVERLAP_BOX_PLANE, |(a, b)| aabb(a).overlaps_plane(plane(b)))
        .op(ops::OVERLAP_BOX_TRIANGLE, |(a, b)| aabb(a).overlaps_triangle(triangle(b)))
        .op(ops::OVERLAP_RAY_SPHERE, |(ray, shape)| ray_sphere(ray, shape).is_some())
        .op(ops::OVERLAP_RAY_BOX, |(ray, shape)| ray_box(ray, shape).is_some())
        .op(ops::OVERLAP_RAY_PLANE, |(ray, shape)| ray_plane(ray, shape).is_some())
        .op(ops::OVERLAP_FRUSTUM_SPHERE, |(clip, view, shape)| frustum(clip, view).may_overlap_sphere(ball(shape)))
        .op(ops::OVERLAP_FRUSTUM_BOX, |(clip, view, shape)| frustum(clip, view).may_overlap_box(aabb(shape)))
        .op(ops::CONTAINS_SPHERE_POINT, |(a, b)| ball(a).contains(b.into()))
        .op(ops::CONTAINS_SPHERE_SPHERE, |(a, b)| ball(a).contains_sphere(ball(b)))
        .op(ops::CONTAINS_SPHERE_BOX, |(a, b)| ball(a).contains_box(aabb(b)))
        .op(ops::CONTAINS_BOX_POINT, |(a, b)| aabb(a).contains(b.into()))
        .op(ops::CONTAINS_BOX_SPHERE, |(a, b)| aabb(a).contains_sphere(ball(b)))
        .op(ops::CONTAINS_BOX_BOX, |(a, b)| aabb(a).contains_box(aabb(b)))
        .op(ops::CONTAINS_FRUSTUM_POINT, |(clip, view, point)| frustum(clip, view).contains(point.into()))
        .op(ops::CONTAINS_FRUSTUM_SPHERE, |(clip, view, shape)| frustum(clip, view).contains_sphere(ball(shape)))
        .op(ops::CONTAINS_FRUSTUM_BOX, |(clip, view, shape)| frustum(clip, view).contains_box(aabb(shape)))
}

fn bounds() -> Subject {
    let from_sphere = |shape: shapes::Sphere| Sphere { centre: shape.centre.into(), radius: shape.radius };
    let from_box = |shape: shapes::Aabb| Aabb { min: shape.min.into(), max: shape.max.into() };
    let vectors = |points: Vec<[f64; 3]>| points.into_iter().map(DVec3::from).collect::<Vec<_>>();
    let affine = |matrix: Matrix<4>| DAffine3::from_mat4(DMat4::from_cols_array_2d(&matrix));
    Subject::f32()
        .op(ops::MERGE_SPHERES, move |(a, b)| from_sphere(ball(a).merge(ball(b))))
        .op(ops::MERGE_BOXES, move |(a, b)| from_box(aabb(a).merge(aabb(b))))
        .op(ops::MERGE_SPHERE_POINT, move |(a, point)| from_sphere(ball(a).merge(sphere(point, 0.0))))
        .op(ops::MERGE_BOX_POINT, move |(a, point)| from_box(aabb(a).merge(aabb(Aabb { min: point, max: point }))))
        .op(ops::INTERSECT_BOXES, move |(a, b)| Some(from_box(aabb(a).intersection(aabb(b)))))
        .op(ops::SPHERE_AROUND_BOX, move |shape| from_sphere(aabb(shape).bounding_sphere()))
        .op(ops::SPHERE_AROUND_POINTS, move |points| from_sphere(shapes::Sphere::around(&vectors(points))))
        .op(ops::BOX_AROUND_POINTS, move |points| from_box(shapes::Aabb::around(&vectors(points))))
        .op(ops::TRANSFORM_SPHERE, move |(matrix, shape)| from_sphere(ball(shape).transformed(affine(matrix))))
        .op(ops::TRANSFORM_BOX, move |(matrix, shape)| from_box(aabb(shape).transformed(affine(matrix))))
}

fn planar() -> Subject {
    Subject::f32()
        .op(ops::RAY_SEGMENT_2D, |(ray, ends)| ray_polygon(ray, &ends))
        .op(ops::RAY_CIRCLE_2D, |(ray, shape)| ray_circle(ray, shape))
        .op(ops::RAY_BOX_2D, |(ray, shape)| ray_rectangle(ray, shape))
        .op(ops::RAY_POLYGON_2D, |(ray, corners)| ray_polygon(ray, &corners))
        .op(ops::SEGMENT_SEGMENT_2D, |(path, ends)| along(path, &ends[..], ray_polygon))
        .op(ops::SEGMENT_CIRCLE_2D, |(path, shape)| along(path, shape, ray_circle))
        .op(ops::SEGMENT_BOX_2D, |(path, shape)| along(path, shape, ray_rectangle))
        .op(ops::SEGMENT_POLYGON_2D, |(path, corners)| along(path, &corners[..], ray_polygon))
        .op(ops::OVERLAP_SEGMENTS_2D, |(path, ends)| along(path, &ends[..], ray_polygon).is_some())
        .op(ops::OVERLAP_SEGMENT_CIRCLE_2D, |(path, shape)| along(path, shape, ray_circle).is_some())
        .op(ops::OVERLAP_SEGMENT_BOX_2D, |(path, shape)| along(path, shape, ray_rectangle).is_some())
        .op(ops::OVERLAP_SEGMENT_POLYGON_2D, |(path, corners)| along(path, &corners[..], ray_polygon).is_some())
        .op(ops::CONTAINS_POLYGON_POINT_2D, |(corners, point)| {
            shapes::Polygon(&corners.into_iter().map(DVec2::from).collect::<Vec<_>>()).contains(point.into())
        })
}

/// A segment is a ray that ends at t = 1.
fn along<S>([start, end]: Segment2d, shape: S, cast: fn(Ray2d, S) -> Option<Hit2d>) -> Option<Hit2d> {
    cast(Ray2d { origin: start, direction: [end[0] - start[0], end[1] - start[1]] }, shape).filter(|hit| hit.t <= 1.0)
}

fn ray_polygon(ray: Ray2d, corners: &[[f64; 2]]) -> Option<Hit2d> {
    let corners: Vec<_> = corners.iter().copied().map(DVec2::from).collect();
    let (t, normal) = shapes::Polygon(&corners).cast(ray.origin.into(), ray.direction.into())?;
    Some(Hit { t, normal: Some(normal.into()) })
}

fn ray_circle(ray: Ray2d, Circle { centre, radius }: Circle) -> Option<Hit2d> {
    in_3d(ray, |ray| ray_sphere(ray, Sphere { centre: raised(centre), radius }))
}

fn ray_rectangle(ray: Ray2d, Aabb2d { min, max }: Aabb2d) -> Option<Hit2d> {
    in_3d(ray, |ray| ray_box(ray, Aabb { min: raised(min), max: raised(max) }))
}

fn in_3d(ray: Ray2d, cast: impl Fn(Ray) -> Option<Hit>) -> Option<Hit2d> {
    let Hit { t, normal } = cast(Ray { origin: raised(ray.origin), direction: raised(ray.direction) })?;
    Some(Hit { t, normal: normal.map(|[x, y, _]| [x, y]) })
}

fn raised([x, y]: [f64; 2]) -> [f64; 3] {
    [x, y, 0.0]
}

pub(crate) fn frustum(clip: Clip, view_projection: Matrix<4>) -> shapes::Frustum {
    shapes::Frustum::new(DMat4::from_cols_array_2d(&view_projection), if clip == Clip::OpenGl { -1.0 } else { 0.0 })
}

pub(crate) fn ball(Sphere { centre, radius }: Sphere) -> shapes::Sphere {
    sphere(centre, radius)
}

pub(crate) fn ray_plane(query: Ray, shape: Plane) -> Option<Hit> {
    plane(shape).cast(ray(query)).map(hit)
}

pub(crate) fn ray_sphere(query: Ray, shape: Sphere) -> Option<Hit> {
    sphere(shape.centre, shape.radius).cast(ray(query)).map(hit)
}

pub(crate) fn ray_box(query: Ray, shape: Aabb) -> Option<Hit> {
    aabb(shape).cast(ray(query)).map(hit)
}

pub(crate) fn ray_triangle(query: Ray, shape: Triangle) -> Option<Hit> {
    triangle(shape).cast(ray(query)).map(hit)
}

pub(crate) fn sweep_plane(Sweep { centre, radius, motion }: Sweep, shape: Plane) -> Option<Hit> {
    plane(shape).sweep(sphere(centre, radius), motion.into()).map(hit)
}

pub(crate) fn sweep_sphere(Sweep { centre, radius, motion }: Sweep, shape: Sphere) -> Option<Hit> {
    sphere(shape.centre, shape.radius).sweep(sphere(centre, radius), motion.into()).map(hit)
}

pub(crate) fn sweep_triangle(Sweep { centre, radius, motion }: Sweep, shape: Triangle) -> Option<Hit> {
    triangle(shape).sweep(sphere(centre, radius), motion.into()).map(hit)
}

pub(crate) fn closest_on_segment(point: [f64; 3], shape: Segment) -> [f64; 3] {
    segment(shape).closest(point.into()).into()
}

fn ray(Ray { origin, direction }: Ray) -> shapes::Ray {
    shapes::Ray { origin: origin.into(), direction: direction.into() }
}

fn plane(Plane { point, normal }: Plane) -> shapes::Plane {
    shapes::Plane { point: point.into(), normal: normal.into() }
}

fn sphere(centre: [f64; 3], radius: f64) -> shapes::Sphere {
    shapes::Sphere { centre: centre.into(), radius }
}

pub(crate) fn aabb(Aabb { min, max }: Aabb) -> shapes::Aabb {
    shapes::Aabb { min: min.into(), max: max.into() }
}

fn segment(ends: Segment) -> shapes::Segment {
    shapes::Segment(ends.map(DVec3::from))
}

fn triangle(corners: Triangle) -> shapes::Triangle {
    shapes::Triangle(corners.map(DVec3::from))
}

fn hit(shapes::Hit { t, normal, .. }: shapes::Hit) -> Hit {
    Hit { t, normal: Some(normal.into()) }
}
