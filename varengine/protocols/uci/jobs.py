"""The work of a `go` command. One thread calls `run`, while another may call the rest."""

import math
import random
import threading
import time
from collections.abc import Callable
from typing import Protocol

from varengine.core.limits import MAX_DEPTH
from varengine.diagnostics import Error
from varengine.game.access import loaded_of, position_after, side_to_move, world_of
from varengine.game.board import Board
from varengine.game.driver import perft_in
from varengine.game.engines import Instance
from varengine.game.move import Move
from varengine.protocols.uci import answers
from varengine.protocols.uci.options import Options
from varengine.protocols.uci.orders import Order
from varengine.protocols.uci.output import Output
from varengine.runtime.session import Session
from varengine.search.computer import Choice, Computer, Search
from varengine.search.evaluation import team_numbers
from varengine.search.limits import Limits

MIN_SECONDS = 0.005  # so that even the last moments of a clock buy a look at each move
BEYOND_MATE = 6  # the plies by which `go mate` looks further, since the search puts unlikely moves off


class Job(Protocol):
    @property
    def endless(self) -> bool:
        """Whether it needs a command to end."""

    def run(self) -> str:
        """Work, and give the last line of the answer."""

    def stop(self) -> None: ...

    def ponderhit(self) -> None: ...


class Thinking:
    """`began` is when the order arrived, since the clock has run from then."""

    def __init__(
        self, computer: Computer, board: Board, order: Order, options: Options, output: Output, began: float
    ) -> None:
        self._board, self._order, self._output = board, order, output
        self._clock = "wb"[team_numbers(world_of(board.variant))[side_to_move(board)] % 2]
        self._overhead = options.overhead
        self._search = Search(computer, board, self._limits(options), self._hear) if board.legal_moves else None
        self._last: Choice | None = None
        self._soft_deadline = math.inf
        self._timer: threading.Timer | None = None
        self._pondering, self._stopped = order.ponder, False
        self._may_answer = threading.Event()
        if not order.ponder:
            self._start_clock(began)

    def _limits(self, options: Options) -> Limits:
        """A depth keeps the search going where there is only one move, which on the clock is played at once."""
        numbers, depths = self._order.numbers, [] if self._order.on_the_clock else [MAX_DEPTH]
        if "depth" in numbers:
            depths.append(numbers["depth"])
        if "mate" in numbers:
            depths.append(numbers["mate"] * len(self._board.variant.players) + BEYOND_MATE)
        return Limits(
            depth=max(1, min(MAX_DEPTH, *depths)) if depths else None,
            level=options.level,
            seed=random.getrandbits(30) if options.level else 0,
            nodes=max(1, numbers["nodes"]) if "nodes" in numbers else None,
            moves=frozenset(map(self._board.parse_move, self._order.moves)),
        )

    def _start_clock(self, began: float) -> None:
        now = time.monotonic()
        soft, hard = self._order.allowance(self._clock, self._overhead, 1000 * (now - began))
        self._soft_deadline = now + soft
        if self._search and hard < threading.TIMEOUT_MAX:
            self._timer = threading.Timer(max(hard, MIN_SECONDS), self._search.stop)
            self._timer.daemon = True
            self._timer.start()
        if not self._order.infinite:
            self._may_answer.set()

    def _hear(self, choice: Choice) -> None:
        self._last = choice
        self._output.say(answers.info_line(choice, self._board))
        mates = 0 < (answers.moves_to_end(choice, self._board) or 0) <= self._order.numbers.get("mate", 0)
        if self._search and (mates or time.monotonic() >= self._soft_deadline):
            self._search.stop()

    @property
    def endless(self) -> bool:
        return not self._stopped and (self._pondering or not self._order.has_an_end)

    def run(self) -> str:
        try:
            if not self._search:
                self._output.say(answers.info_at_the_end(self._board))
            elif (choice := self._search.run()).nodes != (self._last and self._last.nodes):
                self._hear(choice)
        except Error as error:
            self._output.complain(error)
        self._may_answer.wait()
        if self._timer:
            self._timer.cancel()
        return answers.bestmove_line(self._last)

    def stop(self) -> None:
        self._stopped = True
        if self._search:
            self._search.stop()
        self._may_answer.set()

    def ponderhit(self) -> None:
        if self._pondering:
            self._pondering = False
            self._start_clock(time.monotonic())


class Counting:
    """`go perft`. Only whole counts are printed, so one that is stopped has no total."""

    endless = False

    def __init__(self, board: Board, depth: int, threads: int, say: Callable[[str], None]) -> None:
        if depth > MAX_DEPTH:
            raise Error(f"the depth of `go perft` must be from 0 to {MAX_DEPTH}")
        self._board, self._depth, self._threads, self._say = board, depth, threads, say
        self._lock = threading.Lock()
        self._instances: set[Instance[Session]] = set()
        self._stopped = False

    def _leaves(self, instance: Instance[Session], move: Move) -> int:
        if self._depth == 1:
            return 1
        return perft_in(instance, position_after(self._board, move), self._depth - 1)

    def _count(self, instance: Instance[Session], move: Move) -> int:
        with self._lock:
            if self._stopped:
                return 0
            self._instances.add(instance)
        try:
            leaves = self._leaves(instance, move)
        finally:
            with self._lock:
                self._instances.remove(instance)
        if not instance.limits.stop:
            self._say(f"{move}: {leaves}")
        return leaves

    def run(self) -> str:
        moves = list(self._board.legal_moves) if self._depth else []
        total = sum(loaded_of(self._board.variant).driver.pool.in_parallel(self._count, moves, self._threads))
        if self._stopped:
            return "info string perft was stopped, so there is no total"
        return f"\nNodes searched: {total if self._depth else 1}\n"

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for instance in self._instances:
                instance.limits.stop = 1

    def ponderhit(self) -> None:
        pass
