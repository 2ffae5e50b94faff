"""Iterative alpha-beta between two camps: the team that is to move at the root, and everyone else.

Scores are for the camp to move, and change sign only when the camp does, so a turn may have several moves.
"""

from typing import Final

from varengine.core.layout import (
    CHANGES_MORE,
    JOURNAL,
    KIND,
    MAX_DEPTH,
    MOVE_TYPE,
    MOVER,
    REPETITIONS,
    STOP,
    TO,
    TOP,
    VICTIMS,
)
from varengine.interpreter.evaluate import Cells
from varengine.runtime.appraisal import MAX_SCORE, WIN
from varengine.runtime.line import ENDED, HALTED, NODES, NOISE, OUR_TEAM, REACHED, ROOT_TOP, SCORE
from varengine.runtime.ordering import (
    AT_LEAST,
    AT_MOST,
    GAINFUL,
    GENERATION,
    INDEX,
    KILLER,
    MAX_PLY,
    Ordering,
)

TRIED: Final = GENERATION + 1  # the first moves that the depth at work has finished
BEST: Final = GENERATION + 2  # the best of their scores, with noise
OPEN: Final = WIN + 1  # no score yet
FOR_EVER: Final = 1000  # repetitions
MARGIN: Final = 110
MAX_QUIESCENCE_DEPTH: Final = 10
IDLE: Final = 8  # plies without progress
INITIATIVE: Final = 50  # for a first move that makes a threat


