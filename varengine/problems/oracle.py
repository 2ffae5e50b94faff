"""Asks the runtime which moves of a position keep a problem solvable."""

from collections.abc import Iterator
from typing import NamedTuple

from varengine.core.layout import STOP
from varengine.diagnostics import Diagnostic, LimitError
from varengine.game.board import Board
from varengine.game.driver import Seat
from varengine.game.move import Move
from varengine.problems.stipulation import Stipulation
from varengine.runtime import goals
from varengine.runtime.solving import MAX_PLIES


class OutOfTime(Exception):
    """The search was stopped."""


class Reply(NamedTuple):
    move: Move
    board: Board  # after the move
    left: int
    done: bool  # the line ends here


def side_of(board: Board) -> int:
    return board._numbers[board.variant._world.turn]


def board_at(like: Board, position: bytes) -> Board:
    return Board(like.variant, like.variant._driver.turn(position))


class Oracle:
    """It serves one stipulation and one starting side, since its table of answers holds for no other."""

    def __init__(self, seat: Seat, stipulation: Stipulation) -> None:
        self.seat, self.stipulation = seat, stipulation
        self.task = seat.instance.array("task")

    def begin(self, board: Board) -> None:
        world, task, stipulation = board.variant._world, self.task, self.stipulation
        self.hero = task[goals.HERO] = side_of(board)
        losers = [self.hero] if stipulation.suffered else world.opponents(self.hero)
        task[goals.LOSERS] = sum(1 << side for side in losers) & ~board._numbers[world.eliminated]
        task[goals.MATE], task[goals.HELPED] = stipulation.mate, stipulation.helped
        task[goals.SERIES] = stipulation.series

    def check_time(self) -> None:
        if self.task[goals.TOO_DEEP]:
            raise too_deep()
        if self.seat.reg[STOP]:
            raise OutOfTime

    def good(self, board: Board, left: int) -> Iterator[Reply]:
        """Each as soon as it is proved. Raises `OutOfTime`."""
        seat, task, stride = self.seat, self.task, board.variant._world.stride
        moves = sorted(board.legal_moves, key=str)
        while moves:
            records = b"".join(move._facts.record for move in moves)
            seat.position[:] = board._position
            seat.moves[4 * stride : 4 * stride + len(records)] = records
            task[goals.LEFT], task[goals.END] = left, stride + len(records) // 4
            number = seat.instance.call("next_good") // stride
            self.check_time()
            if not number:
                return
            after = board_at(board, bytes(seat.position))
            yield Reply(moves[number - 1], after, task[goals.LEFT], bool(task[goals.DONE]) or not after.legal_moves)
            del moves[:number]

    def written(self, board: Board, reply: Reply) -> str:
        """A move in short notation, with the sign of the goal if it reaches it."""
        text = board.san(reply.move)
        if not reply.done or self.stipulation.proof:
            return text
        unmarked = text if board.variant._algebraic.plus_promotes else text.rstrip("+")
        return unmarked.rstrip("#") + ("#" if self.stipulation.mate else "=")


def too_deep() -> LimitError:
    return LimitError(Diagnostic("limit", f"a line of play has more than {MAX_PLIES} single moves"))
