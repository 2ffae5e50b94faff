"""Move ordering: the hash move, then captures and promotions, then killer moves, then the rest by history."""

from typing import Final

from varengine.core.layout import FROM, KIND, MOVER, OWNER_SHIFT, TO
from varengine.runtime.move_stack import MoveStack
from varengine.runtime.subset import INT16, INT32, Component, array, inline
from varengine.search.evaluation import Evaluation

MAX_PLY: Final = 96

# A move's priority.
HASH_MOVE: Final = 32_000
TACTICAL: Final = 20_000  # or more: it gains material
KILLER: Final = 19_000
MAX_HISTORY: Final = 8192

HISTORY_SIZE: Final = 8192
MAX_SORTED: Final = 48  # moves beyond so many come in any order


class MoveOrdering(Component):
    """It orders a list of moves without moving the records. A *pick* is `priority << 16 | index in the list`."""

    def __init__(self, moves: MoveStack, evaluation: Evaluation) -> None:
        self.evaluation, self.records, self.stride = evaluation, moves.records, moves.stride
        self.owners = evaluation.position.owners
        self.picks = array(INT32, moves.capacity + 1)  # a list's picks lie where its records would, by number
        self.killers = array(INT16, 2 * MAX_PLY + 2)  # two for each ply, as indices into `history`
        self.history = array(INT16, HISTORY_SIZE)

    def clear(self) -> None:
        for at in range(len(self.killers)):
            self.killers[at] = -1
        for at in range(HISTORY_SIZE):
            self.history[at] = 0

    @inline
    def _history_index(self, move: int) -> int:
        """A hash of the move's piece, origin and target."""
        mover = self.records[move + MOVER]
        piece = (mover & KIND) * 1237 + ((mover & self.owners) >> OWNER_SHIFT) * 2731
        return (self.records[move + FROM] * 67 + self.records[move + TO] + piece) & (HISTORY_SIZE - 1)

    def score_moves(self, first: int, top: int, hash_move: int, ply: int) -> None:
        """Prepare a list for `pick`. Captures go by most valuable victim, and then by least valuable attacker."""
        index = 0
        for move in range(first, top, self.stride):
            gain = self.evaluation.material_gain(move) * self.evaluation.material_sign
            if index + 1 == hash_move:
                priority = HASH_MOVE
            elif gain > 0:
                attacker = self.evaluation.value_of(self.records[move + MOVER])
                priority = TACTICAL + 256 + 2 * min(gain, 5000) - (attacker >> 4)
            else:
                slot = self._history_index(move)
                if slot == self.killers[2 * ply]:
                    priority = KILLER + 1
                elif slot == self.killers[2 * ply + 1]:
                    priority = KILLER
                else:
                    priority = MAX_HISTORY + self.history[slot]
            self.picks[first // self.stride + index] = (priority << 16) | index
            index += 1

    def pick(self, first: int, tried: int, count: int) -> int:
        """The best of a list's `count` moves that has not been tried: one step of a selection sort."""
        start = first // self.stride
        best = self.picks[start + tried]
        if tried < MAX_SORTED:
            for at in range(start + tried + 1, start + count):
                other = self.picks[at]
                if other > best:
                    self.picks[at] = best
                    best = other
            self.picks[start + tried] = best
        return best

    def record_cutoff(self, first: int, tried: int, depth: int, ply: int) -> None:
        """A quiet move has failed high. It becomes a killer and gains history, and those tried before it lose some."""
        bonus = 16 * depth * depth if depth < 10 else 1600
        for number in range(tried + 1):
            pick = self.picks[first // self.stride + number]
            slot = self._history_index(first + index_of(pick) * self.stride)
            if number == tried:
                self.history[slot] += ((MAX_HISTORY - self.history[slot]) * bonus) >> 13
                if self.killers[2 * ply] != slot:
                    self.killers[2 * ply + 1] = self.killers[2 * ply]
                    self.killers[2 * ply] = slot
            elif priority_of(pick) < TACTICAL:
                self.history[slot] -= ((MAX_HISTORY + self.history[slot]) * bonus) >> 13


@inline
def index_of(pick: int) -> int:
    return pick & 0xFFFF


@inline
def priority_of(pick: int) -> int:
    return pick >> 16
