// The release of three.js that the command line names, and readers of its types.
import { numbers } from "../serve.mjs";

const library = await import(process.argv[2] ?? "three");
/** @type {typeof import("three")} */
export const THREE = library.Vector3 ? library : library.default; // Old releases are CommonJS.

export const vec2 = () => new THREE.Vector2().fromArray(numbers(2));
export const vec3 = () => new THREE.Vector3().fromArray(numbers(3));
export const vec4 = () => new THREE.Vector4().fromArray(numbers(4));
export const quat = () => new THREE.Quaternion().fromArray(numbers(4));
export const mat3 = () => new THREE.Matrix3().fromArray(numbers(9));
export const mat4 = () => new THREE.Matrix4().fromArray(numbers(16));
