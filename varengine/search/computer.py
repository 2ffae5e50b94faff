"""The computer player.

Its module needs no Python. A host puts each position of the game in `pos` and calls `remember_position`, after
`forget_game`. It writes `SEED` and `NOISE` in `mind` and calls `begin_search`, which gives the number of legal moves.
Then it writes a `BUDGET` of nodes and calls `think` for as long as it likes, or until that gives 0. A call ends with
its budget or with a depth, and the next goes on from there. Record 0 of `moves` always holds the best move so far.
"""

import atexit
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from varengine.core.engine import Extension
from varengine.core.layout import MAX_DEPTH, MAX_MOVES, STEP, STOP
from varengine.diagnostics import Error
from varengine.game.board import Board
from varengine.game.driver import Driver, Seat
from varengine.game.move import Move
from varengine.game.variant import Variant
from varengine.runtime import line
from varengine.runtime.alphabeta import AlphaBeta
from varengine.runtime.appraisal import APPRAISAL_ARRAYS, MAX_SCORE, WIN
from varengine.runtime.hashing import hash_tables
from varengine.runtime.montecarlo import MONTE_CARLO_ARRAYS, MONTE_CARLO_TABLES, MonteCarlo
from varengine.runtime.ordering import ORDERING_ARRAYS
from varengine.search.limits import MEMORY, METHODS, Limits, check_memory
from varengine.search.study import Study

ENTRIES = ("forget_game", "remember_position", "begin_search", "think", "list_expected")
MAX_BUDGET = 1 << 30


@dataclass(frozen=True, slots=True)
class Choice:
    """The computer's `move`, and the `line` of play that it expects from there.

    With `alpha-beta`, `score` is the mover's lead in hundredths of the weakest piece. With `monte-carlo` it is the
    mover's prospects, from 0 to 1000. `ends_in` counts the single moves to a forced win, or to a loss if negative.
    """

    move: Move
    line: tuple[Move, ...]
    score: int
    ends_in: int | None
    depth: int
    nodes: int
    seconds: float
    method: str


def _identity(move: Move) -> object:
    """Two records of one move may differ in the rights that their pieces still carry."""
    return move._facts._replace(record=b"", mover=0), memoryview(move._facts.record).cast("i")[STEP]


@lru_cache(maxsize=8)
def _study(variant: Variant, engine: str) -> Study:
    return Study(variant)


class Computer:
    """A player of one game, which threads may share. Each search at work has `memory` megabytes of its own."""

    def __init__(self, variant: Variant, memory: int = MEMORY, method: str | None = None) -> None:
        check_memory(memory)
        if method not in (None, *METHODS):
            raise Error(f"no method of search is named `{method}`; there are {' and '.join(METHODS)}")
        self.variant, self.study = variant, _study(variant, variant.engine)
        self.method = method or self.study.method
        self.extension = self._extension(memory << 18)
        self.driver = Driver(variant._program, variant._backend(self.extension))
        self._remembered: WeakKeyDictionary[Seat, list[bytes]] = WeakKeyDictionary()

    def _extension(self, memory_size: int) -> Extension:
        world, study, rules = self.variant._world, self.study, self.variant._program.constants
        arrays = line.LINE_ARRAYS | APPRAISAL_ARRAYS | {"expected": (MAX_DEPTH + 1) * world.stride}
        arrays |= {"memory": memory_size}
        tables = hash_tables(len(world.blank), world.uncounted) | study.tables
        constants = study.constants | {"memory_size": memory_size}
        if self.method == "monte-carlo":
            constants["counts_material"] = int(study.counts_material)
            return Extension(MonteCarlo, ENTRIES, arrays | MONTE_CARLO_ARRAYS, tables | MONTE_CARLO_TABLES, constants)
        # Where a move can be forced on a side, or material is not the point, having to move may well be a burden.
        plain_turns = len(world.players) == len(study.teams) == 2 and not rules["finishes"] and not rules["preferences"]
        constants |= {"clock": world.clock, "may_rest": int(plain_turns and study.greed > 0 and world.has_check)}
        constants["makes_threats"] = int(len(study.teams) == 2 and study.greed > 0 and not world.royal_kinds)
        arrays |= ORDERING_ARRAYS | {"ranks": world.records + 1, "whims": MAX_MOVES}
        return Extension(AlphaBeta, ENTRIES, arrays, tables, constants)

    def set_up(self, seat: Seat, board: Board) -> None:
        """Tell a seat the positions of a game that it has not seen."""
        game, known = [*(past.position for past in board._past), board._position], self._remembered.pop(seat, [])
        if not known or known != game[: len(known)]:
            seat.instance.call("forget_game")
            known = []
        for position in game[len(known) :]:
            seat.position[:] = position
            seat.instance.call("remember_position")
        seat.position[:] = board._position
        self._remembered[seat] = game


