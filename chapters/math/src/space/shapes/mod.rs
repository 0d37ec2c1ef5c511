//! Rays, closest points, swept spheres, overlaps and bounds, for planes, spheres, boxes, triangles, frusta and
//! polygons.
//!
//! No query has an absolute tolerance, so scaling a scene by a power of two scales its answers exactly, for sizes
//! from about 1e-70 to 1e70. Segments and triangles may have repeated or collinear corners.
//!
//! ```
//! use driftlab_math::space::shapes::{Ray, Sphere};
//! use glam::DVec3;
//! let pebble = Sphere { centre: DVec3::new(1e9, 0.0, 0.0), radius: 0.25 };
//! let hit = pebble.cast(Ray { origin: DVec3::ZERO, direction: DVec3::X }).unwrap();
//! assert_eq!((hit.t, hit.normal), (1e9 - 0.25, DVec3::NEG_X));
//! ```

mod bounds;
mod cast;
mod closest;
mod oriented;
mod overlap;
mod plane;
mod polygon;
mod sweep;

use glam::DVec3;

pub use oriented::OrientedBox;
pub use plane::Frustum;
pub use polygon::Polygon;

/// The points `origin + t * direction`, for t from 0 up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Its direction, of any length. If it is zero, the ray hits nothing.
    pub direction: DVec3,
}

/// The first contact of a ray or a moving sphere with a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The distance, in multiples of the ray's direction, or of the sphere's motion.
    pub t: f64,
    /// The surface's unit normal, on the side that the ray or the sphere came from.
    pub normal: DVec3,
}

impl Hit {
    /// Returns a contact at `t`, where the surface has this `normal`.
    pub const fn new(t: f64, normal: DVec3) -> Self {
        Self { t, normal }
    }
}

/// An infinite plane, with two sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Any point on it.
    pub point: DVec3,
    /// Its normal, which must have unit length.
    pub normal: DVec3,
}

/// A sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// Its centre.
    pub centre: DVec3,
    /// Its radius, which is negative for an [empty](Self::EMPTY) sphere. A sweep needs a radius above zero.
    pub radius: f64,
}

/// A box whose edges follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// Its lowest corner.
    pub min: DVec3,
    /// Its highest corner. It is not below `min` on any axis, unless the box is [`EMPTY`](Self::EMPTY).
    pub max: DVec3,
}

/// A line segment, given by its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment(pub [DVec3; 2]);

/// A two-sided triangle, given by its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle(pub [DVec3; 3]);

impl Ray {
    /// Returns the point at `t`.
    pub fn at(self, t: f64) -> DVec3 {
        self.origin + self.direction * t
    }
}

impl Triangle {
    /// Returns its plane, unless it is so thin (a hundred-millionth of its length) that the normal would be rounding
    /// noise.
    fn plane(self) -> Option<Plane> {
        let [a, b, c] = self.0;
        let (area, extent) = ((b - a).cross(c - a), a.distance_squared(b) + a.distance_squared(c));
        (area.length() > 1e-8 * extent).then(|| Plane { point: a, normal: area.normalize() })
    }

    fn edges(self) -> [Segment; 3] {
        [0, 1, 2].map(|i| Segment([self.0[i], self.0[(i + 1) % 3]]))
    }

    /// Returns whether `point` is on the triangle, or straight above or below it.
    fn covers(self, normal: DVec3, point: DVec3) -> bool {
        self.edges().iter().all(|&Segment([a, b])| (b - a).cross(point - a).dot(normal) >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Points lie on a coarse grid, so that corners often coincide or line up and rays run along edges.
    fn point() -> impl Strategy<Value = DVec3> {
        prop::array::uniform3(-2..=2).prop_map(|v: [i32; 3]| v.map(f64::from).into())
    }

    fn along(from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
        (0..=12).map(move |i| from.lerp(to, f64::from(i) / 12.0))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn no_sampled_point_is_closer_than_the_closest([a, b, c, d] in prop::array::uniform4(point())) {
            let least = Triangle([a, b, c]).closest(d).distance(d);
            prop_assert!(along(a, b).flat_map(|edge| along(edge, c)).all(|p| p.distance(d) > least - 1e-12));
            let [p, q] = Segment([a, b]).closest_pair(Segment([c, d]));
            let apart = |on_first: DVec3| along(c, d).all(|other| other.distance(on_first) > p.distance(q) - 1e-12);
            prop_assert!(along(a, b).all(apart));
        }

        #[test]
        fn a_sweep_is_clear_until_it_touches([a, b, c, centre, end] in prop::array::uniform5(point())) {
            let (triangle, radius) = (Triangle([a, b, c]), 0.37);
            let clearance = |at: DVec3| triangle.closest(at).distance(at) - radius;
            let hit = triangle.sweep(Sphere { centre, radius }, end - centre);
            if clearance(centre) <= 0.0 {
                prop_assert_eq!(hit.map(|hit| hit.t), Some(0.0));
            } else {
                let stop = centre.lerp(end, hit.map_or(1.0, |hit| hit.t));
                prop_assert!(along(centre, stop).all(|at| clearance(at) > -1e-12));
                prop_assert!(hit.is_none_or(|hit| triangle.closest(stop).distance(stop - hit.normal * radius) < 1e-12));
            }
        }
    }

    #[test]
    fn corners_that_line_up_but_for_rounding_are_a_segment() {
        let mut random = crate::random::Random::new(5);
        for _ in 0..200 {
            let (start, along) = (random.in_ball(), random.direction());
            let [a, b, c, beyond] = [0.0, 0.3, 1.0, 3.0].map(|t| start + along * t);
            assert!(Triangle([a, b, c]).closest(beyond).distance(c) < 1e-14);
        }
    }

    #[test]
    fn a_ray_with_no_direction_hits_nothing() {
        let ray = Ray { origin: DVec3::ZERO, direction: DVec3::ZERO };
        assert_eq!(Sphere { centre: DVec3::ZERO, radius: 1.0 }.cast(ray), None);
        assert_eq!(Aabb { min: DVec3::NEG_ONE, max: DVec3::ONE }.cast(ray), None);
        assert_eq!(Plane { point: DVec3::X, normal: DVec3::X }.cast(ray), None);
        assert_eq!(Triangle(DVec3::AXES).cast(ray), None);
    }
}
