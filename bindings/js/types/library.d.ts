/** @import { Fixed, Vec } from "./fixed.js" */
/** @import { Exports, Imports } from "./native.js" */
/** @typedef {BufferSource | Response | WebAssembly.Module} Source */
/**
 * Starts an instance of shadowtick.wasm, as in load(fetch(url)) or load(readFile(path)).
 * @param {Source | Promise<Source>} source
 */
export function load(source: Source | Promise<Source>): Promise<Library>;
/** One instance of the library. Its arithmetic gives the same bits everywhere, which Math does not. */
export class Library {
    /** @param {Bridge} bridge */
    constructor(bridge: Bridge);
    createGame(): Game;
    /** Destroys every game, world and session. The library can then be used afresh. */
    shutdown(): void;
    /** Takes the warnings that the library has logged. @returns {Generator<string, void>} */
    warnings(): Generator<string, void>;
    /** The size of the instance's memory, which never shrinks. */
    get memoryBytes(): number;
    /**
     * Makes a shape with the defaults filled in. A circle takes a radius; a box its full size as the one point; a capsule
     * two points and a radius; a segment two points; and a polygon 3 to 8.
     * @param {number} kind
     * @param {{points?: Vec[], radius?: Fixed}} size
     */
    shape(kind: number, { points, radius }: {
        points?: Vec[];
        radius?: Fixed;
    }): structs.Shape;
    /**
     * Starts the stream of a seed, a tick and a stable id.
     * @param {bigint} seed
     */
    random(seed: bigint, tick?: number, id?: bigint): Random;
    /** Reads decimal text exactly. @param {string} text */
    parse(text: string): bigint;
    /** Gives the shortest text that reads back the same. @param {Fixed} value */
    format(value: Fixed): string;
    ratio(numerator: bigint, denominator: bigint): Fixed;
    mul(a: Fixed, b: Fixed): Fixed;
    div(a: Fixed, b: Fixed): Fixed;
    sqrt(a: Fixed): Fixed;
    sin(radians: Fixed): Fixed;
    cos(radians: Fixed): Fixed;
    atan2(y: Fixed, x: Fixed): Fixed;
    exp(a: Fixed): Fixed;
    log(a: Fixed): Fixed;
    pow(a: Fixed, b: Fixed): Fixed;
    hypot(x: Fixed, y: Fixed): Fixed;
    #private;
}
export type Source = BufferSource | Response | WebAssembly.Module;
import { Game } from "./game.js";
import type { Vec } from "./fixed.js";
import type { Fixed } from "./fixed.js";
import * as structs from "./structs.js";
import { Random } from "./random.js";
import { Bridge } from "./bridge.js";
