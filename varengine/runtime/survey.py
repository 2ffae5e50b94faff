"""Tries every kind of piece on every cell of sample positions, so that its worth can be worked out."""

from typing import Final

from varengine.core.layout import (
    CHANGES_MORE,
    CHOICE_COUNT,
    FLAGS,
    JOURNAL,
    KIND,
    MOVE_TYPE,
    ROYAL,
    TO,
    TOP,
    VICTIM_COUNT,
    VICTIMS,
    WALL,
)
from varengine.interpreter.evaluate import Cells
from varengine.runtime.line import ENDED, Line

# The fields of `findings`, for each player, kind and cell.
TRIALS: Final = 0
STEPS: Final = 1
CAPTURES: Final = 2
FREEZES: Final = 3
WINS: Final = 4  # the trials in which standing there won the game
PROMOTIONS: Final = 5  # the moves that ended there in a change of kind
FINDINGS: Final = 6


class Survey(Line):
    findings: Cells
    becomes: Cells  # by kind and kind
    specimens: Cells  # by player and kind: a piece
    freezes: int

    def wander(self) -> int:
        """Play a random move, with a liking for captures. Give 0 if there is none, and 2 if one could capture."""
        self.reset()
        top = self.legal(self.stride)
        if top == self.stride:
            return 0
        chosen = self.stride * (1 + self.random(top // self.stride - 1))
        captures = 0
        for m in range(self.stride, top, self.stride):
            if self.moves[m + FLAGS] & VICTIM_COUNT:
                captures += 1
                chosen = chosen if self.random(captures + 3) else m
        before = self.count_pieces()
        for m in range(self.stride, top, self.stride):
            if self.traits[self.moves[m + MOVE_TYPE]] & CHANGES_MORE:
                self.reg[TOP] = top
                self.make(m, self.pos[self.turn])
                captures += self.count_pieces() < before
                self.undo(0)
        self.reg[TOP] = top
        self.play(chosen)
        return 2 if captures or self.count_pieces() < before else 1

    def count_pieces(self) -> int:
        count = 0
        for cell in range(1, self.cells + 1):
            count += self.pos[cell] & self.owners != 0
        return count

    def count_frozen(self, side: int) -> int:
        count = 0
        for cell in range(1, self.cells + 1 if self.freezes else 1):
            count += self.pos[cell] & self.enemies[side] != 0 and self.frozen(cell) != 0
        return count

    def count_moves(self, cell: int, side: int, row: int) -> None:
        """Moves to one cell count once, however many choices they offer."""
        at = row + cell * FINDINGS
        kind = self.pos[cell] & KIND
        top = self.piece_moves(cell, side, self.stride)
        for m in range(self.stride, top, self.stride):
            self.snapshot[self.moves[m + TO]] = 0
        for m in range(self.stride, top, self.stride):
            target = self.moves[m + TO]
            for victim in range(m + VICTIMS, self.victims_end(m), 2):
                self.snapshot[self.moves[victim]] = 0
            if self.moves[m + FLAGS] & CHOICE_COUNT and target:
                mark = self.reg[JOURNAL]
                self.make(m, side)
                if self.pos[target] & self.owner_bit[side] and self.pos[target] & KIND != kind:
                    self.becomes[kind * self.kinds + (self.pos[target] & KIND)] = 1
                    self.findings[row + target * FINDINGS + PROMOTIONS] += 1
                self.undo(mark)
        for m in range(self.stride, top, self.stride):
            target = self.moves[m + TO]
            if target and not self.pos[target] and not self.snapshot[target]:
                self.snapshot[target] = 1
                self.findings[at + STEPS] += 1
            for victim in range(m + VICTIMS, self.victims_end(m), 2):
                if self.moves[victim + 1] & self.enemies[side] and not self.snapshot[self.moves[victim]]:
                    self.snapshot[self.moves[victim]] = 1
                    self.findings[at + CAPTURES] += 1

    def try_specimen(self, side: int, kind: int, cell: int, frozen: int) -> None:
        row = (side * self.kinds + kind) * (self.cells + 1) * FINDINGS
        at = row + cell * FINDINGS
        self.write(self.turn, side)
        self.write(cell, self.specimens[side * self.kinds + kind])
        self.findings[at + TRIALS] += 1
        self.count_moves(cell, side, row)
        self.findings[at + FREEZES] += self.count_frozen(side) - frozen
        self.write(self.turn, self.opponent[side])
        self.reg[TOP] = self.stride
        if self.stopped():
            self.findings[at + WINS] += (self.verdict(0, self.stride) & ~ENDED) >> side & 1
        self.undo(0)

    def survey_position(self) -> int:
        self.reset()
        for side in range(self.players):
            frozen = self.count_frozen(side)
            for kind in range(1, self.kinds):
                for cell in range(1, self.cells + 1):
                    if not self.pos[cell] & (ROYAL | WALL):
                        self.try_specimen(side, kind, cell, frozen)
        return 0
