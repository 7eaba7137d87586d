import { Cursor, array, decoder, encode, encoder, u32 } from "./codec.js";
import { FAILED, INTERNAL, INVALID, NOTHING, SHORT_BUFFER } from "./native.js";

/** @import { Codec } from "./codec.js" */
/** @import { Exports } from "./native.js" */
/** @import { Rulebook } from "./rulebook.js" */
/** @typedef {(c: Exports, buffer: number, capacity: number, size: number) => number} Fill */

// In bytes. Larger arguments and results get memory for the one call.
const STACK = 64 << 10;
const MAX_KEPT_OUTPUT = 4 << 20;

/** An error of the library's. If a callback threw, that is its cause. */
export class ShadowtickError extends Error {
  name = "ShadowtickError";

  /**
   * @param {number} status such as ST.BAD_HANDLE
   * @param {string} message
   * @param {{cause?: unknown}} [options]
   */
  constructor(status, message, options) {
    super(message, options);
    this.status = status;
  }
}

/** Carries calls and their data into one instance of the library. Addresses last until their call ends. */
export class Bridge {
  /** That of the world being made or stepped. @type {Rulebook | undefined} */
  running;

  #c;
  #view;
  // Arguments are stacked, since a callback makes calls inside a call.
  #top = 0;
  #end = 0;
  /** @type {number[]} */
  #blocks = [];
  // One buffer does for all results, since no call that fills one makes a callback.
  #output = { at: 0, size: 0 };
  /** @type {{cause: unknown} | undefined} */
  #thrown;
  /** @type {Error | undefined} */
  #crash;

  /** @param {Exports} c */
  constructor(c) {
    this.#c = c;
    this.#view = new DataView(c.memory.buffer);
  }

  start() {
    this.#c._initialize();
    this.#top = this.#allocate(STACK);
    this.#end = this.#top + STACK;
  }

  /** Any call may grow the memory, and so detach an earlier view of it. @returns {DataView} */
  memory() {
    if (this.#view.buffer.byteLength === 0) this.#view = new DataView(this.#c.memory.buffer);
    return this.#view;
  }

  /** @param {number} size */
  #allocate(size) {
    const at = this.#c.st_alloc(Math.min(size, 2 ** 32 - 1)) >>> 0;
    if (at === 0) throw new ShadowtickError(INVALID, `${size} bytes is more than the library can take at once`);
    return at;
  }

