import { i64, u64 } from "./codec.js";

/** @import { Bridge } from "./bridge.js" */
/** @import { Exports } from "./native.js" */

/** A stream of random numbers that is the same on every peer. Put back an earlier state to repeat them. */
export class Random {
  #bridge;

  /**
   * @param {Bridge} bridge
   * @param {bigint} state
   */
  constructor(bridge, state) {
    this.#bridge = bridge;
    this.state = state;
  }

  /** @param {(c: Exports, random: number, value: number) => number} draw */
  #draw(draw) {
    const b = this.#bridge;
    return b.scope(() => {
      const random = b.room(8);
      b.memory().setBigUint64(random, this.state, true);
      const value = b.one(i64, (c, value) => draw(c, random, value));
      this.state = b.read(u64, random);
      return value;
    });
  }

  /** Draws 64 bits. */
  bits() {
    return BigInt.asUintN(64, this.#draw((c, random, bits) => c.st_random_bits(random, bits)));
  }

  /**
   * Draws an integer or a fixed-point value from low up to, but not including, high.
   * @param {bigint} low
   * @param {bigint} high
   */
  between(low, high) {
    return this.#draw((c, random, value) => c.st_random_between(random, low, high, value));
  }
}
