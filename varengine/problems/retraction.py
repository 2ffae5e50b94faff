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

    def __str__(self) -> str:
        notes = ",".join([*self.uncaptured, *self._added])
        return f"{self.move.uci()}({notes})" if notes else self.move.uci()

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


def _candidates(board: Board, check_time: Callable[[], None]) -> set[RetroCandidate]:
    """Earlier positions, each with the cells of a move that may lead from it to the board's position."""
    last_side = (side_to_move(board) - 1) % len(board.variant.players)
    generator = _retro_generator(loaded_of(board.variant), last_side)
    candidates: set[RetroCandidate] = set()
    for candidate in generator.candidates(slots_of(board)):
        candidates.add(candidate)
        check_time()
        if len(candidates) > MAX_CANDIDATES:
            message = f"more than {MAX_CANDIDATES:,} earlier positions would have to be tried"
            raise LimitError(Diagnostic("limit", message))
    return candidates


def retractions(board: Board, check_time: Callable[[], None]) -> Iterator[Retraction]:
    """Like `retract`, but unsorted. `check_time` is called often, and may raise to stop the search."""
    loaded, two_players = loaded_of(board.variant), len(board.variant.players) == 2
    seen = set()
    for candidate in _candidates(board, check_time):
        check_time()
        if two_players and loaded.driver.is_waiting_side_exposed(candidate.position):
            continue
        earlier = board_at(board.variant, _with_earlier_counters(board, candidate.position))
        position = position_of(earlier)
        has_en_passant = any(slots_of(earlier)[slot] for slot in loaded.world.en_passant_slots)
        for move in earlier.legal_moves:
            fields = fields_of(move)
            if (fields.origin, fields.target) != (candidate.origin, candidate.target) or (position, move) in seen:
                continue
            seen.add((position, move))
            if not same_position(position_after(earlier, move), board):
                continue
            # A right to capture en passant is possible only if some move can have given it.
            if two_players and has_en_passant and not any(retractions(earlier, check_time)):
                continue
            yield _make_retraction(board, earlier, move)


def _with_earlier_counters(board: Board, earlier: bytes) -> bytes:
    world, position = world_of(board.variant), array("i", earlier)
    position[world.clock] = max(0, position[world.clock] - 1)
    if side_to_move(board) == 0:
        position[world.move_number] = max(1, position[world.move_number] - 1)
    return position.tobytes()


def same_position(result: bytes, board: Board) -> bool:
    """Whether a position is the board's. Counters may differ, and a board need not show a right to en passant."""
    loaded, position = loaded_of(board.variant), array("i", result)
    for slot in loaded.world.en_passant_slots:
        if not slots_of(board)[slot]:
            position[slot] = 0
    return loaded.repetition_key(position.tobytes()) == loaded.repetition_key(position_of(board))


def _make_retraction(board: Board, earlier: Board, move: Move) -> Retraction:
    world, fields = world_of(board.variant), fields_of(move)
    before, after = slots_of(earlier), slots_of(board)

    def written(piece: int, cell: int) -> str:
        return ("*" if piece == WALL else piece_letter(world, piece)) + world.grid.names[cell]

    vacated = {fields.origin, fields.partner, *fields.victims}
    added = [
        "+" + written(after[cell], cell)
        for cell in world.grid.cells
        if after[cell] & (KIND | WALL) and cell not in (fields.target, fields.partner_target)
        if cell in vacated or not before[cell]
    ]
    uncaptured = tuple(written(before[cell], cell) for cell in fields.victims)
    return Retraction(move, earlier, uncaptured, tuple(added))
