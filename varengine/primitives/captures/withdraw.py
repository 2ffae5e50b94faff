from varengine.core.capture_area import Anchor, CaptureArea
from varengine.core.tree import load, op
from varengine.expressions.library.moves import move_flag
from varengine.geometry.grid import Grid
from varengine.primitives.captures.row import RowCapture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Withdraw(RowCapture):
    word = "withdraw"
    help = "Takes the piece one jump behind where it starts."
    move_flag = move_flag("withdraws", "Whether it takes by `withdraw`.")

    def area(self, grid: Grid) -> CaptureArea:
        return CaptureArea(Anchor.BEHIND, run=self.run)

    def take(self, candidate: Candidate) -> None:
        backward = op("-", 0, load("step_heading", load("step_start", candidate.step)))
        self.take_row(candidate, load("step_behind", candidate.step), backward)
