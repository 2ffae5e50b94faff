"""Writes out `like` and `betza`, so that only primitives are left."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from varengine.definition.betza import betza_moves
from varengine.definition.files import MAX_INHERITANCE_DEPTH
from varengine.definition.model import PieceSpec, RuleSpec
from varengine.definition.moves import Betza, Like, overridden
from varengine.diagnostics import Report, Span, canonical, did_you_mean, fault
from varengine.primitives.base import Travel
from varengine.primitives.courses import CourseSpec
from varengine.primitives.heading import Headed
from varengine.storage import lookup
from varengine.syntax.nodes import Scalar

MAX_MOVES_OF_A_KIND = 256
MAX_LIKES = 2000


def _size(moves: Iterable[Travel]) -> int:
    """How many moves these are, with the later legs of each."""
    return sum(1 + _size(move.again.moves if move.again else ()) for move in moves)


class MoveWriter:
    """A `chain` is the pieces whose moves are being written, outermost first."""

    def __init__(
        self,
        pieces: dict[Scalar, PieceSpec],
        fetch: Callable[[Scalar], PieceSpec],
        in_library: Callable[[Span], bool],
        report: Report,
    ) -> None:
        self.known = {canonical(name.text): piece for name, piece in pieces.items()}
        self.fetch, self.in_library, self.report = fetch, in_library, report
        self.likes = 0
        self.sources: list[tuple[Scalar, PieceSpec]] = []  # each piece whose moves were written, as it was named

    def piece(self, name: Scalar, piece: PieceSpec) -> PieceSpec:
        self.sources.append((piece.use or name, piece))
        return replace(piece, moves=self._of_piece(piece, (canonical(name.text),)), like=(), betza=None, course=())

    def rule(self, rule: RuleSpec) -> RuleSpec:
        return replace(rule, give=self._of_moves(rule.give, ()))

    def _of_piece(self, piece: PieceSpec, chain: tuple[str, ...]) -> tuple[Travel, ...]:
        moves = list(piece.moves)
        if piece.like:
            moves.append(Like(span=piece.where("like"), like=piece.like))
        if piece.betza:
            moves.append(Betza(span=piece.where("betza"), betza=piece.betza))
        if piece.course:
            place = {"course": piece.where("course")}
            moves = [
                replace(move, course=piece.course, places=move.places | place)
                if isinstance(move, Headed) and not move.course
                else move
                for move in moves
            ]
        written = self._of_moves(moves, chain)
        return piece.rotate.applied(written) if piece.rotate else written

    def _of_moves(self, moves: Iterable[Travel], chain: tuple[str, ...]) -> tuple[Travel, ...]:
        found: list[Travel] = []
        size = 0
        for move in moves:
            with self.report.catching():
                more = self._of_move(move, chain)
                if (size := size + _size(more)) > MAX_MOVES_OF_A_KIND:
                    raise fault("limit", f"a piece may have at most {MAX_MOVES_OF_A_KIND} moves", move.span)
                found += more
        return tuple(found)

    def _of_move(self, move: Travel, chain: tuple[str, ...]) -> tuple[Travel, ...]:
        if move.again and move.again.moves:
            move = replace(move, again=replace(move.again, moves=self._of_moves(move.again.moves, chain)))
        if isinstance(move, Headed) and any(part.like for part in move.course):
            move = replace(move, course=tuple(found for part in move.course for found in self._of_course(part, chain)))
        if isinstance(move, Betza):
            self.sources.append((Scalar("betza", move.span), PieceSpec(span=move.span, boards=("squares", "cubes"))))
            return overridden(betza_moves(move, self.report), move)
        if isinstance(move, Like):
            return overridden(tuple(found for name in move.like for found in self._of_name(name, chain)), move)
        return (move,)

    def _of_course(self, part: CourseSpec, chain: tuple[str, ...]) -> tuple[CourseSpec, ...]:
        if not part.like:
            return (part,)
        for move in self._of_name(part.like, chain):
            if isinstance(move, Headed) and move.course:
                return move.course
        raise fault("bad-course", f"`{part.like.text}` has no course", part.like.span)

    def _of_name(self, name: Scalar, chain: tuple[str, ...]) -> tuple[Travel, ...]:
        word = canonical(name.text)
        self.likes += 1
        if len(chain) > MAX_INHERITANCE_DEPTH or self.likes > MAX_LIKES:
            raise fault("limit", "pieces are `like` each other too deeply", name.span)
        # A library piece means other library pieces, whatever the game calls its own.
        if word in self.known and word not in chain and not self.in_library(name.span):
            return tuple(move for move in self._of_piece(self.known[word], (*chain, word)) if move.lendable)
        if lookup.PIECES.shipped(word) or Path(name.text).suffix in lookup.SUFFIXES:
            self.sources.append((name, piece := self.fetch(name)))
            return self._of_piece(piece, (*chain, word))
        if word in chain:
            raise fault("circular", f"`{name.text}` is like itself", name.span)
        hint = did_you_mean(word, [*self.known, *lookup.PIECES.files()], list_up_to=0)
        raise fault("unknown-piece", f"no piece is named `{name.text}`", name.span, hint)
