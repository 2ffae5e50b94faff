"""Finds every solution of a problem."""

import atexit
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from varengine.core.engine import Backend
from varengine.diagnostics import Error
from varengine.game.board import Board
from varengine.game.driver import Driver, Seat
from varengine.game.variant import Variant
from varengine.problems.oracle import Oracle, OutOfTime, Reply, side_of, too_deep
from varengine.problems.proofs import prover
from varengine.problems.retractors import Opening, openings
from varengine.problems.stipulation import Stipulation, parse_stipulation
from varengine.problems.tables import solver
from varengine.problems.variations import Branch, Variations
from varengine.runtime.solving import MAX_PLIES

MEGABYTE = 1 << 20
USUAL_MEMORY, MAX_MEMORY = 128, 2048
# What keeping a solution costs beyond its characters, and how many copies of those are made on the way to the screen.
SOLUTION_BYTES, COPIES = 400, 4


@dataclass(frozen=True)
class Solutions:
    """What `solve` found. `str()` gives it as problemists write it.

    `solutions` has the keys or the whole lines, in coordinates and sorted. `short` has the solutions in fewer moves,
    which are cooks. Unless `complete`, the search ran out of time or memory, and there may be more of both.
    """

    solutions: list[str]
    short: list[str]
    complete: bool
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def solve(
    board: Board,
    stipulation: str,
    *,
    time: float | None = None,
    memory: int = USUAL_MEMORY,
    a_posteriori: bool = False,
    variations: bool = True,
) -> Solutions:
    """Find all solutions of a stipulation such as `#2`, `h#3` or `ser-h#5`. The side to move starts.

    `time` is in seconds. `memory` caps the search's table and the solutions kept, in megabytes. With `a_posteriori`,
    castling and en passant count only if retracted moves establish them. Without `variations`, the text has keys only.
    Raises `Error` for an unknown stipulation. Ctrl-C stops it.
    """
    variant = board.variant
    asked = parse_stipulation(stipulation, len(variant.players))
    if time is not None and not time > 0:
        raise Error("the time must be more than 0 seconds")
    if not 1 <= memory <= MAX_MEMORY:
        raise Error(f"the memory must be from 1 to {MAX_MEMORY} megabytes")
    half, pruning = int(memory * MEGABYTE) // 2, variant._recipe.shortcuts
    if asked.proof:
        backend = variant._backend(prover(board, solver(variant._program, half, pruning=pruning)))
    else:
        backend = _backend(variant, variant._program, half)

    def job(seat: Seat, _: None) -> Solutions:
        oracle = Oracle(seat, asked)
        starts = [Opening(variant.board())] if asked.proof else openings(board, oracle, a_posteriori=a_posteriori)
        return _Search(oracle, half).run(iter(starts), variations=variations, doubt=_doubt(board, asked))

    return Driver(variant._program, backend).in_parallel(job, [None], seconds=time)[0]


def _doubt(board: Board, asked: Stipulation) -> str:
    """A diagram does not say who moves, and by custom the second side starts a helpmate and the first the rest."""
    players = board.variant.players
    if len(players) != 2 or asked.proof or asked.retractions:
        return ""
    usual = players[asked.helped and asked.suffered]
    return f" The position has {board.turn} to start; by custom it is {usual}." if board.turn != usual else ""


@lru_cache(maxsize=4)
def _backend(variant: Variant, build: object, table_bytes: int) -> Backend:
    """Variants are equal whatever their engine, so `build` tells them apart."""
    return variant._backend(solver(variant._program, table_bytes, pruning=variant._recipe.shortcuts))


# Compiled modules must go while wasmtime is still loaded.
atexit.register(_backend.cache_clear)


class _OutOfRoom(Exception):
    """The solutions have filled their half of the memory."""


@dataclass(slots=True)
class _Found:
    length: int
    text: str
    last: Reply | None  # of a key


class _Search:
    def __init__(self, oracle: Oracle, room: int) -> None:
        self.oracle, self.room = oracle, room
        self.asked: Stipulation = oracle.stipulation
        self.found: dict[str, _Found] = {}

    def run(self, starts: Iterator[Opening], *, variations: bool, doubt: str) -> Solutions:
        """`doubt` follows a finding that there is no solution."""
        asked, lack = self.asked, ""
        try:
            for start in starts:
                self._solve(start)
        except OutOfTime:
            lack = "time"
        except _OutOfRoom:
            lack = "memory"
        notes = [f"Incomplete: the search ran out of {lack}, so some solutions may be missing."] if lack else []
        if variations and not lack and not asked.helped and not self._add_variations():
            notes.append("Some variations are left out for lack of time or memory. Every key is listed.")
        lines = sorted(self.found)
        short = [line for line in lines if self.found[line].length < asked.length]
        full = [line for line in lines if self.found[line].length == asked.length or not asked.helped]
        texts = [self.found[line].text for line in lines if self.found[line].length == asked.length]
        if short:
            texts += ["In fewer moves:", *(self.found[line].text for line in short)]
        if not lack:
            fewer = f", {len(short):,} in fewer moves" if short else ""
            count = f"{len(lines):,} solution{'s' * (len(lines) > 1)}{fewer}."
            notes.append(count if lines else f"No solution.{doubt}")
        return Solutions(full, short, not lack, "\n".join([*texts, *notes]))

    def _solve(self, start: Opening) -> None:
        self.oracle.begin(start.board)
        length, step = self.asked.length, len(start.board.variant.players) if self.asked.proof else 1
        for left in range((length - 1) % step + 1, length + 1, step):
            for moves, words, last in self._lines(start.board, left, 1, None, 0):
                line, text = " ".join([*start.moves, *moves]), start.text + " ".join(words)
                if line not in self.found:
                    kept = None if self.asked.helped else last
                    self._spend(SOLUTION_BYTES + COPIES * len(line + text) + (_weight(kept.board) if kept else 0))
                    self.found[line] = _Found(left, text if self.asked.helped else text + "!", kept)

    def _spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise _OutOfRoom

    def _lines(
        self, board: Board, left: int, number: int, mover: int | None, ply: int
    ) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], Reply]]:
        """Whole lines of help play, or first turns of forced play: in coordinates, in words, and the last move."""
        if ply == MAX_PLIES:
            raise too_deep()
        oracle, side = self.oracle, side_of(board)
        numbered = side == oracle.hero and (side != mover or self.asked.series)
        for reply in oracle.good(board, left):
            move, word = reply.move.uci(), f"{number}." * numbered + oracle.written(board, reply)
            if reply.done or not (self.asked.helped or side_of(reply.board) == side):
                yield (move,), (word,), reply
                continue
            for moves, words, last in self._lines(reply.board, reply.left, number + numbered, side, ply + 1):
                yield (move, *moves), (word, *words), last

    def _add_variations(self) -> bool:
        with suppress(OutOfTime, _OutOfRoom):
            for found in self.found.values():
                assert found.last
                sequel = Variations(self.oracle).after(found.last, 1, self.oracle.hero)
                text = "\n".join(Branch("", (found.text,), sequel).lines())
                self._spend(COPIES * len(text))
                found.text = text
            return True
        return False


def _weight(board: Board) -> int:
    return len(board._position) + 50 * len(board.legal_moves)
