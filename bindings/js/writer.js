import { array, id, u64 } from "./codec.js";
import { ADD, OK, REMOVE, REQUIRE, SET } from "./native.js";
import * as structs from "./structs.js";
import { View } from "./view.js";

/** @import { Entity, Fixed } from "./fixed.js" */
/** @typedef {structs.Timing & {owner?: Entity}} Start */

/** Changes the world. A callback's writer acts at once and also reads. A window's batch only makes requests. */
export class Writer extends View {
  spawn() {
    return this.bridge.one(id, (c, entity) => c.st_spawn(this.handle, entity));
  }

  /** @param {Entity} entity */
  despawn(entity) {
    this.bridge.call((c) => c.st_despawn(this.handle, entity));
  }

  /**
   * Changes an attribute, tag, link or parent of many entities. A global's entity is 0n.
   * @param {number} operation ST.SET, ST.ADD, ST.REMOVE or ST.REQUIRE
   * @param {string} name
   * @param {ArrayLike<Entity>} entities
   * @param {ArrayLike<unknown>} values one for each, or none for ST.REMOVE
   */
  write(operation, name, entities, values = []) {
    const b = this.bridge;
    const oneLink = (operation === ADD || operation === REMOVE) && this.rulebook.links?.has(name);
    const codec = array(oneLink ? id : this.rulebook.codec("value", name), values.length);
    b.call((c) => c.st_write(this.handle, operation, b.text(name), ...b.items(id, entities, "entities"), ...b.value(codec, values, name)));
  }

  /** @type {(name: string, entity: Entity, value: {}) => void} */
  set(name, entity, value) {
    this.write(SET, name, [entity], given(value));
  }

  /** Adds to a value, or links to an entity. @type {(name: string, entity: Entity, value: {}) => void} */
  add(name, entity, value) {
    this.write(ADD, name, [entity], given(value));
  }

  /**
   * @param {string} name
   * @param {Entity} entity
   * @param {Entity} [linked] the one entity to unlink
   */
  remove(name, entity, linked) {
    this.write(REMOVE, name, [entity], given(linked));
  }

  /** Skips a batch whole unless the value is still this one. @type {(name: string, entity: Entity, value: {}) => void} */
  require(name, entity, value) {
    this.write(REQUIRE, name, [entity], given(value));
  }

  /** @param {Entity} entity */
  requireAlive(entity) {
    this.bridge.call((c) => c.st_require_alive(this.handle, entity));
  }

  /**
   * @param {number} operation
   * @param {string} name
   * @param {Entity} entity
   * @param {string | object} json
   */
  writeJSON(operation, name, entity, json = "") {
    const b = this.bridge;
    b.call((c) => c.st_write_json(this.handle, operation, b.text(name), entity, b.json(json)));
  }

  /**
   * Starts a ticklite, and returns its id, which in a batch is 0n.
   * @param {string} kind
   * @param {object} [fields]
   * @param {Start} start
   */
  start(kind, fields, { owner = 0n, ...timing } = {}) {
    const b = this.bridge;
    const codec = this.rulebook.codec("ticklite", kind);
    return b.one(u64, (c, made) =>
      c.st_start(this.handle, b.text(kind), owner, b.struct(structs.timing, timing, "the timing"), ...b.value(codec, fields, kind), made));
  }

  /**
   * Takes the fields as a scene spells them, which suits the stock ticklites.
   * @param {string} kind
   * @param {string | object} json
   * @param {Start} start
   */
  startJSON(kind, json, { owner = 0n, ...timing } = {}) {
    const b = this.bridge;
    return b.one(u64, (c, made) =>
      c.st_start_json(this.handle, b.text(kind), owner, b.struct(structs.timing, timing, "the timing"), b.json(json), made));
  }

  /** Returns whether it was running. @param {bigint} ticklite */
  cancel(ticklite) {
    return this.bridge.call((c) => c.st_cancel(this.handle, ticklite)) === OK;
  }

  /**
   * @param {string} cue
   * @param {Entity} subject
   * @param {unknown} [value]
   */
  emit(cue, subject, value) {
    const b = this.bridge;
    b.call((c) => c.st_emit(this.handle, b.text(cue), subject, ...b.value(this.rulebook.codec("cue", cue), value, cue)));
  }

  /** @type {(target: Entity, source: Entity, amount: Fixed) => void} */
  hurt(target, source, amount) {
    this.bridge.call((c) => c.st_hurt(this.handle, target, source, amount));
  }

  /** @type {(target: Entity, source: Entity, amount: Fixed) => void} */
  pierce(target, source, amount) {
    this.bridge.call((c) => c.st_pierce(this.handle, target, source, amount));
  }

  /** Returns whether the entity's stock weapon could fire. @param {Entity} entity */
  fire(entity) {
    return this.bridge.call((c) => c.st_fire(this.handle, entity)) === OK;
  }

  /** @param {Entity} entity */
  reload(entity) {
    this.bridge.call((c) => c.st_reload(this.handle, entity));
  }

  /**
   * Spawns a stock projectile.
   * @param {Partial<structs.Body>} body
   * @param {string | object} json
   * @param {structs.Timing} [timing]
   */
  launch(body, json, timing) {
    const b = this.bridge;
    return b.one(id, (c, entity) =>
      c.st_launch(this.handle, b.struct(structs.body, body, "a body"), b.struct(structs.timing, timing, "the timing"), b.json(json), entity));
  }

  /** @type {(entity: Entity, json: string | object) => void} */
  addMover(entity, json) {
    this.bridge.call((c) => c.st_add_mover(this.handle, entity, this.bridge.json(json)));
  }

  /** @type {(entity: Entity, body: Partial<structs.Body>, ...shapes: structs.Shape[]) => void} */
  addBody(entity, body, ...shapes) {
    const b = this.bridge;
    b.call((c) => c.st_add_body(this.handle, entity, b.struct(structs.body, body, "a body"), ...b.items(structs.shape, shapes, "a shape")));
  }

  /** @param {Entity} entity */
  removeBody(entity) {
    this.bridge.call((c) => c.st_remove_body(this.handle, entity));
  }

  /** @type {(entity: Entity, shape: structs.Shape) => void} */
  addShape(entity, shape) {
    this.bridge.call((c) => c.st_add_shape(this.handle, entity, this.bridge.struct(structs.shape, shape, "a shape")));
  }

  /** @type {(entity: Entity, number: number) => void} */
  removeShape(entity, number) {
    this.bridge.call((c) => c.st_remove_shape(this.handle, entity, number));
  }

  /** @type {(entity: Entity, joint: Partial<structs.Joint>) => void} */
  addJoint(entity, joint) {
    this.bridge.call((c) => c.st_add_joint(this.handle, entity, this.bridge.struct(structs.joint, joint, "a joint")));
  }

  /** @param {Entity} entity */
  removeJoint(entity) {
    this.bridge.call((c) => c.st_remove_joint(this.handle, entity));
  }

  /** Queues inputs for the physics step. @param {structs.PhysicsInput[]} inputs */
  push(inputs) {
    this.bridge.call((c) => c.st_push(this.handle, ...this.bridge.items(structs.physicsInput, inputs, "an input")));
  }
}

/** Keeps a missing value from passing for zero. @param {unknown} value */
function given(value) {
  return value === undefined ? [] : [value];
}

/** The requests of one source in a window. */
export class Batch extends Writer {
  /** Hands it in early. Submitting the window closes those that are still open. */
  close() {
    this.bridge.call((c) => c.st_batch_close(this.handle));
  }
}
