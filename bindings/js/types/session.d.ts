/** One peer in a multiplayer room. */
export class Session {
    /**
     * @param {Rulebook} rulebook
     * @param {bigint} handle
     * @param {() => WebSocket} [dial] unless the host carries the packets
     */
    constructor(rulebook: Rulebook, handle: bigint, dial?: () => WebSocket);
    handle: bigint;
    /** Also destroys its world, and closes its socket. The ticket stays good unless leave came first. */
    destroy(): void;
    status(): structs.SessionInfo;
    /** It is undefined until the game starts. The session steps it, and its player 0 is this peer. */
    get world(): World | undefined;
    /**
     * Takes the steps that are due after so much more time. Call it in each frame. It throws once the session has
     * ended, or its socket has closed.
     * @param {number} elapsedMs
     * @returns {number} ST.OK or ST.SERVE
     */
    advance(elapsedMs: number): number;
    /** Passes in a packet from the relay, if you carry them. @param {Uint8Array} packet */
    receive(packet: Uint8Array): void;
    /** Takes the packets for the relay, if you carry them. @returns {Generator<Uint8Array, void>} */
    packets(): Generator<Uint8Array, void>;
    /** Takes the news, such as joins and desync reports. @returns {Generator<SessionEvent, void>} */
    events(): Generator<SessionEvent, void>;
    ready(): void;
    pause(): void;
    resume(): void;
    /** @param {number} ticks */
    setDelay(ticks: number): void;
    /** Takes the seat again, over a new socket or a new connection of your own. */
    reconnect(): void;
    leave(): void;
    #private;
}
export type SessionEvent = {
    kind: string;
    text: string;
    tick: number;
    seat: number;
    [key: string]: unknown;
};
import * as structs from "./structs.js";
import { World } from "./world.js";
import type { Rulebook } from "./rulebook.js";
