"""A shortcut: finds the cells near freezers once for a position, so that most pieces need no test for freezing."""

from collections.abc import Sequence
from itertools import accumulate

from varengine.core.bitboards import bitboard_of
from varengine.core.descriptions import Freezer
from varengine.core.game import CompiledGame
from varengine.core.layout import KIND
from varengine.core.world import World
from varengine.runtime.bitboards.piece_sets import KindSet
from varengine.runtime.bitboards.subset import BITBOARD, Bitboard, bitboard_table, cells_in
from varengine.runtime.number_set import NumberSet
from varengine.runtime.position import Position
from varengine.runtime.subset import UINT8, Component, inline, register, table


def _in_reach(world: World, freezers: Sequence[Freezer]) -> list[set[int]]:
    """For each cell, the cells on which one of these freezers could freeze from there."""
    in_reach: list[set[int]] = [set() for _ in range(world.grid.count + 1)]
    for route in (route for freezer in freezers for route in freezer.routes):
        for victim in world.grid.cells:
            for cell in route.targets(0, victim):
                in_reach[cell].add(victim)
    return in_reach


def _freezer_owners(world: World, freezers: Sequence[Freezer]) -> tuple[int, ...]:
    """By side: whose pieces could freeze one that it moves."""
    by_anyone = world.has_neutral or any(freezer.freezes_friends for freezer in freezers)
    return tuple(world.owners if by_anyone else world.enemies(side) for side in range(world.nobody + 1))


class FreezerMap(Component):
    def __init__(self, game: CompiledGame, position: Position, *, enabled: bool) -> None:
        world, freezers = game.world, game.freezers
        self.position = position
        self.enabled = enabled and game.facts.freezes_locally
        self.near_freezer = NumberSet(world.grid.count + 1)
        in_reach = _in_reach(world, freezers if self.enabled else ())
        self.first_in_reach = (0, *accumulate(map(len, in_reach)))
        self.in_reach = tuple(cell for cells in in_reach for cell in sorted(cells))
        freezing_kinds = {kind for freezer in freezers for kind in freezer.kinds}
        self.is_freezer = table(UINT8, (kind in freezing_kinds for kind in range(len(world.kinds))))
        self.freezer_owners = _freezer_owners(world, freezers)

    @inline
    def update(self, us: int) -> None:
        """Prepare `may_be_frozen` for the pieces that a side moves."""
        if self.enabled:
            self.near_freezer.clear()
            for cell in self.position.cells_with(self.freezer_owners[us]):
                if self.is_freezer[self.position.slots[cell] & KIND]:
                    for at in range(self.first_in_reach[cell], self.first_in_reach[cell + 1]):
                        self.near_freezer.add(self.in_reach[at])

    @inline
    def may_be_frozen(self, cell: int) -> int:
        return not self.enabled or self.near_freezer.has(cell)


class _FreezerSet(Component):
    """The pieces with one `immobilize`."""

    def __init__(self, world: World, position: Position, freezer: Freezer) -> None:
        self.pieces, self.prey = KindSet(position.sets, freezer.kinds), KindSet(position.sets, freezer.prey)
        self.in_reach = bitboard_table(map(bitboard_of, _in_reach(world, [freezer])))


class BitboardFreezerMap(Component):
    near_freezer = register(BITBOARD)

    def __init__(self, game: CompiledGame, position: Position) -> None:
        self.sets, self.enabled = position.sets, game.facts.freezes_locally
        self.freezers = tuple(_FreezerSet(game.world, position, each) for each in game.freezers if self.enabled)
        self.freezer_owners = _freezer_owners(game.world, game.freezers)

    def maybe_frozen(self, us: int) -> Bitboard:
        """The cells of the prey within reach of a freezer. Of the pieces that `us` moves, no others are frozen."""
        if not self.enabled:
            return self.sets.pieces()
        owned = self.sets.owned_by_any(self.freezer_owners[us])
        found: Bitboard = 0
        for freezer in self.freezers:
            for cell in cells_in(freezer.pieces.cells() & owned):
                found |= freezer.in_reach[cell] & freezer.prey.cells()
        return found

    @inline
    def update(self, us: int) -> None:
        if self.enabled:
            self.near_freezer = self.maybe_frozen(us)

    @inline
    def may_be_frozen(self, cell: int) -> int:
        return not self.enabled or self.near_freezer & self.sets.single[cell] != 0
