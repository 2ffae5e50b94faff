"""Moves positions in and out of an engine. A position here is the bytes of its integers."""

import math
import struct
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from varengine.core import layout
from varengine.core.engine import Aborted, Backend, Instance
from varengine.core.program import Program
from varengine.diagnostics import Diagnostic, LimitError
from varengine.game.move import Move, labelled
from varengine.runtime.session import BILLION

T = TypeVar("T")
R = TypeVar("R")

MAX_INTERNED = 200_000


class Turn(NamedTuple):
    """A position, tidied, with what the side to move can do."""

    position: bytes
    moves: dict[str, Move]
    check: bool


class Seat:
    """One engine instance, with views of its memory. Only one thread uses it at a time."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.reg = instance.array("reg")
        self.position = instance.array("pos").cast("B")
        self.moves = instance.array("moves").cast("B")

    def perft(self, position: bytes, depth: int) -> int:
        self.position[:] = position
        self.reg[layout.DEPTH] = depth
        self.instance.call("count_leaves")
        return self.reg[layout.BILLIONS] * BILLION + self.reg[layout.LEAVES]


class _Interned(dict[tuple[bytes], Move]):
    def __init__(self, program: Program) -> None:
        self.program = program

    def __missing__(self, record: tuple[bytes]) -> Move:
        if len(self) * len(record[0]) > 100 * MAX_INTERNED:
            self.clear()
        move = self[record] = Move(self.program, record[0])
        return move


class Driver:
    def __init__(self, program: Program, backend: Backend) -> None:
        self.program, self.backend = program, backend
        self._free: list[Seat] = [Seat(backend.instance())]
        self._size = 4 * program.world.stride
        self._records = struct.Struct(f"{self._size}s").iter_unpack
        self._move = _Interned(program).__getitem__

    def _take(self) -> Seat:
        try:
            return self._free.pop()
        except IndexError:
            return Seat(self.backend.instance())

    @contextmanager
    def seat(self, position: bytes) -> Iterator[Seat]:
        seat = self._take()
        seat.position[:] = position
        try:
            yield seat
        except Aborted:
            raise self._limit(seat) from None
        finally:
            self._free.append(seat)

    def _limit(self, seat: Seat) -> LimitError:
        cause, reason = layout.FAULTS[seat.reg[layout.FAULT]], self.program.world.reasons[seat.reg[layout.CULPRIT]]
        seat.reg[layout.FAULT] = 0
        message = f"{cause}, because of `{reason.name}`" if reason.name else cause
        return LimitError(Diagnostic("limit", message, reason.span))

    def turn(self, position: bytes, move: Move | None = None) -> Turn:
        """The turn in a position, or the one after a move. This is the hot path of play, hence no `seat`."""
        seat, size = self._take(), self._size
        try:
            seat.position[:] = position
            if move:
                seat.moves[:size] = move._facts.record
            top = seat.instance.call("play_move" if move else "list_moves")
            moves = list(map(self._move, self._records(seat.moves[size : 4 * top])))
            return Turn(bytes(seat.position), labelled(self.program, moves), bool(seat.reg[layout.IN_CHECK]))
        except Aborted:
            raise self._limit(seat) from None
        finally:
            self._free.append(seat)

    def settled(self, position: bytes) -> bytes:
        with self.seat(position) as seat:
            seat.instance.call("settle_position")
            return bytes(seat.position)

    def exposed(self, position: bytes) -> bool:
        with self.seat(position) as seat:
            return bool(seat.instance.call("find_exposed"))

    def ending(self, turn: Turn, repetitions: int, checking: int) -> tuple[int, int]:
        """One more than the index of the ending that applies, or 0; and one bit for each winner."""
        with self.seat(turn.position) as seat:
            seat.reg[layout.STUCK] = not turn.moves
            seat.reg[layout.REPETITIONS] = repetitions
            seat.reg[layout.CHECKING] = checking
            return seat.instance.call("find_ending"), seat.reg[layout.WINNERS]

    def in_parallel(
        self, job: Callable[[Seat, T], R], items: Sequence[T], threads: int = 1, seconds: float | None = None
    ) -> list[R]:
        """Run a long job for each item, in worker threads, since Ctrl-C cannot stop a compiled call.

        After `seconds` the `STOP` register is set. The jobs at work then wind up, and the rest find it set.
        """
        results: dict[int, R] = {}
        pending = list(enumerate(items))[::-1]
        errors: list[Exception] = []
        seats = [self._take() for _ in range(min(threads, len(items)))]
        deadline = math.inf if seconds is None else time.monotonic() + seconds

        def set_stop(value: int) -> None:
            for seat in seats:
                seat.reg[layout.STOP] = value

        def work(seat: Seat) -> None:
            while True:
                try:
                    index, item = pending.pop()
                except IndexError:
                    return
                try:
                    results[index] = job(seat, item)
                except Exception as error:
                    errors.append(self._limit(seat) if isinstance(error, Aborted) else error)
                    pending.clear()
                    set_stop(1)

        workers = [threading.Thread(target=work, args=(seat,), daemon=True) for seat in seats]
        try:
            for worker in workers:
                worker.start()
            for worker in workers:
                while worker.is_alive():
                    if (left := deadline - time.monotonic()) <= 0:
                        set_stop(1)
                    worker.join(left if 0 < left < 0.1 else 0.1)
        except BaseException:
            # These seats are not used again, so nothing waits for their workers.
            pending.clear()
            set_stop(1)
            raise
        set_stop(0)
        self._free += seats
        if errors:
            raise errors[0]
        return [results[index] for index in range(len(items))]

    def perft(self, positions: Sequence[bytes], depth: int, threads: int = 1) -> list[int]:
        return self.in_parallel(lambda seat, position: seat.perft(position, depth), positions, threads)
