import json
from collections.abc import Iterator
from typing import Any

from . import _native as ST
from ._callbacks import Callbacks
from ._handle import Owned
from ._library import call, data, span, text
from ._structs import SessionInfo, one
from ._values import Types
from ._world import Think, World


class Session(Owned):
    """A seat in a multiplayer room."""

    _destroy = "st_session_destroy"

    def __init__(self, handle: int, types: Types, callbacks: Callbacks, systems: dict[str, Think]) -> None:
        self.handle, self._types, self._callbacks, self._systems = handle, types, callbacks, dict(systems)
        self._world: World | None = None

    def _calling_back(self, name: str, *arguments: Any) -> int:
        return self._callbacks.during(self._types, name, self.handle, *arguments)

    @property
    def world(self) -> World | None:
        """It is None until the game starts. The session steps and destroys it."""
        info = ST.SessionInfo()
        call("st_session_status", self.handle, info)
        if not info.world:
            self._world = None
        elif self._world is None or self._world.handle != info.world:
            self._world = World(info.world, self._types, self._callbacks, self._systems)
        return self._world

    def status(self) -> SessionInfo:
        return one(SessionInfo, "st_session_status", self.handle)

    def advance(self, seconds: float) -> int:
        """Call it in each frame. Returns as World.advance does."""
        elapsed = round(seconds * 1e9)
        while (status := self._calling_back("st_session_advance", elapsed)) == ST.SERVE:
            if (world := self.world) is None or not world._serve_all():
                break
            elapsed = 0
        return status

    def receive(self, packet: bytes) -> None:
        self._calling_back("st_session_receive", *span(packet))

    def packets(self) -> Iterator[bytes]:
        """Takes the packets for the relay."""
        while (packet := data("st_session_packet", self.handle)) is not None:
            yield packet

    def events(self) -> Iterator[Any]:
        """Takes the news, such as a join or a desync report."""
        while (event := text("st_session_event", self.handle)) is not None:
            yield json.loads(event)

    def act(self, action: int, value: int = 0) -> None:
        self._calling_back("st_session_act", action, value)