@lru_cache(maxsize=4)
def _computer(variant: Variant, engine: str, memory: int, method: str | None) -> Computer:
    return Computer(variant, memory, method)


# Compiled modules must be freed while wasmtime is still there to do it.
atexit.register(_computer.cache_clear)
atexit.register(_study.cache_clear)


def computer_for(variant: Variant, memory: int = MEMORY, method: str | None = None) -> Computer:
    """The last few are kept, since it takes a moment to study a game and compile its search."""
    return _computer(variant, variant.engine, memory, method)


class Search:
    """One search for a move. `on_depth` hears of each depth that is finished, in the thread that searches."""

    def __init__(
        self, computer: Computer, board: Board, limits: Limits, on_depth: Callable[[Choice], None] | None = None
    ) -> None:
        if not board.legal_moves:
            raise Error(f"there is no move to choose: the game is over ({board.outcome()})")
        self._computer, self._board, self._limits, self._on_depth = computer, board, limits, on_depth
        self._lock = threading.Lock()
        self._seat: Seat | None = None
        self._stopped = False
        self._began, self._nodes = time.monotonic(), 0

    def run(self) -> Choice:
        """Search until a limit is met, `stop` is called, or Ctrl-C is pressed."""
        return self._computer.driver.in_parallel(lambda seat, _: self.run_in(seat), [None], 1, self._limits.time)[0]

    def stop(self) -> None:
        """Make `run` give its best move so far. Any thread may call it, at any time."""
        with self._lock:
            self._stopped = True
            if self._seat:
                self._seat.reg[STOP] = 1

    def run_in(self, seat: Seat) -> Choice:
        """Search in this thread, with one of the computer's seats."""
        self._computer.set_up(seat, self._board)
        with self._lock:
            self._seat = seat
        try:
            return self._deepen(seat)
        finally:
            with self._lock:
                self._seat = None
                if self._stopped:
                    seat.reg[STOP] = 0

    def _deepen(self, seat: Seat) -> Choice:
        limits, mind = self._limits, seat.instance.array("mind")
        mind[line.SEED], mind[line.NOISE] = limits.seed % (1 << 30), limits.noise
        given = b"".join(move._facts.record for move in self._board.legal_moves if move in limits.moves)
        size = 4 * self._board.variant._world.stride
        seat.moves[size : size + len(given)], mind[line.GIVEN] = given, len(given) // size
        only_move = seat.instance.call("begin_search") == 1
        most_nodes = limits.most_nodes or math.inf
        going = True
        while going and self._nodes < most_nodes and not (self._stopped or seat.reg[STOP]):
            mind[line.BUDGET], reached = int(min(most_nodes - self._nodes, MAX_BUDGET)), mind[line.REACHED]
            going = bool(seat.instance.call("think"))
            self._nodes += mind[line.NODES]
            if mind[line.REACHED] > reached:
                if self._on_depth:
                    self._on_depth(self._choice(seat))
                going = going and mind[line.REACHED] != limits.depth and not (only_move and not limits.depth)
        return self._choice(seat)

    def _choice(self, seat: Seat) -> Choice:
        variant, method, mind = self._board.variant, self._computer.method, seat.instance.array("mind")
        length, stride = seat.instance.call("list_expected"), variant._world.stride
        expected, turn, moves = seat.instance.array("expected"), self._board._now, list[Move]()
        for ply in range(length):
            turn = variant._driver.turn(turn.position, moves[-1]) if moves else turn
            wanted = Move(variant._program, expected[ply * stride : (ply + 1) * stride].tobytes())
            near = (move for move in turn.moves.values() if move.target == wanted.target)
            if not (found := next((move for move in near if _identity(move) == _identity(wanted)), None)):
                break
            moves.append(found)
        score = mind[line.SCORE]
        ends_in = None if abs(score) <= MAX_SCORE else WIN - score if score > 0 else -WIN - score
        seconds = time.monotonic() - self._began
        return Choice(moves[0], tuple(moves), score, ends_in, mind[line.REACHED], self._nodes, seconds, method)


def best(
    board: Board,
    *,
    time: float | None = None,
    depth: int | None = None,
    level: int | None = None,
    seed: int = 0,
    memory: int = MEMORY,
    method: str | None = None,
) -> Choice:
    """The computer's move. The search ends at the first limit that it meets, or after a second if it has none.

    `time` is in seconds, `level` is from 1 to 8, and `memory` is in megabytes. Without `time`, the same arguments
    give the same move. `method` is `alpha-beta` or `monte-carlo`, and follows from the rules unless it is given.
    Raises `varengine.Error` if there is no legal move.
    """
    limits = Limits(time, depth, level, seed).or_default()
    return Search(computer_for(board.variant, memory, method), board, limits).run()
