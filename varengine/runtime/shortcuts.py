"""The compiled engine's two shortcuts for the check test. Neither may change an answer.

The *reach table* lists, for each cell, the origins, kinds and lines that could ever take a royal there, so only
those are tried. The *read set* is the cells that those tries looked at. A move that touches none of them leaves
the answer as it was, and need not be made.
"""

from collections.abc import Callable

from varengine.core.layout import (
    CHANGES_MORE,
    CHILL,
    CHOICE_COUNT,
    DOUBT,
    FLAGS,
    FROM,
    JOURNAL,
    KIND,
    MOVE_TYPE,
    MOVER,
    PAIRED,
    ROYAL,
    ROYALS,
    STAMP,
    TO,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.interpreter.evaluate import Cells
from varengine.runtime.machine import inline
from varengine.runtime.session import Session

MAYBE = 1
SURELY = 2


class Shortcuts(Session):
    suspects: Cells  # by target: its first suspect
    suspect_cell: Cells
    suspect_kinds: Cells  # one bit for each kind, modulo 32
    suspect_lines: Cells  # its first line
    line_kind: Cells
    line_sides: Cells
    line_attack: Cells
    line_node: Cells
    far_reaching: Cells  # by kind: it may take a royal anywhere
    any_far_reaching: int
    any_freezer: int
    is_freezer: Cells  # by kind
    freezing_owners: Cells  # by side: whose pieces could freeze one that it moves
    first_chilled: Cells  # by a freezer's cell: the first of `chilled`
    chilled: Cells  # the cells on which it could freeze
    probe: Callable[[int, int, int, int, int, int], int]  # attack, origin, side, node, target, marks

    # `seen` has two parts: cells where any change matters, then empty cells where a newcomer would only block.
    # Tests that must leave no marks write to a spare copy behind them.

    @inline
    def peek(self, cell: int, marks: int) -> int:
        self.seen[marks + cell] = self.reg[STAMP]
        return self.pos[cell]

    @inline
    def peek_blockable(self, cell: int, marks: int) -> int:
        piece = self.pos[cell]
        self.seen[marks + cell + (piece == 0) * (self.cells + 1)] = self.reg[STAMP]
        return piece

    @inline
    def mark_chills(self, us: int) -> None:
        if self.any_freezer:
            stamp = self.reg[CHILL] + 1 & 0x3FFFFFFF
            self.reg[CHILL] = stamp
            for cell in self.holding(self.freezing_owners[us]):
                if self.is_freezer[self.pos[cell] & KIND]:
                    for at in range(self.first_chilled[cell], self.first_chilled[cell + 1]):
                        self.chills[self.chilled[at]] = stamp

    @inline
    def is_chilled(self, cell: int) -> int:
        return self.chills[cell] == self.reg[CHILL]

    def try_suspect(self, suspect: int, side: int, target: int, marks: int) -> int:
        cell = self.suspect_cell[suspect]
        kind = self.pos[cell] & KIND
        for line in range(self.suspect_lines[suspect], self.suspect_lines[suspect + 1]):
            if self.line_kind[line] == kind and self.line_sides[line] >> side & 1:
                answer = self.probe(self.line_attack[line], cell, side, self.line_node[line], target, marks)
                if answer == SURELY:
                    self.seen[marks + cell] = self.reg[STAMP]
                    return 1
                if answer:
                    self.reg[DOUBT] = 1
                    return self.hits(cell, side, target)
        return 0

    def far_threat(self, target: int, side: int) -> int:
        for cell in self.holding(self.movable[side]):
            if self.far_reaching[self.pos[cell] & KIND]:
                self.reg[DOUBT] = 1
                if self.hits(cell, side, target):
                    return 1
        if self.hands_capture:
            self.reg[DOUBT] = 1
            return self.hits(0, side, target)
        return 0

    def royal_threatened(self, target: int, us: int, marks: int) -> int:
        """Like `scan_threats`. It sets `DOUBT` if it read more than it marked."""
        for side in range(self.players):
            if self.opposes(side, us):
                movable = self.movable[side]
                for suspect in range(self.suspects[target], self.suspects[target + 1]):
                    piece = self.pos[self.suspect_cell[suspect]]
                    if (
                        piece & movable
                        and self.suspect_kinds[suspect] >> piece & 1
                        and self.try_suspect(suspect, side, target, marks)
                    ):
                        return 1
                if (self.any_far_reaching or self.hands_capture) and self.far_threat(target, side):
                    return 1
        return 0

    @inline
    def threatened(self, target: int, us: int) -> int:
        if self.pos[target] & ROYAL:
            return self.royal_threatened(target, us, 2 * (self.cells + 1))
        return self.scan_threats(target, us)

    def royals_safe(self, m: int, us: int, royals: int) -> int:
        """The full test of a move that changes no cells but its own. It spares the search for royals."""
        mark = self.reg[JOURNAL]
        self.make(m, us)
        passed = 1
        for index in range(royals):
            cell = self.royals[index]
            if cell == self.moves[m + FROM]:
                cell = self.moves[m + TO]
            if not self.is_royal(cell, us) or self.royal_threatened(cell, us, 2 * (self.cells + 1)):
                passed = 0
                break
        self.undo(mark)
        return passed

    def leaves_safe(self, m: int, us: int, royals: int, checked: int, doubt: int) -> int:
        """The test of a move that may change any cell. It is made, and its journal shows what it has touched."""
        mark = self.reg[JOURNAL]
        self.make(m, us)
        touched = doubt
        for at in range(mark, self.reg[JOURNAL], 2):
            cell = self.journal[at]
            if cell <= self.cells and (self.was_read(cell, checked) or self.pos[cell] & (self.enemies[us] | ROYAL)):
                touched = 1
        passed = self.safe(m, us, royals) if touched else not checked
        self.undo(mark)
        return passed

    @inline
    def was_read(self, cell: int, checked: int) -> int:
        stamp = self.reg[STAMP]
        return self.seen[cell] == stamp or (checked and self.seen[cell + self.cells + 1] == stamp)

    @inline
    def touches(self, m: int, us: int, checked: int) -> int:
        """Whether a move that changes no cells but its own could change the answer."""
        for at in range(m + VICTIMS, self.victims_end(m), 2):
            if self.was_read(self.moves[at], 0):
                return 1
        return (
            self.was_read(self.moves[m + FROM], 0)
            or self.was_read(self.moves[m + TO], checked)
            or self.moves[m + MOVER] & (self.enemies[us] | ROYAL)
        )

    def passes_check(self, m: int, us: int, royals: int, checked: int, doubt: int) -> int:
        if self.moves[m + FLAGS] & (PAIRED | CHOICE_COUNT) or self.traits[self.moves[m + MOVE_TYPE]] & CHANGES_MORE:
            return self.leaves_safe(m, us, royals, checked, doubt)
        if not doubt and not self.touches(m, us, checked):
            return not checked
        return self.royals_safe(m, us, royals) if self.moves[m + FROM] else self.is_safe(m, us, royals)

    def keep_safe(self, first: int, top: int, us: int) -> int:
        if not self.plain_safety or self.settling:
            return self.test_each(first, top, us)
        self.reg[STAMP] = self.reg[STAMP] + 1 & 0x3FFFFFFF
        self.reg[DOUBT] = 0
        stamp = self.reg[STAMP]
        royals = self.reg[ROYALS]
        checked = 0
        for index in range(royals):
            self.seen[self.royals[index]] = stamp
            checked = checked or self.royal_threatened(self.royals[index], us, 0)
        doubt = self.reg[DOUBT]
        uneasy = checked | doubt
        unusual = self.enemies[us] | ROYAL
        dropped = 0
        for m in range(first, top, self.stride):
            # Most moves are quiet and far from any threat, and pass by these few tests.
            if (
                uneasy | self.moves[m + FLAGS] & (PAIRED | CHOICE_COUNT | VICTIM_COUNT)
                or self.moves[m + MOVER] & unusual
                or self.seen[self.moves[m + FROM]] == stamp
                or self.seen[self.moves[m + TO]] == stamp
                or (self.any_traits & CHANGES_MORE and self.traits[self.moves[m + MOVE_TYPE]] & CHANGES_MORE)
            ) and not self.passes_check(m, us, royals, checked, doubt):
                self.drop(m)
                dropped = 1
        return self.sweep(first, top) if dropped else top
