// The rays, bounding volumes and frusta of three.js.
import { number, word } from "../serve.mjs";
import { THREE, mat4, vec3 } from "./library.mjs";

const { Box3, Sphere, Vector3 } = THREE;

/**
 * @import { Ray } from "three"
 * @typedef {import("three").Vector3} Vec3
 */

const plane = (point = vec3(), normal = vec3()) => new THREE.Plane().setFromNormalAndCoplanarPoint(normal, point);
const sphere = () => new Sphere(vec3(), number());
const box = () => new Box3(vec3(), vec3());
const segment = () => new THREE.Line3(vec3(), vec3());
const triangle = () => new THREE.Triangle(vec3(), vec3(), vec3());
const ray = () => new THREE.Ray(vec3(), vec3().normalize());
const points = () => Array.from({ length: number() }, vec3);
const fromSphere = (/** @type {import("three").Sphere} */ { center, radius }) => [center, radius];
const fromBox = (/** @type {import("three").Box3} */ { min, max }) => [min, max];

function frustum() {
  const system = word() === "OpenGl" ? THREE.WebGLCoordinateSystem : THREE.WebGPUCoordinateSystem;
  return new THREE.Frustum().setFromProjectionMatrix(mat4(), system);
}

/**
 * A ray's direction must be of unit length, and a hit is a point. This turns that point into the lab's t.
 * @param {(ray: Ray, target: Vec3) => Vec3 | null} intersect
 */
function cast(intersect, origin = vec3(), direction = vec3()) {
  const point = intersect(new THREE.Ray(origin, direction.clone().normalize()), new Vector3());
  return point && point.distanceTo(origin) / direction.length();
}

export const shapes = {
  "intersections.ray_plane": () => cast((ray, target) => ray.intersectPlane(plane(), target)),
  "intersections.ray_sphere": () => cast((ray, to) => ray.intersectSphere(sphere(), to)),
  "intersections.ray_box": () => cast((ray, target) => ray.intersectBox(box(), target)),
  "intersections.ray_triangle": () => cast((ray, to) => ray.intersectTriangle(vec3(), vec3(), vec3(), false, to)),
  "intersections.closest_on_segment": (point = vec3()) => segment().closestPointToPoint(point, true, new Vector3()),
  "intersections.closest_on_box": (point = vec3()) => box().clampPoint(point, new Vector3()),
  "intersections.closest_on_triangle": (point = vec3()) => triangle().closestPointToPoint(point, new Vector3()),
  "intersections.closest_between_segments": () => {
    const ends = [new Vector3(), new Vector3()];
    segment().distanceSqToLine3(segment(), ends[0], ends[1]);
    return ends;
  },
  "intersections.closest_on_plane": (point = vec3()) => plane().projectPoint(point, new Vector3()),
  "intersections.closest_on_sphere": (point = vec3()) => sphere().clampPoint(point, new Vector3()),
  "intersections.distance_to_sphere": (point = vec3()) => sphere().distanceToPoint(point),
  "intersections.distance_to_plane": (point = vec3()) => plane().distanceToPoint(point),

  "intersections.overlap_spheres": () => sphere().intersectsSphere(sphere()),
  "intersections.overlap_boxes": () => box().intersectsBox(box()),
  "intersections.overlap_sphere_box": () => sphere().intersectsBox(box()),
  "intersections.overlap_sphere_plane": () => sphere().intersectsPlane(plane()),
  "intersections.overlap_box_plane": () => box().intersectsPlane(plane()),
  "intersections.overlap_box_triangle": () => box().intersectsTriangle(triangle()),
  "intersections.overlap_ray_sphere": () => ray().intersectsSphere(sphere()),
  "intersections.overlap_ray_box": () => ray().intersectsBox(box()),
  "intersections.overlap_ray_plane": () => ray().intersectsPlane(plane()),
  "intersections.overlap_frustum_sphere": () => frustum().intersectsSphere(sphere()),
  "intersections.overlap_frustum_box": () => frustum().intersectsBox(box()),
  "intersections.contains_sphere_point": () => sphere().containsPoint(vec3()),
  "intersections.contains_box_point": () => box().containsPoint(vec3()),
  "intersections.contains_box_box": () => box().containsBox(box()),
  "intersections.contains_frustum_point": () => frustum().containsPoint(vec3()),

  "intersections.merge_spheres": () => fromSphere(sphere().union(sphere())),
  "intersections.merge_boxes": () => fromBox(box().union(box())),
  "intersections.merge_sphere_point": () => fromSphere(sphere().expandByPoint(vec3())),
  "intersections.merge_box_point": () => fromBox(box().expandByPoint(vec3())),
  "intersections.intersect_boxes": () => fromBox(box().intersect(box())),
  "intersections.sphere_around_box": () => fromSphere(box().getBoundingSphere(new Sphere())),
  "intersections.sphere_around_points": () => fromSphere(new Sphere().setFromPoints(points())),
  "intersections.box_around_points": () => fromBox(new Box3().setFromPoints(points())),
  "intersections.transform_sphere": (matrix = mat4()) => fromSphere(sphere().applyMatrix4(matrix)),
  "intersections.transform_box": (matrix = mat4()) => fromBox(box().applyMatrix4(matrix)),
};
