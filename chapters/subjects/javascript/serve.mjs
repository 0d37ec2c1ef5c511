// The line protocol. Copy this file beside your adapter.
import { createInterface } from "node:readline";

/** @type {string[]} */
let words = [];

// These take the next arguments of the request that is being answered.
export const word = () => words.shift() ?? "";
export const number = () => Number(word());
export const numbers = (/** @type {number} */ count) => Array.from({ length: count }, number);

/**
 * Flattens a result. `null` is a miss or a refusal.
 * @param {any} result
 * @returns {string}
 */
function text(result) {
  if (result === null) return "none";
  if (typeof result === "boolean") return result ? "1" : "0";
  if (typeof result !== "object") return String(result);
  return Array.from(result.toArray?.() ?? result, text).join(" ");
}

/**
 * Greets the lab, and answers it until its input ends.
 * @param {string} settings The precision and any promises.
 * @param {Record<string, () => unknown>} operations
 */
export async function serve(settings, operations) {
  console.log("driftlab protocol=1", settings.replace(/\s+/g, " "), ...Object.keys(operations));
  for await (const line of createInterface({ input: process.stdin })) {
    words = line.split(" ");
    try {
      console.log(text(operations[word()]()));
    } catch (error) {
      console.log("error", String(error).replace(/\s+/g, " "));
    }
  }
}
