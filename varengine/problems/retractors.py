"""Where a problem's forward play begins: after its retractions, and with the rights that the past allows."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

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
from varengine.problems.driver import SolverDriver
from varengine.problems.retraction import Retraction, leads_to, retractions


class Opening(NamedTuple):
    board: Board
    moves: tuple[str, ...] = ()
    text: str = ""


def openings(board: Board, solver: SolverDriver, *, a_posteriori: bool) -> Iterator[Opening]:
    if not solver.stipulation.retractions:
        yield Opening(board_at(board.variant, _without_rights(board).tobytes()) if a_posteriori else board)
        return
    for line in _retroplay(board, solver.stipulation.retractions, solver):
        start = _established(line) if a_posteriori else _presumed(board, line, solver)
        words = " ".join(f"-{number}.{each.lan()}" for number, each in enumerate(line, 1))
        yield Opening(start, tuple(f"-{each}" for each in line), words + " & ")


def _retroplay(board: Board, count: int, solver: SolverDriver) -> Iterator[tuple[Retraction, ...]]:
    if not count:
        yield ()
        return
    for each in sorted(retractions(board, solver.check_time), key=str):
        yield from ((each, *rest) for rest in _retroplay(each.board, count - 1, solver))


def _without_rights(board: Board) -> "array[int]":
    position = array("i", position_of(board))
    for cell in world_of(board.variant).grid.cells:
        position[cell] &= ~loaded_of(board.variant).castling.right
    for slot in world_of(board.variant).en_passant_slots:
        position[slot] = 0
    return position


def _established(line: tuple[Retraction, ...]) -> Board:
    """The earliest position, with only the rights that a retracted move has used."""
    board = line[-1].board
    position = _without_rights(board)
    castlings = [fields_of(each.move) for each in line if fields_of(each.move).castles]
    for slot in (
        *world_of(board.variant).en_passant_slots,
        *(cell for facts in castlings for cell in (facts.origin, facts.partner)),
    ):
        position[slot] = slots_of(board)[slot]
    return board_at(board.variant, position.tobytes())


def _presumed(diagram: Board, line: tuple[Retraction, ...], solver: SolverDriver) -> Board:
    """The earliest position, with castling unless the diagram disproves it, and en passant if the past proves it."""
    board, variant = line[-1].board, diagram.variant
    position, castling = array("i", position_of(board)), loaded_of(variant).castling
    for pair in (pair for side in world_of(variant).players for pair in castling.pairs(position, side)):
        granted = position[:]
        castling.grant(granted, pair)
        if granted != position and _replays(granted.tobytes(), line, diagram):
            position = granted
    board = board_at(board.variant, position.tobytes())
    for opened in _en_passant_rights(board):
        earlier = retractions(board, solver.check_time)
        proofs = (leads_to(position_after(each.board, each.move), opened) for each in earlier)
        if next(proofs, False) and all(proofs):
            return opened
    return board


def _en_passant_rights(board: Board) -> Iterator[Board]:
    """The board with each right to take en passant that it could have, and could use."""
    world = world_of(board.variant)
    field = loaded_of(board.variant).fen.en_passant
    for move in field.passable_moves:
        if move.side != side_to_move(board) and field.could_be_last(move, slots_of(board)):
            position = array("i", position_of(board))
            position[world.en_passant + move.side] = move.step
            if position_of(opened := board_at(board.variant, position.tobytes())) != position_of(board):
                yield opened


def _replays(position: bytes, line: tuple[Retraction, ...], diagram: Board) -> bool:
    driver = loaded_of(diagram.variant).driver
    turn = driver.turn(position)
    for each in reversed(line):
        if (move := turn.moves.get(each.move.uci())) is None:
            return False
        turn = driver.turn(turn.position, move)
    return leads_to(turn.position, diagram)
