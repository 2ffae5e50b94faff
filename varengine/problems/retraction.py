"""The moves that could have led to a position."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from varengine.core.layout import KIND, WALL
from varengine.diagnostics import Diagnostic, LimitError
from varengine.game.board import Board
from varengine.game.move import Move
from varengine.game.variant import Variant
from varengine.notation.placement import piece_letter
from varengine.problems.oracle import board_at, side_of
from varengine.problems.unmoving import Guess, Unmover

MAX_GUESSES = 100_000


@dataclass(frozen=True)
class Retraction:
    """`move` leads from `board` to the position. `uncaptured` has its victims, such as `qd5`.

    `str()` gives the move in coordinates, then its victims and, after `+`, what its effects added: `e4d5(qd5)`.
    """

    move: Move
    board: Board
    uncaptured: tuple[str, ...]
    _added: tuple[str, ...] = field(repr=False)

    def _noted(self, move: str) -> str:
        notes = ",".join([*self.uncaptured, *self._added])
        return f"{move}({notes})" if notes else move

    def __str__(self) -> str:
        return self._noted(self.move.uci())

    def lan(self) -> str:
        """In long algebraic notation, with the victims."""
        text = self.board.lan(self.move)
        return f"{text} ({','.join(self.uncaptured)})" if self.uncaptured else text


def retract(board: Board) -> list[Retraction]:
    """Every last move, with its uncaptures. Each has been played forward from a position that a FEN may hold.

    Raises `Error`, with the rule's name, if the game's moves cannot be taken back.
    """
    return sorted(retractions(board, lambda: None), key=str)


@lru_cache(maxsize=8)
def _unmover(variant: Variant, build: object, side: int) -> Unmover:
    return Unmover(variant, side)


def en_passant_slots(board: Board) -> list[int]:
    """The slots that say who may be taken en passant."""
    world = board.variant._world
    return [world.en_passant + side for side in world.players if world.en_passant]


def retractions(board: Board, check_time: Callable[[], None]) -> Iterator[Retraction]:
    """In no promised order."""
    variant, players = board.variant, len(board.variant.players)
    guesses: set[Guess] = set()
    for guess in _unmover(variant, variant._program, (side_of(board) - 1) % players).guesses(board._numbers):
        guesses.add(guess)
        check_time()
        if len(guesses) > MAX_GUESSES:
            raise LimitError(Diagnostic("limit", f"more than {MAX_GUESSES:,} earlier positions would have to be tried"))
    seen = set()
    for guess in guesses:
        check_time()
        if players == 2 and variant._driver.exposed(guess.position):
            continue
        earlier = board_at(board, _dated(board, guess.position))
        for move in earlier.legal_moves:
            if (move._facts.origin, move._facts.target) != guess[1:] or (earlier._position, move) in seen:
                continue
            seen.add((earlier._position, move))
            if not leads_to(variant._driver.turn(earlier._position, move).position, board):
                continue
            # A capture en passant needs the move before it too.
            if (
                players != 2
                or not any(earlier._numbers[at] for at in en_passant_slots(board))
                or any(retractions(earlier, check_time))
            ):
                yield _described(board, earlier, move)


def _dated(board: Board, earlier: bytes) -> bytes:
    world, position = board.variant._world, array("i", earlier)
    position[world.clock] = max(0, position[world.clock] - 1)
    position[world.move_number] = max(1, position[world.move_number] - (side_of(board) == 0))
    return position.tobytes()


def leads_to(result: bytes, board: Board) -> bool:
    """Whether a position is the board's. Counters may differ, and a board need not show a right to en passant."""
    position = array("i", result)
    for slot in en_passant_slots(board):
        position[slot] *= board._numbers[slot] != 0
    key = board.variant._repetition_key
    return key(position.tobytes()) == key(board._position)


def _described(board: Board, earlier: Board, move: Move) -> Retraction:
    world, facts, before, after = board.variant._world, move._facts, earlier._numbers, board._numbers

    def written(piece: int, cell: int) -> str:
        return ("*" if piece == WALL else piece_letter(world, piece)) + world.grid.names[cell]

    left = {facts.origin, facts.partner, *facts.victims}
    added = [
        "+" + written(after[cell], cell)
        for cell in world.grid.cells
        if after[cell] & (KIND | WALL) and cell not in (facts.target, facts.partner_target)
        if cell in left or not before[cell]
    ]
    return Retraction(move, earlier, tuple(written(before[cell], cell) for cell in facts.victims), tuple(added))
