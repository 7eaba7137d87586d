import { u64 } from "./codec.js";
import { OK } from "./native.js";
import { Random } from "./random.js";
import { View } from "./view.js";
import { Batch } from "./writer.js";

/** @import { Entity } from "./fixed.js" */
/** @import { Rulebook } from "./rulebook.js" */
/** @import { WindowInfo } from "./structs.js" */

/** One turn of an outside system: a view, and the requests that answer it. */
export class Window extends View {
  /**
   * @param {Rulebook} rulebook
   * @param {bigint} handle
   * @param {WindowInfo} info
   */
  constructor(rulebook, handle, info) {
    super(rulebook, handle);
    this.info = info;
  }

  /**
   * Says what became of the last block's requests.
   * @returns {{skipped: {source: Entity, request: number}[], spawned: {source: Entity, id: Entity}[]}}
   */
  report() {
    const text = this.bridge.string((c, ...out) => c.st_window_report(this.handle, ...out)) ?? "";
    // An id may not fit a number, so it is parsed as a string.
    return JSON.parse(text.replace(/("(?:source|id)":\s*)(\d+)/g, '$1"$2"'), (_, value) => (typeof value === "string" ? BigInt(value) : value));
  }

  /** Starts the stream of the seed, the system, this window and a source. */
  random(source = 0n) {
    return new Random(this.bridge, this.bridge.one(u64, (c, random) => c.st_window_random(this.handle, source, random)));
  }

  /** Gives what was last remembered. If info.broken is set, replace the system's own memory with it. */
  recall() {
    return this.bridge.copy((c, ...out) => c.st_window_recall(this.handle, ...out));
  }

  /** Puts the system's own memory into the state. @param {Uint8Array} memory */
  remember(memory) {
    this.bridge.call((c) => c.st_window_remember(this.handle, ...this.bridge.bytes(memory)));
  }

  /** Opens a batch for a source, which is usually the agent. Batches are issued in order of source. */
  batch(source = 0n) {
    return new Batch(this.rulebook, this.bridge.one(u64, (c, batch) => c.st_batch_open(this.handle, source, batch)));
  }

  /**
   * Ends a window from World.poll, and returns whether it was still wanted.
   * @param {string} [failure] a message to fail the step with
   */
  submit(failure) {
    return this.bridge.call((c) => c.st_window_submit(this.handle, failure === undefined ? 0 : this.bridge.text(failure))) === OK;
  }
}
