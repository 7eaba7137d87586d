import { codecOf } from "./codec.js";

/** @import { Bridge } from "./bridge.js" */
/** @import { Codec, Schema } from "./codec.js" */
/** @import { Window } from "./window.js" */

/** @typedef {{name: string, type?: string, schema: Schema}[]} Definitions */
/**
 * @typedef {{attributes: Definitions, globals: Definitions, tags: Definitions, links: Definitions, parents: Definitions,
 *   ticklites: Definitions, commands: Definitions, cues: Definitions,
 *   systems: {name: string, width: number, lag: number, offset: number, owned: boolean, polled: boolean}[]}} Description
 */
/** @typedef {(rulebook: Rulebook, ...args: any[]) => void} Callback */
/** Answers one window, which is submitted when it returns or its promise settles. @typedef {(window: Window) => unknown} Serve */

/** For a name that the game lacks, which the library then refuses with a better message. @type {Codec} */
const unknown = { size: 0, read() {}, write() {} };

/** @type {(...lists: Definitions[]) => Map<string, Codec>} */
const codecs = (...lists) => new Map(lists.flat().map(({ name, schema }) => [name, codecOf(schema)]));

/** What a game had when a world was made of it: its functions, and the types of its names. */
export class Rulebook {
  /** @type {Record<"value" | "ticklite" | "command" | "cue", Map<string, Codec>> | undefined} */
  types;

  /**
   * @param {Bridge} bridge
   * @param {Callback[]} callbacks the library knows each by its index plus 1
   * @param {Map<string, Serve>} systems
   */
  constructor(bridge, callbacks, systems) {
    this.bridge = bridge;
    this.callbacks = callbacks;
    this.systems = systems;
  }

  /** Takes the types from the first world or view that there is. @param {{describe(): Omit<Description, "systems">}} source */
  learn(source) {
    if (this.types) return;
    const d = source.describe();
    const value = codecs(d.attributes, d.globals, d.tags, d.links, d.parents);
    this.types = { value, ticklite: codecs(d.ticklites), command: codecs(d.commands), cue: codecs(d.cues) };
    this.links = new Set(d.links.map(({ name }) => name));
  }

  /**
   * @param {"value" | "ticklite" | "command" | "cue"} sort
   * @param {string} name
   */
  codec(sort, name) {
    return this.types?.[sort].get(name) ?? unknown;
  }
}
