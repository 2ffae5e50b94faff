"""The entry points that the page calls: plain play, a search, and the status of each cell.

It is compiled into the game's module, so it is written in the subset of Python that runtime/subset.py describes.
"""

from typing import Final

from varengine.runtime.engine import Application
from varengine.runtime.session import Session
from varengine.runtime.subset import INT32, array, entry
from varengine.search.searcher import Searcher

# The bits of `cell_status`.
FROZEN: Final = 1
CHECKED: Final = 2


class PageApplication(Application):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher.engine)
        self.searcher, self.session, self.position = searcher, Session(searcher.engine), searcher.position
        self.has_check = searcher.engine.game.world.has_check
        self.cell_status = array(INT32, self.position.cell_count + 1)

    @entry
    def find_cell_status(self) -> None:
        self.engine.reset()
        us = self.position.side_to_move()
        for cell in range(1, self.position.cell_count + 1):
            self.cell_status[cell] = 0
            if self.position.slots[cell] & self.position.owners and self.engine.hooks.freezer_of(cell):
                self.cell_status[cell] = FROZEN
            if self.has_check and self.position.is_royal(cell, us) and self.engine.check.is_attacked(cell, us):
                self.cell_status[cell] |= CHECKED

    @entry
    def find_ending(self, stuck: int) -> int:
        """`Session.find_ending` for the searcher's last position. `stuck` says that it has no legal move."""
        self.searcher.path.count_repetitions_in_full()
        self.engine.endings.stuck = stuck
        return self.session.find_ending()
