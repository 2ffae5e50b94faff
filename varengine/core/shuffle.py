"""Numbered start positions, as in Chess960."""

from collections.abc import Iterator
from math import comb, prod
from typing import NamedTuple

from varengine.core.world import World


class ShuffleStep(NamedTuple):
    """Some kinds go, from left to right, on any of some cells that are still free."""

    kinds: tuple[int, ...]
    cells: tuple[int, ...]
    options: int  # in how many ways


class Shuffle(NamedTuple):
    """Start `n` takes each step's combination of free cells from the digits of `n`, lowest first."""

    steps: tuple[ShuffleStep, ...]

    @property
    def starts(self) -> int:
        return prod(step.options for step in self.steps)

    def board(self, world: World, number: int) -> list[int]:
        """The pieces of a start, by cell."""
        placed: dict[int, int] = {}
        for step in self.steps:
            number, digit = divmod(number, step.options)
            free = [cell for cell in step.cells if cell not in placed]
            placed.update(zip(_combination(free, len(step.kinds), digit), step.kinds, strict=True))
        board = list(world.start)
        for side in world.players:
            for cell in {cell for step in self.steps for cell in step.cells}:
                if seen := world.grid.cell_in_view(world.view(side), cell):
                    board[seen] = world.piece(placed.get(cell, 0), side)
        return board


def _combination(cells: list[int], count: int, index: int) -> Iterator[int]:
    """The combination of `count` cells that has this index in lexicographic order."""
    for at, cell in enumerate(cells):
        if not count:
            return
        starting_here = comb(len(cells) - at - 1, count - 1)
        if index < starting_here:
            count -= 1
            yield cell
        else:
            index -= starting_here
