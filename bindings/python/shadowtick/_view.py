import ctypes
import itertools
import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, Self

from . import _native as ST
from ._fixed import Fixed
from ._handle import end
from ._library import call, data, items, new_id, text
from ._structs import Body, Contact, Held, Hit, Joint, Query, Shape, StockEvent, array, from_c, many, one
from ._values import Types, decode


class View:
    """Reads one tick. A global's entity is 0."""

    def __init__(self, handle: int, types: Types) -> None:
        self.handle, self._types = handle, types

    def _stamp(self) -> tuple[int, int]:
        tick, digest = ctypes.c_int64(), ctypes.c_uint64()
        call("st_view_tick", self.handle, tick, digest)
        return tick.value, digest.value

    @property
    def tick(self) -> int:
        return self._stamp()[0]

    @property
    def hash(self) -> int:
        """It is 0 inside a step."""
        return self._stamp()[1]

    def describe(self) -> Any:
        return json.loads(text("st_view_describe", self.handle) or "")

    def entities(self) -> list[int]:
        return list(items(ctypes.c_uint64, "st_entities", self.handle))

    def alive(self, entity: int) -> bool:
        return call("st_alive", self.handle, entity)

    def find(self, name: str) -> int | None:
        return new_id("st_find", self.handle, name) or None

    def get(self, name: str, entity: int = 0, ticks_ago: int = 0) -> Any:
        """Reads an attribute, global, tag, link or parent, or gives None."""
        value = data("st_get", self.handle, name, entity, ticks_ago)
        return None if value is None else decode(self._types.schema("attribute", name, self.handle), BytesIO(value))

    def get_json(self, name: str, entity: int = 0, ticks_ago: int = 0) -> str | None:
        return text("st_get_json", self.handle, name, entity, ticks_ago)

    def holders(self, name: str) -> list[int]:
        return list(items(ctypes.c_uint64, "st_holders", self.handle, name))

    def column(self, name: str, entities: Iterable[int]) -> list[Any]:
        """Reads many values in one call. An entity that lacks the attribute gives its zero."""
        ids, count = array(int, entities)
        source = BytesIO(data("st_column", self.handle, name, ids, count) or b"")
        schema = self._types.schema("attribute", name, self.handle)
        return [decode(schema, source) for _ in range(count)]

    def export_json(self, entity: int = 0) -> str | None:
        return text("st_export_json", self.handle, entity)

    def held(self, player: int, ticks_ago: int = 0) -> Held:
        return one(Held, "st_read_held", self.handle, player, ticks_ago)

    def orders(self, command: str, ticks_ago: int = 0) -> Iterator[tuple[int, Any]]:
        """Yields the player and the value of each order of a command."""
        schema, player = self._types.schema("command", command, self.handle), ctypes.c_uint32()
        for n in itertools.count():
            value = data("st_read_order", self.handle, command, ticks_ago, n, player)
            if value is None:
                return
            yield player.value, decode(schema, BytesIO(value))

    def stock_events(self, name: str, ticks_ago: int = 0) -> list[StockEvent]:
        return many(StockEvent, "st_stock_events", self.handle, name, ticks_ago)

    def modified(self, name: str, entity: int) -> Fixed | None:
        out = ctypes.c_int64()
        return Fixed.from_raw(out.value) if call("st_modified", self.handle, name, entity, out) else None

    def can_fire(self, entity: int) -> bool:
        return call("st_can_fire", self.handle, entity)

    def bodies(self, entities: Iterable[int] | None = None) -> list[Body]:
        """Lists every body, or one for each entity, which is all zeros if it has none."""
        if entities is None:
            return many(Body, "st_bodies", self.handle)
        return many(Body, "st_bodies_of", self.handle, *array(int, entities))

    def body(self, entity: int) -> Body | None:
        body, = self.bodies([entity])
        return body if body.entity else None

    def shapes(self, entity: int) -> list[Shape]:
        return many(Shape, "st_shapes_of", self.handle, entity)

    def joint(self, entity: int) -> Joint | None:
        out = ST.Joint()
        return from_c(Joint, out) if call("st_joint_of", self.handle, entity, out) else None

    def ask(self, queries: Iterable[Query], shapes: Iterable[Shape] = ()) -> list[Hit]:
        """A hit's query is an index. A query's shape counts from 1, since 0 is none."""
        return many(Hit, "st_ask", self.handle, *array(Query, queries), *array(Shape, shapes))

    def contacts(self, ticks_ago: int = 0) -> list[Contact]:
        return many(Contact, "st_contacts", self.handle, ticks_ago)


class PinnedView(View):
    """A view that lasts until release, or the end of its with block."""

    def release(self) -> None:
        call("st_view_release", self.handle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        end("st_view_release", self.handle)
