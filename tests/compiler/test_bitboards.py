"""Bitboards in the subset, with 64 bits and with 128. Python itself gives every expected value."""

from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from varengine.compiler.link import link
from varengine.compiler.native import NativeModule
from varengine.compiler.source import SubsetError
from varengine.runtime.bitboards.subset import (
    BITBOARD,
    Bitboard,
    bitboard_array,
    bitboard_table,
    cells_in,
    count_cells,
    down_to_highest,
    shifted,
    up_to_lowest,
)
from varengine.runtime.subset import UINT8, Component, array, entry, register

SHIFTS = (-63, -9, -1, 0, 1, 10, 63)


class Samples(Component):
    """The host gives a set of cells in `given`, and each entry sums up the sets that it works out."""

    digest = register()
    kept = register(BITBOARD)

    def __init__(self, bits):
        self.given, self.stored = array(UINT8, bits + 1), bitboard_array(3)
        self.single = bitboard_table([0, *(1 << bit for bit in range(bits))])
        self.board = bitboard_table([(1 << bits) - 1])

    def read(self) -> Bitboard:
        self.digest = 0
        cells: Bitboard = 0
        for cell in range(len(self.given)):
            if self.given[cell]:
                cells |= self.single[cell]
        return cells

    def note(self, cells: Bitboard) -> None:
        for cell in cells_in(cells & self.board[0]):
            self.digest = (self.digest * 131 + cell) % 1_000_003
        self.digest += count_cells(cells & self.board[0])

    @entry
    def ends(self) -> int:
        cells = self.read()
        self.note(up_to_lowest(cells))
        self.note(down_to_highest(cells))
        return self.digest

    @entry
    def shifts(self) -> int:
        cells = self.read()
        for by in SHIFTS:
            self.note(shifted(cells, by))
        return self.digest

    @entry
    def logic_and_memory(self) -> int:
        self.kept = self.read()
        self.stored[count_cells(self.kept) & 1] = ~self.kept ^ self.single[5]
        self.note(self.stored[count_cells(self.kept) & 1] | self.single[64] if self.kept else self.single[2])
        return 4 * self.digest + 2 * (self.kept == self.single[64]) + (self.kept != 0)

    @entry
    def leaving_a_loop(self) -> int:
        total = 0
        for cell in cells_in(self.read()):
            if cell % 3 == 0:
                continue
            if cell % 7 == 0:
                break
            total += cell
        return total


@cache
def compiled(bits):
    return NativeModule(link(Samples(bits), bitboard_bits=bits)).instantiate()


@pytest.mark.parametrize("bits", [64, 128])
@pytest.mark.parametrize("name", [name for name, member in vars(Samples).items() if hasattr(member, "is_entry")])
@settings(max_examples=40, deadline=None)
@given(cells=st.sets(st.sampled_from([1, 2, 63, 64, 65, 66, 127, 128]) | st.integers(1, 128)))
@example(cells=set())
@example(cells={64})
@example(cells={65})
@example(cells={1, 128})
def test_compiled_code_does_what_python_does(bits, name, cells):
    python, native = Samples(bits), compiled(bits)
    for each in (python, native):
        each.given[:] = bytes(cell in cells for cell in range(bits + 1))
    assert getattr(native, name)() == getattr(python, name)()


class Misuse(Component):
    def __init__(self):
        self.cells = bitboard_array(1)


class Adding(Misuse):
    @entry
    def run(self) -> int:
        return count_cells(self.cells[0] + self.cells[0])


class Returning(Misuse):
    @entry
    def run(self) -> int:
        return self.cells[0]


class Storing(Misuse):
    @entry
    def run(self, number: int) -> None:
        self.cells[0] = number


class Shifting(Misuse):
    @entry
    def run(self, number: int) -> None:
        self.cells[0] = shifted(self.cells[0], number)


@pytest.mark.parametrize(
    ("component", "cause"),
    [(Adding, "no arithmetic"), (Returning, "for a number"), (Storing, "for a bitboard"), (Shifting, "constant")],
)
def test_a_bitboard_is_no_number(component, cause):
    with pytest.raises(SubsetError, match=cause):
        link(component(), bitboard_bits=128)
