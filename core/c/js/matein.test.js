import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Solver } from "./matein.js";

const WASM = new URL("matein_c.wasm", import.meta.url);
const INITIAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const solver = await Solver.load(readFileSync(WASM));

const brief = (question) => {
  const { verdict, attacker, moves } = solver.solve(question);
  return `${verdict} ${attacker} ${moves}`;
};

test("every known case on the plane has its answer", () => {
  const cases = readFileSync(new URL("../../../tests/cases/plane.tsv", import.meta.url), "utf8");
  for (const row of cases.trim().split("\n").slice(1)) {
    const [position, side, within, answer] = row.split("\t");
    const attacker = side === "w" ? "white" : "black";
    const expected = answer === "-" ? `none ${attacker} ${within}` : `win ${attacker} ${answer}`;
    assert.equal(brief({ position, attacker, within: Number(within) }), expected, position);
  }
});

test("the 8×8 board has lines, keys, moves and a cache", () => {
  const position = "k7/8/2K5/8/8/8/8/7R w - -";
  assert.equal(solver.solve({ position, within: 5 }).pv.length, 3);
  const { keys } = solver.solve({ position, within: 2, keys: true });
  assert.deepEqual(keys.map((key) => key.move).sort(), ["c6b6", "c6c7"]);
  assert.equal(
    brief({ position: INITIAL, moves: ["f2f3", "e7e5", "g2g4"], within: 1 }),
    "win black 1",
  );
  const [first, again] = [0, 1].map(() => solver.solve({ position: INITIAL, within: 5 }).nodes);
  assert.ok(again < first / 10);
});

test("errors name their cause, and dropped flags are told", () => {
  assert.throws(() => solver.solve({ position: "k7/9 w - -", within: 1 }), { kind: "position" });
  assert.throws(() => solver.solve({ position: INITIAL, within: -1 }), { kind: "argument" });
  const position = "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1";
  assert.match(solver.solve({ position, within: 1 }).warning, /dropped/);
  assert.equal(brief({ position, within: 1, chess960: true }), "win white 1");
});

test("a limit or an exception ends a search, and the solver lives on", () => {
  const question = { position: INITIAL, within: 30 };
  assert.equal(solver.solve({ ...question, maxNodes: 5000 }).limit, "nodes");
  assert.throws(() => solver.solve(question, () => assert.fail("mine")), /mine/);
  assert.equal(brief({ position: INITIAL, within: 2 }), "none white 2");
});

test("a worker is stopped through shared memory, and tells what it has proven", async () => {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const source = `
    const { parentPort, workerData: { flag, module, wasm, position } } = require("node:worker_threads");
    import(module).then(({ Solver }) => Solver.load(wasm)).then((solver) => {
      const shouldStop = (nodes) => (nodes > 1e5 && parentPort.postMessage(null), Atomics.load(flag, 0));
      parentPort.postMessage(solver.solve({ position, within: 30 }, shouldStop));
    });`;
  const module = new URL("matein.js", import.meta.url).href;
  const workerData = { flag, module, wasm: readFileSync(WASM), position: INITIAL };
  const worker = new Worker(source, { eval: true, workerData });
  const answered = new Promise((resolve) => worker.on("message", (it) => it && resolve(it)));
  await once(worker, "message");
  Atomics.store(flag, 0, 1);
  const { verdict, limit, moves } = await answered;
  assert.deepEqual([verdict, limit], ["unknown", "stop"]);
  assert.ok(moves >= 3);
});
