"""The search for proof games. Here `left` counts the turns of every side."""

from varengine.core.layout import KIND
from varengine.interpreter.evaluate import Cells
from varengine.runtime.solving import Solving

FAR = 999


class Proving(Solving):
    wanted: Cells  # by slot: the diagram
    shown: Cells  # by slot: the bits that a diagram shows
    bounded: int  # whether the rules are plain enough for the tables below
    homes: Cells  # the cells of the diagram's pieces, side after side
    first_home: Cells  # by side
    distance: Cells  # by home, kind and cell: the fewest moves in which such a piece gets there as the right kind
    most_taken: int  # by one move
    mine: Cells

    def advance(self, m: int, left: int) -> int:
        us = self.pos[self.turn]
        self.play(m)
        return left - (self.pos[self.turn] != us or self.players == 1)

    def is_over(self, left: int) -> int:
        return not left

    def is_last(self, left: int) -> int:
        return 0

    def is_solved(self, left: int) -> int:
        for slot in range(self.size):
            if self.pos[slot] & self.shown[slot] != self.wanted[slot]:
                return 0
        return not left

    def falls_short(self, side: int, own_moves: int, other_moves: int) -> int:
        """Each piece of the diagram must come from one on the board, and the rest must be taken."""
        count = 0
        for cell in self.holding(self.owner_bit[side]):
            self.mine[count] = (self.pos[cell] & KIND) * (self.cells + 1) + cell
            count += 1
        spare = count - self.first_home[side + 1] + self.first_home[side]
        if spare < 0 or spare > other_moves * self.most_taken:
            return 1
        for home in range(self.first_home[side], self.first_home[side + 1]):
            cell = self.homes[home]
            if self.pos[cell] & self.shown[cell] != self.wanted[cell]:
                row = home * self.kinds * (self.cells + 1)
                least = FAR
                for index in range(count):
                    moves = self.distance[row + self.mine[index]]
                    least = moves if moves < least else least
                own_moves -= least
                if own_moves < 0:
                    return 1
        return 0

    def is_hopeless(self, left: int) -> int:
        if not self.bounded:
            return 0
        us = self.pos[self.turn]
        ours = (left + 1) // 2
        return self.falls_short(1 - us, left - ours, ours) or self.falls_short(us, ours, left - ours)
