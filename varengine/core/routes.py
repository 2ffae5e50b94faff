"""Lines of travel as flat tables. A *node* is one step of one line, and a move remembers the node where it ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain, repeat
from operator import attrgetter

from varengine.core.tree import FALSE, TRUE, Expr, load
from varengine.geometry.lattice import ZERO, pack
from varengine.geometry.lines import Line, LineStep

MAX_LINE_STEPS = 3_000_000
STEP_TABLES = {f"step_{field}": field for field in LineStep._fields}
LINE_TABLES = ("step_start", "step_end", "step_behind")


@dataclass(eq=False)
class Route:
    """The lines of one way of travelling, by frame and origin. A frame is a side.

    If it goes by a piece's facing, the lines from an origin are those of every facing in a row.
    """

    lines: list[list[list[Line]]]
    starts: list[int]  # the first node for each frame, origin and facing, then the end of the last
    table: str
    facings: int = 1

    def _index(self, frame: int, origin: int) -> int:
        return (frame * len(self.lines[0]) + origin) * self.facings

    def bounds(self, frame: Expr, origin: Expr, facing: Expr = FALSE) -> tuple[Expr, Expr]:
        """The first node from an origin, and the end of its nodes."""
        index = origin if len(self.lines) == 1 else frame * len(self.lines[0]) + origin
        if self.facings > 1:
            index = index * self.facings + facing
        return load(self.table, index), load(self.table, index + 1)

    def numbered(self, frame: int, origin: int, facing: int | None = None) -> Iterator[tuple[int, Line]]:
        """Each line from an origin, with its first node: for one facing, or for all."""
        frame %= len(self.lines)
        step = self.starts[index := self._index(frame, origin)]
        for line in self.lines[frame][origin]:
            if (
                facing is None
                or self.facings == 1
                or self.starts[index + facing] <= step < self.starts[index + facing + 1]
            ):
                yield step, line
            step += len(line.steps)

    def every_line(self) -> Iterator[Line]:
        return (line for frame in self.lines for lines in frame for line in lines)

    @cached_property
    def _targets(self) -> list[list[list[int]]]:
        return [[[s.cell for line in lines for s in line.steps if s.stop] for lines in frame] for frame in self.lines]

    def targets(self, frame: int, origin: int) -> list[int]:
        return self._targets[frame % len(self.lines)][origin]

    @cached_property
    def revisits(self) -> bool:
        """Whether two lines from one origin can stop on one cell."""
        return any(len(set(cells)) < len(cells) for frame in self._targets for cells in frame)

    def meets(self, other: "Route") -> bool:
        """Whether both routes can go from one origin to one cell."""
        return any(
            not set(self.targets(frame, origin)).isdisjoint(other.targets(frame, origin))
            for frame in range(max(len(self.lines), len(other.lines)))
            for origin in range(len(self.lines[0]))
        )

    @cached_property
    def longest(self) -> int:
        return max((len(line.steps) for line in self.every_line()), default=0)

    @cached_property
    def always_stops(self) -> bool:
        return all(step.stop for line in self.every_line() for step in line.steps)

    def stops_at(self, step: Expr) -> Expr:
        return TRUE if self.always_stops else load("step_stop", step)


class Routes:
    """All the routes of a game. Node 0 belongs to moves that do not travel."""

    def __init__(self, tables: dict[str, list[int]]) -> None:
        self._tables = tables
        self._count = 0
        tables.update({name: [] for name in (*STEP_TABLES, *LINE_TABLES)})
        self._append([Line(0, (LineStep(0, ZERO, 0, True, 0),))])

    @property
    def step_count(self) -> int:
        return len(self._tables["step_cell"])

    def add(self, lines: list[list[list[Line]]]) -> Route:
        """A route with these lines, by frame and origin."""
        return self.add_faced([[frame] for frame in lines])

    def add_faced(self, frames: list[list[list[list[Line]]]]) -> Route:
        """A route with these lines, by frame, facing and origin. Frames that are all the same share their tables."""
        if all(frame == frames[0] for frame in frames):
            frames = frames[:1]
        by_origin = [list(zip(*frame, strict=True)) for frame in frames]
        lines = [[[line for found in facings for line in found] for facings in frame] for frame in by_origin]
        sizes = (
            sum(len(line.steps) for line in found) for frame in by_origin for facings in frame for found in facings
        )
        self._count += 1
        name = f"route_{self._count}"
        self._tables[name] = list(accumulate(sizes, initial=self.step_count))
        self._append([line for frame in lines for found in frame for line in found])
        return Route(lines, self._tables[name], name, len(frames[0]))

    def _append(self, lines: list[Line]) -> None:
        sizes = [len(line.steps) for line in lines]
        ends = list(accumulate(sizes, initial=self.step_count))
        steps = [step for line in lines for step in line.steps]
        for name, field in STEP_TABLES.items():
            column = map(attrgetter(field), steps)
            self._tables[name].extend(map(cache(pack), column) if field == "heading" else column)
        for name, values in zip(LINE_TABLES, (ends, ends[1:], [line.behind for line in lines]), strict=True):
            self._tables[name].extend(chain.from_iterable(map(repeat, values, sizes)))
