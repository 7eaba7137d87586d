"""Loads the library and calls it."""

import atexit
import ctypes
import operator
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from . import _native as ST

Function = tuple[Callable[..., int], list[Callable[[Any], Any]]]

_functions: dict[str, Function] = {}
_loading = threading.Lock()
_library: ctypes.CDLL | None = None

# The callbacks of each game, world and session, by handle. The library may call them after Python has dropped
# the object, so only destroy and shutdown let go.
kept: dict[int, object] = {}


class Error(Exception):
    """The library's refusal or failure. status is one of ST.INVALID, ST.BAD_HANDLE and so on."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status, self.message = status, message

    def __str__(self) -> str:
        return self.message


def load(path: str | os.PathLike[str] | None = None) -> None:
    """Loads the library from a path, or $SHADOWTICK_LIBRARY, or the system's places. The first call does if need be."""
    global _library
    usual = {"win32": "shadowtick.dll", "darwin": "libshadowtick.dylib"}.get(sys.platform, "libshadowtick.so")
    name = os.path.abspath(path) if path else os.environ.get("SHADOWTICK_LIBRARY") or usual
    with _loading:
        if _library is not None:
            if path and name != os.path.abspath(_library._name):
                raise ImportError(f"{_library._name} is loaded and cannot be unloaded: call load before all else")
            return
        try:
            library = ctypes.CDLL(name)
            major, minor = divmod(library.st_abi_version(), 65536)
        except (OSError, AttributeError) as cause:
            raise ImportError(f"{cause}: set SHADOWTICK_LIBRARY to the path of {usual}, or call load") from cause
        if major != ST.ABI_MAJOR or minor < ST.ABI_MINOR:
            raise ImportError(f"{name} has ABI {major}.{minor}: this binding needs {ST.ABI_MAJOR}.{ST.ABI_MINOR}")
        ST.declare(library)
        _library = library
        atexit.register(shutdown)  # A busy worker must not call into an interpreter that is closing.


def _integer(low: int, high: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        whole = operator.index(value)
        if not low <= whole < high:
            raise OverflowError(f"{whole} is not from {low} to {high - 1}")
        return whole
    return check


def _text(value: str | None) -> bytes | None:
    if value is not None and "\0" in value:
        raise ValueError(f"{value!r} holds a NUL")
    return None if value is None else value.encode()


# Left to itself, ctypes wraps an integer that does not fit and cuts text at a NUL.
checks: dict[Any, Callable[[Any], Any]] = {
    ctypes.c_int32: _integer(-2**31, 2**31),
    ctypes.c_uint32: _integer(0, 2**32),
    ctypes.c_int64: _integer(-2**63, 2**63),
    ctypes.c_uint64: _integer(0, 2**64),
    ctypes.c_char_p: _text,
}


def raw(name: str, *arguments: Any) -> int:
    """Calls a function, and returns whatever it does."""
    if name not in _functions:
        load()
        found = getattr(_library, name)
        _functions[name] = found, [checks.get(kind, lambda value: value) for kind in found.argtypes]
    function, converters = _functions[name]
    return function(*[convert(value) for convert, value in zip(converters, arguments, strict=True)])


def check(status: int) -> int:
    if status < 0:
        raise Error(status, text("st_error_message") or "")
    return status


def call(name: str, *arguments: Any) -> bool:
    """Raises an error, and returns False for ST_NOTHING."""
    return check(raw(name, *arguments)) == ST.OK


def new_id(name: str, *arguments: Any) -> int:
    """Returns the handle or id that a function's last parameter gets, or 0 for ST_NOTHING."""
    out = ctypes.c_uint64()
    return out.value if call(name, *arguments, out) else 0


def span(value: bytes) -> tuple[bytes, int]:
    """Returns a pointer and a size. ctypes would take a str as wide characters, and an int as an address."""
    value = value if isinstance(value, bytes) else bytes(memoryview(value))
    return value, len(value)


def items(kind: Any, name: str, *arguments: Any, room: int = 32) -> Any:
    """Grows a buffer until the result fits, and returns its items, or None for ST_NOTHING."""
    count = ctypes.c_uint32()
    while True:
        buffer = (kind * (1 << room.bit_length()))()  # Each length is a new type, so there are few of them.
        status = raw(name, *arguments, buffer, len(buffer), count)
        if status != ST.SHORT_BUFFER:
            return buffer[:count.value] if check(status) == ST.OK else None
        room = count.value


def data(name: str, *arguments: Any) -> bytes | None:
    result: bytes | None = items(ctypes.c_char, name, *arguments, room=1024)
    return result


def text(name: str, *arguments: Any) -> str | None:
    result = data(name, *arguments)
    return None if result is None else result[:-1].decode(errors="replace")


def shutdown() -> None:
    """Destroys every handle, and waits until no callback is running. The library can then be used afresh."""
    handles = list(kept)
    call("st_shutdown")
    for handle in handles:
        kept.pop(handle, None)


def warning() -> str | None:
    """Takes the oldest warning that the library has logged."""
    return text("st_next_warning")
