from varengine.expressions.library.moves import mark
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Shoot(Capture):
    word = style = "shoot"
    help = "Takes the piece on the cell that it reaches, and stays where it is."
    mark = mark("shoots", "Whether it takes by `shoot`.")
    lands = True

    def take(self, candidate: Candidate) -> None:
        candidate.seize(candidate.target)
        candidate.target, candidate.travels = candidate.origin, False
