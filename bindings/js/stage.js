import { nanoseconds } from "./bridge.js";
import { CUE_PREDICTED, VALUE_REMOVED } from "./native.js";
import * as structs from "./structs.js";
import { View } from "./view.js";

/** @import { Rulebook } from "./rulebook.js" */

/** What a renderer sees of a world. */
export class Stage {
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
  }

  destroy() {
    this.#bridge.call((c) => c.st_stage_destroy(this.handle));
  }

  /** Starts a frame, whose view lasts until the next. @param {number} nowMs as requestAnimationFrame gives it */
  frame(nowMs) {
    const frame = this.#bridge.one(structs.frame, (c, frame) => c.st_stage_frame(this.handle, nanoseconds(nowMs), frame));
    return { ...frame, view: new View(this.#rulebook, frame.view) };
  }

  /** Makes the next frame show the latest tick at once. */
  cut() {
    this.#bridge.call((c) => c.st_stage_cut(this.handle));
  }

  /** Lists where to draw every body in this frame. */
  transforms() {
    return this.#bridge.list(structs.transform, (c, ...out) => c.st_stage_transforms(this.handle, ...out));
  }

  /** Lists the physics events since the last frame. */
  contacts() {
    return this.#bridge.list(structs.contact, (c, ...out) => c.st_stage_contacts(this.handle, ...out));
  }

  /** Asks for the events of a value, or with no name for those of entities coming and going. @param {string} [name] */
  watch(name) {
    this.#bridge.call((c) => c.st_stage_watch(this.handle, name === undefined ? 0 : this.#bridge.text(name)));
  }

  /** Takes the events of the frames so far. @returns {Generator<structs.StageEvent, void>} */
  *events() {
    for (let event; (event = this.#event());) yield event;
  }

  #event() {
    const b = this.#bridge;
    return b.scope(() => {
      const at = b.room(structs.event.size);
      return b.fill((c, ...out) => c.st_stage_event(this.handle, at, ...out), (from, size) => {
        const event = b.read(structs.event, at);
        if (size > 0 && event.kind !== VALUE_REMOVED) {
          event.value = this.#rulebook.codec(event.kind >= CUE_PREDICTED ? "cue" : "value", event.name).read(from);
        }
        return event;
      });
    });
  }
}
