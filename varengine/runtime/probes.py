"""A shortcut: finds attacks on a royal by probing the lines in the index of attackers, without generating moves.

It also collects the cells that it reads (`read_sets.py`), on which `safety.py` relies.
"""

from varengine.core.attackers import PROBE_SURELY
from varengine.core.game import CompiledGame
from varengine.core.layout import KIND
from varengine.runtime.attacks import has_kind
from varengine.runtime.read_sets import BitboardReadSet, ReadSet
from varengine.runtime.refutations import Refutations
from varengine.runtime.subset import UINT8, Component, inline, register, table


class RoyalProbes(Component):
    """A `read_offset` is 0 to add to the read set, and else `spare_offset`."""

    incomplete = register()  # the answer rested on more than the read set shows

    def __init__(self, game: CompiledGame, refutations: Refutations, read_set: ReadSet | BitboardReadSet) -> None:
        world, index, attacks = game.world, game.attackers, refutations.attacks
        self.refutations = refutations
        self.attacks, self.read_set, self.spare_offset = attacks, read_set, read_set.spare_offset
        self.hooks, self.position, self.slots = attacks.hooks, attacks.position, attacks.slots
        self.first_entry, self.royal_end, self.entry_origin = index.first_entry, index.royal_end, index.entry_origin
        self.entry_kinds, self.first_line = index.entry_royal_kinds, index.first_line
        self.line_attack, self.line_kind = index.line_attack, index.line_kind
        self.line_sides, self.line_step = index.line_sides, index.line_step
        unindexed = {kind for kind, prey in index.unindexed.items() if prey & world.royal_kinds}
        self.any_unindexed = bool(unindexed)
        self.is_unindexed = table(UINT8, (kind in unindexed for kind in range(len(world.kinds))))

    def is_attacked(self, target: int, us: int, read_offset: int) -> int:
        """Whether an opponent could take our royal on a cell."""
        if self.position.has_two_rivals:
            return self._side_attacks(self.position.opponent[us], target, read_offset)
        for side in range(self.position.players):
            if self.position.opposes(side, us) and self._side_attacks(side, target, read_offset):
                return 1
        return 0

    @inline
    def _side_attacks(self, side: int, target: int, read_offset: int) -> int:
        movable = self.position.movable[side]
        for entry in range(self.first_entry[target], self.royal_end[target]):
            piece = self.slots[self.entry_origin[entry]]
            if piece & movable and has_kind(self.entry_kinds[entry], piece):
                if self._probe_entry(entry, side, target, read_offset):
                    return 1
        if self.any_unindexed:
            for cell in self.position.cells_with(movable):
                if self.is_unindexed[self.slots[cell] & KIND] and self._confirm(cell, side, target):
                    return 1
        return self.attacks.drops_capture and self._confirm(0, side, target)

    def _probe_entry(self, entry: int, side: int, target: int, read_offset: int) -> int:
        origin = self.entry_origin[entry]
        kind = self.slots[origin] & KIND
        for line in range(self.first_line[entry], self.first_line[entry + 1]):
            if self.line_kind[line] == kind and self.line_sides[line] & (1 << side):
                answer = self.hooks.probe(
                    self.line_attack[line], origin, side, self.line_step[line], target, read_offset
                )
                if answer == PROBE_SURELY:
                    self.read_set.add(origin, read_offset, 0)
                    return 1
                if answer:
                    return self._confirm(origin, side, target)
        return 0

    def _confirm(self, cell: int, side: int, target: int) -> int:
        """Generate a piece's moves. That reads more than the read set shows."""
        self.incomplete = 1
        self.refutations.begin_confirmation()
        found = self._takes_along_one_line(cell, side, target) or self.attacks.piece_attacks(cell, side, target)
        self.refutations.end_confirmation(cell, found)
        return found

    @inline
    def _takes_along_one_line(self, cell: int, side: int, target: int) -> int:
        """A quick yes, which only the subclass with bitboards can give."""
        return 0

    def may_take_as(self, kind: int, origin: int, start: int, side: int, target: int) -> int:
        """For the hook `may_borrow_capture`. Only the subclass with bitboards can say no."""
        return 1

    @inline
    def read_cell(self, cell: int, read_offset: int) -> int:
        """How a probe reads the board."""
        self.read_set.add(cell, read_offset, 0)
        return self.slots[cell]

    @inline
    def read_blockable_cell(self, cell: int, read_offset: int) -> int:
        """The same, for an attack that a piece on an empty cell can only block."""
        piece = self.slots[cell]
        self.read_set.add(cell, read_offset, piece == 0)
        return piece

    @inline
    def read_blocker(self, cell: int, read_offset: int) -> int:
        """The same, if the attack needs confirming. Then every move is tested in check, so no block need be noted."""
        piece = self.slots[cell]
        if piece:
            self.read_set.add(cell, read_offset, 0)
        return piece
