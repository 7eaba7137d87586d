/** @import { Rulebook } from "./rulebook.js" */
/** What a renderer sees of a world. */
export class Stage {
    /**
     * @param {Rulebook} rulebook
     * @param {bigint} handle
     */
    constructor(rulebook: Rulebook, handle: bigint);
    handle: bigint;
    destroy(): void;
    /** Starts a frame, whose view lasts until the next. @param {number} nowMs as requestAnimationFrame gives it */
    frame(nowMs: number): {
        view: View;
        time: number;
        tick: number;
        cut: boolean;
        lost: number;
    };
    /** Makes the next frame show the latest tick at once. */
    cut(): void;
    /** Lists where to draw every body in this frame. */
    transforms(): structs.Transform[];
    /** Lists the physics events since the last frame. */
    contacts(): structs.Contact[];
    /** Asks for the events of a value, or with no name for those of entities coming and going. @param {string} [name] */
    watch(name?: string): void;
    /** Takes the events of the frames so far. @returns {Generator<structs.StageEvent, void>} */
    events(): Generator<structs.StageEvent, void>;
    #private;
}
import { View } from "./view.js";
import * as structs from "./structs.js";
import type { Rulebook } from "./rulebook.js";
