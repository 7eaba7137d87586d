# Code generated from include/shadowtick.h by go generate ./integration/capi. DO NOT EDIT.
"""The constants, structs and prototypes of shadowtick.h."""

from __future__ import annotations

import ctypes
from typing import Final

ABI_MAJOR: Final = 1
ABI_MINOR: Final = 0
OK: Final = 0
NOTHING: Final = 1
SERVE: Final = 2
STALLED: Final = 3
INVALID: Final = -1
NULL: Final = -2
BAD_HANDLE: Final = -3
SHORT_BUFFER: Final = -4
IN_CALLBACK: Final = -5
WRONG_STATE: Final = -6
FAILED: Final = -7
MISMATCH: Final = -8
INTERNAL: Final = -9
PHASE_EARLY: Final = -1
PHASE_NORMAL: Final = 0
PHASE_LATE: Final = 1
PHASE_HARVEST: Final = 2
PHASE_RESOLVE: Final = 3
CALCULATE: Final = 1
APPLY: Final = 2
EXPIRE: Final = 4
ELAPSED: Final = 0
FINISHED: Final = 1
CANCELLED: Final = 2
ORPHANED: Final = 3
MIRRORED: Final = 0
OWNED: Final = 1
WAIT: Final = 0
DROP: Final = 1
DEFER: Final = 2
PORTABLE: Final = 0
CHIPMUNK: Final = 1
DYNAMIC: Final = 0
KINEMATIC: Final = 1
STATIC: Final = 2
LOCK_ROTATION: Final = 1
BULLET: Final = 2
NO_SLEEP: Final = 4
NO_GRAVITY: Final = 8
ASLEEP: Final = 16
CIRCLE: Final = 1
BOX: Final = 2
CAPSULE: Final = 3
SEGMENT: Final = 4
POLYGON: Final = 5
DISTANCE: Final = 1
SPRING: Final = 2
REVOLUTE: Final = 3
PRISMATIC: Final = 4
WELD: Final = 5
CAST: Final = 0
OVERLAP: Final = 1
NEAREST: Final = 2
SENSORS: Final = 1
SKIP_INSIDE: Final = 2
CONTACT_END: Final = 1
SENSOR_END: Final = 2
CONTACT_BEGIN: Final = 3
SENSOR_BEGIN: Final = 4
LEFT_WORLD: Final = 5
TOO_FAST: Final = 6
SET: Final = 0
ADD: Final = 1
REMOVE: Final = 2
REQUIRE: Final = 3
SET_POSITION: Final = 1
SET_VELOCITY: Final = 2
IMPULSE: Final = 3
IMPULSE_AT: Final = 4
FORCE: Final = 5
FORCE_AT: Final = 6
SET_MOTOR: Final = 7
SET_ANGLE: Final = 8
SET_SPIN: Final = 9
ANGULAR_IMPULSE: Final = 10
TORQUE: Final = 11
SET_GRAVITY_SCALE: Final = 12
WAKE: Final = 13
NO_BLOCK: Final = 0
ISSUED: Final = 1
DROPPED: Final = 2
NO_BREAK: Final = 0
LOADED: Final = 1
ROLLED_BACK: Final = 2
RETRIED: Final = 3
HANDED_OVER: Final = 4
SPAWNED: Final = 1
DESPAWNED: Final = 2
VALUE_ADDED: Final = 3
VALUE_CHANGED: Final = 4
VALUE_REMOVED: Final = 5
CUE_PREDICTED: Final = 6
CUE_CONFIRMED: Final = 7
CUE_CANCELLED: Final = 8
SPECTATE: Final = 1
LOBBY: Final = 2
RELIABLE: Final = 4
REMOVE_ON_DESYNC: Final = 8
NO_DELAY: Final = 16
MAX_PACKET: Final = 1100
CONNECTING: Final = 0
WAITING: Final = 1
CATCHING_UP: Final = 2
PLAYING: Final = 3
AGREED: Final = 4
ENDED: Final = 5
READY: Final = 1
PAUSE: Final = 2
RESUME: Final = 3
SET_DELAY: Final = 4
RECONNECT: Final = 5
LEAVE: Final = 6


class Vec(ctypes.Structure):
    x: int
    y: int
    _fields_ = [
        ("x", ctypes.c_int64),
        ("y", ctypes.c_int64),
    ]


class Random(ctypes.Structure):
    state: int
    _fields_ = [
        ("state", ctypes.c_uint64),
    ]


class Timing(ctypes.Structure):
    every: int
    offset: int
    lifetime: int
    _fields_ = [
        ("every", ctypes.c_int64),
        ("offset", ctypes.c_int64),
        ("lifetime", ctypes.c_int64),
    ]


