//! What a subject of the intersections contract can supply.

/// The points `origin + t * direction`, for t from 0 up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: [f32; 3],
    /// Not zero, and seldom of unit length.
    pub direction: [f32; 3],
}

/// A sphere whose centre is at `centre + t * motion`, for t from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where its centre starts.
    pub centre: [f32; 3],
    /// Above zero.
    pub radius: f32,
    /// It may be zero.
    pub motion: [f32; 3],
}

/// The first contact of a [`Ray`] or a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// In multiples of the direction or the motion.
    pub t: f32,
    /// The surface's unit normal, on the side that the ray or the sphere came from.
    pub normal: [f32; 3],
}

impl Hit {
    /// A contact at `t`, where the surface has this `normal`.
    pub const fn new(t: f32, normal: [f32; 3]) -> Self {
        Self { t, normal }
    }
}

/// An endless plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// A point on it.
    pub point: [f32; 3],
    /// Of unit length.
    pub normal: [f32; 3],
}

/// A sphere at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// Its centre.
    pub centre: [f32; 3],
    /// Above zero.
    pub radius: f32,
}

/// A box whose edges follow the axes. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// Its lowest corner.
    pub min: [f32; 3],
    /// Its highest corner.
    pub max: [f32; 3],
}

/// The ends of a line segment, which may coincide.
pub type Segment = [[f32; 3]; 2];

/// The corners of a triangle with two sides. They may coincide or lie on a line.
pub type Triangle = [[f32; 3]; 3];

operations! {
    /// The geometric queries of a library.
    pub struct Operations {
        /// The same operations in other forms, each with a name for witnesses. All go through the same gates, and
        /// the worst counts.
        forms: fn() -> Vec<(&'static str, Operations)>,

        /// Where a ray crosses a plane, from either side.
        ray_plane: fn(Ray, Plane) -> Option<Hit>,
        /// Where a ray first meets a sphere's surface: on the way out, if it starts inside.
        ray_sphere: fn(Ray, Sphere) -> Option<Hit>,
        /// Where a ray first meets a box's surface: on the way out, if it starts inside.
        ray_box: fn(Ray, Aabb) -> Option<Hit>,
        /// Where a ray crosses a triangle, from either side.
        ray_triangle: fn(Ray, Triangle) -> Option<Hit>,

        /// When a moving sphere first touches a plane. It starts on the side that the normal points to. In every
        /// sweep, shapes that overlap from the start touch at t = 0, with any normal.
        sweep_plane: fn(Sweep, Plane) -> Option<Hit>,
        /// When a moving sphere first touches one at rest.
        sweep_sphere: fn(Sweep, Sphere) -> Option<Hit>,
        /// When a moving sphere first touches a triangle's face, edge or corner.
        sweep_triangle: fn(Sweep, Triangle) -> Option<Hit>,

        /// The point of a segment that is closest to a point.
        closest_on_segment: fn([f32; 3], Segment) -> [f32; 3],
        /// The point of a solid box that is closest to a point.
        closest_on_box: fn([f32; 3], Aabb) -> [f32; 3],
        /// The point of a triangle that is closest to a point.
        closest_on_triangle: fn([f32; 3], Triangle) -> [f32; 3],
        /// A point on each segment, in order, as close to each other as any.
        closest_between_segments: fn(Segment, Segment) -> [[f32; 3]; 2],
    }
}
