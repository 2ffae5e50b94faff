"""The search for problems. It only answers yes or no; the caller follows the good moves to list the solutions.

`left` counts the hero's turns that are still to come or, in a series, its moves.
"""

from varengine.core.layout import DISCARDED, FLAGS, FROM, JOURNAL, ROYALS, STOP, TO, TOP, VICTIM_COUNT
from varengine.interpreter.evaluate import Cells
from varengine.runtime.goals import (
    BUCKETS,
    DONE,
    END,
    HELPED,
    HERO,
    LEFT,
    LOSERS,
    MATE,
    SERIES,
    STORED,
    TOO_DEEP,
    Goals,
)
from varengine.runtime.machine import inline

MAX_PLIES = 400
MERITS = 1 << 15
PICKED = 6  # how many moves of a list are picked by merit
# The low bits of a key are implied by its place in the table, so they hold `left` and the answer instead.
NOTE = 1023
FIRST_BUCKETS = NOTE + 1
BARRED = -1


class Solving(Goals):
    known: Cells  # buckets of two entries, the costlier first; an entry is two words
    most_buckets: int
    merit: Cells  # how often a move has decided a node

    def advance(self, m: int, left: int) -> int:
        """Play a move, and give what is then left, or `BARRED` for a check inside a series."""
        us = self.pos[self.turn]
        self.play(m)
        if us != self.task[HERO]:
            return left
        if not self.task[SERIES]:
            return left - (self.pos[self.turn] != us)
        if left == 1:
            if self.pos[self.turn] == us:
                self.write(self.turn, self.opponent[us])
            return 0
        for side in range(self.players):
            if self.opposes(side, us) and self.in_check(side):
                return BARRED
        self.write(self.turn, us)
        return left - 1

    def is_over(self, left: int) -> int:
        """Whether the problem allows no further move."""
        hero = self.task[HERO]
        if self.eliminates and self.pos[self.eliminated] & (self.task[LOSERS] | 1 << hero):
            return 1
        return not left and (self.pos[self.turn] == hero or (self.players == 2 and not self.task[LOSERS] >> hero & 1))

    def is_solved(self, left: int) -> int:
        """The answer where play ends."""
        if left and self.task[HELPED]:
            return 0
        if self.eliminates and self.pos[self.eliminated] & self.task[LOSERS]:
            return self.task[MATE]
        return self.is_reached()

    def is_hopeless(self, left: int) -> int:
        return 0

    def is_last(self, left: int) -> int:
        """Whether the next move is surely the last, and made by a side that wants the goal."""
        if self.players != 2 or self.finishes or self.eliminates:
            return 0
        if self.task[LOSERS] >> self.task[HERO] & 1:
            return self.task[HELPED] and not left
        return left == 1 and self.pos[self.turn] == self.task[HERO]

    def search(self, left: int, first: int, ply: int, mark: int) -> int:
        """Whether the problem can be solved from here. `key` is that of the position at `mark`, and is kept."""
        self.reg[TOP] = first
        if self.is_over(left):
            return self.is_solved(left) != 0
        if ply == MAX_PLIES:
            self.task[TOO_DEEP] = 1
            self.reg[STOP] = 1
        if self.reg[STOP]:
            return 0
        if not self.pruning:
            return self.expand(left, first, ply)
        if self.is_hopeless(left):
            return 0
        low = self.key[0]
        high = self.key[1]
        self.rehash(mark)
        answer = self.recall(left, first, ply)
        self.set_key(low, high)
        return answer

    @inline
    def recall(self, left: int, first: int, ply: int) -> int:
        low = self.key[0] ^ self.noise[left]
        high = self.key[1]
        at = 4 * (low & self.task[BUCKETS] - 1)
        word = low & ~NOTE | left << 1
        if self.known[at + 1] == high and self.known[at] & ~1 == word:
            return self.known[at] & 1
        if self.known[at + 3] == high and self.known[at + 2] & ~1 == word:
            return self.known[at + 2] & 1
        answer = self.expand(left, first, ply)
        self.task[STORED] += self.task[BUCKETS] < self.most_buckets
        if self.task[STORED] > self.task[BUCKETS]:
            self.grow()
        self.store(4 * (low & self.task[BUCKETS] - 1), word | answer, high)
        return answer

    @inline
    def store(self, at: int, word: int, high: int) -> None:
        if word & NOTE | 1 >= self.known[at] & NOTE:
            self.known[at + 2] = self.known[at]
            self.known[at + 3] = self.known[at + 1]
        else:
            at += 2
        self.known[at] = word
        self.known[at + 1] = high

    def grow(self) -> None:
        """Double the part of the table in use. Memory that is never touched costs a short search nothing."""
        count = self.task[BUCKETS]
        for at in range(0, 4 * count, 2):
            if self.known[at] & count:
                self.store((at & ~3) + 4 * count, self.known[at], self.known[at + 1])
                self.known[at] = 0
                self.known[at + 1] = 0
        self.task[BUCKETS] = 2 * count

    @inline
    def merit_slot(self, m: int, us: int) -> int:
        return (self.moves[m + FROM] * 131 + self.moves[m + TO]) * 2 + (us & 1) & MERITS - 1

    def rate(self, first: int, top: int, us: int, thorough: int) -> None:
        """Note a score for each move. A check leaves few replies to search, but takes time to find."""
        for m in range(first, top, self.stride):
            score = self.merit[self.merit_slot(m, us)] + 1 << 2 * (self.moves[m + FLAGS] & VICTIM_COUNT != 0)
            if thorough:
                self.reg[TOP] = top
                score |= (self.checks(m, us) != 0) << 29
            self.notes[m // self.stride] = score

    def most_promising(self, first: int, top: int) -> int:
        """The best of the moves not yet dropped, or 0."""
        best = 0
        most = -1
        for m in range(first, top, self.stride):
            if self.notes[m // self.stride] > most and not self.moves[m + FLAGS] & DISCARDED:
                best = m
                most = self.notes[m // self.stride]
        return best

    def expand(self, left: int, first: int, ply: int) -> int:
        """Try the moves. Once `STOP` is set the answer means nothing, and the table is not used again."""
        if self.stopped():
            return self.is_solved(left) != 0
        if self.pruning and self.is_last(left):
            if self.can_finish(first):
                return 1
            self.reg[TOP] = first
            return not self.has_check and self.is_solved(left) != 0
        us = self.pos[self.turn]
        wanted = self.task[HELPED] or not self.opposes(us, self.task[HERO])
        # A defender mostly needs but one move, so each is tested for legality only when its turn comes.
        untested = self.pruning and not wanted and not self.allows and not self.preferences
        top = self.candidates(us, first) if untested else self.legal(first)
        royals = self.reg[ROYALS]
        mark = self.reg[JOURNAL]
        picks = PICKED if self.pruning and not self.task[HELPED] else 0
        if picks:
            self.rate(first, top, us, left > 1 and not wanted)
        moved = 0
        following = first
        while following < top:
            m = self.most_promising(first, top) if picks else following
            if not m:
                break
            if picks:
                picks -= 1
            else:
                following += self.stride
            if self.moves[m + FLAGS] & DISCARDED:
                continue
            self.reg[TOP] = top
            if not untested or self.is_permitted(m, us, royals):
                moved = 1
                rest = self.advance(m, left)
                answer = rest != BARRED and self.search(rest, top, ply + 1, mark)
                self.undo(mark)
                if (answer != 0) == (wanted != 0):
                    slot = self.merit_slot(m, us)
                    self.merit[slot] += self.merit[slot] < 1 << 24
                    return wanted != 0
            self.drop(m)
        self.reg[TOP] = first
        return not wanted if moved else self.is_solved(left) != 0

    def next_good(self) -> int:
        """Play the first move of the list that ends at `END` after which the problem can still be solved.

        It gives that record, or 0, and sets `LEFT` and `DONE` for the new position.
        """
        self.reset()
        self.hash_position()
        if not self.task[BUCKETS]:
            self.task[BUCKETS] = FIRST_BUCKETS
        for m in range(self.stride, self.task[END], self.stride):
            self.reg[TOP] = self.task[END]
            rest = self.advance(m, self.task[LEFT])
            good = rest != BARRED and self.search(rest, self.task[END], 1, 0)
            if self.reg[STOP]:
                return 0
            if good:
                self.task[LEFT] = rest
                self.task[DONE] = self.is_over(rest) != 0
                return m
            self.undo(0)
        return 0
