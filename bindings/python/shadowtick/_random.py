import ctypes

from . import _native as ST
from ._fixed import Fixed, Number, bits
from ._library import call


class Random:
    """A stream of random numbers that is the same on every peer."""

    def __init__(self, stream: ST.Random) -> None:
        self._stream = ST.Random(stream.state)

    @staticmethod
    def start(seed: int, tick: int, id: int) -> "Random":
        stream = ST.Random()
        call("st_random_start", seed, tick, id, stream)
        return Random(stream)

    def __copy__(self) -> "Random":
        return Random(self._stream)

    def bits(self) -> int:
        out = ctypes.c_uint64()
        call("st_random_bits", self._stream, out)
        return out.value

    def integer(self, low: int, high: int) -> int:
        """Draws from low up to, but not including, high."""
        out = ctypes.c_int64()
        call("st_random_between", self._stream, low, high, out)
        return out.value

    def fixed(self, low: Number, high: Number) -> Fixed:
        return Fixed.from_raw(self.integer(bits(low), bits(high)))
