"""The keys that the travels along directions share."""

from collections.abc import Callable, Container, Hashable, Iterator
from typing import ClassVar

from varengine.core.tree import Expr, Var, call
from varengine.diagnostics import fault
from varengine.expressions.load_time import LoadTimeFunction
from varengine.expressions.lower import condition
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import CONDITION, Expression
from varengine.expressions.values import Atom, Value, cell
from varengine.geometry.course import MAX_FORKED_STEPS, MAX_FORKS, Bending, Course, LineState, TooManyForks
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, pack
from varengine.geometry.lines import Line, LineStep, make_line, trace
from varengine.primitives.base import Travel
from varengine.primitives.courses import COURSES, CourseSpec, build_course, coordinate_names
from varengine.primitives.directions import DIRECTIONS, Directions
from varengine.primitives.walk import Frame
from varengine.syntax.sections import key, with_keys


def jump_names(origin: Expr, vector: Expr) -> dict[str, Value]:
    """What a load-time expression knows of a jump."""
    names: dict[str, Value] = {"from": cell(origin), "to": cell(call("offset", origin, vector))}
    return names | {"vector": Atom("direction", vector)} | coordinate_names(origin, vector)


@with_keys
class Headed(Travel):
    """A travel along directions, such as a slide or a hop. A *heading* is the vector of one of its jumps."""

    hops: ClassVar[bool] = False  # it may gain by meeting a piece twice

    towards: Directions | None = key(DIRECTIONS, None, "Only the directions that lean this way.", "forward")
    where_: Expression | None = key(
        CONDITION,
        None,
        "Picks first jumps when the file loads, by `from`, `to`, `vector`, `x`, `y`, `z`, `dx`, `dy` and `dz`.",
        "gcd(dx, dy) == 1",
    )
    course: tuple[CourseSpec, ...] = key(
        COURSES, (), "How its lines bend or cross the board's edges. A list combines courses.", "reflect"
    )

    def direction_grid(self, frame: Frame) -> Grid:
        """The grid in which its directions are looked up: the board, unless a course asks for `squares`."""
        if "direction_grid" not in frame.memo:
            squares = any(part.squares for part in self.course)
            frame.memo["direction_grid"] = Grid((*frame.grid.size[:2], 1)) if squares else frame.grid
        direction_grid: Grid = frame.memo["direction_grid"]
        return direction_grid

    def all_headings(self, frame: Frame, directions: Directions) -> dict[Vector, None]:
        """The first jumps that it may have from some cell, in order."""
        memo = frame.memo
        if "headings" not in memo:
            vectors = directions.resolve(direction_grid := self.direction_grid(frame))
            vectors = frame.to_board_directions(
                self.towards.narrow(direction_grid, vectors) if self.towards else vectors
            )
            if test := self.where_:

                def write(scope: Scope, start: Var, vector: Var) -> Expr:
                    return condition(scope.bind(**jump_names(start, vector)), test)

                where = LoadTimeFunction(frame.scope, 2, write, test.span)
                if where.uses_parameter[1]:
                    memo["where"] = where
                else:
                    vectors = [vector for vector in vectors if where.value(frame.side, 0, pack(vector))]
            memo["headings"] = dict.fromkeys(vectors)
        headings: dict[Vector, None] = memo["headings"]
        return headings

    def headings(self, frame: Frame, directions: Directions, origin: int) -> list[Vector]:
        vectors, where = self.all_headings(frame, directions), frame.memo.get("where")
        if not where:
            return list(vectors)
        return [vector for vector in vectors if where.value(frame.side, origin, pack(vector))]

    def straight_lines_key(self, frame: Frame, directions: Directions, *more: Hashable) -> Hashable:
        headings = frozenset(self.all_headings(frame, directions))
        if "where" in frame.memo or any(part.is_custom for part in self.course):
            return (self, frame.side, frame.lists_passed_cells, headings)
        if not self.course:
            return (headings, *more)
        course = self.built_course(frame)
        return (self, frame.lists_passed_cells, headings, frozenset(course.edges.items()), *course.bendings)

    def built_course(self, frame: Frame) -> Course:
        if "course" not in frame.memo:
            frame.memo["course"] = build_course(self.course, frame, hops=self.hops)
        course: Course = frame.memo["course"]
        return course

    def runs(
        self, frame: Frame, origin: int, start: LineState, max_jumps: int, bending: Bending, headings: Container[Vector]
    ) -> Iterator[tuple[list[LineState], int]]:
        try:
            yield from self.built_course(frame).runs(origin, start, max_jumps, bending, headings)
        except TooManyForks:
            message = (
                f"this course forks into more than {MAX_FORKS:,} lines or {MAX_FORKED_STEPS:,} steps from one cell"
            )
            raise fault("limit", message, self.where("course"), "limit its `turns`") from None

    def lines_along(
        self, frame: Frame, directions: Directions, origin: int, max_jumps: int, stops: Callable[[int], bool]
    ) -> Iterator[tuple[Vector, Line]]:
        """Each line of at most `max_jumps` jumps, with its first heading. `stops` tells at which lengths it may end."""
        grid, headings = frame.grid, self.headings(frame, directions, origin)
        if not self.course:
            for heading in headings:
                if grid.shifted(heading)[origin]:
                    for cells in trace(grid, origin, heading, max_jumps):
                        yield heading, make_line(grid, origin, cells, stops)
            return
        course, all_headings = self.built_course(frame), self.all_headings(frame, directions)
        for heading in headings:
            for bending in course.choices(heading):
                start = course.start(origin, heading)
                for run, ahead in self.runs(frame, origin, start, max_jumps, bending, all_headings):
                    next_cells = [*(state.cell for state in run[1:]), ahead]
                    steps = [
                        LineStep(state.cell, state.heading, length, stops(length) and state.cell != origin, next_cell)
                        for length, (state, next_cell) in enumerate(zip(run, next_cells, strict=True), 1)
                    ]
                    yield heading, Line(course.behind(origin, run[0].heading, bending), tuple(steps))