class Instance(ctypes.Structure):
    id: int
    owner: int
    random: Random
    end: int
    ending: int
    _fields_ = [
        ("id", ctypes.c_uint64),
        ("owner", ctypes.c_uint64),
        ("random", Random),
        ("end", ctypes.c_uint32),
        ("ending", ctypes.c_uint32),
    ]


class TickliteDef(ctypes.Structure):
    timing: Timing
    phase: int
    methods: int
    _fields_ = [
        ("timing", Timing),
        ("phase", ctypes.c_int32),
        ("methods", ctypes.c_uint32),
    ]


class StockEvent(ctypes.Structure):
    subject: int
    source: int
    target: int
    amount: int
    point: Vec
    normal: Vec
    _fields_ = [
        ("subject", ctypes.c_uint64),
        ("source", ctypes.c_uint64),
        ("target", ctypes.c_uint64),
        ("amount", ctypes.c_int64),
        ("point", Vec),
        ("normal", Vec),
    ]


class SystemDef(ctypes.Structure):
    width: int
    lag: int
    offset: int
    mode: int
    late: int
    max_age: int
    timeout_ms: int
    own_thread: int
    _fields_ = [
        ("width", ctypes.c_uint32),
        ("lag", ctypes.c_uint32),
        ("offset", ctypes.c_uint32),
        ("mode", ctypes.c_uint32),
        ("late", ctypes.c_uint32),
        ("max_age", ctypes.c_uint32),
        ("timeout_ms", ctypes.c_uint32),
        ("own_thread", ctypes.c_uint32),
    ]


