// bezier-js. To try another release, install it under an alias and name that: `node bezier-js.mjs bezier-js-2.4.6`.
import { number, numbers, serve } from "./serve.mjs";

const library = await import(process.argv[2] ?? "bezier-js");
const Bezier = library.Bezier ?? library.default; // Old releases are CommonJS.

/** @typedef {{ x: number, y: number, z?: number }} Point */

const point = ([x, y] = numbers(2)) => ({ x, y });
const point3 = ([x, y, z] = numbers(3)) => ({ x, y, z });
const list = (/** @type {unknown[]} */ items) => [items.length, items];

/**
 * The operations on one shape of curve. Its coordinates tell the library its degree and its dimensions.
 * @param {number} points
 * @param {("x" | "y" | "z")[]} axes
 */
function operations(points, axes) {
  const curve = () => new Bezier(...numbers(points * axes.length));
  const coordinates = (/** @type {Point} */ p) => axes.map((axis) => p[axis] ?? NaN);
  /** @param {{ points: Point[] }} part */
  function controls(part, count = points) {
    if (part.points.length !== count) throw new Error(`the result has ${part.points.length} control points`);
    return part.points.map(coordinates);
  }
  return {
    point: () => coordinates(curve().get(number())),
    derivative: () => coordinates(curve().derivative(number())),
    nearest: () => curve().project(axes.length === 2 ? point() : point3()).t,
    split: ({ left, right } = curve().split(number())) => [controls(left), controls(right)],
    segment: () => controls(curve().split(number(), number())),
    bounds: (box = curve().bbox()) => [axes.map((axis) => box[axis].min), axes.map((axis) => box[axis].max)],
    curvature: () => curve().curvature(number()).k,
    inflections: () => list(curve().inflections()),
    line_crossings: () => list(curve().intersects({ p1: point(), p2: point() })),
    raise: () => controls(curve().raise(), points + 1),
  };
}

/** @type {Record<string, () => unknown>} */
const all = {
  "bezier.any_degree_point": () => {
    const { x, y } = new Bezier(Array.from({ length: number() }, () => point())).get(number());
    return [x, y];
  },
};

/**
 * @param {string} pattern The lab's name, with `*` for the operation.
 * @param {Record<string, () => unknown>} from
 * @param {string} names
 */
function give(pattern, from, names) {
  for (const name of names.split(" ")) all[`bezier.${pattern.replace("*", name)}`] = from[name];
}

// `length` takes no accuracy, so it is not the lab's `cubic_length`.
const both = "point derivative nearest split segment bounds curvature line_crossings";
give("cubic_*", operations(4, ["x", "y"]), `${both} inflections`);
give("quadratic_*", operations(3, ["x", "y"]), `${both} raise`);
give("cubic_*_3d", operations(4, ["x", "y", "z"]), "point derivative nearest split bounds curvature");
give("quadratic_*_3d", operations(3, ["x", "y", "z"]), "point derivative");

await serve("precision=f64 bezier.signed_curvature=true bezier.crossings_on_segment=true", all);
