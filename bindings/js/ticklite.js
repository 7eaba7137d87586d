import { array, encode } from "./codec.js";
import { APPLY, CALCULATE, Instance as layout } from "./native.js";
import { Random } from "./random.js";
import * as structs from "./structs.js";
import { View } from "./view.js";
import { Writer } from "./writer.js";

/** @import { Entity } from "./fixed.js" */
/** @import { Callback } from "./rulebook.js" */

/**
 * The ticklite that a method runs for.
 * @typedef {object} Instance
 * @property {bigint} id
 * @property {Entity} owner
 * @property {Random} random keyed by the seed, the tick, this ticklite and the method
 * @property {boolean} end set it in apply to end this ticklite
 * @property {number} ending in expire: ST.ELAPSED, ST.FINISHED, ST.CANCELLED or ST.ORPHANED
 */

/**
 * A kind's timing and methods. They may change self, and must keep no state anywhere else, or a rollback misses it.
 * @template [Fields=any]
 * @typedef {structs.Timing & {
 *   phase?: number,
 *   calculate?: (self: Fields, view: View, instance: Instance) => void,
 *   apply?: (self: Fields, writer: Writer, instance: Instance) => void,
 *   expire?: (self: Fields, writer: Writer, instance: Instance) => void,
 * }} Ticklite
 */

/** @param {unknown} result of a callback */
export function refuseAsync(result) {
  if (!(result instanceof Promise)) return;
  result.catch(() => {}); // it will fail when it next uses its writer
  throw new TypeError("a callback cannot be async, since its writer ends when it returns: use an outside system");
}

/** @type {(name: string, kind: Ticklite) => Callback} */
export function batchOf(name, { calculate, apply, expire }) {
  return (rulebook, method, handle, instancesAt, statesAt, count) => {
    const b = rulebook.bridge;
    const run = method === CALCULATE ? calculate : method === APPLY ? apply : expire;
    const access = /** @type {Writer} */ (method === CALCULATE ? new View(rulebook, handle) : new Writer(rulebook, handle));
    const codec = array(rulebook.codec("ticklite", name), count);
    const states = b.read(codec, statesAt);
    b.read(array(structs.instance, count), instancesAt).forEach((instance, i) => {
      instance.random = new Random(b, instance.random);
      refuseAsync(run?.(states[i], access, instance));
      if (instance.end) b.memory().setUint32((instancesAt >>> 0) + i * layout.size + layout.end, 1, true);
    });
    new Uint8Array(b.memory().buffer).set(encode(codec, states, name), statesAt >>> 0);
  };
}
