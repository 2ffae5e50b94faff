from varengine.expressions import groups
from varengine.expressions.library.moves import move_flag
from varengine.expressions.lower import group
from varengine.expressions.syntax import CELLS, Expression
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import required, with_keys


@with_keys
class Cells(Capture):
    word = "cells"
    help = "Takes the prey on any cells that an expression gives."
    move_flag = move_flag("takes_cells", "Whether it takes by `cells`.")

    cells: Expression = required(CELLS, "The cells. The mover has not left its origin yet.", "around(to)")

    def take(self, candidate: Candidate) -> None:
        group(candidate.scope, self.cells, "cell").each(lambda member: candidate.take_if_prey(groups.identity(member)))