  /** Returns the address of so many bytes, which are not zeroed. @param {number} size */
  room(size) {
    const rounded = Math.ceil(size / 8) * 8;
    if (rounded <= this.#end - this.#top) return (this.#top += rounded) - rounded;
    const at = this.#allocate(size);
    this.#blocks.push(at);
    return at;
  }

  /** @type {(bytes: Uint8Array) => [at: number, size: number]} */
  bytes(bytes) {
    if (!(bytes instanceof Uint8Array)) throw new TypeError(`bytes must be a Uint8Array, but are ${Object.prototype.toString.call(bytes)}`);
    const at = this.room(bytes.length);
    new Uint8Array(this.memory().buffer).set(bytes, at);
    return [at, bytes.length];
  }

  /** @param {string} text */
  text(text) {
    if (typeof text !== "string" || text.includes("\0")) throw new TypeError(`a name or text must be a string with no NUL, but is ${String(text)}`);
    const most = 3 * text.length + 1;
    const at = this.room(most);
    const room = new Uint8Array(this.memory().buffer, at, most);
    room[encoder.encodeInto(text, room).written] = 0;
    return at;
  }

  /** @param {string | object} json text, or what JSON.stringify takes */
  json(json) {
    return this.text(typeof json === "string" ? json : JSON.stringify(json));
  }

  /** @type {(codec: Codec, value: unknown, name: string) => [at: number, size: number]} */
  value(codec, value, name) {
    return this.bytes(encode(codec, value, name));
  }

  /** @type {(codec: Codec, value: unknown, name: string) => number} */
  struct(codec, value, name) {
    return this.value(codec, value, name)[0];
  }

  /** @type {(codec: Codec, items: ArrayLike<unknown>, name: string) => [at: number, count: number]} */
  items(codec, items, name) {
    return [this.struct(array(codec, items.length), items, name), items.length];
  }

  /** @type {<T>(codec: Codec<T>, at: number) => T} */
  read(codec, at) {
    return codec.read(new Cursor(this.memory(), at >>> 0));
  }

  /**
   * Runs use, and frees the addresses that it took.
   * @template T
   * @param {(c: Exports) => T} use
   */
  scope(use) {
    if (this.#crash) throw new ShadowtickError(INTERNAL, "the library has crashed: load it again", { cause: this.#crash });
    const top = this.#top;
    const blocks = this.#blocks.length;
    try {
      return use(this.#c);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) this.#crash = error;
      throw error;
    } finally {
      this.#top = top;
      while (this.#blocks.length > blocks && !this.#crash) this.#c.st_free(this.#blocks.pop() ?? 0);
    }
  }

  /** Throws for an error. @param {number} status */
  check(status) {
    if (status >= 0) return status;
    const message = this.string((c, ...out) => c.st_error_message(...out));
    const thrown = status === FAILED ? this.#thrown : undefined;
    const detail = thrown?.cause instanceof Error ? `: ${thrown.cause.message}` : "";
    throw new ShadowtickError(status, message + detail, thrown);
  }

  /** Makes a call, and returns its status unless that is an error. @param {(c: Exports) => number} call */
  call(call) {
    return this.check(this.scope(call));
  }

  /**
   * Makes a call that has one result, or undefined for ST.NOTHING.
   * @template T
   * @param {Codec<T>} codec
   * @param {(c: Exports, result: number) => number} call
   */
  maybe(codec, call) {
    return this.scope((c) => {
      const at = this.room(codec.size);
      return this.check(call(c, at)) === NOTHING ? undefined : this.read(codec, at);
    });
  }

  /**
   * @template T
   * @param {Codec<T>} codec
   * @param {(c: Exports, result: number) => number} call
   */
  one(codec, call) {
    return /** @type {T} */ (this.maybe(codec, call));
  }

  /**
   * Makes a call that fills a buffer, again if that was short. It gives undefined for ST.NOTHING.
   * @template T
   * @param {Fill} call
   * @param {(from: Cursor, count: number) => T} read
   */
  fill(call, read, itemSize = 1) {
    return this.scope(() => {
      const needed = this.room(4);
      for (let { at, size } = this.#output; ;) {
        const status = this.scope((c) => call(c, at, Math.floor(size / itemSize), needed));
        const count = this.read(u32, needed);
        if (status !== SHORT_BUFFER) return this.check(status) === NOTHING ? undefined : read(new Cursor(this.memory(), at), count);
        size = count * itemSize;
        if (size > MAX_KEPT_OUTPUT) {
          at = this.room(size);
          continue;
        }
        if (this.#output.at !== 0) this.#c.st_free(this.#output.at);
        size = Math.min(2 * size, MAX_KEPT_OUTPUT);
        at = this.#allocate(size);
        this.#output = { at, size };
      }
    });
  }

  /** @type {<T>(codec: Codec<T>, call: Fill) => T[]} */
  list(codec, call) {
    return this.fill(call, (from, count) => array(codec, count).read(from), codec.size) ?? [];
  }

  /** @type {(call: Fill) => Uint8Array} */
  copy(call) {
    return this.fill(call, (from, size) => from.take(size).slice()) ?? new Uint8Array();
  }

  /** @param {Fill} call */
  string(call) {
    return this.fill(call, (from, size) => decoder.decode(from.take(size - 1)));
  }

  /**
   * Runs use, whose calls may call back.
   * @template T
   * @param {Rulebook} rulebook
   * @param {() => T} use
   */
  under(rulebook, use) {
    const outer = this.running;
    this.running = rulebook;
    try {
      return use();
    } finally {
      this.running = outer;
      this.#thrown = undefined;
    }
  }

  /**
   * Answers a callback. An exception that unwound through Go would leave its stacks and locks broken.
   * @param {number} fn
   * @param {any[]} args
   */
  answer(fn, args) {
    try {
      if (!this.running) throw new Error("the library called back outside a step");
      this.running.callbacks[fn - 1](this.running, ...args);
      return 0;
    } catch (cause) {
      if (this.#crash) throw this.#crash;
      this.#thrown = { cause };
      return 1;
    }
  }
}

/** @param {number} milliseconds */
export function nanoseconds(milliseconds) {
  return BigInt(Math.round(milliseconds * 1e6));
}
