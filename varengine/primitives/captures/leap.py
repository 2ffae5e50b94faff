from varengine.core.capture_area import Anchor, CaptureArea
from varengine.core.routes import Route
from varengine.core.world import World
from varengine.expressions.library.moves import move_flag
from varengine.geometry.grid import Grid
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Leap(Capture):
    word = "leap"
    help = "Takes the pieces that it jumps or hops. It lets a slide pass over prey that has an empty cell behind it."
    move_flag = move_flag("leaps", "Whether it takes by `leap`.")
    takes_on_the_way = True

    def max_victims(self, world: World, route: Route) -> int:
        return max(route.longest - 1, 0)

    def area(self, grid: Grid) -> CaptureArea:
        return CaptureArea(Anchor.PASSED)

    def take(self, candidate: Candidate) -> None:
        candidate.add_victim(candidate.target)
