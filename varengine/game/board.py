"""A position, with the moves that led to it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from varengine.core.layout import MAX_DEPTH
from varengine.diagnostics import AmbiguousMove, Diagnostic, IllegalMove, LimitError, NoMoveToUndo, NotationError
from varengine.game.driver import Turn
from varengine.game.move import Move
from varengine.game.outcome import Outcome, outcome_of
from varengine.notation.placement import write_piece
from varengine.notation.words import read_value
from varengine.render.text import draw_text

if TYPE_CHECKING:
    from varengine.game.variant import Variant


class _Past(NamedTuple):
    position: bytes
    move: Move
    checked: bool  # whether the move gave check


class LegalMoves:
    """The legal moves of a board, as they are whenever it is asked."""

    __slots__ = ("_board",)

    def __init__(self, board: Board) -> None:
        self._board = board

    def __iter__(self) -> Iterator[Move]:
        return iter(self._board._now.moves.values())

    def __len__(self) -> int:
        return len(self._board._now.moves)

    def __contains__(self, move: object) -> bool:
        """Whether `Board.push` would take this move or text."""
        try:
            return isinstance(move, Move | str) and bool(self._board._legal(move))
        except (NotationError, IllegalMove, AmbiguousMove):
            return False

    def count(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<LegalMoves {' '.join(self._board._now.moves)}>"


class Board:
    """Get one from `Variant.board`. Boards are small, and can be copied and pickled."""

    __slots__ = ("__weakref__", "_keys", "_past", "_position", "_turn", "variant")

    def __init__(self, variant: Variant, turn: Turn) -> None:
        self.variant = variant
        self._position = turn.position
        self._turn: Turn | None = turn
        self._past: list[_Past] = []
        self._keys: list[bytes] = []  # what repetition compares, for as much of the past as it has needed

    @property
    def _now(self) -> Turn:
        if self._turn is None:
            self._turn = self.variant._driver.turn(self._position)
        return self._turn

    @property
    def _numbers(self) -> memoryview:
        return memoryview(self._position).cast("i")

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self)

    @property
    def turn(self) -> str:
        """The name of the side to move."""
        world = self.variant._world
        return world.sides[self._numbers[world.turn]].name

    @property
    def fullmove_number(self) -> int:
        return self._numbers[self.variant._world.move_number]

    @property
    def move_stack(self) -> list[Move]:
        """The moves played so far."""
        return [past.move for past in self._past]

    def piece_at(self, cell: str) -> str | None:
        """What a FEN would show on a cell, such as `K` or `p`; None if it is empty or there is no such cell."""
        number = read_value(self.variant._world, "cell", cell)
        return write_piece(self.variant._world, self._numbers[number]) if number and self._numbers[number] else None

    def fen(self) -> str:
        """The whole state. `variant.board(fen)` has the same moves and counts."""
        return self.variant._fen.write(self._numbers)

    def _legal(self, move: Move | str) -> Move:
        if isinstance(move, str):
            return self.parse_move(move)
        if not isinstance(move, Move):
            raise TypeError(f"a move is a Move or a text, not {type(move).__name__}")
        if (found := self._now.moves.get(move._label)) is None:
            raise self._illegal(move._label)
        return found

    def _illegal(self, text: str, cause: str = "") -> IllegalMove:
        cause = cause if self._now.moves else "the game is over"
        return IllegalMove(f"`{text}` is not a legal move for {self.turn} here" + f": {cause}" * bool(cause))

    def push(self, move: Move | str) -> None:
        """Play a move, or the move that a text names. Raises `IllegalMove` and changes nothing if it is not legal."""
        move = self._legal(move)
        self._turn = turn = self.variant._driver.turn(self._position, move)
        self._past.append(_Past(self._position, move, turn.check))
        self._position = turn.position

    def pop(self) -> Move:
        """Take back the last move, and return it. Raises `IndexError`, as a `varengine.Error`, if there is none."""
        if not self._past:
            raise NoMoveToUndo("there is no move to take back")
        self._position, move, _ = self._past.pop()
        self._turn = None
        del self._keys[len(self._past) + 1 :]
        return move

    def parse_move(self, text: str) -> Move:
        """Return the one legal move that `text` names, in any notation. Extra detail is accepted.

        Raises `NotationError`, `IllegalMove`, or `AmbiguousMove` with the candidates.
        """
        moves = self._now.moves
        if text in moves:
            return moves[text]
        pattern = self.variant._algebraic.read(text)
        found = self.variant._algebraic.matches(pattern, moves.values())
        if len(found) > 1:
            raise AmbiguousMove(text, sorted(map(self.san, found)))
        if not found:
            raise self._illegal(text.strip(), self.variant._algebraic.unknown_in(pattern))
        return found[0]

    def _write(self, move: Move, *, long: bool) -> str:
        move = self._legal(move)
        return self.variant._algebraic.write(
            move, self._now, self.variant._driver.turn(self._position, move), long=long
        )

    def san(self, move: Move) -> str:
        """A legal move in short algebraic notation. No other legal move has the same."""
        return self._write(move, long=False)

    def lan(self, move: Move) -> str:
        """A legal move in long algebraic notation."""
        return self._write(move, long=True)

    def is_check(self) -> bool:
        return self._now.check

    def _history(self) -> tuple[int, int]:
        """How often the position has stood, and a bit for each side that has only checked since it first did."""
        positions = (
            self._past[at].position if at < len(self._past) else self._position
            for at in range(len(self._keys), len(self._past) + 1)
        )
        self._keys += map(self.variant._repetition_key, positions)
        key, turn = self._keys[-1], self.variant._world.turn
        since = [
            (memoryview(past.position).cast("i")[turn], past.checked) for past in self._past[self._keys.index(key) :]
        ]
        checking = {side for side, _ in since} - {side for side, checked in since if not checked}
        return self._keys.count(key), sum(1 << side for side in checking)

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. A position with no move that no ending speaks of is a draw."""
        ending, winners = self.variant._driver.ending(self._now, *self._history())
        if ending:
            return outcome_of(self.variant._world, self.variant._program.endings[ending - 1].name, winners)
        return None if self._now.moves else outcome_of(self.variant._world, "no_moves", 0)

    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def perft(self, depth: int, *, threads: int = 1) -> int:
        """The number of sequences of `depth` legal moves. Ctrl-C stops it."""
        if _checked_depth(depth) <= 1:
            return len(self._now.moves) if depth else 1
        if threads > 1:
            return sum(self.divide(depth, threads=threads).values())
        return self.variant._driver.perft([self._position], depth)[0]

    def divide(self, depth: int, *, threads: int = 1) -> dict[Move, int]:
        """`perft`, for each first move."""
        moves, driver = list(self.legal_moves) if _checked_depth(depth) else [], self.variant._driver
        if depth <= 1:
            return dict.fromkeys(moves, 1)
        positions = [driver.turn(self._position, move).position for move in moves]
        return dict(zip(moves, driver.perft(positions, depth - 1, max(1, threads)), strict=True))

    def root(self) -> Board:
        """A new board with the position before the first move."""
        return Board(self.variant, self.variant._driver.turn(self._past[0].position) if self._past else self._now)

    def copy(self) -> Board:
        board = Board(self.variant, self._now)
        board._past = list(self._past)
        return board

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[object, ...]]:
        return _replayed, (self.variant, self.root().fen(), [move.uci() for move in self.move_stack])

    def __eq__(self, other: object) -> bool:
        """Boards are equal if they are of one game and have the same FEN."""
        return isinstance(other, Board) and self.variant == other.variant and self.fen() == other.fen()

    def __repr__(self) -> str:
        return f"<Board of {self.variant.name}: {self.fen()}>"

    def __str__(self) -> str:
        return draw_text(self.variant._world, self._numbers)

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from varengine.render.svg import draw_svg

        facts = self._past[-1].move._facts if self._past else None
        last = (facts.origin, *facts.stops, facts.target) if facts else ()
        world = self.variant._world
        return draw_svg(world, self._numbers, last=filter(None, last), check=self.is_check(), title=self.fen())


def _checked_depth(depth: int) -> int:
    if not 0 <= operator.index(depth) <= MAX_DEPTH:
        raise LimitError(Diagnostic("limit", f"the depth must be from 0 to {MAX_DEPTH}"))
    return depth


def _replayed(variant: Variant, fen: str, moves: list[str]) -> Board:
    board = variant.board(fen)
    for move in moves:
        board.push(move)
    return board
