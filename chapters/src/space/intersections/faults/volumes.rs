//! Mistakes with volumes, planes and shapes in 2D.

use driftlab::protocol::{Precision, WordReader, WordWriter};

use crate::engine::{Faults, Op, Subject, Value};
use crate::ops::coordinates::Clip;
use crate::ops::intersections::{self as ops, Aabb, Hit, Plane, Ray, Sphere, Sweep};
use crate::space::intersections::scenes::vector;

/// Ways to break one operation of a subject, and keep the rest of what it does.
trait Spoil {
    /// Changes the arguments before the operation sees them.
    fn before<A: Value, R: Value>(self, op: Op<A, R>, change: fn(A) -> A) -> Self;

    /// Changes the result, given the arguments.
    fn after<A: Value + Clone, R: Value>(self, op: Op<A, R>, change: fn(A, R) -> R) -> Self;

    /// Drops the fraction of every number in the arguments.
    fn truncating<A: Value, R: Value>(self, op: Op<A, R>) -> Self;
}

impl Spoil for Subject {
    fn before<A: Value, R: Value>(self, op: Op<A, R>, change: fn(A) -> A) -> Self {
        let sound = self.clone();
        self.try_op(op, move |arguments| sound.call(op, change(arguments)))
    }

    fn after<A: Value + Clone, R: Value>(self, op: Op<A, R>, change: fn(A, R) -> R) -> Self {
        let sound = self.clone();
        self.try_op(op, move |arguments: A| Ok(change(arguments.clone(), sound.call(op, arguments)?)))
    }

    fn truncating<A: Value, R: Value>(self, op: Op<A, R>) -> Self {
        self.before(op, |arguments| {
            let mut words = WordWriter::new();
            arguments.write(&mut words);
            A::read(&mut WordReader::new(&truncated(&words.to_string()), Precision::F64)).expect("it has as many words")
        })
    }
}

fn truncated(words: &str) -> String {
    let whole = |word: &str| word.parse::<f64>().map_or(word.to_owned(), |number| number.trunc().to_string());
    words.split(' ').map(whole).collect::<Vec<_>>().join(" ")
}

pub(super) fn declare(faults: Faults) -> Faults {
    let everywhere = ["ray_box_axes", "overlap_boxes", "contains_frustum_point", "merge_boxes", "segment_circle_2d"];
    let faults = faults.fault("keeps its numbers in integers", &everywhere, in_integers).fault(
        "takes an empty shape for a full one",
        &["merge_spheres_empty", "overlap_boxes_empty"],
        never_empty,
    );
    planar(bounds(overlaps(casts(faults))))
}

fn casts(faults: Faults) -> Faults {
    faults
        .fault("stops a sweep one percent of its way early", &["sweep_triangle_distant_contact"], |s| {
            s.after(ops::SWEEP_TRIANGLE, |_, hit| hit.map(|hit| Hit { t: hit.t * 0.99, ..hit }))
        })
        .fault("sweeps with a margin that grows with the box", &["sweep_box_huge"], |s| {
            s.before(ops::SWEEP_BOX, |(sweep, aabb)| {
                (Sweep { radius: sweep.radius + 1e-4 * vector(aabb.min).distance(vector(aabb.max)), ..sweep }, aabb)
            })
        })
        .fault("sweeps a box's bounding sphere", &["sweep_box", "sweep_box_distant", "sweep_box_special"], |s| {
            let sound = s.clone();
            s.try_op(ops::SWEEP_BOX, move |(sweep, aabb)| {
                sound.call(ops::SWEEP_SPHERE, (sweep, sound.call(ops::SPHERE_AROUND_BOX, aabb)?))
            })
        })
        .fault("divides by zero on a surface, and with no direction", &["ray_plane_surface", "ray_degenerate"], |s| {
            fn spoiled<S>((ray, _): (Ray, S), hit: Option<Hit>) -> Option<Hit> {
                let divides = ray.direction == [0.0; 3] || hit.is_some_and(|hit| hit.t == 0.0);
                if divides { Some(Hit { t: f64::NAN, normal: None }) } else { hit }
            }
            s.after(ops::RAY_PLANE, spoiled).after(ops::RAY_TRIANGLE, spoiled)
        })
        .fault("has the wrong sign on a plane's offset", &["closest_plane", "overlap_box_plane"], |s| {
            fn mirrored<S>((shape, plane): (S, Plane)) -> (S, Plane) {
                (shape, Plane { point: plane.point.map(|x| -x), ..plane })
            }
            s.before(ops::CLOSEST_ON_PLANE, mirrored).before(ops::OVERLAP_BOX_PLANE, mirrored)
        })
}

