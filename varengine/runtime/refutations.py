"""A shortcut: one confirmed attack on a royal refutes every move that changes nothing that its confirmation read.

An attack is confirmed by generating the attacker's moves, which is slow. In check, or for a pinned piece, it would be
done again for move after move. So the compiled generators note each cell that they read (`Function.notes_reads`).
"""

from varengine.core.game import CompiledGame
from varengine.core.layout import FLAGS, FROM, KIND, NOT_QUIET, TO, VICTIMS
from varengine.runtime.attacks import Attacks
from varengine.runtime.number_set import NumberSet
from varengine.runtime.subset import UINT8, Component, inline, register, table


class Refutations(Component):
    """A confirmation is known by its stamp in `reads`. Later ones only seem to add to the cells that it has read."""

    latest = register()  # the stamp of the last confirmation, if it found an attack and all its reads were noted
    # The refutation that is kept.
    kept = register()  # its stamp, or 0
    vacated = register()  # the cell that a move must leave for it to hold, or 0 if it holds in the position itself

    def __init__(self, game: CompiledGame, attacks: Attacks, *, enabled: bool) -> None:
        self.attacks, self.slots, self.moves, self.records = (
            attacks,
            attacks.slots,
            attacks.moves,
            attacks.moves.records,
        )
        self.enabled = enabled and bool(game.attackers.noting_kinds)
        self.notes_reads = table(UINT8, (kind in game.attackers.noting_kinds for kind in range(len(game.world.kinds))))
        self.reads = NumberSet(game.world.grid.count + 1)

    @inline
    def note_read(self, cell: int) -> int:
        self.reads.add(cell)
        return self.slots[cell]

    def confirm(self, cell: int, side: int, target: int) -> int:
        """As `Attacks.piece_attacks`."""
        if not self.enabled:
            return self.attacks.piece_attacks(cell, side, target)
        self.reads.clear()
        found = self.attacks.piece_attacks(cell, side, target)
        self.latest = self.reads.stamp if found and self.notes_reads[self.slots[cell] & KIND] else 0
        return found

    @inline
    def begin_test(self) -> None:
        if self.enabled:
            self.latest = 0

    @inline
    def keep_for_position(self) -> None:
        """After the test whether the position is check."""
        if self.enabled:
            self.kept = self.latest
            self.vacated = 0

    @inline
    def keep_for_move(self, move: int) -> None:
        """After the test of a move that changes no cells but its own."""
        if self.enabled and self.latest and (self.vacated or not self.kept):
            if not self.records[move + FLAGS] & NOT_QUIET and not self.reads.has(self.records[move + TO]):
                self.kept = self.latest
                self.vacated = self.records[move + FROM] if self.reads.has(self.records[move + FROM]) else 0

    @inline
    def refutes(self, move: int) -> int:
        """Whether a move without a partner, which changes no cells but its own, is known to leave check."""
        if not (self.enabled and 0 < self.kept <= self.reads.stamp):  # the stamps may have begun again at 1
            return 0
        origin = self.records[move + FROM]
        if origin != self.vacated if self.vacated else self.reads.has_since(origin, self.kept):
            return 0
        for at in range(move + VICTIMS, self.moves.victims_end(move), 2):
            if self.reads.has_since(self.records[at], self.kept):
                return 0
        return not self.reads.has_since(self.records[move + TO], self.kept)
