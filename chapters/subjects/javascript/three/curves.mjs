// The Bézier curves and splines of three.js.
import { number, numbers, word } from "../serve.mjs";
import { THREE, vec2, vec3 } from "./library.mjs";

const { MathUtils } = THREE;

const cubic = () => new THREE.CubicBezierCurve(vec2(), vec2(), vec2(), vec2());
const cubic3 = () => new THREE.CubicBezierCurve3(vec3(), vec3(), vec3(), vec3());
const quadratic = () => new THREE.QuadraticBezierCurve(vec2(), vec2(), vec2());
const tAt = (/** @type {import("three").Curve<any>} */ curve, distances = numbers(number())) => [
  distances.length,
  distances.map((distance) => curve.getUtoTmapping(MathUtils.clamp(distance / curve.getLength() || 0, 0, 1), 0)),
];

/** @type {Record<string, import("three").CatmullRomCurve3["curveType"]>} */
const splineTypes = { Uniform: "catmullrom", Cardinal: "catmullrom", Centripetal: "centripetal", Chordal: "chordal" };

/** @param {"getPoint" | "getTangent"} method */
function spline(method, kind = word(), ends = word()) {
  if (kind !== "Uniform" || ends !== "Repeated") return "unsupported";
  number(); // It has no tension.
  return new THREE.SplineCurve(Array.from({ length: number() }, vec2))[method](number());
}

/** @param {"getPoint" | "getTangent"} method */
function spline3(method, kind = word(), ends = word(), tension = number()) {
  const type = splineTypes[kind];
  if (!type || (ends !== "Reflected" && ends !== "Closed")) return "unsupported";
  const points = Array.from({ length: number() }, vec3);
  return new THREE.CatmullRomCurve3(points, ends === "Closed", type, tension)[method](number());
}

export const curves = {
  // `getLength` takes no accuracy, so it is not the lab's `cubic_length`. `getUtoTmapping` is built on it.
  "bezier.cubic_point": () => cubic().getPoint(number()),
  "bezier.cubic_tangent": () => cubic().getTangent(number()),
  "bezier.cubic_t_at": () => tAt(cubic()),
  "bezier.quadratic_point": () => quadratic().getPoint(number()),
  "bezier.quadratic_tangent": () => quadratic().getTangent(number()),
  "bezier.quadratic_t_at": () => tAt(quadratic()),
  "bezier.cubic_point_3d": () => cubic3().getPoint(number()),
  "bezier.cubic_tangent_3d": () => cubic3().getTangent(number()),
  "bezier.quadratic_point_3d": () => new THREE.QuadraticBezierCurve3(vec3(), vec3(), vec3()).getPoint(number()),
  "bezier.spline_point": () => spline("getPoint"),
  "bezier.spline_tangent": () => spline("getTangent"),
  "bezier.spline_point_3d": () => spline3("getPoint"),
  "bezier.spline_tangent_3d": () => spline3("getTangent"),
};
