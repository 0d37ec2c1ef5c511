//! Closest points.

use glam::DVec3;

use super::{Aabb, Segment, Sphere, Triangle};

/// Returns `part / whole`, clamped from 0 to 1. Returns 0 if `whole` is 0.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 }
}

impl Segment {
    /// Returns its point that is closest to `point`.
    ///
    /// Source: Christer Ericson, "Real-Time Collision Detection", section 5.1.2.
    pub fn closest(self, point: DVec3) -> DVec3 {
        let [a, b] = self.0;
        a + (b - a) * share((point - a).dot(b - a), a.distance_squared(b))
    }

    /// Returns the closest pair of points, one on this segment and one on `other`. Parallel segments can have many such
    /// pairs, and this returns one of them.
    ///
    /// It starts from the point of this segment that is closest to the line through `other`. It projects that point
    /// onto `other`, and projects the result back. Source:
    /// [a blog post on the closest point between segments](https://zalo.github.io/blog/closest-point-between-segments).
    /// Here, cross products replace its projection onto a plane.
    pub fn closest_pair(self, other: Self) -> [DVec3; 2] {
        let ([a, b], [c, d]) = (self.0, other.0);
        // Cross products keep the small angle of nearly parallel segments, which a difference of dot products loses.
        let across = (b - a).cross(d - c);
        let guess = a + (b - a) * share((c - a).cross(d - c).dot(across), across.length_squared());
        let theirs = other.closest(guess);
        [self.closest(theirs), theirs]
    }
}

impl Sphere {
    /// Returns the point of the solid sphere that is closest to `point`. That is `point` itself if it is inside.
    pub fn closest(self, point: DVec3) -> DVec3 {
        if self.contains(point) { point } else { self.centre + (point - self.centre).normalize() * self.radius }
    }

    /// Returns how far `point` is from its surface: negative inside.
    pub fn distance(self, point: DVec3) -> f64 {
        self.centre.distance(point) - self.radius
    }
}

impl Aabb {
    /// Returns the point of the solid box that is closest to `point`. That is `point` itself if it is inside.
    pub fn closest(self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }
}

impl Triangle {
    /// Returns its point that is closest to `point`.
    ///
    /// That is the projection onto its plane if the projection is inside, and otherwise the closest point on an edge.
    /// Source: the chapter "Closest point to Triangle" of [3DCollisions](https://github.com/gdbooks/3DCollisions).
    pub fn closest(self, point: DVec3) -> DVec3 {
        if let Some(plane) = self.plane().filter(|plane| self.covers(plane.normal, point)) {
            return plane.closest(point);
        }
        // This finds the sign of |p - point|² - |q - point|² without computing the squares. For a distant point, their
        // rounding errors would hide the sign.
        let closer = |p: DVec3, q: DVec3| if (p - q).dot((p - point) + (q - point)) <= 0.0 { p } else { q };
        let [p, q, r] = self.edges().map(|edge| edge.closest(point));
        closer(closer(p, q), r)
    }
}
