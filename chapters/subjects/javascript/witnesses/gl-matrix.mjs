// Each known failure of gl-matrix, on the library alone. An assertion fails once the library is fixed.
import assert from "node:assert/strict";
import { mat4, quat, vec2, vec3 } from "gl-matrix";

const X = vec3.fromValues(1, 0, 0);
const aboutY = (angle) => quat.setAxisAngle(quat.create(), [0, 1, 0], angle);

// From the origin to a target 5e-7 along X, the view matrix is the identity, which looks along -Z.
// Witness: gl-matrix ch01 look_at_rh
assert.deepEqual(mat4.lookAt(mat4.create(), [0, 0, 0], [5e-7, 0, 0], [0, 1, 0]), mat4.create());

// From 1e9 to 1e-9, t = 1 gives 0.
// Witness: gl-matrix ch02 lerp_ends*
assert.equal(vec3.lerp(vec3.create(), [1e9, 0, 0], [1e-9, 0, 0], 1)[0], 0);
assert.equal(vec2.lerp(vec2.create(), [1e9, 0], [1e-9, 0], 1)[0], 0);

// Half way from X to X is NaN, from X to -X it is zero, and towards (-1, 1e-4, 0) its length is over 1e11.
// Witness: gl-matrix ch02 slerp_*
const halfWayTo = (x, y) => vec3.length(vec3.slerp(vec3.create(), X, vec3.fromValues(x, y, 0), 0.5));
assert.ok(Number.isNaN(halfWayTo(1, 0)));
assert.equal(halfWayTo(-1, 0), 0);
assert.ok(halfWayTo(-1, 1e-4) > 1e11);

function decompose(matrix) {
  const [rotation, scale] = [quat.create(), vec3.create()];
  mat4.decompose(rotation, vec3.create(), scale, matrix);
  return { rotation, scale };
}

// A scale of (1, 1, 4) and a turn of 1 rad about Y give a quaternion of length 1.34, in `decompose` and `getRotation`.
// Witness: gl-matrix ch04 decompose *_right_angles *_stretched *_special
const stretched = mat4.fromRotationTranslationScale(mat4.create(), aboutY(1), [0, 0, 0], [1, 1, 4]);
assert.ok(quat.length(decompose(stretched).rotation) > 1.34);
assert.ok(quat.length(mat4.getRotation(quat.create(), stretched)) > 1.34);

// A scale of (1, 1, -1) decomposes to (1, 1, 1), so the mirror is lost.
// Witness: gl-matrix ch04 decompose_mirrored decompose_each_mirror
assert.deepEqual([...decompose(mat4.fromScaling(mat4.create(), [1, 1, -1])).scale], [1, 1, 1]);

// A turn of 5e-4 rad has an axis of length 0.72.
// Witness: gl-matrix ch06 to_axis_angle_small
const axis = vec3.create();
quat.getAxisAngle(axis, aboutY(5e-4));
assert.ok(vec3.length(axis) < 0.73);

// The angle of (0, 0, 0, 1.0000001) is NaN.
// Witness: gl-matrix ch06 to_axis_angle_rounded to_axis_angle_near_special
assert.ok(Number.isNaN(quat.getAxisAngle(axis, quat.fromValues(0, 0, 0, 1.0000001))));

// `quat.getAngle(q, q)` is NaN for 200 of the 360 yaws of a whole number of degrees.
// Witness: gl-matrix ch06 angle_between_near angle_between_precision angle_between_same angle_between_*_special
const yaws = Array.from({ length: 360 }, (_, degrees) => aboutY((degrees * Math.PI) / 180));
assert.equal(yaws.filter((q) => Number.isNaN(quat.getAngle(q, q))).length, 200);
