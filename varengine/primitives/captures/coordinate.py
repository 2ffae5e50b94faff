from varengine.core.routes import Route
from varengine.core.tree import all_of, call, eq, ne
from varengine.core.world import World
from varengine.expressions import groups
from varengine.expressions.library.moves import mark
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
    mark = mark("coordinates", "Whether it takes by `coordinate`.")

    with_: Expression | None = key(PIECES, None, "Whom it works with, if not royals. Kinds alone mean ours.", "rook")

    def max_victims(self, world: World, route: Route) -> int:
        return sum(world.grid.size)

    def take(self, candidate: Candidate) -> None:
        scope, world = candidate.scope, candidate.scope.world
        grid = world.grid
        allies = selector(scope, self.with_, enemies=False) if self.with_ else Selector(frozenset(), world.royal_kinds)

        def corners(ally: Value) -> None:
            ends = (groups.identity(ally), candidate.target)
            (x, y, _), (tx, ty, tz) = (
                [scope.lookups.by_index([p[a] for p in grid.points], end) for a in range(3)] for end in ends
            )
            copy = scope.lookups.by_cell(grid.copy_of, candidate.target)
            with scope.code.when(
                all_of(ne(ends[0], candidate.origin), eq(scope.lookups.by_cell(grid.copy_of, ends[0]), copy))
            ):
                candidate.take(call("cell_at", x, ty, tz, copy))
                candidate.take(call("cell_at", tx, y, tz, copy))

        groups.selected(scope, allies).each(corners)
