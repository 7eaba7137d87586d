// Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.

export const ABI_MAJOR = 1;
export const ABI_MINOR = 0;
export const OK = 0;
export const NOTHING = 1;
export const SERVE = 2;
export const STALLED = 3;
export const INVALID = -1;
export const NULL = -2;
export const BAD_HANDLE = -3;
export const SHORT_BUFFER = -4;
export const IN_CALLBACK = -5;
export const WRONG_STATE = -6;
export const FAILED = -7;
export const MISMATCH = -8;
export const INTERNAL = -9;
export const PHASE_EARLY = -1;
export const PHASE_NORMAL = 0;
export const PHASE_LATE = 1;
export const PHASE_HARVEST = 2;
export const PHASE_RESOLVE = 3;
export const CALCULATE = 1;
export const APPLY = 2;
export const EXPIRE = 4;
export const ELAPSED = 0;
export const FINISHED = 1;
export const CANCELLED = 2;
export const ORPHANED = 3;
export const MIRRORED = 0;
export const OWNED = 1;
export const WAIT = 0;
export const DROP = 1;
export const DEFER = 2;
export const PORTABLE = 0;
export const CHIPMUNK = 1;
export const DYNAMIC = 0;
export const KINEMATIC = 1;
export const STATIC = 2;
export const LOCK_ROTATION = 1;
export const BULLET = 2;
export const NO_SLEEP = 4;
export const NO_GRAVITY = 8;
export const ASLEEP = 16;
export const CIRCLE = 1;
export const BOX = 2;
export const CAPSULE = 3;
export const SEGMENT = 4;
export const POLYGON = 5;
export const DISTANCE = 1;
export const SPRING = 2;
export const REVOLUTE = 3;
export const PRISMATIC = 4;
export const WELD = 5;
export const CAST = 0;
export const OVERLAP = 1;
export const NEAREST = 2;
export const SENSORS = 1;
export const SKIP_INSIDE = 2;
export const CONTACT_END = 1;
export const SENSOR_END = 2;
export const CONTACT_BEGIN = 3;
export const SENSOR_BEGIN = 4;
export const LEFT_WORLD = 5;
export const TOO_FAST = 6;
export const SET = 0;
export const ADD = 1;
export const REMOVE = 2;
export const REQUIRE = 3;
export const SET_POSITION = 1;
export const SET_VELOCITY = 2;
export const IMPULSE = 3;
export const IMPULSE_AT = 4;
export const FORCE = 5;
export const FORCE_AT = 6;
export const SET_MOTOR = 7;
export const SET_ANGLE = 8;
export const SET_SPIN = 9;
export const ANGULAR_IMPULSE = 10;
export const TORQUE = 11;
export const SET_GRAVITY_SCALE = 12;
export const WAKE = 13;
export const NO_BLOCK = 0;
export const ISSUED = 1;
export const DROPPED = 2;
export const NO_BREAK = 0;
export const LOADED = 1;
export const ROLLED_BACK = 2;
export const RETRIED = 3;
export const HANDED_OVER = 4;
export const SPAWNED = 1;
export const DESPAWNED = 2;
export const VALUE_ADDED = 3;
export const VALUE_CHANGED = 4;
export const VALUE_REMOVED = 5;
export const CUE_PREDICTED = 6;
export const CUE_CONFIRMED = 7;
export const CUE_CANCELLED = 8;
export const SPECTATE = 1;
export const LOBBY = 2;
export const RELIABLE = 4;
export const REMOVE_ON_DESYNC = 8;
export const NO_DELAY = 16;
export const MAX_PACKET = 1100;
export const CONNECTING = 0;
export const WAITING = 1;
export const CATCHING_UP = 2;
export const PLAYING = 3;
export const AGREED = 4;
export const ENDED = 5;
export const READY = 1;
export const PAUSE = 2;
export const RESUME = 3;
export const SET_DELAY = 4;
export const RECONNECT = 5;
export const LEAVE = 6;

// Each struct's size, and the offsets of its fields, in bytes.

export const Vec = Object.freeze({
  size: 16,
  x: 0,
  y: 8,
});

