// matein in WebAssembly: the C interface of ../include/matein.h, for JavaScript.

/**
 * @typedef {object} Question
 * @property {string} position A FEN for the 8×8 board, or an ICN for the infinite one.
 * @property {number} within The most moves that the attacker may make.
 * @property {string[]} [moves] Those played since, such as "e2e4" or "2,2>5,5".
 * @property {"white" | "black"} [attacker] The side to move, unless named.
 * @property {"mate" | "stalemate" | "draw"} [goal]
 * @property {number} [repetition] For the goal draw.
 * @property {boolean} [anyMate] Whether the first mate found will do.
 * @property {boolean} [keys] Whether to list the first moves that win, in place of the line.
 * @property {boolean} [chess960]
 * @property {boolean} [drawClaims] True unless given.
 * @property {number} [maxNodes]
 */

/**
 * @typedef {object} Answer
 * @property {"unknown" | "win" | "win-within" | "none"} verdict
 * @property {"white" | "black"} attacker
 * @property {number | null} moves If the verdict is unknown, those that are refuted so far.
 * @property {"nodes" | "stop" | "capacity" | null} limit Why it is unknown, or the keys are not all.
 * @property {string[]} pv The whole line of a mate.
 * @property {Key[]} keys
 * @property {number} nodes
 * @property {string | null} warning Names the impossible flags that were dropped from a FEN.
 */

/**
 * @typedef {object} Key
 * @property {string} move
 * @property {number} distance
 * @property {string} [step] If it stands for a range of slides: the step between their ends,
 * @property {string} [last] and the last end, if there is one.
 */

/** @typedef {(nodes: number) => boolean} ShouldStop Is asked every thousand nodes or so. */

const PAGE = 1 << 16;
// The header's structs in wasm32, and the buffers that follow them.
const PROBLEM = { at: 0, size: 64 };
const RESULT = 64;
const TEXT = { at: 512, size: 1 << 20 };
const INPUT = { at: TEXT.at + TEXT.size, size: 1 << 20 };
const SCRATCH = INPUT.at + INPUT.size;

export class MateinError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "MateinError";
    /** @type {"argument" | "position" | "memory" | "internal"} */
    this.kind = /** @type {const} */ (["argument", "position", "memory"])[status - 1] ?? "internal";
  }
}

/** @param {string} name @param {unknown} value @param {unknown[]} choices */
function choice(name, value, choices) {
  if (!choices.includes(value)) throw new MateinError(1, `${name} cannot be ${value}`);
  return choices.indexOf(value);
}

/** @param {string} name @param {number} value */
function count(name, value, most = 2 ** 32 - 1) {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new MateinError(1, `${name} cannot be ${value}`);
}

export class Solver {
  #exports;
  #bytes;
  #cache;
  #base;
  #half;
  #host;

  /**
   * @param {BufferSource} wasm The bytes of matein_c.wasm.
   * @param {number} [megabytes] Half is the cache for 8×8, which lasts from call to call.
   */
  static async load(wasm, megabytes = 64) {
    /** @type {{ ask: ShouldStop }} */
    const host = { ask: () => false };
    /** @param {number} _ @param {bigint} nodes */
    const should_stop = (_, nodes) => Number(host.ask(Number(nodes)));
    const { instance } = await WebAssembly.instantiate(wasm, { matein: { should_stop } });
    return new Solver(instance, host, count("megabytes", megabytes, 2000));
  }

