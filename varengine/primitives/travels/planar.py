from collections.abc import Hashable, Iterator
from itertools import product

from varengine.diagnostics import fault
from varengine.geometry.edges import jump_across_edges
from varengine.geometry.lattice import Vector, add, scale
from varengine.geometry.lines import Line, LineStep, trimmed
from varengine.primitives.directions import DIRECTIONS, Directions
from varengine.primitives.heading import Headed
from varengine.primitives.walk import Frame
from varengine.syntax.sections import key, required, with_keys
from varengine.syntax.shapes import RANGE, UNLIMITED, Bounds, Many, Number

MAX_DIRECTIONS = 128


@with_keys
class Planar(Headed):
    word = "planar"
    blockable = True
    help = "Makes any number of jumps in each of two directions, if every order of them has a clear path."

    planar: Directions = required(DIRECTIONS, "The directions.", "orthogonal")
    paired: Directions | None = key(DIRECTIONS, None, "The second directions, if they are others.", "diagonal")
    angle: tuple[int, ...] = key(
        Many(Number(1, 179)), (), "The degrees between the two directions: the least there is unless given.", "90"
    )
    range: Bounds = key(RANGE, UNLIMITED, "How many jumps it makes in all.", "2..4")

    @property
    def directions(self) -> Directions:
        first, second = self.planar, self.paired or self.planar
        return Directions(
            first.span, first.phrases + second.phrases, first.jumps + second.jumps, first.vectors + second.vectors
        )

    def lines_key(self, frame: Frame) -> Hashable:
        if any(part.by not in ("wrap", "reflect") for part in self.course):
            raise fault("bad-course", "a planar move can wrap or reflect, but not bend", self.where("course"))
        pairs = frozenset(map(frozenset, self._pairs(frame)))
        return self.straight_lines_key(frame, self.directions, pairs, self.range, self.word)

    def _pairs(self, frame: Frame) -> list[tuple[Vector, Vector]]:
        if "pairs" not in frame.memo:
            grid = frame.grid
            if len(self.directions.resolve(grid)) > MAX_DIRECTIONS:
                raise fault("limit", f"a planar move may have at most {MAX_DIRECTIONS} directions", self.span)
            sets = (frame.to_board_directions(each.resolve(grid)) for each in (self.planar, self.paired or self.planar))
            angles = {(min(pair), max(pair)): round(grid.lattice.angle(*pair)) for pair in product(*sets)}
            found = sorted(set(angles.values()) - {0, 180})
            if absent := [angle for angle in self.angle if angle not in found]:
                message = f"on a board of {grid}, no two of these directions are {absent[0]} degrees apart"
                hint = f"their angles are {', '.join(map(str, found))}" if found else ""
                raise fault("wrong-board", message, self.where("angle"), hint)
            frame.memo["pairs"] = [pair for pair, angle in angles.items() if angle in (self.angle or found[:1])]
        pairs: list[tuple[Vector, Vector]] = frame.memo["pairs"]
        return pairs

    def lines(self, frame: Frame, origin: int) -> Iterator[Line]:
        straight = self.lines_along(frame, self.directions, origin, self.range.high, lambda jumps: jumps in self.range)
        for _, line in straight:
            yield line
        headings = set(self.headings(frame, self.directions, origin))
        for first, second in self._pairs(frame):
            if first in headings and second in headings:
                yield from self._wedge(frame, origin, first, second)

    def _wedge(self, frame: Frame, origin: int, first: Vector, second: Vector) -> Iterator[Line]:
        """A line for each number of first jumps. It sweeps a parallelogram row by row, and stops at each row's end."""
        rows, both = self._rows(frame, origin, first, second), add(first, second)
        behind, ahead = frame.grid.shifted(scale(both, -1))[origin], frame.grid.shifted(both)
        # Lines share these steps, which is much of their memory.
        passing = [
            {across: LineStep(cell, both, across + along, False, 0) for across, cell in row.items()}
            for along, row in enumerate(rows)
        ]
        for across in sorted({index for row in rows[1:] for index in row} - {0}):
            steps: dict[int, LineStep] = {}
            for along, row in enumerate(passing):
                for index, step in row.items():
                    if index <= across and step.cell != origin and step.cell not in steps:
                        ends = along > 0 and index == across and step.length in self.range
                        steps[step.cell] = (
                            LineStep(step.cell, both, step.length, True, ahead[step.cell]) if ends else step
                        )
            if (line := trimmed(Line(behind, tuple(steps.values())))).steps:
                yield line

    def _rows(self, frame: Frame, origin: int, first: Vector, second: Vector) -> list[dict[int, int]]:
        """The cells that some path on the board leads to, as `rows[second jumps][first jumps]`."""
        grid, course = frame.grid, self.built_course(frame)
        rows: list[dict[int, int]] = [{}]
        for along in range(max(grid.size)):
            row = {} if along else {0: origin}
            for across in range(min(rows[-1], default=1), min(max(grid.size), self.range.high + 1 - along)):
                if across - 1 in row or across in rows[-1]:
                    jump = add(scale(first, across), scale(second, along))
                    if cell := jump_across_edges(grid, course.edges, origin, jump, jump)[0]:
                        row[across] = cell
            if not row:
                break
            rows.append(row)
        return rows[1:]
