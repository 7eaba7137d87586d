/** @import { Entity } from "./fixed.js" */
/** @import { Rulebook } from "./rulebook.js" */
/** @import { WindowInfo } from "./structs.js" */
/** One turn of an outside system: a view, and the requests that answer it. */
export class Window extends View {
    /**
     * @param {Rulebook} rulebook
     * @param {bigint} handle
     * @param {WindowInfo} info
     */
    constructor(rulebook: Rulebook, handle: bigint, info: WindowInfo);
    info: WindowInfo;
    /**
     * Says what became of the last block's requests.
     * @returns {{skipped: {source: Entity, request: number}[], spawned: {source: Entity, id: Entity}[]}}
     */
    report(): {
        skipped: {
            source: Entity;
            request: number;
        }[];
        spawned: {
            source: Entity;
            id: Entity;
        }[];
    };
    /** Starts the stream of the seed, the system, this window and a source. */
    random(source?: bigint): Random;
    /** Gives what was last remembered. If info.broken is set, replace the system's own memory with it. */
    recall(): Uint8Array<ArrayBufferLike>;
    /** Puts the system's own memory into the state. @param {Uint8Array} memory */
    remember(memory: Uint8Array): void;
    /** Opens a batch for a source, which is usually the agent. Batches are issued in order of source. */
    batch(source?: bigint): Batch;
    /**
     * Ends a window from World.poll, and returns whether it was still wanted.
     * @param {string} [failure] a message to fail the step with
     */
    submit(failure?: string): boolean;
}
import { View } from "./view.js";
import type { WindowInfo } from "./structs.js";
import type { Entity } from "./fixed.js";
import { Random } from "./random.js";
import { Batch } from "./writer.js";
import type { Rulebook } from "./rulebook.js";
