"""Follows lines that bend on the board, and that wrap or reflect at its edges."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from varengine.geometry.edges import Edges, carry
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, add, scale

MAX_FORKS = 4096
MAX_FORKED_STEPS = 100_000


class TooManyForks(Exception):
    """One origin and heading give more than `MAX_FORKS` lines, or `MAX_FORKED_STEPS` steps in all."""


class Bend(Protocol):
    def suits(self, heading: Vector) -> bool:
        """Whether it applies to a line that sets out this way."""

    def __call__(self, origin: int, cell: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        """Each next jump from a cell, with the heading after it and the turns that it makes. Several fork the line."""


class Bending(NamedTuple):
    """One way for a line to run between the edges."""

    part: int
    bend: Bend | None  # None runs straight
    free: bool = False  # it may turn into headings that the move does not have


STRAIGHT = Bending(0, None)


class Place(NamedTuple):
    cell: int
    heading: Vector
    spent: tuple[int, ...]  # the turns made so far, by part


@dataclass
class Course:
    """Its parts are rules for edges and bends, each with a limit on its turns. A line follows one bend throughout."""

    grid: Grid
    limits: list[int | None] = field(default_factory=list)
    edges: Edges = field(default_factory=dict)
    bendings: list[Bending] = field(default_factory=list)
    inclusive: bool = False  # lines that a bend suits also run straight
    laps: int = 1  # how often a line may run round a loop; with 2 it passes its origin, and may bounce straight back
    crosses: bool = True  # a line may cross itself

    def start(self, cell: int, heading: Vector) -> Place:
        return Place(cell, heading, (0,) * len(self.limits))

    def choices(self, heading: Vector) -> list[Bending]:
        """The ways to run of a line that sets out with a heading."""
        suited = [each for each in self.bendings if each.bend and each.bend.suits(heading)]
        return [STRAIGHT] * (self.inclusive or not suited) + suited

    def behind(self, origin: int, heading: Vector, bending: Bending) -> int:
        """The cell from which the course would lead to a line's origin."""
        back = self.start(origin, scale(heading, -1))
        return next((place.cell for place in self.onward(origin, back, 1, bending, None)), 0)

    def onward(
        self, origin: int, place: Place, length: int, bending: Bending, headings: Container[Vector] | None
    ) -> Iterator[Place]:
        """The places one jump on. Mirrors and refractions turn a line only into one of `headings`."""
        bend, cell = bending.bend, place.cell
        for jump, bent, turns in bend(origin, cell, place.heading, length) if bend else [(place.heading,) * 2 + (0,)]:
            target, heading, used = carry(self.grid, self.edges, cell, jump, bent)
            if not target or (heading != bent and self.laps == 1 and self._retraces(cell, bent, target, heading)):
                continue
            if heading != place.heading and not (bending.free or headings is None or heading in headings):
                continue
            spent = place.spent
            if turns or used:
                spent = tuple(n + (part in used) + turns * (part == bending.part) for part, n in enumerate(spent))
                if any(limit is not None and n > limit for n, limit in zip(spent, self.limits, strict=True)):
                    continue
            yield Place(target, heading, spent)

    def _retraces(self, cell: int, before: Vector, target: int, after: Vector) -> bool:
        """Whether a mirror only sends a line back the way that it came."""
        points = self.grid.points
        returns = target == cell or points[target] == add(points[cell], after)
        return after == scale(before, -1) and (returns or before.count(0) == 2)

    def runs(
        self, origin: int, start: Place, most: int, bending: Bending, headings: Container[Vector]
    ) -> Iterator[tuple[list[Place], int]]:
        """Each longest run of at most `most` jumps, with the cell that would come next. A run that loops ends."""
        state: Callable[[Place], object] = (lambda place: place[:2]) if self.crosses else (lambda place: place.cell)
        run: list[Place] = []
        seen: Counter[object] = Counter()
        pending, ended, steps = [(0, start)], 0, 0
        while pending:
            length, place = pending.pop()
            if length:
                while len(run) >= length:
                    seen[state(run.pop())] -= 1
                run.append(place)
                seen[state(place)] += 1
            following = list(dict.fromkeys(self.onward(origin, place, length, bending, headings)))
            onward = [
                (length + 1, each)
                for each in reversed(following)
                if length < most and seen[state(each)] < self.laps and (each.cell != origin or self.laps > 1)
            ]
            pending += onward
            if length and not onward:
                ended, steps = ended + 1, steps + length
                if ended > MAX_FORKS or steps > MAX_FORKED_STEPS:
                    raise TooManyForks
                yield list(run), following[0].cell if following else 0
