/** @import { Bridge } from "./bridge.js" */
/** @import { Exports } from "./native.js" */
/** A stream of random numbers that is the same on every peer. Put back an earlier state to repeat them. */
export class Random {
    /**
     * @param {Bridge} bridge
     * @param {bigint} state
     */
    constructor(bridge: Bridge, state: bigint);
    state: bigint;
    /** Draws 64 bits. */
    bits(): bigint;
    /**
     * Draws an integer or a fixed-point value from low up to, but not including, high.
     * @param {bigint} low
     * @param {bigint} high
     */
    between(low: bigint, high: bigint): bigint;
    #private;
}
import type { Bridge } from "./bridge.js";
