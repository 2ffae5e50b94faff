"""Captures of the piece next to a cell, or of the whole row that starts there."""

from collections.abc import Iterable, Iterator

from varengine.core.routes import Route
from varengine.core.tree import Expr, call
from varengine.core.world import World
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector
from varengine.geometry.lines import trace
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import key, with_keys
from varengine.syntax.shapes import FLAG


@with_keys
class RowCapture(Capture):
    run: bool = key(FLAG, False, "It takes the whole unbroken row of prey.", "true")

    @property
    def blockable(self) -> bool:
        return not self.run

    def most(self, world: World, route: Route) -> int:
        return world.grid.longest_ray if self.run else 1

    def rows(self, grid: Grid, starts: Iterable[tuple[int, Vector]]) -> Iterator[int]:
        for cell, heading in starts:
            yield cell
            if self.run and cell:
                yield from (onward for run in trace(grid, cell, heading, grid.count) for onward, _ in run)

    def take_row(self, candidate: Candidate, start: Expr, heading: Expr) -> None:
        if not self.run:
            candidate.take(start)
            return
        code = candidate.scope.code
        first = code.var(start)
        cell = code.var(first)
        with code.repeat(candidate.is_prey(cell)):
            candidate.seize(cell)
            code.assign(cell, call("onward", cell, heading, first))
