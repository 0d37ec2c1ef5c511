//! Oriented boxes, flat ones too, and the distance to a sphere. Each case is built from its answer: a point on the
//! surface, and a direction in which the shape ends there.

use driftlab_math::random::Random;
use glam::{DMat3, DVec3};

use super::BOUND;
use super::contacts::{HAIR, Probe, Solid, sides};
use super::frames::SCALES;
use super::scenes::{Touch, across, array, vector};
use super::verdicts::{self, Verdict, strict};
use crate::engine::oracle::matrix::distance;
use crate::engine::special::Plain;
use crate::engine::{Bench, Gate, Op, round, roundings};
use crate::ops::intersections::{self as ops, OrientedBox, Plane, Ray, Sphere};

/// Which axes of a flat box have a size: it is a rectangle, a segment or a point.
const FLAT: [[f64; 3]; 7] =
    [[0., 1., 1.], [1., 0., 1.], [1., 1., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.], [0., 0., 0.]];

/// A shape of about `size`, and a touch on it.
#[derive(Clone, Copy)]
struct Scene<S> {
    shape: S,
    touch: Touch,
    size: f64,
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let sizes = || [1.0, 1.0, SCALES[0], SCALES[1]].into_iter().cycle();
    let sphere = |(side, size)| {
        let (shape, touch) = Sphere::touched(side, size, random);
        Scene { shape, touch, size }
    };
    let spheres: Vec<_> = sides(&[1, 3]).into_iter().zip(sizes()).map(sphere).collect();
    nearest(bench, ("", "a sphere"), ops::CLOSEST_ON_SPHERE, ops::DISTANCE_TO_SPHERE, &spheres, |sphere| sphere.radius);

    for (suffix, what, extents) in
        [("", "an oriented box", &[[1.0; 3]][..]), ("_flat", "an oriented box that is flat", &FLAT)]
    {
        let shapes = sides(&[1, 2, 3]).into_iter().zip(extents.iter().cycle()).zip(sizes());
        let scenes: Vec<_> = shapes.map(|((side, &extent), size)| touched(side, extent, size, random)).collect();
        let depth = |shape: OrientedBox| vector(shape.half).min_element();
        nearest(bench, (suffix, what), ops::CLOSEST_ON_ORIENTED_BOX, ops::DISTANCE_TO_ORIENTED_BOX, &scenes, depth);
        overlaps(bench, (suffix, what), &scenes, random);

        let faces = sides(&[1]).into_iter().zip(sizes());
        let across_face = |side: [f64; 3]| side.map(|sign| if suffix.is_empty() { 1.0 } else { 1.0 - sign.abs() });
        let scenes: Vec<_> = faces.map(|(side, size)| touched(side, across_face(side), size, random)).collect();
        rays(bench, (suffix, what), &scenes, random);
    }
}

fn turn_from(first: DVec3, random: &mut Random) -> DMat3 {
    let second = across(first, random).normalize();
    DMat3::from_cols(first, second, first.cross(second))
}

/// Returns a box with a touch on the given side of it. A touch on a face or an edge keeps away from its rim.
fn touched(side: [f64; 3], extent: [f64; 3], size: f64, random: &mut Random) -> Scene<OrientedBox> {
    let (centre, axes) = (random.in_ball() * 4.0 * size, turn_from(random.direction(), random));
    let half = vector(extent.map(|extent| extent * size * random.range(0.5, 1.5)));
    let shares = vector(side.map(|sign| if sign == 0.0 { random.range(-0.4, 0.4) } else { sign }));
    let normal = axes * vector(side.map(|sign| sign * random.range(0.4, 1.0))).normalize();
    let shape = round(OrientedBox { centre: centre.into(), half: half.into(), axes: axes.to_cols_array_2d() });
    Scene { shape, touch: Touch { point: centre + axes * (half * shares), normal }, size }
}

/// A shape with a middle.
trait Centred: Plain + Copy {
    fn centre(self) -> [f64; 3];
}

impl Centred for Sphere {
    fn centre(self) -> [f64; 3] {
        self.centre
    }
}

impl Centred for OrientedBox {
    fn centre(self) -> [f64; 3] {
        self.centre
    }
}

