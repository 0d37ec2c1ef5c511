// The program inside this package, and the conversation with it.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel, Worker, receiveMessageOnPort } from "node:worker_threads";

const here = dirname(fileURLToPath(import.meta.url));
const START_MS = 60_000;

export function program() {
  const system = `${process.platform}-${process.arch}`;
  const path = join(here, "..", "bin", system, process.platform === "win32" ? "driftlab.exe" : "driftlab");
  if (!existsSync(path)) {
    throw new Error(`this driftlab package has no program for ${system}; install one that was built for this system`);
  }
  return path;
}

/** A `driftlab serve`. Node cannot wait for a child process, so a thread talks to it, and we wait for that. */
export class Server {
  #port;
  /** The relay sets this to 1 when it has posted an answer. */
  #signal = new Int32Array(new SharedArrayBuffer(4));

  constructor() {
    const { version } = JSON.parse(readFileSync(join(here, "..", "package.json"), "utf8"));
    const { port1, port2 } = new MessageChannel();
    const workerData = { program: program(), version, env: { ...process.env }, port: port2, signal: this.#signal };
    new Worker(join(here, "relay.js"), { workerData, transferList: [port2], execArgv: [] }).unref();
    this.#port = port1;
    this.#answer(START_MS);
  }

  /**
   * @param {object} request
   * @param {number[]} floats
   */
  ask(request, floats = []) {
    const bytes = new DataView(new ArrayBuffer(8 * floats.length));
    floats.forEach((x, index) => bytes.setFloat64(8 * index, x, true));
    this.#port.postMessage([`${floats.length} ${JSON.stringify(request)}\n`, bytes.buffer]);
    return this.#answer(Infinity);
  }

  /**
   * @param {number} milliseconds
   * @returns {Record<string, any>}
   */
  #answer(milliseconds) {
    while (Atomics.exchange(this.#signal, 0, 0) === 0) {
      if (Atomics.wait(this.#signal, 0, 0, milliseconds) === "timed-out") throw new Error(`${program()} does not start`);
    }
    const answer = JSON.parse(receiveMessageOnPort(this.#port)?.message);
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  }
}
