"""The solver's move ordering: checks, then captures and the moves that have decided most nodes."""

from typing import Final

from varengine.core.layout import DISCARDED, FLAGS, FROM, TO, VICTIM_COUNT
from varengine.runtime.engine import Engine
from varengine.runtime.subset import INT32, Component, array, inline

HISTORY_SIZE: Final = 1 << 15
MAX_HISTORY: Final = 1 << 24
CHECK_BONUS: Final = 1 << 29


class SolverOrdering(Component):
    def __init__(self, engine: Engine) -> None:
        self.check, self.moves = engine.check, engine.moves
        self.records, self.stride = engine.moves.records, engine.moves.stride
        self.history = array(INT32, HISTORY_SIZE)
        self.scores = array(INT32, engine.moves.capacity + 1)  # by record

    @inline
    def _history_index(self, move: int, us: int) -> int:
        return ((self.records[move + FROM] * 131 + self.records[move + TO]) * 2 + (us & 1)) & (HISTORY_SIZE - 1)

    def score_moves(self, first: int, top: int, us: int, find_checks: int) -> None:
        """A check leaves few replies to search, but takes time to find."""
        for move in range(first, top, self.stride):
            score = self.history[self._history_index(move, us)] + 1
            if self.records[move + FLAGS] & VICTIM_COUNT:
                score *= 4
            if find_checks:
                self.moves.top = top
                if self.check.gives_check(move, us):
                    score |= CHECK_BONUS
            self.scores[move // self.stride] = score

    def pick(self, first: int, top: int) -> int:
        """The best of the moves that are not discarded, or 0."""
        best_move = 0
        best_score = -1
        for move in range(first, top, self.stride):
            if self.scores[move // self.stride] > best_score and not self.records[move + FLAGS] & DISCARDED:
                best_move = move
                best_score = self.scores[move // self.stride]
        return best_move

    @inline
    def record_cutoff(self, move: int, us: int) -> None:
        index = self._history_index(move, us)
        self.history[index] = min(self.history[index] + 1, MAX_HISTORY)
