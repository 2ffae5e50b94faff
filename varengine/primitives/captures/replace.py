from varengine.core.capture_area import Anchor, CaptureArea
from varengine.expressions.library.moves import move_flag
from varengine.geometry.grid import Grid
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Replace(Capture):
    word = "replace"
    help = "Takes the piece on the cell where it ends."
    move_flag = move_flag("replaces", "Whether it takes by `replace`.")
    takes_on_target = replaces = True

    def area(self, grid: Grid) -> CaptureArea:
        return CaptureArea(Anchor.TARGET)

    def take(self, candidate: Candidate) -> None:
        candidate.add_victim(candidate.target)
