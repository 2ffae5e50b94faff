from varengine.core.capture_area import Anchor, CaptureArea
from varengine.core.tree import load
from varengine.expressions.library.moves import move_flag
from varengine.geometry.grid import Grid
from varengine.primitives.captures.row import RowCapture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Advance(RowCapture):
    word = "advance"
    help = "Takes the piece one jump beyond where it ends."
    move_flag = move_flag("advances", "Whether it takes by `advance`.")

    def area(self, grid: Grid) -> CaptureArea:
        return CaptureArea(Anchor.AHEAD, run=self.run)

    def take(self, candidate: Candidate) -> None:
        self.take_row(candidate, load("step_ahead", candidate.step), load("step_heading", candidate.step))
