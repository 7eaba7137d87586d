export function encode(codec: Codec, value: unknown, name: string): Uint8Array;
/**
 * Items that are left out are zero.
 * @template T
 * @param {Codec<T>} item
 * @param {number} length
 * @returns {Codec<T[]>}
 */
export function array<T>(item: Codec<T>, length: number): Codec<T[]>;
/**
 * Fields that are left out are zero.
 * @param {Record<string, Codec>} parts
 * @returns {Codec}
 */
export function record(parts: Record<string, Codec>): Codec;
export function codecOf(schema: Schema): Codec;
/** A place in bytes. One that is made empty grows as it is written. */
export class Cursor {
    /** @param {DataView} [view] */
    constructor(view?: DataView, at?: number);
    view: DataView<ArrayBufferLike>;
    at: number;
    /** Passes so many bytes, and returns where they start. @param {number} size */
    skip(size: number): number;
    /** Is skip for writing, and may replace the view. @param {number} size */
    reserve(size: number): number;
    /** @param {number} size */
    take(size: number): Uint8Array<ArrayBufferLike>;
    /** @param {Uint8Array} bytes */
    put(bytes: Uint8Array): void;
}
/**
 * How a type is laid out. size is for types that have just one. write takes undefined for zero.
 * @template [T=any]
 * @typedef {{size: number, read(from: Cursor): T, write(to: Cursor, value: any, name: string): void}} Codec
 */
export const encoder: TextEncoder;
export const decoder: TextDecoder;
export const u8: Codec<number>;
export const i32: Codec<number>;
export const u32: Codec<number>;
export const i64: Codec<bigint>;
export const u64: Codec<bigint>;
export const id: Codec<bigint>;
export const fixed: Codec<bigint>;
/** A tick or a count. @type {Codec<number>} */
export const count: Codec<number>;
/** @type {Codec<number>} */
export const double: Codec<number>;
/** @type {(holder: Codec<number>) => Codec<boolean>} */
export const boolean: (holder: Codec<number>) => Codec<boolean>;
/** @type {Codec<import("./fixed.js").Vec>} */
export const vec: Codec<import("./fixed.js").Vec>;
/**
 * How a type is laid out. size is for types that have just one. write takes undefined for zero.
 */
export type Codec<T = any> = {
    size: number;
    read(from: Cursor): T;
    write(to: Cursor, value: any, name: string): void;
};
export type Schema = {
    kind: string;
    name?: string;
    len?: number;
    elem?: Schema;
    fields?: Schema[];
};
