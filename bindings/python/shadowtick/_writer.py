from collections.abc import Iterable
from typing import Any, Self

from . import _native as ST
from ._fixed import Number, bits
from ._handle import end
from ._library import call, new_id
from ._structs import Body, Joint, PhysicsInput, Shape, Timing, array, to_c
from ._values import ID, Types, encode
from ._view import View


class Writes:
    """What a Writer and a Batch both do. A global's entity is 0."""

    def __init__(self, handle: int, types: Types, view: int = 0) -> None:
        self.handle, self._types, self._view = handle, types, view or handle

    def spawn(self) -> int:
        return new_id("st_spawn", self.handle)

    def despawn(self, entity: int) -> None:
        call("st_despawn", self.handle, entity)

    def write(self, operation: int, name: str, entities: Iterable[int], values: Iterable[Any] = ()) -> None:
        """Changes many entities in one call, with a value for each or, for ST.REMOVE, none."""
        schema = self._types.schema("attribute", name, self._view)
        if schema["link"] and operation in (ST.ADD, ST.REMOVE):
            schema = ID
        data = b"".join(encode(schema, value) for value in values)
        call("st_write", self.handle, operation, name, *array(int, entities), data, len(data))

    def set(self, name: str, entity: int, value: Any = None) -> None:
        self.write(ST.SET, name, [entity], [value])

    def add(self, name: str, entity: int, value: Any) -> None:
        """Adds to a value, or links to one more entity."""
        self.write(ST.ADD, name, [entity], [value])

    def remove(self, name: str, entity: int, linked: int | None = None) -> None:
        self.write(ST.REMOVE, name, [entity], [] if linked is None else [linked])

    def write_json(self, operation: int, name: str, entity: int, text: str) -> None:
        call("st_write_json", self.handle, operation, name, entity, text)

    def start(self, kind: str, owner: int = 0, fields: dict[str, Any] | str | None = None,
              timing: Timing | None = None) -> int:
        """Starts a ticklite, and returns its id. Fields are a dict or JSON, and those left out are zero."""
        if isinstance(fields, str):
            return new_id("st_start_json", self.handle, kind, owner, to_c(Timing, timing), fields)
        data = encode(self._types.schema("ticklite", kind, self._view), fields)
        return new_id("st_start", self.handle, kind, owner, to_c(Timing, timing), data, len(data))

    def emit(self, cue: str, subject: int = 0, value: Any = None) -> None:
        data = encode(self._types.schema("cue", cue, self._view), value)
        call("st_emit", self.handle, cue, subject, data, len(data))

    def hurt(self, target: int, source: int, amount: Number) -> None:
        call("st_hurt", self.handle, target, source, bits(amount))

    def pierce(self, target: int, source: int, amount: Number) -> None:
        call("st_pierce", self.handle, target, source, bits(amount))

    def fire(self, entity: int) -> bool:
        return call("st_fire", self.handle, entity)

    def reload(self, entity: int) -> None:
        call("st_reload", self.handle, entity)

    def launch(self, body: Body, projectile: str, timing: Timing | None = None) -> int:
        """projectile is JSON, as in {"damage": {"amount": 5}, "radius": 0.1}."""
        return new_id("st_launch", self.handle, to_c(Body, body), to_c(Timing, timing), projectile)

    def add_mover(self, entity: int, mover: str = "{}") -> None:
        """mover is JSON, as in {"gravity": [0, -30], "step": 0.3}."""
        call("st_add_mover", self.handle, entity, mover)

    def add_body(self, entity: int, body: Body, *shapes: Shape) -> None:
        call("st_add_body", self.handle, entity, to_c(Body, body), *array(Shape, shapes))

    def remove_body(self, entity: int) -> None:
        call("st_remove_body", self.handle, entity)

    def add_shape(self, entity: int, shape: Shape) -> None:
        call("st_add_shape", self.handle, entity, to_c(Shape, shape))

    def remove_shape(self, entity: int, number: int) -> None:
        call("st_remove_shape", self.handle, entity, number)

    def add_joint(self, entity: int, joint: Joint) -> None:
        call("st_add_joint", self.handle, entity, to_c(Joint, joint))

    def remove_joint(self, entity: int) -> None:
        call("st_remove_joint", self.handle, entity)

    def push(self, inputs: Iterable[PhysicsInput]) -> None:
        call("st_push", self.handle, *array(PhysicsInput, inputs))


class Writer(Writes, View):
    """A callback's, which acts at once, and is good until the callback returns."""

    def cancel(self, ticklite: int) -> bool:
        """Returns whether it was running."""
        return call("st_cancel", self.handle, ticklite)


class Batch(Writes):
    """Requests of one source in a window. Submitting the window closes those that are still open."""

    def require(self, name: str, entity: int, value: Any = None) -> None:
        """Skips the batch whole unless the value is still this one when its turn comes."""
        self.write(ST.REQUIRE, name, [entity], [value])

    def require_alive(self, entity: int) -> None:
        call("st_require_alive", self.handle, entity)

    def close(self) -> None:
        call("st_batch_close", self.handle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        if failure is None:
            end("st_batch_close", self.handle)
