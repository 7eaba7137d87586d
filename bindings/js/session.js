import { ShadowtickError, nanoseconds } from "./bridge.js";
import { AGREED, FAILED, LEAVE, PAUSE, READY, RECONNECT, RESUME, SET_DELAY } from "./native.js";
import * as structs from "./structs.js";
import { World, drive } from "./world.js";

/** @import { Rulebook } from "./rulebook.js" */
/** @typedef {{kind: string, text: string, tick: number, seat: number, [key: string]: unknown}} SessionEvent */

const OPEN = 1;
const MAX_BUFFERED = 2 << 20; // bytes that wait to be sent

/** One peer in a multiplayer room. */
export class Session {
  #rulebook;
  #bridge;
  #dial;
  /** @type {World | undefined} */
  #world;
  /** @type {WebSocket | undefined} */
  #socket;
  /** Why the socket is of no more use. */
  #dropped = "";

  /**
   * @param {Rulebook} rulebook
   * @param {bigint} handle
   * @param {() => WebSocket} [dial] unless the host carries the packets
   */
  constructor(rulebook, handle, dial) {
    this.#rulebook = rulebook;
    this.#bridge = rulebook.bridge;
    this.#dial = dial;
    this.handle = handle;
    try {
      this.#open();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  #open() {
    const socket = (this.#socket = this.#dial?.());
    this.#dropped = "";
    if (!socket) return;
    socket.binaryType = "arraybuffer";
    socket.onclose = socket.onerror = () => this.#drop("it closed, or could not be opened");
    socket.onmessage = ({ data }) => {
      try {
        this.receive(new Uint8Array(data));
      } catch (error) {
        this.#drop(String(error));
      }
    };
  }

  /** @param {string} reason */
  #drop(reason) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    this.#dropped = reason;
    socket.onclose = socket.onerror = socket.onmessage = () => {};
    socket.close();
  }

  #flush() {
    const socket = this.#socket;
    if (socket?.readyState !== OPEN) return;
    for (const packet of this.packets()) socket.send(packet);
    if (socket.bufferedAmount > MAX_BUFFERED) this.#drop(`more than ${MAX_BUFFERED} bytes wait to be sent`);
  }

  /** Also destroys its world, and closes its socket. The ticket stays good unless leave came first. */
  destroy() {
    this.#drop("the session was destroyed");
    this.#bridge.call((c) => c.st_session_destroy(this.handle));
  }

  status() {
    return this.#bridge.one(structs.sessionInfo, (c, info) => c.st_session_status(this.handle, info));
  }

  /** It is undefined until the game starts. The session steps it, and its player 0 is this peer. */
  get world() {
    if (!this.#world) {
      const { world } = this.status();
      if (world !== 0n) this.#world = new World(this.#rulebook, world);
    }
    return this.#world;
  }

  /**
   * Takes the steps that are due after so much more time. Call it in each frame. It throws once the session has
   * ended, or its socket has closed.
   * @param {number} elapsedMs
   * @returns {number} ST.OK or ST.SERVE
   */
  advance(elapsedMs) {
    let status;
    try {
      status = drive(this.#rulebook, () => this.world, (c, again) => c.st_session_advance(this.handle, again ? 0n : nanoseconds(elapsedMs)));
    } finally {
      this.#flush();
    }
    if (this.#dropped && this.status().phase !== AGREED) {
      throw new ShadowtickError(FAILED, `the connection to the relay is lost, since ${this.#dropped}: check its URL and --origin, and call reconnect`);
    }
    return status;
  }

  /** Passes in a packet from the relay, if you carry them. @param {Uint8Array} packet */
  receive(packet) {
    this.#bridge.call((c) => c.st_session_receive(this.handle, ...this.#bridge.bytes(packet)));
  }

  /** Takes the packets for the relay, if you carry them. @returns {Generator<Uint8Array, void>} */
  *packets() {
    for (let packet; (packet = this.#bridge.copy((c, ...out) => c.st_session_packet(this.handle, ...out))).length > 0;) yield packet;
  }

  /** Takes the news, such as joins and desync reports. @returns {Generator<SessionEvent, void>} */
  *events() {
    for (let text; (text = this.#bridge.string((c, ...out) => c.st_session_event(this.handle, ...out)));) yield JSON.parse(text);
  }

  /** @param {number} action */
  #act(action, value = 0) {
    this.#bridge.call((c) => c.st_session_act(this.handle, action, value));
    this.#flush();
  }

  ready() {
    this.#act(READY);
  }

  pause() {
    this.#act(PAUSE);
  }

  resume() {
    this.#act(RESUME);
  }

  /** @param {number} ticks */
  setDelay(ticks) {
    this.#act(SET_DELAY, ticks);
  }

  /** Takes the seat again, over a new socket or a new connection of your own. */
  reconnect() {
    this.#drop("it was replaced");
    this.#act(RECONNECT);
    this.#open();
  }

  leave() {
    this.#act(LEAVE);
  }
}
