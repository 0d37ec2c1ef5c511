// three.js. To try another release, install it under an alias and name that: `node three.mjs three-0.177.0`.
import { number, numbers, serve, word } from "./serve.mjs";
import { curves } from "./three/curves.mjs";
import { THREE, mat3, mat4, quat, vec2, vec3, vec4 } from "./three/library.mjs";
import { shapes } from "./three/shapes.mjs";

const { Euler, MathUtils, Matrix3, Matrix4, Quaternion, Vector3, Vector4 } = THREE;

/**
 * @import { CoordinateSystem, EulerOrder, Object3D } from "three"
 * @typedef {import("three").Matrix4} Mat4
 */

const rotationMatrix = () => new Matrix4().setFromMatrix3(mat3());
const upper3x3 = (/** @type {Mat4} */ matrix) => new Matrix3().setFromMatrix4(matrix);
const order = () => /** @type {EulerOrder} */ (word());

// three.js keeps Euler angles by their axis. The lab lists them in the order of the turns.
function euler(axes = order(), angles = numbers(3)) {
  const [x, y, z] = [..."XYZ"].map((axis) => angles[axes.indexOf(axis)]);
  return new Euler(x, y, z, axes);
}
const turns = (/** @type {import("three").Euler} */ { x, y, z, order }) =>
  [...order].map((axis) => [x, y, z]["XYZ".indexOf(axis)]);

/**
 * Places `object` at the request's eye, facing its target.
 * @template {Object3D} T
 * @param {T} object
 */
function aim(object, eye = vec3(), target = vec3(), up = vec3()) {
  object.position.copy(eye);
  object.up.copy(up);
  object.lookAt(target);
  object.updateMatrixWorld();
  return object;
}

/**
 * @param {boolean} reversed three.js reverses depth only from 1 to 0, which is not the range of OpenGL.
 * @param {(system: CoordinateSystem) => Mat4} build
 */
function projection(reversed, build, hand = word(), clip = word()) {
  if (hand === "Left" || clip === "Vulkan" || (reversed && clip === "OpenGl")) return "unsupported";
  return build(clip === "OpenGl" ? THREE.WebGLCoordinateSystem : THREE.WebGPUCoordinateSystem);
}

/** @param {boolean} reversed */
function perspective(reversed) {
  return projection(reversed, (coordinateSystem) => {
    const camera = new THREE.PerspectiveCamera(MathUtils.radToDeg(number()), number(), number(), number());
    // A renderer sets both of these.
    Object.assign(camera, { coordinateSystem, _reversedDepth: reversed }).updateProjectionMatrix();
    return camera.projectionMatrix;
  });
}

/** @param {"makePerspective" | "makeOrthographic"} method */
function volume(method, reversed = false) {
  return projection(reversed, (system, [left, right, bottom, top, near, far] = numbers(6)) =>
    new Matrix4()[method](left, right, top, bottom, near, far, system, reversed),
  );
}

const unproject = (matrix = mat4()) => vec3().applyMatrix4(matrix.invert());
// The inverse of a singular matrix is documented to be all zeros.
const unlessZero = (/** @type {{ elements: number[] }} */ { elements }) =>
  elements.every((entry) => entry === 0) ? null : elements;

const settings = `precision=f64
  coordinates.up_takes_any_length=true coordinates.degenerate_views=true coordinates.views_choose_up=true
  vectors.round_ties=Up vectors.zero_vectors=true
  intersections.empty_shapes=true intersections.closed_shapes=true intersections.degenerate_input=true
  transforms.zero_scales=true transforms.singular_matrices=true quaternions.zero_quaternions=true
  bezier.repeated_spline_points=true
  angles.euler_orders=XYZ,XZY,YXZ,YZX,ZXY,ZYX angles.euler_orders@proper=XYX,XZX,YXY,YZY,ZXZ,ZYZ`;