fn overlaps(faults: Faults) -> Faults {
    faults
        .fault("compares a squared distance with the radius", &["overlap_sphere_box", "contains_sphere_point"], |s| {
            s.before(ops::OVERLAP_SPHERE_BOX, |(sphere, aabb)| (rooted(sphere), aabb))
                .before(ops::CONTAINS_SPHERE_POINT, |(sphere, point)| (rooted(sphere), point))
        })
        .fault("promises closed boxes and has open ones", &["overlap_boxes"], |s| {
            s.op(ops::OVERLAP_BOXES, |(a, b)| (0..3).all(|i| a.min[i] < b.max[i] && b.min[i] < a.max[i]))
        })
        .fault("culls with OpenGL's near plane in every clip space", &["overlap_frustum_sphere"], |s| {
            s.before(ops::OVERLAP_FRUSTUM_SPHERE, |(_, view, sphere)| (Clip::OpenGl, view, sphere))
        })
}

fn rooted(sphere: Sphere) -> Sphere {
    Sphere { radius: sphere.radius.sqrt(), ..sphere }
}

fn bounds(faults: Faults) -> Faults {
    faults
        .fault("merges spheres as if neither could hold the other", &["merge_spheres"], |s| {
            s.op(ops::MERGE_SPHERES, |(a, b)| {
                let step = vector(b.centre) - vector(a.centre);
                let radius = (step.length() + a.radius + b.radius) / 2.0;
                Sphere { centre: (vector(a.centre) + step.normalize() * (radius - a.radius)).into(), radius }
            })
        })
        .fault("leaves the intersection of boxes that are apart inside out", &["intersect_boxes_empty"], |s| {
            s.op(ops::INTERSECT_BOXES, |(a, b)| {
                let (min, max) = (vector(a.min).max(vector(b.min)), vector(a.max).min(vector(b.max)));
                Some(Aabb { min: min.into(), max: max.into() })
            })
        })
}

fn planar(faults: Faults) -> Faults {
    faults
        .fault("gives a box in 2D the normal of the opposite face", &["ray_box_2d"], |s| {
            s.after(ops::RAY_BOX_2D, |_, hit| hit.map(|hit| Hit { normal: hit.normal.map(|n| n.map(|x| -x)), ..hit }))
        })
        .fault("says that all segments on one line overlap", &["overlap_segments_2d"], |s| {
            s.after(ops::OVERLAP_SEGMENTS_2D, |([a, b], ends), crosses| {
                crosses || ends.iter().all(|p| (b[0] - a[0]) * (p[1] - a[1]) == (b[1] - a[1]) * (p[0] - a[0]))
            })
        })
}

/// Ignores the sign of a radius.
fn unsigned(sphere: Sphere) -> Sphere {
    Sphere { radius: sphere.radius.abs(), ..sphere }
}

/// Replaces an empty box with a box around the origin.
fn filled(aabb: Aabb) -> Aabb {
    if aabb.min[0] > aabb.max[0] { Aabb { min: [-1.0; 3], max: [1.0; 3] } } else { aabb }
}

fn never_empty(subject: Subject) -> Subject {
    subject
        .before(ops::RAY_SPHERE, |(a, b)| (a, unsigned(b)))
        .before(ops::RAY_BOX, |(a, b)| (a, filled(b)))
        .before(ops::OVERLAP_RAY_SPHERE, |(a, b)| (a, unsigned(b)))
        .before(ops::OVERLAP_RAY_BOX, |(a, b)| (a, filled(b)))
        .before(ops::OVERLAP_SPHERES, |(a, b)| (unsigned(a), b))
        .before(ops::OVERLAP_BOXES, |(a, b)| (filled(a), b))
        .before(ops::OVERLAP_SPHERE_BOX, |(a, b)| (unsigned(a), b))
        .before(ops::OVERLAP_SPHERE_PLANE, |(a, b)| (unsigned(a), b))
        .before(ops::OVERLAP_BOX_PLANE, |(a, b)| (filled(a), b))
        .before(ops::OVERLAP_BOX_TRIANGLE, |(a, b)| (filled(a), b))
        .before(ops::OVERLAP_FRUSTUM_SPHERE, |(clip, view, a)| (clip, view, unsigned(a)))
        .before(ops::OVERLAP_FRUSTUM_BOX, |(clip, view, a)| (clip, view, filled(a)))
        .before(ops::CONTAINS_SPHERE_POINT, |(a, b)| (unsigned(a), b))
        .before(ops::CONTAINS_SPHERE_SPHERE, |(a, b)| (unsigned(a), b))
        .before(ops::CONTAINS_SPHERE_BOX, |(a, b)| (unsigned(a), b))
        .before(ops::CONTAINS_BOX_POINT, |(a, b)| (filled(a), b))
        .before(ops::CONTAINS_BOX_SPHERE, |(a, b)| (filled(a), b))
        .before(ops::CONTAINS_BOX_BOX, |(a, b)| (filled(a), b))
        .before(ops::MERGE_SPHERES, |(a, b)| (unsigned(a), b))
        .before(ops::MERGE_BOXES, |(a, b)| (filled(a), b))
        .before(ops::MERGE_SPHERE_POINT, |(a, b)| (unsigned(a), b))
        .before(ops::MERGE_BOX_POINT, |(a, b)| (filled(a), b))
        .before(ops::SPHERE_AROUND_BOX, filled)
        .before(ops::BOX_AROUND_POINTS, |points| if points.is_empty() { vec![[0.0; 3]] } else { points })
        .before(ops::TRANSFORM_SPHERE, |(matrix, a)| (matrix, unsigned(a)))
        .before(ops::TRANSFORM_BOX, |(matrix, a)| (matrix, filled(a)))
}

