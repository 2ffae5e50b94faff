"""A shortcut: the index of attackers as bitboards. It gives the pieces that could take on a cell, in a few steps."""

from varengine.core.bitboards import AttackerTables, OriginTable
from varengine.runtime.bitboards.piece_sets import KindSet
from varengine.runtime.bitboards.subset import Bitboard, Bitboards, bitboard_table
from varengine.runtime.position import Position
from varengine.runtime.subset import UINT8, Component, inline, table

_NO_ORIGINS = OriginTable((), ())
NO_ATTACKERS = AttackerTables(_NO_ORIGINS, _NO_ORIGINS, _NO_ORIGINS, frozenset(), frozenset(), frozenset())


class Origins(Component):
    """The cells from which pieces could take on a target, by one sort of attack."""

    def __init__(self, position: Position, origins: OriginTable) -> None:
        self.position, self.sets = position, position.sets
        self.origins, self.width = bitboard_table(origins.origins), len(origins.kinds)
        self.columns = tuple(enumerate(origins.kinds))
        column_of = {kind: column for column, kind in self.columns}
        self.column_of = table(UINT8, (column_of.get(kind, self.width) for kind in range(position.kinds)))

    @inline
    def pieces(self, side: int, target: int) -> Bitboard:
        """Those that a player may move."""
        row = (target * self.position.players + side) * self.width
        owner_bit = self.position.owner_bit[side]
        found: Bitboard = 0
        for column, kind in self.columns:
            movable = self.sets.by_content[owner_bit + kind]
            if len(self.sets.neutral_bits):
                movable |= self.sets.neutral(kind)
            found |= movable & self.origins[row + column]
        return found

    @inline
    def has(self, kind: int, cell: int, side: int, target: int) -> int:
        """For a piece of some kind on a cell, if a player moved it."""
        if not self.width:
            return 0
        column = self.column_of[kind]
        row = (target * self.position.players + side) * self.width
        return column < self.width and self.origins[row + column] & self.sets.single[cell] != 0


class AttackerSets(Component):
    def __init__(self, position: Position, tables: AttackerTables, between: Bitboards) -> None:
        self.position, self.sets, self.between = position, position.sets, between
        self.leaps, self.slides, self.others = (Origins(position, each) for each in tables[:3])
        self.all_exact = len(tables.exact) == position.kinds - 1
        self.is_exact = table(UINT8, (kind in tables.exact for kind in range(position.kinds)))
        self.anywhere, self.en_passant = KindSet(self.sets, tables.anywhere), KindSet(self.sets, tables.en_passant)

    @inline
    def cells_between(self, origin: int, target: int) -> Bitboard:
        """The cells that must be empty for one of the `slides`."""
        return self.between[target * (self.position.cell_count + 1) + origin]

    @inline
    def candidates(self, side: int, target: int) -> Bitboard:
        """The pieces of a player that have a line to a target, whatever blocks it."""
        return self.leaps.pieces(side, target) | self.slides.pieces(side, target) | self.others.pieces(side, target)

    @inline
    def has_open_line(self, kind: int, cell: int, side: int, target: int, empty: Bitboard) -> int:
        """Whether a kind on a cell has a leap to a target, or a slide that passes only cells of `empty`."""
        if self.leaps.has(kind, cell, side, target):
            return 1
        return (
            self.slides.width
            and self.slides.has(kind, cell, side, target)
            and not self.cells_between(cell, target) & ~empty
        )
