// The header's structs as plain objects, with names in camel case. Wherever one is passed in, a field may be left out.

import { array, boolean, count, decoder, double, fixed, i32, id, record, u32, u64, u8, vec } from "./codec.js";
import * as native from "./native.js";

/** @import { Codec } from "./codec.js" */
/** @import { Entity, Fixed, Vec } from "./fixed.js" */

/**
 * Holds fields to the generated layout, so that a change to the header cannot go unnoticed.
 * @param {Record<string, number>} layout
 * @param {Record<string, Codec>} fields
 * @returns {Codec}
 */
function struct({ size, reserved = size, ...offsets }, fields) {
  let at = 0;
  for (const [key, offset] of Object.entries(offsets)) {
    const field = fields[key.replace(/_(.)/g, (_, letter) => letter.toUpperCase())];
    if (!field || at !== offset) throw new Error(`the field ${key} of a struct differs from the header's`);
    at += field.size;
  }
  if (at !== size && at !== reserved) throw new Error(`the struct of ${Object.keys(fields)} differs from the header's`);
  const whole = record(fields);
  return {
    size,
    read(from) {
      const value = whole.read(from);
      from.skip(size - whole.size);
      return value;
    },
    write(to, value, name) {
      whole.write(to, value, name);
      to.reserve(size - whole.size);
    },
  };
}

const flag = boolean(u32);

/** @typedef {{every?: number, offset?: number, lifetime?: number}} Timing */
export const timing = struct(native.Timing, { every: count, offset: count, lifetime: count });

export const tickliteDef = struct(native.TickliteDef, { timing, phase: i32, methods: u32 });

export const instance = struct(native.Instance, { id: u64, owner: id, random: u64, end: flag, ending: u32 });

/** @typedef {{subject: Entity, source: Entity, target: Entity, amount: Fixed, point: Vec, normal: Vec}} StockEvent */
/** @type {Codec<StockEvent>} */
export const stockEvent = struct(native.StockEvent, { subject: id, source: id, target: id, amount: fixed, point: vec, normal: vec });

/** @typedef {{width?: number, lag?: number, offset?: number, mode?: number, late?: number, maxAge?: number, timeoutMs?: number}} SystemDef */
export const systemDef = struct(native.SystemDef, {
  width: u32, lag: u32, offset: u32, mode: u32, late: u32, maxAge: u32, timeoutMs: u32, ownThread: flag,
});

/**
 * @typedef {{seed?: bigint | number, gravity?: Vec, rate?: number, solver?: number, physicsLookback?: number,
 *   inputLookback?: number, noSleep?: boolean}} Rules
 */
export const rules = struct(native.Rules, {
  seed: u64, gravity: vec, rate: u32, solver: u32, physicsLookback: u32, inputLookback: u32, noSleep: flag,
});

/** @typedef {{history?: number, jitterUs?: number}} Options */
export const options = struct(native.Options, { workers: u32, history: u32, callbacksOnCaller: flag, jitterUs: u32 });

/** @typedef {{tick: number, hash: bigint, windows: number, requests: number, stalls: number, rate: number}} Progress */
/** @type {Codec<Progress>} */
export const progress = struct(native.Progress, {
  tick: count, hash: u64, windows: count, requests: count, stalls: count, rate: u32, running: flag,
});

/** @typedef {{buttons: bigint, sticks: Vec[], absent: boolean}} Held */
/** @type {Codec<Held>} */
export const held = struct(native.Held, { buttons: u64, sticks: array(vec, 4), absent: flag });

/**
 * @typedef {{entity: Entity, position: Vec, velocity: Vec, angle: Fixed, spin: Fixed, damping: Fixed,
 *   angularDamping: Fixed, gravityScale: Fixed, mass: Fixed, type: number, flags: number}} Body
 */
/** @type {Codec<Body>} */
export const body = struct(native.Body, {
  entity: id, position: vec, velocity: vec, angle: fixed, spin: fixed, damping: fixed,
  angularDamping: fixed, gravityScale: fixed, mass: fixed, type: u32, flags: u32,
});

/**
 * @typedef {{points: Vec[], radius: Fixed, density: Fixed, friction: Fixed, restitution: Fixed, kind: number,
 *   pointCount: number, layers: number, mask: number, sensor: boolean, number: number}} Shape
 */
/** @type {Codec<Shape>} */
export const shape = struct(native.Shape, {
  points: array(vec, 8), radius: fixed, density: fixed, friction: fixed, restitution: fixed, kind: u32,
  pointCount: u32, layers: u32, mask: u32, sensor: flag, number: u32,
});

