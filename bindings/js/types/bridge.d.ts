/** @param {number} milliseconds */
export function nanoseconds(milliseconds: number): bigint;
/** An error of the library's. If a callback threw, that is its cause. */
export class ShadowtickError extends Error {
    /**
     * @param {number} status such as ST.BAD_HANDLE
     * @param {string} message
     * @param {{cause?: unknown}} [options]
     */
    constructor(status: number, message: string, options?: {
        cause?: unknown;
    });
    status: number;
}
/** Carries calls and their data into one instance of the library. Addresses last until their call ends. */
export class Bridge {
    /** @param {Exports} c */
    constructor(c: Exports);
    /** That of the world being made or stepped. @type {Rulebook | undefined} */
    running: Rulebook | undefined;
    start(): void;
    /** Any call may grow the memory, and so detach an earlier view of it. @returns {DataView} */
    memory(): DataView;
    /** Returns the address of so many bytes, which are not zeroed. @param {number} size */
    room(size: number): number;
    bytes(bytes: Uint8Array): [at: number, size: number];
    /** @param {string} text */
    text(text: string): number;
    /** @param {string | object} json text, or what JSON.stringify takes */
    json(json: string | object): number;
    value(codec: Codec, value: unknown, name: string): [at: number, size: number];
    struct(codec: Codec, value: unknown, name: string): number;
    items(codec: Codec, items: ArrayLike<unknown>, name: string): [at: number, count: number];
    read<T>(codec: Codec<T>, at: number): T;
    /**
     * Runs use, and frees the addresses that it took.
     * @template T
     * @param {(c: Exports) => T} use
     */
    scope<T>(use: (c: Exports) => T): T;
    /** Throws for an error. @param {number} status */
    check(status: number): number;
    /** Makes a call, and returns its status unless that is an error. @param {(c: Exports) => number} call */
    call(call: (c: Exports) => number): number;
    /**
     * Makes a call that has one result, or undefined for ST.NOTHING.
     * @template T
     * @param {Codec<T>} codec
     * @param {(c: Exports, result: number) => number} call
     */
    maybe<T>(codec: Codec<T>, call: (c: Exports, result: number) => number): T | undefined;
    /**
     * @template T
     * @param {Codec<T>} codec
     * @param {(c: Exports, result: number) => number} call
     */
    one<T>(codec: Codec<T>, call: (c: Exports, result: number) => number): T;
    /**
     * Makes a call that fills a buffer, again if that was short. It gives undefined for ST.NOTHING.
     * @template T
     * @param {Fill} call
     * @param {(from: Cursor, count: number) => T} read
     */
    fill<T>(call: Fill, read: (from: Cursor, count: number) => T, itemSize?: number): T | undefined;
    list<T>(codec: Codec<T>, call: Fill): T[];
    copy(call: Fill): Uint8Array;
    /** @param {Fill} call */
    string(call: Fill): string | undefined;
    /**
     * Runs use, whose calls may call back.
     * @template T
     * @param {Rulebook} rulebook
     * @param {() => T} use
     */
    under<T>(rulebook: Rulebook, use: () => T): T;
    /**
     * Answers a callback. An exception that unwound through Go would leave its stacks and locks broken.
     * @param {number} fn
     * @param {any[]} args
     */
    answer(fn: number, args: any[]): 0 | 1;
    #private;
}
export type Fill = (c: Exports, buffer: number, capacity: number, size: number) => number;
import type { Rulebook } from "./rulebook.js";
import type { Codec } from "./codec.js";
import type { Exports } from "./native.js";
import { Cursor } from "./codec.js";