export const Random = Object.freeze({
  size: 8,
  state: 0,
});

export const Timing = Object.freeze({
  size: 24,
  every: 0,
  offset: 8,
  lifetime: 16,
});

export const Instance = Object.freeze({
  size: 32,
  id: 0,
  owner: 8,
  random: 16,
  end: 24,
  ending: 28,
});

export const TickliteDef = Object.freeze({
  size: 32,
  timing: 0,
  phase: 24,
  methods: 28,
});

export const StockEvent = Object.freeze({
  size: 64,
  subject: 0,
  source: 8,
  target: 16,
  amount: 24,
  point: 32,
  normal: 48,
});

export const SystemDef = Object.freeze({
  size: 32,
  width: 0,
  lag: 4,
  offset: 8,
  mode: 12,
  late: 16,
  max_age: 20,
  timeout_ms: 24,
  own_thread: 28,
});

export const Rules = Object.freeze({
  size: 48,
  seed: 0,
  gravity: 8,
  rate: 24,
  solver: 28,
  physics_lookback: 32,
  input_lookback: 36,
  no_sleep: 40,
  reserved: 44,
});

export const Options = Object.freeze({
  size: 32,
  workers: 0,
  history: 4,
  callbacks_on_caller: 8,
  jitter_us: 12,
  reserved: 16,
});

export const Progress = Object.freeze({
  size: 48,
  tick: 0,
  hash: 8,
  windows: 16,
  requests: 24,
  stalls: 32,
  rate: 40,
  running: 44,
});

export const Held = Object.freeze({
  size: 80,
  buttons: 0,
  sticks: 8,
  absent: 72,
  reserved: 76,
});

export const Body = Object.freeze({
  size: 96,
  entity: 0,
  position: 8,
  velocity: 24,
  angle: 40,
  spin: 48,
  damping: 56,
  angular_damping: 64,
  gravity_scale: 72,
  mass: 80,
  type: 88,
  flags: 92,
});

export const Shape = Object.freeze({
  size: 184,
  points: 0,
  radius: 128,
  density: 136,
  friction: 144,
  restitution: 152,
  kind: 160,
  point_count: 164,
  layers: 168,
  mask: 172,
  sensor: 176,
  number: 180,
});

export const Joint = Object.freeze({
  size: 136,
  a: 0,
  b: 8,
  anchor_a: 16,
  anchor_b: 32,
  axis: 48,
  length: 64,
  hertz: 72,
  damping_ratio: 80,
  lower: 88,
  upper: 96,
  motor_speed: 104,
  max_torque: 112,
  kind: 120,
  limited: 124,
  collide: 128,
  reserved: 132,
});

export const Query = Object.freeze({
  size: 80,
  from: 0,
  to: 16,
  radius: 32,
  angle: 40,
  ignore: 48,
  kind: 56,
  shape: 60,
  layers: 64,
  flags: 68,
  most: 72,
  ticks_ago: 76,
});

export const Hit = Object.freeze({
  size: 72,
  body: 0,
  point: 8,
  normal: 24,
  fraction: 40,
  distance: 48,
  query: 56,
  shape: 60,
  inside: 64,
  reserved: 68,
});

export const Contact = Object.freeze({
  size: 72,
  a: 0,
  b: 8,
  point: 16,
  normal: 32,
  impulse: 48,
  kind: 56,
  shape_a: 60,
  shape_b: 64,
  reserved: 68,
});

export const PhysicsInput = Object.freeze({
  size: 48,
  entity: 0,
  value: 8,
  point: 24,
  kind: 40,
  reserved: 44,
});

export const WindowInfo = Object.freeze({
  size: 32,
  tick: 0,
  due: 8,
  last_start: 16,
  last_fate: 24,
  broken: 28,
});

export const Frame = Object.freeze({
  size: 32,
  time: 0,
  tick: 8,
  view: 16,
  cut: 24,
  lost: 28,
});

export const Transform = Object.freeze({
  size: 32,
  entity: 0,
  x: 8,
  y: 16,
  angle: 24,
});

