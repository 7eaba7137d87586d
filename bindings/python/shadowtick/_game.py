import ctypes
import os
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from types import SimpleNamespace
from typing import Any

from . import _native as ST
from ._callbacks import Callbacks
from ._handle import Owned
from ._library import call, checks, kept, new_id, span
from ._random import Random
from ._session import Session
from ._structs import Options, Room, Rules, StockEvent, SystemDef, Timing, from_c, to_c
from ._values import Types, decode, encode
from ._view import View
from ._world import Think, World
from ._writer import Writer


@dataclass
class Instance:
    """The ticklite that is running."""

    id: int
    owner: int
    random: Random
    ending: int  # in expire, why
    _finished: bool = False

    def finish(self) -> None:
        """In apply, ends this ticklite."""
        self._finished = True


class Game(Owned):
    """The rules, from which any number of worlds are made. Those outlive it."""

    _destroy = "st_game_destroy"

    def __init__(self) -> None:
        self.handle = new_id("st_game_create")
        self._callbacks = kept[self.handle] = Callbacks()
        self._systems: dict[str, Think] = {}

    def attribute(self, name: str, type: str, lookback: int = 0) -> None:
        call("st_define_attribute", self.handle, name, type, lookback)

    def global_(self, name: str, type: str, lookback: int = 0) -> None:
        call("st_define_global", self.handle, name, type, lookback)

    def command(self, name: str, type: str = "") -> None:
        call("st_define_command", self.handle, name, type)

    def cue(self, name: str, type: str = "") -> None:
        call("st_define_cue", self.handle, name, type)

    def ticklite(
        self, name: str, fields: str = "", *,
        calculate: Callable[[Any, View, Instance], object] | None = None,
        apply: Callable[[Any, Writer, Instance], object] | None = None,
        expire: Callable[[Any, Writer, Instance], object] | None = None,
        every: int = 0, offset: int = 0, lifetime: int = 0, phase: int = ST.PHASE_NORMAL,
    ) -> None:
        """A method's first argument has the fields as attributes. They are stored when it returns."""
        methods: dict[int, Any] = {ST.CALCULATE: calculate, ST.APPLY: apply, ST.EXPIRE: expire}
        wanted = sum(method for method, function in methods.items() if function is not None)
        if not wanted:
            raise TypeError("a ticklite needs a calculate, apply or expire function")

        def run(types: Types, method: int, handle: int, instances: Any, states: int | None, count: int) -> None:
            access = (View if method == ST.CALCULATE else Writer)(handle, types)
            schema = types.schema("ticklite", name, handle)
            size = count * len(encode(schema, None))
            source, results = BytesIO(ctypes.string_at(states, size) if states else b""), []
            for raw in instances[:count]:
                state = SimpleNamespace(**decode(schema, source))
                it = Instance(raw.id, raw.owner, Random(raw.random), raw.ending)
                methods[method](state, access, it)
                results.append(encode(schema, vars(state)))
                raw.end = it._finished
            if states:
                ctypes.memmove(states, b"".join(results), size)

        timing = to_c(Timing, Timing(every=every, offset=offset, lifetime=lifetime))
        definition = ST.TickliteDef(timing, checks[ctypes.c_int32](phase), wanted)
        pointer = self._callbacks.pointer(ST.TickliteFn, run)
        call("st_define_ticklite", self.handle, name, fields, definition, pointer, None)

    def on(self, event: str, handle: Callable[[Writer, StockEvent], object]) -> None:
        """Handles a stock event, such as "stock.died"."""
        def run(types: Types, writer: int, raw: Any) -> None:
            handle(Writer(writer, types), from_c(StockEvent, raw.contents))
        call("st_define_handler", self.handle, event, self._callbacks.pointer(ST.HandlerFn, run), None)

    def setup(self, setup: Callable[[Writer], object]) -> None:
        """Helps to make state 0, after the scene."""
        pointer = self._callbacks.pointer(ST.SetupFn, lambda types, writer: setup(Writer(writer, types)))
        call("st_game_setup", self.handle, pointer, None)

    def system(self, name: str, think: Think | None = None, settings: SystemDef | None = None) -> None:
        """step_to and advance serve its windows with think. Without that, use World.poll or World.serve."""
        if think is not None and settings is not None and settings.own_thread:
            raise ValueError("a system with own_thread takes no function: call World.serve from that thread")
        call("st_define_system", self.handle, name, to_c(SystemDef, settings))
        if think is not None:
            self._systems[name] = think

    def rules(self, rules: Rules) -> None:
        call("st_game_rules", self.handle, to_c(Rules, rules))

    def scene(self, name: str, text: str | bytes) -> None:
        call("st_game_scene", self.handle, name, *span(text.encode() if isinstance(text, str) else text))

    def scene_file(self, path: str | os.PathLike[str], allow_exec: bool = False) -> None:
        call("st_game_scene_file", self.handle, os.fspath(path), allow_exec)

    def _make(self, name: str, *arguments: Any, last: tuple[Any, ...] = ()) -> tuple[int, Types]:
        out, types = ctypes.c_uint64(), Types()
        try:
            self._callbacks.during(types, name, self.handle, *arguments, out, *last)
        finally:
            if out.value:
                kept[out.value] = self._callbacks
        return out.value, types

    def world(self, options: Options = Options()) -> World:
        return World(*self._make("st_world_create", to_c(Options, options)), self._callbacks, self._systems)

    def replay(self, recording: bytes, options: Options = Options()) -> World:
        """Makes a world that plays a recording up to its attribute last, and checks each tick."""
        last = ctypes.c_int64()
        made = self._make("st_replay_open", to_c(Options, options), *span(recording), last=(last,))
        world = World(*made, self._callbacks, self._systems)
        world.last = last.value
        return world

    def join(self, url: str | None, name: str, room: Room = Room(), token: str | None = None) -> Session:
        """Joins a room, or makes it. With no url the host carries the packets."""
        made = self._make("st_session_join", url, name, token, to_c(Room, room))
        return Session(*made, self._callbacks, self._systems)
