"""Makes moves, and finds a piece's moves through steps 1 to 4 of judging."""

from varengine.core.layout import (
    CHAINED,
    FLAGS,
    FROM,
    JOURNAL,
    KIND,
    MAX_SETTLE_ROUNDS,
    MAY_SPLIT,
    MOVE_TYPE,
    MOVER,
    NEVER_SETTLES,
    PAIRED,
    PARTNER,
    PARTNER_TO,
    PENDING,
    ROYAL,
    ROYALS,
    SCREEN,
    SPLIT,
    STACK,
    TO,
    TOO_MANY_MOVES,
    TOP,
    VERIFY,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.runtime.machine import inline
from varengine.runtime.space import Space


class Making(Space):
    def make(self, m: int, us: int) -> int:
        """Move the pieces and run the effects. True if they stopped at a choice that is still open."""
        origin = self.moves[m + FROM]
        target = self.moves[m + TO]
        mover = self.moves[m + MOVER]
        for at in range(m + VICTIMS, self.victims_end(m), 2):
            self.write(self.moves[at], 0)
        if origin:
            self.write(origin, 0)
        elif target:
            slot = self.hands + us * self.kinds + (mover & KIND)
            self.write(slot, self.pos[slot] - 1)
        if self.moves[m + FLAGS] & PAIRED:
            partner = self.pos[self.moves[m + PARTNER]]
            self.write(self.moves[m + PARTNER], 0)
            self.write(self.moves[m + PARTNER_TO], partner & self.lasting_bits)
        if target:
            self.write(target, mover & self.lasting_bits)
        return self.effects(m, us)

    @inline
    def settle(self, us: int) -> None:
        if self.settling:
            for _ in range(MAX_SETTLE_ROUNDS):
                mark = self.reg[JOURNAL]
                self.settle_once(us)
                if self.reg[JOURNAL] == mark:
                    return
            self.fail(NEVER_SETTLES, self.settling)

    def split(self, first: int, top: int, us: int) -> int:
        """Replace each move that has a choice to make with one move for each option."""
        self.reg[TOP] = top
        m = first
        while m < self.reg[TOP]:
            if self.moves[m + FLAGS] & MAY_SPLIT:
                mark = self.reg[JOURNAL]
                stack = self.reg[STACK]
                if self.make(m, us):
                    self.drop(m)
                self.undo(mark)
                self.reg[STACK] = stack
            m += self.stride
        return self.sweep(first, self.reg[TOP])

    def refine(self, first: int, top: int, us: int, passes: int) -> int:
        if passes & SCREEN:
            for m in range(first, top, self.stride):
                self.reg[TOP] = top
                if not self.screen(m, us, first, top):
                    self.drop(m)
            top = self.sweep(first, top)
        if passes & SPLIT:
            top = self.split(first, top, us)
        if passes & VERIFY:
            for m in range(first, top, self.stride):
                self.reg[TOP] = top
                if not self.verify(m, us, first, top):
                    self.drop(m)
            top = self.sweep(first, top)
        return top

    @inline
    def piece_moves(self, cell: int, us: int, first: int) -> int:
        """Append the moves of the piece on a cell or, for cell 0, those of no piece on the board."""
        return self.moves_of(cell, us, first, cell and self.frozen(cell))

    @inline
    def moves_of(self, cell: int, us: int, first: int, frozen: int) -> int:
        self.reg[TOP] = first
        self.reg[PENDING] = VERIFY
        if not cell:
            top = self.side_moves(us, first)
        elif frozen:
            top = self.frozen_moves(cell, us, first)
        else:
            top = self.joint_moves(cell, us, first)
        passes = self.reg[PENDING] & self.passes[self.pos[cell] & KIND]
        if passes and top > first:
            top = self.refine(first, top, us, passes)
        return top

    @inline
    def mark_chills(self, us: int) -> None:
        """Prepare `is_chilled` for a side's pieces."""

    @inline
    def is_chilled(self, cell: int) -> int:
        """False only if nothing stands where it could freeze the piece on a cell."""
        return 1

    def candidates(self, us: int, first: int) -> int:
        """Append all of a side's moves, safe or not. It also lists the side's royals."""
        royals = 0
        for cell in self.holding(ROYAL):
            self.royals[royals] = cell
            royals += self.is_royal(cell, us)
        self.mark_chills(us)
        top = first
        for cell in self.holding(self.movable[us]):
            top = self.moves_of(cell, us, top, self.is_chilled(cell) and self.frozen(cell))
        top = self.moves_of(0, us, top, 0)
        self.reg[ROYALS] = royals
        self.reg[TOP] = top
        return top

    def join(self, a: int, b: int, top: int) -> int:
        """Append the move in which `b`'s piece moves as the partner of `a`'s."""
        if top >= self.records * self.stride:
            self.fail(TOO_MANY_MOVES, self.culprit[self.moves[a + MOVE_TYPE]])
        count = 0
        for at in range(a + VICTIMS, self.victims_end(a), 2):
            count = self.take(count, self.moves[at], self.moves[at + 1], 0)
        for at in range(b + VICTIMS, self.victims_end(b), 2):
            count = self.take(count, self.moves[at], self.moves[at + 1], 0)
        self.copy_move(a, top)
        flags = self.moves[a + FLAGS] | self.moves[b + FLAGS] & ~CHAINED
        self.moves[top + FLAGS] = flags & ~VICTIM_COUNT | PAIRED | count
        self.moves[top + PARTNER] = self.moves[b + FROM]
        self.moves[top + PARTNER_TO] = self.moves[b + TO]
        self.attach(top, count)
        return top + self.stride

    def supposed_moves(self, cell: int, piece: int, us: int, first: int) -> int:
        """Append the own moves that a piece would have on a cell."""
        if not cell or not piece:
            return first
        mark = self.reg[JOURNAL]
        self.write(cell, piece)
        top = self.own_moves(cell, us, first)
        self.undo(mark)
        self.reg[TOP] = top
        return top

    @inline
    def is_royal(self, cell: int, us: int) -> int:
        mask = ROYAL | self.owner_bit[us]
        return self.pos[cell] & mask == mask

    def count_royals(self, us: int) -> int:
        count = 0
        for cell in self.holding(ROYAL):
            count += self.is_royal(cell, us)
        return count
