"""Cells and directions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from varengine.core.layout import WALL
from varengine.core.tree import FALSE, Expr, call, eq, known, load, not_, op
from varengine.diagnostics import fault
from varengine.expressions import groups, literals
from varengine.expressions.lower import lower
from varengine.expressions.operators import displacement
from varengine.expressions.registry import ATTRIBUTES, FUNCTIONS, NAMES, builtin
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.types import convert
from varengine.expressions.values import Atom, Group, StagedPiece, Value, cell, number, truth
from varengine.geometry.grid import MAX_SIDE_LENGTH
from varengine.geometry.lattice import Hexagons, pack, unpack

of_cell = partial(builtin, ATTRIBUTES["piece"])
of_direction = partial(builtin, ATTRIBUTES["direction"])


@builtin(NAMES, "cells", "Every cell.", "count(c for c in cells if occupied(c)) > 2")
def _cells(scope: Scope) -> Value:
    return groups.same_for_all(scope, "cell", scope.world.grid.cells)


@builtin(NAMES, "directions", "The directions of a king's step.", "heading in directions")
def _directions(scope: Scope) -> Value:
    return literals.directions(scope, scope.world.grid.lattice.families["any"])


@builtin(NAMES, "rim", "The cells on the board's edge.", "to not in rim")
def _rim(scope: Scope) -> Value:
    grid = scope.world.grid
    steps = [grid.shifted(step) for step in grid.lattice.families["orthogonal"]]
    return groups.same_for_all(scope, "cell", (cell for cell in grid.cells if not all(step[cell] for step in steps)))


def _coordinate(axis: int) -> Callable[[Scope, StagedPiece], Value]:
    return lambda scope, at: number(scope.lookups.by_cell(lambda cell: scope.world.grid.points[cell][axis], at.cell))


def _label(axis: int) -> Callable[[Scope, StagedPiece], Value]:
    def write(scope: Scope, at: StagedPiece) -> Value:
        world, grid = scope.world, scope.world.grid
        rows = []
        for side in range(world.nobody + 1):
            labels = {grid.cell_in_view(world.view(side), cell): grid.label(cell)[axis] + 1 for cell in grid.cells}
            rows.append([0, *(labels.get(cell, 0) for cell in grid.cells)])
        return number(scope.lookups.by_side_and(rows, scope.us, at.cell))

    return write


def _part(axis: int) -> Callable[[Scope, Expr], Value]:
    return lambda scope, direction: number(call("coordinate", direction, axis))


for _axis, (_letter, _noun) in enumerate(zip("xyz", ("file", "rank", "level"), strict=True)):
    of_cell(_letter, f"Its {_noun} as a coordinate from 0, the same for every side.", f"to.{_letter} < 7")(
        _coordinate(_axis)
    )
    of_cell(_noun, f"Its {_noun} as `us` sees it, from 1.", f"to.{_noun} < 8")(_label(_axis))
    of_direction(f"d{_letter}", f"Its change in `{_letter}`.", f"vector.d{_letter} < 7")(_part(_axis))


@of_cell("board", "Which copy of the board it is on, from 1.", "to.board == 1")
def _board(scope: Scope, at: StagedPiece) -> Value:
    return number(scope.lookups.by_cell(lambda cell: scope.world.grid.copy_of(cell) + 1, at.cell))


@of_cell("colour", "0 on a dark cell, 1 on a light one, 2 on a hexagon of the middle tone.", "to.colour == from.colour")
def _colour(scope: Scope, at: StagedPiece) -> Value:
    return number(scope.lookups.by_cell(scope.world.grid.colour, at.cell))


@of_direction(
    "ahead", "How far it goes forward for `us`; negative if backward. Hexagons count in halves.", "vector.ahead >= 0"
)
def _ahead(scope: Scope, direction: Expr) -> Value:
    world = scope.world
    advance = world.grid.lattice.advance
    forward = [world.grid.direction(world.view(side), advance) for side in range(world.nobody + 1)]
    x, y = (
        call("coordinate", direction, axis) * scope.lookups.by_index([heading[axis] for heading in forward], scope.us)
        for axis in (0, 1)
    )
    return number(x + y)


@of_direction(
    "geometric_length", "Its length in a straight line, in thousandths of a cell.", "vector.geometric_length < 5000"
)
def geometric_length(scope: Scope, direction: Expr) -> Atom:
    def write() -> Expr:
        whole = scope.code.let(direction)
        x, y, z = (scope.code.let(call("coordinate", whole, axis)) for axis in range(3))
        is_hexagonal = isinstance(scope.world.grid.lattice, Hexagons)
        return call("root_in_thousandths", x * x + y * y + (x * y if is_hexagonal else z * z))

    return number(scope.code.value(write))


@builtin(FUNCTIONS, "empty(cell)", "Whether a cell is free. A hole is not, nor is `none`.", "empty(to + forward)")
def _empty(scope: Scope, at: Expr) -> Value:
    return truth(not_(load("board", at)))


@builtin(FUNCTIONS, "occupied(cell)", "Whether a piece stands on a cell.", "not occupied(to + forward)")
def _occupied(scope: Scope, at: Expr) -> Value:
    return truth(load("board", at) & scope.world.owners)


@builtin(FUNCTIONS, "blocked(cell)", "Whether a cell is a hole, or is off the board.", "not blocked(to + left)")
def _blocked(scope: Scope, at: Expr) -> Value:
    return truth(eq(load("board", at), WALL))


@builtin(FUNCTIONS, "at(cell)", "The piece now on a cell.", "at(from) == mover")
def _at(scope: Scope, at: Expr) -> Value:
    return groups.piece_at(at)


@builtin(FUNCTIONS, "cell(number, number, number?)", "The cell with these `x`, `y` and `z`.", "empty(cell(to.x, 3))")
def _cell(scope: Scope, x: Expr, y: Expr, z: Expr = FALSE) -> Value:
    return cell(call("cell_at", x, y, z, 0))


@builtin(FUNCTIONS, "twin(cell)", "The same cell on the next copy of the board.", "twin(to) != none")
def _twin(scope: Scope, at: Expr) -> Value:
    return cell(scope.lookups.by_cell(scope.world.grid.on_next_copy, at))


@builtin(FUNCTIONS, "opposite(cell)", "The cell as far beyond the board's centre.", "opposite(to) != from")
def _opposite(scope: Scope, at: Expr) -> Value:
    return cell(scope.lookups.by_cell(scope.world.grid.opposite, at))


@builtin(
    FUNCTIONS, "around(cell, directions?)", "Its neighbours, or the cells one such jump away.", "around(to, diagonal)"
)
def around(scope: Scope, at: Expr, directions: Group | None = None) -> Group:
    grid = scope.world.grid
    if directions is None:
        vectors = list(grid.lattice.neighbours)
    elif directions.fixed and len(set(directions.fixed)) == 1:  # the same for every side
        vectors = [unpack(direction) for direction in directions.fixed[0]]
    else:
        cells = groups.mapped(directions, "cell", lambda jump: cell(call("offset", at, groups.identity(jump))))
        return groups.where(scope, cells, groups.identity)  # without cell 0, which is off the board
    return groups.by_cell(scope, at, lambda cell: {grid.shifted(vector)[cell] for vector in vectors} - {cell})


@builtin(
    FUNCTIONS, "jumps(terms)", "A jump with all its reflections, as directions.", "to in around(from, jumps(1, 2))"
)
def _jumps(scope: Scope, term: Term, *args: Term) -> Value:
    lattice = scope.world.grid.lattice
    parts = [known(convert(scope, lower(scope, arg), "number", arg)) for arg in args]
    valid = [part for part in parts if part is not None and abs(part) < MAX_SIDE_LENGTH]
    if not 2 <= len(parts) <= lattice.dimensions or valid != parts or not any(parts):
        raise fault("wrong-arguments", "`jumps` takes the plain numbers of a jump", term.span, "such as `jumps(1, 2)`")
    x, y, z = [*valid, 0][:3]
    return literals.directions(scope, lattice.images((x, y, z)))


def _strip(axis: int) -> Callable[[Scope, Expr], Value]:
    def write(scope: Scope, at: Expr) -> Value:
        grid = scope.world.grid
        strips: dict[tuple[int, ...], list[int]] = {}
        keys = [(grid.copy_of(cell), grid.label(cell)[axis], grid.label(cell)[2]) for cell in range(grid.count + 1)]
        for member in grid.cells:
            strips.setdefault(keys[member], []).append(member)
        return groups.by_cell(scope, at, lambda cell: strips[keys[cell]])

    return write


builtin(FUNCTIONS, "file(cell)", "The cells of its file.", "from in file(to)")(_strip(0))
builtin(FUNCTIONS, "rank(cell)", "The cells of its rank.", "from not in rank(to)")(_strip(1))
builtin(FUNCTIONS, "level(cell)", "The cells of its level.", "from in level(to)")(_strip(2))


@builtin(FUNCTIONS, "between(cell, cell)", "The cells strictly between two, in a straight line.", "between(from, to)")
def between(scope: Scope, start: Expr, end: Expr) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        code = scope.code
        first, last = code.let(start), code.let(end)
        # The ends of a jump do not tell whether it crosses a joined edge, but its vector does.
        jump = [scope.locals.get(name) for name in ("from", "to", "vector")]
        exprs = [value.expr for value in jump if isinstance(value, Atom)]
        is_that_jump = len(exprs) == 3 and exprs[:2] == [start, end]
        vector = code.let(exprs[2] if is_that_jump else displacement(first, last))
        step = code.let(call("unit", vector))
        steps = op("//", call("largest_coordinate", vector), call("largest_coordinate", step))
        with code.counting(1, steps, max_rounds=max(scope.world.grid.size)) as index:
            inner = code.let(call("offset", first, step * index))
            with code.when(inner):
                visit(cell(inner))

    return Group("cell", each)


@builtin(
    FUNCTIONS, "ray(cell, directions)", "The cells onward, past pieces, to an edge or hole.", "to in ray(from, forward)"
)
def _ray(scope: Scope, start: Expr, directions: Group) -> Value:
    def each(visit: Callable[[Value], None]) -> None:
        def along(direction: Value) -> None:
            code = scope.code
            origin, step = code.let(start), code.let(groups.identity(direction))
            current = code.var(call("next_on_ray", origin, step, origin))
            with code.repeat(current, max_rounds=scope.world.grid.longest_ray):
                visit(cell(current))
                code.assign(current, call("next_on_ray", current, step, origin))

        directions.each(along)

    return Group("cell", each)


@builtin(FUNCTIONS, "first(cell, direction)", "The first piece along a ray, or `none`.", "not first(to, forward).royal")
def _first(scope: Scope, start: Expr, direction: Expr) -> Value:
    return groups.piece_at(call("first_piece", start, direction))


@builtin(
    FUNCTIONS, "distance(cell, cell)", "The steps between them, from neighbour to neighbour.", "distance(from, to) < 4"
)
def _distance(scope: Scope, start: Expr, end: Expr) -> Value:
    direction = displacement(start, end)
    if isinstance(scope.world.grid.lattice, Hexagons):
        # The third axis of hexagons is the sum of the other two. It goes in the unused place of z.
        direction += (call("coordinate", direction, 0) + call("coordinate", direction, 1)) * pack((0, 0, 1))
    return number(call("largest_coordinate", direction))


@builtin(FUNCTIONS, "seen_by(side, term)", "A value with another side as `us`.", "to not in seen_by(them, rank 1)")
def _seen_by(scope: Scope, side: Expr, term: Term) -> Value:
    value = lower(replace(scope, us=side), term)
    return replace(value, fixed=None) if isinstance(value, Atom | Group) else value
