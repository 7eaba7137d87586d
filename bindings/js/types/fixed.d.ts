/**
 * Returns the nearest fixed-point value, which is the same on every machine.
 * @param {number} value
 * @returns {Fixed}
 */
export function fromNumber(value: number): Fixed;
/** @param {Fixed} value */
export function toNumber(value: Fixed): number;
/**
 * Makes a vector from numbers.
 * @param {number} x
 * @param {number} y
 * @returns {Vec}
 */
export function vec(x: number, y: number): Vec;
/** Spells a hash as the shadowtick command does. @param {bigint} hash */
export function hex(hash: bigint): string;
/** @typedef {bigint} Fixed 32.32 fixed point: 1 is ONE. Add, subtract and compare it as any BigInt. */
/** @typedef {{x: Fixed, y: Fixed}} Vec */
/** @typedef {bigint} Entity 0n is none. */
export const ONE: bigint;
/**
 * 32.32 fixed point: 1 is ONE. Add, subtract and compare it as any BigInt.
 */
export type Fixed = bigint;
export type Vec = {
    x: Fixed;
    y: Fixed;
};
/**
 * 0n is none.
 */
export type Entity = bigint;
