import ctypes
import json
from collections.abc import Callable
from typing import Any

from . import _native as ST
from ._callbacks import Callbacks
from ._fixed import Number, bits
from ._handle import Owned
from ._library import call, data, new_id, span, text
from ._stage import Stage
from ._structs import Held, Progress, WindowInfo, from_c, one, to_c
from ._values import Types, encode
from ._view import PinnedView
from ._window import Window

Think = Callable[[Window], object]


class World(Owned):
    """A running simulation, from Game.world, Game.replay or Session.world."""

    _destroy = "st_world_destroy"

    def __init__(self, handle: int, types: Types, callbacks: Callbacks, systems: dict[str, Think]) -> None:
        self.handle, self._types, self._callbacks, self._systems = handle, types, callbacks, dict(systems)
        self.last: int | None = None  # a replay's last tick
        types.learn("st_world_describe", handle)

    def _calling_back(self, name: str, *arguments: Any) -> int:
        return self._callbacks.during(self._types, name, self.handle, *arguments)

    def _serve_all(self) -> bool:
        return any([self.serve(name, think) for name, think in self._systems.items()])

    def progress(self) -> Progress:
        return one(Progress, "st_world_progress", self.handle)

    def describe(self) -> Any:
        return json.loads(text("st_world_describe", self.handle) or "")

    def hold(self, player: int, held: Held) -> None:
        call("st_world_hold", self.handle, player, to_c(Held, held))

    def order(self, player: int, command: str, value: Any = None) -> None:
        payload = encode(self._types.schema("command", command), value)
        call("st_world_order", self.handle, player, command, *span(payload))

    def order_json(self, player: int, command: str, value: str) -> None:
        call("st_world_order_json", self.handle, player, command, value)

    def step_to(self, tick: int) -> int:
        """Returns ST.OK, ST.SERVE if a system with no function waits, or ST.NOTHING past a replay's end."""
        while (status := self._calling_back("st_world_step_to", tick)) == ST.SERVE and self._serve_all():
            pass
        return status

    def advance(self, seconds: float) -> int:
        """Takes the steps that are due after so much more time. Returns as step_to does, or ST.STALLED."""
        elapsed = round(seconds * 1e9)
        while (status := self._calling_back("st_world_advance", elapsed)) == ST.SERVE and self._serve_all():
            elapsed = 0
        return status

    def start(self, last: int = 0) -> None:
        """Starts the busy worker. It calls no system's function: use serve."""
        call("st_world_start", self.handle, last)

    def scale(self, scale: Number) -> None:
        call("st_world_scale", self.handle, bits(scale))

    def stop(self) -> None:
        """Stops the busy worker, and raises what had stopped it, if anything had."""
        self._calling_back("st_world_stop")

    def rollback(self, tick: int) -> None:
        self._calling_back("st_world_rollback", tick)

    def save(self, tick: int = -1) -> bytes:
        return data("st_world_save", self.handle, tick) or b""

    def load(self, save: bytes) -> None:
        self._calling_back("st_world_load", *span(save))

    def record(self) -> None:
        call("st_record_start", self.handle)

    def finish_recording(self) -> bytes:
        return data("st_record_finish", self.handle) or b""

    def rewind(self, tick: int) -> None:
        """Takes a replay's world to the last keyframe at or before a tick."""
        self._calling_back("st_replay_rewind", tick)

    def pin(self, tick: int = -1) -> PinnedView:
        """-1 is the latest tick, and -2 trails that by one."""
        return PinnedView(new_id("st_world_pin", self.handle, tick), self._types)

    def poll(self, system: str, wait_ms: int = 0) -> Window | None:
        """Takes a system's open window, which must then be submitted."""
        out, info = ctypes.c_uint64(), ST.WindowInfo()
        if not call("st_window_poll", self.handle, system, wait_ms, out, info):
            return None
        return Window(out.value, self._types, from_c(WindowInfo, info))

    def serve(self, system: str, think: Think, wait_ms: int = 0) -> bool:
        """Polls, thinks and submits. Returns whether there was a window."""
        window = self.poll(system, wait_ms)
        if window is not None:
            with window:
                think(window)
        return window is not None

    def stage(self) -> Stage:
        return Stage(new_id("st_stage_create", self.handle), self._types)
