// What a body is given.

import { encode, rebuild } from "./values.js";

/** @import { Lab, Rules } from "./api.js" */
/** @import { Server } from "./program.js" */

/** The program is asked about each rule only once. */
const validRules = new Set();

/**
 * Starts one run of a body. `end` returns the program's next answer.
 * @param {Server} server
 * @param {{ anchors: Record<string, unknown[]> | null, moves: boolean }} run
 */
export function startRun(server, { anchors, moves }) {
  /** @type {unknown[]} */
  const calls = [];
  /** @type {number[]} */
  const floats = [];
  /** @type {Map<string, number>} */
  const counts = new Map();
  const stored = new Map(Object.entries(anchors ?? {}));
  let hasEnded = false;

  /**
   * Returns how many values of this name came before.
   * @param {string} verb
   * @param {string} name
   * @param {unknown} value
   * @param {Rules} rules
   */
  function record(verb, name, value, rules = {}) {
    if (typeof name !== "string") throw new TypeError(`the name comes first, and must be a text; it is a ${typeof name}`);
    if (hasEnded) throw new Error(`\`${name}\` comes after the body has ended, so it is not checked; await it in the body`);
    // JSON would write `null` for a number that is not finite.
    const text = JSON.stringify(rules, (_, x) =>
      typeof x === "number" && !Number.isFinite(x) ? String(x).replace("Infinity", "inf") : x,
    );
    const rule = text === "{}" ? null : JSON.parse(text);
    if (rule !== null && !validRules.has(text)) {
      server.ask({ rule: [name, rule] });
      validRules.add(text);
    }
    const before = floats.length;
    try {
      calls.push([verb, name, encode(value, floats, name), rule]);
    } catch (error) {
      floats.length = before;
      throw error;
    }
    const index = counts.get(name) ?? 0;
    if (verb !== "rule") counts.set(name, index + 1);
    return index;
  }

  /** @type {Lab} */
  const lab = {
    metric: (name, value, rules) => void record("metric", name, value, rules),
    sample: (name, value, rules) => void record("sample", name, value, rules),
    rule: (key, rules) => void record("rule", key, null, rules),
    anchor(name, value, rules) {
      const index = record("anchor", name, value, rules);
      const items = stored.get(name) ?? [];
      return index < items.length ? (rebuild(value, items[index]) ?? value) : value;
    },
    jitter(value) {
      /** @type {number[]} */
      const inputs = [];
      const jitter = encode(value, inputs, "the input", true);
      return moves && !hasEnded ? rebuild(value, server.ask({ jitter }, inputs).value) : value;
    },
  };

  /** @param {string} [failed] Why the body failed, if it did. */
  function end(failed) {
    hasEnded = true;
    return failed === undefined ? server.ask({ ended: calls }, floats) : server.ask({ failed });
  }
  return { lab, end };
}
