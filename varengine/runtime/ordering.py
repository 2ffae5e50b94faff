"""What alpha-beta remembers, and the order in which it tries moves."""

from typing import Final

from varengine.core.layout import FROM, KIND, MOVER, OWNER_SHIFT, TO
from varengine.interpreter.evaluate import Cells
from varengine.runtime.appraisal import MAX_SCORE, Appraisal
from varengine.runtime.line import FIRST_FREE
from varengine.runtime.machine import inline

GENERATION: Final = FIRST_FREE
MAX_PLY: Final = 96

# An entry of `memory`: a key; the generation and the score; then the move's index plus one, the depth and the bounds.
ENTRY: Final = 4
AT_LEAST: Final = 1
AT_MOST: Final = 2

# A rank has a move's merit above its index in the list.
INDEX: Final = 0xFFFF
HINTED: Final = 32_000
GAINFUL: Final = 20_000
KILLER: Final = 19_000
MAX_CREDIT: Final = 8192
SORTED: Final = 48  # moves beyond so many come in any order
SIGNATURES: Final = 8192
ORDERING_ARRAYS = {"killers": 2 * MAX_PLY + 2, "credit": SIGNATURES}


class Ordering(Appraisal):
    memory: Cells
    ranks: Cells  # one for each move record
    killers: Cells  # two for each ply: the signatures of quiet moves that were too good
    credit: Cells  # by signature
    memory_size: int

    def forget_search(self) -> None:
        """Nothing carries over, so that a search depends on nothing but its input."""
        self.mind[GENERATION] = self.mind[GENERATION] + 1 & 0x7FFF
        if not self.mind[GENERATION]:
            self.mind[GENERATION] = 1
            for at in range(self.memory_size):
                self.memory[at] = 0
        for at in range(2 * MAX_PLY + 2):
            self.killers[at] = -1
        for at in range(SIGNATURES):
            self.credit[at] = 0

    @inline
    def entry(self) -> int:
        return self.key[0] % (self.memory_size // ENTRY) * ENTRY

    @inline
    def is_known(self, at: int) -> int:
        return (
            self.memory[at] == self.key[0]
            and self.memory[at + 1] == self.key[1]
            and self.memory[at + 2] >> 16 == self.mind[GENERATION]
        )

    def known_score(self, at: int, ply: int) -> int:
        score = (self.memory[at + 2] & 0xFFFF) - 0x8000
        return score - ply if score > MAX_SCORE else score + ply if score < -MAX_SCORE else score

    def learn(self, score: int, bounds: int, depth: int, hint: int, ply: int) -> None:
        at = self.entry()
        if self.memory[at + 2] >> 16 == self.mind[GENERATION] and (self.memory[at + 3] >> 2 & 127) > depth + 3:
            return
        score = score + ply if score > MAX_SCORE else score - ply if score < -MAX_SCORE else score
        self.memory[at] = self.key[0]
        self.memory[at + 1] = self.key[1]
        self.memory[at + 2] = self.mind[GENERATION] << 16 | score + 0x8000
        self.memory[at + 3] = hint << 9 | depth << 2 | bounds

    @inline
    def signature(self, m: int) -> int:
        mover = (self.moves[m + MOVER] & KIND) * 1237 + ((self.moves[m + MOVER] & self.owners) >> OWNER_SHIFT) * 2731
        return self.moves[m + FROM] * 67 + self.moves[m + TO] + mover & SIGNATURES - 1

    def rank_moves(self, first: int, top: int, hint: int, ply: int) -> None:
        """The hinted move, then gains by size and by the cheapest mover, then killers, then the rest by credit."""
        index = 0
        for m in range(first, top, self.stride):
            gain = self.gain(m) * self.greed
            if index + 1 == hint:
                merit = HINTED
            elif gain > 0:
                mover = self.worth[self.moves[m + MOVER] & KIND]
                merit = GAINFUL + 256 + 2 * (gain if gain < 5000 else 5000) - (mover >> 4)
            else:
                signature = self.signature(m)
                merit = MAX_CREDIT + self.credit[signature]
                if signature == self.killers[2 * ply] or signature == self.killers[2 * ply + 1]:
                    merit = KILLER + (signature == self.killers[2 * ply])
            self.ranks[first // self.stride + index] = merit << 16 | index
            index += 1

    def next_rank(self, start: int, tried: int, count: int) -> int:
        """The best of the ranks from `start` that have not been tried."""
        at = start + tried
        best = self.ranks[at]
        if tried < SORTED:
            for other in range(at + 1, start + count):
                rank = self.ranks[other]
                if rank > best:
                    self.ranks[other] = best
                    best = rank
            self.ranks[at] = best
        return best

    def reward(self, first: int, tried: int, depth: int, ply: int) -> None:
        """Credit the quiet move that was too good, and debit those tried before it."""
        bonus = 16 * depth * depth if depth < 10 else 1600
        for index in range(tried + 1):
            rank = self.ranks[first // self.stride + index]
            signature = self.signature(first + (rank & INDEX) * self.stride)
            if index == tried:
                self.credit[signature] += (MAX_CREDIT - self.credit[signature]) * bonus >> 13
                if self.killers[2 * ply] != signature:
                    self.killers[2 * ply + 1] = self.killers[2 * ply]
                    self.killers[2 * ply] = signature
            elif rank >> 16 < GAINFUL:
                self.credit[signature] -= (MAX_CREDIT + self.credit[signature]) * bonus >> 13
