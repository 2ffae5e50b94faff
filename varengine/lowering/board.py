"""Builds the grid and the sides from a definition."""

import re

from varengine.core.tree import FALSE
from varengine.core.world import MAX_SIDES, Side, new_world
from varengine.definition.model import BoardSpec, PieceSpec, PlayerSpec
from varengine.definition.stack import Definition
from varengine.diagnostics import canonical, fault
from varengine.expressions.lower import fixed_members
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope, Vocabulary
from varengine.expressions.syntax import Expression
from varengine.geometry.grid import MAX_CELLS, MAX_SIDE_LENGTH, Grid, View
from varengine.geometry.hexagon import MAX_HEXAGON_SIDE_LENGTH, Hexagon
from varengine.geometry.lattice import Vector
from varengine.syntax.nodes import Scalar

_QUARTERS = {"up": 0, "right": 1, "down": 2, "left": 3}
_EDGES = ("files", "ranks", "levels")
_PREFIXES = ("", "^", "&", "%")  # in a FEN, the sign before the piece letters of each pair of sides


def _size(written: Scalar, shape: str) -> Vector:
    parts = re.split(r"\s*(?:x|×|by)\s*", written.text.strip().lower())
    if len(parts) > (1 if shape == "hexagon" else 3) or not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        hint = "write the cells along one side: `6`" if shape == "hexagon" else "write files by ranks: `10x8`"
        raise fault("bad-size", f"`{written.text[:60]}` is no board size", written.span, hint)
    lengths, longest = list(map(int, parts)), MAX_HEXAGON_SIDE_LENGTH if shape == "hexagon" else MAX_SIDE_LENGTH
    if not all(1 <= length <= longest for length in lengths):
        raise fault("limit", f"each side of a board must be from 1 to {longest} cells", written.span)
    width = lengths[0]
    if shape == "hexagon":
        return (2 * width - 1, 2 * width - 1, 1)
    height = lengths[1] if len(lengths) > 1 else width
    depth = lengths[2] if len(lengths) > 2 else 1
    return (width, height, depth)


def _wraps(boards: list[BoardSpec], grid: Grid) -> set[int]:
    edges = () if isinstance(grid, Hexagon) else _EDGES[: grid.lattice.dimensions]
    for board in boards:
        if edge := next((edge for edge in board.wrap if edge not in edges), None):
            raise fault("wrong-board", f"a board of {grid} cannot wrap its {edge}", board.where("wrap"))
    return {_EDGES.index(edge) for board in boards for edge in board.wrap}


def build_grid(definition: Definition) -> Grid:
    game = definition.game
    if game.board is None or game.board.size is None:
        hint = "add `board: 8x8` or `extends: chess`; a rule file goes after `--with`"
        raise fault("missing-key", "this game has no board", game.board.span if game.board else game.span, hint)
    size, shape = _size(game.board.size, game.board.shape), Hexagon if game.board.shape == "hexagon" else Grid
    boards = [file.board for file in definition.files if file.board]
    full_grid = shape(size)
    scope = _bare_scope(full_grid)
    missing: set[Vector] = set()
    for board in boards:
        if board.missing:
            missing.update(full_grid.points[cell] for cell in fixed_members(scope, board.missing, "cell")[0])
    grid = shape(size, missing, _wraps(boards, full_grid), max(board.copies for board in boards))
    if not 1 <= grid.count <= MAX_CELLS:
        raise fault("limit", f"a game must have from 1 to {MAX_CELLS:,} cells", game.board.span)
    _add_marks(grid, boards)
    for name, piece in definition.sources:
        if need := _unmet_need(piece, grid):
            message = f"`{name.text}` needs {need}, but the board of {definition.title} is {grid}"
            raise fault("wrong-board", message, name.span)
    return grid


def _bare_scope(grid: Grid) -> Scope:
    """A scope with one side and no kinds, for evaluating cells before the real world exists."""
    return Scope(Vocabulary(new_world(grid, [Side("", View(), 0, "", True)], [])), Phase.FIXED, FALSE)


def _add_marks(grid: Grid, boards: list[BoardSpec]) -> None:
    steps, marks = grid.lattice.families["any"], [mark for board in boards for mark in board.marks.items()]
    scope = _bare_scope(grid)
    for cells, directions in marks:
        if not (vectors := set(directions.resolve(grid))) <= set(steps):
            raise fault("bad-vector", "a mark is one of the directions of a king's step", directions.span)
        for cell in fixed_members(scope, Expression(cells), "cell")[0]:
            grid.marks[cell] = tuple(step for step in steps if step in vectors or step in grid.marks.get(cell, ()))


def _unmet_need(piece: PieceSpec, grid: Grid) -> str:
    """What a piece needs of a board and this one lacks, if anything."""
    lattice, rotation = grid.lattice, piece.rotate
    if piece.boards and lattice.name not in piece.boards and not (grid.marks and "marked" in piece.boards):
        return " or ".join("a board with `marks`" if word == "marked" else word for word in piece.boards)
    if rotation and rotation.pitch and lattice.dimensions < 3:
        return "cubes"
    odd = [degrees for degrees in (*rotation.yaw, *rotation.pitch) if degrees % lattice.least_turn] if rotation else []
    return f"turns of {abs(odd[0])} degrees" if odd else ""


def build_sides(definition: Definition, grid: Grid) -> list[Side]:
    span = definition.game.span
    players = {name: spec for name, spec in definition.players.items() if spec.moved_by == "owner"}
    neutrals = [name for name in definition.players if name not in players]
    players = players or {Scalar(name, span): PlayerSpec(span=span) for name in ("white", "black")}
    if len(neutrals) > 1:
        hint = "`moved_by: all` makes a side that has no turn of its own"
        raise fault("limit", "a game may have only one neutral side", neutrals[1].span, hint)
    if len(players) + len(neutrals) > MAX_SIDES:
        raise fault("limit", f"a game may have at most {MAX_SIDES} sides", definition.game.where("players"))
    default_forwards = ("up", "down") if len(players) <= 2 else ("up", "right", "down", "left")
    teams = [canonical((spec.team or name).text) for name, spec in players.items()]
    sides = []
    for number, (name, spec) in enumerate(players.items()):
        quarters = _QUARTERS[spec.forward or default_forwards[number % len(default_forwards)]]
        view = spec.view or ("mirror" if quarters == 2 and len(players) <= 2 else "rotate")
        if quarters % 2 and isinstance(grid, Hexagon):
            message = f"`{name.text}` faces sideways, but a side on hexagons faces up or down"
            raise fault("wrong-board", message, spec.span, "give it `forward: up` or `forward: down`")
        if quarters % 2 and view != "fixed" and grid.size[0] != grid.size[1]:
            message = f"`{name.text}` faces sideways, so it cannot see an oblong board as the others do"
            raise fault("wrong-board", message, spec.span, "give it `view: fixed`")
        side_view = View(quarters, view == "mirror" and quarters > 0, view == "fixed", spec.upside_down)
        team = teams.index(teams[number])
        sides.append(Side(canonical(name.text), side_view, team, _PREFIXES[number // 2], number % 2 == 0))
    return [*sides, *(Side(canonical(name.text), View(), -1, "=", True, plays=False) for name in neutrals)]
