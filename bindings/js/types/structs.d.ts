/** @typedef {{every?: number, offset?: number, lifetime?: number}} Timing */
export const timing: Codec;
export const tickliteDef: Codec;
export const instance: Codec;
/** @typedef {{subject: Entity, source: Entity, target: Entity, amount: Fixed, point: Vec, normal: Vec}} StockEvent */
/** @type {Codec<StockEvent>} */
export const stockEvent: Codec<StockEvent>;
/** @typedef {{width?: number, lag?: number, offset?: number, mode?: number, late?: number, maxAge?: number, timeoutMs?: number}} SystemDef */
export const systemDef: Codec;
/**
 * @typedef {{seed?: bigint | number, gravity?: Vec, rate?: number, solver?: number, physicsLookback?: number,
 *   inputLookback?: number, noSleep?: boolean}} Rules
 */
export const rules: Codec;
/** @typedef {{history?: number, jitterUs?: number}} Options */
export const options: Codec;
/** @typedef {{tick: number, hash: bigint, windows: number, requests: number, stalls: number, rate: number}} Progress */
/** @type {Codec<Progress>} */
export const progress: Codec<Progress>;
/** @typedef {{buttons: bigint, sticks: Vec[], absent: boolean}} Held */
/** @type {Codec<Held>} */
export const held: Codec<Held>;
/**
 * @typedef {{entity: Entity, position: Vec, velocity: Vec, angle: Fixed, spin: Fixed, damping: Fixed,
 *   angularDamping: Fixed, gravityScale: Fixed, mass: Fixed, type: number, flags: number}} Body
 */
/** @type {Codec<Body>} */
export const body: Codec<Body>;
/**
 * @typedef {{points: Vec[], radius: Fixed, density: Fixed, friction: Fixed, restitution: Fixed, kind: number,
 *   pointCount: number, layers: number, mask: number, sensor: boolean, number: number}} Shape
 */
/** @type {Codec<Shape>} */
export const shape: Codec<Shape>;
/**
 * @typedef {{a: Entity, b: Entity, anchorA: Vec, anchorB: Vec, axis: Vec, length: Fixed, hertz: Fixed, dampingRatio: Fixed,
 *   lower: Fixed, upper: Fixed, motorSpeed: Fixed, maxTorque: Fixed, kind: number, limited: boolean, collide: boolean}} Joint
 */
/** @type {Codec<Joint>} */
export const joint: Codec<Joint>;
/**
 * @typedef {{from?: Vec, to?: Vec, radius?: Fixed, angle?: Fixed, ignore?: Entity, kind?: number, shape?: number,
 *   layers?: number, flags?: number, most?: number, ticksAgo?: number}} Query
 */
export const query: Codec;
/** @typedef {{body: Entity, point: Vec, normal: Vec, fraction: Fixed, distance: Fixed, query: number, shape: number, inside: boolean}} Hit */
/** @type {Codec<Hit>} */
export const hit: Codec<Hit>;
/** @typedef {{a: Entity, b: Entity, point: Vec, normal: Vec, impulse: Fixed, kind: number, shapeA: number, shapeB: number}} Contact */
/** @type {Codec<Contact>} */
export const contact: Codec<Contact>;
/** @typedef {{entity: Entity, value?: Partial<Vec>, point?: Vec, kind: number}} PhysicsInput */
export const physicsInput: Codec;
/** @typedef {{tick: number, due: number, lastStart: number, lastFate: number, broken: number}} WindowInfo */
/** @type {Codec<WindowInfo>} */
export const windowInfo: Codec<WindowInfo>;
/** @type {Codec<{time: number, tick: number, view: bigint, cut: boolean, lost: number}>} */
export const frame: Codec<{
    time: number;
    tick: number;
    view: bigint;
    cut: boolean;
    lost: number;
}>;
/** @typedef {{entity: Entity, x: number, y: number, angle: number}} Transform */
/** @type {Codec<Transform>} */
export const transform: Codec<Transform>;
/** @typedef {{tick: number, entity: Entity, cue: bigint, kind: number, moot: boolean, name: string, value?: any}} StageEvent */
/** @type {Codec<StageEvent>} */
export const event: Codec<StageEvent>;
/**
 * @typedef {{options?: Options, ticket?: Ticket, lastTick?: number, players?: number, seats?: number, delay?: number,
 *   depth?: number, flags?: number, timeoutMs?: number}} Room
 */
