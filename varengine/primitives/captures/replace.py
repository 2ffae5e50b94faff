from varengine.expressions.library.moves import mark
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys


@with_keys
class Replace(Capture):
    word = "replace"
    help = "Takes the piece on the cell where it ends."
    mark = mark("replaces", "Whether it takes by `replace`.")
    lands = True

    def take(self, candidate: Candidate) -> None:
        candidate.seize(candidate.target)
