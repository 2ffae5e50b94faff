"""Runs the entries of a file's `tests`."""

import re
from collections.abc import Iterable, Iterator

from varengine.definition.model import TestSpec
from varengine.diagnostics import (
    AmbiguousMove,
    FenError,
    IllegalMove,
    LimitError,
    NotationError,
    Report,
    Span,
    VariantError,
    fault,
)
from varengine.game.access import world_of
from varengine.game.board import Board, Variant
from varengine.game.move import Move
from varengine.notation.fen import parse_fen
from varengine.notation.placement import read_placement, write_placement
from varengine.syntax.nodes import Scalar

MAX_LISTED = 40


def run_test(variant: Variant, test: TestSpec, report: Report) -> None:
    """Report each claim of the test that does not hold."""
    try:
        with report.catching():
            _TestRunner(variant, test, report).check()
    except LimitError as error:
        found = error.diagnostic
        related = ((test.span, "in this test"),) if found.span else ()
        report.error(found.code, found.message, found.span or test.span, related=related)


def _words(texts: Iterable[Scalar]) -> Iterator[Scalar]:
    """The moves or cells in some texts, without move numbers and commas."""
    for text in texts:
        for found in re.finditer(r"(?:[0-9]+\.+\s*)?(\S*[^\s,])", text.text):
            yield Scalar(found[1], text.locate(*found.span(1)))


def _listed(words: Iterable[str]) -> str:
    found = sorted(words)
    shown = [*found[:MAX_LISTED], "..."] if len(found) > MAX_LISTED else found
    return f"[{', '.join(shown)}]"


class _TestRunner:
    def __init__(self, variant: Variant, test: TestSpec, report: Report) -> None:
        self.test, self.report, self.world = test, report, world_of(variant)
        self.title = f"the test `{test.name.text[:80]}`" if test.name else "this test"
        try:
            self.board: Board = variant.board(test.fen.text if test.fen else None)
        except FenError as error:
            raise self.bad_fen(test.fen, error) from None

    def bad_fen(self, text: Scalar | None, error: FenError) -> VariantError:
        assert text  # Loading has already checked the start position.
        span = text.span if error.at is None else text.locate(error.at, error.at + 1)
        return fault("bad-test", f"{self.title} has a wrong position: {error}", span)

    def failure(self, expected: str, found: object, span: Span, hint: str = "") -> VariantError:
        return fault("test-failed", f"{self.title} expected {expected}, but found {found}", span, hint)

    def find_move(self, word: Scalar) -> Move | None:
        """The legal move that a word names, if any."""
        try:
            return self.board.parse_move(word.text)
        except IllegalMove:
            return None
        except (NotationError, AmbiguousMove) as error:
            raise fault("bad-test", str(error), word.span) from None

    def require_legal(self, word: Scalar) -> Move:
        if move := self.find_move(word):
            return move
        moves = _listed(map(self.board.san, self.board.legal_moves))
        raise self.failure(f"`{word.text}` to be legal", f"only {moves}", word.span, f"in {self.board.fen()}")

    def cell(self, word: Scalar) -> str:
        if (name := word.text.strip().lower()) not in self.world.grid.by_name:
            raise fault("bad-test", f"`{word.text[:40]}` is no cell of this board", word.span)
        return self.world.grid.names[self.world.grid.by_name[name]]

    def cells(self, word: Scalar) -> list[str]:
        """One cell, or a rectangle such as `a2-a8`."""
        grid = self.world.grid
        corners = list(map(grid.coordinates, word.text.lower().split("-")))
        if len(corners) == 2 and None not in corners:
            return [grid.names[cell] for cell in grid.box(*filter(None, corners))]
        return [self.cell(word)]

    def expect_equal(self, key: str, expected: object, found: object) -> None:
        if expected is not None and expected != found:
            self.report.extend(self.failure(f"`{key}` to be {expected}", found, self.test.where(key)).diagnostics)

    def expect_same_set(self, key: str, expected: set[str], found: set[str]) -> None:
        if expected != found:
            differences = (("missing", expected - found), ("not expected", found - expected))
            hint = "; ".join(f"{label}: {_listed(words)}" for label, words in differences if words)
            raise self.failure(f"`{key}` to be {_listed(expected)}", _listed(found), self.test.where(key), hint)

    def check(self) -> None:
        test, board = self.test, self.board
        for word in _words(test.play):
            board.push(self.require_legal(word))
        origin = self.cell(test.from_) if test.from_ else None
        if test.from_ and origin and not board.piece_at(origin):
            raise fault("bad-test", f"no piece stands on {origin}", test.from_.span, f"in {board.fen()}")
        moves = [move for move in board.legal_moves if not origin or move.origin == origin]
        self.check_moves(moves)
        self.expect_equal("count", test.count, len(moves))
        if test.check_ is not None:
            self.expect_equal("check", str(test.check_).lower(), str(board.is_check()).lower())
        if test.result:
            self.expect_equal("result", test.result.text.replace("½", "1/2").replace(" ", ""), board.result())
        if test.board:
            self.check_board(test.board)
        for depth, expected in enumerate(test.perft, 1):
            if (found := board.perft(depth)) != expected:
                raise self.failure(f"a count of {expected} at depth {depth}", found, test.where("perft"))

    def check_moves(self, moves: list[Move]) -> None:
        test, san = self.test, self.board.san
        for key, cells, found in (
            ("reaches", test.reaches, {move.target for move in moves if move.target}),
            ("captures", test.captures, {cell for move in moves for cell in move.victims}),
        ):
            with self.report.catching():
                if cells is not None:
                    self.expect_same_set(key, {name for word in _words(cells) for name in self.cells(word)}, found)
        with self.report.catching():
            if test.legal is not None:
                named = {san(move) if (move := self.find_move(word)) else word.text for word in _words(test.legal)}
                self.expect_same_set("legal", named, set(map(san, moves)))
        for word in _words(test.includes):
            with self.report.catching():
                self.require_legal(word)
        for word in _words(test.excludes):
            with self.report.catching():
                if move := self.find_move(word):
                    raise self.failure(f"`{word.text}` to be illegal", f"the legal move {san(move)}", word.span)

    def check_board(self, text: Scalar) -> None:
        """Both boards are compared as the engine spells them, since a FEN has several spellings."""
        expected, found = text.text.strip(), self.board.fen().split()[0]
        if expected == found:
            return
        normalised = []
        for fen in (expected, found):
            position = list(self.world.blank)
            try:
                read_placement(self.world, parse_fen(fen), position)
            except FenError as error:
                raise self.bad_fen(text, error) from None
            normalised.append(write_placement(self.world, position))
        if normalised[0] != normalised[1]:
            self.expect_equal("board", expected, found)
