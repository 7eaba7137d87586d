"""Numbers that have the same bits on every CPU."""

from __future__ import annotations

import ctypes
import functools
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ._library import call, raw, text

Number: TypeAlias = "Fixed | int | str"
_ONE, _MOST = 1 << 32, (1 << 63) - 1


def bits(value: Number) -> int:
    """Returns the st_fixed of a number."""
    if isinstance(value, Fixed):
        return value._raw
    if isinstance(value, str):
        out = ctypes.c_int64()
        call("st_fixed_parse", value, out)
        return out.value
    if isinstance(value, float):
        raise TypeError(f'{value} is a float: write "{value}", or round it with Fixed.from_float')
    whole = operator.index(value)
    if not -2**31 <= whole < 2**31:
        raise OverflowError(f"{whole} does not fit 32.32 fixed point: for raw bits use Fixed.from_raw")
    return whole * _ONE


def _apply(name: str, *numbers: Number) -> Fixed:
    return Fixed.from_raw(raw(name, *map(bits, numbers)))


@functools.total_ordering
class Fixed:
    """32.32 fixed point, from an int or decimal text. It mixes with ints, never with floats. Results saturate."""

    __slots__ = ("_raw",)
    _raw: int

    def __init__(self, value: Number = 0) -> None:
        self._raw = bits(value)

    @staticmethod
    def from_raw(value: int) -> Fixed:
        result = object.__new__(Fixed)
        result._raw = max(-_MOST - 1, min(_MOST, operator.index(value)))
        return result

    @staticmethod
    def from_float(value: float) -> Fixed:
        return Fixed.from_raw(raw("st_fixed_from_double", value))

    @staticmethod
    def ratio(numerator: int, denominator: int) -> Fixed:
        return Fixed.from_raw(raw("st_fixed_ratio", numerator, denominator))

    @property
    def raw(self) -> int:
        return self._raw

    # There is no __float__, with which math.sin and its like would take a Fixed without a word.
    def to_float(self) -> float:
        """For drawing, not for rules."""
        return self._raw / _ONE

    def __int__(self) -> int:
        return self._raw // _ONE if self._raw >= 0 else -(-self._raw // _ONE)

    def __str__(self) -> str:
        return text("st_fixed_format", self._raw) or ""

    def __repr__(self) -> str:
        # dataclasses prints each default on import, when the library may not be loaded yet.
        return f"Fixed('{self}')" if self._raw % _ONE else f"Fixed({int(self)})"

    def __bool__(self) -> bool:
        return self._raw != 0

    def __hash__(self) -> int:
        return hash(self._raw if self._raw % _ONE else self._raw // _ONE)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return self._raw == other * _ONE
        if isinstance(other, float):
            raise TypeError(f"{other} is a float: compare with Fixed('{other}')")
        if not isinstance(other, Fixed):
            return NotImplemented
        return self._raw == other._raw

    def __lt__(self, other: Fixed | int) -> bool:
        return self._raw < bits(other)

    def __neg__(self) -> Fixed:
        return Fixed.from_raw(-self._raw)

    def __abs__(self) -> Fixed:
        return Fixed.from_raw(abs(self._raw))

    def __add__(self, other: Number) -> Fixed:
        return Fixed.from_raw(self._raw + bits(other))

    def __sub__(self, other: Number) -> Fixed:
        return Fixed.from_raw(self._raw - bits(other))

    def __rsub__(self, other: Number) -> Fixed:
        return Fixed(other) - self

    def __mul__(self, other: Number) -> Fixed:
        return NotImplemented if isinstance(other, Vec) else _apply("st_fixed_mul", self, other)

    def __truediv__(self, other: Number) -> Fixed:
        return _apply("st_fixed_div", self, other)

    def __rtruediv__(self, other: Number) -> Fixed:
        return Fixed(other) / self

    def __pow__(self, other: Number) -> Fixed:
        return _apply("st_fixed_pow", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def sqrt(self) -> Fixed:
        return _apply("st_fixed_sqrt", self)

    def sin(self) -> Fixed:
        return _apply("st_fixed_sin", self)

    def cos(self) -> Fixed:
        return _apply("st_fixed_cos", self)

    def exp(self) -> Fixed:
        return _apply("st_fixed_exp", self)

    def log(self) -> Fixed:
        return _apply("st_fixed_log", self)


@dataclass(frozen=True, init=False)
class Vec:
    x: Fixed
    y: Fixed

    def __init__(self, x: Number = 0, y: Number = 0) -> None:
        object.__setattr__(self, "x", Fixed(x))
        object.__setattr__(self, "y", Fixed(y))

    def __iter__(self) -> Iterator[Fixed]:
        return iter((self.x, self.y))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y)

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)

    def __mul__(self, scale: Number) -> Vec:
        return Vec(self.x * scale, self.y * scale)

    __rmul__ = __mul__

    def __truediv__(self, scale: Number) -> Vec:
        return Vec(self.x / scale, self.y / scale)

    def dot(self, other: Vec) -> Fixed:
        return self.x * other.x + self.y * other.y

    def length(self) -> Fixed:
        return _apply("st_fixed_hypot", self.x, self.y)

    def angle(self) -> Fixed:
        """Returns atan2(y, x)."""
        return _apply("st_fixed_atan2", self.y, self.x)
