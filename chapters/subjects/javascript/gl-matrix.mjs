// gl-matrix, with its default Float32Array. To try another release, install it under an alias and name that:
// `node gl-matrix.mjs gl-matrix-3.4.3`.
import { createRequire } from "node:module";
import { number, numbers, serve, word } from "./serve.mjs";

/** @type {typeof import("gl-matrix")} */
const library = createRequire(import.meta.url)(process.argv[2] ?? "gl-matrix");
const { mat2, mat2d, mat3, mat4, quat, quat2, vec2, vec3, vec4 } = library;

const take = (/** @type {number} */ count) => Float32Array.from(numbers(count));
// An output starts as NaN, so that an entry which the library does not write is seen.
const out = (/** @type {number} */ count) => new Float32Array(count).fill(NaN);
const upper3x3 = (/** @type {import("gl-matrix").mat4} */ matrix) => mat3.fromMat4(out(9), matrix);
const affine2d = () => take(9).filter((_, index) => index % 3 < 2);
const axisName = () => /** @type {"X" | "Y" | "Z"} */ (word());
// A matrix of any shape goes with its counts of columns, rows and entries.
const anyMatrix = () => ({ columns: number(), rows: number(), entries: take(number()) });
/** @type {(columns: number, rows: number, entries: ArrayLike<number>) => unknown} */
const shaped = (columns, rows, entries) => [columns, rows, entries.length, entries];
const square = (/** @type {number} */ rows) => [mat2, mat3, mat4][rows - 2];

/**
 * @template {(result: Float32Array, ...bounds: number[]) => unknown} Build
 * @param {Record<string, Build>} builds By the clip space that each is for. All are right-handed.
 * @param {number} count How many numbers they take.
 */
function projection(builds, count, hand = word(), clip = word()) {
  return (hand === "Right" && builds[clip]?.(out(16), ...numbers(count))) || "unsupported";
}

const perspective = () => projection({ OpenGl: mat4.perspective, DirectX: mat4.perspectiveZO }, 4);
const transformPoint = (matrix = take(16)) => vec3.transformMat4(out(3), take(3), matrix);

const settings = `precision=f32 angles.euler_orders=XYZ,XZY,YXZ,YZX,ZXY,ZYX
  coordinates.up_takes_any_length=true coordinates.degenerate_views=true
  vectors.round_ties=AwayFromZero vectors.zero_vectors=true
  quaternions.algebra_takes_any_length=true quaternions.zero_quaternions=true
  vectors.slerp_extrapolates=false interpolation.slerp_extrapolates=false`;

