"""Courses: how lines bend, and what they do at the board's edges."""

from collections.abc import Iterator, Sequence

from varengine.core.tree import Const, Expr, Var, call, load
from varengine.diagnostics import fault
from varengine.expressions.load_time import LoadTimeFunction
from varengine.expressions.lower import group
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import CELLS, Expression, ExpressionShape
from varengine.expressions.values import Atom, Group, Value, cell, number
from varengine.geometry.course import Bending, Course
from varengine.geometry.edges import EdgeRule
from varengine.geometry.lattice import ZERO, Hexagons, Vector, add, pack, scale, unpack
from varengine.geometry.rings import Refraction
from varengine.primitives.walk import Frame
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Section, Spec, key, with_keys
from varengine.syntax.shapes import FLAG, NAME, Many, Number, Word

# Each edge of the board, with the direction that leads off the board there, as a piece's owner sees it.
_EDGES = {"left": (-1, 0, 0), "right": (1, 0, 0), "back": (0, -1, 0), "front": (0, 1, 0)}
_EDGES |= {"bottom": (0, 0, -1), "top": (0, 0, 1)}
_EDGE_PAIRS = {"files": ("left", "right"), "ranks": ("back", "front"), "levels": ("bottom", "top")}
# Each plane, with the direction at right angles to it.
_PLANES = {"level": (0, 0, 1), "rank": (0, 1, 0), "file": (1, 0, 0)}
_KEYS_BY = {
    "wrap": ("edges",),
    "reflect": ("edges", "beyond"),
    "refract": ("plane", "exclusive"),
    "contrarefract": ("plane", "exclusive"),
}


def coordinate_names(at: Expr, vector: Expr) -> dict[str, Value]:
    """`x`, `y` and `z` of a cell, and `dx`, `dy` and `dz` of a jump."""
    names: dict[str, Value] = {}
    for prefix, packed in (("", load("point", at)), ("d", vector)):
        for axis, letter in enumerate("xyz"):
            names[prefix + letter] = number(call("coordinate", packed, axis))
    return names


def _axis(vector: Vector) -> int:
    return [abs(part) for part in vector].index(1)


@with_keys
class CourseSpec(Spec):
    by: str = key(
        Word(*_KEYS_BY),
        "",
        "`wrap` goes on from the opposite edge, and `reflect` bounces. `refract` keeps its distance from the edge, "
        "and `contrarefract` changes it at every step; both turn on the long diagonals.",
        "reflect",
    )
    edges: tuple[str, ...] = key(
        Many(Word(*_EDGE_PAIRS, *_EDGES)),
        (),
        "The edges that wrap or reflect, as the owner sees them: all unless given. `files` are `left` and `right`.",
        "files",
    )
    beyond: bool = key(FLAG, False, "It reflects beyond the last cell, and so takes a step along the edge.", "true")
    exclusive: bool = key(FLAG, False, "A line that can refract does not also run straight.", "true")
    plane: tuple[str, ...] = key(
        Many(Word(*_PLANES)), (), "On a cube, the planes in which it refracts: all unless given.", "level"
    )
    steer: Expression | None = key(
        ExpressionShape("directions"),
        None,
        "A course of your own: the headings of the next jump, worked out when the file loads from `here`, `heading`, "
        "their `x`, `y`, `z`, `dx`, `dy` and `dz`, `from`, `length`, `width`, `height` and `depth`. "
        "Several fork the line, and `none` ends it.",
        "turn(heading, 90) if here in d4-e5 else heading",
    )
    land: Expression | None = key(
        CELLS,
        None,
        "A course of your own: where the next jump ends, if not on `here + heading`. It has the names of `steer`.",
        "h5 if here == a4 else here + heading",
    )
    squares: bool = key(FLAG, False, "The move's directions are read as on a flat board of squares.", "true")
    like: Scalar | None = key(NAME, None, "The course of another piece.", "raffish-mitre")
    turns: int | None = key(Number(1, 64), None, "The most times that it wraps or turns in one move.", "1")

    @property
    def is_custom(self) -> bool:
        return bool(self.steer or self.land)

    def check(self) -> None:
        forms = [name for name in ("by", "like", "steer", "land") if name in self.places]
        if not forms:
            raise fault("missing-key", "a course needs `by`, `like`, `steer` or `land`", self.span)
        if forms[0] == "by" and not self.by:
            return
        fitting: tuple[str, ...]
        if self.by:
            fitting = ("by", "turns", *_KEYS_BY[self.by])
        elif forms[0] == "like":
            fitting = ("like",)
        else:
            fitting = ("steer", "land", "squares", "turns")
        if stray := next((name for name in self.places if name not in fitting), None):
            message = f"`{stray}` does not go with `{self.by or forms[0]}`"
            raise fault("bad-course", message, self.where(stray), "a list of courses combines them")

    def add_to(self, course: Course, frame: Frame) -> None:
        grid, part = frame.grid, len(course.limits)
        course.limits.append(self.turns)
        if self.is_custom:
            course.bendings.append(Bending(part, _CustomBend(self, frame), free=True))
        elif isinstance(grid.lattice, Hexagons):
            hint = "a course of your own, with `steer` or `land`, works on any board"
            raise fault("wrong-board", f"a line cannot `{self.by}` on a board of {grid}", self.span, hint)
        elif self.by in ("wrap", "reflect"):
            edges = dict(course.edges)
            rule = EdgeRule(part, mirror=self.by == "reflect", beyond=self.beyond)
            for edge in self._board_edges(frame):
                if edges.setdefault(edge, rule) != rule:
                    raise fault("bad-course", "two courses apply to one edge", self.span, "give each its own `edges`")
            course.edges = edges
        elif self.by:
            course.inclusive |= not self.exclusive
            for name in self.plane or _PLANES:
                normal = _axis(grid.direction(frame.view, _PLANES[name]))
                first, second = (axis for axis in range(3) if axis != normal)
                if second < grid.lattice.dimensions:
                    refraction = Refraction(grid, (first, second), self.by == "contrarefract")
                    course.bendings.append(Bending(part, refraction))
                elif self.plane:
                    raise fault("wrong-board", f"on a board of {grid} a {name} is no plane", self.where("plane"))

    def _board_edges(self, frame: Frame) -> Iterator[tuple[int, bool]]:
        """Each of its `edges` as an axis of the board, and whether it is the far end of that axis."""
        for word in self.edges or _EDGE_PAIRS:
            for name in _EDGE_PAIRS.get(word, (word,)):
                direction = frame.grid.direction(frame.view, _EDGES[name])
                if _axis(direction) < frame.grid.lattice.dimensions:
                    yield _axis(direction), sum(direction) > 0
                elif self.edges:
                    raise fault("wrong-board", f"a board of {frame.grid} has no {name} edge", self.where("edges"))


