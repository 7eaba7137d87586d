/** @import { Entity, Fixed } from "./fixed.js" */
/** @typedef {structs.Timing & {owner?: Entity}} Start */
/** Changes the world. A callback's writer acts at once and also reads. A window's batch only makes requests. */
export class Writer extends View {
    spawn(): bigint;
    /** @param {Entity} entity */
    despawn(entity: Entity): void;
    /**
     * Changes an attribute, tag, link or parent of many entities. A global's entity is 0n.
     * @param {number} operation ST.SET, ST.ADD, ST.REMOVE or ST.REQUIRE
     * @param {string} name
     * @param {ArrayLike<Entity>} entities
     * @param {ArrayLike<unknown>} values one for each, or none for ST.REMOVE
     */
    write(operation: number, name: string, entities: ArrayLike<Entity>, values?: ArrayLike<unknown>): void;
    set(name: string, entity: Entity, value: {}): void;
    add(name: string, entity: Entity, value: {}): void;
    /**
     * @param {string} name
     * @param {Entity} entity
     * @param {Entity} [linked] the one entity to unlink
     */
    remove(name: string, entity: Entity, linked?: Entity): void;
    require(name: string, entity: Entity, value: {}): void;
    /** @param {Entity} entity */
    requireAlive(entity: Entity): void;
    /**
     * @param {number} operation
     * @param {string} name
     * @param {Entity} entity
     * @param {string | object} json
     */
    writeJSON(operation: number, name: string, entity: Entity, json?: string | object): void;
    /**
     * Starts a ticklite, and returns its id, which in a batch is 0n.
     * @param {string} kind
     * @param {object} [fields]
     * @param {Start} start
     */
    start(kind: string, fields?: object, { owner, ...timing }?: Start): bigint;
    /**
     * Takes the fields as a scene spells them, which suits the stock ticklites.
     * @param {string} kind
     * @param {string | object} json
     * @param {Start} start
     */
    startJSON(kind: string, json: string | object, { owner, ...timing }?: Start): bigint;
    /** Returns whether it was running. @param {bigint} ticklite */
    cancel(ticklite: bigint): boolean;
    /**
     * @param {string} cue
     * @param {Entity} subject
     * @param {unknown} [value]
     */
    emit(cue: string, subject: Entity, value?: unknown): void;
    hurt(target: Entity, source: Entity, amount: Fixed): void;
    pierce(target: Entity, source: Entity, amount: Fixed): void;
    /** Returns whether the entity's stock weapon could fire. @param {Entity} entity */
    fire(entity: Entity): boolean;
    /** @param {Entity} entity */
    reload(entity: Entity): void;
    /**
     * Spawns a stock projectile.
     * @param {Partial<structs.Body>} body
     * @param {string | object} json
     * @param {structs.Timing} [timing]
     */
    launch(body: Partial<structs.Body>, json: string | object, timing?: structs.Timing): bigint;
    addMover(entity: Entity, json: string | object): void;
    addBody(entity: Entity, body: Partial<structs.Body>, ...shapes: structs.Shape[]): void;
    /** @param {Entity} entity */
    removeBody(entity: Entity): void;
    addShape(entity: Entity, shape: structs.Shape): void;
    removeShape(entity: Entity, number: number): void;
    addJoint(entity: Entity, joint: Partial<structs.Joint>): void;
    /** @param {Entity} entity */
    removeJoint(entity: Entity): void;
    /** Queues inputs for the physics step. @param {structs.PhysicsInput[]} inputs */
    push(inputs: structs.PhysicsInput[]): void;
}
/** The requests of one source in a window. */
export class Batch extends Writer {
    /** Hands it in early. Submitting the window closes those that are still open. */
    close(): void;
}
export type Start = structs.Timing & {
    owner?: Entity;
};
import { View } from "./view.js";
import type { Entity } from "./fixed.js";
import type { Fixed } from "./fixed.js";
import * as structs from "./structs.js";
