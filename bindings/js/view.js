import { array, count, fixed, id, u32, u64 } from "./codec.js";
import { OK } from "./native.js";
import * as structs from "./structs.js";

/** @import { Entity } from "./fixed.js" */
/** @import { Description, Rulebook } from "./rulebook.js" */

/** Reads one tick. What it returns is a copy, and undefined stands for no such value. */
export class View {
  /**
   * @param {Rulebook} rulebook
   * @param {bigint} handle
   */
  constructor(rulebook, handle) {
    /** @protected */
    this.rulebook = rulebook;
    /** @protected */
    this.bridge = rulebook.bridge;
    this.handle = handle;
    rulebook.learn(this);
  }

  /** For a view from World.pin. */
  release() {
    this.bridge.call((c) => c.st_view_release(this.handle));
  }

  /** @returns {Omit<Description, "systems">} */
  describe() {
    return JSON.parse(this.bridge.string((c, ...out) => c.st_view_describe(this.handle, ...out)) ?? "");
  }

  get tick() {
    return this.bridge.one(count, (c, tick) => c.st_view_tick(this.handle, tick, 0));
  }

  /** It is 0n inside a step. */
  get hash() {
    return this.bridge.one(u64, (c, hash) => c.st_view_tick(this.handle, this.bridge.room(8), hash));
  }

  entities() {
    return this.bridge.list(id, (c, ...out) => c.st_entities(this.handle, ...out));
  }

  /** @param {Entity} entity */
  alive(entity) {
    return this.bridge.call((c) => c.st_alive(this.handle, entity)) === OK;
  }

  /** Finds the first entity whose attribute "name" is this. @param {string} name */
  find(name) {
    return this.bridge.maybe(id, (c, entity) => c.st_find(this.handle, this.bridge.text(name), entity));
  }

  /**
   * Reads an attribute, tag, link or parent, or with no entity a global.
   * @param {string} name
   * @returns {any}
   */
  get(name, entity = 0n, ticksAgo = 0) {
    const b = this.bridge;
    const codec = this.rulebook.codec("value", name);
    return b.fill((c, ...out) => c.st_get(this.handle, b.text(name), entity, ticksAgo, ...out), (from) => codec.read(from));
  }

  /** Gives text, since JSON.parse would round its numbers. @param {string} name */
  getJSON(name, entity = 0n, ticksAgo = 0) {
    return this.bridge.string((c, ...out) => c.st_get_json(this.handle, this.bridge.text(name), entity, ticksAgo, ...out));
  }

  /** Lists the entities that have an attribute. @param {string} name */
  holders(name) {
    return this.bridge.list(id, (c, ...out) => c.st_holders(this.handle, this.bridge.text(name), ...out));
  }

  /**
   * Reads the values of many entities. One that lacks the attribute gives its zero.
   * @param {string} name
   * @param {ArrayLike<Entity>} entities
   * @returns {any[]}
   */
  column(name, entities) {
    const b = this.bridge;
    const values = array(this.rulebook.codec("value", name), entities.length);
    return b.fill((c, ...out) => c.st_column(this.handle, b.text(name), ...b.items(id, entities, "entities"), ...out), values.read) ?? [];
  }

  /** Gives an entity, or the whole world, as text. */
  exportJSON(entity = 0n) {
    return this.bridge.string((c, ...out) => c.st_export_json(this.handle, entity, ...out));
  }

  /** @param {number} player */
  held(player, ticksAgo = 0) {
    return this.bridge.one(structs.held, (c, held) => c.st_read_held(this.handle, player, ticksAgo, held));
  }

  /**
   * @param {string} command
   * @returns {{player: number, value: any}[]}
   */
  orders(command, ticksAgo = 0) {
    const b = this.bridge;
    const codec = this.rulebook.codec("command", command);
    return b.scope(() => {
      const [name, player] = [b.text(command), b.room(4)];
      /** @type {{player: number, value: any}[]} */
      const orders = [];
      for (;;) {
        const order = b.fill(
          (c, ...out) => c.st_read_order(this.handle, name, ticksAgo, orders.length, player, ...out),
          (from) => ({ player: b.read(u32, player), value: codec.read(from) }),
        );
        if (!order) return orders;
        orders.push(order);
      }
    });
  }

  /** @param {string} name */
  stockEvents(name, ticksAgo = 0) {
    return this.bridge.list(structs.stockEvent, (c, ...out) => c.st_stock_events(this.handle, this.bridge.text(name), ticksAgo, ...out));
  }

  /**
   * Reads a number with the entity's stock modifiers applied.
   * @param {string} name
   * @param {Entity} entity
   */
  modified(name, entity) {
    return this.bridge.maybe(fixed, (c, value) => c.st_modified(this.handle, this.bridge.text(name), entity, value));
  }

  /** @param {Entity} entity */
  canFire(entity) {
    return this.bridge.call((c) => c.st_can_fire(this.handle, entity)) === OK;
  }

  /** Reads every body, or those of some entities, with zeros for one that has none. @param {ArrayLike<Entity>} [entities] */
  bodies(entities) {
    const b = this.bridge;
    if (!entities) return b.list(structs.body, (c, ...out) => c.st_bodies(this.handle, ...out));
    return b.list(structs.body, (c, ...out) => c.st_bodies_of(this.handle, ...b.items(id, entities, "entities"), ...out));
  }

  /** @param {Entity} entity */
  shapes(entity) {
    return this.bridge.list(structs.shape, (c, ...out) => c.st_shapes_of(this.handle, entity, ...out));
  }

  /** @param {Entity} entity */
  joint(entity) {
    return this.bridge.maybe(structs.joint, (c, joint) => c.st_joint_of(this.handle, entity, joint));
  }

  /**
   * Answers queries in order. One that finds nothing has no hit.
   * @param {structs.Query[]} queries
   * @param {structs.Shape[]} shapes which a query numbers from 1
   */
  ask(queries, shapes = []) {
    const b = this.bridge;
    return b.list(structs.hit, (c, ...out) =>
      c.st_ask(this.handle, ...b.items(structs.query, queries, "a query"), ...b.items(structs.shape, shapes, "a shape"), ...out));
  }

  contacts(ticksAgo = 0) {
    return this.bridge.list(structs.contact, (c, ...out) => c.st_contacts(this.handle, ticksAgo, ...out));
  }
}
