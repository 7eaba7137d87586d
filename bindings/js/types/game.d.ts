/** @import { Bridge } from "./bridge.js" */
/** @import { Exports } from "./native.js" */
/** @import { Callback, Serve } from "./rulebook.js" */
/** @import { Ticklite } from "./ticklite.js" */
/** @typedef {structs.Room & {token?: string}} Join */
/** The rules, from which any number of worlds are made. A type is spelt as in the header: "number", "vec path[4], id target". */
export class Game {
    /** @param {Bridge} bridge */
    constructor(bridge: Bridge);
    handle: bigint;
    /** Worlds that were made of the game live on. */
    destroy(): void;
    /**
     * @param {string} name
     * @param {string} type
     */
    defineAttribute(name: string, type: string, lookback?: number): this;
    /**
     * @param {string} name
     * @param {string} type
     */
    defineGlobal(name: string, type: string, lookback?: number): this;
    /** @param {string} name */
    defineCommand(name: string, type?: string): this;
    /** @param {string} name */
    defineCue(name: string, type?: string): this;
    /**
     * The library holds the fields, so they are hashed, saved and rolled back. A method that throws fails the step.
     * @param {string} name
     * @param {string} fields
     * @param {Ticklite} kind
     */
    defineTicklite(name: string, fields: string, kind: Ticklite): this;
    /**
     * @param {string} event such as "stock.hit"
     * @param {(writer: Writer, event: structs.StockEvent) => void} handle
     */
    defineHandler(event: string, handle: (writer: Writer, event: structs.StockEvent) => void): this;
    /**
     * @param {string} name
     * @param {structs.SystemDef} [def]
     * @param {Serve} [serve] without it, take the windows with World.poll
     */
    defineSystem(name: string, def?: structs.SystemDef, serve?: Serve): this;
    /** @param {structs.Rules} rules which replace the scene's */
    rules(rules: structs.Rules): this;
    /**
     * Define what the scene names first.
     * @param {string | Uint8Array} scene a file's contents
     * @param {string} name for messages
     */
    scene(scene: string | Uint8Array, name?: string): this;
    /** Helps to make state 0, after the scene. @param {(writer: Writer) => void} setup */
    setup(setup: (writer: Writer) => void): this;
    /** @param {structs.Options} [options] */
    createWorld(options?: structs.Options): World;
    /**
     * Makes a world that plays a replay up to the tick last. A step that turns out differently throws ST.MISMATCH.
     * @param {Uint8Array} replay
     * @param {structs.Options} [options]
     */
    openReplay(replay: Uint8Array, options?: structs.Options): {
        world: World;
        last: number;
    };
    /**
     * Joins a room, or makes it, over a WebSocket.
     * @param {string | (() => WebSocket)} relay its ws:// or wss:// URL, or a function that opens a socket to it
     * @param {string} name
     * @param {Join} room
     */
    connect(relay: string | (() => WebSocket), name: string, room?: Join): Session;
    /**
     * Joins a room over a transport of your own, with Session.receive and Session.packets.
     * @param {string} name
     * @param {Join} room
     */
    join(name: string, room?: Join): Session;
    #private;
}
export type Join = structs.Room & {
    token?: string;
};
import type { Ticklite } from "./ticklite.js";
import { Writer } from "./writer.js";
import * as structs from "./structs.js";
import type { Serve } from "./rulebook.js";
import { World } from "./world.js";
import { Session } from "./session.js";
import type { Bridge } from "./bridge.js";
