"""Staged views of move records."""

from collections.abc import Callable
from dataclasses import replace

from varengine.core import layout
from varengine.core.tree import Expr, Operand, cond, expr, load
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Group, StagedMove, StagedPiece, Value


def pairs(scope: Scope, array: str, start: Operand, count: Expr) -> Group:
    """The pieces that an array lists as pairs of cell and value."""
    most = (scope.world.stops_at - layout.VICTIMS) // 2

    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.counting(start, count * 2 + start, 2, max_rounds=most) as at:
            visit(StagedPiece(load(array, at), load(array, at + 1)))

    return Group("piece", each, size=count)


def cells(scope: Scope, array: str, start: Operand, end: Operand) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.counting(start, end, max_rounds=scope.world.grid.longest_ray) as at:
            visit(Atom("cell", load(array, at)))

    return Group("cell", each, size=expr(end) - start)


def passed(scope: Scope, step: Expr) -> Group:
    """The cells of a line before one of its steps."""
    return cells(scope, "step_cell", load("step_start", step), step)


def recorded(scope: Scope, move: Expr, side: Expr, *, made: bool = False, kind: int = 0) -> StagedMove:
    """The move whose record starts at the index `move` of the array `moves`."""

    def field(offset: int) -> Expr:
        return load("moves", move + offset)

    flags = field(layout.FLAGS)
    has_partner = field(layout.FLAGS) & layout.HAS_PARTNER
    stops = cells(scope, "moves", move + scope.world.stops_at, move + scope.world.stops_at + field(layout.STOP_COUNT))
    line = passed(scope, field(layout.STEP))

    def each_passed(visit: Callable[[Value], None]) -> None:
        with scope.code.collect() as otherwise:
            line.each(visit)
        with scope.code.when(flags & layout.CHAINED, otherwise):
            stops.each(visit)

    return StagedMove(
        side=side,
        origin=field(layout.FROM),
        target=field(layout.TO),
        mover=StagedPiece(field(layout.TO if made else layout.FROM), field(layout.MOVER), kind),
        victims=pairs(scope, "moves", move + layout.VICTIMS, flags & layout.VICTIM_COUNT),
        path=Group("cell", each_passed),
        move_type=field(layout.MOVE_TYPE),
        flags=flags,
        step=field(layout.STEP),
        partner=cond(has_partner, field(layout.PARTNER), 0),
        partner_target=cond(has_partner, field(layout.PARTNER_TO), 0),
        legs=cond(flags & layout.CHAINED, field(layout.STOP_COUNT), 1),
        record=move,
        made=made,
    )


def after_making(move: StagedMove) -> StagedMove:
    return replace(move, made=True, mover=replace(move.mover, cell=move.target))


def listed(scope: Scope, first: Expr, top: Expr, side: Expr) -> Group:
    """The moves whose records lie from `first` up to `top`."""

    def each(visit: Callable[[Value], None]) -> None:
        with scope.code.counting(first, top, scope.world.stride) as move:
            visit(recorded(scope, move, side))

    return Group("move", each)
