//! parry3d. Rays are cast at hollow shapes, as the contract's are.

use driftlab_chapters::intersections::{Aabb, Hit, Operations, Ray, Sweep, Triangle};
use parry3d::math::{Pose, Vector};
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::query::{self, PointQuery, RayCast, ShapeCastOptions};
use parry3d::shape::{self, Ball, Cuboid, HalfSpace, Segment, Shape};

const ORIGIN: [f32; 3] = [0.0; 3];

pub(super) fn intersections() -> Operations {
    Operations::new()
        .ray_plane(|ray, plane| cast(ray, plane.point, &HalfSpace::new(plane.normal.into())))
        .ray_sphere(|ray, sphere| cast(ray, sphere.centre, &Ball::new(sphere.radius)))
        .ray_box(|ray, shape| cast(ray, ORIGIN, &aabb(shape)))
        .ray_triangle(|ray, shape| cast(ray, ORIGIN, &triangle(shape)))
        .sweep_plane(|ball, plane| sweep(ball, plane.point, &HalfSpace::new(plane.normal.into())))
        .sweep_sphere(|ball, sphere| sweep(ball, sphere.centre, &Ball::new(sphere.radius)))
        .sweep_triangle(|ball, shape| sweep(ball, ORIGIN, &triangle(shape)))
        .closest_on_segment(|point, ends| closest(point, ORIGIN, &segment(ends)))
        .closest_on_box(|point, shape| closest(point, ORIGIN, &aabb(shape)))
        .closest_on_triangle(|point, shape| closest(point, ORIGIN, &triangle(shape)))
        .closest_between_segments(|a, b| {
            let (a, b) = (segment(a), segment(b));
            let (on_a, on_b) = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &a, &b);
            [a.point_at(&on_a).into(), b.point_at(&on_b).into()]
        })
        .forms(|| {
            let as_cuboid = Operations::new()
                .ray_box(|ray, shape| cast(ray, aabb(shape).center().into(), &Cuboid::new(aabb(shape).half_extents())))
                .closest_on_box(|point, shape| {
                    closest(point, aabb(shape).center().into(), &Cuboid::new(aabb(shape).half_extents()))
                });
            // The time alone comes from other code than the time with a normal.
            let time_alone = Operations::new().ray_box(|ray, shape| {
                let t = aabb(shape).cast_local_ray(&read(ray), f32::MAX, false)?;
                let with_normal = cast(ray, ORIGIN, &aabb(shape));
                Some(Hit::new(t, with_normal.map_or([f32::NAN; 3], |hit| hit.normal)))
            });
            vec![("Cuboid", as_cuboid), ("cast_local_ray", time_alone)]
        })
}

fn cast(ray: Ray, at: [f32; 3], shape: &impl RayCast) -> Option<Hit> {
    let hit = shape.cast_ray_and_get_normal(&placed(at), &read(ray), f32::MAX, false)?;
    Some(Hit::new(hit.time_of_impact, hit.normal.into()))
}

fn sweep(Sweep { centre, radius, motion }: Sweep, at: [f32; 3], shape: &dyn Shape) -> Option<Hit> {
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = query::cast_shapes(
        &placed(at),
        Vector::ZERO,
        shape,
        &placed(centre),
        motion.into(),
        &Ball::new(radius),
        options,
    );
    let hit = hit.expect("parry casts a ball against each of these shapes")?;
    Some(Hit::new(hit.time_of_impact, hit.normal1.into()))
}

fn closest(point: [f32; 3], at: [f32; 3], shape: &impl PointQuery) -> [f32; 3] {
    shape.project_point(&placed(at), point.into(), true).point.into()
}

fn placed(at: [f32; 3]) -> Pose {
    Pose::from_translation(at.into())
}

fn read(ray: Ray) -> query::Ray {
    query::Ray::new(ray.origin.into(), ray.direction.into())
}

fn aabb(shape: Aabb) -> parry3d::bounding_volume::Aabb {
    parry3d::bounding_volume::Aabb::new(shape.min.into(), shape.max.into())
}

fn segment([a, b]: [[f32; 3]; 2]) -> Segment {
    Segment::new(a.into(), b.into())
}

fn triangle([a, b, c]: Triangle) -> shape::Triangle {
    shape::Triangle::new(a.into(), b.into(), c.into())
}
