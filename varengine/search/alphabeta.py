"""Principal variation search below the root, with quiescence, null move pruning and late move reductions.

There are two *camps*: the team that is to move at the root, and everyone else. A score is for the camp to move, and
changes sign only when the camp does, so a turn may have several moves. `first` is where a node may put its moves.
"""

from typing import Final

from varengine.core.facts import CHANGES_CELLS
from varengine.core.layout import FLAGS, MOVER, TO, VICTIM_COUNT
from varengine.runtime.plain_moves.finder import unordered_moves
from varengine.runtime.subset import Component, inline, register
from varengine.search.counters import CounterKeys
from varengine.search.evaluation import MAX_EVALUATION, WIN
from varengine.search.ordering import KILLER, MAX_PLY, TACTICAL, MoveOrdering, index_of, priority_of
from varengine.search.search_path import DRAW
from varengine.search.searcher import Searcher
from varengine.search.transposition import EXACT, LOWER_BOUND, UPPER_BOUND, TranspositionTable

INFINITE: Final = WIN + 1
NO_SCORE: Final = INFINITE
ENDLESS_REPETITIONS: Final = 1000
FUTILITY_MARGIN: Final = 110  # for each ply of depth
MAX_QUIESCENCE_DEPTH: Final = 10
NULL_MOVE_REDUCTION: Final = 2  # and one more for each 5 plies of depth


