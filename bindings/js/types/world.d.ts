/**
 * Makes a call that steps, and again for as long as it stops for a window that a function can take.
 * @param {Rulebook} rulebook
 * @param {() => World | undefined} world
 * @param {(c: Exports, again: boolean) => number} step
 */
export function drive(rulebook: Rulebook, world: () => World | undefined, step: (c: Exports, again: boolean) => number): number;
/** @import { Fixed } from "./fixed.js" */
/** @import { Exports } from "./native.js" */
/** @import { Description, Rulebook, Serve } from "./rulebook.js" */
/** One running simulation. Stepping serves the systems that were defined with a function. */
export class World {
    /**
     * @param {Rulebook} rulebook
     * @param {bigint} handle
     */
    constructor(rulebook: Rulebook, handle: bigint);
    handle: bigint;
    /** Also destroys its views, windows and stages. */
    destroy(): void;
    progress(): structs.Progress;
    get tick(): number;
    get hash(): bigint;
    /** @returns {Description} */
    describe(): Description;
    /**
     * Sets what a player holds, until it is set again.
     * @param {number} player
     * @param {Partial<structs.Held>} held
     */
    hold(player: number, held: Partial<structs.Held>): void;
    /**
     * Queues a player's command, which the next step delivers once.
     * @param {number} player
     * @param {string} command
     * @param {unknown} [value]
     */
    order(player: number, command: string, value?: unknown): void;
    orderJSON(player: number, command: string, json: string | object): void;
    /**
     * Steps up to a tick.
     * @param {number} tick
     * @returns {number} ST.OK; ST.SERVE if it stopped for a window that you, or a promise, have yet to answer; or
     * ST.NOTHING at the end of a replay
     */
    stepTo(tick: number): number;
    /**
     * Takes the steps that are due after so much more time. Call it in each frame.
     * @param {number} elapsedMs
     * @returns {number} what stepTo does, or ST.STALLED while a Go system is late
     */
    advance(elapsedMs: number): number;
    /** Sets how fast time passes for advance. 0n pauses. @param {Fixed} scale */
    scale(scale: Fixed): void;
    /** @param {number} tick */
    rollback(tick: number): void;
    /** Saves a tick in the history, by default the latest. */
    save(tick?: number): Uint8Array<ArrayBufferLike>;
    /** @param {Uint8Array} save */
    load(save: Uint8Array): void;
    startRecording(): void;
    /** Returns the replay, for Game.openReplay. */
    finishRecording(): Uint8Array<ArrayBufferLike>;
    /** In a replay, goes to the last keyframe at or before a tick. @param {number} tick */
    rewind(tick: number): void;
    /** Pins a tick in the history until the view is released. -1 is the latest, and -2 the one before. */
    pin(tick?: number): View;
    /**
     * Pins a tick for the length of a function, and returns its result.
     * @template T
     * @param {(view: View) => T} read
     */
    read<T>(read: (view: View) => T, tick?: number): T;
    /** Takes the open window of a system that was defined without a function. Submit it. @param {string} system */
    poll(system: string): Window | undefined;
    createStage(): Stage;
    #private;
}
import type { Rulebook } from "./rulebook.js";
import type { Exports } from "./native.js";
import * as structs from "./structs.js";
import type { Description } from "./rulebook.js";
import type { Fixed } from "./fixed.js";
import { View } from "./view.js";
import { Window } from "./window.js";
import { Stage } from "./stage.js";
