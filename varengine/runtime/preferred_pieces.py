"""A shortcut for a `prefer` or `most` that scores a move by its piece alone: only the best pieces need their moves."""

from varengine.core.game import CompiledGame
from varengine.core.layout import FROM, MOVER
from varengine.runtime.generation import MoveGenerator
from varengine.runtime.prices import prices_of
from varengine.runtime.subset import INT32, Component, array

MIN_SCORE = -(1 << 31)


class PreferredPieces(Component):
    def __init__(self, game: CompiledGame, generator: MoveGenerator, *, enabled: bool) -> None:
        self.enabled = enabled and game.facts.prefers_by_origin
        self.generator, self.preference_price = generator, prices_of(game).preference
        self.hooks, self.position, self.moves = generator.hooks, generator.position, generator.moves
        self.best_cells = array(INT32, game.world.grid.count)

    def pseudo_legal_moves(self, us: int, first: int) -> int:
        """Those of the pieces with the best score. If one of them is legal, no other piece's move is."""
        best = MIN_SCORE
        count = 0
        for cell in self.position.cells_with(self.position.movable[us]):
            self.position.limits.spend(self.preference_price, 0)
            self.moves.records[first + FROM] = cell
            self.moves.records[first + MOVER] = self.position.slots[cell]
            score = self.hooks.preference(0, first, us, first, first)
            if score > best:
                best = score
                count = 0
            if score == best:
                self.best_cells[count] = cell
                count += 1
        self.generator.find_royals(us)
        top = first
        for index in range(count):
            top = self.generator.piece_moves(self.best_cells[index], us, top)
        self.moves.top = top
        return top
