"""Arithmetic for expressions, where a result may be out of range. It then is `OVERFLOW`, unless it saturates."""

from collections.abc import Callable
from typing import Final

from varengine.core.limits import MAX_INTEGER
from varengine.runtime.subset import Int64, inline, int32, int64

OVERFLOW: Final = -MAX_INTEGER - 1  # the one 32-bit integer that is no number of the language


@inline
def _narrowed(value: Int64) -> int:
    return OVERFLOW if value > MAX_INTEGER or value < -MAX_INTEGER else int32(value)


@inline
def add(a: int, b: int) -> int:
    return _narrowed(int64(a) + b)


@inline
def multiply(a: int, b: int) -> int:
    return _narrowed(int64(a) * b)


@inline
def _saturated(value: Int64) -> int:
    return int32(max(-MAX_INTEGER, min(value, MAX_INTEGER)))


@inline
def saturating_add(a: int, b: int) -> int:
    return _saturated(int64(a) + b)


@inline
def saturating_multiply(a: int, b: int) -> int:
    return _saturated(int64(a) * b)


def root_in_thousandths(number: int) -> int:
    """The square root of a number below a million, rounded down. It is found bit by bit."""
    square: Int64 = int64(number) * 1_000_000
    root = 0
    for bit in range(19, -1, -1):
        if int64(root | 1 << bit) * (root | 1 << bit) <= square:
            root |= 1 << bit
    return root


ARITHMETIC_SERVICES: dict[str, Callable[..., int]] = {
    "add": add,
    "multiply": multiply,
    "saturating_add": saturating_add,
    "saturating_multiply": saturating_multiply,
    "root_in_thousandths": root_in_thousandths,
}
