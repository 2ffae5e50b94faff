"""The line of play that a search is on: the game so far, then the moves that it is trying."""

from typing import Final

from varengine.core.layout import CHECKING, JOURNAL, REPETITIONS, STOP, STUCK, TOP, WINNERS
from varengine.interpreter.evaluate import Cells
from varengine.runtime.hashing import HASH_ARRAYS, Hashing
from varengine.runtime.machine import inline

# The slots of `mind`. The caller writes these:
SEED: Final = 0  # from 0 to 2 ** 30 - 1
NOISE: Final = 1  # the most by which a first move is overrated at random
BUDGET: Final = 2  # the positions that one call of `think` may visit
GIVEN: Final = 3  # how many first moves it has put in the records from 1; with none, all are searched
# It reads these:
NODES: Final = 4  # the positions that the last call visited
REACHED: Final = 5  # the last depth that was finished
SCORE: Final = 6
# And these are the search's own:
PAST: Final = 7
ROOT: Final = 8  # `PAST` at the position that is searched
ROOT_TOP: Final = 9
OUR_TEAM: Final = 10
HALTED: Final = 11
FIRST_FREE: Final = 12
MIND_SIZE: Final = 16

MAX_PAST: Final = 4096
MAX_PLIES: Final = 512
SIEVE: Final = 8192
ENDED: Final = 1 << 16  # in a verdict, beside one bit for each winner
LINE_ARRAYS = HASH_ARRAYS | {"mind": MIND_SIZE, "past": 3 * (MAX_PAST + MAX_PLIES), "sieve": SIEVE}


class Line(Hashing):
    mind: Cells
    past: Cells  # for each position: its key, then twice the side to move, plus one if it is in check
    sieve: Cells  # how many positions of `past` have a key that ends so

    def random(self, count: int) -> int:
        """A number below `count`, by a xorshift of 31 bits."""
        state = self.mind[SEED]
        state ^= (state & 0xFFFFF) << 11
        state ^= state >> 13
        state ^= (state & 0x7FF) << 20
        self.mind[SEED] = state
        return self.scramble(state) % count

    def enter(self) -> None:
        at = 3 * self.mind[PAST]
        self.past[at] = self.key[0]
        self.past[at + 1] = self.key[1]
        self.past[at + 2] = 2 * self.pos[self.turn] + (self.in_check(self.pos[self.turn]) != 0)
        self.sieve[self.key[0] & SIEVE - 1] += 1
        self.mind[PAST] += 1

    @inline
    def is_checked(self) -> int:
        return self.past[3 * self.mind[PAST] - 1] & 1

    def leave(self) -> None:
        """Forget the last position. Its moves are still to be undone."""
        self.mind[PAST] -= 1
        at = 3 * self.mind[PAST]
        self.sieve[self.past[at] & SIEVE - 1] -= 1
        self.set_key(self.past[at - 3], self.past[at - 2])

    def advance(self, m: int, top: int) -> None:
        """Play a move of a list that ends at `top`."""
        mark = self.reg[JOURNAL]
        self.reg[TOP] = top
        self.play(m)
        self.rehash(mark)
        self.enter()
        self.mind[NODES] += 1

    def return_to_root(self) -> None:
        while self.mind[PAST] > self.mind[ROOT]:
            self.leave()
        self.undo(0)

    def is_spent(self) -> int:
        self.mind[HALTED] = self.reg[STOP] != 0 or self.mind[NODES] >= self.mind[BUDGET]
        return self.mind[HALTED]

    @inline
    def is_crowded(self, first: int) -> int:
        """Whether a further list of moves might not fit."""
        return first > self.records // 2 * self.stride

    def count_repetitions(self) -> None:
        """Fill in the registers that endings ask about the past."""
        self.reg[REPETITIONS] = 1
        self.reg[CHECKING] = 0
        if self.sieve[self.key[0] & SIEVE - 1] > 1:
            moved = 0
            rested = 0
            at = 3 * self.mind[PAST] - 3
            while at:
                at -= 3
                mover = 1 << (self.past[at + 2] >> 1)
                moved |= mover
                rested |= 0 if self.past[at + 5] & 1 else mover
                if self.past[at] == self.key[0] and self.past[at + 1] == self.key[1]:
                    self.reg[REPETITIONS] += 1
                    self.reg[CHECKING] = moved & ~rested

    def verdict(self, stuck: int, top: int) -> int:
        """`ENDED` and the winners, or 0 if play goes on. The repetitions must have been counted."""
        self.reg[TOP] = top
        self.reg[STUCK] = stuck and not self.stopped()
        if self.ending():
            return ENDED | self.reg[WINNERS]
        return ENDED if stuck else 0

    def forget_game(self) -> int:
        self.mind[PAST] = 0
        return 0

    def remember_position(self) -> int:
        """Add `pos` to the game. A very long game loses its first half."""
        self.reset()
        if self.mind[PAST] >= MAX_PAST:
            self.mind[PAST] = MAX_PAST // 2
            for at in range(3 * MAX_PAST // 2):
                self.past[at] = self.past[at + 3 * MAX_PAST // 2]
        self.hash_position()
        self.enter()
        return 0

    def list_first_moves(self) -> int:
        """Start a search at the last position that was remembered, and give the number of its moves."""
        self.reset()
        self.hash_position()
        for at in range(SIEVE):
            self.sieve[at] = 0
        for index in range(self.mind[PAST]):
            self.sieve[self.past[3 * index] & SIEVE - 1] += 1
        self.mind[SEED] = self.scramble(self.mind[SEED]) << 1 | 1
        self.mind[ROOT] = self.mind[PAST]
        self.mind[REACHED] = 0
        self.mind[SCORE] = 0
        self.mind[ROOT_TOP] = (1 + self.mind[GIVEN]) * self.stride if self.mind[GIVEN] else self.legal(self.stride)
        return self.mind[ROOT_TOP] // self.stride - 1

    def recommend(self, index: int) -> None:
        """Put one of the first moves into record 0."""
        self.copy_move((index + 1) * self.stride, 0)
        self.clean(0)
