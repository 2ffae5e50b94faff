"""Finds every solution of a problem."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial

from varengine.diagnostics import Error
from varengine.game.access import loaded_of, position_of, side_to_move, slots_of
from varengine.game.board import Board
from varengine.game.engines import EnginePool, Instance, backend
from varengine.game.loaded import LoadedGame
from varengine.problems.driver import GoodMove, OutOfTime, SolverDriver, too_deep
from varengine.problems.play import GoalPlay, Play
from varengine.problems.proof_games import ProofGamePlay
from varengine.problems.retractors import Opening, openings
from varengine.problems.solver import MAX_SOLVER_PLIES, Solver
from varengine.problems.stipulation import Stipulation, parse_stipulation
from varengine.problems.variations import Branch, Variations
from varengine.runtime.engine import Engine

MEGABYTE = 1 << 20
DEFAULT_MEMORY, MAX_MEMORY = 128, 2048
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
    memory: int = DEFAULT_MEMORY,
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
    loaded, half = loaded_of(variant), int(memory * MEGABYTE) // 2
    if asked.proof:
        instantiate = _backend(loaded, half, lambda engine: ProofGamePlay(engine, slots_of(board)))
    else:
        instantiate = _goal_backend(loaded, half)

    def job(instance: Instance[Solver], _: None) -> Solutions:
        solver = SolverDriver(instance, asked)
        starts = [Opening(variant.board())] if asked.proof else openings(board, solver, a_posteriori=a_posteriori)
        lister = _SolutionLister(solver, half)
        return lister.run(iter(starts), variations=variations, remark=_remark_on_turn(board, asked))

    return EnginePool(loaded.game, instantiate).in_parallel(job, [None], seconds=time)[0]


def _remark_on_turn(board: Board, asked: Stipulation) -> str:
    """A diagram does not say who moves, and by custom the second side starts a helpmate and the first the rest."""
    players = board.variant.players
    if len(players) != 2 or asked.proof or asked.retractions:
        return ""
    usual = players[1] if asked.helped and asked.starter_is_mated else players[0]
    return f" The position has {board.turn} to start; by custom it is {usual}." if board.turn != usual else ""


def _backend(loaded: LoadedGame, table_bytes: int, play: Callable[[Engine], Play]) -> Callable[[], Solver]:
    def solver(engine: Engine) -> Solver:
        return Solver(engine, play(engine), table_bytes, pruning=loaded.recipe.shortcuts)

    return backend(loaded.game, loaded.recipe, solver)


@lru_cache(maxsize=4)
def _goal_backend(loaded: LoadedGame, table_bytes: int) -> Callable[[], Solver]:
    """It does not depend on the diagram, so the last few are kept."""
    return _backend(loaded, table_bytes, partial(GoalPlay, pruning=loaded.recipe.shortcuts))


class _OutOfMemory(Exception):
    """The solutions have filled their half of the memory."""


@dataclass(slots=True)
class _Found:
    length: int
    text: str
    last: GoodMove | None  # of a key


class _SolutionLister:
    def __init__(self, solver: SolverDriver, room: int) -> None:
        self.solver, self.room = solver, room
        self.asked: Stipulation = solver.stipulation
        self.found: dict[str, _Found] = {}

    def run(self, starts: Iterator[Opening], *, variations: bool, remark: str) -> Solutions:
        """`remark` follows a finding that there is no solution."""
        asked, lack = self.asked, ""
        try:
            for start in starts:
                self._solve(start)
        except OutOfTime:
            lack = "time"
        except _OutOfMemory:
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
            count = f"{len(lines):,} {'solutions' if len(lines) > 1 else 'solution'}{fewer}."
            notes.append(count if lines else f"No solution.{remark}")
        return Solutions(full, short, not lack, "\n".join([*texts, *notes]))

    def _solve(self, start: Opening) -> None:
        self.solver.begin(start.board)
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
            raise _OutOfMemory

    def _lines(
        self, board: Board, left: int, number: int, mover: int | None, ply: int
    ) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], GoodMove]]:
        """Whole lines of help play, or first turns of forced play: in coordinates, in words, and the last move."""
        if ply == MAX_SOLVER_PLIES:
            raise too_deep()
        solver, side = self.solver, side_to_move(board)
        numbered = side == solver.starting_side and (side != mover or self.asked.series)
        for reply in solver.good_moves(board, left):
            move, word = reply.move.uci(), (f"{number}." if numbered else "") + solver.san(board, reply)
            if reply.done or not (self.asked.helped or side_to_move(reply.board) == side):
                yield (move,), (word,), reply
                continue
            for moves, words, last in self._lines(reply.board, reply.left, number + numbered, side, ply + 1):
                yield (move, *moves), (word, *words), last

    def _add_variations(self) -> bool:
        with suppress(OutOfTime, _OutOfMemory):
            for found in self.found.values():
                assert found.last
                sequel = Variations(self.solver).after(found.last, 1, self.solver.starting_side)
                text = "\n".join(Branch("", (found.text,), sequel).lines())
                self._spend(COPIES * len(text))
                found.text = text
            return True
        return False


def _weight(board: Board) -> int:
    return len(position_of(board)) + 50 * len(board.legal_moves)
