"""Steps 5 to 9 of judging: from a side's candidate moves to its legal ones, and on to the next turn."""

from varengine.core.layout import (
    ASKED_TOO_DEEP,
    ASKED_TOO_OFTEN,
    ASKING,
    HAS_ALLOW,
    JOURNAL,
    MAX_LOOKAHEAD_DEPTH,
    MAX_LOOKAHEADS,
    MAX_MOVES,
    MAY_REPEAT,
    MOVE_TYPE,
    QUESTIONS,
    ROUNDS,
    ROYALS,
    STUCK,
    TOO_MANY_MOVES,
    TOP,
)
from varengine.runtime.machine import inline
from varengine.runtime.merging import Merging


class Judge(Merging):
    def is_safe(self, m: int, us: int, royals: int) -> int:
        mark = self.reg[JOURNAL]
        self.make(m, us)
        self.settle(us)
        passed = self.safe(m, us, royals)
        self.undo(mark)
        return passed

    def test_each(self, first: int, top: int, us: int) -> int:
        royals = self.reg[ROYALS]
        for m in range(first, top, self.stride):
            self.reg[TOP] = top
            if not self.is_safe(m, us, royals):
                self.drop(m)
        return self.sweep(first, top)

    def keep_safe(self, first: int, top: int, us: int) -> int:
        return self.test_each(first, top, us)

    def safe_moves(self, us: int, first: int) -> int:
        """The moves that are safe and pass their own `allow`, each once."""
        self.reg[ROUNDS] = 0
        if not self.reg[ASKING]:
            self.reg[QUESTIONS] = 0
        top = self.candidates(us, first)
        if top - first > MAX_MOVES * self.stride:
            self.fail(TOO_MANY_MOVES, self.culprit[self.moves[top - self.stride + MOVE_TYPE]])
        if self.has_check or not self.plain_safety:
            top = self.keep_safe(first, top, us)
        if self.any_traits & HAS_ALLOW:
            dropped = 0
            for m in range(first, top, self.stride):
                if self.traits[self.moves[m + MOVE_TYPE]] & HAS_ALLOW:
                    self.reg[TOP] = top
                    if not self.own_allow(m, us):
                        self.drop(m)
                        dropped = 1
            if dropped:
                top = self.sweep(first, top)
        self.reg[TOP] = top
        return self.merge(first, top, us) if self.any_traits & MAY_REPEAT else top

    def keep_preferred(self, which: int, first: int, top: int, us: int) -> int:
        best = -0x7FFFFFFF - 1
        for m in range(first, top, self.stride):
            self.reg[TOP] = top
            score = self.preference(which, m, us, first, top)
            self.notes[m // self.stride] = score
            best = score if score > best else best
        for m in range(first, top, self.stride):
            if self.notes[m // self.stride] < best:
                self.outranked(which, m)
                self.drop(m)
        return self.sweep(first, top)

    def legal(self, first: int) -> int:
        """Append the legal moves of the side to move."""
        self.reg[TOP] = first
        if self.stopped():
            return first
        us = self.pos[self.turn]
        top = self.safe_moves(us, first)
        if self.allows:
            dropped = 0
            for m in range(first, top, self.stride):
                self.reg[TOP] = top
                if not self.allow(m, us, first, top):
                    self.drop(m)
                    dropped = 1
            if dropped:
                top = self.sweep(first, top)
        for which in range(self.preferences):
            top = self.keep_preferred(which, first, top, us)
        self.reg[TOP] = top
        return top

    def has_move(self) -> int:
        """Whether the side to move has a legal move, asking `allow` no more than it must."""
        first = self.reg[TOP]
        us = self.pos[self.turn]
        top = self.safe_moves(us, first)
        m = first
        while m < top and not self.allow(m, us, first, top):
            self.reg[TOP] = top
            m += self.stride
        self.reg[TOP] = first
        return m < top

    def checks(self, m: int, us: int) -> int:
        mark = self.reg[JOURNAL]
        self.make(m, us)
        self.settle(us)
        found = 0
        for side in range(self.players):
            found = found or (self.opposes(side, us) and self.in_check(side))
        self.undo(mark)
        return found

    def look_ahead(self, m: int, us: int, reason: int) -> None:
        """Play a move and hand the turn to an opponent, for a question about replies."""
        if self.reg[ASKING] == MAX_LOOKAHEAD_DEPTH:
            self.fail(ASKED_TOO_DEEP, reason)
        self.reg[QUESTIONS] += self.reg[ASKING] != 0
        if self.reg[QUESTIONS] > MAX_LOOKAHEADS:
            self.fail(ASKED_TOO_OFTEN, reason)
        self.reg[ASKING] += 1
        self.make(m, us)
        self.settle(us)
        following = self.conclude(m, us)
        self.write(self.turn, self.opponent[us] if following == us else following)

    def mates(self, m: int, us: int, reason: int) -> int:
        mark = self.reg[JOURNAL]
        self.look_ahead(m, us, reason)
        mated = self.in_check(self.pos[self.turn]) and not self.has_move()
        self.reg[ASKING] -= 1
        self.undo(mark)
        return mated

    def replies(self, m: int, us: int, reason: int) -> int:
        mark = self.reg[JOURNAL]
        first = self.reg[TOP]
        self.look_ahead(m, us, reason)
        count = (self.legal(first) - first) // self.stride
        self.reg[ASKING] -= 1
        self.reg[TOP] = first
        self.undo(mark)
        return count

    @inline
    def pass_turn(self, us: int, following: int) -> None:
        if self.eliminates:
            for _ in range(self.players):
                if self.pos[self.eliminated] >> following & 1:
                    following = (following + 1) % self.players
        if following < us:
            self.write(self.move_number, self.pos[self.move_number] + 1)
        self.write(self.turn, following)

    def play(self, m: int) -> None:
        """Play a legal move to the start of the next turn."""
        us = self.pos[self.turn]
        self.make(m, us)
        self.settle(us)
        self.pass_turn(us, self.conclude(m, us))
        self.put_out()

    @inline
    def put_out(self) -> None:
        """Eliminate each player that an ending says is out."""
        if self.eliminates:
            for _ in range(self.players):
                if self.stopped():
                    break
                self.reg[STUCK] = not self.has_move()
                if not self.eliminate():
                    break
                self.pass_turn(self.pos[self.turn], self.pos[self.turn])