export const Event = Object.freeze({
  size: 168,
  tick: 0,
  entity: 8,
  cue: 16,
  kind: 24,
  moot: 28,
  name: 32,
});

export const Ticket = Object.freeze({
  size: 24,
  seat: 0,
  reserved: 4,
  secret: 8,
});

export const Room = Object.freeze({
  size: 88,
  options: 0,
  ticket: 32,
  last_tick: 56,
  players: 64,
  seats: 68,
  delay: 72,
  depth: 76,
  flags: 80,
  timeout_ms: 84,
});

export const SessionInfo = Object.freeze({
  size: 104,
  world: 0,
  ticket: 8,
  tick: 32,
  confirmed: 40,
  agreed: 48,
  hash: 56,
  round_trip_ns: 64,
  rollbacks: 72,
  stalls: 80,
  phase: 88,
  seat: 92,
  delay: 96,
  paused: 100,
});

/**
 * What shadowtick.wasm imports from the module "shadowtick". fn and user are the numbers that the host gave.
 * @typedef {object} Imports
 * @property {(fn: number, user: number, method: number, access: bigint, instances: number, states: number, count: number) => number} st_ticklite_fn
 * @property {(fn: number, user: number, writer: bigint, event: number) => number} st_handler_fn
 * @property {(fn: number, user: number, writer: bigint) => number} st_setup_fn
 */

