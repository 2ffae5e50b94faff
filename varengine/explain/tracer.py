"""Asks the interpreter what play does not tell: a piece's moves anywhere, and which rule dropped which move."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from varengine.core.program import Program
from varengine.core.world import Reason
from varengine.game.driver import Driver
from varengine.game.move import Move
from varengine.interpreter.machine import Interpreter

# What happens inside these concerns other moves than the ones being judged, but for the last note of a failed test.
_QUESTIONS = (
    "screen",
    "verify",
    "is_safe",
    "own_allow",
    "allow",
    "preference",
    "merge",
    "make",
    "stopped",
    "frozen",
    "observes",
    "supposed_moves",
)


class Refusal(NamedTuple):
    """A move that a rule dropped. One that failed as it was being found has no record, and so no `move`."""

    reason: Reason | None  # None if it had a choice to make
    origin: int
    target: int
    move: Move | None = None
    chooser: Reason | None = None  # the effects that asked for the choice


class _Witness(Interpreter):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.refusals: list[Refusal] = []
        self._nesting = 0
        self._last: Refusal | None = None
        self._chooser: Reason | None = None
        self.listener = self._hear
        for name in _QUESTIONS:
            setattr(self, name, self._nested(getattr(self, name)))

    def _nested(self, question: Callable[..., int]) -> Callable[..., int]:
        def ask(*arguments: int) -> int:
            self._nesting += 1
            try:
                answer = question(*arguments)
            finally:
                self._nesting -= 1
            self._last = None if answer else self._last
            return answer

        return ask

    def _hear(self, reason: int, origin: int, target: int) -> None:
        found = self._program.world.reasons[reason]
        if found.key in ("then", "after", ""):
            self._chooser = found
            return
        self._last = Refusal(found, origin, target)
        if not self._nesting and found.key not in ("prefer", "most"):
            self.refusals.append(self._last)

    def move_at(self, m: int) -> Move:
        self.clean(m)
        return Move(self._program, array("i", self.array("moves")[m : m + self.stride]).tobytes())

    def drop(self, m: int) -> None:
        if not self._nesting:
            move = self.move_at(m)
            reason = self._last.reason if self._last else None
            self.refusals.append(Refusal(reason, move._facts.origin, move._facts.target, move, self._chooser))
        super().drop(m)


class Probe:
    """Every question takes a position, which need not be one that a FEN could give."""

    def __init__(self, program: Program) -> None:
        self.world, self._witness = program.world, _Witness(program)
        self._driver = Driver(program, self)

    def instance(self) -> Interpreter:
        return self._witness

    @contextmanager
    def _at(self, position: Sequence[int]) -> Iterator[_Witness]:
        with self._driver.seat(array("i", position).tobytes()):
            self._witness.reset()
            self._witness.refusals = []
            yield self._witness

    def judged(self, position: Sequence[int]) -> tuple[list[Move], list[Refusal]]:
        """The legal moves, and those that were dropped on the way."""
        with self._at(position) as machine:
            top = machine.legal(machine.stride)
            return list(map(machine.move_at, range(machine.stride, top, machine.stride))), machine.refusals

    def piece_moves(self, position: Sequence[int], cell: int, side: int) -> tuple[list[Move], list[Refusal]]:
        """The same for one piece, or for the hand if `cell` is 0, before the test of safety."""
        with self._at(position) as machine:
            top = machine.piece_moves(cell, side, machine.stride)
            return list(map(machine.move_at, range(machine.stride, top, machine.stride))), machine.refusals

    def loses_move(self, position: Sequence[int], cell: int, side: int, target: int) -> bool:
        """Whether a piece has a move of its own to a cell, but not once it has borrowed moves."""
        with self._at(position) as machine:
            found = []
            for generate in (machine.own_moves, machine.free_moves):
                records = range(machine.stride, generate(cell, side, machine.stride), machine.stride)
                found.append(any(machine.move_at(m)._facts.aim == target for m in records))
            return found == [True, False]

    def takes_unaided(self, position: Sequence[int], cell: int, target: int) -> bool:
        """Whether a piece could take on a cell by a move that it has not borrowed."""
        with self._at(position) as machine:
            return bool(machine.observes(cell, target, 0))

    def is_stopped(self, position: Sequence[int]) -> bool:
        with self._at(position) as machine:
            return bool(machine.stopped())

    def freezer(self, position: Sequence[int], cell: int) -> int:
        with self._at(position) as machine:
            return machine.frozen(cell)

    def after(self, position: Sequence[int], move: Move) -> list[int]:
        """The position once a move is made, legal or not, as the test of safety sees it."""
        with self._at(position) as machine:
            for index, value in enumerate(memoryview(move._facts.record).cast("i")):
                machine.moves[index] = value
            machine.make(0, position[self.world.turn])
            machine.settle(position[self.world.turn])
            return list(machine.array("pos"))

    def attackers(self, position: Sequence[int], target: int, us: int) -> list[int]:
        """The cells of the pieces that could take our piece on a cell."""
        with self._at(position) as machine:
            return [
                cell
                for cell in self.world.grid.cells
                if any(
                    machine.opposes(side, us)
                    and position[cell] & self.world.movable(side)
                    and machine.hits(cell, side, target)
                    for side in self.world.players
                )
            ]


def changed(position: Sequence[int], cells: Mapping[int, int]) -> list[int]:
    result = list(position)
    for cell, piece in cells.items():
        result[cell] = piece
    return result
