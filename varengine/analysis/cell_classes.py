"""Cells are of one *class* if the constant tables that some code looks them up in say the same of them.

So it is enough to read that code once for each class.
"""

from collections import defaultdict
from typing import NamedTuple

from varengine.analysis.summary import Lookup, Summary
from varengine.core.bitboards import bitboard_of
from varengine.core.game import LoweredRules

MAX_READINGS = 16  # of one piece of code. With more classes than that, nothing is known of any.


class CellClass(NamedTuple):
    entries: dict[Lookup, int]
    cells: int  # a bitboard


def cell_classes(rules: LoweredRules, summary: Summary, *, by_target: bool) -> list[CellClass]:
    """The classes of a move's origin, or of its target, for the code that has been read."""
    # Where a cell's neighbours are listed differs for every cell, and tells nothing.
    lists = {starts for starts, _ in summary.neighbourhoods}
    wanted = [each for each in summary.lookups if each.by_target == by_target and each.table not in lists]
    grid = rules.world.grid
    if not wanted:
        return [CellClass({}, (1 << grid.count) - 1)]
    classes: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for cell in grid.cells:
        classes[tuple(rules.tables[each.table][each.offset + cell] for each in wanted)].append(cell)
    return [CellClass(dict(zip(wanted, key, strict=True)), bitboard_of(cells)) for key, cells in classes.items()]