await serve(settings, {
  "coordinates.face_towards": () => aim(new THREE.Object3D()).matrixWorld,
  "coordinates.look_at": () => (word() === "Left" ? "unsupported" : aim(new THREE.Camera()).matrixWorldInverse),
  "coordinates.look_rotation": () =>
    word() === "Left" ? "unsupported" : upper3x3(new Matrix4().lookAt(vec3(), vec3(), vec3())).transpose(),
  "coordinates.perspective": () => perspective(false),
  "coordinates.perspective_reversed": () => perspective(true),
  "coordinates.frustum": () => volume("makePerspective"),
  "coordinates.orthographic": () => volume("makeOrthographic"),
  "coordinates.frustum_reversed": () => volume("makePerspective", true),
  "coordinates.orthographic_reversed": () => volume("makeOrthographic", true),
  "coordinates.project": (matrix = mat4()) => vec3().applyMatrix4(matrix),
  "coordinates.unproject_perspective": unproject,
  "coordinates.unproject_orthographic": unproject,

  "vectors.dot": () => vec3().dot(vec3()),
  "vectors.cross": () => vec3().cross(vec3()),
  "vectors.normalize": () => vec3().normalize(),
  "vectors.clamp_length": () => vec3().clampLength(0, number()),
  "vectors.angle": () => vec3().angleTo(vec3()),
  "vectors.project": () => vec3().projectOnVector(vec3()),
  "vectors.reject": () => vec3().projectOnPlane(vec3()),
  "vectors.reflect": () => vec3().reflect(vec3()),
  "vectors.lerp": () => vec3().lerp(vec3(), number()),
  "vectors.dot_2d": () => vec2().dot(vec2()),
  "vectors.cross_2d": () => vec2().cross(vec2()),
  "vectors.normalize_2d": () => vec2().normalize(),
  "vectors.clamp_length_2d": () => vec2().clampLength(0, number()),
  "vectors.angle_2d": () => vec2().angleTo(vec2()),
  "vectors.lerp_2d": () => vec2().lerp(vec2(), number()),
  "vectors.length": () => vec3().length(),
  "vectors.length_2d": () => vec2().length(),
  "vectors.length_4d": () => vec4().length(),
  "vectors.distance": () => vec3().distanceTo(vec3()),
  "vectors.distance_2d": () => vec2().distanceTo(vec2()),
  "vectors.manhattan_length": () => vec3().manhattanLength(),
  "vectors.dot_4d": () => vec4().dot(vec4()),
  "vectors.normalize_4d": () => vec4().normalize(),
  "vectors.lerp_4d": () => vec4().lerp(vec4(), number()),
  "vectors.round": () => vec3().round(),
  "vectors.round_2d": () => vec2().round(),
  "vectors.round_4d": () => vec4().round(),

  "transforms.transpose_3x3": () => mat3().transpose(),
  "transforms.transpose_4x4": () => mat4().transpose(),
  "transforms.multiply_3x3": () => mat3().multiply(mat3()),
  "transforms.multiply_4x4": () => mat4().multiply(mat4()),
  "transforms.determinant_3x3": () => mat3().determinant(),
  "transforms.determinant_4x4": () => mat4().determinant(),
  "transforms.inverse_3x3": () => mat3().invert(),
  "transforms.inverse_4x4": () => mat4().invert(),
  "transforms.try_inverse_3x3": () => unlessZero(mat3().invert()),
  "transforms.try_inverse_4x4": () => unlessZero(mat4().invert()),
  "transforms.compose": (scale = vec3(), rotation = quat()) => new Matrix4().compose(vec3(), rotation, scale),
  "transforms.decompose": () => {
    const [scale, rotation, translation] = [new Vector3(), new Quaternion(), new Vector3()];
    mat4().decompose(translation, rotation, scale);
    return [scale, rotation, translation];
  },
  "transforms.affine_multiply": () => mat4().multiply(mat4()),
  "transforms.affine_inverse": () => mat4().invert(),
  "transforms.transform_point": (matrix = mat4()) => vec3().applyMatrix4(matrix),
  "transforms.transform_vector": (matrix = mat4()) => vec3().applyMatrix3(upper3x3(matrix)),
  "transforms.transform_normal": (matrix = mat4()) => vec3().applyNormalMatrix(new Matrix3().getNormalMatrix(matrix)),
  "transforms.compose_2d": (scale = vec2(), angle = number()) =>
    new Matrix3()
      .makeTranslation(vec2())
      .multiply(new Matrix3().makeRotation(angle))
      .multiply(new Matrix3().makeScale(scale.x, scale.y)),
  "transforms.affine_multiply_2d": () => mat3().multiply(mat3()),
  "transforms.affine_inverse_2d": () => mat3().invert(),
  "transforms.transform_point_2d": (matrix = mat3()) => vec2().applyMatrix3(matrix),
  "transforms.scale_of": () => new Vector3().setFromMatrixScale(mat4()),
  "transforms.rotation_of": () => new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(mat4())),
  "transforms.rotate_point_2d": () => vec2().rotateAround(vec2(), number()),
  "transforms.scaled": () => mat4().scale(vec3()),
  "transforms.rotated_about": (matrix = mat4(), axis = /** @type {"X"} */ (word())) =>
    matrix.multiply(new Matrix4()[`makeRotation${axis}`](number())),

  "angles.from_euler": () => new Quaternion().setFromEuler(euler()),
  "angles.from_euler@proper": (axes = /** @type {"XYX"} */ (word())) => {
    const rotation = new Quaternion();
    MathUtils.setQuaternionFromProperEuler(rotation, number(), number(), number(), axes);
    return rotation;
  },
  "angles.to_euler": (axes = order()) => turns(new Euler().setFromQuaternion(quat(), axes)),
  "angles.matrix_from_euler": () => upper3x3(new Matrix4().makeRotationFromEuler(euler())),
  "angles.matrix_to_euler": (axes = order()) => turns(new Euler().setFromRotationMatrix(rotationMatrix(), axes)),

  "quaternions.multiply": () => quat().multiply(quat()),
  "quaternions.multiply@flat": () => Quaternion.multiplyQuaternionsFlat([], 0, numbers(4), 0, numbers(4), 0),
  "quaternions.inverse": () => quat().invert(),
  "quaternions.normalize": () => quat().normalize(),
  "quaternions.rotate": (rotation = quat()) => vec3().applyQuaternion(rotation),
  "quaternions.angle_between": () => quat().angleTo(quat()),
  "quaternions.from_axis_angle": () => new Quaternion().setFromAxisAngle(vec3(), number()),
  "quaternions.to_axis_angle": () => new Vector4().setAxisAngleFromQuaternion(quat()),
  "quaternions.to_axis_angle@matrix": () =>
    new Vector4().setAxisAngleFromRotationMatrix(new Matrix4().makeRotationFromQuaternion(quat())),
  "quaternions.matrix_from_axis_angle": () => upper3x3(new Matrix4().makeRotationAxis(vec3(), number())),
  "quaternions.to_matrix": () => upper3x3(new Matrix4().makeRotationFromQuaternion(quat())),
  "quaternions.from_matrix": () => new Quaternion().setFromRotationMatrix(rotationMatrix()),
  "quaternions.arc": () => new Quaternion().setFromUnitVectors(vec3(), vec3()),
  "quaternions.rotate_towards": () => quat().rotateTowards(quat(), number()),
  "quaternions.length": () => quat().length(),
  "quaternions.matrix_to_axis_angle": () => new Vector4().setAxisAngleFromRotationMatrix(rotationMatrix()),

  "interpolation.slerp": () => quat().slerp(quat(), number()),
  "interpolation.slerp@flat": () => {
    const result = [0, 0, 0, 0];
    Quaternion.slerpFlat(result, 0, numbers(4), 0, numbers(4), 0, number());
    return result;
  },
  "interpolation.lerp": () => MathUtils.lerp(number(), number(), number()),
  "interpolation.inverse_lerp": () => MathUtils.inverseLerp(number(), number(), number()),
  "interpolation.smoothstep": () => MathUtils.smoothstep(number(), 0, 1),
  "interpolation.decay": () => MathUtils.damp(number(), number(), number(), number()),
  "interpolation.smoothstep_between": ([low, high, x] = numbers(3)) => MathUtils.smoothstep(x, low, high),
  "interpolation.smootherstep_between": ([low, high, x] = numbers(3)) => MathUtils.smootherstep(x, low, high),
  "interpolation.remap": () => MathUtils.mapLinear(number(), number(), number(), number(), number()),
  "interpolation.ping_pong": () => MathUtils.pingpong(number(), number()),

  ...shapes,
  ...curves,
});
