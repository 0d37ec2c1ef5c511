//! The bundled subject. It works in f64 and is rounded once, so it is also the one that faults are made from.

use driftlab_math::space::shapes;

use super::scenes::{array, vector};
use super::{Aabb, Hit, Operations, Plane, Ray, Segment, Sphere, Sweep, Triangle};

pub(super) fn math() -> Operations {
    Operations::new()
        .ray_plane(ray_plane)
        .ray_sphere(ray_sphere)
        .ray_box(ray_box)
        .ray_triangle(ray_triangle)
        .sweep_plane(sweep_plane)
        .sweep_sphere(sweep_sphere)
        .sweep_triangle(sweep_triangle)
        .closest_on_segment(closest_on_segment)
        .closest_on_box(|point, shape| array(aabb(shape).closest(vector(point))))
        .closest_on_triangle(|point, shape| array(triangle(shape).closest(vector(point))))
        .closest_between_segments(|a, b| segment(a).closest_pair(segment(b)).map(array))
}

pub(super) fn ray_plane(query: Ray, shape: Plane) -> Option<Hit> {
    plane(shape).cast(ray(query)).map(hit)
}

pub(super) fn ray_sphere(query: Ray, shape: Sphere) -> Option<Hit> {
    sphere(shape.centre, shape.radius).cast(ray(query)).map(hit)
}

pub(super) fn ray_box(query: Ray, shape: Aabb) -> Option<Hit> {
    aabb(shape).cast(ray(query)).map(hit)
}

pub(super) fn ray_triangle(query: Ray, shape: Triangle) -> Option<Hit> {
    triangle(shape).cast(ray(query)).map(hit)
}

pub(super) fn sweep_plane(Sweep { centre, radius, motion }: Sweep, shape: Plane) -> Option<Hit> {
    plane(shape).sweep(sphere(centre, radius), vector(motion)).map(hit)
}

pub(super) fn sweep_sphere(Sweep { centre, radius, motion }: Sweep, shape: Sphere) -> Option<Hit> {
    sphere(shape.centre, shape.radius).sweep(sphere(centre, radius), vector(motion)).map(hit)
}

pub(super) fn sweep_triangle(Sweep { centre, radius, motion }: Sweep, shape: Triangle) -> Option<Hit> {
    triangle(shape).sweep(sphere(centre, radius), vector(motion)).map(hit)
}

pub(super) fn closest_on_segment(point: [f32; 3], shape: Segment) -> [f32; 3] {
    array(segment(shape).closest(vector(point)))
}

fn ray(Ray { origin, direction }: Ray) -> shapes::Ray {
    shapes::Ray { origin: vector(origin), direction: vector(direction) }
}

fn plane(Plane { point, normal }: Plane) -> shapes::Plane {
    shapes::Plane { point: vector(point), normal: vector(normal) }
}

fn sphere(centre: [f32; 3], radius: f32) -> shapes::Sphere {
    shapes::Sphere { centre: vector(centre), radius: radius.into() }
}

fn aabb(Aabb { min, max }: Aabb) -> shapes::Aabb {
    shapes::Aabb { min: vector(min), max: vector(max) }
}

fn segment(ends: Segment) -> shapes::Segment {
    shapes::Segment(ends.map(vector))
}

fn triangle(corners: Triangle) -> shapes::Triangle {
    shapes::Triangle(corners.map(vector))
}

fn hit(shapes::Hit { t, normal, .. }: shapes::Hit) -> Hit {
    Hit { t: t as f32, normal: array(normal) }
}
