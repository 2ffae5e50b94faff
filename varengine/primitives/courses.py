"""Courses: how lines bend, and what they do at the board's edges."""

from collections.abc import Iterator, Sequence

from varengine.core.tree import Const, Expr, Var, call, load
from varengine.diagnostics import fault
from varengine.expressions.fixed import Fixed
from varengine.expressions.lower import group
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import CELLS, Expression, Formula
from varengine.expressions.values import Atom, Group, Value, cell, number
from varengine.geometry.course import Bending, Course
from varengine.geometry.edges import Edge
from varengine.geometry.lattice import ZERO, Hexagons, Vector, add, pack, scale, unpack
from varengine.geometry.rings import Refraction
from varengine.primitives.walk import Frame
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Section, Spec, key, with_keys
from varengine.syntax.shapes import FLAG, NAME, Many, Number, Word

# Each edge, by the way that its owner goes to leave the board there.
_SIDES = {"left": (-1, 0, 0), "right": (1, 0, 0), "back": (0, -1, 0), "front": (0, 1, 0)}
_SIDES |= {"bottom": (0, 0, -1), "top": (0, 0, 1)}
_PAIRS = {"files": ("left", "right"), "ranks": ("back", "front"), "levels": ("bottom", "top")}
# Each plane, by the direction that leaves it.
_PLANES = {"level": (0, 0, 1), "rank": (0, 1, 0), "file": (1, 0, 0)}
_KEYS_BY = {
    "wrap": ("edges",),
    "reflect": ("edges", "beyond"),
    "refract": ("plane", "exclusive"),
    "contrarefract": ("plane", "exclusive"),
}


def coordinate_names(at: Expr, vector: Expr) -> dict[str, Value]:
    """`x`, `y` and `z` of a cell, and `dx`, `dy` and `dz` of a jump."""
    whole = {"": load("point", at), "d": vector}
    return {d + letter: number(call("coordinate", whole[d], axis)) for d in whole for axis, letter in enumerate("xyz")}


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
        Many(Word(*_PAIRS, *_SIDES)),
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
        Formula("directions"),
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
    def is_own(self) -> bool:
        return bool(self.steer or self.land)

    def check(self) -> None:
        forms = [name for name in ("by", "like", "steer", "land") if name in self.places]
        if not forms:
            raise fault("missing-key", "a course needs `by`, `like`, `steer` or `land`", self.span)
        if forms[0] == "by" and not self.by:
            return
        own = ("steer", "land", "squares", "turns")
        fitting = ("by", "turns", *_KEYS_BY[self.by]) if self.by else ("like",) if forms[0] == "like" else own
        if stray := next((name for name in self.places if name not in fitting), None):
            message = f"`{stray}` does not go with `{self.by or forms[0]}`"
            raise fault("bad-course", message, self.where(stray), "a list of courses combines them")

    def add_to(self, course: Course, frame: Frame) -> None:
        grid, part = frame.grid, len(course.limits)
        course.limits.append(self.turns)
        if self.is_own:
            course.bendings.append(Bending(part, _OwnBend(self, frame), free=True))
        elif isinstance(grid.lattice, Hexagons):
            hint = "a course of your own, with `steer` or `land`, works on any board"
            raise fault("wrong-board", f"a line cannot `{self.by}` on a board of {grid}", self.span, hint)
        elif self.by in ("wrap", "reflect"):
            edges = dict(course.edges)
            for side in self._sides(frame):
                if edges.setdefault(side, edge := Edge(part, self.by == "reflect", self.beyond)) != edge:
                    raise fault("bad-course", "two courses apply to one edge", self.span, "give each its own `edges`")
            course.edges = edges
        elif self.by:
            course.inclusive |= not self.exclusive
            for name in self.plane or _PLANES:
                across = _axis(grid.direction(frame.view, _PLANES[name]))
                a, b = (axis for axis in range(3) if axis != across)
                if b < grid.lattice.dimensions:
                    course.bendings.append(Bending(part, Refraction(grid, (a, b), self.by == "contrarefract")))
                elif self.plane:
                    raise fault("wrong-board", f"on a board of {grid} a {name} is no plane", self.where("plane"))

    def _sides(self, frame: Frame) -> Iterator[tuple[int, bool]]:
        for word in self.edges or _PAIRS:
            for name in _PAIRS.get(word, (word,)):
                way = frame.grid.direction(frame.view, _SIDES[name])
                if _axis(way) < frame.grid.lattice.dimensions:
                    yield _axis(way), sum(way) > 0
                elif self.edges:
                    raise fault("wrong-board", f"a board of {frame.grid} has no {name} edge", self.where("edges"))


class _OwnBend:
    """The bend that an author's `steer` and `land` describe."""

    def __init__(self, spec: CourseSpec, frame: Frame) -> None:
        self.frame = frame
        self.steer = self._function(spec.steer, "direction") if spec.steer else None
        self.land = self._function(spec.land, "cell") if spec.land else None
        self.reads = [any(f.reads[index] for f in (self.steer, self.land) if f) for index in range(5)]
        self._known: dict[tuple[int, int, Vector, int], list[tuple[Vector, Vector, int]]] = {}

    def _function(self, expression: Expression, item: str) -> Fixed:
        def write(scope: Scope, origin: Var, here: Var, heading: Var, length: Var) -> Group:
            sizes = zip(("width", "height", "depth"), self.frame.grid.size, strict=True)
            names = {name: number(Const(size)) for name, size in sizes} | {"from": cell(origin)}
            inner = scope.bind(here=cell(here), heading=Atom("direction", heading), length=number(length), **names)
            return group(inner.bind(**coordinate_names(here, heading)), expression, item)

        return Fixed(self.frame.scope, 4, write, expression.span)

    def suits(self, heading: Vector) -> bool:
        return True

    def __call__(self, origin: int, cell: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        asked = (origin * self.reads[1], cell, heading, length * self.reads[4])
        if asked not in self._known:
            self._known[asked] = list(self._jumps(*asked))
        return iter(self._known[asked])

    def _jumps(self, origin: int, here: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        side, points = self.frame.side, self.frame.grid.points
        ways = map(unpack, self.steer.members(side, origin, here, pack(heading), length)) if self.steer else [heading]
        for way in (way for way in ways if way != ZERO):
            if not self.land:
                yield way, way, way != heading
                continue
            for target in filter(None, self.land.members(side, origin, here, pack(way), length)):
                straight = way == heading and target == self.frame.grid.shifted(way)[here]
                yield add(points[target], scale(points[here], -1)), way, not straight


def build_course(parts: Sequence[CourseSpec], frame: Frame, *, hops: bool = False) -> Course:
    """A hopper can gain from coming round to a cell again. A capture on the way must not meet its victim twice."""
    course = Course(frame.grid, laps=2 if hops and not frame.crossing else 1, crosses=not frame.crossing)
    for part in parts:
        part.add_to(course, frame)
    return course


COURSES = Many(Section(CourseSpec, "a course", short="by"))
