"""Core code for the functions of `runtime/bitboards/subset.py`. One of 128 bits is a vector of two halves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from varengine.compiler.arithmetic import as_test, instruction, reusing, truncated, widened
from varengine.core.code import Code
from varengine.core.tree import Const, Expr, cond, eq, op
from varengine.runtime.bitboards import subset

_ZERO, _ONE, _HIGHEST_BIT = Const(0, 64), Const(1, 64), Const(-(1 << 63), 64)


def _halves(cells: Expr) -> list[Expr]:
    return [instruction("i64x2.extract_lane 0", cells), instruction("i64x2.extract_lane 1", cells)]


def _count_cells(cells: Expr) -> Expr:
    if cells.bits == 64:
        return truncated(instruction("i64.popcnt", cells))
    low, high = _halves(cells)
    return _count_cells(low) + _count_cells(high)


def _up_to_lowest(cells: Expr) -> Expr:
    if cells.bits == 64:
        return op("^", cells, cells - _ONE)
    # To subtract 1, add -1 to the low half, and to the high half too if the low one is zero.
    is_zero = instruction("i64x2.eq", cells, Const(0, 128))
    borrows = instruction("i8x16.shuffle low lanes", Const(-1, 128), is_zero)
    return op("^", cells, instruction("i64x2.add", cells, borrows))


def _down_to_highest(cells: Expr) -> Expr:
    if cells.bits == 64:
        return _HIGHEST_BIT >> instruction("i64.clz", cells | _ONE)  # the shift copies that bit

    def from_halves(low: Expr, high: Expr) -> Expr:
        low_result = reusing([_down_to_highest(low)], lambda found: cond(as_test(high), _ZERO, found))
        return instruction("i64x2.replace_lane 1", instruction("i64x2.splat", low_result), _down_to_highest(high))

    return reusing(_halves(cells), from_halves)


def shifted(cells: Expr, by: int) -> Expr:
    """`cells` is a variable or a constant."""
    if by == 0:
        return cells
    if cells.bits == 64:
        return cells << Const(by, 64) if by > 0 else instruction("i64.shr_u", cells, Const(-by, 64))
    # Each half is shifted by itself, and the bits that leave one come into the other.
    if by > 0:
        carried = instruction("i8x16.shuffle low lanes", Const(0, 128), cells)
        return instruction("i64x2.shl", cells, Const(by)) | instruction("i64x2.shr_u", carried, Const(64 - by))
    carried = instruction("i8x16.shuffle high lanes", cells, Const(0, 128))
    return instruction("i64x2.shr_u", cells, Const(-by)) | instruction("i64x2.shl", carried, Const(64 + by))


# Each gets a variable or a constant, which it may use several times.
FUNCTIONS: dict[object, Callable[[Expr], Expr]] = {
    subset.count_cells: _count_cells,
    subset.up_to_lowest: _up_to_lowest,
    subset.down_to_highest: _down_to_highest,
}


def _lowest_bit(word: Expr) -> Expr:
    """Its number, or 64 if there is none."""
    return truncated(instruction("i64.ctz", word))


@contextmanager
def each_cell(code: Code, cells: Expr, first: Expr = Const(1)) -> Iterator[Expr]:  # noqa: B008 (it never changes)
    """Loop over a bitboard whose lowest bit stands for the cell `first`."""
    if cells.bits == 64:
        left = code.var(cells)
        with code.repeat(as_test(left)):
            cell = code.var(_lowest_bit(left) + first)
            code.assign(left, left & (left - _ONE))
            yield cell
        return
    low, high = map(code.var, _halves(code.let(cells)))
    with code.repeat(as_test(low | high)):
        # Which half has the next cell is hard to predict, so there is no branch on it.
        in_high = eq(low, _ZERO)
        cell = code.var(_lowest_bit(low) + cond(in_high, code.var(_lowest_bit(high)), 0) + first)
        code.assign(high, high & (high - widened(in_high)))
        code.assign(low, low & (low - _ONE))
        yield cell
