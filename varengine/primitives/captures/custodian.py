from varengine.core.capture_area import Anchor, CaptureArea
from varengine.core.routes import Route
from varengine.core.tree import Expr, all_of, any_of, load, ne, not_
from varengine.core.world import World
from varengine.expressions import groups
from varengine.expressions.library.moves import move_flag
from varengine.expressions.lower import fixed_members, selector
from varengine.expressions.syntax import CELLS, PIECES, Expression
from varengine.expressions.values import Selector, cell
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector
from varengine.primitives.captures.row import RowCapture
from varengine.primitives.directions import DIRECTIONS, Directions
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import key, with_keys


@with_keys
class Custodian(RowCapture):
    word = "custodian"
    help = "Takes each neighbour of its end that has a friend of the mover straight behind it."
    move_flag = move_flag("sandwiches", "Whether it takes by `custodian`.")

    along: Directions | None = key(DIRECTIONS, None, "The directions of the sandwich: orthogonal unless given.", "any")
    with_: Expression | None = key(PIECES, None, "What may close it. Kinds alone mean ours.", "not royal")
    against: Expression | None = key(CELLS, None, "Cells that close it while they are empty.", "[a1, h1, a8, h8]")

    @property
    def blockable(self) -> bool:
        return False

    def _vectors(self, grid: Grid) -> list[Vector]:
        return self.along.resolve(grid) if self.along else grid.lattice.families["orthogonal"]

    def max_victims(self, world: World, route: Route) -> int:
        return len(self._vectors(world.grid)) * super().max_victims(world, route)

    def area(self, grid: Grid) -> CaptureArea:
        return CaptureArea(Anchor.AROUND_TARGET, tuple(self._vectors(grid)), self.run)

    def _closes(self, candidate: Candidate, at: Expr) -> Expr:
        """Whether a cell is the far end of a sandwich. The mover's origin counts as empty."""
        scope, piece = candidate.scope, load("board", at)
        friends = Selector(frozenset(), frozenset(scope.world.kind_numbers))
        closers = selector(scope, self.with_, enemies=False) if self.with_ else friends
        closed = all_of(groups.selects(scope, closers, piece), ne(at, candidate.origin))
        if not self.against:
            return closed
        hostile = groups.fixed(scope, "cell", fixed_members(scope, self.against, "cell"))
        is_empty = any_of(not_(piece), not_(ne(at, candidate.origin)))
        return any_of(closed, all_of(groups.contains(scope, hostile, cell(at)), is_empty))

    def take(self, candidate: Candidate) -> None:
        world, code = candidate.scope.world, candidate.scope.code
        for vector in self._vectors(world.grid):
            views = map(world.view, range(world.nobody + 1))
            rows = [world.grid.shifted(world.grid.direction(view, vector)) for view in views]

            def next_cell(at: Expr, rows: list[list[int]] = rows) -> Expr:
                return candidate.scope.lookups.by_side_and(rows, candidate.scope.us, at)

            first = code.var(next_cell(candidate.target))
            with code.when(candidate.is_prey(first)):
                end = code.var(next_cell(first))
                if self.run:
                    with code.repeat(all_of(ne(end, candidate.target), candidate.is_prey(end))):
                        code.assign(end, next_cell(end))
                with (
                    code.when(all_of(ne(end, candidate.target), self._closes(candidate, end))),
                    code.repeat(ne(first, end)),
                ):
                    candidate.add_victim(first)
                    code.assign(first, next_cell(first))
