//! The operations of [`intersections`](crate::intersections).
//!
//! A ray is origin + t * direction for t from 0 up, and a sweep is centre + t * motion for t from 0 to 1. A normal is
//! on the side that the query came from.

mod shapes;

use super::coordinates::Clip;
use crate::engine::Matrix;

pub use shapes::{
    Aabb, Aabb2d, Circle, Hit, Hit2d, OrientedBox, Plane, Polygon, Ray, Ray2d, Segment, Segment2d, Sphere, Sweep,
    Triangle,
};

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str = "A ray is origin + t * direction for t from 0 up, and a sweep is centre + t * motion for t from 0 to 1. A normal is on the side that the query came from. A segment that is cast has t from 0 at its start to 1 at its end. In overlaps and containment, shapes are solid. A matrix is its columns.";

declare! {
    chapter "intersections";
    operations {
        /// Where a ray crosses a plane, from either side.
        RAY_PLANE = ray_plane(ray: Ray, plane: Plane) -> Option<Hit>, example "0 5 0 0 -2 0 0 0 0 0 1 0";
        /// Where a ray first meets a sphere's surface: on the way out, if it starts inside.
        RAY_SPHERE = ray_sphere(ray: Ray, sphere: Sphere) -> Option<Hit>, example "0 5 0 0 -2 0 0 0 0 1";
        /// Where a ray first meets a box's surface: on the way out, if it starts inside.
        RAY_BOX = ray_box(ray: Ray, aabb: Aabb) -> Option<Hit>, example "0 5 0 0 -2 0 -1 -1 -1 1 1 1";
        /// Where a ray crosses a triangle, from either side.
        RAY_TRIANGLE = ray_triangle(ray: Ray, triangle: Triangle) -> Option<Hit>,
            example "0 5 0 0 -2 0 -1 0 -1 2 0 -1 -1 0 2";
        /// When a moving sphere first touches a plane. It starts on the side that the normal points to. In every sweep,
        /// shapes that overlap from the start touch at t = 0, with any normal.
        SWEEP_PLANE = sweep_plane(sweep: Sweep, plane: Plane) -> Option<Hit>, example "0 5 0 1 0 -8 0 0 0 0 0 1 0";
        /// When a moving sphere first touches one at rest.
        SWEEP_SPHERE = sweep_sphere(sweep: Sweep, sphere: Sphere) -> Option<Hit>, example "0 5 0 1 0 -8 0 0 0 0 1";
        /// When a moving sphere first touches a triangle's face, edge or corner.
        SWEEP_TRIANGLE = sweep_triangle(sweep: Sweep, triangle: Triangle) -> Option<Hit>,
            example "0 5 0 1 0 -8 0 -1 0 -1 2 0 -1 -1 0 2";
        /// The point of a segment that is closest to a point.
        CLOSEST_ON_SEGMENT = closest_on_segment(point: [f64; 3], segment: Segment) -> [f64; 3],
            example "1 0 0 0 0 0 4 0 0";
        /// The point of a solid box that is closest to a point.
        CLOSEST_ON_BOX = closest_on_box(point: [f64; 3], aabb: Aabb) -> [f64; 3], example "1 0 0 -1 -1 -1 1 1 1";
        /// The point of a triangle that is closest to a point.
        CLOSEST_ON_TRIANGLE = closest_on_triangle(point: [f64; 3], triangle: Triangle) -> [f64; 3],
            example "1 0 0 -1 0 -1 2 0 -1 -1 0 2";
        /// A point on each segment, in order, as close to each other as any.
        CLOSEST_BETWEEN_SEGMENTS = closest_between_segments(a: Segment, b: Segment) -> [[f64; 3]; 2],
            example "0 0 0 4 0 0 1 2 -1 1 2 1";
        /// When a moving sphere first touches a solid box's face, edge or corner.
        SWEEP_BOX = sweep_box(sweep: Sweep, aabb: Aabb) -> Option<Hit>,
            example "0 5 0 1 0 -8 0 -1 -1 -1 1 1 1";
        /// The point of a plane that is closest to a point.
        CLOSEST_ON_PLANE = closest_on_plane(point: [f64; 3], plane: Plane) -> [f64; 3],
            example "1 2 3 0 0 0 0 1 0";
        /// How far a point is from a plane: positive on the side that the normal points to.
        DISTANCE_TO_PLANE = distance_to_plane(point: [f64; 3], plane: Plane) -> f64,
            example "1 -2 3 0 0 0 0 1 0";
        /// The point of a solid sphere that is closest to a point.
        CLOSEST_ON_SPHERE = closest_on_sphere(point: [f64; 3], sphere: Sphere) -> [f64; 3], example "5 0 0 0 0 0 2";
        /// How far a point is from a sphere. Inside, that is 0 or minus the depth.
        DISTANCE_TO_SPHERE = distance_to_sphere(point: [f64; 3], sphere: Sphere) -> f64, example "5 0 0 0 0 0 2";
        /// The point of a solid oriented box that is closest to a point.
        CLOSEST_ON_ORIENTED_BOX = closest_on_oriented_box(point: [f64; 3], shape: OrientedBox) -> [f64; 3],
            example "5 0 0 0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1";
        /// How far a point is from an oriented box. Inside, that is 0 or minus the depth.
        DISTANCE_TO_ORIENTED_BOX = distance_to_oriented_box(point: [f64; 3], shape: OrientedBox) -> f64,
            example "5 0 0 0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1";
        /// Where a ray first meets an oriented box's surface: on the way out, if it starts inside.
        RAY_ORIENTED_BOX = ray_oriented_box(ray: Ray, shape: OrientedBox) -> Option<Hit>,
            example "0 5 0 0 -2 0 0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1";
        /// Whether a point is inside an oriented box.
        CONTAINS_ORIENTED_BOX_POINT = contains_oriented_box_point(shape: OrientedBox, point: [f64; 3]) -> bool,
            example "0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1 1.5 0 0";
        /// Whether two oriented boxes share a point.
        OVERLAP_ORIENTED_BOXES = overlap_oriented_boxes(a: OrientedBox, b: OrientedBox) -> bool,
            example "0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1 2 0 0 1 1 1 1 0 0 0 1 0 0 0 1";
        /// Whether a sphere and an oriented box share a point.
        OVERLAP_SPHERE_ORIENTED_BOX = overlap_sphere_oriented_box(sphere: Sphere, shape: OrientedBox) -> bool,
            example "0 3 0 1 0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1";
        /// Whether a plane passes through an oriented box.
        OVERLAP_ORIENTED_BOX_PLANE = overlap_oriented_box_plane(shape: OrientedBox, plane: Plane) -> bool,
            example "0 0 0 1 2 3 0 1 0 -1 0 0 0 0 1 0 0 0 0 1 0";
        /// The point where three planes meet, or none if two of them are parallel.
        INTERSECT_PLANES = intersect_planes(a: Plane, b: Plane, c: Plane) -> Option<[f64; 3]>,
            example "1 0 0 1 0 0 0 2 0 0 1 0 0 0 3 0 0 1";
        /// Whether two spheres share a point.
        OVERLAP_SPHERES = overlap_spheres(a: Sphere, b: Sphere) -> bool, example "0 0 0 2 2 0 0 1";
        /// Whether two boxes share a point.
        OVERLAP_BOXES = overlap_boxes(a: Aabb, b: Aabb) -> bool, example "-1 -1 -1 1 1 1 0 0 0 2 2 2";
        /// Whether a sphere and a box share a point.
        OVERLAP_SPHERE_BOX = overlap_sphere_box(sphere: Sphere, aabb: Aabb) -> bool,
            example "2 2 0 1 -1 -1 -1 1 1 1";
        /// Whether a plane passes through a sphere. One that is wholly behind the plane does not overlap it.
        OVERLAP_SPHERE_PLANE = overlap_sphere_plane(sphere: Sphere, plane: Plane) -> bool,
            example "0 -3 0 2 0 0 0 0 1 0";
        /// Whether a plane passes through a box. One that is wholly behind the plane does not overlap it.
        OVERLAP_BOX_PLANE = overlap_box_plane(aabb: Aabb, plane: Plane) -> bool,
            example "-1 -1 -1 1 1 1 0 0 0 0 1 0";
        /// Whether a box and a triangle share a point.
        OVERLAP_BOX_TRIANGLE = overlap_box_triangle(aabb: Aabb, triangle: Triangle) -> bool,
            example "-1 -1 -1 1 1 1 -1 0 -1 2 0 -1 -1 0 2";
        /// Whether a ray meets a sphere or starts inside it.
        OVERLAP_RAY_SPHERE = overlap_ray_sphere(ray: Ray, sphere: Sphere) -> bool,
            example "0 5 0 0 -2 0 0 0 0 2";
        /// Whether a ray meets a box or starts inside it.
        OVERLAP_RAY_BOX = overlap_ray_box(ray: Ray, aabb: Aabb) -> bool,
            example "0 5 0 0 -2 0 -1 -1 -1 1 1 1";
        /// Whether a ray crosses a plane, from either side.
        OVERLAP_RAY_PLANE = overlap_ray_plane(ray: Ray, plane: Plane) -> bool,
            example "0 5 0 0 -2 0 0 0 0 0 1 0";
        /// Whether a sphere is in view, at least in part. The view is what the matrix takes into the clip space. The
        /// answer must be 0 only if the sphere is wholly outside one of the six planes.
        OVERLAP_FRUSTUM_SPHERE = overlap_frustum_sphere(clip: Clip, view_projection: Matrix<4>, sphere: Sphere) -> bool,
            example "OpenGl 1 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0 0 0 -5 1";
        /// Whether a box is in view, at least in part. The answer must be 0 only if the box is wholly outside one of
        /// the six planes.
        OVERLAP_FRUSTUM_BOX = overlap_frustum_box(clip: Clip, view_projection: Matrix<4>, aabb: Aabb) -> bool,
            example "OpenGl 1 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0 -1 -1 -6 1 1 -4";
        /// Whether a point is inside a sphere.
        CONTAINS_SPHERE_POINT = contains_sphere_point(sphere: Sphere, point: [f64; 3]) -> bool,
            example "0 0 0 2 1 0 0";
        /// Whether the second sphere is wholly inside the first.
        CONTAINS_SPHERE_SPHERE = contains_sphere_sphere(outer: Sphere, inner: Sphere) -> bool,
            example "0 0 0 2 0.5 0 0 1";
        /// Whether a box is wholly inside a sphere.
        CONTAINS_SPHERE_BOX = contains_sphere_box(sphere: Sphere, aabb: Aabb) -> bool,
            example "0 0 0 2 -1 -1 -1 1 1 1";
        /// Whether a point is inside a box.
        CONTAINS_BOX_POINT = contains_box_point(aabb: Aabb, point: [f64; 3]) -> bool,
            example "-1 -1 -1 1 1 1 0.5 0 0";
        /// Whether a sphere is wholly inside a box.
        CONTAINS_BOX_SPHERE = contains_box_sphere(aabb: Aabb, sphere: Sphere) -> bool,
            example "-1 -1 -1 1 1 1 0 0 0 0.5";
        /// Whether the second box is wholly inside the first.
        CONTAINS_BOX_BOX = contains_box_box(outer: Aabb, inner: Aabb) -> bool,
            example "-1 -1 -1 1 1 1 0 0 0 2 2 2";
        /// Whether a point is in view.
        CONTAINS_FRUSTUM_POINT = contains_frustum_point(clip: Clip, view_projection: Matrix<4>, point: [f64; 3]) -> bool,
            example "OpenGl 1 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0 0 0 -5";
        /// Whether a sphere is wholly in view.
        CONTAINS_FRUSTUM_SPHERE = contains_frustum_sphere(clip: Clip, view_projection: Matrix<4>, sphere: Sphere) -> bool,
            example "OpenGl 1 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0 0 0 -5 1";
        /// Whether a box is wholly in view.
        CONTAINS_FRUSTUM_BOX = contains_frustum_box(clip: Clip, view_projection: Matrix<4>, aabb: Aabb) -> bool,
            example "OpenGl 1 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0 -1 -1 -6 1 1 -4";
        /// The smallest sphere around two spheres.
        MERGE_SPHERES = merge_spheres(a: Sphere, b: Sphere) -> Sphere, example "0 0 0 2 5 0 0 1";
        /// The smallest box around two boxes.
        MERGE_BOXES = merge_boxes(a: Aabb, b: Aabb) -> Aabb, example "-1 -1 -1 1 1 1 0 0 0 2 2 2";
        /// The smallest sphere around a sphere and a point.
        MERGE_SPHERE_POINT = merge_sphere_point(sphere: Sphere, point: [f64; 3]) -> Sphere,
            example "0 0 0 2 6 0 0";
        /// The smallest box around a box and a point.
        MERGE_BOX_POINT = merge_box_point(aabb: Aabb, point: [f64; 3]) -> Aabb,
            example "-1 -1 -1 1 1 1 6 0 0";
        /// The part that two boxes share. If they are apart, give the library's result as it is: none, a box whose max
        /// is below its min, or all zeros.
        INTERSECT_BOXES = intersect_boxes(a: Aabb, b: Aabb) -> Option<Aabb>,
            example "-1 -1 -1 1 1 1 0 0 0 2 2 2";
        /// The smallest sphere around a box.
        SPHERE_AROUND_BOX = sphere_around_box(aabb: Aabb) -> Sphere, example "0 0 0 2 4 4";
        /// A sphere around some points. Its radius may be up to twice the smallest possible.
        SPHERE_AROUND_POINTS = sphere_around_points(points: Vec<[f64; 3]>) -> Sphere,
            example "2 0 0 0 4 0 0";
        /// The smallest box around some points.
        BOX_AROUND_POINTS = box_around_points(points: Vec<[f64; 3]>) -> Aabb, example "2 0 3 0 4 0 1";
        /// The smallest sphere around a sphere that is scaled along the axes, then turned, then moved.
        TRANSFORM_SPHERE = transform_sphere(matrix: Matrix<4>, sphere: Sphere) -> Sphere,
            example "2 0 0 0 0 1 0 0 0 0 1 0 5 0 0 1 0 0 0 2";
        /// The smallest box around a box's corners after an affine transform.
        TRANSFORM_BOX = transform_box(matrix: Matrix<4>, aabb: Aabb) -> Aabb,
            example "2 0 0 0 0 1 0 0 0 0 1 0 5 0 0 1 -1 -1 -1 1 1 1";
        /// Where a ray in 2D first meets a segment, from either side.
        RAY_SEGMENT_2D = ray_segment_2d(ray: Ray2d, target: Segment2d) -> Option<Hit2d>,
            example "0 5 0 -2 -1 0 1 0";
        /// Where a ray in 2D first meets a circle.
        RAY_CIRCLE_2D = ray_circle_2d(ray: Ray2d, circle: Circle) -> Option<Hit2d>, example "0 5 0 -2 0 0 1";
        /// Where a ray in 2D first meets a box.
        RAY_BOX_2D = ray_box_2d(ray: Ray2d, aabb: Aabb2d) -> Option<Hit2d>, example "0 5 0 -2 -1 -1 1 1";
        /// Where a ray in 2D first meets a polygon.
        RAY_POLYGON_2D = ray_polygon_2d(ray: Ray2d, polygon: Polygon) -> Option<Hit2d>,
            example "0 5 0 -2 3 -1 1 0 -1 1 1";
        /// Where a segment in 2D first meets a segment, from either side.
        SEGMENT_SEGMENT_2D = segment_segment_2d(segment: Segment2d, target: Segment2d) -> Option<Hit2d>,
            example "0 5 0 -3 -1 0 1 0";
        /// Where a segment in 2D first meets a circle.
        SEGMENT_CIRCLE_2D = segment_circle_2d(segment: Segment2d, circle: Circle) -> Option<Hit2d>,
            example "0 5 0 -3 0 0 1";
        /// Where a segment in 2D first meets a box.
        SEGMENT_BOX_2D = segment_box_2d(segment: Segment2d, aabb: Aabb2d) -> Option<Hit2d>,
            example "0 5 0 -3 -1 -1 1 1";
        /// Where a segment in 2D first meets a polygon.
        SEGMENT_POLYGON_2D = segment_polygon_2d(segment: Segment2d, polygon: Polygon) -> Option<Hit2d>,
            example "0 5 0 -3 3 -1 1 0 -1 1 1";
        /// Whether two segments in 2D cross. If they overlap along one line, either answer passes.
        OVERLAP_SEGMENTS_2D = overlap_segments_2d(segment: Segment2d, target: Segment2d) -> bool,
            example "0 5 0 -3 -1 0 1 0";
        /// Whether a segment in 2D meets a circle. If it is wholly inside, either answer passes.
        OVERLAP_SEGMENT_CIRCLE_2D = overlap_segment_circle_2d(segment: Segment2d, circle: Circle) -> bool,
            example "0 5 0 -3 0 0 1";
        /// Whether a segment in 2D meets a box. If it is wholly inside, either answer passes.
        OVERLAP_SEGMENT_BOX_2D = overlap_segment_box_2d(segment: Segment2d, aabb: Aabb2d) -> bool,
            example "0 5 0 -3 -1 -1 1 1";
        /// Whether a segment in 2D meets a polygon. If it is wholly inside, either answer passes.
        OVERLAP_SEGMENT_POLYGON_2D = overlap_segment_polygon_2d(segment: Segment2d, polygon: Polygon) -> bool,
            example "0 5 0 -3 3 -1 1 0 -1 1 1";
        /// Whether a point is inside a polygon.
        CONTAINS_POLYGON_POINT_2D = contains_polygon_point_2d(polygon: Polygon, point: [f64; 2]) -> bool,
            example "3 -1 1 0 -1 1 1 0 0";
    }
    promises {
        /// The library has empty shapes, which overlap nothing and add nothing to a union. An empty sphere has the
        /// radius -1 and any centre. An empty box has its min at infinity and its max at minus infinity.
        EMPTY_SHAPES = empty_shapes: bool, assuming false;
        /// A frustum never takes an empty shape to be in view.
        FRUSTUM_CULLS_EMPTY_SHAPES = frustum_culls_empty_shapes: bool, assuming false;
        /// Shapes include their surface, so those that just touch overlap, and a shape contains itself. This is asked
        /// only where no rounding is needed. Without the promise, such cases may go either way.
        CLOSED_SHAPES = closed_shapes: bool, assuming false;
        /// The library takes a ray with no direction, a segment in 2D with no length, a sphere of radius 0 (which is a
        /// point), a polygon with a repeated corner, and parallel planes.
        DEGENERATE_INPUT = degenerate_input: bool, assuming false;
        /// In 2D, a ray or a segment that leaves a shape hits it: at t = 0 or on the way out. Without the promise, it
        /// may also miss.
        HITS_FROM_INSIDE_2D = hits_from_inside_2d: bool, assuming false;
        /// A polygon may be concave, and its corners may run either way round.
        ANY_POLYGON = any_polygon: bool, assuming false;
    }
}
