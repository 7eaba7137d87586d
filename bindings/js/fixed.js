/** @typedef {bigint} Fixed 32.32 fixed point: 1 is ONE. Add, subtract and compare it as any BigInt. */
/** @typedef {{x: Fixed, y: Fixed}} Vec */
/** @typedef {bigint} Entity 0n is none. */

export const ONE = 1n << 32n;

const SCALE = 2 ** 32;

/**
 * Returns the nearest fixed-point value, which is the same on every machine.
 * @param {number} value
 * @returns {Fixed}
 */
export function fromNumber(value) {
  if (!(value >= -(2 ** 31) && value < 2 ** 31)) throw new RangeError(`${value} does not fit fixed point: keep within 2^31 of zero`);
  return BigInt(Math.sign(value) * Math.round(Math.abs(value) * SCALE));
}

/** @param {Fixed} value */
export function toNumber(value) {
  return Number(value) / SCALE;
}

/**
 * Makes a vector from numbers.
 * @param {number} x
 * @param {number} y
 * @returns {Vec}
 */
export function vec(x, y) {
  return { x: fromNumber(x), y: fromNumber(y) };
}

/** Spells a hash as the shadowtick command does. @param {bigint} hash */
export function hex(hash) {
  return hash.toString(16).padStart(16, "0");
}
