import { Bridge } from "./bridge.js";
import { fixed, u64, vec } from "./codec.js";
import { Game } from "./game.js";
import { ABI_MAJOR, ABI_MINOR } from "./native.js";
import { Random } from "./random.js";
import * as structs from "./structs.js";
import { wasi } from "./wasi.js";

/** @import { Fixed, Vec } from "./fixed.js" */
/** @import { Exports, Imports } from "./native.js" */
/** @typedef {BufferSource | Response | WebAssembly.Module} Source */

/**
 * Starts an instance of shadowtick.wasm, as in load(fetch(url)) or load(readFile(path)).
 * @param {Source | Promise<Source>} source
 */
export async function load(source) {
  const module = await compile(await source);
  /** @type {(fn: number, user: number, ...args: unknown[]) => number} */
  const answer = (fn, _user, ...args) => bridge.answer(fn, args);
  /** @type {Imports} */
  const shadowtick = { st_ticklite_fn: answer, st_handler_fn: answer, st_setup_fn: answer };
  const system = wasi(module, () => bridge.memory(), (line) => console.error(line));
  const instance = await WebAssembly.instantiate(module, { shadowtick, wasi_snapshot_preview1: system });
  const c = /** @type {Exports} */ (instance.exports);
  if (!c.st_abi_version || !c._initialize) throw new Error("this is not Shadowtick: build cmd/libshadowtick for wasip1, with -buildmode=c-shared");
  /** @type {Bridge} */
  const bridge = new Bridge(c);
  bridge.start();
  const [major, minor] = [c.st_abi_version() >>> 16, c.st_abi_version() & 0xffff];
  if (major !== ABI_MAJOR || minor < ABI_MINOR) {
    throw new Error(`the library has version ${major}.${minor}, and this module needs ${ABI_MAJOR}.${ABI_MINOR}: build both from one source`);
  }
  return new Library(bridge);
}

/** @type {(source: Source) => Promise<WebAssembly.Module>} */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (!("arrayBuffer" in source)) return WebAssembly.compile(source);
  const response = /** @type {Response} */ (source);
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: the status is ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** One instance of the library. Its arithmetic gives the same bits everywhere, which Math does not. */
export class Library {
  #bridge;

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.#bridge = bridge;
  }

  createGame() {
    return new Game(this.#bridge);
  }

  /** Destroys every game, world and session. The library can then be used afresh. */
  shutdown() {
    this.#bridge.call((c) => c.st_shutdown());
  }

  /** Takes the warnings that the library has logged. @returns {Generator<string, void>} */
  *warnings() {
    for (let text; (text = this.#bridge.string((c, ...out) => c.st_next_warning(...out))) !== undefined;) yield text;
  }

  /** The size of the instance's memory, which never shrinks. */
  get memoryBytes() {
    return this.#bridge.memory().byteLength;
  }

  /**
   * Makes a shape with the defaults filled in. A circle takes a radius; a box its full size as the one point; a capsule
   * two points and a radius; a segment two points; and a polygon 3 to 8.
   * @param {number} kind
   * @param {{points?: Vec[], radius?: Fixed}} size
   */
  shape(kind, { points = [], radius = 0n }) {
    const b = this.#bridge;
    return b.one(structs.shape, (c, shape) => c.st_shape_make(kind, ...b.items(vec, points, "points"), radius, shape));
  }

  /**
   * Starts the stream of a seed, a tick and a stable id.
   * @param {bigint} seed
   */
  random(seed, tick = 0, id = 0n) {
    return new Random(this.#bridge, this.#bridge.one(u64, (c, random) => c.st_random_start(seed, BigInt(tick), id, random)));
  }

  /** Reads decimal text exactly. @param {string} text */
  parse(text) {
    return this.#bridge.one(fixed, (c, value) => c.st_fixed_parse(this.#bridge.text(text), value));
  }

  /** Gives the shortest text that reads back the same. @param {Fixed} value */
  format(value) {
    return this.#bridge.string((c, ...out) => c.st_fixed_format(value, ...out)) ?? "";
  }

  /** @type {(numerator: bigint, denominator: bigint) => Fixed} */
  ratio(numerator, denominator) {
    return this.#bridge.scope((c) => c.st_fixed_ratio(numerator, denominator));
  }

  /** @type {(a: Fixed, b: Fixed) => Fixed} */
  mul(a, b) {
    return this.#bridge.scope((c) => c.st_fixed_mul(a, b));
  }

  /** @type {(a: Fixed, b: Fixed) => Fixed} */
  div(a, b) {
    return this.#bridge.scope((c) => c.st_fixed_div(a, b));
  }

  /** @type {(a: Fixed) => Fixed} */
  sqrt(a) {
    return this.#bridge.scope((c) => c.st_fixed_sqrt(a));
  }

  /** @type {(radians: Fixed) => Fixed} */
  sin(radians) {
    return this.#bridge.scope((c) => c.st_fixed_sin(radians));
  }

  /** @type {(radians: Fixed) => Fixed} */
  cos(radians) {
    return this.#bridge.scope((c) => c.st_fixed_cos(radians));
  }

  /** @type {(y: Fixed, x: Fixed) => Fixed} */
  atan2(y, x) {
    return this.#bridge.scope((c) => c.st_fixed_atan2(y, x));
  }

  /** @type {(a: Fixed) => Fixed} */
  exp(a) {
    return this.#bridge.scope((c) => c.st_fixed_exp(a));
  }

  /** @type {(a: Fixed) => Fixed} */
  log(a) {
    return this.#bridge.scope((c) => c.st_fixed_log(a));
  }

  /** @type {(a: Fixed, b: Fixed) => Fixed} */
  pow(a, b) {
    return this.#bridge.scope((c) => c.st_fixed_pow(a, b));
  }

  /** @type {(x: Fixed, y: Fixed) => Fixed} */
  hypot(x, y) {
    return this.#bridge.scope((c) => c.st_fixed_hypot(x, y));
  }
}
