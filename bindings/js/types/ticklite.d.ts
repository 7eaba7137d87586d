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
export function refuseAsync(result: unknown): void;
export function batchOf(name: string, kind: Ticklite): Callback;
/**
 * The ticklite that a method runs for.
 */
export type Instance = {
    id: bigint;
    owner: Entity;
    /**
     * keyed by the seed, the tick, this ticklite and the method
     */
    random: Random;
    /**
     * set it in apply to end this ticklite
     */
    end: boolean;
    /**
     * in expire: ST.ELAPSED, ST.FINISHED, ST.CANCELLED or ST.ORPHANED
     */
    ending: number;
};
/**
 * A kind's timing and methods. They may change self, and must keep no state anywhere else, or a rollback misses it.
 */
export type Ticklite<Fields = any> = structs.Timing & {
    phase?: number;
    calculate?: (self: Fields, view: View, instance: Instance) => void;
    apply?: (self: Fields, writer: Writer, instance: Instance) => void;
    expire?: (self: Fields, writer: Writer, instance: Instance) => void;
};
import type { Callback } from "./rulebook.js";
import type { Entity } from "./fixed.js";
import { Random } from "./random.js";
import * as structs from "./structs.js";
import { View } from "./view.js";
import { Writer } from "./writer.js";
