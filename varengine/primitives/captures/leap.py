from varengine.core.routes import Route
from varengine.core.world import World
from varengine.expressions.library.moves import mark
from varengine.geometry.grid import Grid
from varengine.geometry.lines import Line
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Leap(Capture):
    word = "leap"
    help = "Takes the pieces that it jumps or hops. It lets a slide pass over prey that has an empty cell behind it."
    mark = mark("leaps", "Whether it takes by `leap`.")
    passes = True

    def most(self, world: World, route: Route) -> int:
        return max(route.longest - 1, 0)

    def spots(self, grid: Grid, line: Line) -> list[int]:
        return [step.cell for step in line.steps[:-1]]

    def take(self, candidate: Candidate) -> None:
        candidate.seize(candidate.target)
