"""The play that follows a key, as problemists write it: the threat, and each defence that parries it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from varengine.game.board import Board
from varengine.problems.oracle import Oracle, Reply, board_at, side_of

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
    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.room = MAX_MOVES

    def after(self, reply: Reply, number: int, mover: int) -> tuple[Branch, ...]:
        """What follows a move that `mover` made in the round of this number."""
        if reply.done:
            return ()
        if self.room <= 0:
            return CUT
        board, left, hero = reply.board, reply.left, self.oracle.hero
        side = side_of(board)
        number += side == hero != mover
        label = "" if side == mover else f"{number}." if side == hero else f"{number}..."
        if side not in board.variant._world.opponents(hero):
            return self._branches(board, self._quickest(board, left)[1], number, label)
        defences = list(self.oracle.good(board, left))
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
            if defence.done or threatened.isdisjoint(each.move for each in self.oracle.good(defence.board, length))
        ]
        threat = self._branches(passed, threats, number + 1, f"threat: {number + 1}.")
        return threat + self._branches(board, parries, number, label)

    def _passed(self, board: Board) -> Board | None:
        """The position if the defender could pass, where that has a meaning."""
        world = board.variant._world
        if board.is_check() or len(world.players) != 2 or board.variant._program.constants["finishes"]:
            return None
        position = array("i", board._position)
        position[world.turn] = self.oracle.hero
        if world.en_passant:
            position[world.en_passant + self.oracle.hero] = 0
        return board_at(board, position.tobytes())

    def _quickest(self, board: Board, left: int) -> tuple[int, list[Reply]]:
        for length in range(side_of(board) == self.oracle.hero, left + 1):
            if replies := list(self.oracle.good(board, length)):
                return length, replies
        return left, []

    def _branches(self, board: Board, replies: list[Reply], number: int, label: str) -> tuple[Branch, ...]:
        self.room -= len(replies)
        groups: dict[tuple[Branch, ...], list[str]] = {}
        for reply in replies:
            groups.setdefault(self.after(reply, number, side_of(board)), []).append(self.oracle.written(board, reply))
        return tuple(Branch(label, tuple(moves), sequel) for sequel, moves in groups.items())
