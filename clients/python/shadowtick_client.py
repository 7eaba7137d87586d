"""Run a function as an outside system of a Shadowtick simulation.

    def think(w: shadowtick_client.Window) -> None:
        for walker in w.entities["walkers"]:
            w.batch(walker["id"]).set_velocity((1, 0))

    shadowtick_client.serve({"entities": {"walkers": {"with": ["speed"]}}}, think)

Objects have the keys of docs/protocol.md. Importing this module sends standard
output, also that of C extensions and subprocesses, to standard error.
"""

import inspect
import json
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

__all__ = ["Batch", "Object", "Window", "serve"]

Object = dict[str, Any]

_PROTOCOL = 1

# Other modules may print while they load, so this cannot wait for serve.
_to_host = open(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout = sys.stderr


def _send(message: Object) -> None:
    _to_host.write(json.dumps(message, allow_nan=False, separators=(",", ":")).encode() + b"\n")
    _to_host.flush()


class Batch:
    """Requests that keep their order. `entity` is the batch's source by default."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._requests: list[Object] = []

    def request(self, op: str, /, **keys: object) -> Self:
        """Add any request of the protocol, less the optional keys that are None."""
        request = {"op": op} | {key: value for key, value in keys.items() if value is not None or key == "value"}
        try:
            json.dumps(request, allow_nan=False)  # here the traceback still shows who asked
        except (TypeError, ValueError) as error:
            raise ValueError(f"{request} is not JSON: use finite numbers, strings, lists and dicts") from error
        self._requests.append(request)
        return self

    def set(self, attribute: str, value: object, entity: str | None = None) -> Self:
        return self.request("set", entity=entity, attribute=attribute, value=value)

    def add(self, attribute: str, value: float, entity: str | None = None) -> Self:
        return self.request("add", entity=entity, attribute=attribute, value=value)

    def require(self, attribute: str, value: object, entity: str | None = None) -> Self:
        """Skip the whole batch unless the attribute still has this value at issue."""
        return self.request("require", entity=entity, attribute=attribute, value=value)

    def require_alive(self, entity: str | None = None) -> Self:
        """Skip the whole batch unless the entity is still alive at issue."""
        return self.request("require_alive", entity=entity)

    def set_global(self, name: str, value: object) -> Self:
        return self.request("set", **{"global": name, "value": value})

    def add_global(self, name: str, value: float) -> Self:
        return self.request("add", **{"global": name, "value": value})

    def set_position(self, value: Sequence[float], entity: str | None = None) -> Self:
        return self.request("set_position", entity=entity, value=value)

    def set_velocity(self, value: Sequence[float], entity: str | None = None) -> Self:
        return self.request("set_velocity", entity=entity, value=value)

    def apply_impulse(self, value: Sequence[float], entity: str | None = None) -> Self:
        return self.request("apply_impulse", entity=entity, value=value)

    def spawn(self, body: Object | None = None, attributes: Object | None = None) -> str:
        """Return an id that works in the rest of this batch. `body` is as in a scene."""
        name = f"${len(self._requests)}"
        self.request("spawn", **{"as": name, "body": body, "attributes": attributes})
        return name

    def despawn(self, entity: str | None = None) -> Self:
        return self.request("despawn", entity=entity)


class Window:
    """One turn to think. It closes when the function returns."""

    def __init__(self, message: Object) -> None:
        self.tick: int = message["tick"]
        """The state that is shown. A mirrored system's only clock is `tick / rate`."""
        self.due: int = message["due"]
        """The first state that can show the requests."""
        self.rate: int = message["rate"]
        self.seed: int = message["seed"]
        """New in each window: a mirrored system's only randomness."""
        self.report: Object = message["report"]
        self.entities: dict[str, list[Object]] = message["entities"]
        self.globals: Object = message["globals"]
        self.events: list[Object] = message["events"]
        self.inputs: list[Object] = message["inputs"]
        self.memory: Any = message.get("snapshot")
        """Any JSON value, at first None. It is in the next window, and is saved and rolled back with the game."""
        self.cancelled = threading.Event()
        """Set when the result is no longer wanted. Long work should then return early."""

        self._restored = "snapshot" in message
        self._batches: list[Batch] = []
        self._answers: queue.SimpleQueue[list[Object] | None] = queue.SimpleQueue()
        self._asking = threading.Lock()
        self._open = True

    def batch(self, source: str = "none") -> Batch:
        """Start a batch of requests. The source is usually the agent that makes them."""
        self._check_open()
        batch = Batch(source)
        self._batches.append(batch)
        return batch

    def query(self, queries: Iterable[Object]) -> list[Object]:
        """Ask the window's state, in one round trip, and return the answers in order."""
        asked = list(queries)
        with self._asking:
            self._check_open()
            if not asked:
                return []
            _send({"type": "query", "queries": asked})
            answers = self._answers.get()
        if answers is None:
            raise EOFError("the host closed before it answered")
        return answers

    def _check_open(self) -> None:
        if not self._open:
            raise RuntimeError(f"the window at tick {self.tick} is closed: finish all its work before returning")

    def _close(self) -> list[Object]:
        with self._asking:
            self._open = False
        if self.cancelled.is_set():
            return []
        return [{"source": b._source, "requests": b._requests} for b in self._batches if b._requests]


def _listen(windows: "queue.SimpleQueue[Window | None]") -> None:
    """Read on a thread of its own, so that a cancellation arrives while the AI thinks."""
    w = None
    try:
        # Not sys.stdin: a daemon thread that holds its lock aborts the interpreter's exit.
        for line in open(0, "rb", closefd=False):
            match json.loads(line) if line.strip() else None:
                case {"type": "window"} as message:
                    w = Window(message)
                    windows.put(w)
                case {"type": "answers", "answers": answers} if w:
                    w._answers.put(answers)
                case {"type": "cancel"} if w:
                    w.cancelled.set()
    finally:
        if w:
            w.cancelled.set()
            w._answers.put(None)
        windows.put(None)


def serve(observe: Object, think: Callable[[Window], None]) -> None:
    """Call `think` for each window, on this thread, and return when the host closes.

    `observe` says what every window will carry. If `think` raises, so does serve:
    the window fails, and none of its requests are issued.
    """
    if inspect.iscoroutinefunction(think):
        raise TypeError("think is async, and would never run: pass lambda w: asyncio.run(think(w))")
    _send({"type": "hello", "protocol": _PROTOCOL, "observe": observe})
    windows: queue.SimpleQueue[Window | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(windows,), daemon=True).start()
    memory = None
    # The host reports a program that exits with its traceback, which says more than an error message could.
    while w := windows.get():
        if not w._restored:
            w.memory = memory
        had_memory = w.memory is not None
        think(w)
        memory = json.loads(json.dumps(w.memory))  # as it would be after a load
        done = {"type": "done", "tick": w.tick, "batches": w._close()}
        if had_memory or memory is not None:
            done["snapshot"] = memory
        _send(done)
