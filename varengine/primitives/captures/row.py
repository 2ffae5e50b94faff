"""Captures of the piece next to a cell, or of the whole row that starts there."""

from varengine.core.routes import Route
from varengine.core.tree import Expr, call, cond, eq
from varengine.core.world import World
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

    def max_victims(self, world: World, route: Route) -> int:
        return world.grid.longest_ray if self.run else 1

    def take_row(self, candidate: Candidate, start: Expr, heading: Expr) -> None:
        if not self.run:
            candidate.take_if_prey(start)
            return
        code = candidate.scope.code
        first = code.var(start)
        cell = code.var(first)
        with code.repeat(candidate.is_prey(cell)):
            candidate.add_victim(cell)
            following = code.var(call("offset", cell, heading))
            code.assign(cell, cond(eq(following, first), 0, following))  # a row may go round a wrapped board
