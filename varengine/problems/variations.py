"""The play that follows a key, as problemists write it: the threat, and each defence that parries it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from varengine.game.access import board_at, game_of, position_of, side_to_move, world_of
from varengine.game.board import Board
from varengine.problems.driver import GoodMove, SolverDriver

MAX_MOVES = 2000  # under one key
ZUGZWANG = ("zugzwang",)


@dataclass(frozen=True)
class Branch:
    """Moves that have the same sequel."""

    number: str
    moves: tuple[str, ...]
    sequel: tuple[Branch, ...] = ()

    def lines(self, indent: str = "") -> Iterator[str]:
        words, branch = [self.number + "/".join(self.moves)], self
        while len(branch.sequel) == 1:
            # An answer that follows its move on one line needs no number.
            branch, follows = branch.sequel[0], branch.moves != ZUGZWANG
            words.append(("" if follows and branch.number.endswith("...") else branch.number) + "/".join(branch.moves))
        yield indent + " ".join(words)
        for each in branch.sequel:
            yield from each.lines(indent + "    ")


CUT = (Branch("", ("(and so on)",)),)


class Variations:
    def __init__(self, solver: SolverDriver) -> None:
        self.solver = solver
        self.room = MAX_MOVES

    def after(self, reply: GoodMove, number: int, mover: int) -> tuple[Branch, ...]:
        """What follows a move that `mover` made in the round of this number."""
        if reply.done:
            return ()
        if self.room <= 0:
            return CUT
        board, left, starting_side = reply.board, reply.left, self.solver.starting_side
        side = side_to_move(board)
        if side == starting_side and side != mover:
            number += 1
        label = "" if side == mover else f"{number}." if side == starting_side else f"{number}..."
        if side not in world_of(board.variant).opponents(starting_side):
            return self._branches(board, self._quickest(board, left)[1], number, label)
        defences = list(self.solver.good_moves(board, left))
        passed = self._passed(board) if left else None
        if passed is None:
            return self._branches(board, defences, number, label)
        length, threats = self._quickest(passed, left)
        if not threats:
            return (Branch("", ZUGZWANG, self._branches(board, defences, number, label)),)
        threatened = {threat.move for threat in threats}
        parries = [
            defence
            for defence in defences
            if defence.done
            or threatened.isdisjoint(each.move for each in self.solver.good_moves(defence.board, length))
        ]
        threat = self._branches(passed, threats, number + 1, f"threat: {number + 1}.")
        return threat + self._branches(board, parries, number, label)

    def _passed(self, board: Board) -> Board | None:
        """The position if the defender could pass, where that has a meaning."""
        world = world_of(board.variant)
        if board.is_check() or len(world.players) != 2 or game_of(board.variant).facts.acts_after_move:
            return None
        position = array("i", position_of(board))
        position[world.turn] = self.solver.starting_side
        if world.en_passant:
            position[world.en_passant + self.solver.starting_side] = 0
        return board_at(board.variant, position.tobytes())

    def _quickest(self, board: Board, left: int) -> tuple[int, list[GoodMove]]:
        for length in range(1 if side_to_move(board) == self.solver.starting_side else 0, left + 1):
            if replies := list(self.solver.good_moves(board, length)):
                return length, replies
        return left, []

    def _branches(self, board: Board, replies: list[GoodMove], number: int, label: str) -> tuple[Branch, ...]:
        self.room -= len(replies)
        groups: dict[tuple[Branch, ...], list[str]] = {}
        for reply in replies:
            groups.setdefault(self.after(reply, number, side_to_move(board)), []).append(self.solver.san(board, reply))
        return tuple(Branch(label, tuple(moves), sequel) for sequel, moves in groups.items())
