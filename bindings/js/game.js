import { count, encoder, u64 } from "./codec.js";
import { APPLY, CALCULATE, EXPIRE, RELIABLE } from "./native.js";
import { Rulebook } from "./rulebook.js";
import { Session } from "./session.js";
import * as structs from "./structs.js";
import { batchOf, refuseAsync } from "./ticklite.js";
import { World } from "./world.js";
import { Writer } from "./writer.js";

/** @import { Bridge } from "./bridge.js" */
/** @import { Exports } from "./native.js" */
/** @import { Callback, Serve } from "./rulebook.js" */
/** @import { Ticklite } from "./ticklite.js" */
/** @typedef {structs.Room & {token?: string}} Join */

/** The rules, from which any number of worlds are made. A type is spelt as in the header: "number", "vec path[4], id target". */
export class Game {
  #bridge;
  /** @type {Callback[]} */
  #callbacks = [];
  /** @type {Map<string, Serve>} */
  #systems = new Map();
  /** @type {Rulebook | undefined} */
  #rulebook;

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.#bridge = bridge;
    this.handle = bridge.one(u64, (c, game) => c.st_game_create(game));
  }

  /** Worlds that were made of the game live on. */
  destroy() {
    this.#bridge.call((c) => c.st_game_destroy(this.handle));
  }

  /**
   * @param {(c: Exports, b: Bridge, fn: number) => number} call
   * @param {Callback} [callback]
   */
  #change(call, callback) {
    this.#bridge.call((c) => call(c, this.#bridge, this.#callbacks.length + 1));
    if (callback) this.#callbacks.push(callback);
    this.#rulebook = undefined;
    return this;
  }

  /**
   * @param {string} name
   * @param {string} type
   */
  defineAttribute(name, type, lookback = 0) {
    return this.#change((c, b) => c.st_define_attribute(this.handle, b.text(name), b.text(type), lookback));
  }

  /**
   * @param {string} name
   * @param {string} type
   */
  defineGlobal(name, type, lookback = 0) {
    return this.#change((c, b) => c.st_define_global(this.handle, b.text(name), b.text(type), lookback));
  }

  /** @param {string} name */
  defineCommand(name, type = "") {
    return this.#change((c, b) => c.st_define_command(this.handle, b.text(name), b.text(type)));
  }

  /** @param {string} name */
  defineCue(name, type = "") {
    return this.#change((c, b) => c.st_define_cue(this.handle, b.text(name), b.text(type)));
  }

  /**
   * The library holds the fields, so they are hashed, saved and rolled back. A method that throws fails the step.
   * @param {string} name
   * @param {string} fields
   * @param {Ticklite} kind
   */
  defineTicklite(name, fields, kind) {
    const { phase, calculate, apply, expire, ...timing } = kind;
    const def = { timing, phase, methods: (calculate ? CALCULATE : 0) | (apply ? APPLY : 0) | (expire ? EXPIRE : 0) };
    return this.#change(
      (c, b, fn) => c.st_define_ticklite(this.handle, b.text(name), b.text(fields), b.struct(structs.tickliteDef, def, name), fn, 0),
      batchOf(name, kind),
    );
  }

  /**
   * @param {string} event such as "stock.hit"
   * @param {(writer: Writer, event: structs.StockEvent) => void} handle
   */
  defineHandler(event, handle) {
    return this.#change(
      (c, b, fn) => c.st_define_handler(this.handle, b.text(event), fn, 0),
      (rulebook, writer, at) => refuseAsync(handle(new Writer(rulebook, writer), this.#bridge.read(structs.stockEvent, at))),
    );
  }

  /**
   * @param {string} name
   * @param {structs.SystemDef} [def]
   * @param {Serve} [serve] without it, take the windows with World.poll
   */
  defineSystem(name, def, serve) {
    this.#change((c, b) => c.st_define_system(this.handle, b.text(name), b.struct(structs.systemDef, def, name)));
    if (serve) this.#systems.set(name, serve);
    return this;
  }

  /** @param {structs.Rules} rules which replace the scene's */
  rules(rules) {
    return this.#change((c, b) => c.st_game_rules(this.handle, b.struct(structs.rules, rules, "the rules")));
  }

  /**
   * Define what the scene names first.
   * @param {string | Uint8Array} scene a file's contents
   * @param {string} name for messages
   */
  scene(scene, name = "scene") {
    const bytes = typeof scene === "string" ? encoder.encode(scene) : scene;
    return this.#change((c, b) => c.st_game_scene(this.handle, b.text(name), ...b.bytes(bytes)));
  }

  /** Helps to make state 0, after the scene. @param {(writer: Writer) => void} setup */
  setup(setup) {
    return this.#change(
      (c, _, fn) => c.st_game_setup(this.handle, fn, 0),
      (rulebook, writer) => refuseAsync(setup(new Writer(rulebook, writer))),
    );
  }

  #rules() {
    return (this.#rulebook ??= new Rulebook(this.#bridge, this.#callbacks, new Map(this.#systems)));
  }

  /** @param {structs.Options} [options] */
  createWorld(options) {
    const b = this.#bridge;
    const rulebook = this.#rules();
    return new World(rulebook, b.under(rulebook, () =>
      b.one(u64, (c, world) => c.st_world_create(this.handle, b.struct(structs.options, options, "the options"), world))));
  }

  /**
   * Makes a world that plays a replay up to the tick last. A step that turns out differently throws ST.MISMATCH.
   * @param {Uint8Array} replay
   * @param {structs.Options} [options]
   */
  openReplay(replay, options) {
    const b = this.#bridge;
    const rulebook = this.#rules();
    return b.under(rulebook, () => b.scope(() => {
      const last = b.room(8);
      const handle = b.one(u64, (c, world) =>
        c.st_replay_open(this.handle, b.struct(structs.options, options, "the options"), ...b.bytes(replay), world, last));
      return { world: new World(rulebook, handle), last: b.read(count, last) };
    }));
  }

  /**
   * Joins a room, or makes it, over a WebSocket.
   * @param {string | (() => WebSocket)} relay its ws:// or wss:// URL, or a function that opens a socket to it
   * @param {string} name
   * @param {Join} room
   */
  connect(relay, name, room = {}) {
    if (typeof relay !== "function" && typeof WebSocket === "undefined") {
      throw new TypeError("there is no WebSocket: run Node 20 with --experimental-websocket, or pass a function that opens one");
    }
    const dial = typeof relay === "function" ? relay : () => new WebSocket(relay);
    return this.#join(name, { ...room, flags: (room.flags ?? 0) | RELIABLE }, dial);
  }

  /**
   * Joins a room over a transport of your own, with Session.receive and Session.packets.
   * @param {string} name
   * @param {Join} room
   */
  join(name, room = {}) {
    return this.#join(name, room);
  }

  /** @type {(name: string, room: Join, dial?: () => WebSocket) => Session} */
  #join(name, { token = "", ...room }, dial) {
    const b = this.#bridge;
    const rulebook = this.#rules();
    const handle = b.under(rulebook, () => b.one(u64, (c, session) =>
      c.st_session_join(this.handle, 0, b.text(name), b.text(token), b.struct(structs.room, room, "the room"), session)));
    return new Session(rulebook, handle, dial);
  }
}