/**
 * What it exports. A pointer is an offset in memory, and an unsigned result arrives signed.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} st_alloc gives zeroed memory that is aligned to 8, or 0 for too much
 * @property {(pointer: number) => number} st_free
 * @property {() => number} st_abi_version
 * @property {(buffer: number, capacity: number, size: number) => number} st_error_message
 * @property {() => number} st_shutdown
 * @property {(buffer: number, capacity: number, size: number) => number} st_next_warning
 * @property {(text: number, value: number) => number} st_fixed_parse
 * @property {(value: bigint, buffer: number, capacity: number, size: number) => number} st_fixed_format
 * @property {(numerator: bigint, denominator: bigint) => bigint} st_fixed_ratio
 * @property {(value: number) => bigint} st_fixed_from_double
 * @property {(a: bigint, b: bigint) => bigint} st_fixed_mul
 * @property {(a: bigint, b: bigint) => bigint} st_fixed_div
 * @property {(a: bigint) => bigint} st_fixed_sqrt
 * @property {(radians: bigint) => bigint} st_fixed_sin
 * @property {(radians: bigint) => bigint} st_fixed_cos
 * @property {(y: bigint, x: bigint) => bigint} st_fixed_atan2
 * @property {(a: bigint) => bigint} st_fixed_exp
 * @property {(a: bigint) => bigint} st_fixed_log
 * @property {(a: bigint, b: bigint) => bigint} st_fixed_pow
 * @property {(x: bigint, y: bigint) => bigint} st_fixed_hypot
 * @property {(seed: bigint, tick: bigint, id: bigint, random: number) => number} st_random_start
 * @property {(random: number, bits: number) => number} st_random_bits
 * @property {(random: number, low: bigint, high: bigint, value: number) => number} st_random_between
 * @property {(game: number) => number} st_game_create
 * @property {(game: bigint) => number} st_game_destroy
 * @property {(game: bigint, name: number, type: number, lookback: number) => number} st_define_attribute
 * @property {(game: bigint, name: number, type: number, lookback: number) => number} st_define_global
 * @property {(game: bigint, name: number, type: number) => number} st_define_command
 * @property {(game: bigint, name: number, type: number) => number} st_define_cue
 * @property {(game: bigint, name: number, fields: number, def: number, run: number, user: number) => number} st_define_ticklite
 * @property {(game: bigint, event: number, handle: number, user: number) => number} st_define_handler
 * @property {(game: bigint, name: number, def: number) => number} st_define_system
 * @property {(game: bigint, rules: number) => number} st_game_rules
 * @property {(game: bigint, name: number, data: number, size: number) => number} st_game_scene
 * @property {(game: bigint, path: number, allow_exec: number) => number} st_game_scene_file
 * @property {(game: bigint, setup: number, user: number) => number} st_game_setup
 * @property {(game: bigint, options: number, world: number) => number} st_world_create
 * @property {(world: bigint) => number} st_world_destroy
 * @property {(world: bigint, progress: number) => number} st_world_progress
 * @property {(world: bigint, buffer: number, capacity: number, size: number) => number} st_world_describe
 * @property {(world: bigint, player: number, held: number) => number} st_world_hold
 * @property {(world: bigint, player: number, command: number, value: number, size: number) => number} st_world_order
 * @property {(world: bigint, player: number, command: number, json: number) => number} st_world_order_json
 * @property {(world: bigint, tick: bigint) => number} st_world_step_to
 * @property {(world: bigint, elapsed_ns: bigint) => number} st_world_advance
 * @property {(world: bigint, last: bigint) => number} st_world_start
 * @property {(world: bigint, scale: bigint) => number} st_world_scale
 * @property {(world: bigint) => number} st_world_stop
 * @property {(world: bigint, tick: bigint) => number} st_world_rollback
 * @property {(world: bigint, tick: bigint, buffer: number, capacity: number, size: number) => number} st_world_save
 * @property {(world: bigint, data: number, size: number) => number} st_world_load
 * @property {(world: bigint) => number} st_record_start
 * @property {(world: bigint, buffer: number, capacity: number, size: number) => number} st_record_finish
 * @property {(game: bigint, options: number, data: number, size: number, world: number, last: number) => number} st_replay_open
 * @property {(world: bigint, tick: bigint) => number} st_replay_rewind
 * @property {(world: bigint, tick: bigint, view: number) => number} st_world_pin
 * @property {(view: bigint) => number} st_view_release
 * @property {(view: bigint, tick: number, hash: number) => number} st_view_tick
 * @property {(view: bigint, buffer: number, capacity: number, size: number) => number} st_view_describe
 * @property {(view: bigint, entities: number, capacity: number, count: number) => number} st_entities
 * @property {(view: bigint, entity: bigint) => number} st_alive
 * @property {(view: bigint, name: number, entity: number) => number} st_find
 * @property {(view: bigint, name: number, entity: bigint, ticks_ago: number, buffer: number, capacity: number, size: number) => number} st_get
 * @property {(view: bigint, name: number, entity: bigint, ticks_ago: number, buffer: number, capacity: number, size: number) => number} st_get_json
 * @property {(view: bigint, name: number, entities: number, capacity: number, count: number) => number} st_holders
 * @property {(view: bigint, name: number, entities: number, entity_count: number, buffer: number, capacity: number, size: number) => number} st_column
 * @property {(view: bigint, entity: bigint, buffer: number, capacity: number, size: number) => number} st_export_json
 * @property {(view: bigint, player: number, ticks_ago: number, held: number) => number} st_read_held
 * @property {(view: bigint, command: number, ticks_ago: number, n: number, player: number, buffer: number, capacity: number, size: number) => number} st_read_order
 * @property {(view: bigint, name: number, ticks_ago: number, events: number, capacity: number, count: number) => number} st_stock_events
 * @property {(view: bigint, name: number, entity: bigint, value: number) => number} st_modified
 * @property {(view: bigint, entity: bigint) => number} st_can_fire
 * @property {(kind: number, points: number, point_count: number, radius: bigint, shape: number) => number} st_shape_make
 * @property {(view: bigint, bodies: number, capacity: number, count: number) => number} st_bodies
 * @property {(view: bigint, entities: number, entity_count: number, bodies: number, capacity: number, count: number) => number} st_bodies_of
 * @property {(view: bigint, entity: bigint, shapes: number, capacity: number, count: number) => number} st_shapes_of
 * @property {(view: bigint, entity: bigint, joint: number) => number} st_joint_of
 * @property {(view: bigint, queries: number, query_count: number, shapes: number, shape_count: number, hits: number, capacity: number, count: number) => number} st_ask
 * @property {(view: bigint, ticks_ago: number, contacts: number, capacity: number, count: number) => number} st_contacts
 * @property {(writer: bigint, entity: number) => number} st_spawn
 * @property {(writer: bigint, entity: bigint) => number} st_despawn
 * @property {(writer: bigint, operation: number, name: number, entities: number, entity_count: number, values: number, size: number) => number} st_write
 * @property {(writer: bigint, operation: number, name: number, entity: bigint, json: number) => number} st_write_json
 * @property {(writer: bigint, entity: bigint) => number} st_require_alive
 * @property {(writer: bigint, kind: number, owner: bigint, timing: number, fields: number, size: number, id: number) => number} st_start
 * @property {(writer: bigint, kind: number, owner: bigint, timing: number, json: number, id: number) => number} st_start_json
 * @property {(writer: bigint, ticklite: bigint) => number} st_cancel
 * @property {(writer: bigint, cue: number, subject: bigint, value: number, size: number) => number} st_emit
 * @property {(writer: bigint, target: bigint, source: bigint, amount: bigint) => number} st_hurt
 * @property {(writer: bigint, target: bigint, source: bigint, amount: bigint) => number} st_pierce
 * @property {(writer: bigint, entity: bigint) => number} st_fire
 * @property {(writer: bigint, entity: bigint) => number} st_reload
 * @property {(writer: bigint, body: number, timing: number, json: number, entity: number) => number} st_launch
 * @property {(writer: bigint, entity: bigint, json: number) => number} st_add_mover
 * @property {(writer: bigint, entity: bigint, body: number, shapes: number, shape_count: number) => number} st_add_body
 * @property {(writer: bigint, entity: bigint) => number} st_remove_body
 * @property {(writer: bigint, entity: bigint, shape: number) => number} st_add_shape
 * @property {(writer: bigint, entity: bigint, number: number) => number} st_remove_shape
 * @property {(writer: bigint, entity: bigint, joint: number) => number} st_add_joint
 * @property {(writer: bigint, entity: bigint) => number} st_remove_joint
 * @property {(writer: bigint, inputs: number, input_count: number) => number} st_push
 * @property {(world: bigint, system: number, wait_ms: number, window: number, info: number) => number} st_window_poll
 * @property {(window: bigint, buffer: number, capacity: number, size: number) => number} st_window_report
 * @property {(window: bigint, source: bigint, random: number) => number} st_window_random
 * @property {(window: bigint, buffer: number, capacity: number, size: number) => number} st_window_recall
 * @property {(window: bigint, data: number, size: number) => number} st_window_remember
 * @property {(window: bigint, source: bigint, batch: number) => number} st_batch_open
 * @property {(batch: bigint) => number} st_batch_close
 * @property {(window: bigint, failure: number) => number} st_window_submit
 * @property {(world: bigint, stage: number) => number} st_stage_create
 * @property {(stage: bigint) => number} st_stage_destroy
 * @property {(stage: bigint, now_ns: bigint, frame: number) => number} st_stage_frame
 * @property {(stage: bigint) => number} st_stage_cut
 * @property {(stage: bigint, transforms: number, capacity: number, count: number) => number} st_stage_transforms
 * @property {(stage: bigint, contacts: number, capacity: number, count: number) => number} st_stage_contacts
 * @property {(stage: bigint, name: number) => number} st_stage_watch
 * @property {(stage: bigint, event: number, buffer: number, capacity: number, size: number) => number} st_stage_event
 * @property {(game: bigint, url: number, name: number, token: number, room: number, session: number) => number} st_session_join
 * @property {(session: bigint) => number} st_session_destroy
 * @property {(session: bigint, elapsed_ns: bigint) => number} st_session_advance
 * @property {(session: bigint, packet: number, size: number) => number} st_session_receive
 * @property {(session: bigint, buffer: number, capacity: number, size: number) => number} st_session_packet
 * @property {(session: bigint, info: number) => number} st_session_status
 * @property {(session: bigint, buffer: number, capacity: number, size: number) => number} st_session_event
 * @property {(session: bigint, action: number, value: number) => number} st_session_act
 */
