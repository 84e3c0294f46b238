// Answers one question after another, and tells the page how far a search has come.

import { Solver } from "../matein.js";

const loading = fetch(new URL("../matein_c.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => Solver.load(bytes));

/** @param {MessageEvent<import("../matein.js").Question>} event */
self.onmessage = async ({ data }) => {
  let due = 0;
  /** @param {number} nodes */
  const report = (nodes) => {
    if (Date.now() >= due) {
      due = Date.now() + 200;
      postMessage({ nodes });
    }
    return false;
  };
  try {
    postMessage({ answer: (await loading).solve(data, report) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
