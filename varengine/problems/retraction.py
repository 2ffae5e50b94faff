"""The moves that could have led to a position."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from varengine.core.layout import KIND, WALL
from varengine.diagnostics import Diagnostic, LimitError
from varengine.game.access import (
    board_at,
    fields_of,
    loaded_of,
    position_after,
    position_of,
    side_to_move,
    slots_of,
    world_of,
)
from varengine.game.board import Board
from varengine.game.loaded import LoadedGame
from varengine.game.move import Move
from varengine.notation.placement import piece_letter
from varengine.problems.retro_moves import RetroCandidate, RetroMoveGenerator

MAX_CANDIDATES = 100_000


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
def _retro_generator(loaded: LoadedGame, side: int) -> RetroMoveGenerator:
    return RetroMoveGenerator(loaded, side)


def retractions(board: Board, check_time: Callable[[], None]) -> Iterator[Retraction]:
    """In no promised order."""
    variant, players = board.variant, len(board.variant.players)
    candidates: set[RetroCandidate] = set()
    for candidate in _retro_generator(loaded_of(variant), (side_to_move(board) - 1) % players).candidates(
        slots_of(board)
    ):
        candidates.add(candidate)
        check_time()
        if len(candidates) > MAX_CANDIDATES:
            raise LimitError(
                Diagnostic("limit", f"more than {MAX_CANDIDATES:,} earlier positions would have to be tried")
            )
    seen = set()
    for candidate in candidates:
        check_time()
        if players == 2 and loaded_of(variant).driver.is_waiting_side_exposed(candidate.position):
            continue
        earlier = board_at(board.variant, _dated(board, candidate.position))
        for move in earlier.legal_moves:
            if (fields_of(move).origin, fields_of(move).target) != (candidate.origin, candidate.target) or (
                position_of(earlier),
                move,
            ) in seen:
                continue
            seen.add((position_of(earlier), move))
            if not leads_to(position_after(earlier, move), board):
                continue
            # A capture en passant needs the move before it too.
            if (
                players != 2
                or not any(slots_of(earlier)[at] for at in world_of(board.variant).en_passant_slots)
                or any(retractions(earlier, check_time))
            ):
                yield _described(board, earlier, move)


def _dated(board: Board, earlier: bytes) -> bytes:
    world, position = world_of(board.variant), array("i", earlier)
    position[world.clock] = max(0, position[world.clock] - 1)
    position[world.move_number] = max(1, position[world.move_number] - (side_to_move(board) == 0))
    return position.tobytes()


def leads_to(result: bytes, board: Board) -> bool:
    """Whether a position is the board's. Counters may differ, and a board need not show a right to en passant."""
    position = array("i", result)
    for slot in world_of(board.variant).en_passant_slots:
        if not slots_of(board)[slot]:
            position[slot] = 0
    key = loaded_of(board.variant).repetition_key
    return key(position.tobytes()) == key(position_of(board))


def _described(board: Board, earlier: Board, move: Move) -> Retraction:
    world, facts, before, after = world_of(board.variant), fields_of(move), slots_of(earlier), slots_of(board)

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
