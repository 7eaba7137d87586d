// Runs a function as an outside system, over version 1 of the process protocol.
// shadowtick.d.mts describes the API.

import { inspect } from "node:util";

/** @import * as api from "./shadowtick.d.mts" */

const PROTOCOL = 1;

// Standard output is the protocol's from the moment of import, as other modules
// may print while they load.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** @param {object} message */
function encode(message) {
  return JSON.stringify(message, (key, value) => {
    // JSON.stringify would quietly make it null.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`${value} at key "${key}" cannot be sent: use a finite number`);
    }
    return value;
  }) + "\n";
}

/** @implements {api.Batch} */
class Batch {
  /** @type {object[]} */
  requests = [];

  /** @param {api.Id} source */
  constructor(source) { this.source = source; }

  /** @type {api.Batch["request"]} */
  request(request) { this.requests.push(request); return this; }
  /** @type {api.Batch["set"]} */
  set(attribute, value, entity) { return this.request({ op: "set", entity, attribute, value }); }
  /** @type {api.Batch["add"]} */
  add(attribute, value, entity) { return this.request({ op: "add", entity, attribute, value }); }
  /** @type {api.Batch["require"]} */
  require(attribute, value, entity) { return this.request({ op: "require", entity, attribute, value }); }
  /** @type {api.Batch["requireAlive"]} */
  requireAlive(entity) { return this.request({ op: "require_alive", entity }); }
  /** @type {api.Batch["setGlobal"]} */
  setGlobal(global, value) { return this.request({ op: "set", global, value }); }
  /** @type {api.Batch["addGlobal"]} */
  addGlobal(global, value) { return this.request({ op: "add", global, value }); }
  /** @type {api.Batch["setPosition"]} */
  setPosition(value, entity) { return this.request({ op: "set_position", entity, value }); }
  /** @type {api.Batch["setVelocity"]} */
  setVelocity(value, entity) { return this.request({ op: "set_velocity", entity, value }); }
  /** @type {api.Batch["applyImpulse"]} */
  applyImpulse(value, entity) { return this.request({ op: "apply_impulse", entity, value }); }
  /** @type {api.Batch["despawn"]} */
  despawn(entity) { return this.request({ op: "despawn", entity }); }

  /** @type {api.Batch["spawn"]} */
  spawn({ body, attributes } = {}) {
    const as = `$${this.requests.length}`;
    this.request({ op: "spawn", as, body, attributes });
    return as;
  }
}

/** Yields the host's messages. readline would also end a line at U+2028, in a string. */
async function* messages() {
  let start = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = chunk.split("\n");
    lines[0] = start + lines[0];
    start = lines.pop();
    for (const line of lines) {
      if (line.trim()) yield JSON.parse(line);
    }
  }
}

class Session {
  /** @type {unknown} */
  memory = null;
  abort = new AbortController();
  /** @type {(answers: api.Answer[]) => void} */
  answered = () => {};

  /** @param {api.Think} think */
  async listen(think) {
    for await (const message of messages()) {
      switch (message.type) {
        case "window":
          // Not awaited: its answers and its cancellation come through this loop.
          this.run(think, message).catch(fail);
          break;
        case "answers":
          this.answered(message.answers);
          break;
        case "cancel":
          this.abort.abort();
          break;
      }
    }
  }

  /**
   * @param {api.Think} think
   * @param {api.Observation & {snapshot?: unknown}} message
   */
  async run(think, { snapshot = this.memory, ...seen }) {
    const { signal } = (this.abort = new AbortController());
    /** @type {Batch[]} */
    const batches = [];
    // The host takes one query message at a time.
    /** @type {Promise<api.Answer[]>} */
    let asking = Promise.resolve([]);
    let open = true;
    const checkOpen = () => {
      if (!open) throw new Error(`the window at tick ${seen.tick} is closed: await all its work before returning`);
    };

    /** @type {api.Window} */
    const w = {
      ...seen,
      signal,
      memory: snapshot,
      batch(source = "none") {
        checkOpen();
        const batch = new Batch(source);
        batches.push(batch);
        return batch;
      },
      query: async (queries) => {
        checkOpen();
        if (queries.length === 0) return [];
        const line = encode({ type: "query", queries });
        return (asking = asking.then(() => new Promise((resolve) => {
          this.answered = resolve;
          write(line);
        })));
      },
    };
    try {
      await think(w);
    } catch (error) {
      if (!(signal.aborted && error instanceof Error && error.name === "AbortError")) throw error;
    }
    open = false;
    await asking;

    this.memory = JSON.parse(JSON.stringify(w.memory ?? null)); // as it would be after a load
    write(encode({
      type: "done",
      tick: seen.tick,
      batches: signal.aborted ? [] : batches.filter((batch) => batch.requests.length > 0),
      snapshot: snapshot === null && this.memory === null ? undefined : this.memory,
    }));
  }
}

/** @param {unknown} error */
function fail(error) {
  // The stack goes first, as the host kills a program that reports an error.
  process.stderr.write(`${inspect(error)}\n`, () => {
    write(encode({ type: "error", message: String(error) }), () => process.exit(1));
  });
}

/** @type {typeof api.serve} */
export function serve(observe, think) {
  write(encode({ type: "hello", protocol: PROTOCOL, observe }));
  // The AI's own timers must not keep the program alive.
  new Session().listen(think).then(() => process.exit(), fail);
}