/**
 * @typedef {{a: Entity, b: Entity, anchorA: Vec, anchorB: Vec, axis: Vec, length: Fixed, hertz: Fixed, dampingRatio: Fixed,
 *   lower: Fixed, upper: Fixed, motorSpeed: Fixed, maxTorque: Fixed, kind: number, limited: boolean, collide: boolean}} Joint
 */
/** @type {Codec<Joint>} */
export const joint = struct(native.Joint, {
  a: id, b: id, anchorA: vec, anchorB: vec, axis: vec, length: fixed, hertz: fixed, dampingRatio: fixed,
  lower: fixed, upper: fixed, motorSpeed: fixed, maxTorque: fixed, kind: u32, limited: flag, collide: flag,
});

/**
 * @typedef {{from?: Vec, to?: Vec, radius?: Fixed, angle?: Fixed, ignore?: Entity, kind?: number, shape?: number,
 *   layers?: number, flags?: number, most?: number, ticksAgo?: number}} Query
 */
export const query = struct(native.Query, {
  from: vec, to: vec, radius: fixed, angle: fixed, ignore: id, kind: u32, shape: u32,
  layers: u32, flags: u32, most: u32, ticksAgo: u32,
});

/** @typedef {{body: Entity, point: Vec, normal: Vec, fraction: Fixed, distance: Fixed, query: number, shape: number, inside: boolean}} Hit */
/** @type {Codec<Hit>} */
export const hit = struct(native.Hit, {
  body: id, point: vec, normal: vec, fraction: fixed, distance: fixed, query: u32, shape: u32, inside: flag,
});

/** @typedef {{a: Entity, b: Entity, point: Vec, normal: Vec, impulse: Fixed, kind: number, shapeA: number, shapeB: number}} Contact */
/** @type {Codec<Contact>} */
export const contact = struct(native.Contact, {
  a: id, b: id, point: vec, normal: vec, impulse: fixed, kind: u32, shapeA: u32, shapeB: u32,
});

/** @typedef {{entity: Entity, value?: Partial<Vec>, point?: Vec, kind: number}} PhysicsInput */
export const physicsInput = struct(native.PhysicsInput, { entity: id, value: vec, point: vec, kind: u32 });

/** @typedef {{tick: number, due: number, lastStart: number, lastFate: number, broken: number}} WindowInfo */
/** @type {Codec<WindowInfo>} */
export const windowInfo = struct(native.WindowInfo, { tick: count, due: count, lastStart: count, lastFate: u32, broken: u32 });

/** @type {Codec<{time: number, tick: number, view: bigint, cut: boolean, lost: number}>} */
export const frame = struct(native.Frame, { time: double, tick: count, view: u64, cut: flag, lost: u32 });

/** @typedef {{entity: Entity, x: number, y: number, angle: number}} Transform */
/** @type {Codec<Transform>} */
export const transform = struct(native.Transform, { entity: id, x: double, y: double, angle: double });

/** @type {Codec<string>} */
const eventName = {
  ...array(u8, native.Event.size - native.Event.name),
  read(from) {
    const bytes = from.take(this.size);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  },
};

/** @typedef {{tick: number, entity: Entity, cue: bigint, kind: number, moot: boolean, name: string, value?: any}} StageEvent */
/** @type {Codec<StageEvent>} */
export const event = struct(native.Event, { tick: count, entity: id, cue: u64, kind: u32, moot: flag, name: eventName });

/** A ticket is opaque bytes, which JSON can hold. @typedef {number[]} Ticket */
const ticket = array(u8, native.Ticket.size);

/**
 * @typedef {{options?: Options, ticket?: Ticket, lastTick?: number, players?: number, seats?: number, delay?: number,
 *   depth?: number, flags?: number, timeoutMs?: number}} Room
 */
export const room = struct(native.Room, {
  options, ticket, lastTick: count, players: u32, seats: u32, delay: u32, depth: u32, flags: u32, timeoutMs: u32,
});

/**
 * @typedef {{world: bigint, ticket: Ticket, tick: number, confirmed: number, agreed: number, hash: bigint, roundTripNs: number,
 *   rollbacks: number, stalls: number, phase: number, seat: number, delay: number, paused: boolean}} SessionInfo
 */
/** @type {Codec<SessionInfo>} */
export const sessionInfo = struct(native.SessionInfo, {
  world: u64, ticket, tick: count, confirmed: count, agreed: count, hash: u64, roundTripNs: count,
  rollbacks: count, stalls: count, phase: u32, seat: i32, delay: u32, paused: flag,
});
