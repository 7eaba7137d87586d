import { ShadowtickError, nanoseconds } from "./bridge.js";
import { u64 } from "./codec.js";
import { BAD_HANDLE, FAILED, SERVE } from "./native.js";
import { Stage } from "./stage.js";
import * as structs from "./structs.js";
import { View } from "./view.js";
import { Window } from "./window.js";

/** @import { Fixed } from "./fixed.js" */
/** @import { Exports } from "./native.js" */
/** @import { Description, Rulebook, Serve } from "./rulebook.js" */

/** One running simulation. Stepping serves the systems that were defined with a function. */
export class World {
  #rulebook;
  #bridge;

  /**
   * @param {Rulebook} rulebook
   * @param {bigint} handle
   */
  constructor(rulebook, handle) {
    this.#rulebook = rulebook;
    this.#bridge = rulebook.bridge;
    this.handle = handle;
    rulebook.learn(this);
  }

  /** Also destroys its views, windows and stages. */
  destroy() {
    this.#bridge.call((c) => c.st_world_destroy(this.handle));
  }

  progress() {
    return this.#bridge.one(structs.progress, (c, progress) => c.st_world_progress(this.handle, progress));
  }

  get tick() {
    return this.progress().tick;
  }

  get hash() {
    return this.progress().hash;
  }

  /** @returns {Description} */
  describe() {
    return JSON.parse(this.#bridge.string((c, ...out) => c.st_world_describe(this.handle, ...out)) ?? "");
  }

  /**
   * Sets what a player holds, until it is set again.
   * @param {number} player
   * @param {Partial<structs.Held>} held
   */
  hold(player, held) {
    this.#bridge.call((c) => c.st_world_hold(this.handle, player, this.#bridge.struct(structs.held, held, "what is held")));
  }

  /**
   * Queues a player's command, which the next step delivers once.
   * @param {number} player
   * @param {string} command
   * @param {unknown} [value]
   */
  order(player, command, value) {
    const b = this.#bridge;
    const codec = this.#rulebook.codec("command", command);
    b.call((c) => c.st_world_order(this.handle, player, b.text(command), ...b.value(codec, value, command)));
  }

  /** @type {(player: number, command: string, json: string | object) => void} */
  orderJSON(player, command, json) {
    const b = this.#bridge;
    b.call((c) => c.st_world_order_json(this.handle, player, b.text(command), b.json(json)));
  }

  /**
   * Steps up to a tick.
   * @param {number} tick
   * @returns {number} ST.OK; ST.SERVE if it stopped for a window that you, or a promise, have yet to answer; or
   * ST.NOTHING at the end of a replay
   */
  stepTo(tick) {
    return drive(this.#rulebook, () => this, (c) => c.st_world_step_to(this.handle, BigInt(tick)));
  }

  /**
   * Takes the steps that are due after so much more time. Call it in each frame.
   * @param {number} elapsedMs
   * @returns {number} what stepTo does, or ST.STALLED while a Go system is late
   */
  advance(elapsedMs) {
    return drive(this.#rulebook, () => this, (c, again) => c.st_world_advance(this.handle, again ? 0n : nanoseconds(elapsedMs)));
  }

  /** Sets how fast time passes for advance. 0n pauses. @param {Fixed} scale */
  scale(scale) {
    this.#bridge.call((c) => c.st_world_scale(this.handle, scale));
  }

  /** @param {number} tick */
  rollback(tick) {
    this.#bridge.call((c) => c.st_world_rollback(this.handle, BigInt(tick)));
  }

  /** Saves a tick in the history, by default the latest. */
  save(tick = -1) {
    return this.#bridge.copy((c, ...out) => c.st_world_save(this.handle, BigInt(tick), ...out));
  }

  /** @param {Uint8Array} save */
  load(save) {
    this.#bridge.call((c) => c.st_world_load(this.handle, ...this.#bridge.bytes(save)));
  }

  startRecording() {
    this.#bridge.call((c) => c.st_record_start(this.handle));
  }

  /** Returns the replay, for Game.openReplay. */
  finishRecording() {
    return this.#bridge.copy((c, ...out) => c.st_record_finish(this.handle, ...out));
  }

  /** In a replay, goes to the last keyframe at or before a tick. @param {number} tick */
  rewind(tick) {
    this.#bridge.call((c) => c.st_replay_rewind(this.handle, BigInt(tick)));
  }

  /** Pins a tick in the history until the view is released. -1 is the latest, and -2 the one before. */
  pin(tick = -1) {
    return new View(this.#rulebook, this.#bridge.one(u64, (c, view) => c.st_world_pin(this.handle, BigInt(tick), view)));
  }

  /**
   * Pins a tick for the length of a function, and returns its result.
   * @template T
   * @param {(view: View) => T} read
   */
  read(read, tick = -1) {
    const view = this.pin(tick);
    try {
      return read(view);
    } finally {
      view.release();
    }
  }

  /** Takes the open window of a system that was defined without a function. Submit it. @param {string} system */
  poll(system) {
    const b = this.#bridge;
    return b.scope(() => {
      const info = b.room(structs.windowInfo.size);
      const handle = b.maybe(u64, (c, window) => c.st_window_poll(this.handle, b.text(system), 0, window, info));
      return handle === undefined ? undefined : new Window(this.#rulebook, handle, b.read(structs.windowInfo, info));
    });
  }

  createStage() {
    return new Stage(this.#rulebook, this.#bridge.one(u64, (c, stage) => c.st_stage_create(this.handle, stage)));
  }
}

/**
 * Makes a call that steps, and again for as long as it stops for a window that a function can take.
 * @param {Rulebook} rulebook
 * @param {() => World | undefined} world
 * @param {(c: Exports, again: boolean) => number} step
 */
export function drive(rulebook, world, step) {
  const b = rulebook.bridge;
  for (let again = false; ; again = true) {
    const status = b.under(rulebook, () => b.call((c) => step(c, again)));
    if (status !== SERVE) return status;
    let served = false;
    for (const [name, serve] of rulebook.systems) {
      const window = world()?.poll(name);
      if (window) answer(window, serve);
      served ||= window !== undefined;
    }
    if (!served) return status;
  }
}

/** @type {(window: Window, serve: Serve) => void} */
function answer(window, serve) {
  /** @param {unknown} error */
  const fail = (error) => submitLate(window, String(error).replaceAll("\0", " "));
  let result;
  try {
    result = serve(window);
  } catch (error) {
    fail(error);
    throw error;
  }
  if (result instanceof Promise) result.then(() => submitLate(window), fail);
  else window.submit();
}

/**
 * Submits where there is no caller to tell. A step reports any failure, unless the world has gone.
 * @type {(window: Window, failure?: string) => void}
 */
function submitLate(window, failure) {
  try {
    window.submit(failure);
  } catch (error) {
    if (!(error instanceof ShadowtickError && (error.status === BAD_HANDLE || error.status === FAILED))) throw error;
  }
}
