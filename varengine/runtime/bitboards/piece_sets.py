"""A shortcut: a bitboard for each kind and owner, which `Position` keeps up to date as it writes and undoes."""

from varengine.core.bitboards import bitboard_of
from varengine.core.layout import KIND, WALL
from varengine.core.world import World
from varengine.runtime.bitboards.subset import Bitboard, bitboard_array, bitboard_table
from varengine.runtime.subset import Array, Component, inline


class PieceSets(Component):
    """Unless it is `enabled`, none of its methods may be called."""

    def __init__(self, world: World, slots: Array, *, enabled: bool) -> None:
        self.enabled, self.slots, self.cell_count = enabled, slots, world.grid.count
        self.kinds, self.royal_kinds = tuple(world.kind_numbers), tuple(sorted(world.royal_kinds))
        self.owner_bits = tuple(map(world.owner_bit, range(world.nobody)))
        self.neutral_bits = self.owner_bits[len(world.players) :]
        # `by_content` is indexed by what a cell holds, without its state. So 0 has the empty cells.
        self.content_mask = KIND | WALL | world.owners
        self.contents = (0, WALL, *(owner + kind for owner in self.owner_bits for kind in self.kinds))
        self.by_content = bitboard_array(self.content_mask + 1 if enabled else 0)
        # By slot: the bitboard of that one cell, which is empty for a slot that is no cell.
        cells = world.grid.cells if enabled else ()
        self.single = bitboard_table(1 << slot - 1 if slot in cells else 0 for slot in range(len(slots)))
        self.all_cells = bitboard_table([bitboard_of(cells)])

    def rebuild(self) -> None:
        for index in range(len(self.contents)):
            self.by_content[self.contents[index]] = 0
        for cell in range(1, self.cell_count + 1):
            self.by_content[self.slots[cell] & self.content_mask] |= self.single[cell]

    @inline
    def replace(self, slot: int, old: int, new: int) -> None:
        cell = self.single[slot]
        self.by_content[old & self.content_mask] ^= cell
        self.by_content[new & self.content_mask] ^= cell

    @inline
    def move(self, origin: int, old: int, target: int, replaced: int, new: int) -> None:
        """`old` leaves the origin, and `new` takes the place of `replaced`. Mostly, one piece goes to an empty cell."""
        if replaced or (old ^ new) & self.content_mask:
            self.replace(origin, old, 0)
            self.replace(target, replaced, new)
        else:
            both = self.single[origin] ^ self.single[target]
            self.by_content[0] ^= both
            self.by_content[new & self.content_mask] ^= both

    @inline
    def empty(self) -> Bitboard:
        return self.by_content[0]

    @inline
    def pieces(self) -> Bitboard:
        return self.all_cells[0] & ~(self.by_content[0] | self.by_content[WALL])

    @inline
    def owned(self, owner_bit: int) -> Bitboard:
        found: Bitboard = 0
        for kind in self.kinds:
            found |= self.by_content[owner_bit + kind]
        return found

    def owned_by_any(self, owners: int) -> Bitboard:
        found: Bitboard = 0
        while owners:
            found |= self.owned(owners & -owners)
            owners &= owners - 1
        return found

    @inline
    def neutral(self, kind: int) -> Bitboard:
        found: Bitboard = 0
        for owner_bit in self.neutral_bits:
            found |= self.by_content[owner_bit + kind]
        return found

    @inline
    def of_kind(self, kind: int) -> Bitboard:
        found: Bitboard = 0
        for owner_bit in self.owner_bits:
            found |= self.by_content[owner_bit + kind]
        return found

    @inline
    def royals(self) -> Bitboard:
        found: Bitboard = 0
        for kind in self.royal_kinds:
            found |= self.of_kind(kind)
        return found


class KindSet(Component):
    """The pieces of some kinds, whoever owns them."""

    def __init__(self, sets: PieceSets, kinds: frozenset[int]) -> None:
        self.sets, self.kinds, self.has_all = sets, tuple(sorted(kinds)), len(kinds) == len(sets.kinds)

    @inline
    def cells(self) -> Bitboard:
        if self.has_all:
            return self.sets.pieces()
        found: Bitboard = 0
        for kind in self.kinds:
            found |= self.sets.of_kind(kind)
        return found

    @inline
    def among(self, pieces: Bitboard) -> Bitboard:
        return pieces if self.has_all else pieces & self.cells()