await serve(settings, {
  // `targetTo` points -Z at the target, so it is the inverse of a view matrix and not the lab's `face_towards`.
  "coordinates.look_at": () => (word() === "Left" ? "unsupported" : mat4.lookAt(out(16), take(3), take(3), take(3))),
  "coordinates.look_rotation": () =>
    word() === "Left"
      ? "unsupported"
      : mat3.transpose(out(9), upper3x3(mat4.targetTo(out(16), take(3), take(3), take(3)))),
  "coordinates.perspective": perspective,
  "coordinates.perspective_infinite": perspective,
  "coordinates.frustum": () => projection({ OpenGl: mat4.frustum }, 6),
  "coordinates.orthographic": () => projection({ OpenGl: mat4.ortho, DirectX: mat4.orthoZO }, 6),
  "coordinates.project": transformPoint,

  "vectors.dot": () => vec3.dot(take(3), take(3)),
  "vectors.cross": () => vec3.cross(out(3), take(3), take(3)),
  "vectors.normalize": () => vec3.normalize(out(3), take(3)),
  "vectors.angle": () => vec3.angle(take(3), take(3)),
  "vectors.lerp": () => vec3.lerp(out(3), take(3), take(3), number()),
  "vectors.slerp": () => vec3.slerp(out(3), take(3), take(3), number()),
  "vectors.dot_2d": () => vec2.dot(take(2), take(2)),
  "vectors.cross_2d": () => vec2.cross(out(3), take(2), take(2))[2],
  "vectors.normalize_2d": () => vec2.normalize(out(2), take(2)),
  "vectors.angle_2d": () => vec2.angle(take(2), take(2)),
  "vectors.signed_angle_2d": () => vec2.signedAngle(take(2), take(2)),
  "vectors.lerp_2d": () => vec2.lerp(out(2), take(2), take(2), number()),
  "vectors.length": () => vec3.length(take(3)),
  "vectors.length_2d": () => vec2.length(take(2)),
  "vectors.length_4d": () => vec4.length(take(4)),
  "vectors.distance": () => vec3.distance(take(3), take(3)),
  "vectors.distance_2d": () => vec2.distance(take(2), take(2)),
  "vectors.distance_4d": () => vec4.distance(take(4), take(4)),
  "vectors.dot_4d": () => vec4.dot(take(4), take(4)),
  "vectors.normalize_4d": () => vec4.normalize(out(4), take(4)),
  "vectors.lerp_4d": () => vec4.lerp(out(4), take(4), take(4), number()),
  "vectors.round": () => vec3.round(out(3), take(3)),
  "vectors.round_2d": () => vec2.round(out(2), take(2)),
  "vectors.round_4d": () => vec4.round(out(4), take(4)),
  "vectors.approx_equal": () => vec3.equals(take(3), take(3)),
  "vectors.approx_equal_2d": () => vec2.equals(take(2), take(2)),
  "vectors.approx_equal_4d": () => vec4.equals(take(4), take(4)),

  "transforms.transpose_2x2": () => mat2.transpose(out(4), take(4)),
  "transforms.transpose_3x3": () => mat3.transpose(out(9), take(9)),
  "transforms.transpose_4x4": () => mat4.transpose(out(16), take(16)),
  "transforms.multiply_2x2": () => mat2.multiply(out(4), take(4), take(4)),
  "transforms.multiply_3x3": () => mat3.multiply(out(9), take(9), take(9)),
  "transforms.multiply_4x4": () => mat4.multiply(out(16), take(16), take(16)),
  "transforms.determinant_2x2": () => mat2.determinant(take(4)),
  "transforms.determinant_3x3": () => mat3.determinant(take(9)),
  "transforms.determinant_4x4": () => mat4.determinant(take(16)),
  "transforms.inverse_2x2": () => mat2.invert(out(4), take(4)),
  "transforms.inverse_3x3": () => mat3.invert(out(9), take(9)),
  "transforms.inverse_4x4": () => mat4.invert(out(16), take(16)),
  "transforms.try_inverse_2x2": () => mat2.invert(out(4), take(4)),
  "transforms.try_inverse_3x3": () => mat3.invert(out(9), take(9)),
  "transforms.try_inverse_4x4": () => mat4.invert(out(16), take(16)),
  "transforms.compose": (scale = take(3)) => mat4.fromRotationTranslationScale(out(16), take(4), take(3), scale),
  "transforms.decompose": () => {
    const [scale, rotation, translation] = [out(3), out(4), out(3)];
    mat4.decompose(rotation, translation, scale, take(16));
    return [scale, rotation, translation];
  },
  "transforms.affine_multiply": () => mat4.multiply(out(16), take(16), take(16)),
  "transforms.affine_inverse": () => mat4.invert(out(16), take(16)),
  "transforms.transform_point": transformPoint,
  "transforms.transform_vector": (matrix = take(16)) => vec3.transformMat3(out(3), take(3), upper3x3(matrix)),
  "transforms.transform_normal": () => {
    const matrix = mat3.normalFromMat4(out(9), take(16));
    return matrix && vec3.normalize(out(3), vec3.transformMat3(out(3), take(3), matrix));
  },
  "transforms.compose_2d": (scale = take(2), angle = number()) => {
    const matrix = mat3.fromTranslation(out(9), take(2));
    return mat3.scale(matrix, mat3.rotate(matrix, matrix, angle), scale);
  },
  "transforms.affine_multiply_2d": () => mat3.fromMat2d(out(9), mat2d.multiply(out(6), affine2d(), affine2d())),
  "transforms.affine_inverse_2d": () => {
    const inverse = mat2d.invert(out(6), affine2d());
    return inverse && mat3.fromMat2d(out(9), inverse);
  },
  "transforms.transform_point_2d": (matrix = affine2d()) => vec2.transformMat2d(out(2), take(2), matrix),
  "transforms.multiply_any": (m = anyMatrix(), v = anyMatrix()) => {
    if (m.columns !== m.rows || v.columns !== 1) return "unsupported";
    const transform = [vec2.transformMat2, vec3.transformMat3, vec4.transformMat4][m.rows - 2];
    return shaped(1, m.rows, transform(out(m.rows), v.entries, m.entries));
  },
  "transforms.frobenius_norm": ({ rows, entries } = anyMatrix()) => square(rows).frob(entries),
  "transforms.adjugate": ({ rows, entries } = anyMatrix()) =>
    shaped(rows, rows, square(rows).adjoint(out(entries.length), entries)),
  "transforms.approx_equal": ({ rows, entries } = anyMatrix()) => square(rows).equals(entries, anyMatrix().entries),
  "transforms.scale_of": () => mat4.getScaling(out(3), take(16)),
  "transforms.rotation_of": () => mat4.getRotation(out(4), take(16)),
  "transforms.compose_about": (scale = take(3)) =>
    mat4.fromRotationTranslationScaleOrigin(out(16), take(4), take(3), scale, take(3)),
  "transforms.rotate_point": (point = take(3), pivot = take(3)) =>
    vec3[`rotate${axisName()}`](out(3), point, pivot, number()),
  "transforms.rotate_point_2d": () => vec2.rotate(out(2), take(2), take(2), number()),
  "transforms.translated": () => mat4.translate(out(16), take(16), take(3)),
  "transforms.scaled": () => mat4.scale(out(16), take(16), take(3)),
  "transforms.rotated": (matrix = take(16), axis = take(3)) => mat4.rotate(out(16), matrix, number(), axis),
  "transforms.rotated_about": (matrix = take(16)) => mat4[`rotate${axisName()}`](out(16), matrix, number()),
  "transforms.translated_2d": () => mat3.translate(out(9), take(9), take(2)),
  "transforms.scaled_2d": () => mat3.scale(out(9), take(9), take(2)),
  "transforms.rotated_2d": () => mat3.rotate(out(9), take(9), number()),

  "angles.from_euler": (axes = word(), angles = numbers(3)) => {
    const [x, y, z] = [..."XYZ"].map((axis) => (angles[axes.indexOf(axis)] * 180) / Math.PI);
    return quat.fromEuler(out(4), x, y, z, /** @type {"xyz"} */ (axes.toLowerCase()));
  },

  "quaternions.multiply": () => quat.multiply(out(4), take(4), take(4)),
  "quaternions.inverse": () => quat.invert(out(4), take(4)),
  "quaternions.normalize": () => quat.normalize(out(4), take(4)),
  "quaternions.rotate": (rotation = take(4)) => vec3.transformQuat(out(3), take(3), rotation),
  "quaternions.angle_between": () => quat.getAngle(take(4), take(4)),
  "quaternions.from_axis_angle": () => quat.setAxisAngle(out(4), take(3), number()),
  "quaternions.to_axis_angle": (axis = out(3)) => [axis, quat.getAxisAngle(axis, take(4))],
  "quaternions.matrix_from_axis_angle": (axis = take(3)) => upper3x3(mat4.fromRotation(out(16), number(), axis)),
  "quaternions.to_matrix": () => mat3.fromQuat(out(9), take(4)),
  "quaternions.to_matrix@mat4": () => upper3x3(mat4.fromQuat(out(16), take(4))),
  "quaternions.from_matrix": () => quat.fromMat3(out(4), take(9)),
  "quaternions.from_matrix@mat4": () =>
    mat4.getRotation(out(4), Float32Array.of(...take(3), 0, ...take(3), 0, ...take(3), 0, 0, 0, 0, 1)),
  "quaternions.arc": () => quat.rotationTo(out(4), take(3), take(3)),
  "quaternions.same_rotation": () => quat.equals(take(4), take(4)),
  "quaternions.length": () => quat.length(take(4)),
  "quaternions.exp": () => quat.exp(out(4), take(4)),
  "quaternions.log": () => quat.ln(out(4), take(4)),
  "quaternions.power": () => quat.pow(out(4), take(4), number()),
  "quaternions.dual_from_parts": () => quat2.fromRotationTranslation(out(8), take(4), take(3)),
  "quaternions.dual_from_matrix": () => quat2.fromMat4(out(8), take(16)),
  "quaternions.dual_to_matrix": () => mat4.fromQuat2(out(16), take(8)),
  "quaternions.dual_translation": () => quat2.getTranslation(out(3), take(8)),
  "quaternions.dual_multiply": () => quat2.multiply(out(8), take(8), take(8)),
  "quaternions.dual_inverse": () => quat2.invert(out(8), take(8)),
  "quaternions.dual_normalize": () => quat2.normalize(out(8), take(8)),
  "quaternions.dual_lerp": () => quat2.lerp(out(8), take(8), take(8), number()),

  "interpolation.slerp": () => quat.slerp(out(4), take(4), take(4), number()),

  "bezier.cubic_point": () => {
    const point = () => [...take(2), 0];
    return [...vec3.bezier(out(3), point(), point(), point(), point(), number())].slice(0, 2);
  },
  "bezier.cubic_point_3d": () => vec3.bezier(out(3), take(3), take(3), take(3), take(3), number()),
  "bezier.hermite_3d": ([p0, m0, p1, m1] = [take(3), take(3), take(3), take(3)]) =>
    vec3.hermite(out(3), p0, m0, m1, p1, number()),
});