fn in_integers(subject: Subject) -> Subject {
    subject
        .truncating(ops::RAY_PLANE)
        .truncating(ops::RAY_SPHERE)
        .truncating(ops::RAY_BOX)
        .truncating(ops::RAY_TRIANGLE)
        .truncating(ops::SWEEP_TRIANGLE)
        .truncating(ops::CLOSEST_ON_TRIANGLE)
        .truncating(ops::CLOSEST_BETWEEN_SEGMENTS)
        .truncating(ops::SWEEP_BOX)
        .truncating(ops::CLOSEST_ON_PLANE)
        .truncating(ops::DISTANCE_TO_PLANE)
        .truncating(ops::INTERSECT_PLANES)
        .truncating(ops::OVERLAP_SPHERES)
        .truncating(ops::OVERLAP_BOXES)
        .truncating(ops::OVERLAP_SPHERE_BOX)
        .truncating(ops::OVERLAP_SPHERE_PLANE)
        .truncating(ops::OVERLAP_BOX_PLANE)
        .truncating(ops::OVERLAP_BOX_TRIANGLE)
        .truncating(ops::OVERLAP_RAY_SPHERE)
        .truncating(ops::OVERLAP_RAY_BOX)
        .truncating(ops::OVERLAP_RAY_PLANE)
        .truncating(ops::OVERLAP_FRUSTUM_SPHERE)
        .truncating(ops::OVERLAP_FRUSTUM_BOX)
        .truncating(ops::CONTAINS_SPHERE_POINT)
        .truncating(ops::CONTAINS_SPHERE_SPHERE)
        .truncating(ops::CONTAINS_SPHERE_BOX)
        .truncating(ops::CONTAINS_BOX_POINT)
        .truncating(ops::CONTAINS_BOX_SPHERE)
        .truncating(ops::CONTAINS_BOX_BOX)
        .truncating(ops::CONTAINS_FRUSTUM_POINT)
        .truncating(ops::CONTAINS_FRUSTUM_SPHERE)
        .truncating(ops::CONTAINS_FRUSTUM_BOX)
        .truncating(ops::MERGE_SPHERES)
        .truncating(ops::MERGE_BOXES)
        .truncating(ops::MERGE_SPHERE_POINT)
        .truncating(ops::MERGE_BOX_POINT)
        .truncating(ops::INTERSECT_BOXES)
        .truncating(ops::SPHERE_AROUND_BOX)
        .truncating(ops::SPHERE_AROUND_POINTS)
        .truncating(ops::BOX_AROUND_POINTS)
        .truncating(ops::TRANSFORM_SPHERE)
        .truncating(ops::TRANSFORM_BOX)
        .truncating(ops::RAY_SEGMENT_2D)
        .truncating(ops::RAY_CIRCLE_2D)
        .truncating(ops::RAY_BOX_2D)
        .truncating(ops::RAY_POLYGON_2D)
        .truncating(ops::SEGMENT_SEGMENT_2D)
        .truncating(ops::SEGMENT_CIRCLE_2D)
        .truncating(ops::SEGMENT_BOX_2D)
        .truncating(ops::SEGMENT_POLYGON_2D)
        .truncating(ops::OVERLAP_SEGMENTS_2D)
        .truncating(ops::OVERLAP_SEGMENT_CIRCLE_2D)
        .truncating(ops::OVERLAP_SEGMENT_BOX_2D)
        .truncating(ops::OVERLAP_SEGMENT_POLYGON_2D)
        .truncating(ops::CONTAINS_POLYGON_POINT_2D)
}
