from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from . import _native as ST
from ._handle import Owned
from ._library import call, data
from ._structs import Contact, Transform, many
from ._values import Types, decode
from ._view import View


@dataclass(frozen=True)
class Frame:
    time: float  # in ticks
    tick: int
    view: View  # good until the next frame
    cut: bool
    lost: int


@dataclass(frozen=True)
class Event:
    tick: int
    entity: int
    cue: int
    kind: int
    moot: bool
    name: str
    value: Any


class Stage(Owned):
    """What a renderer sees of a world."""

    _destroy = "st_stage_destroy"

    def __init__(self, handle: int, types: Types) -> None:
        self.handle, self._types = handle, types

    def frame(self, seconds: float) -> Frame:
        """Starts a frame. seconds is from any steady clock."""
        out = ST.Frame()
        call("st_stage_frame", self.handle, round(seconds * 1e9), out)
        return Frame(out.time, out.tick, View(out.view, self._types), bool(out.cut), out.lost)

    def cut(self) -> None:
        call("st_stage_cut", self.handle)

    def transforms(self) -> list[Transform]:
        return many(Transform, "st_stage_transforms", self.handle)

    def contacts(self) -> list[Contact]:
        return many(Contact, "st_stage_contacts", self.handle)

    def watch(self, name: str | None = None) -> None:
        """Asks for the events of an attribute, or with no name those of entities coming and going."""
        call("st_stage_watch", self.handle, name)

    def events(self) -> Iterator[Event]:
        """Takes the events and cues of the frames so far."""
        out = ST.Event()
        while (payload := data("st_stage_event", self.handle, out)) is not None:
            name, noun = out.name.decode(), "cue" if out.kind >= ST.CUE_PREDICTED else "attribute"
            value = decode(self._types.schema(noun, name), BytesIO(payload)) if payload else None
            yield Event(out.tick, out.entity, out.cue, out.kind, bool(out.moot), name, value)
