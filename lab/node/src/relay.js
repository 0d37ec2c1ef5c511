// The thread that passes each request to the program, and its answer back.

import { spawn } from "node:child_process";
import { workerData } from "node:worker_threads";

const { program, version, env, port, signal } = workerData;
const child = spawn(program, ["serve", version], { env, windowsHide: true });
/** @type {string[]} */
const parts = [];
let [isAsked, hasStopped, complaint] = [true, false, ""];

/** @param {string} line */
function answer(line) {
  if (!isAsked) return;
  isAsked = false;
  port.postMessage(line);
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
}

function stopped() {
  hasStopped = true;
  answer(JSON.stringify({ error: `${program} has stopped, so the test was not checked. ${complaint}` }));
}

// Node's `readline` would also end a line at U+2028, which a text may hold.
child.stdout.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
  parts.push(text);
  if (text.endsWith("\n")) answer(parts.splice(0).join(""));
});
child.stderr.on("data", (text) => (complaint += text));
for (const source of [child, child.stdin]) source.on("error", (error) => (complaint += error.message));
child.on("close", stopped);
port.on("message", (/** @type {[string, ArrayBuffer]} */ [line, floats]) => {
  isAsked = true;
  if (hasStopped) stopped();
  else child.stdin.write(Buffer.concat([Buffer.from(line), Buffer.from(floats)]));
});
