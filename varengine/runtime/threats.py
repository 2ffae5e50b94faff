"""Check, derived from the moves themselves."""

from varengine.core.layout import JOURNAL, ROYAL, TOP, WALL
from varengine.runtime.machine import inline
from varengine.runtime.making import Making

# What `stated_check` says of a side that a rule's `check` binds.
UNCHECKED = 1
CHECKED = 2


class Threats(Making):
    def any_takes(self, first: int, top: int, target: int) -> int:
        """Whether a move of a scratch list takes on a cell. The list is given up."""
        self.reg[TOP] = first
        for m in range(first, top, self.stride):
            if self.takes(m, target):
                return 1
        return 0

    def hits(self, cell: int, side: int, target: int) -> int:
        """Whether a side can take on `target` with the piece on `cell`, its own safety aside."""
        first = self.reg[TOP]
        return self.any_takes(first, self.piece_moves(cell, side, first), target)

    @inline
    def opposes(self, side: int, us: int) -> int:
        return self.enemies[side] & self.owner_bit[us] and not self.pos[self.eliminated] >> side & 1

    def scan_threats(self, target: int, us: int) -> int:
        for side in range(self.players):
            if self.opposes(side, us):
                for cell in self.holding(self.movable[side]):
                    if self.may_take(cell, target) and self.hits(cell, side, target):
                        return 1
                if self.hands_capture and self.hits(0, side, target):
                    return 1
        return 0

    def threatened(self, target: int, us: int) -> int:
        """Whether an opponent could take our piece on a cell."""
        return self.scan_threats(target, us)

    def in_check(self, us: int) -> int:
        if self.has_check and us < self.players:
            stated = self.stated_check(us)
            if stated:
                return stated == CHECKED
            for cell in self.holding(ROYAL):
                if self.is_royal(cell, us) and self.threatened(cell, us):
                    return 1
        return 0

    def stand_in(self, cell: int, side: int) -> None:
        """Make the piece on a cell a side's own, or put a dummy there."""
        piece = self.pos[cell]
        self.write(cell, piece & ~self.owners | self.owner_bit[side] if piece else self.dummy[side])

    def attacked(self, cell: int, us: int) -> int:
        """Whether an opponent could take a piece of ours on a cell, whatever stands there now."""
        if self.pos[cell] == WALL or us >= self.players:
            return 0
        mark = self.reg[JOURNAL]
        self.stand_in(cell, us)
        found = self.threatened(cell, us)
        self.undo(mark)
        return found

    def side_of(self, cell: int, otherwise: int) -> int:
        for side in range(self.players):
            if self.pos[cell] & self.owner_bit[side]:
                return side
        return otherwise

    def observes(self, cell: int, target: int, borrowing: int) -> int:
        """Whether the piece on `cell` could take an enemy on `target`, by steps 1 and 2."""
        if cell == target or not self.pos[cell] & self.owners or self.pos[target] == WALL:
            return 0
        if self.pos[target] and not self.may_take(cell, target):
            return 0
        side = self.side_of(cell, self.opponent[self.side_of(target, self.opponent[self.pos[self.turn]])])
        mark = self.reg[JOURNAL]
        if not self.pos[target] & self.enemies[side]:
            self.stand_in(target, self.opponent[side])
        first = self.reg[TOP]
        top = self.free_moves(cell, side, first) if borrowing else self.own_moves(cell, side, first)
        self.undo(mark)
        return self.any_takes(first, top, target)
