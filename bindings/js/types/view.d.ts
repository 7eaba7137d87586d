/** @import { Entity } from "./fixed.js" */
/** @import { Description, Rulebook } from "./rulebook.js" */
/** Reads one tick. What it returns is a copy, and undefined stands for no such value. */
export class View {
    /**
     * @param {Rulebook} rulebook
     * @param {bigint} handle
     */
    constructor(rulebook: Rulebook, handle: bigint);
    /** @protected */
    protected rulebook: Rulebook;
    /** @protected */
    protected bridge: import("./bridge.js").Bridge;
    handle: bigint;
    /** For a view from World.pin. */
    release(): void;
    /** @returns {Omit<Description, "systems">} */
    describe(): Omit<Description, "systems">;
    get tick(): number;
    /** It is 0n inside a step. */
    get hash(): bigint;
    entities(): bigint[];
    /** @param {Entity} entity */
    alive(entity: Entity): boolean;
    /** Finds the first entity whose attribute "name" is this. @param {string} name */
    find(name: string): bigint | undefined;
    /**
     * Reads an attribute, tag, link or parent, or with no entity a global.
     * @param {string} name
     * @returns {any}
     */
    get(name: string, entity?: bigint, ticksAgo?: number): any;
    /** Gives text, since JSON.parse would round its numbers. @param {string} name */
    getJSON(name: string, entity?: bigint, ticksAgo?: number): string | undefined;
    /** Lists the entities that have an attribute. @param {string} name */
    holders(name: string): bigint[];
    /**
     * Reads the values of many entities. One that lacks the attribute gives its zero.
     * @param {string} name
     * @param {ArrayLike<Entity>} entities
     * @returns {any[]}
     */
    column(name: string, entities: ArrayLike<Entity>): any[];
    /** Gives an entity, or the whole world, as text. */
    exportJSON(entity?: bigint): string | undefined;
    /** @param {number} player */
    held(player: number, ticksAgo?: number): structs.Held;
    /**
     * @param {string} command
     * @returns {{player: number, value: any}[]}
     */
    orders(command: string, ticksAgo?: number): {
        player: number;
        value: any;
    }[];
    /** @param {string} name */
    stockEvents(name: string, ticksAgo?: number): structs.StockEvent[];
    /**
     * Reads a number with the entity's stock modifiers applied.
     * @param {string} name
     * @param {Entity} entity
     */
    modified(name: string, entity: Entity): bigint | undefined;
    /** @param {Entity} entity */
    canFire(entity: Entity): boolean;
    /** Reads every body, or those of some entities, with zeros for one that has none. @param {ArrayLike<Entity>} [entities] */
    bodies(entities?: ArrayLike<Entity>): structs.Body[];
    /** @param {Entity} entity */
    shapes(entity: Entity): structs.Shape[];
    /** @param {Entity} entity */
    joint(entity: Entity): structs.Joint | undefined;
    /**
     * Answers queries in order. One that finds nothing has no hit.
     * @param {structs.Query[]} queries
     * @param {structs.Shape[]} shapes which a query numbers from 1
     */
    ask(queries: structs.Query[], shapes?: structs.Shape[]): structs.Hit[];
    contacts(ticksAgo?: number): structs.Contact[];
}
import type { Rulebook } from "./rulebook.js";
import type { Description } from "./rulebook.js";
import type { Entity } from "./fixed.js";
import * as structs from "./structs.js";