class Rules(ctypes.Structure):
    seed: int
    gravity: Vec
    rate: int
    solver: int
    physics_lookback: int
    input_lookback: int
    no_sleep: int
    reserved: int
    _fields_ = [
        ("seed", ctypes.c_uint64),
        ("gravity", Vec),
        ("rate", ctypes.c_uint32),
        ("solver", ctypes.c_uint32),
        ("physics_lookback", ctypes.c_uint32),
        ("input_lookback", ctypes.c_uint32),
        ("no_sleep", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class Options(ctypes.Structure):
    workers: int
    history: int
    callbacks_on_caller: int
    jitter_us: int
    reserved: ctypes.Array[ctypes.c_uint32]
    _fields_ = [
        ("workers", ctypes.c_uint32),
        ("history", ctypes.c_uint32),
        ("callbacks_on_caller", ctypes.c_uint32),
        ("jitter_us", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32 * 4),
    ]


class Progress(ctypes.Structure):
    tick: int
    hash: int
    windows: int
    requests: int
    stalls: int
    rate: int
    running: int
    _fields_ = [
        ("tick", ctypes.c_int64),
        ("hash", ctypes.c_uint64),
        ("windows", ctypes.c_int64),
        ("requests", ctypes.c_int64),
        ("stalls", ctypes.c_int64),
        ("rate", ctypes.c_uint32),
        ("running", ctypes.c_uint32),
    ]


class Held(ctypes.Structure):
    buttons: int
    sticks: ctypes.Array[Vec]
    absent: int
    reserved: int
    _fields_ = [
        ("buttons", ctypes.c_uint64),
        ("sticks", Vec * 4),
        ("absent", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class Body(ctypes.Structure):
    entity: int
    position: Vec
    velocity: Vec
    angle: int
    spin: int
    damping: int
    angular_damping: int
    gravity_scale: int
    mass: int
    type: int
    flags: int
    _fields_ = [
        ("entity", ctypes.c_uint64),
        ("position", Vec),
        ("velocity", Vec),
        ("angle", ctypes.c_int64),
        ("spin", ctypes.c_int64),
        ("damping", ctypes.c_int64),
        ("angular_damping", ctypes.c_int64),
        ("gravity_scale", ctypes.c_int64),
        ("mass", ctypes.c_int64),
        ("type", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
    ]


class Shape(ctypes.Structure):
    points: ctypes.Array[Vec]
    radius: int
    density: int
    friction: int
    restitution: int
    kind: int
    point_count: int
    layers: int
    mask: int
    sensor: int
    number: int
    _fields_ = [
        ("points", Vec * 8),
        ("radius", ctypes.c_int64),
        ("density", ctypes.c_int64),
        ("friction", ctypes.c_int64),
        ("restitution", ctypes.c_int64),
        ("kind", ctypes.c_uint32),
        ("point_count", ctypes.c_uint32),
        ("layers", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("sensor", ctypes.c_uint32),
        ("number", ctypes.c_uint32),
    ]


class Joint(ctypes.Structure):
    a: int
    b: int
    anchor_a: Vec
    anchor_b: Vec
    axis: Vec
    length: int
    hertz: int
    damping_ratio: int
    lower: int
    upper: int
    motor_speed: int
    max_torque: int
    kind: int
    limited: int
    collide: int
    reserved: int
    _fields_ = [
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
        ("anchor_a", Vec),
        ("anchor_b", Vec),
        ("axis", Vec),
        ("length", ctypes.c_int64),
        ("hertz", ctypes.c_int64),
        ("damping_ratio", ctypes.c_int64),
        ("lower", ctypes.c_int64),
        ("upper", ctypes.c_int64),
        ("motor_speed", ctypes.c_int64),
        ("max_torque", ctypes.c_int64),
        ("kind", ctypes.c_uint32),
        ("limited", ctypes.c_uint32),
        ("collide", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class Query(ctypes.Structure):
    from_: Vec
    to: Vec
    radius: int
    angle: int
    ignore: int
    kind: int
    shape: int
    layers: int
    flags: int
    most: int
    ticks_ago: int
    _fields_ = [
        ("from_", Vec),
        ("to", Vec),
        ("radius", ctypes.c_int64),
        ("angle", ctypes.c_int64),
        ("ignore", ctypes.c_uint64),
        ("kind", ctypes.c_uint32),
        ("shape", ctypes.c_uint32),
        ("layers", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
        ("most", ctypes.c_uint32),
        ("ticks_ago", ctypes.c_uint32),
    ]


class Hit(ctypes.Structure):
    body: int
    point: Vec
    normal: Vec
    fraction: int
    distance: int
    query: int
    shape: int
    inside: int
    reserved: int
    _fields_ = [
        ("body", ctypes.c_uint64),
        ("point", Vec),
        ("normal", Vec),
        ("fraction", ctypes.c_int64),
        ("distance", ctypes.c_int64),
        ("query", ctypes.c_uint32),
        ("shape", ctypes.c_uint32),
        ("inside", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class Contact(ctypes.Structure):
    a: int
    b: int
    point: Vec
    normal: Vec
    impulse: int
    kind: int
    shape_a: int
    shape_b: int
    reserved: int
    _fields_ = [
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
        ("point", Vec),
        ("normal", Vec),
        ("impulse", ctypes.c_int64),
        ("kind", ctypes.c_uint32),
        ("shape_a", ctypes.c_uint32),
        ("shape_b", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class PhysicsInput(ctypes.Structure):
    entity: int
    value: Vec
    point: Vec
    kind: int
    reserved: int
    _fields_ = [
        ("entity", ctypes.c_uint64),
        ("value", Vec),
        ("point", Vec),
        ("kind", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
    ]


class WindowInfo(ctypes.Structure):
    tick: int
    due: int
    last_start: int
    last_fate: int
    broken: int
    _fields_ = [
        ("tick", ctypes.c_int64),
        ("due", ctypes.c_int64),
        ("last_start", ctypes.c_int64),
        ("last_fate", ctypes.c_uint32),
        ("broken", ctypes.c_uint32),
    ]


class Frame(ctypes.Structure):
    time: float
    tick: int
    view: int
    cut: int
    lost: int
    _fields_ = [
        ("time", ctypes.c_double),
        ("tick", ctypes.c_int64),
        ("view", ctypes.c_uint64),
        ("cut", ctypes.c_uint32),
        ("lost", ctypes.c_uint32),
    ]


class Transform(ctypes.Structure):
    entity: int
    x: float
    y: float
    angle: float
    _fields_ = [
        ("entity", ctypes.c_uint64),
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("angle", ctypes.c_double),
    ]


class Event(ctypes.Structure):
    tick: int
    entity: int
    cue: int
    kind: int
    moot: int
    name: bytes
    _fields_ = [
        ("tick", ctypes.c_int64),
        ("entity", ctypes.c_uint64),
        ("cue", ctypes.c_uint64),
        ("kind", ctypes.c_uint32),
        ("moot", ctypes.c_uint32),
        ("name", ctypes.c_char * 136),
    ]


class Ticket(ctypes.Structure):
    seat: int
    reserved: int
    secret: ctypes.Array[ctypes.c_uint8]
    _fields_ = [
        ("seat", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32),
        ("secret", ctypes.c_uint8 * 16),
    ]


class Room(ctypes.Structure):
    options: Options
    ticket: Ticket
    last_tick: int
    players: int
    seats: int
    delay: int
    depth: int
    flags: int
    timeout_ms: int
    _fields_ = [
        ("options", Options),
        ("ticket", Ticket),
        ("last_tick", ctypes.c_int64),
        ("players", ctypes.c_uint32),
        ("seats", ctypes.c_uint32),
        ("delay", ctypes.c_uint32),
        ("depth", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
        ("timeout_ms", ctypes.c_uint32),
    ]


class SessionInfo(ctypes.Structure):
    world: int
    ticket: Ticket
    tick: int
    confirmed: int
    agreed: int
    hash: int
    round_trip_ns: int
    rollbacks: int
    stalls: int
    phase: int
    seat: int
    delay: int
    paused: int
    _fields_ = [
        ("world", ctypes.c_uint64),
        ("ticket", Ticket),
        ("tick", ctypes.c_int64),
        ("confirmed", ctypes.c_int64),
        ("agreed", ctypes.c_int64),
        ("hash", ctypes.c_uint64),
        ("round_trip_ns", ctypes.c_int64),
        ("rollbacks", ctypes.c_int64),
        ("stalls", ctypes.c_int64),
        ("phase", ctypes.c_uint32),
        ("seat", ctypes.c_int32),
        ("delay", ctypes.c_uint32),
        ("paused", ctypes.c_uint32),
    ]


TickliteFn = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user
    ctypes.c_uint32,  # method
    ctypes.c_uint64,  # access
    ctypes.POINTER(Instance),  # instances
    ctypes.c_void_p,  # states
    ctypes.c_uint32,  # count
)
HandlerFn = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user
    ctypes.c_uint64,  # writer
    ctypes.POINTER(StockEvent),  # event
)
SetupFn = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user
    ctypes.c_uint64,  # writer
)


def declare(library: ctypes.CDLL) -> None:
    """Gives each function of a library its prototype."""
    library.st_abi_version.restype = ctypes.c_uint32
    library.st_abi_version.argtypes = [
    ]
    library.st_error_message.restype = ctypes.c_int32
    library.st_error_message.argtypes = [
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_shutdown.restype = ctypes.c_int32
    library.st_shutdown.argtypes = [
    ]
    library.st_next_warning.restype = ctypes.c_int32
    library.st_next_warning.argtypes = [
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_fixed_parse.restype = ctypes.c_int32
    library.st_fixed_parse.argtypes = [
        ctypes.c_char_p,  # text
        ctypes.POINTER(ctypes.c_int64),  # value
    ]
    library.st_fixed_format.restype = ctypes.c_int32
    library.st_fixed_format.argtypes = [
        ctypes.c_int64,  # value
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_fixed_ratio.restype = ctypes.c_int64
    library.st_fixed_ratio.argtypes = [
        ctypes.c_int64,  # numerator
        ctypes.c_int64,  # denominator
    ]
    library.st_fixed_from_double.restype = ctypes.c_int64
    library.st_fixed_from_double.argtypes = [
        ctypes.c_double,  # value
    ]
    library.st_fixed_mul.restype = ctypes.c_int64
    library.st_fixed_mul.argtypes = [
        ctypes.c_int64,  # a
        ctypes.c_int64,  # b
    ]
    library.st_fixed_div.restype = ctypes.c_int64
    library.st_fixed_div.argtypes = [
        ctypes.c_int64,  # a
        ctypes.c_int64,  # b
    ]
    library.st_fixed_sqrt.restype = ctypes.c_int64
    library.st_fixed_sqrt.argtypes = [
        ctypes.c_int64,  # a
    ]
    library.st_fixed_sin.restype = ctypes.c_int64
    library.st_fixed_sin.argtypes = [
        ctypes.c_int64,  # radians
    ]
    library.st_fixed_cos.restype = ctypes.c_int64
    library.st_fixed_cos.argtypes = [
        ctypes.c_int64,  # radians
    ]
    library.st_fixed_atan2.restype = ctypes.c_int64
    library.st_fixed_atan2.argtypes = [
        ctypes.c_int64,  # y
        ctypes.c_int64,  # x
    ]
    library.st_fixed_exp.restype = ctypes.c_int64
    library.st_fixed_exp.argtypes = [
        ctypes.c_int64,  # a
    ]
    library.st_fixed_log.restype = ctypes.c_int64
    library.st_fixed_log.argtypes = [
        ctypes.c_int64,  # a
    ]
    library.st_fixed_pow.restype = ctypes.c_int64
    library.st_fixed_pow.argtypes = [
        ctypes.c_int64,  # a
        ctypes.c_int64,  # b
    ]
    library.st_fixed_hypot.restype = ctypes.c_int64
    library.st_fixed_hypot.argtypes = [
        ctypes.c_int64,  # x
        ctypes.c_int64,  # y
    ]
    library.st_random_start.restype = ctypes.c_int32
    library.st_random_start.argtypes = [
        ctypes.c_uint64,  # seed
        ctypes.c_int64,  # tick
        ctypes.c_uint64,  # id
        ctypes.POINTER(Random),  # random
    ]
    library.st_random_bits.restype = ctypes.c_int32
    library.st_random_bits.argtypes = [
        ctypes.POINTER(Random),  # random
        ctypes.POINTER(ctypes.c_uint64),  # bits
    ]
    library.st_random_between.restype = ctypes.c_int32
    library.st_random_between.argtypes = [
        ctypes.POINTER(Random),  # random
        ctypes.c_int64,  # low
        ctypes.c_int64,  # high
        ctypes.POINTER(ctypes.c_int64),  # value
    ]
    library.st_game_create.restype = ctypes.c_int32
    library.st_game_create.argtypes = [
        ctypes.POINTER(ctypes.c_uint64),  # game
    ]
    library.st_game_destroy.restype = ctypes.c_int32
    library.st_game_destroy.argtypes = [
        ctypes.c_uint64,  # game
    ]
    library.st_define_attribute.restype = ctypes.c_int32
    library.st_define_attribute.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # type
        ctypes.c_uint32,  # lookback
    ]
    library.st_define_global.restype = ctypes.c_int32
    library.st_define_global.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # type
        ctypes.c_uint32,  # lookback
    ]
    library.st_define_command.restype = ctypes.c_int32
    library.st_define_command.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # type
    ]
    library.st_define_cue.restype = ctypes.c_int32
    library.st_define_cue.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # type
    ]
    library.st_define_ticklite.restype = ctypes.c_int32
    library.st_define_ticklite.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # fields
        ctypes.POINTER(TickliteDef),  # def
        TickliteFn,  # run
        ctypes.c_void_p,  # user
    ]
    library.st_define_handler.restype = ctypes.c_int32
    library.st_define_handler.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # event
        HandlerFn,  # handle
        ctypes.c_void_p,  # user
    ]
    library.st_define_system.restype = ctypes.c_int32
    library.st_define_system.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.POINTER(SystemDef),  # def
    ]
    library.st_game_rules.restype = ctypes.c_int32
    library.st_game_rules.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.POINTER(Rules),  # rules
    ]
    library.st_game_scene.restype = ctypes.c_int32
    library.st_game_scene.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # name
        ctypes.c_void_p,  # data
        ctypes.c_uint32,  # size
    ]
    library.st_game_scene_file.restype = ctypes.c_int32
    library.st_game_scene_file.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # path
        ctypes.c_uint32,  # allow_exec
    ]
    library.st_game_setup.restype = ctypes.c_int32
    library.st_game_setup.argtypes = [
        ctypes.c_uint64,  # game
        SetupFn,  # setup
        ctypes.c_void_p,  # user
    ]
    library.st_world_create.restype = ctypes.c_int32
    library.st_world_create.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.POINTER(Options),  # options
        ctypes.POINTER(ctypes.c_uint64),  # world
    ]
    library.st_world_destroy.restype = ctypes.c_int32
    library.st_world_destroy.argtypes = [
        ctypes.c_uint64,  # world
    ]
    library.st_world_progress.restype = ctypes.c_int32
    library.st_world_progress.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.POINTER(Progress),  # progress
    ]
    library.st_world_describe.restype = ctypes.c_int32
    library.st_world_describe.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_world_hold.restype = ctypes.c_int32
    library.st_world_hold.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_uint32,  # player
        ctypes.POINTER(Held),  # held
    ]
    library.st_world_order.restype = ctypes.c_int32
    library.st_world_order.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_uint32,  # player
        ctypes.c_char_p,  # command
        ctypes.c_void_p,  # value
        ctypes.c_uint32,  # size
    ]
    library.st_world_order_json.restype = ctypes.c_int32
    library.st_world_order_json.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_uint32,  # player
        ctypes.c_char_p,  # command
        ctypes.c_char_p,  # json
    ]
    library.st_world_step_to.restype = ctypes.c_int32
    library.st_world_step_to.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # tick
    ]
    library.st_world_advance.restype = ctypes.c_int32
    library.st_world_advance.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # elapsed_ns
    ]
    library.st_world_start.restype = ctypes.c_int32
    library.st_world_start.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # last
    ]
    library.st_world_scale.restype = ctypes.c_int32
    library.st_world_scale.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # scale
    ]
    library.st_world_stop.restype = ctypes.c_int32
    library.st_world_stop.argtypes = [
        ctypes.c_uint64,  # world
    ]
    library.st_world_rollback.restype = ctypes.c_int32
    library.st_world_rollback.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # tick
    ]
    library.st_world_save.restype = ctypes.c_int32
    library.st_world_save.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # tick
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_world_load.restype = ctypes.c_int32
    library.st_world_load.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_void_p,  # data
        ctypes.c_uint32,  # size
    ]
    library.st_record_start.restype = ctypes.c_int32
    library.st_record_start.argtypes = [
        ctypes.c_uint64,  # world
    ]
    library.st_record_finish.restype = ctypes.c_int32
    library.st_record_finish.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_replay_open.restype = ctypes.c_int32
    library.st_replay_open.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.POINTER(Options),  # options
        ctypes.c_void_p,  # data
        ctypes.c_uint32,  # size
        ctypes.POINTER(ctypes.c_uint64),  # world
        ctypes.POINTER(ctypes.c_int64),  # last
    ]
    library.st_replay_rewind.restype = ctypes.c_int32
    library.st_replay_rewind.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # tick
    ]
    library.st_world_pin.restype = ctypes.c_int32
    library.st_world_pin.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_int64,  # tick
        ctypes.POINTER(ctypes.c_uint64),  # view
    ]
    library.st_view_release.restype = ctypes.c_int32
    library.st_view_release.argtypes = [
        ctypes.c_uint64,  # view
    ]
    library.st_view_tick.restype = ctypes.c_int32
    library.st_view_tick.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.POINTER(ctypes.c_int64),  # tick
        ctypes.POINTER(ctypes.c_uint64),  # hash
    ]
    library.st_view_describe.restype = ctypes.c_int32
    library.st_view_describe.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_entities.restype = ctypes.c_int32
    library.st_entities.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.POINTER(ctypes.c_uint64),  # entities
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_alive.restype = ctypes.c_int32
    library.st_alive.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint64,  # entity
    ]
    library.st_find.restype = ctypes.c_int32
    library.st_find.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.POINTER(ctypes.c_uint64),  # entity
    ]
    library.st_get.restype = ctypes.c_int32
    library.st_get.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.c_uint64,  # entity
        ctypes.c_uint32,  # ticks_ago
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_get_json.restype = ctypes.c_int32
    library.st_get_json.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.c_uint64,  # entity
        ctypes.c_uint32,  # ticks_ago
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_holders.restype = ctypes.c_int32
    library.st_holders.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.POINTER(ctypes.c_uint64),  # entities
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_column.restype = ctypes.c_int32
    library.st_column.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.POINTER(ctypes.c_uint64),  # entities
        ctypes.c_uint32,  # entity_count
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_export_json.restype = ctypes.c_int32
    library.st_export_json.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint64,  # entity
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_read_held.restype = ctypes.c_int32
    library.st_read_held.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint32,  # player
        ctypes.c_uint32,  # ticks_ago
        ctypes.POINTER(Held),  # held
    ]
    library.st_read_order.restype = ctypes.c_int32
    library.st_read_order.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # command
        ctypes.c_uint32,  # ticks_ago
        ctypes.c_uint32,  # n
        ctypes.POINTER(ctypes.c_uint32),  # player
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_stock_events.restype = ctypes.c_int32
    library.st_stock_events.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.c_uint32,  # ticks_ago
        ctypes.POINTER(StockEvent),  # events
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_modified.restype = ctypes.c_int32
    library.st_modified.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_char_p,  # name
        ctypes.c_uint64,  # entity
        ctypes.POINTER(ctypes.c_int64),  # value
    ]
    library.st_can_fire.restype = ctypes.c_int32
    library.st_can_fire.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint64,  # entity
    ]
    library.st_shape_make.restype = ctypes.c_int32
    library.st_shape_make.argtypes = [
        ctypes.c_uint32,  # kind
        ctypes.POINTER(Vec),  # points
        ctypes.c_uint32,  # point_count
        ctypes.c_int64,  # radius
        ctypes.POINTER(Shape),  # shape
    ]
    library.st_bodies.restype = ctypes.c_int32
    library.st_bodies.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.POINTER(Body),  # bodies
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_bodies_of.restype = ctypes.c_int32
    library.st_bodies_of.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.POINTER(ctypes.c_uint64),  # entities
        ctypes.c_uint32,  # entity_count
        ctypes.POINTER(Body),  # bodies
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_shapes_of.restype = ctypes.c_int32
    library.st_shapes_of.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint64,  # entity
        ctypes.POINTER(Shape),  # shapes
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_joint_of.restype = ctypes.c_int32
    library.st_joint_of.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint64,  # entity
        ctypes.POINTER(Joint),  # joint
    ]
    library.st_ask.restype = ctypes.c_int32
    library.st_ask.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.POINTER(Query),  # queries
        ctypes.c_uint32,  # query_count
        ctypes.POINTER(Shape),  # shapes
        ctypes.c_uint32,  # shape_count
        ctypes.POINTER(Hit),  # hits
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_contacts.restype = ctypes.c_int32
    library.st_contacts.argtypes = [
        ctypes.c_uint64,  # view
        ctypes.c_uint32,  # ticks_ago
        ctypes.POINTER(Contact),  # contacts
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_spawn.restype = ctypes.c_int32
    library.st_spawn.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.POINTER(ctypes.c_uint64),  # entity
    ]
    library.st_despawn.restype = ctypes.c_int32
    library.st_despawn.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_write.restype = ctypes.c_int32
    library.st_write.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint32,  # operation
        ctypes.c_char_p,  # name
        ctypes.POINTER(ctypes.c_uint64),  # entities
        ctypes.c_uint32,  # entity_count
        ctypes.c_void_p,  # values
        ctypes.c_uint32,  # size
    ]
    library.st_write_json.restype = ctypes.c_int32
    library.st_write_json.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint32,  # operation
        ctypes.c_char_p,  # name
        ctypes.c_uint64,  # entity
        ctypes.c_char_p,  # json
    ]
    library.st_require_alive.restype = ctypes.c_int32
    library.st_require_alive.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_start.restype = ctypes.c_int32
    library.st_start.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_char_p,  # kind
        ctypes.c_uint64,  # owner
        ctypes.POINTER(Timing),  # timing
        ctypes.c_void_p,  # fields
        ctypes.c_uint32,  # size
        ctypes.POINTER(ctypes.c_uint64),  # id
    ]
    library.st_start_json.restype = ctypes.c_int32
    library.st_start_json.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_char_p,  # kind
        ctypes.c_uint64,  # owner
        ctypes.POINTER(Timing),  # timing
        ctypes.c_char_p,  # json
        ctypes.POINTER(ctypes.c_uint64),  # id
    ]
    library.st_cancel.restype = ctypes.c_int32
    library.st_cancel.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # ticklite
    ]
    library.st_emit.restype = ctypes.c_int32
    library.st_emit.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_char_p,  # cue
        ctypes.c_uint64,  # subject
        ctypes.c_void_p,  # value
        ctypes.c_uint32,  # size
    ]
    library.st_hurt.restype = ctypes.c_int32
    library.st_hurt.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # target
        ctypes.c_uint64,  # source
        ctypes.c_int64,  # amount
    ]
    library.st_pierce.restype = ctypes.c_int32
    library.st_pierce.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # target
        ctypes.c_uint64,  # source
        ctypes.c_int64,  # amount
    ]
    library.st_fire.restype = ctypes.c_int32
    library.st_fire.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_reload.restype = ctypes.c_int32
    library.st_reload.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_launch.restype = ctypes.c_int32
    library.st_launch.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.POINTER(Body),  # body
        ctypes.POINTER(Timing),  # timing
        ctypes.c_char_p,  # json
        ctypes.POINTER(ctypes.c_uint64),  # entity
    ]
    library.st_add_mover.restype = ctypes.c_int32
    library.st_add_mover.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
        ctypes.c_char_p,  # json
    ]
    library.st_add_body.restype = ctypes.c_int32
    library.st_add_body.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
        ctypes.POINTER(Body),  # body
        ctypes.POINTER(Shape),  # shapes
        ctypes.c_uint32,  # shape_count
    ]
    library.st_remove_body.restype = ctypes.c_int32
    library.st_remove_body.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_add_shape.restype = ctypes.c_int32
    library.st_add_shape.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
        ctypes.POINTER(Shape),  # shape
    ]
    library.st_remove_shape.restype = ctypes.c_int32
    library.st_remove_shape.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
        ctypes.c_uint32,  # number
    ]
    library.st_add_joint.restype = ctypes.c_int32
    library.st_add_joint.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
        ctypes.POINTER(Joint),  # joint
    ]
    library.st_remove_joint.restype = ctypes.c_int32
    library.st_remove_joint.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.c_uint64,  # entity
    ]
    library.st_push.restype = ctypes.c_int32
    library.st_push.argtypes = [
        ctypes.c_uint64,  # writer
        ctypes.POINTER(PhysicsInput),  # inputs
        ctypes.c_uint32,  # input_count
    ]
    library.st_window_poll.restype = ctypes.c_int32
    library.st_window_poll.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.c_char_p,  # system
        ctypes.c_uint32,  # wait_ms
        ctypes.POINTER(ctypes.c_uint64),  # window
        ctypes.POINTER(WindowInfo),  # info
    ]
    library.st_window_report.restype = ctypes.c_int32
    library.st_window_report.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_window_random.restype = ctypes.c_int32
    library.st_window_random.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_uint64,  # source
        ctypes.POINTER(Random),  # random
    ]
    library.st_window_recall.restype = ctypes.c_int32
    library.st_window_recall.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_window_remember.restype = ctypes.c_int32
    library.st_window_remember.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_void_p,  # data
        ctypes.c_uint32,  # size
    ]
    library.st_batch_open.restype = ctypes.c_int32
    library.st_batch_open.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_uint64,  # source
        ctypes.POINTER(ctypes.c_uint64),  # batch
    ]
    library.st_batch_close.restype = ctypes.c_int32
    library.st_batch_close.argtypes = [
        ctypes.c_uint64,  # batch
    ]
    library.st_window_submit.restype = ctypes.c_int32
    library.st_window_submit.argtypes = [
        ctypes.c_uint64,  # window
        ctypes.c_char_p,  # failure
    ]
    library.st_stage_create.restype = ctypes.c_int32
    library.st_stage_create.argtypes = [
        ctypes.c_uint64,  # world
        ctypes.POINTER(ctypes.c_uint64),  # stage
    ]
    library.st_stage_destroy.restype = ctypes.c_int32
    library.st_stage_destroy.argtypes = [
        ctypes.c_uint64,  # stage
    ]
    library.st_stage_frame.restype = ctypes.c_int32
    library.st_stage_frame.argtypes = [
        ctypes.c_uint64,  # stage
        ctypes.c_int64,  # now_ns
        ctypes.POINTER(Frame),  # frame
    ]
    library.st_stage_cut.restype = ctypes.c_int32
    library.st_stage_cut.argtypes = [
        ctypes.c_uint64,  # stage
    ]
    library.st_stage_transforms.restype = ctypes.c_int32
    library.st_stage_transforms.argtypes = [
        ctypes.c_uint64,  # stage
        ctypes.POINTER(Transform),  # transforms
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_stage_contacts.restype = ctypes.c_int32
    library.st_stage_contacts.argtypes = [
        ctypes.c_uint64,  # stage
        ctypes.POINTER(Contact),  # contacts
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # count
    ]
    library.st_stage_watch.restype = ctypes.c_int32
    library.st_stage_watch.argtypes = [
        ctypes.c_uint64,  # stage
        ctypes.c_char_p,  # name
    ]
    library.st_stage_event.restype = ctypes.c_int32
    library.st_stage_event.argtypes = [
        ctypes.c_uint64,  # stage
        ctypes.POINTER(Event),  # event
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_session_join.restype = ctypes.c_int32
    library.st_session_join.argtypes = [
        ctypes.c_uint64,  # game
        ctypes.c_char_p,  # url
        ctypes.c_char_p,  # name
        ctypes.c_char_p,  # token
        ctypes.POINTER(Room),  # room
        ctypes.POINTER(ctypes.c_uint64),  # session
    ]
    library.st_session_destroy.restype = ctypes.c_int32
    library.st_session_destroy.argtypes = [
        ctypes.c_uint64,  # session
    ]
    library.st_session_advance.restype = ctypes.c_int32
    library.st_session_advance.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.c_int64,  # elapsed_ns
    ]
    library.st_session_receive.restype = ctypes.c_int32
    library.st_session_receive.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.c_void_p,  # packet
        ctypes.c_uint32,  # size
    ]
    library.st_session_packet.restype = ctypes.c_int32
    library.st_session_packet.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_session_status.restype = ctypes.c_int32
    library.st_session_status.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.POINTER(SessionInfo),  # info
    ]
    library.st_session_event.restype = ctypes.c_int32
    library.st_session_event.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.c_void_p,  # buffer
        ctypes.c_uint32,  # capacity
        ctypes.POINTER(ctypes.c_uint32),  # size
    ]
    library.st_session_act.restype = ctypes.c_int32
    library.st_session_act.argtypes = [
        ctypes.c_uint64,  # session
        ctypes.c_uint32,  # action
        ctypes.c_uint32,  # value
    ]
