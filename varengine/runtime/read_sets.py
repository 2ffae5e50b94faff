"""The *read set*: the cells that a test for check has read. A move that changes none of them cannot change the answer.

It has cells of three sorts. Any change matters on most. A piece on a *blockable* cell, which is empty, could only stop
an attack. And a *shield* is one of several pieces on an attacker's line, so that a quiet move of it changes nothing.

A test that must leave the set alone passes `spare_offset` as its `offset`, and so writes to a spare copy behind it.
That costs less than a branch at each read. Any other passes 0.
"""

from varengine.runtime.bitboards.piece_sets import PieceSets
from varengine.runtime.bitboards.subset import Bitboard, bitboard_array
from varengine.runtime.number_set import NumberSet
from varengine.runtime.subset import Component, inline

SORTS = 3
READ, BLOCKABLE, SHIELDS = range(SORTS)


class ReadSet(Component):
    """For a board of any size. It takes a shield for a cell like any other."""

    def __init__(self, cell_count: int) -> None:
        self.half = cell_count + 1  # where the blockable cells begin
        self.spare_offset = 2 * self.half
        self.members = NumberSet(4 * self.half)

    @inline
    def clear(self) -> None:
        self.members.clear()

    @inline
    def add(self, cell: int, offset: int, is_blockable: int) -> None:
        self.members.add(offset + cell + is_blockable * self.half)

    @inline
    def add_shield(self, cell: int) -> None:
        self.members.add(cell)

    @inline
    def matters_to_quiet_move(self, origin: int, target: int) -> int:
        """Whether a quiet move could bring about check."""
        return self.members.has(origin) or self.members.has(target)

    @inline
    def matters(self, cell: int, in_check: int) -> int:
        """Whether some change on a cell could change the answer. A block matters only in check."""
        return self.members.has(cell) or (in_check and self.members.has(cell + self.half))


class BitboardReadSet(Component):
    def __init__(self, sets: PieceSets) -> None:
        self.single = sets.single
        self.spare_offset = SORTS
        self.cells = bitboard_array(2 * SORTS)

    @inline
    def clear(self) -> None:
        self.clear_at(0)

    @inline
    def clear_at(self, offset: int) -> None:
        self.cells[offset + READ] = 0
        self.cells[offset + BLOCKABLE] = 0
        self.cells[offset + SHIELDS] = 0

    @inline
    def add(self, cell: int, offset: int, is_blockable: int) -> None:
        self.cells[offset + (BLOCKABLE if is_blockable else READ)] |= self.single[cell]

    @inline
    def add_shield(self, cell: int) -> None:
        self.cells[SHIELDS] |= self.single[cell]

    @inline
    def add_all(self, cells: Bitboard, offset: int, sort: int) -> None:
        self.cells[offset + sort] |= cells

    @inline
    def matters_to_quiet_move(self, origin: int, target: int) -> int:
        return self.cells[READ] & (self.single[origin] | self.single[target]) != 0

    @inline
    def matters(self, cell: int, in_check: int) -> int:
        if (self.cells[READ] | self.cells[SHIELDS]) & self.single[cell]:
            return 1
        return in_check and self.cells[BLOCKABLE] & self.single[cell] != 0
