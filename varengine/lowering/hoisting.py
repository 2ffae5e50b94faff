"""Works out a flood fill once for all the moves of a walk, if it does not depend on where the move ends."""

from collections.abc import Callable

from varengine.core.tree import Body, Expr, Var, load, not_
from varengine.expressions import groups
from varengine.expressions.registry import ATTRIBUTES, Phase, builtins_named
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.values import Group, Value, cell


class Hoisting:
    """A fill is still worked out only when it is first needed. `setup` must come before the walk's code."""

    def __init__(self, us: Expr) -> None:
        self.us = us
        self.setup: Body = []
        self._memory: dict[Term, tuple[Var, Var]] = {}  # where its flags and its cells start, and where the cells end

    def _is_constant(self, scope: Scope, term: Term) -> bool:
        vocabulary = scope.vocabulary
        names = vocabulary.names_in(term)
        of_the_move = {*ATTRIBUTES["move"], *vocabulary.move_names} - {"from", "mover"}
        # A built-in that needs a move, such as `stands`, cannot stand in `settle`, where there is none.
        needs_move = any(Phase.SETTLE not in each.phases for each in builtins_named(names))
        return scope.us is self.us and not needs_move and names.isdisjoint({*of_the_move, *scope.locals})

    def hoist_fill(self, scope: Scope, term: Term, fill: Group) -> Group:
        if not self._is_constant(scope, term):
            return fill
        code, size = scope.code, scope.world.grid.count + 1
        if term not in self._memory:
            with code.collect() as setup:
                self._memory[term] = code.var(code.call("reserve", 2 * size, code.reason)), code.var(0)
            self.setup += setup
        flags, end = self._memory[term]

        def add(member: Value) -> None:
            code.store("queue", flags + groups.identity(member), 1)
            code.store("queue", end, groups.identity(member))
            code.assign(end, end + 1)

        def work_out() -> None:
            with code.when(not_(end)):
                code.assign(end, flags + size)
                fill.each(add)

        def each(visit: Callable[[Value], None]) -> None:
            work_out()
            with code.counting(flags + size, end, max_rounds=size) as at:
                visit(cell(code.let(load("queue", at))))

        def has(member: Value) -> Expr:
            def write() -> Expr:
                work_out()
                return load("queue", flags + groups.identity(member))

            return code.value(write)

        return Group("cell", each, has)
