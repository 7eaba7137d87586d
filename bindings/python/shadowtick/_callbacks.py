"""Lets the library call Python. An exception waits here until the library has returned."""

import signal
import threading
from collections.abc import Callable
from typing import Any

from ._library import check, raw
from ._values import Types


class _Thread(threading.local):
    types: Types | None = None  # of the world that this thread is stepping
    failure: BaseException | None = None
    guarded = False


_thread = _Thread()


def _interrupt(number: int, frame: object) -> None:
    # Python raises KeyboardInterrupt on entering a callback, before its try. ctypes would drop it there, and
    # return an undefined result for a batch that never ran.
    if _thread.guarded:
        raise KeyboardInterrupt
    _thread.failure = _thread.failure or KeyboardInterrupt()


class Callbacks:
    """Those of one game."""

    def __init__(self) -> None:
        self._pointers: list[Any] = []
        # For the library's own threads, which cannot tell which of the game's worlds they serve.
        self._types = Types()
        self._stray: BaseException | None = None

    def pointer(self, prototype: Any, run: Callable[..., object]) -> Any:
        """Returns a C function that calls run with the world's types in place of the user pointer."""
        def guard(user: object, *arguments: Any) -> int:
            outer = _thread.guarded
            if _thread.failure is not None:
                return 1
            try:
                try:
                    _thread.guarded = True
                    run(_thread.types or self._types, *arguments)
                finally:
                    _thread.guarded = outer
            except BaseException as failure:
                if _thread.types is None:
                    self._stray = failure
                else:
                    _thread.failure = _thread.failure or failure
                return 1
            return 0
        self._pointers.append(prototype(guard))
        return self._pointers[-1]

    def during(self, types: Types, name: str, *arguments: Any) -> int:
        """Makes a call that may call back, and raises what a callback raised."""
        if _thread.types is not None:
            return check(raw(name, *arguments))  # The library refuses this inside a callback.
        divert = (self._pointers and threading.current_thread() is threading.main_thread()
                  and signal.getsignal(signal.SIGINT) is signal.default_int_handler)
        try:
            if divert:
                signal.signal(signal.SIGINT, _interrupt)
            _thread.types = types
            status = raw(name, *arguments)
        finally:
            _thread.types = None
            if divert:
                signal.signal(signal.SIGINT, signal.default_int_handler)
            failure, _thread.failure = _thread.failure, None
        if failure is None and status < 0:
            failure, self._stray = self._stray, None
        if failure is None:
            return check(status)
        try:
            check(status)
        except Exception as error:
            failure.add_note(f"shadowtick: {error}")
        raise failure
