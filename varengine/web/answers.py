"""What the served page asks about notation. Each question holds its whole game, so the server keeps none."""

from collections.abc import Callable
from pathlib import PurePath
from typing import TypeAlias, TypeVar

from varengine.diagnostics import Error, IllegalMove
from varengine.explain.causes import Cause, source_line
from varengine.explain.explanation import explain
from varengine.game.board import Board, Variant
from varengine.pgn.reading import read_game
from varengine.pgn.tree import Game
from varengine.web.bundle import opening_of

T = TypeVar("T")
Json: TypeAlias = dict[str, object]

MAX_PLIES = 20_000


def _field(question: Json, name: str, type: type[T]) -> T:
    if not isinstance(value := question.get(name), type):
        raise Error(f"the request needs `{name}`, as a {type.__name__}")
    return value


def _within_limit(moves: list[T]) -> list[T]:
    if len(moves) > MAX_PLIES:
        raise Error(f"the game has more than {MAX_PLIES:,} moves")
    return moves


def _board(variant: Variant, question: Json) -> Board:
    board = variant.board(_field(question, "fen", str))
    for move in _within_limit(_field(question, "moves", list)):
        board.push(str(move))
    return board


def _record(variant: Variant, question: Json) -> Json:
    """The moves in short notation, the PGN, and the FEN after `ply` moves."""
    board = _board(variant, question)
    replay, ply, san = board.root(), _field(question, "ply", int), list[str]()
    fen = replay.fen()
    for move in board.move_stack:
        san.append(replay.san(move))
        replay.push(move)
        fen = replay.fen() if len(san) == ply else fen
    return {"san": san, "fen": fen, "pgn": str(Game.from_board(board))}


def _move(variant: Variant, question: Json) -> Json:
    """The move that a text names, or why it is not legal."""
    board, text = _board(variant, question), _field(question, "text", str)
    try:
        return {"move": board.parse_move(text).uci()}
    except IllegalMove:
        return {"why": list(map(_cause, explain(board, text).causes))}


def _cause(cause: Cause) -> Json:
    if not cause.file:
        return {"text": cause.text}
    place = f"{PurePath(cause.file).name}, line {cause.line}"
    return {"text": cause.text, "place": place, "source": source_line(cause)}


def _fen(variant: Variant, question: Json) -> Json:
    return opening_of(variant.board(_field(question, "text", str).strip()))


def _pgn(variant: Variant, question: Json) -> Json:
    board = read_game(_field(question, "text", str).encode(errors="replace"), variant).end().board()
    _within_limit(board.move_stack)
    return opening_of(board)


QUESTIONS: dict[str, Callable[[Variant, Json], Json]] = {"record": _record, "move": _move, "fen": _fen, "pgn": _pgn}
