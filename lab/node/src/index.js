// `drift`. The program says how often a body runs, and what the verdict is.

import { startRun } from "./lab.js";
import { Server } from "./program.js";
import { site, vitest } from "./site.js";

/** @import { Lab, Options } from "./api.js" */
/** @typedef {(lab: Lab) => any} Body */

/**
 * A server judges one test at a time, so async tests that overlap each take their own.
 * @type {Server[]}
 */
const idle = [];
/** The snapshots that this process has used. */
const claimed = new Set();
/** The names of the async bodies that have no verdict yet. */
const pending = new Set();

process.on("exit", () => {
  for (const { name } of pending) {
    console.error(`driftlab: "${name}" was never checked; return or await what \`drift\` returns`);
    process.exitCode = 1;
  }
});

/**
 * @param {string} name
 * @param {Options | Body} options
 * @param {Body} [body]
 * @returns {Promise<void> | void}
 */
export function drift(name, options, body) {
  if (typeof options === "function" && body === undefined) [options, body] = [{}, options];
  if (typeof name !== "string" || typeof options !== "object" || typeof body !== "function") {
    throw new TypeError("`drift` takes a name, then any options, and then a function");
  }
  const { precision = "f64", ...others } = options;
  if (!["f32", "f64"].includes(precision) || Object.keys(others).length > 0) {
    throw new TypeError(`the only option is \`precision\`, "f32" or "f64"; "${name}" has ${JSON.stringify(options)}`);
  }
  const steps = judge({ ...site(drift), name, precision }, body);
  const first = steps.next();
  return first.done ? undefined : watched(name, finish(steps, first.value));
}

/**
 * Runs the body as often as the program asks. It yields only the promises that the body returns, so a plain body is
 * judged at once, and cannot pass because nobody waited for it.
 * @param {{ root: string, file: string, name: string, precision: string }} test
 * @param {Body} body
 * @returns {Generator<PromiseLike<unknown>, void, void>}
 */
function* judge(test, body) {
  const key = JSON.stringify([test.root, test.file, test.name]);
  if (claimed.has(key)) throw new Error(`two tests would share the snapshot "${test.name}"; give each its own name`);
  const server = idle.pop() ?? new Server();
  let answer = server.ask({ test });
  claimed.add(key);
  const thrown = [];
  for (let isFirst = true; "run" in answer; isFirst = false) {
    const { lab, end } = startRun(server, answer.run);
    let failed;
    try {
      const result = body(lab);
      if (typeof result?.then === "function") yield result;
    } catch (error) {
      if (isFirst) thrown.push(error);
      failed = Buffer.from(String(error)).toString();
    }
    answer = end(failed);
  }
  idle.push(server);
  if ("fail" in answer) {
    // A runner may try a test again that has failed.
    claimed.delete(key);
    throw thrown.length > 0 ? thrown[0] : new Error(answer.fail);
  }
  if (answer.pass || answer.skip) console.log(answer.pass || answer.skip);
}

/**
 * @param {ReturnType<typeof judge>} steps
 * @param {PromiseLike<unknown>} first
 */
async function finish(steps, first) {
  /** @type {ReturnType<typeof steps.next>} */
  let step = { value: first };
  while (!step.done) {
    step = await step.value.then(
      () => steps.next(),
      (error) => steps.throw(error),
    );
  }
}

/**
 * Keeps the run from ending well before the verdict is in. If the test has not waited for it, a drift is an unhandled
 * rejection, which fails the run.
 * @param {string} name
 * @param {Promise<void>} verdict
 */
function watched(name, verdict) {
  const entry = { name };
  pending.add(entry);
  vitest()?.current?.context?.onTestFinished(() => verdict.catch(() => {}));
  return verdict.finally(() => pending.delete(entry));
}
