// Each known failure of three.js, on the library alone. An assertion fails once the library is fixed.
import assert from "node:assert/strict";
import { CubicBezierCurve, Euler, Line3, MathUtils, Matrix4, Quaternion, QuadraticBezierCurve } from "three";
import { Ray, Sphere, SphereGeometry, Vector2, Vector3, Vector4 } from "three";

const v = (x, y, z = 0) => new Vector3(x, y, z);
const aboutZ = (angle) => new Quaternion(0, 0, Math.sin(angle / 2), Math.cos(angle / 2));
const angleAboutZ = (q) => 2 * Math.atan2(q.z, q.w);

// From the origin to (1.3, -0.9, -1.6), with that direction for up, the side axis is not at right angles to the sight.
// Witness: three ch01 face_towards_near_special
const sight = v(1.2999999999999998, -0.8999999999999998, -1.5999999999999996);
const facing = new Matrix4().lookAt(sight, v(0, 0), v(0.577920491816703, -0.4000988020269482, -0.7112867591590191));
assert.ok(Math.abs(new Vector3().setFromMatrixColumn(facing, 0).dot(sight)) > 0.1);

// From 1e17 to 1, t = 1 gives 0.
// Witness: three ch02 lerp_ends*
assert.equal(v(1e17, 0).lerp(v(1, 0), 1).x, 0);
assert.equal(new Vector2(1e17, 0).lerp(new Vector2(1, 0), 1).x, 0);

// (1e80, 0) to (1e80, 1e80) is 90 degrees, not 45.
// Witness: three ch02 angle_rescaled*
assert.equal(v(1e80, 0).angleTo(v(1e80, 1e80)), Math.PI / 2);
assert.equal(new Vector2(1e80, 0).angleTo(new Vector2(1e80, 1e80)), Math.PI / 2);

// X to (1, 1e-8) is 0 rad.
// Witness: three ch02 angle_precision*
assert.equal(v(1, 0).angleTo(v(1, 1e-8)), 0);
assert.equal(new Vector2(1, 0).angleTo(new Vector2(1, 1e-8)), 0);

// A ray along +X from (-1e9, 1.5, 0) hits the unit sphere.
// Witness: three ch03 ray_sphere_distant
assert.ok(new Ray(v(-1e9, 1.5), v(1, 0)).intersectSphere(new Sphere(v(0, 0), 1), v(0, 0)));

// Two segments of length 2 that cross at 1e-8 rad come out 1e-8 apart.
// Witness: three ch03 segment_pair_grazing
assert.ok(Math.sqrt(new Line3(v(-1, 0), v(1, 0)).distanceSqToLine3(new Line3(v(-1, -1e-8), v(1, 1e-8)))) > 9e-9);

// The inverse of 1e80 times the identity is zero.
// Witness: three ch04 inverse_huge
assert.equal(new Matrix4().multiplyScalar(1e80).invert().elements[0], 0);

// A scale of 1e160 decomposes to an infinite one.
// Witness: three ch04 decompose_huge
const scale = v(0, 0);
new Matrix4().makeScale(1e160, 1e160, 1e160).decompose(v(0, 0), new Quaternion(), scale);
assert.equal(scale.y, Infinity);

// The XYZ angles (0, π/2 - 4e-4, 3) come back as a rotation that is over 7e-4 rad away.
// Witness: three ch05 *_near_pole *_pole_precision
const nearPole = new Euler(0, Math.PI / 2 - 4e-4, 3);
for (const back of [
  new Euler().setFromQuaternion(new Quaternion().setFromEuler(nearPole)),
  new Euler().setFromRotationMatrix(new Matrix4().makeRotationFromEuler(nearPole)),
]) {
  assert.ok(v(0, 0, 1).applyEuler(back).distanceTo(v(0, 0, 1).applyEuler(nearPole)) > 7e-4);
}

