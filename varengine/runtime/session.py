"""Ordinary play: the entry points that `Board` needs.

The host puts a position in `position.slots`, and a move to play in record 0. Lists of moves start at record 1.
"""

from varengine.runtime.cell_questions import CellQuestions
from varengine.runtime.chain_memo import DUPLICATES_FOR_NOTATION
from varengine.runtime.engine import Application, Engine
from varengine.runtime.given_checks import GivenChecks
from varengine.runtime.line_player import LinePlayer
from varengine.runtime.perft import LeafCounter
from varengine.runtime.removals import Removals
from varengine.runtime.subset import entry, register
from varengine.runtime.unordered import UnorderedMoves


class Session(Application):
    in_check = register()
    # The host writes these, for the questions about a cell.
    asked_cell = register()
    asked_side = register()

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.hooks, self.position, self.moves = engine.hooks, engine.position, engine.moves
        self.stride = engine.moves.stride
        game = engine.game
        self.has_routes, self.alternating = game.world.has_chains or game.facts.has_joint_moves, game.facts.alternating
        self.safety_from_position = game.facts.safety_from_position
        self.removals = Removals(game, engine.turns)
        self.given_checks = GivenChecks(game, engine.turns, engine.check)
        self.questions = CellQuestions(game, engine.attacks)
        self.line = LinePlayer(game, engine)
        self.leaves = LeafCounter(engine, UnorderedMoves(engine.legality), inlines_play=False)

    @entry
    def settle_position(self) -> None:
        """Do for a position from a FEN what the end of a move does."""
        self.engine.reset()
        self.engine.maker.settle(self.position.side_to_move())
        self.engine.turns.eliminate_players()

    @entry
    def list_moves(self) -> int:
        """List the legal moves, normalize the position and set `in_check`. Returns the top of the list."""
        top = self.engine.list_and_normalize()
        for move in range(self.stride, top, self.stride):
            self.moves.clear_leftovers(move)
        self.in_check = self.engine.check.in_check(self.position.side_to_move())
        return top

    @entry
    def play_move(self) -> int:
        """Play record 0, and then do as `list_moves` does."""
        self.engine.reset()
        self.engine.turns.play(0)
        return self.list_moves()

    @entry
    def play_without_listing(self) -> int:
        """Play record 0, and normalize the position. Returns whether the side to move is then in check."""
        self.engine.reset()
        self.engine.turns.play(0)
        self.moves.top = self.stride
        self.engine.legality.normalize_unlisted()
        return self.engine.check.in_check(self.position.side_to_move())

    @entry
    def play_line(self) -> None:
        self.line.play()

    @entry
    def list_routes(self) -> int:
        """List a record for each route of the moves that are safe, and fill in `merger.group_of`. Returns the top.

        A route is legal if its group has the record of a legal move. A game without chains or joint moves lists none.
        """
        self.engine.reset()
        if not self.has_routes:
            return self.stride
        us = self.position.side_to_move()
        self.engine.chain_memo.duplicates_left = DUPLICATES_FOR_NOTATION
        top = self.engine.legality.unmerged_moves(us, self.stride)
        self.engine.legality.merger.group(self.stride, top, us)
        for move in range(self.stride, top, self.stride):
            self.moves.clear_leftovers(move)
        return top

    @entry
    def find_removals(self) -> int:
        """`Removals.find` for record 0."""
        self.engine.reset()
        return self.removals.find(0)

    @entry
    def find_origins(self) -> None:
        """`Removals.trace` for record 0."""
        self.engine.reset()
        self.removals.trace(0)

    @entry
    def find_attackers(self) -> int:
        self.engine.reset()
        return self.questions.find_attackers(self.asked_side, self.asked_cell)

    @entry
    def find_checking_pieces(self) -> int:
        self.engine.reset()
        return self.questions.find_checking_pieces(self.position.side_to_move())

    @entry
    def is_frozen(self) -> int:
        self.engine.reset()
        return self.hooks.freezer_of(self.asked_cell)

    @entry
    def find_checked_players(self) -> int:
        """`GivenChecks.checked_by` for record 0. If two players alternate it is not needed, nor compiled."""
        self.engine.reset()
        return 0 if self.alternating else self.given_checks.checked_by(0)

    @entry
    def players_in_check(self) -> int:
        self.engine.reset()
        return self.given_checks.players_in_check()

    @entry
    def find_ending(self) -> int:
        """One more than the index of the ending that applies, or 0. The host fills in `engine.endings` first."""
        self.engine.reset()
        if self.hooks.stopped():
            self.engine.endings.stuck = 0  # the list of moves is empty because of that ending
        return self.hooks.ending()

    @entry
    def find_ending_unlisted(self) -> int:
        """The same for a host that has not listed the moves, and so cannot fill in `stuck`."""
        self.engine.reset()
        self.engine.endings.stuck = not self.hooks.stopped() and not self.engine.legality.has_legal_move()
        return self.hooks.ending()

    @entry
    def is_waiting_side_exposed(self) -> int:
        """Whether the side that is not to move is in a check that no move of its could have left it in."""
        self.engine.reset()
        if not self.safety_from_position:
            return 0  # the check may have been safe for the last move, or have arisen since
        waiting = self.position.opponent[self.position.side_to_move()]
        self.moves.clear(0, self.stride)
        return self.engine.check.in_check(waiting) and not self.hooks.safe(0, waiting, 0) and not self.hooks.stopped()
