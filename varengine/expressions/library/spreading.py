"""Flood fills: sets of cells that are found by breadth-first search."""

from collections.abc import Callable

from varengine.core.tree import Expr, call, load, lt, not_
from varengine.diagnostics import fault
from varengine.expressions import groups
from varengine.expressions.library.board import around
from varengine.expressions.lower import lower
from varengine.expressions.registry import FUNCTIONS, builtin
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.types import as_group
from varengine.expressions.values import Group, Value, cell


def _flood_fill(scope: Scope, starts: Group, neighbours: Callable[[Expr], Group]) -> Group:
    def each(visit: Callable[[Value], None]) -> None:
        code, size = scope.code, scope.world.grid.count + 1
        scope.vocabulary.scratch_loops += 1
        # The scratch memory has a visited flag for each cell, and then the queue. Cell 0 starts as visited.
        flags = code.var(call("reserve", 2 * size, code.reason))
        head, tail = code.var(flags + size), code.var(flags + size)
        code.store("queue", flags, 1)

        def enqueue(member: Value) -> None:
            at = code.let(groups.identity(member))
            with code.when(not_(load("queue", flags + at))):
                code.store("queue", flags + at, 1)
                code.store("queue", tail, at)
                code.assign(tail, tail + 1)

        starts.each(enqueue)
        with code.repeat(lt(head, tail)):
            current = code.var(load("queue", head))
            code.assign(head, head + 1)
            visit(cell(current))
            neighbours(current).each(enqueue)
        code.set_register("queue_top", flags)

    return Group("cell", each, is_flood_fill=True)


@builtin(
    FUNCTIONS,
    "connected(cells, cells, directions?)",
    "The first cells, and all that steps from them reach through the second.",
    "count(connected(to, friend, orthogonal)) < 9",
)
def _connected(scope: Scope, starts: Group, through: Group, directions: Group | None = None) -> Value:
    def neighbours(at: Expr) -> Group:
        return groups.where(
            scope, around(scope, at, directions), lambda member: groups.contains(scope, through, member)
        )

    return _flood_fill(scope, starts, neighbours)


@builtin(
    FUNCTIONS,
    "spread(cells, term, term)",
    "The first cells, and all that the last value gives for each cell found, under the name in the middle.",
    "count(spread(to, c, {p for p in friend if observes(p, c)})) < 9",
)
def _spread(scope: Scope, starts: Group, name: Term, body: Term) -> Value:
    if name.op != "name":
        hint = f"for example `{FUNCTIONS['spread'].example}`"
        raise fault("wrong-arguments", f"{name.quoted} should be a name for each cell found", name.span, hint)

    def neighbours(at: Expr) -> Group:
        inner = scope.bind(**{name.text: cell(at)})
        return as_group(inner, lower(inner, body), "cell", body)

    return _flood_fill(scope, starts, neighbours)
