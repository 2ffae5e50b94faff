"""Where a problem's forward play begins: after its retractions, and with the rights that the past allows."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from varengine.core.layout import KIND
from varengine.game.board import Board
from varengine.problems.oracle import Oracle, board_at, side_of
from varengine.problems.retraction import Retraction, en_passant_slots, leads_to, retractions


class Opening(NamedTuple):
    board: Board
    moves: tuple[str, ...] = ()
    text: str = ""


def openings(board: Board, oracle: Oracle, *, a_posteriori: bool) -> Iterator[Opening]:
    if not oracle.stipulation.retractions:
        yield Opening(board_at(board, _without_rights(board).tobytes()) if a_posteriori else board)
        return
    for line in _retroplay(board, oracle.stipulation.retractions, oracle):
        start = _established(line) if a_posteriori else _presumed(board, line, oracle)
        words = " ".join(f"-{number}.{each.lan()}" for number, each in enumerate(line, 1))
        yield Opening(start, tuple(f"-{each}" for each in line), words + " & ")


def _retroplay(board: Board, count: int, oracle: Oracle) -> Iterator[tuple[Retraction, ...]]:
    if not count:
        yield ()
        return
    for each in sorted(retractions(board, oracle.check_time), key=str):
        yield from ((each, *rest) for rest in _retroplay(each.board, count - 1, oracle))


def _without_rights(board: Board) -> "array[int]":
    position = array("i", board._position)
    for cell in board.variant._world.grid.cells:
        position[cell] &= ~board.variant._fen.castling.bit
    for slot in en_passant_slots(board):
        position[slot] = 0
    return position


def _established(line: tuple[Retraction, ...]) -> Board:
    """The earliest position, with only the rights that a retracted move has used."""
    board = line[-1].board
    position = _without_rights(board)
    castlings = [each.move._facts for each in line if each.move._facts.style.startswith("castle")]
    for slot in (*en_passant_slots(board), *(cell for facts in castlings for cell in (facts.origin, facts.partner))):
        position[slot] = board._numbers[slot]
    return board_at(board, position.tobytes())


def _presumed(diagram: Board, line: tuple[Retraction, ...], oracle: Oracle) -> Board:
    """The earliest position, with castling unless the diagram disproves it, and en passant if the past proves it."""
    board, variant = line[-1].board, diagram.variant
    position, castling = array("i", board._position), variant._fen.castling
    for pair in (pair for side in variant._world.players for pair in castling._pairs(position, side)):
        granted = position[:]
        for cell in pair:
            granted[cell] |= castling.bit
        if granted != position and _replays(granted.tobytes(), line, diagram):
            position = granted
    board = board_at(board, position.tobytes())
    for opened in _passing_rights(board):
        earlier = retractions(board, oracle.check_time)
        proofs = (leads_to(variant._driver.turn(each.board._position, each.move).position, opened) for each in earlier)
        if next(proofs, False) and all(proofs):
            return opened
    return board


def _passing_rights(board: Board) -> Iterator[Board]:
    """The board with each right to take en passant that it could have, and could use."""
    world = board.variant._world
    for side, step, _, target in board.variant._fen.en_passant._moves:
        piece = board._numbers[target]
        if side != side_of(board) and piece & world.movable(side) and piece & KIND in world.passable:
            position = array("i", board._position)
            position[world.en_passant + side] = step
            if (opened := board_at(board, position.tobytes()))._position != board._position:
                yield opened


def _replays(position: bytes, line: tuple[Retraction, ...], diagram: Board) -> bool:
    driver = diagram.variant._driver
    turn = driver.turn(position)
    for each in reversed(line):
        if (move := turn.moves.get(each.move.uci())) is None:
            return False
        turn = driver.turn(turn.position, move)
    return leads_to(turn.position, diagram)
