"""Move records, and the journal that makes every write undoable."""

from varengine.core.layout import (
    CHAINED,
    CHOICE_COUNT,
    CHOICE_SHIFT,
    CHOICES,
    CULPRIT,
    DISCARDED,
    FAULT,
    FLAGS,
    JOURNAL,
    JOURNAL_SIZE,
    MAX_CHOICES,
    MAX_ROUNDS,
    MAY_SPLIT,
    MOVE_TYPE,
    QUEUE,
    ROUNDS,
    STACK,
    STACK_SIZE,
    TOO_MANY_CHANGES,
    TOO_MANY_CHOICES,
    TOO_MANY_MOVES,
    TOO_MANY_ROUNDS,
    TOO_MANY_VICTIMS,
    TOP,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.runtime.machine import Machine, inline


class Records(Machine):
    @inline
    def fail(self, code: int, reason: int) -> None:
        self.reg[FAULT] = code
        self.reg[CULPRIT] = reason
        self.abort()

    @inline
    def write(self, slot: int, value: int) -> None:
        at = self.reg[JOURNAL]
        if at >= JOURNAL_SIZE:
            self.fail(TOO_MANY_CHANGES, 0)
        self.journal[at] = slot
        self.journal[at + 1] = self.pos[slot]
        self.reg[JOURNAL] = at + 2
        self.pos[slot] = value

    def change(self, slot: int, value: int) -> None:
        """Write only a new value, so that the journal shows whether anything happened."""
        if slot and self.pos[slot] != value:
            self.write(slot, value)

    @inline
    def place(self, cell: int, piece: int) -> None:
        """Change a cell. Effects that call this are the ones that the check test must see made."""
        self.change(cell, piece)

    @inline
    def undo(self, mark: int) -> None:
        at = self.reg[JOURNAL]
        while at > mark:
            at -= 2
            self.pos[self.journal[at]] = self.journal[at + 1]
        self.reg[JOURNAL] = mark

    def count_round(self, reason: int) -> None:
        self.reg[ROUNDS] += 1
        if self.reg[ROUNDS] > MAX_ROUNDS:
            self.fail(TOO_MANY_ROUNDS, reason)

    def keep(self, value: int) -> None:
        at = self.reg[STACK]
        if at >= STACK_SIZE:
            self.fail(TOO_MANY_CHANGES, 0)
        self.stack[at] = value
        self.reg[STACK] = at + 1

    def reserve(self, count: int, reason: int) -> int:
        """The start of so many zeros in `queue`. They are given back by setting `QUEUE` to it."""
        start = self.reg[QUEUE]
        if start + count > STACK_SIZE:
            self.fail(TOO_MANY_CHANGES, reason)
        for at in range(start, start + count):
            self.queue[at] = 0
        self.reg[QUEUE] = start + count
        return start

    @inline
    def take(self, count: int, cell: int, piece: int, reason: int) -> int:
        """Add a victim to the first `count` of `taken`, and give the new count."""
        for index in range(count):
            if self.taken[2 * index] == cell:
                return count
        if count == VICTIM_COUNT:
            self.fail(TOO_MANY_VICTIMS, reason)
        self.taken[2 * count] = cell
        self.taken[2 * count + 1] = piece
        return count + 1

    @inline
    def attach(self, m: int, count: int) -> None:
        """Copy the first `count` of `taken` into a record, sorted by cell."""
        if VICTIMS + 2 * count > self.stops_at:
            self.fail(TOO_MANY_VICTIMS, self.culprit[self.moves[m + MOVE_TYPE]])
        for index in range(count):
            cell = self.taken[2 * index]
            at = m + VICTIMS + 2 * index
            while at > m + VICTIMS and self.moves[at - 2] > cell:
                self.moves[at] = self.moves[at - 2]
                self.moves[at + 1] = self.moves[at - 1]
                at -= 2
            self.moves[at] = cell
            self.moves[at + 1] = self.taken[2 * index + 1]

    @inline
    def victims_end(self, m: int) -> int:
        return m + VICTIMS + 2 * (self.moves[m + FLAGS] & VICTIM_COUNT)

    def takes(self, m: int, cell: int) -> int:
        for at in range(m + VICTIMS, self.victims_end(m), 2):
            if self.moves[at] == cell:
                return 1
        return 0

    def copy_move(self, source: int, m: int) -> None:
        for field in range(self.stride if self.moves[source + FLAGS] & CHAINED else self.victims_end(source) - source):
            self.moves[m + field] = self.moves[source + field]

    @inline
    def drop(self, m: int) -> None:
        self.moves[m + FLAGS] |= DISCARDED

    def sweep(self, first: int, top: int) -> int:
        """Remove the dropped moves of a list, filling each gap from its end."""
        m = first
        while m < top:
            if self.moves[m + FLAGS] & DISCARDED:
                top -= self.stride
                self.copy_move(top, m)
            else:
                m += self.stride
        return top

    def branch(self, m: int, choice: int, since: int, reason: int) -> None:
        """Append a copy of a move with one more choice made, unless the records from `since` on have it."""
        made = (self.moves[m + FLAGS] & CHOICE_COUNT) >> CHOICE_SHIFT
        top = self.reg[TOP]
        if made == MAX_CHOICES:
            self.fail(TOO_MANY_CHOICES, reason)
        if top >= self.records * self.stride:
            self.fail(TOO_MANY_MOVES, reason)
        for other in range(since, top, self.stride):
            if self.moves[other + CHOICES + made] == choice:
                return
        self.copy_move(m, top)
        self.moves[top + CHOICES + made] = choice
        self.moves[top + FLAGS] += 1 << CHOICE_SHIFT
        if self.one_choice:
            self.moves[top + FLAGS] &= ~MAY_SPLIT
        self.reg[TOP] = top + self.stride
