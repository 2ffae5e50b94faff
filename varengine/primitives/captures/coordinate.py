from varengine.core.routes import Route
from varengine.core.tree import Expr, all_of, call, eq, ne
from varengine.core.world import World
from varengine.expressions import groups
from varengine.expressions.library.moves import move_flag
from varengine.expressions.lower import selector
from varengine.expressions.syntax import PIECES, Expression
from varengine.expressions.values import Selector, Value
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import key, with_keys


@with_keys
class Coordinate(Capture):
    word = "coordinate"
    help = "Takes on the two other corners of the rectangle that its end makes with a friendly royal."
    move_flag = move_flag("coordinates", "Whether it takes by `coordinate`.")

    with_: Expression | None = key(PIECES, None, "Whom it works with, if not royals. Kinds alone mean ours.", "rook")

    def max_victims(self, world: World, route: Route) -> int:
        return sum(world.grid.size)

    def take(self, candidate: Candidate) -> None:
        scope, world = candidate.scope, candidate.scope.world
        grid = world.grid
        allies = selector(scope, self.with_, enemies=False) if self.with_ else Selector(frozenset(), world.royal_kinds)

        def coordinates(cell: Expr) -> list[Expr]:
            return [scope.lookups.by_index([point[axis] for point in grid.points], cell) for axis in range(3)]

        def take_corners(ally: Value) -> None:
            ally_cell = groups.identity(ally)
            ally_x, ally_y, _ = coordinates(ally_cell)
            target_x, target_y, target_z = coordinates(candidate.target)
            copy = scope.lookups.by_cell(grid.copy_of, candidate.target)
            on_same_copy = eq(scope.lookups.by_cell(grid.copy_of, ally_cell), copy)
            with scope.code.when(all_of(ne(ally_cell, candidate.origin), on_same_copy)):
                candidate.take_if_prey(call("cell_at", ally_x, target_y, target_z, copy))
                candidate.take_if_prey(call("cell_at", target_x, ally_y, target_z, copy))

        groups.selected(scope, allies).each(take_corners)
