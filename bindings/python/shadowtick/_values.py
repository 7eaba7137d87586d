"""Turns Python values into the library's bytes and back, by the schemas in its description of a game."""

import json
import operator
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from . import _native as ST
from ._fixed import Fixed, Vec, bits
from ._library import Error, text

Schema = dict[str, Any]
ID: Schema = {"kind": "id"}
_COUNT: Schema = {"kind": "uint32"}

# Each kind's size in bytes, and whether it has a sign.
_INTEGERS = {"id": (8, False)} | {
    f"{prefix}int{8 * size}": (size, not prefix) for prefix in ("", "u") for size in (1, 2, 4, 8)
}
_NOUNS = {"commands": "command", "cues": "cue", "ticklites": "ticklite"} | dict.fromkeys(
    ("attributes", "globals", "tags", "links", "parents"), "attribute")


def _expect(value: Any, kind: Any, zero: Any) -> Any:
    if value is not None and not isinstance(value, kind):
        raise TypeError(f"{value!r} is not a {type(zero).__name__}")
    return zero if value is None else value


def encode(schema: Schema, value: Any) -> bytes:
    """None is the zero of any type."""
    kind = schema["kind"]
    if kind in _INTEGERS:
        size, signed = _INTEGERS[kind]
        return operator.index(0 if value is None else value).to_bytes(size, "little", signed=signed)
    match kind:
        case "q32":
            return bits(0 if value is None else value).to_bytes(8, "little", signed=True)
        case "q16":
            whole, rest = divmod(bits(0 if value is None else value), 65536)
            if rest:
                raise ValueError(f"{value} is not exact in 16.16 fixed point")
            return whole.to_bytes(4, "little", signed=True)
        case "vec":
            x, y = _expect(value, (Vec, tuple, list), Vec())
            return bits(x).to_bytes(8, "little", signed=True) + bits(y).to_bytes(8, "little", signed=True)
        case "bool":
            return bytes([_expect(value, bool, False)])
        case "string":
            data: bytes = _expect(value, str, "").encode(errors="surrogateescape")
            return encode(_COUNT, len(data)) + data
        case "list":
            value = _expect(value, (list, tuple), [])
            return encode(_COUNT, len(value)) + b"".join(encode(schema["elem"], item) for item in value)
        case "array":
            value, length = _expect(value, (list, tuple), []), schema.get("len", 0)
            if len(value) > length:
                raise ValueError(f"{len(value)} items do not fit an array of {length}")
            return b"".join(encode(schema["elem"], item) for item in [*value, *[None] * (length - len(value))])
        case "struct":
            value, fields = _expect(value, Mapping, {}), {field["name"]: field for field in schema.get("fields") or ()}
            for name in value:
                if name not in fields:
                    raise ValueError(f"there is no field {name!r}: the fields are {list(fields)}")
            return b"".join(encode(field, value.get(name)) for name, field in fields.items())
    raise TypeError(f"a {kind} has no Python form: write it as JSON")


def decode(schema: Schema, source: BytesIO) -> Any:
    kind = schema["kind"]
    if kind in _INTEGERS:
        size, signed = _INTEGERS[kind]
        return int.from_bytes(source.read(size), "little", signed=signed)
    match kind:
        case "q32":
            return Fixed.from_raw(int.from_bytes(source.read(8), "little", signed=True))
        case "q16":
            return Fixed.from_raw(int.from_bytes(source.read(4), "little", signed=True) * 65536)
        case "vec":
            return Vec(decode({"kind": "q32"}, source), decode({"kind": "q32"}, source))
        case "bool":
            return source.read(1) != b"\0"
        case "string":
            return source.read(decode(_COUNT, source)).decode(errors="surrogateescape")
        case "list" | "array":
            length = decode(_COUNT, source) if kind == "list" else schema.get("len", 0)
            return [decode(schema["elem"], source) for _ in range(length)]
        case "struct":
            return {field["name"]: decode(field, source) for field in schema.get("fields") or ()}
    raise TypeError(f"a {kind} has no Python form: read it as JSON")


class Types:
    """The schemas of one world's definitions."""

    def __init__(self) -> None:
        self._schemas: dict[tuple[str, str], Schema] = {}

    def learn(self, function: str, handle: int) -> None:
        description = json.loads(text(function, handle) or "")
        self._schemas = {
            (noun, item["name"]): item["schema"] | {"link": key == "links"}
            for key, noun in _NOUNS.items() for item in description[key]
        }

    def schema(self, noun: str, name: str, view: int = 0) -> Schema:
        if view and (noun, name) not in self._schemas:
            self.learn("st_view_describe", view)
        if (noun, name) not in self._schemas:
            known = sorted(other for kind, other in self._schemas if kind == noun)
            raise Error(ST.INVALID, f"there is no {noun} {name!r}: the game has {', '.join(known) or 'none'}")
        return self._schemas[noun, name]