  /**
   * @private
   * @param {WebAssembly.Instance} instance
   * @param {{ ask: ShouldStop }} host
   * @param {number} megabytes
   */
  constructor(instance, host, megabytes) {
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.#exports = /** @type {Record<string, (...values: number[]) => number>} */ (
      instance.exports
    );
    this.#host = host;
    this.#half = Math.max(megabytes, 1) << 19;
    this.#base = PAGE * memory.grow(Math.ceil((SCRATCH + 2 * this.#half) / PAGE));
    this.#bytes = new Uint8Array(memory.buffer, this.#base);
    this.#cache = this.#exports.matein_cache_init(this.#base + SCRATCH + this.#half, this.#half);
  }

  /**
   * Blocks until it is done, so a page calls it in a worker.
   * @param {Question} question
   * @param {ShouldStop} [shouldStop]
   * @returns {Answer}
   */
  solve(question, shouldStop = () => false) {
    // Of the two notations, only ICN has commas or tags.
    const board = /[,[]/.test(question.position) ? "plane" : "board";
    const view = new DataView(this.#bytes.buffer, this.#base);
    this.#writeProblem(view, question, board === "board" ? this.#cache : 0);
    // An exception must not unwind through the search, so it stops that and is thrown afterwards.
    /** @type {unknown[]} */
    const thrown = [];
    this.#host.ask = (nodes) => {
      try {
        return shouldStop(nodes);
      } catch (error) {
        return thrown.push(error) > 0;
      }
    };
    const base = this.#base;
    const call = this.#exports[`matein_${question.keys ? "keys" : "solve"}_${board}`];
    const status = call(base, base + SCRATCH, this.#half, base + RESULT, base + TEXT.at, TEXT.size);
    if (thrown.length) throw thrown[0];
    const text = this.#read(TEXT.at);
    if (status) throw new MateinError(status, text);
    /** @param {number} offset */
    const word = (offset) => view.getUint32(RESULT + offset, true);
    if (word(32) >= TEXT.size) throw new MateinError(3, "the answer is longer than 1 MiB");
    const moves = Number(view.getBigInt64(RESULT + 8, true));
    const items = text.split(question.keys ? "\n" : " ").filter(Boolean);
    return {
      verdict: /** @type {const} */ (["unknown", "win", "win-within", "none"])[word(0)],
      attacker: word(4) === 1 ? "white" : "black",
      moves: moves < 0 ? null : moves,
      limit: /** @type {const} */ ([null, "nodes", "stop", "capacity"])[word(16)],
      pv: question.keys ? [] : items,
      keys: question.keys ? items.map(readKey) : [],
      nodes: Number(view.getBigUint64(RESULT + 24, true)),
      warning: this.#read(RESULT + 48) || null,
    };
  }

  /** @param {DataView} view @param {Question} question @param {number} cache */
  #writeProblem(view, question, cache) {
    const [position, moves] = [question.position, (question.moves ?? []).join(" ")];
    const input = new TextEncoder().encode(`${position}\0${moves}\0`);
    if (input.length > INPUT.size) throw new MateinError(1, "the game is longer than 1 MiB");
    if ((position + moves).includes("\0")) throw new MateinError(2, "the game has a zero byte");
    this.#bytes.set(input, INPUT.at);
    this.#bytes.fill(0, PROBLEM.at, TEXT.at + 1);
    const fields = [
      [0, PROBLEM.size],
      [4, this.#base + INPUT.at],
      [8, this.#base + INPUT.at + input.indexOf(0) + 1],
      [12, choice("attacker", question.attacker, [undefined, "white", "black"])],
      [16, count("within", question.within)],
      [20, Number(Boolean(question.anyMate))],
      [32, this.#exports.matein_imported_should_stop()],
      [44, cache],
      [48, choice("goal", question.goal ?? "mate", ["mate", "stalemate", "draw"])],
      [52, count("repetition", question.repetition ?? 0)],
      [56, (question.chess960 ? 1 : 0) + (question.drawClaims === false ? 2 : 0)],
    ];
    for (const [offset, value] of fields) view.setUint32(offset, value, true);
    const nodes = count("maxNodes", question.maxNodes ?? 0, Number.MAX_SAFE_INTEGER);
    view.setBigUint64(24, BigInt(nodes), true);
  }

  /** @param {number} at */
  #read(at) {
    return new TextDecoder().decode(this.#bytes.subarray(at, this.#bytes.indexOf(0, at)));
  }
}

/** @param {string} line @returns {Key} */
function readKey(line) {
  const [move, distance, step, last] = line.split(" ");
  return { move, distance: Number(distance), ...(step && { step }), ...(last && { last }) };
}
