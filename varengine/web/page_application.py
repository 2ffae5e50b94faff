"""The entry points that the page calls: ordinary play, a search, the status of each cell and the legs of chains.

It is compiled into the game's module, so it is written in the subset of Python that runtime/subset.py describes.
"""

from typing import Final

from varengine.runtime.chain_memo import DUPLICATES_FOR_NOTATION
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
        self.cell_status = array(INT32, self.position.cell_count + 1)

    @entry
    def find_cell_status(self) -> int:
        """Fill in `cell_status`, and return the players in check, with one bit for each."""
        checked = self.session.players_in_check()
        for cell in range(1, self.position.cell_count + 1):
            self.cell_status[cell] = 0
            if self.position.slots[cell] & self.position.owners and self.engine.hooks.freezer_of(cell):
                self.cell_status[cell] = FROZEN
            for side in range(self.position.players):
                if checked & (1 << side) and self.position.is_royal(cell, side):
                    if self.engine.check.is_attacked(cell, side):
                        self.cell_status[cell] |= CHECKED
        return checked

    @entry
    def log_legs(self) -> int:
        """Put the legs of the position's chains in `engine.leg_log`, and return its length."""
        self.engine.reset()
        self.engine.leg_log.top = 0
        self.engine.leg_log.is_open = 1
        self.engine.chain_memo.duplicates_left = DUPLICATES_FOR_NOTATION
        self.engine.generator.pseudo_legal_moves(self.position.side_to_move(), self.engine.moves.stride)
        self.engine.leg_log.is_open = 0
        return self.engine.leg_log.top

    @entry
    def find_ending(self, stuck: int) -> int:
        """`Session.find_ending` for the searcher's last position. `stuck` says that it has no legal move."""
        self.searcher.path.count_repetitions_in_full()
        self.engine.endings.stuck = stuck
        return self.session.find_ending()
