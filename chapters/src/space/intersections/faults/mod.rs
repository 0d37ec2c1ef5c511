//! Mistakes that the gates must catch. Most also trip their operation's gates in the other regimes.

mod oriented;
mod volumes;

use glam::Vec3;

use super::scenes::{array, vector};
use crate::engine::{Faults, Value};
use crate::ops::intersections::{self as ops, Hit, Ray, Sphere, Sweep};
use crate::subjects::math::intersections::{
    closest_on_segment, ray_box, ray_plane, ray_sphere, ray_triangle, sweep_plane, sweep_sphere, sweep_triangle,
};

pub(super) fn declare(faults: Faults) -> Faults {
    closest(sweeps(rays(faults))).with(volumes::declare).with(oriented::declare)
}

fn rays(faults: Faults) -> Faults {
    faults
        .fault(
            "takes every direction for a unit vector",
            &["ray_plane", "ray_sphere", "ray_box", "ray_triangle"],
            |s| {
                s.op(ops::RAY_PLANE, |(ray, shape)| ray_plane(unit(ray), shape))
                    .op(ops::RAY_SPHERE, |(ray, shape)| ray_sphere(unit(ray), shape))
                    .op(ops::RAY_BOX, |(ray, shape)| ray_box(unit(ray), shape))
                    .op(ops::RAY_TRIANGLE, |(ray, shape)| ray_triangle(unit(ray), shape))
            },
        )
        .fault("solves b² - ac in f32", &["ray_sphere_distant"], |s| {
            s.op(ops::RAY_SPHERE, |(ray, sphere)| textbook_sphere(ray, sphere))
        })
        .fault("hits what lies behind the ray", &["ray_plane"], |s| {
            s.op(ops::RAY_PLANE, |(ray, shape)| {
                let backwards = Ray { direction: ray.direction.map(|x| -x), ..ray };
                ray_plane(ray, shape).or(ray_plane(backwards, shape).map(|hit| Hit { t: -hit.t, ..hit }))
            })
        })
        .fault("never turns the normal to the ray", &["ray_plane_special"], |s| {
            s.op(ops::RAY_PLANE, |(ray, shape)| Some(Hit { normal: Some(shape.normal), ..ray_plane(ray, shape)? }))
        })
        .fault("calls a determinant under 1e-6 parallel", &["ray_triangle_small"], |s| {
            s.op(ops::RAY_TRIANGLE, |(ray, shape)| {
                let [a, b, c] = shape.map(vector);
                ray_triangle(ray, shape).filter(|_| (b - a).cross(c - a).dot(vector(ray.direction)).abs() > 1e-6)
            })
        })
        .fault("misses a box from inside", &["ray_box_special"], |s| {
            s.op(ops::RAY_BOX, |(ray, shape)| {
                let outside = (0..3).any(|i| !(shape.min[i]..shape.max[i]).contains(&ray.origin[i]));
                ray_box(ray, shape).filter(|_| outside)
            })
        })
}

fn sweeps(faults: Faults) -> Faults {
    faults
        .fault(
            "tests only where the sphere ends up",
            &["sweep_plane", "sweep_sphere", "sweep_triangle", "sweep_triangle_exact"],
            |s| {
                s.op(ops::SWEEP_PLANE, |(sweep, shape)| sweep_plane(arrived(sweep), shape))
                    .op(ops::SWEEP_SPHERE, |(sweep, shape)| sweep_sphere(arrived(sweep), shape))
                    .op(ops::SWEEP_TRIANGLE, |(sweep, shape)| sweep_triangle(arrived(sweep), shape))
            },
        )
        .fault("sweeps only the centre against a triangle", &["sweep_triangle_distant"], |s| {
            s.op(ops::SWEEP_TRIANGLE, |(sweep, shape)| {
                ray_triangle(Ray { origin: sweep.centre, direction: sweep.motion }, shape).filter(|hit| hit.t <= 1.0)
            })
        })
        .fault("sweeps on past the end of the motion", &["sweep_sphere"], |s| {
            s.op(ops::SWEEP_SPHERE, |(sweep, shape)| {
                let hit = sweep_sphere(Sweep { motion: sweep.motion.map(|x| x * 1024.0), ..sweep }, shape)?;
                Some(Hit { t: hit.t * 1024.0, ..hit })
            })
        })
}

fn closest(faults: Faults) -> Faults {
    faults
        .fault("tries only the corners", &["closest_segment", "closest_box", "closest_triangle", "segment_pair"], |s| {
            s.op(ops::CLOSEST_ON_SEGMENT, |(point, ends)| nearest_of(point, &ends))
                .op(ops::CLOSEST_ON_BOX, |(point, b)| {
                    [0, 1, 2].map(|i| if 2.0 * point[i] < b.min[i] + b.max[i] { b.min[i] } else { b.max[i] })
                })
                .op(ops::CLOSEST_ON_TRIANGLE, |(point, corners)| nearest_of(point, &corners))
                .op(ops::CLOSEST_BETWEEN_SEGMENTS, |(a, b)| [nearest_of(b[0], &a), nearest_of(a[0], &b)])
        })
        .fault("calls a segment under a millimetre a point", &["closest_segment_small"], |s| {
            s.op(ops::CLOSEST_ON_SEGMENT, |(point, [a, b])| {
                if vector(a).distance(vector(b)) < 1e-3 { a } else { closest_on_segment(point, [a, b]) }
            })
        })
        .fault("divides by a segment's length of zero", &["closest_segment_special"], |s| {
            s.op(ops::CLOSEST_ON_SEGMENT, |(point, ends)| {
                let [a, b] = ends.map(vector);
                array(a + (b - a) * ((vector(point) - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
            })
        })
}

/// Returns the quadratic formula as it is usually taught, in `f32`.
pub(super) fn textbook_sphere(ray: Ray, sphere: Sphere) -> Option<Hit> {
    let (ray, sphere) = (ray.narrow(), sphere.narrow());
    let (offset, direction) = (Vec3::from(ray.origin) - Vec3::from(sphere.centre), Vec3::from(ray.direction));
    let (a, b) = (direction.length_squared(), offset.dot(direction));
    let t = (-b - (b * b - a * (offset.length_squared() - sphere.radius * sphere.radius)).sqrt()) / a;
    (t >= 0.0).then(|| Value::widen(Hit { t, normal: Some(((offset + direction * t) / sphere.radius).into()) }))
}

fn unit(ray: Ray) -> Ray {
    Ray { direction: array(vector(ray.direction).normalize()), ..ray }
}

fn arrived(sweep: Sweep) -> Sweep {
    Sweep { centre: array(vector(sweep.centre) + vector(sweep.motion)), motion: [0.0; 3], ..sweep }
}

fn nearest_of(point: [f64; 3], corners: &[[f64; 3]]) -> [f64; 3] {
    let far = |corner| vector(corner).distance(vector(point));
    corners.iter().fold(corners[0], |best, &corner| if far(corner) < far(best) { corner } else { best })
}
