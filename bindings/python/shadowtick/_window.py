import json
from typing import Any, Self

from . import _native as ST
from ._handle import end
from ._library import call, data, new_id, raw, span, text
from ._random import Random
from ._structs import WindowInfo
from ._values import Types
from ._view import View
from ._writer import Batch


class Window(View):
    """An outside system's turn. A with block submits it, as failed if an exception leaves the block."""

    def __init__(self, handle: int, types: Types, info: WindowInfo) -> None:
        super().__init__(handle, types)
        self.info = info

    def report(self) -> Any:
        """Says what became of the last block's requests."""
        return json.loads(text("st_window_report", self.handle) or "")

    def random(self, source: int = 0) -> Random:
        stream = ST.Random()
        call("st_window_random", self.handle, source, stream)
        return Random(stream)

    def recall(self) -> bytes:
        return data("st_window_recall", self.handle) or b""

    def remember(self, memory: bytes) -> None:
        call("st_window_remember", self.handle, *span(memory))

    def batch(self, source: int = 0) -> Batch:
        return Batch(new_id("st_batch_open", self.handle, source), self._types, self.handle)

    def submit(self, failure: str | None = None) -> bool:
        """Returns False if the window was no longer wanted. A failure issues nothing, and fails the step."""
        return call("st_window_submit", self.handle, failure)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        if failure is None:
            end("st_window_submit", self.handle, None)
        else:
            raw("st_window_submit", self.handle, ascii(failure))