class AlphaBeta(Ordering):
    whims: Cells  # by first move: its noise
    team_bits: Cells  # by team: its players
    may_rest: int  # whether to suppose that a move is better than none
    makes_threats: int  # whether to prefer them in idle play
    clock: int

    def estimate(self) -> int:
        """A lead fades while nothing makes progress."""
        self.weigh_teams()
        score = self.lead(self.mind[OUR_TEAM])
        idle = self.pos[self.clock]
        fade = 256 - (idle if idle < 100 else 100)
        score = score * fade >> 8 if score > 0 else -(-score * fade >> 8)
        return score if self.our_move() else -score

    def final_score(self, verdict: int, ply: int) -> int:
        if verdict == ENDED:
            return 0
        won = verdict & self.team_bits[self.mind[OUR_TEAM]] != 0
        return WIN - ply if won == self.our_move() else ply - WIN

    def settled_score(self, first: int, ply: int) -> int:
        """The score if the game is over or goes round in a drawn circle, or else `OPEN`. It seldom lists moves."""
        self.count_repetitions()
        if self.verdict(0, first):
            verdict = self.verdict(self.legal(first) == first, first)
            if verdict:
                return self.final_score(verdict, ply)
        repetitions = self.reg[REPETITIONS]
        if repetitions > 1:
            self.reg[REPETITIONS] = FOR_EVER
            verdict = self.verdict(0, first)
            self.reg[REPETITIONS] = repetitions
            if verdict <= ENDED:
                return 0
        return OPEN

    def stuck_score(self, first: int, ply: int) -> int:
        self.count_repetitions()
        return self.final_score(self.verdict(1, first), ply)

    def reply(self, ours: int, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """The score of the position after a move, for the camp that made it."""
        if self.our_move() == ours:
            return self.search(alpha, beta, depth, ply, first)
        return -self.search(-beta, -alpha, depth, ply, first)

    def is_futile(self, m: int, needed: int) -> int:
        """Whether a plain capture gains too little even if it goes unanswered."""
        if self.hands or self.settling or self.traits[self.moves[m + MOVE_TYPE]] & CHANGES_MORE:
            return 0
        return self.gain(m) + 2 * MARGIN < needed

    def exchange_score(self, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """Quiescence: only gains are tried, unless there is a check or every move is a capture. `depth` is below 1."""
        forced = self.is_checked() if depth > -3 else 0
        top = 0
        if self.preferences and not forced:
            top = self.legal(first)
            forced = 1
            for m in range(first, top, self.stride):
                forced = forced and self.victims_end(m) > m + VICTIMS
        best = -OPEN
        if not forced:
            best = self.estimate()
            if best >= beta:
                return best
        stand = best
        if not top:
            top = self.legal(first)
        if top == first:
            return self.stuck_score(first, ply)
        self.rank_moves(first, top, 0, ply)
        count = (top - first) // self.stride
        us = self.pos[self.turn]
        ours = self.our_move()
        mark = self.reg[JOURNAL]
        # The longer an exchange goes on, the fewer of its branches are followed.
        breadth = (3 if self.preferences else 6) + depth
        for tried in range(count):
            if tried and tried >= breadth and best > -MAX_SCORE:
                break
            alpha = best if best > alpha else alpha
            rank = self.next_rank(first // self.stride, tried, count)
            m = first + (rank & INDEX) * self.stride
            if rank >> 16 < GAINFUL and (not forced or (self.is_checked() and tried > 1 and best > -MAX_SCORE)):
                break
            if not forced and self.is_futile(m, alpha - stand):
                continue
            risky = not forced and self.worth[self.moves[m + MOVER] & KIND] > self.gain(m) + MARGIN // 2
            self.advance(m, top)
            target = self.moves[m + TO]
            if (
                risky
                and self.pos[target] & self.owner_bit[us]
                and not self.is_checked()
                and self.threatened(target, us)
            ):
                score = best
            else:
                score = self.reply(ours, alpha, beta, depth - 1, ply + 1, top)
            self.leave()
            self.undo(mark)
            best = score if score > best else best
            if best >= beta or self.mind[HALTED]:
                break
        return best

    def score_of_resting(self, beta: int, depth: int, ply: int, first: int) -> int:
        """What is left of a lead if the other side may move twice."""
        mark = self.reg[JOURNAL]
        self.write(self.turn, self.opponent[self.pos[self.turn]])
        self.rehash(mark)
        self.reg[TOP] = first
        self.enter()
        score = -self.search(-beta, 1 - beta, depth - 3 - depth // 5, ply + 1, first)
        self.leave()
        self.undo(mark)
        return score

    def search(self, alpha: int, beta: int, depth: int, ply: int, first: int) -> int:
        """The score, or a bound beyond the window. It means nothing once `HALTED` is set."""
        score = self.settled_score(first, ply)
        if score != OPEN or self.is_spent():
            return score if score != OPEN else 0
        if ply >= MAX_PLY or depth < -MAX_QUIESCENCE_DEPTH or self.is_crowded(first):
            return self.estimate()
        if depth <= 0:
            return self.exchange_score(alpha, beta, depth, ply, first)
        if alpha >= WIN - ply or beta <= ply - WIN:
            return alpha if alpha >= WIN - ply else beta
        narrow = beta - alpha == 1
        hint = 0
        at = self.entry()
        if self.is_known(at):
            facts = self.memory[at + 3]
            hint = facts >> 9
            score = self.known_score(at, ply)
            if narrow and (facts >> 2 & 127) >= depth and facts & (AT_LEAST if score >= beta else AT_MOST):
                return score
        hopeless = 0
        if self.may_rest and narrow and not self.is_checked() and beta < MAX_SCORE and beta > -MAX_SCORE:
            stand = self.estimate()
            team = self.team_of[self.pos[self.turn]]
            if self.force[team] > self.full_force // 5 and self.force[1 - team] > self.full_force // 8:
                if depth <= 3 and stand - MARGIN * depth >= beta:
                    return stand
                if depth > 1 and stand >= beta:
                    score = self.score_of_resting(beta, depth if depth > 2 else 3, ply, first)
                    if score >= beta:
                        return score if score < MAX_SCORE else beta
                hopeless = depth <= 2 and stand + MARGIN * depth <= alpha
        return self.try_moves(alpha, beta, depth, ply, first, hint, hopeless)

    def try_moves(self, alpha: int, beta: int, depth: int, ply: int, first: int, hint: int, hopeless: int) -> int:
        top = self.legal(first)
        if top == first:
            return self.stuck_score(first, ply)
        self.rank_moves(first, top, hint, ply)
        count = (top - first) // self.stride
        ours = self.our_move()
        checked = self.is_checked()
        mark = self.reg[JOURNAL]
        best = -OPEN
        bounds = AT_MOST
        for tried in range(count):
            rank = self.next_rank(first // self.stride, tried, count)
            self.advance(first + (rank & INDEX) * self.stride, top)
            left = depth - 1 + ((self.is_checked() or count == 1) and ply < 2 * self.mind[REACHED] + 2)
            late = tried and rank >> 16 < KILLER and not checked and not self.is_checked() and best > -MAX_SCORE
            score = OPEN
            if late and hopeless and not self.stopped():
                score = alpha
            elif late and tried > 2 and depth > 2:
                less = 1 + (tried > 8 and depth > 3) + (tried > 20 and depth > 5)
                score = self.reply(ours, alpha, alpha + 1, left - less, ply + 1, top)
            if score > alpha and tried and beta - alpha > 1:
                score = self.reply(ours, alpha, alpha + 1, left, ply + 1, top)
            if score > alpha:
                score = self.reply(ours, alpha, beta, left, ply + 1, top)
            self.leave()
            self.undo(mark)
            if self.mind[HALTED]:
                return 0
            best = score if score > best else best
            if score > alpha:
                alpha = score
                hint = (rank & INDEX) + 1
                bounds = AT_LEAST | AT_MOST
                if score >= beta:
                    bounds = AT_LEAST
                    if self.gain(first + (rank & INDEX) * self.stride) * self.greed <= 0:
                        self.reward(first, tried, depth, ply)
                    break
        self.learn(best, bounds, depth, hint, ply)
        return best

    def begin_search(self) -> int:
        count = self.list_first_moves()
        self.mind[OUR_TEAM] = self.team_of[self.pos[self.turn]]
        self.mind[TRIED] = 0
        self.forget_search()
        self.rank_moves(self.stride, self.mind[ROOT_TOP], 0, 0)
        for index in range(count):
            self.ranks[1 + index] += self.random(256) << 16
            self.whims[index] = self.random(self.mind[NOISE] + 1)
        for index in range(count):
            self.next_rank(1, index, count)
        if count:
            self.recommend(self.ranks[1] & INDEX)
        return count

    def try_first_move(self, tried: int) -> None:
        """The first moves are ranked from record 1, with the best so far in front."""
        rank = self.ranks[1 + tried]
        whim = self.whims[rank & INDEX]
        top = self.mind[ROOT_TOP]
        alpha = self.mind[BEST] if tried else -OPEN
        if alpha < MAX_SCORE and alpha > whim - MAX_SCORE:
            alpha -= whim
        self.advance(((rank & INDEX) + 1) * self.stride, top)
        score = OPEN
        if tried:
            score = self.reply(1, alpha, alpha + 1, self.mind[REACHED], 1, top)
        if score > alpha:
            score = self.reply(1, alpha, OPEN, self.mind[REACHED], 1, top)
        self.return_to_root()
        if score > alpha and not self.mind[HALTED]:
            self.mind[SCORE] = score
            self.mind[BEST] = score + whim if score + whim < MAX_SCORE and score > -MAX_SCORE else score
            for behind in range(tried):
                self.ranks[1 + tried - behind] = self.ranks[tried - behind]
            self.ranks[1] = rank
            self.recommend(rank & INDEX)

    def threatens_gain(self, cell: int, side: int, first: int) -> int:
        """Whether the piece on a cell could take something by moving again, if only through an effect."""
        self.count_material()
        theirs = 1 - self.mind[OUR_TEAM]
        force = self.force[theirs]
        self.write(self.turn, side)
        self.reg[TOP] = first
        top = self.piece_moves(cell, side, first)
        mark = self.reg[JOURNAL]
        for m in range(first, top, self.stride):
            self.reg[TOP] = top
            self.make(m, side)
            self.mind[NODES] += 1
            self.count_material()
            self.undo(mark)
            if self.force[theirs] < force:
                return 1
        return 0

    def favour_threats(self) -> None:
        """A threat that can be parried is worth nothing to the search. With no royal to hunt, nothing else stirs it."""
        side = self.pos[self.turn]
        top = self.mind[ROOT_TOP]
        for m in range(self.stride, top, self.stride):
            self.advance(m, top)
            cell = self.moves[m + TO]
            if self.pos[cell] & self.owner_bit[side] and not self.reg[STOP]:
                self.whims[m // self.stride - 1] += INITIATIVE * self.threatens_gain(cell, side, top)
            self.return_to_root()

    def think(self) -> int:
        self.mind[NODES] = 0
        self.mind[HALTED] = 0
        while self.mind[TRIED] < self.mind[ROOT_TOP] // self.stride - 1:
            self.try_first_move(self.mind[TRIED])
            if self.mind[HALTED]:
                return 1
            self.mind[TRIED] += 1
        self.mind[TRIED] = 0
        self.mind[REACHED] += 1
        if self.mind[REACHED] == 1 and self.makes_threats and self.pos[self.clock] >= IDLE:
            self.favour_threats()
        plies_to_end = WIN - self.gap(self.mind[SCORE], 0)
        return self.mind[REACHED] < MAX_DEPTH and self.mind[REACHED] < 2 * plies_to_end - 1

    def list_expected(self) -> int:
        first = self.mind[ROOT_TOP]
        self.expect(0, 0)
        length = 1
        while length < self.mind[REACHED] and self.settled_score(first, length) == OPEN and self.is_known(self.entry()):
            hint = self.memory[self.entry() + 3] >> 9
            if not hint or first + hint * self.stride > self.legal(first):
                break
            self.expect(first + (hint - 1) * self.stride, length)
            length += 1
        self.return_to_root()
        return length
