"""The header's structs as dataclasses, whose fields the header explains."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from . import _native as ST
from ._fixed import Fixed, Number, Vec, bits
from ._library import call, checks, items

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Timing:
    every: int = 0
    offset: int = 0
    lifetime: int = 0


@dataclass(frozen=True, kw_only=True)
class StockEvent:
    subject: int = 0
    source: int = 0
    target: int = 0
    amount: Fixed = Fixed()
    point: Vec = Vec()
    normal: Vec = Vec()


@dataclass(frozen=True, kw_only=True)
class SystemDef:
    width: int = 0
    lag: int = 0
    offset: int = 0
    mode: int = 0
    late: int = 0
    max_age: int = 0
    timeout_ms: int = 0
    own_thread: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules:
    seed: int = 0
    gravity: Vec = Vec()
    rate: int = 0
    solver: int = 0
    physics_lookback: int = 0
    input_lookback: int = 0
    no_sleep: bool = False


@dataclass(frozen=True, kw_only=True)
class Options:
    workers: int = 0
    history: int = 0
    callbacks_on_caller: bool = True
    jitter_us: int = 0


@dataclass(frozen=True, kw_only=True)
class Progress:
    tick: int = 0
    hash: int = 0
    windows: int = 0
    requests: int = 0
    stalls: int = 0
    rate: int = 0
    running: bool = False


@dataclass(frozen=True, kw_only=True)
class Held:
    buttons: int = 0
    sticks: Sequence[Vec] = ()
    absent: bool = False


@dataclass(frozen=True, kw_only=True)
class Body:
    entity: int = 0
    position: Vec = Vec()
    velocity: Vec = Vec()
    angle: Fixed = Fixed()
    spin: Fixed = Fixed()
    damping: Fixed = Fixed()
    angular_damping: Fixed = Fixed()
    gravity_scale: Fixed = Fixed()
    mass: Fixed = Fixed()
    type: int = 0
    flags: int = 0


@dataclass(frozen=True, kw_only=True)
class Shape:
    """Start from circle, box and the rest, which fill in the defaults. Their settings are other fields."""

    points: Sequence[Vec] = ()
    radius: Fixed = Fixed()
    density: Fixed = Fixed()
    friction: Fixed = Fixed()
    restitution: Fixed = Fixed()
    kind: int = 0
    layers: int = 0
    mask: int = 0
    sensor: bool = False
    number: int = 0

    @staticmethod
    def circle(radius: Number, centre: Vec = Vec(), **settings: Any) -> "Shape":
        return _shape(ST.CIRCLE, [centre], radius, settings)

    @staticmethod
    def box(width: Number, height: Number, **settings: Any) -> "Shape":
        return _shape(ST.BOX, [Vec(width, height)], 0, settings)

    @staticmethod
    def capsule(a: Vec, b: Vec, radius: Number, **settings: Any) -> "Shape":
        return _shape(ST.CAPSULE, [a, b], radius, settings)

    @staticmethod
    def segment(a: Vec, b: Vec, **settings: Any) -> "Shape":
        return _shape(ST.SEGMENT, [a, b], 0, settings)

    @staticmethod
    def polygon(points: Sequence[Vec], **settings: Any) -> "Shape":
        return _shape(ST.POLYGON, points, 0, settings)


@dataclass(frozen=True, kw_only=True)
class Joint:
    a: int = 0
    b: int = 0
    anchor_a: Vec = Vec()
    anchor_b: Vec = Vec()
    axis: Vec = Vec()
    length: Fixed = Fixed()
    hertz: Fixed = Fixed()
    damping_ratio: Fixed = Fixed()
    lower: Fixed = Fixed()
    upper: Fixed = Fixed()
    motor_speed: Fixed = Fixed()
    max_torque: Fixed = Fixed()
    kind: int = 0
    limited: bool = False
    collide: bool = False


@dataclass(frozen=True, kw_only=True)
class Query:
    from_: Vec = Vec()
    to: Vec = Vec()
    radius: Fixed = Fixed()
    angle: Fixed = Fixed()
    ignore: int = 0
    kind: int = 0
    shape: int = 0
    layers: int = 0
    flags: int = 0
    most: int = 0
    ticks_ago: int = 0


@dataclass(frozen=True, kw_only=True)
class Hit:
    body: int = 0
    point: Vec = Vec()
    normal: Vec = Vec()
    fraction: Fixed = Fixed()
    distance: Fixed = Fixed()
    query: int = 0
    shape: int = 0
    inside: bool = False


@dataclass(frozen=True, kw_only=True)
class Contact:
    a: int = 0
    b: int = 0
    point: Vec = Vec()
    normal: Vec = Vec()
    impulse: Fixed = Fixed()
    kind: int = 0
    shape_a: int = 0
    shape_b: int = 0


@dataclass(frozen=True, kw_only=True)
class PhysicsInput:
    entity: int = 0
    value: Vec = Vec()
    point: Vec = Vec()
    kind: int = 0


@dataclass(frozen=True, kw_only=True)
class WindowInfo:
    tick: int = 0
    due: int = 0
    last_start: int = 0
    last_fate: int = 0
    broken: int = 0


@dataclass(frozen=True, kw_only=True)
class Transform:
    entity: int = 0
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Ticket:
    seat: int = 0
    secret: bytes = b""


@dataclass(frozen=True, kw_only=True)
class Room:
    options: Options = Options()
    ticket: Ticket = Ticket()
    last_tick: int = 0
    players: int = 0
    seats: int = 0
    delay: int = 0
    depth: int = 0
    flags: int = 0
    timeout_ms: int = 0


@dataclass(frozen=True, kw_only=True)
class SessionInfo:
    ticket: Ticket = Ticket()
    tick: int = 0
    confirmed: int = 0
    agreed: int = 0
    hash: int = 0
    round_trip_ns: int = 0
    rollbacks: int = 0
    stalls: int = 0
    phase: int = 0
    seat: int = 0
    delay: int = 0
    paused: bool = False


def _shape(kind: int, points: Sequence[Vec], radius: Number, settings: dict[str, Any]) -> Shape:
    out = ST.Shape()
    call("st_shape_make", kind, *array(Vec, points), bits(radius), out)
    return replace(from_c(Shape, out), **settings)


def to_c(kind: Any, value: Any) -> Any:
    """Returns the C struct of a dataclass, or NULL for None."""
    if value is None:
        return None
    if kind is Vec:
        x, y = value
        return ST.Vec(bits(x), bits(y))
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is not a {kind.__name__}")
    out = getattr(ST, kind.__name__)()
    ctypes_of = dict(out._fields_)
    for field in fields(kind):
        item, ctype = getattr(value, field.name), ctypes_of[field.name]
        if field.type is Fixed:
            item = bits(item)
        elif ctype in checks:
            item = checks[ctype](item)
        elif issubclass(ctype, ctypes.Array):
            if len(item) > ctype._length_:
                raise ValueError(f"{field.name} holds at most {ctype._length_} items, not {len(item)}")
            item = ctype(*(item if field.type is bytes else [to_c(Vec, point) for point in item]))
        else:
            item = to_c(field.type, item)
        setattr(out, field.name, item)
    if kind is Shape:
        out.point_count = len(value.points)
    return out


def from_c(kind: type[T], struct: Any) -> T:
    values: dict[str, Any] = {}
    for field in fields(kind):
        item = getattr(struct, field.name)
        if field.type is Fixed or kind is Vec:
            item = Fixed.from_raw(item)
        elif field.type in (bool, bytes):
            item = field.type(item)
        elif isinstance(item, ctypes.Array):
            item = tuple(from_c(Vec, point) for point in item[:getattr(struct, "point_count", len(item))])
        elif isinstance(item, ctypes.Structure):
            item = from_c(field.type, item)
        values[field.name] = item
    return kind(**values)


def array(kind: Any, values: Iterable[Any]) -> tuple[Any, int]:
    """Returns the C array of some dataclasses, or of entities for int, and its length."""
    if kind is int:
        ctype, made = ctypes.c_uint64, [checks[ctypes.c_uint64](value) for value in values]
    else:
        ctype, made = getattr(ST, kind.__name__), [to_c(kind, value) for value in values]
    return (ctype * (1 << len(made).bit_length()))(*made), len(made)


def one(kind: type[T], name: str, *arguments: Any) -> T:
    out = getattr(ST, kind.__name__)()
    call(name, *arguments, out)
    return from_c(kind, out)


def many(kind: type[T], name: str, *arguments: Any) -> list[T]:
    return [from_c(kind, item) for item in items(getattr(ST, kind.__name__), name, *arguments) or ()]
