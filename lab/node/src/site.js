// Finds the test file that calls `drift`, which decides where the snapshot is.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * Returns the files on the stack, from the one that called `entry` outwards.
 * @param {Function} entry
 */
function callers(entry) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = { stack: /** @type {NodeJS.CallSite[]} */ ([]) };
  try {
    Object.assign(Error, { prepareStackTrace: (/** @type {Error} */ _, /** @type {unknown} */ sites) => sites, stackTraceLimit: 50 });
    Error.captureStackTrace(holder, entry);
    const names = holder.stack.map((site) => site.getFileName() ?? "");
    return names.map((name) => (name.startsWith("file:") ? fileURLToPath(name) : name)).filter(isAbsolute);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/**
 * Returns vitest's state, if it is the runner. Importing vitest would fail under any other.
 * @returns {{ filepath?: string, current?: { context?: { onTestFinished(hook: () => unknown): void } } } | undefined}
 */
export const vitest = () => Reflect.get(globalThis, "__vitest_worker__");

/**
 * Returns the test file's package, its path there without the extension, and the command that runs it.
 * @param {Function} entry
 */
export function site(entry) {
  // The runners know the file even if `drift` is called by a helper that several test files share.
  const ofNode = process.env.NODE_TEST_CONTEXT ? process.argv[1] : undefined;
  const own = () => callers(entry).filter((file) => !file.split(sep).includes("node_modules"));
  const path = vitest()?.filepath ?? ofNode ?? own().at(-1);
  if (path === undefined) throw new Error("cannot tell which file this test is in; call `drift` from a test file");
  let root = dirname(path);
  while (!existsSync(join(root, "package.json")) && dirname(root) !== root) root = dirname(root);
  if (dirname(root) === root) root = process.cwd();
  const file = relative(root, path).replaceAll(sep, "/").replace(/\.[cm]?[jt]sx?$/, "");
  const runner = vitest() ? ["npx", "vitest", "run"] : ["node", "--test"];
  return { root, file, command: [...runner, relative(process.cwd(), path).replaceAll(sep, "/")] };
}
