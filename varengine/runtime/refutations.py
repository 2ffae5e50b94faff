"""A shortcut: one confirmed attack on a royal refutes every move that changes nothing that its confirmation read.

An attack is confirmed by generating the attacker's moves, which is slow. In check, or for a pinned piece, it would be
done again for move after move. So the compiled generators note each cell that they read (`Function.notes_reads`).
"""

from varengine.core.game import CompiledGame
from varengine.core.layout import FLAGS, FROM, KIND, NOT_QUIET, TO, VICTIMS
from varengine.runtime.attacks import Attacks
from varengine.runtime.number_set import MAX_STAMP
from varengine.runtime.subset import INT32, UINT8, Component, array, inline, register, table


class Refutations(Component):
    """`stamps` has two halves. A confirmation writes its stamp to one. The other has the refutation that is kept."""

    stamp = register()
    write_offset = register()  # where the half that is written begins
    is_refuted = register()  # the last confirmation found an attack, and noted all that it read
    # The refutation that is kept.
    kept_stamp = register()  # 0 if there is none
    vacated = register()  # the cell that a move must leave for it to hold, or 0 if it holds in the position itself

    def __init__(self, game: CompiledGame, attacks: Attacks, *, enabled: bool) -> None:
        self.attacks, self.slots, self.moves = attacks, attacks.slots, attacks.moves
        self.records, self.size = attacks.moves.records, game.world.grid.count + 1
        self.enabled = enabled and bool(game.attackers.noting_kinds)
        self.notes_reads = table(UINT8, (kind in game.attackers.noting_kinds for kind in range(len(game.world.kinds))))
        self.stamps = array(INT32, 2 * self.size)

    @inline
    def note_read(self, cell: int) -> int:
        self.stamps[self.write_offset + cell] = self.stamp
        return self.slots[cell]

    @inline
    def begin_confirmation(self) -> None:
        """If the stamps come round again, a cell may seem to have been read. That only spares fewer tests."""
        if self.enabled:
            self.stamp = 1 if self.stamp == MAX_STAMP else self.stamp + 1

    @inline
    def end_confirmation(self, attacker: int, found: int) -> None:
        if self.enabled:
            self.stamps[self.write_offset + attacker] = self.stamp
            self.is_refuted = found and self.notes_reads[self.slots[attacker] & KIND]

    @inline
    def begin_test(self) -> None:
        if self.enabled:
            self.is_refuted = 0

    @inline
    def keep_for_position(self) -> None:
        """After the test whether the position is check."""
        if self.enabled:
            self.kept_stamp = 0
            if self.is_refuted:
                self._keep(0)

    @inline
    def keep_for_move(self, move: int) -> None:
        """After the test of a move that changes no cells but its own."""
        # One that holds in the position itself refutes more moves than this one could, so it is not replaced.
        if self.enabled and self.is_refuted and (self.vacated or not self.kept_stamp):
            origin = self.records[move + FROM]
            target_was_read = self.stamps[self.write_offset + self.records[move + TO]] == self.stamp
            if not (self.records[move + FLAGS] & NOT_QUIET or target_was_read):
                self._keep(origin if self.stamps[self.write_offset + origin] == self.stamp else 0)

    @inline
    def _keep(self, vacated: int) -> None:
        self.kept_stamp = self.stamp
        self.vacated = vacated
        self.write_offset = self.size - self.write_offset

    @inline
    def _kept_has_read(self, cell: int) -> int:
        return self.stamps[self.size - self.write_offset + cell] == self.kept_stamp

    @inline
    def refutes(self, move: int) -> int:
        """Whether a move without a partner, which changes no cells but its own, is known to leave check."""
        if not (self.enabled and self.kept_stamp):
            return 0
        origin = self.records[move + FROM]
        if self.vacated:
            if origin != self.vacated:
                return 0
        elif self._kept_has_read(origin):
            return 0
        for at in range(move + VICTIMS, self.moves.victims_end(move), 2):
            if self._kept_has_read(self.records[at]):
                return 0
        return not self._kept_has_read(self.records[move + TO])