class AlphaBeta(Component):
    root_team = register()
    halted = register()  # the budget is spent, so scores mean nothing until the root has been returned to

    def __init__(self, searcher: Searcher, table: TranspositionTable, ordering: MoveOrdering) -> None:
        engine, game = searcher.engine, searcher.engine.game
        self.searcher, self.table, self.ordering = searcher, table, ordering
        self.path, self.evaluation = searcher.path, searcher.evaluation
        self.hooks, self.position = engine.hooks, engine.position
        self.moves, self.legality = engine.moves, engine.legality
        self.unordered = unordered_moves(engine)
        self.check, self.repetitions, self.stride = engine.check, engine.endings.repetitions, searcher.stride
        # Null move and futility pruning both suppose that some move is better than none.
        self.allows_null_move = game.facts.null_move and self.evaluation.material_sign > 0
        self.allows_delta_pruning = game.facts.delta_pruning
        self.may_force_captures = game.preferences > 0
        self.wins_with_moves_left = game.facts.endings.wins_in_new_position
        self.deciding_counters = CounterKeys(engine.position, game.facts.endings.thresholds_without_draws)

    @inline
    def _extension_limit(self) -> int:
        """The ply from which no move is extended."""
        return 2 * self.searcher.completed_depth + 2

    @inline
    def max_ply(self) -> int:
        """The furthest that the iteration at work can get from the root."""
        return self._extension_limit() + self.searcher.completed_depth + MAX_QUIESCENCE_DEPTH + 1

    @inline
    def root_camp_to_move(self) -> int:
        return self.searcher.team_to_move() == self.root_team

    def score_after_move(self, by_root_camp: int, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """`search`, for the camp that has just moved."""
        if self.root_camp_to_move() == by_root_camp:
            return self.search(alpha, beta, depth, ply, first)
        return -self.search(-beta, -alpha, depth, ply, first)

    def search(self, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """The position's score, or a bound beyond the window."""
        # Step 1. The end of the game, and the limits of the search.
        score = self.terminal_score(first, ply)
        if score != NO_SCORE:
            return score
        self.halted = self.searcher.must_stop()
        if self.halted:
            return 0
        move_stack_is_full = first > self.moves.capacity // 2 * self.stride
        if ply >= MAX_PLY or depth < -MAX_QUIESCENCE_DEPTH or move_stack_is_full:
            return self.static_eval()
        if depth <= 0:
            return self.quiescence(alpha, beta, depth, ply, first)

        # Step 2. Mate distance pruning.
        if alpha >= WIN - ply:
            return alpha
        if beta <= ply - WIN:
            return beta

        # Step 3. The transposition table.
        null_window = beta - alpha == 1
        hash_move = 0
        if self.table.probe(ply):
            hash_move = self.table.hash_move
            needed_bound = LOWER_BOUND if self.table.score >= beta else UPPER_BOUND
            if null_window and self.table.depth >= depth and self.table.bound & needed_bound:
                return self.table.score

        futile = 0
        if self.allows_null_move and null_window and not self.path.in_check() and abs(beta) < MAX_EVALUATION:
            static_eval = self.static_eval()
            if self._zugzwang_is_unlikely():
                # Step 4. Reverse futility pruning.
                if depth <= 3 and static_eval - FUTILITY_MARGIN * depth >= beta:
                    return static_eval
                # Step 5. Null move pruning. Two never follow each other, since passing negates `static_eval`.
                if depth > 1 and static_eval >= beta:
                    score = self._null_move_score(beta, depth, ply, first)
                    if score >= beta:
                        return score if score < MAX_EVALUATION else beta
                # Step 6. Futility pruning, which the loop over the moves applies.
                futile = depth <= 2 and static_eval + FUTILITY_MARGIN * depth <= alpha
        return self._search_moves(alpha, beta, depth, ply, first, hash_move, futile)

    @inline
    def _zugzwang_is_unlikely(self) -> int:
        """Whether both teams have some material left. It needs an evaluation of the position first."""
        team = self.searcher.team_to_move()
        return (
            self.evaluation.material[team] > self.evaluation.starting_material // 5
            and self.evaluation.material[1 - team] > self.evaluation.starting_material // 8
        )

    def _null_move_score(self, beta: int, depth: int, ply: int, first: int) -> int:
        """Pass, and search at reduced depth. That is unsound in zugzwang, so the caller checks the material."""
        reduced_depth = max(depth - 1 - NULL_MOVE_REDUCTION - depth // 5, 0)
        checkpoint = self.path.make_null_move(first)
        score = -self.search(-beta, 1 - beta, reduced_depth, ply + 1, first)
        self.path.unmake(checkpoint)
        return score

    def _search_moves(
        self, alpha: int, beta: int, depth: int, ply: int, first: int, hash_move: int, futile: int
    ) -> int:
        """Step 7. The loop over the moves. With `futile`, late quiet moves are not searched."""
        top = self.legality.legal_moves(first)
        if top == first:
            return self._no_move_score(first, ply)
        self.ordering.score_moves(first, top, hash_move, ply)
        count = (top - first) // self.stride
        camp = self.root_camp_to_move()
        in_check = self.path.in_check()
        best = -INFINITE
        bound = UPPER_BOUND
        for tried in range(count):
            pick = self.ordering.pick(first, tried, count)
            move = first + index_of(pick) * self.stride
            checkpoint = self.path.make_move(move, top)
            gives_check = self.path.in_check()
            new_depth = depth - 1
            if (gives_check or count == 1) and ply < self._extension_limit():
                new_depth += 1  # the check and one-reply extensions
            is_late = (
                tried and priority_of(pick) < KILLER and not in_check and not gives_check and best > -MAX_EVALUATION
            )
            # Each cheaper search comes first, and the next is needed only if it beats alpha.
            score = INFINITE
            if is_late and futile and not self._may_have_won(top):
                score = alpha
            elif is_late and tried > 2 and depth > 2:
                reduction = 1 + (tried > 8 and depth > 3) + (tried > 20 and depth > 5)
                score = self.score_after_move(camp, alpha, alpha + 1, new_depth - reduction, ply + 1, top)
            if score > alpha and tried and beta - alpha > 1:
                score = self.score_after_move(camp, alpha, alpha + 1, new_depth, ply + 1, top)
            if score > alpha:
                score = self.score_after_move(camp, alpha, beta, new_depth, ply + 1, top)
            self.path.unmake(checkpoint)
            if self.halted:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha = score
                hash_move = index_of(pick) + 1
                bound = EXACT
                if score >= beta:
                    bound = LOWER_BOUND
                    if self.evaluation.material_gain(move) * self.evaluation.material_sign <= 0:
                        self.ordering.record_cutoff(first, tried, depth, ply)
                    break
        self.table.store(best, bound, depth, hash_move, ply)
        return best

    @inline
    def _may_have_won(self, top: int) -> int:
        """Whether the last move may have ended the game, though the other side has moves."""
        if self.hooks.stopped():
            return 1
        if not self.wins_with_moves_left:
            return 0
        self.path.count_repetitions()
        return self.path.result(0, top)

    def quiescence(self, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """Search only moves that gain material, unless the side to move may not stand pat. `depth` is 0 or less."""
        forced = depth > -3 and self.path.in_check()
        top = 0
        if self.may_force_captures and not forced:
            top = self.legality.legal_moves(first)
            forced = self._all_capture(first, top)
        stand_pat = -INFINITE if forced else self.static_eval()
        if stand_pat >= beta:
            return stand_pat
        if top or forced:
            top = top if top else self.legality.legal_moves(first)
            self.ordering.score_moves(first, top, 0, ply)
        else:
            top = self._quiescence_moves(first, ply, alpha - stand_pat)
            if top == first and self.unordered.has_other_moves:
                return stand_pat  # nothing to search, but no stalemate either
        if top == first:
            return self._no_move_score(first, ply)
        count = (top - first) // self.stride
        us = self.position.side_to_move()
        camp = self.root_camp_to_move()
        best = stand_pat
        max_tried = (3 if self.may_force_captures else 6) + depth  # the deeper it goes, the fewer moves it follows
        for tried in range(count):
            escapes_loss = best > -MAX_EVALUATION
            if tried and tried >= max_tried and escapes_loss:
                break
            alpha = max(alpha, best)
            pick = self.ordering.pick(first, tried, count)
            move = first + index_of(pick) * self.stride
            if priority_of(pick) < TACTICAL and (not forced or (self.path.in_check() and tried > 1 and escapes_loss)):
                break
            if not forced and self._gains_too_little(move, alpha - stand_pat):
                continue
            may_lose_material = not forced and self._risks_more_than_it_gains(move)
            checkpoint = self.path.make_move(move, top)
            if not (may_lose_material and self._can_be_recaptured(self.moves.records[move + TO], us)):
                best = max(best, self.score_after_move(camp, alpha, beta, depth - 1, ply + 1, top))
            self.path.unmake(checkpoint)
            if best >= beta or self.halted:
                break
        return best

    @inline
    def _quiescence_moves(self, first: int, ply: int, needed: int) -> int:
        """List and score some of the legal moves, with all that gain material. Returns the top of the list.

        Moves of equal priority are tried by their place in the usual list. So where two such moves matter it needs
        that list, or the result would depend on the engine.
        """
        top = self.unordered.captures_and_choices(first)
        self.ordering.score_moves(first, top, 0, ply)
        if not self.unordered.is_usual_list and self._has_tie(first, top, needed):
            top = self.unordered.usual_list(first)
            self.ordering.score_moves(first, top, 0, ply)
        return top

    def _has_tie(self, first: int, top: int, needed: int) -> int:
        """Whether a move that quiescence may search has the same priority as another."""
        start = first // self.stride
        end = top // self.stride
        for at in range(start, end):
            priority = priority_of(self.ordering.picks[at])
            if priority >= TACTICAL and not self._gains_too_little(at * self.stride, needed):
                for other in range(start, end):
                    if other != at and priority_of(self.ordering.picks[other]) == priority:
                        return 1
        return 0

    def _all_capture(self, first: int, top: int) -> int:
        for move in range(first, top, self.stride):
            if not self.moves.records[move + FLAGS] & VICTIM_COUNT:
                return 0
        return 1

    def _gains_too_little(self, move: int, needed: int) -> int:
        """Delta pruning: whether a capture falls short even if it goes unanswered."""
        if not self.allows_delta_pruning or self.moves.has_trait(move, CHANGES_CELLS):
            return 0
        return self.evaluation.material_gain(move) + 2 * FUTILITY_MARGIN < needed

    @inline
    def _risks_more_than_it_gains(self, move: int) -> int:
        mover = self.evaluation.value_of(self.moves.records[move + MOVER])
        return mover > self.evaluation.material_gain(move) + FUTILITY_MARGIN // 2

    @inline
    def _can_be_recaptured(self, cell: int, us: int) -> int:
        """With the test above, it stands in for a static exchange evaluation. A move that gives check is exempt."""
        is_ours = self.position.slots[cell] & self.position.owner_bit[us]
        return is_ours and not self.path.in_check() and self.check.is_attacked(cell, us)

    def static_eval(self) -> int:
        """A lead fades as the halfmove clock runs, so that the leader makes progress."""
        self.evaluation.update()
        score = self.evaluation.score(self.root_team)
        magnitude = (abs(score) * (256 - min(self.position.slots[self.position.clock], 100))) >> 8
        return magnitude if (score > 0) == self.root_camp_to_move() else -magnitude

    def terminal_score(self, first: int, ply: int) -> int:
        """The score if the game is over, or repeats a position that would end in a draw. Otherwise NO_SCORE.

        It lists the legal moves only if an ending seems to apply, since an earlier one may ask whether there are any.
        """
        self.path.count_repetitions()
        if self.path.result(0, first):
            result = self.path.result(self.legality.legal_moves(first) == first, first)
            if result:
                return self._result_score(result, ply)
        repetitions = self.repetitions.count
        # Waiting is no draw while a counter that could decide the game is running.
        if repetitions > 1 and self.deciding_counters.key(self.max_ply() - ply) == 0:
            self.repetitions.count = ENDLESS_REPETITIONS
            result = self.path.result(0, first)
            self.repetitions.count = repetitions
            if not result or result == DRAW:
                return 0
        return NO_SCORE

    def _no_move_score(self, first: int, ply: int) -> int:
        self.path.count_repetitions()
        return self._result_score(self.path.result(1, first), ply)

    def _result_score(self, result: int, ply: int) -> int:
        if result == DRAW:
            return 0
        root_camp_won = result & self.searcher.team_bits[self.root_team] != 0
        return WIN - ply if root_camp_won == self.root_camp_to_move() else ply - WIN
