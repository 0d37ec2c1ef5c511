//! parry3d. Rays are cast at hollow shapes, as the contract's are.

use driftlab_chapters::Subject;
use driftlab_chapters::ops::intersections::{self as ops, Aabb, Hit, OrientedBox, Ray, Sweep};
use parry3d::math::{Matrix, Pose, Rotation, Vector};
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::query::{self, PointQuery, RayCast, ShapeCastOptions};
use parry3d::shape::{self, Ball, Cuboid, HalfSpace, Segment, Shape};

const ORIGIN: [f32; 3] = [0.0; 3];

pub(super) fn intersections() -> Subject {
    Subject::f32()
        .op_f32(ops::RAY_PLANE, |(ray, plane)| cast(ray, plane.point, &HalfSpace::new(plane.normal.into())))
        .op_f32(ops::RAY_SPHERE, |(ray, sphere)| cast(ray, sphere.centre, &Ball::new(sphere.radius)))
        .op_f32(ops::RAY_BOX, |(ray, shape)| cast(ray, ORIGIN, &aabb(shape)))
        .op_f32(ops::RAY_TRIANGLE, |(ray, shape)| cast(ray, ORIGIN, &triangle(shape)))
        .op_f32(ops::SWEEP_PLANE, |(ball, plane)| sweep(ball, plane.point, &HalfSpace::new(plane.normal.into())))
        .op_f32(ops::SWEEP_SPHERE, |(ball, sphere)| sweep(ball, sphere.centre, &Ball::new(sphere.radius)))
        .op_f32(ops::SWEEP_TRIANGLE, |(ball, shape)| sweep(ball, ORIGIN, &triangle(shape)))
        .op_f32(ops::CLOSEST_ON_SEGMENT, |(point, ends)| closest(point, ORIGIN, &segment(ends)))
        .op_f32(ops::CLOSEST_ON_BOX, |(point, shape)| closest(point, ORIGIN, &aabb(shape)))
        .op_f32(ops::CLOSEST_ON_SPHERE, |(point, sphere)| closest(point, sphere.centre, &Ball::new(sphere.radius)))
        .op_f32(ops::DISTANCE_TO_SPHERE, |(point, sphere)| {
            Ball::new(sphere.radius).distance_to_point(&placed(sphere.centre), point.into(), true)
        })
        .op_f32(ops::CLOSEST_ON_ORIENTED_BOX, |(point, shape)| {
            cuboid(shape).project_point(&turned(shape), point.into(), true).point.into()
        })
        .op_f32(ops::DISTANCE_TO_ORIENTED_BOX, |(point, shape)| {
            cuboid(shape).distance_to_point(&turned(shape), point.into(), true)
        })
        .op_f32(ops::CONTAINS_ORIENTED_BOX_POINT, |(shape, point)| {
            cuboid(shape).contains_point(&turned(shape), point.into())
        })
        .op_f32(ops::RAY_ORIENTED_BOX, |(ray, shape)| {
            let hit = cuboid(shape).cast_ray_and_get_normal(&turned(shape), &read(ray), f32::MAX, false)?;
            Some(Hit { t: hit.time_of_impact, normal: Some(hit.normal.into()) })
        })
        .op_f32(ops::OVERLAP_ORIENTED_BOXES, |(a, b)| {
            query::details::intersection_test_cuboid_cuboid(&turned(a).inv_mul(&turned(b)), &cuboid(a), &cuboid(b))
        })
        .op_f32(ops::CLOSEST_ON_TRIANGLE, |(point, shape)| closest(point, ORIGIN, &triangle(shape)))
        .op_f32(ops::CLOSEST_BETWEEN_SEGMENTS, |(a, b)| {
            let (a, b) = (segment(a), segment(b));
            let (on_a, on_b) = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &a, &b);
            [a.point_at(&on_a).into(), b.point_at(&on_b).into()]
        })
        .form(
            "Cuboid",
            Subject::f32()
                .op_f32(ops::RAY_BOX, |(ray, shape)| {
                    cast(ray, aabb(shape).center().into(), &Cuboid::new(aabb(shape).half_extents()))
                })
                .op_f32(ops::CLOSEST_ON_BOX, |(point, shape)| {
                    closest(point, aabb(shape).center().into(), &Cuboid::new(aabb(shape).half_extents()))
                }),
        )
        // The time alone comes from other code than the time with a normal.
        .form(
            "cast_local_ray",
            Subject::f32().op_f32(ops::RAY_BOX, |(ray, shape)| {
                let t = aabb(shape).cast_local_ray(&read(ray), f32::MAX, false)?;
                let with_normal = cast(ray, ORIGIN, &aabb(shape));
                Some(Hit { t, normal: with_normal.map_or(Some([f32::NAN; 3]), |hit| hit.normal) })
            }),
        )
}

fn cast(ray: Ray<f32>, at: [f32; 3], shape: &impl RayCast) -> Option<Hit<f32>> {
    let hit = shape.cast_ray_and_get_normal(&placed(at), &read(ray), f32::MAX, false)?;
    Some(Hit { t: hit.time_of_impact, normal: Some(hit.normal.into()) })
}

fn sweep(Sweep { centre, radius, motion }: Sweep<f32>, at: [f32; 3], shape: &dyn Shape) -> Option<Hit<f32>> {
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
    Some(Hit { t: hit.time_of_impact, normal: Some(hit.normal1.into()) })
}

fn closest(point: [f32; 3], at: [f32; 3], shape: &impl PointQuery) -> [f32; 3] {
    shape.project_point(&placed(at), point.into(), true).point.into()
}

fn placed(at: [f32; 3]) -> Pose {
    Pose::from_translation(at.into())
}

fn turned(shape: OrientedBox<f32>) -> Pose {
    Pose::from_parts(shape.centre.into(), Rotation::from_mat3(&Matrix::from_cols_array_2d(&shape.axes)))
}

fn cuboid(shape: OrientedBox<f32>) -> Cuboid {
    Cuboid::new(shape.half.into())
}

fn read(ray: Ray<f32>) -> query::Ray {
    query::Ray::new(ray.origin.into(), ray.direction.into())
}

fn aabb(shape: Aabb<f32>) -> parry3d::bounding_volume::Aabb {
    parry3d::bounding_volume::Aabb::new(shape.min.into(), shape.max.into())
}

fn segment([a, b]: [[f32; 3]; 2]) -> Segment {
    Segment::new(a.into(), b.into())
}

fn triangle([a, b, c]: [[f32; 3]; 3]) -> shape::Triangle {
    shape::Triangle::new(a.into(), b.into(), c.into())
}
