//! Boxes that are turned.

use glam::{DMat3, DVec3};

use super::{Aabb, Hit, Plane, Ray, Sphere};

/// A solid box that is turned. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox {
    /// Its centre.
    pub centre: DVec3,
    /// Half of its size along each of its axes. None is negative.
    pub half: DVec3,
    /// Its axes, as the columns of a rotation.
    pub axes: DMat3,
}

impl OrientedBox {
    /// Returns its point that is closest to `point`. That is `point` itself if it is inside.
    pub fn closest(self, point: DVec3) -> DVec3 {
        self.centre + self.axes * self.upright().closest(self.local(point))
    }

    /// Returns how far `point` is from it, which is 0 inside.
    pub fn distance(self, point: DVec3) -> f64 {
        self.upright().closest(self.local(point)).distance(self.local(point))
    }

    /// Returns whether `point` is in it.
    pub fn contains(self, point: DVec3) -> bool {
        self.upright().contains(self.local(point))
    }

    /// Returns where the ray first meets a face.
    pub fn cast(self, ray: Ray) -> Option<Hit> {
        let local = Ray { origin: self.local(ray.origin), direction: self.axes.transpose() * ray.direction };
        self.upright().cast(local).map(|hit| Hit::new(hit.t, self.axes * hit.normal))
    }

    /// Returns whether the two share a point.
    pub fn overlaps_sphere(self, sphere: Sphere) -> bool {
        self.distance(sphere.centre) <= sphere.radius
    }

    /// Returns whether `plane` passes through it.
    pub fn overlaps_plane(self, plane: Plane) -> bool {
        plane.distance(self.centre).abs() <= self.reach(plane.normal)
    }

    /// Returns whether the two share a point. If they do not, a face of one, or an edge of each, gives an axis that
    /// separates them.
    pub fn overlaps_box(self, other: Self) -> bool {
        let [own, theirs] = [self, other].map(|shape| [shape.axes.x_axis, shape.axes.y_axis, shape.axes.z_axis]);
        let edges = own.into_iter().flat_map(|edge| theirs.map(|other| edge.cross(other)));
        let parts = |axis: DVec3| (other.centre - self.centre).dot(axis).abs() > self.reach(axis) + other.reach(axis);
        !own.into_iter().chain(theirs).chain(edges).any(parts)
    }

    /// Returns how far it reaches from its centre along `direction`, times the length of that.
    fn reach(self, direction: DVec3) -> f64 {
        (self.axes.transpose() * direction).abs().dot(self.half)
    }

    fn local(self, point: DVec3) -> DVec3 {
        self.axes.transpose() * (point - self.centre)
    }

    fn upright(self) -> Aabb {
        Aabb { min: -self.half, max: self.half }
    }
}