class _CustomBend:
    """The bend that an author's `steer` and `land` describe."""

    def __init__(self, spec: CourseSpec, frame: Frame) -> None:
        self.frame = frame
        self.steer = self._function(spec.steer, "direction") if spec.steer else None
        self.land = self._function(spec.land, "cell") if spec.land else None
        functions = [function for function in (self.steer, self.land) if function]
        # Their parameters are `us`, the origin, the cell, the heading and the length.
        self.uses_origin = any(function.uses_parameter[1] for function in functions)
        self.uses_length = any(function.uses_parameter[4] for function in functions)
        self._known: dict[tuple[int, int, Vector, int], list[tuple[Vector, Vector, int]]] = {}

    def _function(self, expression: Expression, item: str) -> LoadTimeFunction:
        def write(scope: Scope, origin: Var, here: Var, heading: Var, length: Var) -> Group:
            sizes = zip(("width", "height", "depth"), self.frame.grid.size, strict=True)
            names = {name: number(Const(size)) for name, size in sizes} | {"from": cell(origin)}
            inner = scope.bind(here=cell(here), heading=Atom("direction", heading), length=number(length), **names)
            return group(inner.bind(**coordinate_names(here, heading)), expression, item)

        return LoadTimeFunction(self.frame.scope, 4, write, expression.span)

    def suits(self, heading: Vector) -> bool:
        return True

    def __call__(self, origin: int, cell: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        asked = (origin if self.uses_origin else 0, cell, heading, length if self.uses_length else 0)
        if asked not in self._known:
            self._known[asked] = list(self._jumps(*asked))
        return iter(self._known[asked])

    def _jumps(self, origin: int, here: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        side, points = self.frame.side, self.frame.grid.points
        directions = (
            map(unpack, self.steer.members(side, origin, here, pack(heading), length)) if self.steer else [heading]
        )
        for direction in directions:
            if direction == ZERO:
                continue
            if not self.land:
                yield direction, direction, direction != heading
                continue
            for target in filter(None, self.land.members(side, origin, here, pack(direction), length)):
                straight = direction == heading and target == self.frame.grid.shifted(direction)[here]
                yield add(points[target], scale(points[here], -1)), direction, not straight


def build_course(parts: Sequence[CourseSpec], frame: Frame, *, hops: bool = False) -> Course:
    """A hopper may go round a loop twice. A line that takes on the way may not, or it would meet its victim again."""
    course = Course(
        frame.grid, laps=2 if hops and not frame.lists_passed_cells else 1, crosses=not frame.lists_passed_cells
    )
    for part in parts:
        part.add_to(course, frame)
    return course


COURSES = Many(Section(CourseSpec, "a course", short="by"))
