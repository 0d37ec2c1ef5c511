// Turns a value into what the program reads, and its answer into the same kind of value.

const MOST_DEPTH = 32;
const NOT_FINITE = new Map([
  ["NaN", NaN],
  ["inf", Infinity],
  ["-inf", -Infinity],
]);

/**
 * Names the type of a value. Unlike `instanceof`, this works for one from a test runner's sandbox too.
 * @param {unknown} value
 */
const typeOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {unknown} value */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && typeOf(value) !== "DataView");

/**
 * Returns the keys of an object that are recorded. A vector that hides its numbers behind `x` and `y`, as three.js's
 * quaternion does, has those in place of its `_x`, `_y` and `isQuaternion`.
 * @param {any} object
 */
function keysOf(object) {
  const own = Object.keys(object);
  if (own.includes("x") || typeof object.x !== "number") return own;
  const components = ["x", "y", "z", "w"].filter((key) => typeof object[key] === "number");
  return [...new Set([...components, ...own.filter((key) => !/^(_|is[A-Z])/.test(key))])];
}

/**
 * Returns a copy of `value` for JSON, and adds to `floats` the numbers that JSON cannot hold. A whole number is an
 * integer, unless `allFloats` is set.
 * @param {any} value
 * @param {number[]} floats
 * @param {string} path
 * @returns {unknown}
 */
export function encode(value, floats, path, allFloats = false, depth = 0) {
  if (depth > MOST_DEPTH) {
    throw new TypeError(`\`${path}\` holds itself, or is nested more than ${MOST_DEPTH} deep; record its parts`);
  }
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  if (typeof value === "bigint") return { digits: String(value) };
  if (typeof value === "number") {
    const isPlain = Number.isFinite(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0);
    if (isPlain && !allFloats) return value;
    floats.push(value);
    return { shape: [] };
  }
  if (isList(value) && typeOf(value).startsWith("Float")) {
    for (const x of value) floats.push(x);
    return { shape: [value.length], f32: value.BYTES_PER_ELEMENT < 8 };
  }
  if (isList(value)) {
    return Array.from(value, (item) => encode(item, floats, path, allFloats && Array.isArray(value), depth + 1));
  }
  const keys = typeof value === "object" ? keysOf(value) : [];
  // An instance with no keys keeps its state where it cannot be read.
  const isEmpty = typeOf(value) === "Object" && (value.constructor?.name ?? "Object") === "Object";
  if (typeof value?.then === "function" || (keys.length === 0 && !isEmpty)) {
    const what = value === undefined ? "undefined" : `a ${value.constructor?.name ?? typeOf(value)}`;
    throw new TypeError(`\`${path}\` is ${what}, which cannot be recorded; give numbers, arrays or objects of them`);
  }
  return { keys, values: keys.map((key) => encode(value[key], floats, `${path}.${key}`, allFloats, depth + 1)) };
}

/**
 * Returns a value like `own` with the numbers and flags of `stored`, which is JSON, or `undefined` if that has another
 * shape. It leaves `own` as it is.
 * @param {any} own
 * @param {any} stored
 * @returns {any}
 */
export function rebuild(own, stored) {
  if (typeof own === "number") return typeof stored === "number" ? stored : NOT_FINITE.get(stored);
  if (typeof own === "boolean") return typeof stored === "boolean" ? stored : undefined;
  if (own === null || typeof own !== "object") return own;
  if (isList(own)) {
    if (!Array.isArray(stored) || stored.length !== own.length) return undefined;
    const items = Array.from(own, (item, index) => rebuild(item, stored[index]));
    return items.includes(undefined) ? undefined : own.map((/** @type {unknown} */ _, /** @type {number} */ index) => items[index]);
  }
  if (stored === null || typeof stored !== "object" || Array.isArray(stored)) return undefined;
  const copy = typeof own.clone === "function" ? own.clone() : Object.assign(Object.create(Object.getPrototypeOf(own)), own);
  // A field that a rule ignores is not stored.
  for (const key of keysOf(own).filter((key) => Object.hasOwn(stored, key))) {
    const field = rebuild(own[key], stored[key]);
    if (field === undefined) return undefined;
    copy[key] = field;
  }
  return copy;
}
