from collections.abc import Iterable

from varengine.core.tree import load, op
from varengine.expressions.library.moves import mark
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import scale
from varengine.geometry.lines import Line
from varengine.primitives.captures.row import RowCapture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Withdraw(RowCapture):
    word = "withdraw"
    help = "Takes the piece one jump behind where it starts."
    mark = mark("withdraws", "Whether it takes by `withdraw`.")

    def spots(self, grid: Grid, line: Line) -> Iterable[int]:
        return self.rows(grid, [(line.behind, scale(line.steps[0].heading, -1))])

    def take(self, candidate: Candidate) -> None:
        backward = op("-", 0, load("step_heading", load("step_start", candidate.step)))
        self.take_row(candidate, load("step_behind", candidate.step), backward)
