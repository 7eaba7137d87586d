/** What a game had when a world was made of it: its functions, and the types of its names. */
export class Rulebook {
    /**
     * @param {Bridge} bridge
     * @param {Callback[]} callbacks the library knows each by its index plus 1
     * @param {Map<string, Serve>} systems
     */
    constructor(bridge: Bridge, callbacks: Callback[], systems: Map<string, Serve>);
    /** @type {Record<"value" | "ticklite" | "command" | "cue", Map<string, Codec>> | undefined} */
    types: Record<"value" | "ticklite" | "command" | "cue", Map<string, Codec>> | undefined;
    bridge: Bridge;
    callbacks: Callback[];
    systems: Map<string, Serve>;
    /** Takes the types from the first world or view that there is. @param {{describe(): Omit<Description, "systems">}} source */
    learn(source: {
        describe(): Omit<Description, "systems">;
    }): void;
    links: Set<string> | undefined;
    /**
     * @param {"value" | "ticklite" | "command" | "cue"} sort
     * @param {string} name
     */
    codec(sort: "value" | "ticklite" | "command" | "cue", name: string): Codec;
}
export type Definitions = {
    name: string;
    type?: string;
    schema: Schema;
}[];
export type Description = {
    attributes: Definitions;
    globals: Definitions;
    tags: Definitions;
    links: Definitions;
    parents: Definitions;
    ticklites: Definitions;
    commands: Definitions;
    cues: Definitions;
    systems: {
        name: string;
        width: number;
        lag: number;
        offset: number;
        owned: boolean;
        polled: boolean;
    }[];
};
export type Callback = (rulebook: Rulebook, ...args: any[]) => void;
/**
 * Answers one window, which is submitted when it returns or its promise settles.
 */
export type Serve = (window: Window) => unknown;
import type { Codec } from "./codec.js";
import type { Bridge } from "./bridge.js";
import type { Schema } from "./codec.js";
import type { Window } from "./window.js";
