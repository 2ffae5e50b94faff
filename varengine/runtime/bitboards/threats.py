"""Tells whether a royal would be attacked after a move, without making it.

An answer is 0 for no, `PROBE_SURELY`, or `PROBE_MAYBE` if only making the move can tell.
"""

from varengine.core.attackers import PROBE_MAYBE, PROBE_SURELY
from varengine.core.game import CompiledGame
from varengine.core.layout import (
    CHOICE_COUNT,
    FLAGS,
    FROM,
    HAS_PARTNER,
    MAY_CHOOSE,
    MOVER,
    PARTNER,
    PARTNER_TO,
    ROYAL,
    TO,
    VICTIMS,
)
from varengine.runtime.attacks import Attacks
from varengine.runtime.bitboards.subset import Bitboard, cells_in
from varengine.runtime.subset import Component, inline


class Threats(Component):
    def __init__(self, game: CompiledGame, attacks: Attacks) -> None:
        self.position, self.sets, self.generator = attacks.position, attacks.position.sets, attacks.generator
        self.moves, self.records, self.attackers = attacks.moves, attacks.moves.records, attacks.royal_attackers
        tables = game.bitboards
        self.enabled = self.sets.enabled and tables is not None and not (tables.unindexed or attacks.drops_capture)

    def on_cell(self, target: int, us: int, empty: Bitboard, gone: Bitboard) -> int:
        """For our royal on a cell, if just the cells of `empty` were empty, and the pieces on `gone` had left."""
        if self.position.has_two_rivals:
            return self._by_side(self.position.opponent[us], target, empty, gone)
        answer = 0
        for side in range(self.position.players):
            if self.position.opposes(side, us):
                answer = max(answer, self._by_side(side, target, empty, gone))
        return answer

    @inline
    def _by_side(self, side: int, target: int, empty: Bitboard, gone: Bitboard) -> int:
        if self.attackers.leaps.pieces(side, target) & ~gone:
            return PROBE_SURELY if self.attackers.all_exact else PROBE_MAYBE
        if self.attackers.slides.width:
            for origin in cells_in(self.attackers.slides.pieces(side, target) & ~gone):
                if not self.attackers.cells_between(origin, target) & ~empty:
                    return PROBE_SURELY if self.attackers.all_exact else PROBE_MAYBE
        if self.attackers.others.width and self.attackers.others.pieces(side, target) & ~gone:
            return PROBE_MAYBE
        return 0

    @inline
    def after_step(self, origin: int, target: int, us: int) -> int:
        """For a royal that goes from one cell to another, in place of whatever stands there."""
        left = self.sets.single[origin]
        return self.on_cell(target, us, self.sets.empty() | left, left)

    def after_move(self, move: int, us: int) -> int:
        """For all our royals, and a move that changes no cells but its own. One that takes a royal gets PROBE_MAYBE."""
        flags = self.records[move + FLAGS]
        origin = self.records[move + FROM]
        target = self.records[move + TO]
        enemies = self.position.enemies[us]
        if flags & (CHOICE_COUNT | MAY_CHOOSE) or self.records[move + MOVER] & (enemies if origin else ROYAL):
            return PROBE_MAYBE
        gone: Bitboard = 0
        for at in range(move + VICTIMS, self.moves.victims_end(move), 2):
            if self.records[at + 1] & ROYAL:
                return PROBE_MAYBE
            gone |= self.sets.single[self.records[at]]
        empty = self.sets.empty() | self.sets.single[origin] | gone
        if flags & HAS_PARTNER:
            if self.position.slots[self.records[move + PARTNER]] & (enemies | ROYAL):
                return PROBE_MAYBE
            empty |= self.sets.single[self.records[move + PARTNER]]
            empty &= ~self.sets.single[self.records[move + PARTNER_TO]]
        empty &= ~self.sets.single[target]
        answer = 0
        for index in range(self.generator.royal_count):
            cell = self.generator.royals[index]
            answer = max(answer, self.on_cell(target if cell == origin else cell, us, empty, gone))
        return answer
