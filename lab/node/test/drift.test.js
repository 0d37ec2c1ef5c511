// Runs small projects against the installed package. INSTALLED_MODULES is a node_modules with driftlab and vitest.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const modules = process.env.INSTALLED_MODULES ?? assert.fail("set INSTALLED_MODULES");
const scratch = fs.mkdtempSync(join(tmpdir(), "driftlab-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const RUNNERS = { "node:test": ["--test"], vitest: [join(modules, "vitest/vitest.mjs"), "run"] };
const ACCEPT = { DRIFTLAB_ACCEPT: "1" };

/**
 * Makes a project with one test file, in which `G` is 9.81 unless the environment gives another.
 * @param {string} source
 * @param {keyof typeof RUNNERS} runner
 */
function project(source, runner = "node:test") {
  const cwd = fs.mkdtempSync(join(scratch, "project-"));
  const start = `import assert from "node:assert/strict"; import { test } from "${runner}"; import { drift } from "driftlab";
    const G = Number(process.env.G ?? 9.81), later = () => new Promise((done) => setTimeout(done, 200));`;
  fs.symlinkSync(modules, join(cwd, "node_modules"), "junction");
  fs.writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  fs.writeFileSync(join(cwd, "it.test.js"), start + source);
  return {
    /**
     * @param {number} status
     * @param {Record<string, string>} variables
     */
    run(status, variables = {}) {
      const env = { ...process.env, CI: "false", NODE_TEST_CONTEXT: undefined, ...variables };
      const result = spawnSync(process.execPath, [...RUNNERS[runner], "it.test.js"], { cwd, env, encoding: "utf8" });
      assert.equal(result.status, status, result.stdout + result.stderr);
      return result.stdout + result.stderr;
    },
    /** @param {string} name */
    snapshot: (name) => JSON.parse(fs.readFileSync(join(cwd, `snapshots/tests/it.test/${name}.json`), "utf8")),
    hasSnapshots: () => fs.existsSync(join(cwd, "snapshots")),
  };
}

for (const runner of /** @type {const} */ (["node:test", "vitest"])) {
  test(`under ${runner}, drift fails a plain body and async ones that overlap`, () => {
    const { run, snapshot } = project(
      `const fall = (t) => async (lab) => { await later(); lab.metric("depth", G / 2 * t * t); };
      test("plain", () => { drift("plain", (lab) => lab.metric("depth", G / 2)); });
      test("async", async () => { await Promise.all([drift("two", fall(2)), drift("four", fall(4))]); });`,
      runner,
    );
    run(0, ACCEPT);
    assert.deepEqual(["plain", "two", "four"].map((name) => snapshot(name).depth), [4.905, 19.62, 78.48]);
    run(0);
    const printed = run(1, { G: "9.8" });
    for (const part of [/4\.905 -> 4\.9/, /19\.62 -> 19\.6/, /DRIFTLAB_ACCEPT=1.* it\.test\.js/, /report: .*\.html/]) {
      assert.match(printed, part);
    }
  });

  test(`under ${runner}, a test that does not wait for its async body cannot pass a drift`, () => {
    const { run } = project(`test("a", () => { drift("a", async (lab) => { await later(); lab.metric("g", G); }); });`, runner);
    run(0, ACCEPT);
    assert.match(run(1, { G: "9.8" }), /9\.81 -> 9\.8/);
  });
}

test("a body that never ends fails the run", () => {
  assert.match(project(`test("a", () => { drift("a", () => new Promise(() => {})); });`).run(1), /was never checked/);
});

test("values are stored whole, and come back as the same kind", () => {
  const { run, snapshot } = project(`
    class Vector { constructor(x, y) { this.x = x; this.y = y; } }
    class Hidden { _x = G; _y = 1; isHidden = true; get x() { return this._x; } set x(x) { this._x = x; }
      get y() { return this._y; } set y(y) { this._y = y; } }
    const kinds = (x) => [x, [x, 2], new Float32Array([x]), new Vector(x, 1), { at: [x], on: true }, Object.assign(new Hidden(), { x })];
    test("a", () => drift("a", (lab) => {
      lab.metric("odd", [NaN, Infinity, -Infinity, -0, 2n ** 70n, null, "a\u2028b", new Uint8Array([7])]);
      kinds(G).forEach((value, place) => {
        const [anchor, moved] = [lab.anchor("v" + place, value, { abs: 1 }), lab.jitter(value)];
        assert.equal(moved.constructor, value.constructor);
        if (process.env.DRIFTLAB_CALIBRATE) return;
        assert.deepEqual([anchor, value], [kinds(9.81)[place], kinds(G)[place]]);
      });
      lab.metric("ulps", (lab.jitter(3) - 3) * 2 ** 51 + 0.5, { noise_limit: Infinity });
    }));`);
  run(0, ACCEPT);
  const { odd, v2, v5 } = snapshot("a");
  assert.deepEqual([odd, v2, v5], [["NaN", "inf", "-inf", -0, 2 ** 70, null, "a\u2028b", [7]], [[9.81]], [{ x: 9.81, y: 1 }]]);
  run(0, { G: "9.5" });
  assert.match(run(0, { DRIFTLAB_CALIBRATE: "1" }), /ulps 8/);
});

test("misuse throws, names its cause, and accepts nothing", () => {
  const { run, hasSnapshots } = project(`test("a", () => {
    const refuses = (body, words) => assert.throws(() => drift("a", body), words);
    let kept;
    refuses((lab) => { kept = lab; }, /records no value/);
    assert.throws(() => kept.metric("x", 1), /after the body has ended/);
    refuses((lab) => lab.metric("x", { v: undefined }), /x.v. is undefined/);
    refuses((lab) => lab.metric("x", new Map([[1, 2]])), /is a Map/);
    refuses((lab) => lab.metric("x", Promise.resolve(1)), /is a Promise/);
    refuses((lab) => lab.metric("x", 1, { rell: 1 }), /did you mean .rel./);
    refuses((lab) => lab.metric("x", 1, { abs: NaN }), /the rule of .x./);
    refuses((lab) => { lab.metric("x", 1); throw new RangeError("mine"); }, RangeError);
    assert.throws(() => drift("a", { rel: 1 }, () => {}), /the only option/);
  });`);
  run(0, ACCEPT);
  assert.ok(!hasSnapshots());
});

test("two tests cannot share a snapshot, and CI cannot accept", () => {
  const { run, snapshot, hasSnapshots } = project(`for (const x of [1, 2]) test("a", () => drift("a", (lab) => lab.metric("x", x)));`);
  assert.match(run(1, { ...ACCEPT, CI: "true" }), /accepting is refused/);
  assert.ok(!hasSnapshots());
  assert.match(run(1, ACCEPT), /would share the snapshot/);
  assert.equal(snapshot("a").x, 1);
});
