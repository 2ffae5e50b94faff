"""What a board on a screen asks of the engine beyond moves. It is in the runtime's subset of Python."""

from typing import Final

from varengine.core.layout import STUCK
from varengine.interpreter.evaluate import Cells
from varengine.runtime.line import Line

# The bits of `cell_status`.
FROZEN: Final = 1
CHECKED: Final = 2


class Viewer(Line):
    cell_status: Cells  # by cell

    def find_plights(self) -> int:
        self.reset()
        us = self.pos[self.turn]
        for cell in range(1, self.cells + 1):
            self.cell_status[cell] = 0
            if self.pos[cell] & self.owners and self.frozen(cell):
                self.cell_status[cell] = FROZEN
            if self.has_check and self.is_royal(cell, us) and self.threatened(cell, us):
                self.cell_status[cell] |= CHECKED
        return 0

    def judge_game(self, stuck: int) -> int:
        """`find_ending`, for the last position that was remembered."""
        self.count_repetitions()
        self.reg[STUCK] = stuck
        return self.find_ending()
