"""Evaluates expressions at load time, for zones and for the geometry of moves."""

from collections.abc import Callable
from dataclasses import replace

from varengine.core.layout import FAULTS
from varengine.core.tree import FALSE, Call, Expr, Function, Load, Note, Scan, Stmt, Var, While, descendants
from varengine.core.world import World
from varengine.diagnostics import Span, fault
from varengine.expressions import groups
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.expressions.values import Group
from varengine.interpreter.evaluate import Cells, prepare
from varengine.runtime.space import Space

MAX_STEPS = 500_000


class _EmptyBoard(Space):
    """Just enough of a machine for arithmetic on cells."""

    def __init__(self, world: World, span: Span) -> None:
        vars(self).update(world.space, point=world.tables["point"], cell_at=world.tables["cell_at"], pos=world.blank)
        self.world, self.place_in_file = world, span
        self.found: list[int] = []
        self.steps = 0

    def array(self, name: str) -> Cells:
        return self.world.tables[name]

    def function(self, name: str) -> Callable[..., int]:
        method: Callable[..., int] = getattr(self, name)
        return method

    def note(self, reason: int, origin: int, target: int) -> None:
        """Counts a round of a loop."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise fault("limit", "this takes too long to work out when the file loads", self.place_in_file)

    def fail(self, code: int, reason: int) -> None:
        raise fault("limit", FAULTS[code], self.place_in_file)

    def collect(self, member: int) -> None:
        self.found.append(member)


class Fixed:
    """A function of `us` and some more integers, which may not look at the position."""

    def __init__(self, scope: Scope, count: int, write: Callable[..., Expr | Group], span: Span) -> None:
        """`write` gets a scope and the parameters after `us`."""

        def body(us: Var, *params: Var) -> Expr | None:
            result = write(replace(scope, phase=Phase.FIXED, us=us, move=None, locals={}), *params)
            if isinstance(result, Expr):
                return result
            result.each(lambda member: scope.code.run("collect", groups.identity(member)))
            return None

        function = scope.code.function(count + 1, body)
        nodes = list(descendants(function.body))
        if any(isinstance(node, Load) and node.array not in scope.world.tables for node in nodes) or any(
            isinstance(node, Scan) or (isinstance(node, Call) and node.function in ("onward", "first_piece"))
            for node in nodes
        ):
            hint = "a condition on the position belongs in `if` or `require`"
            raise fault("not-fixed", "this is worked out when the file loads, so it cannot look at pieces", span, hint)
        self.reads = [any(node is param for node in nodes) for param in function.params]
        self._host = _EmptyBoard(scope.world, span)
        self.value = prepare(_counted(function, nodes), self._host)

    def members(self, *args: int) -> list[int]:
        self._host.found = []
        self.value(*args)
        return self._host.found


def _counted(function: Function, nodes: list[Expr | Stmt]) -> Function:
    for loop in {id(node): node for node in nodes if isinstance(node, While)}.values():
        loop.body.append(Note(0, FALSE, FALSE))
    return function


def members_by_side(scope: Scope, write: Callable[[Scope], Group], span: Span) -> tuple[frozenset[int], ...]:
    group = write(replace(scope, phase=Phase.FIXED, move=None, locals={}))
    if group.fixed:
        return group.fixed
    function, absent = Fixed(scope, 0, write, span), {0} if group.item in ("cell", "kind") else set()
    sides = range(scope.world.nobody + 1)
    if not function.reads[0]:
        return (frozenset(function.members(0)) - absent,) * len(sides)
    return tuple(frozenset(function.members(side)) - absent for side in sides)
