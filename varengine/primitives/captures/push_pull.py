"""`push` and `pull`, which move another piece and take nothing."""

from varengine.core.routes import Route
from varengine.core.tree import Expr, all_of, load, ne, not_
from varengine.core.world import World
from varengine.expressions import groups, literals
from varengine.expressions.library.board import around
from varengine.expressions.library.moves import move_flag
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Group, cell
from varengine.primitives.base import Capture
from varengine.primitives.directions import DIRECTIONS, Directions
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import key, with_keys


def _neighbours(scope: Scope, at: Expr, along: Directions) -> Group:
    directions = literals.directions(scope, along.resolve(scope.world.grid))
    return around(scope, at, groups.single(scope, directions) if isinstance(directions, Atom) else directions)


@with_keys
class Push(Capture):
    word = style = "push"
    help = "Moves the piece that it reaches one jump further, to an empty cell. That piece is no victim."
    move_flag = move_flag("pushes", "Whether it is a `push`.")
    takes_on_target = True

    along: Directions | None = key(
        DIRECTIONS, None, "The player picks one of these directions for that piece, which else goes straight on.", "any"
    )

    def max_victims(self, world: World, route: Route) -> int:
        return 0

    def options(self, candidate: Candidate) -> Group:
        scope = candidate.scope
        ahead = groups.single(scope, cell(load("step_ahead", candidate.step)))
        cells = _neighbours(scope, candidate.target, self.along) if self.along else ahead
        return groups.where(scope, cells, lambda at: not_(load("board", groups.identity(at))))

    def take(self, candidate: Candidate) -> None:
        candidate.partner, candidate.partner_target = candidate.target, candidate.option


@with_keys
class Pull(Capture):
    word = style = "pull"
    help = "On a move to an empty cell, it may bring the piece one jump behind to its origin. That piece is no victim."
    move_flag = move_flag("pulls", "Whether it is a `pull`.")
    adds_moves = True

    along: Directions | None = key(
        DIRECTIONS, None, "The player picks a piece in one of these directions from the origin instead.", "any"
    )

    def max_victims(self, world: World, route: Route) -> int:
        return 0

    def options(self, candidate: Candidate) -> Group:
        scope = candidate.scope
        behind = groups.single(scope, cell(load("step_behind", candidate.step)))
        cells = _neighbours(scope, candidate.origin, self.along) if self.along else behind
        leaves_origin = ne(candidate.origin, candidate.target)
        return groups.where(scope, cells, lambda at: all_of(leaves_origin, candidate.is_prey(groups.identity(at))))

    def take(self, candidate: Candidate) -> None:
        candidate.partner, candidate.partner_target = candidate.option, candidate.origin
