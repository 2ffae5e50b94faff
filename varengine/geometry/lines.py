"""Precomputed lines of travel. A move has a list of lines for each origin, and move generation only walks those."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, scale


class LineStep(NamedTuple):
    cell: int
    heading: Vector
    length: int  # the jumps made so far
    stop: bool  # whether a move may end here
    ahead: int  # the cell that the line would reach next


class Line(NamedTuple):
    behind: int  # the cell behind the origin
    steps: tuple[LineStep, ...]


Trace: TypeAlias = list[tuple[int, Vector]]


def trace(grid: Grid, origin: int, heading: Vector, max_jumps: int) -> Iterator[Trace]:
    """Yield the straight run of at most `max_jumps` jumps, unless it is empty. On a wrapping board it stops before the
    origin.
    """
    cells: Trace = []
    following = grid.shifted(heading)
    cell = following[origin]
    while cell and cell != origin and len(cells) < max_jumps:
        cells.append((cell, heading))
        cell = following[cell]
    if cells:
        yield cells


def make_line(grid: Grid, origin: int, run: Trace, stops: Callable[[int], bool]) -> Line:
    """A line along a straight run. `stops` says after how many jumps a move may end."""
    heading = run[0][1]
    following = grid.shifted(heading)
    steps = [LineStep(cell, heading, length, stops(length), following[cell]) for length, (cell, _) in enumerate(run, 1)]
    return Line(grid.shifted(scale(heading, -1))[origin], tuple(steps))


def trimmed(line: Line) -> Line:
    """The line up to its last stop."""
    end = len(line.steps)
    while end and not line.steps[end - 1].stop:
        end -= 1
    return line if end == len(line.steps) else Line(line.behind, line.steps[:end])
