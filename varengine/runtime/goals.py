"""Whether a problem's goal stands on the board, and whether one move can bring it about."""

from varengine.core.layout import (
    CHANGES_MORE,
    CHECKING,
    FLAGS,
    FROM,
    HAS_ALLOW,
    JOURNAL,
    KIND,
    MOVE_TYPE,
    MOVER,
    REPETITIONS,
    ROYAL,
    ROYALS,
    STUCK,
    TO,
    TOP,
    WINNERS,
)
from varengine.interpreter.evaluate import Cells
from varengine.runtime.hashing import Hashing
from varengine.runtime.machine import inline

# The slots of `task`. The caller fills in the first five.
HERO = 0  # the side that starts
LOSERS = 1  # one bit for each side that may be mated
MATE = 2  # the goal is mate, and not stalemate
HELPED = 3  # every side works for the goal, which must come at the very end
SERIES = 4
LEFT = 5
END = 6
DONE = 7
TOO_DEEP = 8
BUCKETS = 9  # how many of the table's are in use
STORED = 10
TASK_SIZE = 11


class Goals(Hashing):
    task: Cells
    clock: int
    pruning: int  # without it, every move is made and every list is whole
    mate_needs_check: int  # no other ending can win
    finishes: int  # rules act, or pick the next side, once a move is known to be legal

    # What could check a royal, by its cell and another. A set of kinds is made of `kind_bit`s, which kinds may share.
    sighted: int  # whether the game has these tables
    kind_bit: Cells
    aims: Cells  # the kinds that could ever take it from that cell
    screens: Cells  # the kinds that have a line to it through that cell
    fickle: int  # the kinds whose checks depend on more than the cells of their lines

    def is_permitted(self, m: int, us: int, royals: int) -> int:
        """Whether a candidate is safe and passes its own `allow`."""
        if not self.is_safe(m, us, royals):
            return 0
        return not self.traits[self.moves[m + MOVE_TYPE]] & HAS_ALLOW or self.own_allow(m, us)

    def royal_can_move(self, cell: int, us: int) -> int:
        first = self.reg[TOP]
        top = self.piece_moves(cell, us, first)
        mark = self.reg[JOURNAL]
        found = 0
        for m in range(first, top, self.stride):
            self.reg[TOP] = top
            target = self.moves[m + TO]
            self.make(m, us)
            self.settle(us)
            exposed = self.has_check and self.plain_safety and self.is_royal(target, us) and self.threatened(target, us)
            self.undo(mark)
            if not exposed and self.is_permitted(m, us, self.count_royals(us)):
                found = 1
                break
        self.reg[TOP] = first
        return found

    def can_move(self, us: int) -> int:
        """Like `has_move`. Most checks are answered by a flight, so that is tried before any list is made."""
        if self.pruning and not self.allows:
            for cell in self.holding(ROYAL):
                if self.is_royal(cell, us):
                    if self.royal_can_move(cell, us):
                        return 1
                    break
        return self.has_move()

    def is_won(self, stuck: int) -> int:
        """Whether an ending goes against the losers. Repetition and move counts play no part."""
        mark = self.reg[JOURNAL]
        self.write(self.clock, 0)
        self.write(self.move_number, 1)
        self.reg[STUCK] = stuck
        self.reg[REPETITIONS] = 1
        self.reg[CHECKING] = 0
        winners = self.reg[WINNERS] if self.ending() else 0
        self.undo(mark)
        return self.task[MATE] and winners and not winners & self.task[LOSERS]

    def is_reached(self) -> int:
        """Whether play is over in the way that the problem asks."""
        if self.stopped():
            return self.is_won(0)
        us = self.pos[self.turn]
        if self.task[MATE] and not self.has_check:
            return not self.can_move(us) and self.is_won(1)
        return self.task[LOSERS] >> us & 1 and (self.in_check(us) != 0) == self.task[MATE] and not self.can_move(us)

    def lone_royal(self, us: int) -> int:
        """The cell of a side's royal, if it has just one."""
        found = 0
        for cell in self.holding(ROYAL):
            if self.is_royal(cell, us):
                if found:
                    return 0
                found = cell
        return found

    def aiming(self, row: int, us: int) -> int:
        """The kinds of those of a side's pieces that stand where they could ever take a royal."""
        kinds = 0
        for cell in self.holding(self.movable[us]):
            kinds |= self.aims[row + cell] & self.kind_bit[self.pos[cell] & KIND]
        return kinds

    @inline
    def is_idle(self, m: int, row: int, aiming: int) -> int:
        """Whether a move surely gives no check, because it only takes a piece from one quiet cell to another."""
        return not (
            self.moves[m + FLAGS]
            | self.traits[self.moves[m + MOVE_TYPE]] & CHANGES_MORE
            | self.aims[row + self.moves[m + TO]] & self.kind_bit[self.moves[m + MOVER] & KIND]
            | self.screens[row + self.moves[m + FROM]] & aiming
            | self.settling
        )

    def has_stirred(self, mark: int, royal: int, aiming: int) -> int:
        """Whether the changes since `mark` could have given check."""
        row = royal * (self.cells + 1)
        for at in range(mark, self.reg[JOURNAL], 2):
            cell = self.journal[at]
            if cell <= self.cells and (
                cell == royal
                or self.aims[row + cell] & self.kind_bit[self.pos[cell] & KIND]
                or self.screens[row + cell] & aiming
                or self.is_royal(cell, self.pos[self.turn])
            ):
                return 1
        return 0

    def can_finish(self, first: int) -> int:
        """Whether some move reaches the goal. It serves two players who move in turn.

        Where no rule compares moves, a move's legality is asked last.
        """
        if self.stopped():
            return 0
        us = self.pos[self.turn]
        them = self.opponent[us]
        self.reg[TOP] = first
        royal = self.lone_royal(them) if self.sighted and self.mate_needs_check and self.task[MATE] else 0
        row = royal * (self.cells + 1)
        aiming = self.aiming(row, us) if royal else 0
        if aiming & self.fickle or (aiming and self.threatened(royal, them)):
            royal = 0
        top = self.legal(first) if self.allows or self.preferences else self.candidates(us, first)
        royals = self.reg[ROYALS]
        mark = self.reg[JOURNAL]
        for m in range(first, top, self.stride):
            if royal and self.is_idle(m, row, aiming):
                continue
            self.reg[TOP] = top
            self.play(m)
            reached = (not royal or self.has_stirred(mark, royal, aiming)) and self.is_reached()
            self.undo(mark)
            self.reg[TOP] = top
            if reached and (self.allows or self.preferences or self.is_permitted(m, us, royals)):
                return 1
        return 0
