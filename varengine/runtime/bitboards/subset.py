"""Bitboards in the subset: sets of cells, in which cell 1 is the lowest bit.

They have `&`, `|`, `^`, `~`, `==`, truth, the constant 0, and the functions here. A bitboard compiles to a 64-bit
integer, or to a 128-bit vector if the board has more than 64 cells. `~cells` also has bits that are no cells, so it
must pass through an `&` before it is counted or looped over.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Final, TypeAlias

Bitboard: TypeAlias = Annotated[int, "a bit for each cell"]
BITBOARD: Final = "bitboard"  # the type of a register that holds one


class Bitboards(list[int]):
    """An array of bitboards: working memory, or a constant table."""

    format: Final = BITBOARD

    def __init__(self, values: Iterable[int], *, readonly: bool) -> None:
        super().__init__(values)
        self.readonly = readonly


def bitboard_array(length: int) -> Bitboards:
    return Bitboards([0] * length, readonly=False)


def bitboard_table(values: Iterable[int]) -> Bitboards:
    return Bitboards(values, readonly=True)


def cells_in(cells: Bitboard) -> Iterator[int]:
    """For a `for` loop, from the lowest cell up."""
    while cells:
        yield (cells & -cells).bit_length()
        cells &= cells - 1


def count_cells(cells: Bitboard) -> int:
    return cells.bit_count()


def up_to_lowest(cells: Bitboard) -> Bitboard:
    """The lowest of some cells, and every cell below it. With no cells, it is every cell."""
    return cells ^ (cells - 1)


def down_to_highest(cells: Bitboard) -> Bitboard:
    """The highest of some cells, and every cell above it. With no cells, it is every cell."""
    return -1 << ((cells | 1).bit_length() - 1)


def shifted(cells: Bitboard, by: int) -> Bitboard:
    """Each cell's number plus a constant from -63 to 63. The result may have bits that are no cells."""
    return cells << by if by > 0 else cells >> -by
