/**
 * Calls `think` for each window, one at a time, and exits the program when the host closes.
 * If `think` throws, the window fails and none of its requests are issued.
 *
 * Importing this module sends `console.log` and `process.stdout.write` to standard error.
 */
export function serve(observe: Observe, think: Think): void;

export type Think = (w: Window) => void | Promise<void>;

/** `"12v1"` or `"none"`; in a request also `"self"`, or what `Batch.spawn` returned. */
export type Id = string;
export type Vec = [x: number, y: number];

/** What every window will carry. */
export interface Observe {
  /** Groups, under names of your choice, of the entities that have all the attributes in `with`. */
  entities?: Record<string, { with?: string[]; attributes?: string[]; body?: boolean }>;
  globals?: string[];
  events?: boolean;
  inputs?: boolean;
}

export interface Observation {
  /** The state that is shown. A mirrored system's only clock is `tick / rate`. */
  tick: number;
  /** The first state that can show the requests. */
  due: number;
  rate: number;
  /** 0 to 2^32-1, new in each window: a mirrored system's only randomness. */
  seed: number;
  report: Report;
  /** Each group, in id order. */
  entities: Record<string, Entity[]>;
  globals: Record<string, any>;
  events: PhysicsEvent[];
  inputs: Input[];
}

/** One turn to think. It closes when `think` returns, or when its promise settles. */
export interface Window extends Observation {
  /**
   * Any JSON value, at first `null`. What is left here is in the next window, and is
   * saved and rolled back with the game.
   */
  memory: any;
  /** Aborts when the result is no longer wanted. Then `think` may throw an `AbortError`. */
  signal: AbortSignal;
  /** Starts a batch of requests. The source is usually the agent that makes them. */
  batch(source?: Id): Batch;
  /** Asks the window's state, in one round trip, and gives the answers in order. */
  query(queries: Query[]): Promise<Answer[]>;
}

/** Requests that keep their order. `entity` is the batch's source by default. */
export interface Batch {
  set(attribute: string, value: unknown, entity?: Id): Batch;
  add(attribute: string, value: number, entity?: Id): Batch;
  /** Skips the whole batch unless the attribute still has this value at issue. */
  require(attribute: string, value: unknown, entity?: Id): Batch;
  /** Skips the whole batch unless the entity is still alive at issue. */
  requireAlive(entity?: Id): Batch;
  setGlobal(global: string, value: unknown): Batch;
  addGlobal(global: string, value: number): Batch;
  setPosition(value: Vec, entity?: Id): Batch;
  setVelocity(value: Vec, entity?: Id): Batch;
  applyImpulse(value: Vec, entity?: Id): Batch;
  /** Returns an id that works in the rest of this batch. `body` is as in a scene. */
  spawn(entity?: { body?: object; attributes?: Record<string, unknown> }): Id;
  despawn(entity?: Id): Batch;
  /** Adds any request of the protocol, such as `{ op: "set_spin", value: 2 }`. */
  request(request: { op: string; [key: string]: unknown }): Batch;
}

export interface Entity {
  id: Id;
  attributes: Record<string, any>;
  /** Missing if the entity has none, or its group did not ask. */
  body?: Body;
}

export interface Body {
  type: "dynamic" | "kinematic" | "static";
  position: Vec;
  velocity: Vec;
  angle: number;
  spin: number;
  mass: number;
  asleep: boolean;
}

export interface PhysicsEvent {
  tick: number;
  kind: "contact_begin" | "contact_end" | "sensor_begin" | "sensor_end" | "left_world" | "too_fast";
  a: Id;
  b: Id;
  shape_a: number;
  shape_b: number;
  point: Vec;
  normal: Vec;
  impulse: number;
}

export interface Input {
  tick: number;
  player: number;
  buttons: number;
  sticks: [Vec, Vec, Vec, Vec];
  orders: { command: string; value: any }[];
}

/** What became of the last block, and why this window may not follow from it. */
export interface Report {
  fate: "none" | "issued" | "dropped";
  start: number;
  skipped: { source: Id; request: number }[];
  spawned: { source: Id; id: Id }[];
  break: "none" | "loaded" | "rolled_back" | "retried" | "handed_over";
}

/** A query of `shadowtick query`. */
export interface Query {
  op: "cast" | "overlap" | "bounds" | "nearest";
  [key: string]: unknown;
}

/** Which keys are there depends on the query. */
export interface Answer {
  hit?: boolean;
  body?: Id;
  point?: Vec;
  normal?: Vec;
  fraction?: number;
  distance?: number;
  inside?: boolean;
  bodies?: Id[];
  hits?: Answer[];
}