// A turn of 1e-4 rad about Z has the axis X.
// Witness: three ch06 to_axis_angle_small
assert.equal(new Vector4().setAxisAngleFromQuaternion(aboutZ(1e-4)).x, 1);

// The matrix of a turn of 0.004 rad has the angle 0, and that of π - 0.004 has π.
// Witness: three ch06 to_axis_angle_*@matrix matrix_to_axis_angle_*
assert.equal(new Vector4().setAxisAngleFromRotationMatrix(new Matrix4().makeRotationZ(0.004)).w, 0);
assert.equal(new Vector4().setAxisAngleFromRotationMatrix(new Matrix4().makeRotationZ(Math.PI - 0.004)).w, Math.PI);

// The rotation from X to a direction 1e-4 rad short of -X misses it by that much.
// Witness: three ch06 arc_nearly_opposite
const almostBack = v(-Math.cos(1e-4), Math.sin(1e-4));
const turn = new Quaternion().setFromUnitVectors(v(1, 0), almostBack);
assert.ok(v(1, 0).applyQuaternion(turn).distanceTo(almostBack) > 9e-5);

// The identity is 0 rad from a turn of 1e-8 rad, and a step of 1 towards that does not move.
// Witness: three ch06 angle_between_precision rotate_towards_arrives rotate_towards_precision
assert.equal(new Quaternion().angleTo(aboutZ(1e-8)), 0);
assert.equal(new Quaternion().rotateTowards(aboutZ(1e-8), 1).z, 0);

// Towards a turn of 0.05 rad, t = 0.25 is 4e-7 rad off, and t = 40 gives 1.58 rad, not 2.
// Witness: three ch07 slerp_near_ends slerp_far_extrapolation
function slerpFlat(t) {
  const result = [];
  Quaternion.slerpFlat(result, 0, [0, 0, 0, 1], 0, aboutZ(0.05).toArray(), 0, t);
  return new Quaternion(...result);
}
for (const slerp of [(t) => new Quaternion().slerp(aboutZ(0.05), t), slerpFlat]) {
  assert.ok(Math.abs(angleAboutZ(slerp(0.25)) - 0.0125) > 4e-7);
  assert.ok(angleAboutZ(slerp(40)) < 1.59);
}

// `lerp(0.1, 0.1, 0.3)` is not 0.1.
// Witness: three ch07 lerp_equal_ends
assert.notEqual(MathUtils.lerp(0.1, 0.1, 0.3), 0.1);

// A curve that starts along X has a tangent there that is 5e-5 rad or more off.
// Witness: three ch08 *_tangent *_tangent_degenerate
const p = (x, y) => new Vector2(x, y);
assert.ok(new CubicBezierCurve(p(0, 0), p(1, 0), p(1, 1), p(0, 1)).getTangent(0).y > 9e-5);
assert.ok(new QuadraticBezierCurve(p(0, 0), p(1, 0), p(1, 1)).getTangent(0).y > 5e-5);
// These two are straight, along (0.6, 0.8).
assert.ok(Math.abs(new CubicBezierCurve(p(2, 3), p(5, 7), p(5, 7), p(5, 7)).getTangent(1).x - 0.6) > 1e-5);
assert.ok(Math.abs(new QuadraticBezierCurve(p(2, 3), p(2, 3), p(5, 7)).getTangent(0).x - 0.6) > 1e-9);

// The normals of a mesh are stored as f32, so their length is not quite 1. For 346 of the 561 normals of its own
// `SphereGeometry`, `setFromUnitVectors(n, -n)` then leaves n where it is.
// Witness: three ch06 arc_opposite_normals
const normals = new SphereGeometry().getAttribute("normal");
let unturned = 0;
for (let index = 0; index < normals.count; index++) {
  const n = v(0, 0).fromBufferAttribute(normals, index);
  const image = n.clone().applyQuaternion(new Quaternion().setFromUnitVectors(n, n.clone().negate()));
  if (image.dot(n) > 0) unturned++;
}
assert.deepEqual([unturned, normals.count], [346, 561]);