/// `depth` gives how far a shape's centre is from its surface.
fn nearest<S: Centred>(
    bench: &mut Bench,
    (suffix, what): (&str, &str),
    closest: Op<([f64; 3], S), [f64; 3]>,
    distance_to: Op<([f64; 3], S), f64>,
    scenes: &[Scene<S>],
    depth: fn(S) -> f64,
) {
    // Each case has a point, the shape's nearest point, their distance, and the size that errors are measured against.
    let mut cases = Vec::new();
    for &Scene { shape, touch, size } in scenes {
        let outside = |away: f64| {
            (shape, array(touch.moved_out(away * size).point), touch.point.into(), away * size, (away + 4.0) * size)
        };
        cases.extend([0.25, 3.0, 100.0].map(outside));
        cases.push((shape, shape.centre(), shape.centre(), 0.0, 4.0 * size));
    }
    let gate = |name: &str, says: String| Gate::roundings(format!("{name}{suffix}"), BOUND, says);
    let says = format!("The closest point of {what} is on its surface, and a point inside is its own.");
    bench.check_calls(gate(closest.short_name(), says), &cases, |form, &(shape, point, want, _, reach)| {
        Ok(roundings(distance(form.call(closest, (point, shape))?, want), reach))
    });
    let says = format!("The distance to {what} is that to its closest point. Inside, it is 0 or minus the depth.");
    bench.check_calls(gate(distance_to.short_name(), says), &cases, |form, &(shape, point, _, want, reach)| {
        let got = form.call(distance_to, (point, shape))?;
        Ok(roundings(got - if want == 0.0 && got < 0.0 { -depth(shape) } else { want }, reach))
    });
}

fn overlaps(bench: &mut Bench, (suffix, what): (&str, &str), scenes: &[Scene<OrientedBox>], random: &mut Random) {
    let (mut points, mut spheres, mut planes, mut boxes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (variant, &Scene { shape, touch, size }) in scenes.iter().enumerate() {
        for is_in in [true, false] {
            let (moved, verdict) = (touch.moved_out(if is_in { -HAIR } else { HAIR } * size), Verdict::plain(is_in));
            spheres.push(((Sphere::beyond(moved, size, variant, random), shape), verdict));
            boxes.push(((shape, against(touch, size, is_in, variant, random)), verdict));
            // What is moved into a flat box comes out behind it.
            if suffix.is_empty() || !is_in {
                points.push(((shape, array(moved.point)), verdict));
                planes.push(((shape, Plane::beyond(moved, size, variant, random)), verdict));
            }
        }
    }
    let says = |other: &str| format!("{other} that just reaches {what} is told from one that just misses it.");
    let op = ops::CONTAINS_ORIENTED_BOX_POINT;
    verdicts::check(bench, strict(op, suffix, says("A point")), op, &points);
    let op = ops::OVERLAP_SPHERE_ORIENTED_BOX;
    verdicts::check(bench, strict(op, suffix, says("A sphere")), op, &spheres);
    let op = ops::OVERLAP_ORIENTED_BOX_PLANE;
    verdicts::check(bench, strict(op, suffix, says("A plane")), op, &planes);
    let op = ops::OVERLAP_ORIENTED_BOXES;
    let swapped: Vec<_> = boxes.iter().map(|&((a, b), verdict)| ((b, a), verdict)).collect();
    verdicts::check(bench, strict(op, suffix, says("An oriented box")), op, &[boxes, swapped].concat());
}

/// Returns a box that just holds the touch's point, or that is just beyond its plane. It comes with an edge first, so
/// that against another edge only their cross product separates the two, or with a corner.
fn against(touch: Touch, size: f64, is_in: bool, variant: usize, random: &mut Random) -> OrientedBox {
    let has_edge = !variant.is_multiple_of(3);
    let first = if has_edge { across(touch.normal, random).normalize() } else { random.direction() };
    let (axes, half) = (turn_from(first, random), DVec3::splat(size));
    let mut nearest = (axes.transpose() * -touch.normal).signum() * half;
    if has_edge {
        nearest.x = 0.0;
    }
    let centre = if is_in {
        touch.point - axes * nearest * (1.0 - HAIR)
    } else {
        touch.moved_out(HAIR * size).point - axes * nearest
    };
    round(OrientedBox { centre: centre.into(), half: half.into(), axes: axes.to_cols_array_2d() })
}

fn rays(bench: &mut Bench, (suffix, what): (&str, &str), scenes: &[Scene<OrientedBox>], random: &mut Random) {
    let mut cases = Vec::new();
    for &Scene { shape, touch, size } in scenes {
        let step = (across(touch.normal, random).normalize() * 0.5 - touch.normal) * size;
        let origin = array(touch.point - step * 3.0);
        cases.extend(
            [(step, true), (-step, false)]
                .map(|(step, hits)| (Ray { origin, direction: array(step) }, shape, hits.then_some(touch.normal))),
        );
    }
    let says =
        format!("A ray meets the face of {what} at the right t and with its normal, or misses if it points away.");
    bench.check_calls(
        Gate::roundings(format!("ray_oriented_box{suffix}"), BOUND, says),
        &cases,
        |form, &(ray, shape, normal)| {
            Ok(match (form.call(ops::RAY_ORIENTED_BOX, (ray, shape))?, normal) {
                (None, None) => 0.0,
                (Some(hit), Some(normal)) => {
                    let turned = hit.normal.map_or(0.0, |got| distance(got, normal.into()));
                    roundings((hit.t - 3.0).abs() + turned, 8.0)
                }
                _ => f64::INFINITY,
            })
        },
    );
}