export const room: Codec;
/**
 * @typedef {{world: bigint, ticket: Ticket, tick: number, confirmed: number, agreed: number, hash: bigint, roundTripNs: number,
 *   rollbacks: number, stalls: number, phase: number, seat: number, delay: number, paused: boolean}} SessionInfo
 */
/** @type {Codec<SessionInfo>} */
export const sessionInfo: Codec<SessionInfo>;
export type Timing = {
    every?: number;
    offset?: number;
    lifetime?: number;
};
export type StockEvent = {
    subject: Entity;
    source: Entity;
    target: Entity;
    amount: Fixed;
    point: Vec;
    normal: Vec;
};
export type SystemDef = {
    width?: number;
    lag?: number;
    offset?: number;
    mode?: number;
    late?: number;
    maxAge?: number;
    timeoutMs?: number;
};
export type Rules = {
    seed?: bigint | number;
    gravity?: Vec;
    rate?: number;
    solver?: number;
    physicsLookback?: number;
    inputLookback?: number;
    noSleep?: boolean;
};
export type Options = {
    history?: number;
    jitterUs?: number;
};
export type Progress = {
    tick: number;
    hash: bigint;
    windows: number;
    requests: number;
    stalls: number;
    rate: number;
};
export type Held = {
    buttons: bigint;
    sticks: Vec[];
    absent: boolean;
};
export type Body = {
    entity: Entity;
    position: Vec;
    velocity: Vec;
    angle: Fixed;
    spin: Fixed;
    damping: Fixed;
    angularDamping: Fixed;
    gravityScale: Fixed;
    mass: Fixed;
    type: number;
    flags: number;
};
export type Shape = {
    points: Vec[];
    radius: Fixed;
    density: Fixed;
    friction: Fixed;
    restitution: Fixed;
    kind: number;
    pointCount: number;
    layers: number;
    mask: number;
    sensor: boolean;
    number: number;
};
export type Joint = {
    a: Entity;
    b: Entity;
    anchorA: Vec;
    anchorB: Vec;
    axis: Vec;
    length: Fixed;
    hertz: Fixed;
    dampingRatio: Fixed;
    lower: Fixed;
    upper: Fixed;
    motorSpeed: Fixed;
    maxTorque: Fixed;
    kind: number;
    limited: boolean;
    collide: boolean;
};
export type Query = {
    from?: Vec;
    to?: Vec;
    radius?: Fixed;
    angle?: Fixed;
    ignore?: Entity;
    kind?: number;
    shape?: number;
    layers?: number;
    flags?: number;
    most?: number;
    ticksAgo?: number;
};
export type Hit = {
    body: Entity;
    point: Vec;
    normal: Vec;
    fraction: Fixed;
    distance: Fixed;
    query: number;
    shape: number;
    inside: boolean;
};
export type Contact = {
    a: Entity;
    b: Entity;
    point: Vec;
    normal: Vec;
    impulse: Fixed;
    kind: number;
    shapeA: number;
    shapeB: number;
};
export type PhysicsInput = {
    entity: Entity;
    value?: Partial<Vec>;
    point?: Vec;
    kind: number;
};
export type WindowInfo = {
    tick: number;
    due: number;
    lastStart: number;
    lastFate: number;
    broken: number;
};
export type Transform = {
    entity: Entity;
    x: number;
    y: number;
    angle: number;
};
export type StageEvent = {
    tick: number;
    entity: Entity;
    cue: bigint;
    kind: number;
    moot: boolean;
    name: string;
    value?: any;
};
/**
 * A ticket is opaque bytes, which JSON can hold.
 */
export type Ticket = number[];
export type Room = {
    options?: Options;
    ticket?: Ticket;
    lastTick?: number;
    players?: number;
    seats?: number;
    delay?: number;
    depth?: number;
    flags?: number;
    timeoutMs?: number;
};
export type SessionInfo = {
    world: bigint;
    ticket: Ticket;
    tick: number;
    confirmed: number;
    agreed: number;
    hash: bigint;
    roundTripNs: number;
    rollbacks: number;
    stalls: number;
    phase: number;
    seat: number;
    delay: number;
    paused: boolean;
};
import type { Codec } from "./codec.js";
import type { Entity } from "./fixed.js";
import type { Fixed } from "./fixed.js";
import type { Vec } from "./fixed.js";
