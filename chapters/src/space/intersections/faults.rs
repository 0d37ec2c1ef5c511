//! Mistakes that the gates must catch. Most also trip their operation's gates in the other regimes.

use driftlab::Contract;
use glam::Vec3;

use super::scenes::{array, vector};
use super::subjects::{
    closest_on_segment, ray_box, ray_plane, ray_sphere, ray_triangle, sweep_plane, sweep_sphere, sweep_triangle,
};
use super::{Hit, Operations, Ray, Sphere, Sweep};

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    closest(sweeps(rays(contract)))
}

fn rays(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault(
            "takes every direction for a unit vector",
            &["ray_plane", "ray_sphere", "ray_box", "ray_triangle"],
            |s| {
                s.ray_plane(|ray, shape| ray_plane(unit(ray), shape))
                    .ray_sphere(|ray, shape| ray_sphere(unit(ray), shape))
                    .ray_box(|ray, shape| ray_box(unit(ray), shape))
                    .ray_triangle(|ray, shape| ray_triangle(unit(ray), shape))
            },
        )
        .fault("solves b² - ac in f32", &["ray_sphere_distant"], |s| s.ray_sphere(textbook_sphere))
        .fault("hits what lies behind the ray", &["ray_plane"], |s| {
            s.ray_plane(|ray, shape| {
                let backwards = Ray { direction: ray.direction.map(|x| -x), ..ray };
                ray_plane(ray, shape).or(ray_plane(backwards, shape).map(|hit| Hit { t: -hit.t, ..hit }))
            })
        })
        .fault("never turns the normal to the ray", &["ray_plane_special"], |s| {
            s.ray_plane(|ray, shape| Some(Hit { normal: shape.normal, ..ray_plane(ray, shape)? }))
        })
        .fault("calls a determinant under 1e-6 parallel", &["ray_triangle_small"], |s| {
            s.ray_triangle(|ray, shape| {
                let [a, b, c] = shape.map(vector);
                ray_triangle(ray, shape).filter(|_| (b - a).cross(c - a).dot(vector(ray.direction)).abs() > 1e-6)
            })
        })
        .fault("misses a box from inside", &["ray_box_special"], |s| {
            s.ray_box(|ray, shape| {
                let outside = (0..3).any(|i| !(shape.min[i]..shape.max[i]).contains(&ray.origin[i]));
                ray_box(ray, shape).filter(|_| outside)
            })
        })
}

fn sweeps(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault(
            "tests only where the sphere ends up",
            &["sweep_plane", "sweep_sphere", "sweep_triangle", "sweep_triangle_exact"],
            |s| {
                s.sweep_plane(|sweep, shape| sweep_plane(arrived(sweep), shape))
                    .sweep_sphere(|sweep, shape| sweep_sphere(arrived(sweep), shape))
                    .sweep_triangle(|sweep, shape| sweep_triangle(arrived(sweep), shape))
            },
        )
        .fault("sweeps only the centre against a triangle", &["sweep_triangle_distant"], |s| {
            s.sweep_triangle(|sweep, shape| {
                ray_triangle(Ray { origin: sweep.centre, direction: sweep.motion }, shape).filter(|hit| hit.t <= 1.0)
            })
        })
        .fault("sweeps on past the end of the motion", &["sweep_sphere"], |s| {
            s.sweep_sphere(|sweep, shape| {
                let hit = sweep_sphere(Sweep { motion: sweep.motion.map(|x| x * 1024.0), ..sweep }, shape)?;
                Some(Hit { t: hit.t * 1024.0, ..hit })
            })
        })
}

fn closest(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("tries only the corners", &["closest_segment", "closest_box", "closest_triangle", "segment_pair"], |s| {
            s.closest_on_segment(|point, ends| nearest_of(point, &ends))
                .closest_on_box(|point, b| {
                    [0, 1, 2].map(|i| if 2.0 * point[i] < b.min[i] + b.max[i] { b.min[i] } else { b.max[i] })
                })
                .closest_on_triangle(|point, corners| nearest_of(point, &corners))
                .closest_between_segments(|a, b| [nearest_of(b[0], &a), nearest_of(a[0], &b)])
        })
        .fault("calls a segment under a millimetre a point", &["closest_segment_small"], |s| {
            s.closest_on_segment(|point, [a, b]| {
                if vector(a).distance(vector(b)) < 1e-3 { a } else { closest_on_segment(point, [a, b]) }
            })
        })
        .fault("divides by a segment's length of zero", &["closest_segment_special"], |s| {
            s.closest_on_segment(|point, ends| {
                let [a, b] = ends.map(vector);
                array(a + (b - a) * ((vector(point) - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
            })
        })
}

/// The quadratic formula as it is usually taught.
pub(super) fn textbook_sphere(ray: Ray, sphere: Sphere) -> Option<Hit> {
    let (offset, direction) = (Vec3::from(ray.origin) - Vec3::from(sphere.centre), Vec3::from(ray.direction));
    let (a, b) = (direction.length_squared(), offset.dot(direction));
    let t = (-b - (b * b - a * (offset.length_squared() - sphere.radius * sphere.radius)).sqrt()) / a;
    (t >= 0.0).then(|| Hit { t, normal: ((offset + direction * t) / sphere.radius).into() })
}

fn unit(ray: Ray) -> Ray {
    Ray { direction: array(vector(ray.direction).normalize()), ..ray }
}

fn arrived(sweep: Sweep) -> Sweep {
    Sweep { centre: array(vector(sweep.centre) + vector(sweep.motion)), motion: [0.0; 3], ..sweep }
}

fn nearest_of(point: [f32; 3], corners: &[[f32; 3]]) -> [f32; 3] {
    let far = |corner| vector(corner).distance(vector(point));
    corners.iter().fold(corners[0], |best, &corner| if far(corner) < far(best) { corner } else { best })
}
