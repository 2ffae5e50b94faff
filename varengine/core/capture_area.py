"""The cells on which a capture could ever take, as data. The index of attackers and retraction go by it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from varengine.geometry.grid import Grid, View
from varengine.geometry.lattice import Vector, scale
from varengine.geometry.lines import Line, trace


class Anchor(Enum):
    TARGET = auto()  # the cell that the move reaches
    PASSED = auto()  # the cells that it passes over
    AHEAD = auto()  # one jump beyond the target
    BEHIND = auto()  # one jump behind the origin
    AROUND_TARGET = auto()  # one of `jumps` away from the target
    AROUND_ORIGIN = auto()  # one of `jumps` away from the origin


class CaptureArea(NamedTuple):
    """It may hold too many cells, but never too few."""

    anchor: Anchor
    jumps: tuple[Vector, ...] = ()  # as a player at the bottom sees them; the area has them for every view
    run: bool = False  # it goes on outward to the edge of the board

    def cells(self, grid: Grid, origin: int, line: Line) -> list[int]:
        """The area for all the moves along a line. It may hold cell 0, and repeat cells."""
        if self.anchor is Anchor.TARGET:
            return [step.cell for step in line.steps if step.stop]
        if self.anchor is Anchor.PASSED:
            return [step.cell for step in line.steps[:-1]]
        if not self.run:
            return [cell for cell, _ in self._nearest(grid, origin, line)]
        cells = []
        for cell, heading in self._nearest(grid, origin, line):
            if cell:
                cells += [cell, *(onward for run in trace(grid, cell, heading, grid.count) for onward, _ in run)]
        return cells

    def _nearest(self, grid: Grid, origin: int, line: Line) -> list[tuple[int, Vector]]:
        """Each first cell, with the heading in which a run goes on from it."""
        if self.anchor is Anchor.AHEAD:
            return [(step.ahead, step.heading) for step in line.steps if step.stop]
        if self.anchor is Anchor.BEHIND:
            return [(line.behind, scale(line.steps[0].heading, -1))]
        centres = [origin] if self.anchor is Anchor.AROUND_ORIGIN else [step.cell for step in line.steps if step.stop]
        headings = _in_every_view(grid, self.jumps)
        return [(grid.shifted(heading)[centre], heading) for heading in headings for centre in centres]


@lru_cache(maxsize=16)
def _in_every_view(grid: Grid, jumps: tuple[Vector, ...]) -> set[Vector]:
    views = [View(quarters, upside_down=flipped) for quarters in range(4) for flipped in (False, True)]
    return {grid.direction(view, jump) for jump in jumps for view in views}
