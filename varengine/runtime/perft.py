"""Counts the leaves of the tree of legal moves."""

from varengine.runtime.engine import Engine
from varengine.runtime.subset import Component, Int64, entry
from varengine.runtime.unordered import UnorderedMoves


class LeafCounter(Component):
    """A count ends early, with a number that means nothing, once `limits.stop` is set."""

    def __init__(self, engine: Engine, unordered: UnorderedMoves, *, inlines_play: bool) -> None:
        """`inlines_play` makes it faster, and slower to compile."""
        self.engine, self.unordered, self.inlines_play = engine, unordered, inlines_play
        self.position, self.moves, self.stride = engine.position, engine.moves, engine.moves.stride

    @entry
    def perft(self, depth: int, makes_last_moves: int) -> Int64:
        """For a depth of 1 or more. The moves of the last ply are only counted, unless they are to be made too."""
        self.engine.reset()
        if depth == 1 and not makes_last_moves:
            return self.unordered.count(self.stride)
        return self._count_leaves(depth, self.stride, makes_last_moves)

    def _count_leaves(self, depth: int, first: int, makes_last_moves: int) -> Int64:
        top = self.unordered.legal_moves(first)
        leaves: Int64 = 0
        checkpoint = self.position.journal_top
        for move in range(first, top, self.stride):
            if depth > 1 and self.engine.limits.stop:
                break
            self.moves.top = top
            if self.inlines_play:
                self.engine.turns.play_inline(move)
            else:
                self.engine.turns.play(move)
            if depth == 1:
                leaves += 1
            elif depth == 2 and not makes_last_moves:
                leaves += self.unordered.count(top)
            else:
                leaves += self._count_leaves(depth - 1, top, makes_last_moves)
            self.position.undo_turn(checkpoint)
        return leaves
