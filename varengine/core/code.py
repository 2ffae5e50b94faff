"""Writes core statements with Python's own `with` blocks."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from varengine.core.tree import (
    Assign,
    Block,
    Body,
    Call,
    Const,
    Do,
    Eval,
    Exit,
    Expr,
    Function,
    If,
    Label,
    Operand,
    Return,
    Scan,
    Stmt,
    Store,
    Switch,
    Var,
    While,
    expr,
    lt,
)


class Code:
    """Statements are added to the innermost open block."""

    def __init__(self) -> None:
        self._body: Body = []
        self.reason = 0  # the rule that code is being written for

    def add(self, statement: Stmt) -> None:
        self._body.append(statement)

    def extend(self, statements: Body) -> None:
        self._body.extend(statements)

    @contextmanager
    def collect(self) -> Iterator[Body]:
        """Gather statements in a body of their own, instead of adding them to the open block."""
        outer, self._body = self._body, []
        try:
            yield self._body
        finally:
            self._body = outer

    @contextmanager
    def for_reason(self, reason: int) -> Iterator[int]:
        """Code that is written meanwhile names this rule if it runs into a limit."""
        outer, self.reason = self.reason, reason
        try:
            yield reason
        finally:
            self.reason = outer

    def function(self, count: int, write: Callable[..., Operand | None], *, inline: bool = False) -> Function:
        """A function of `count` parameters. `write` gets them, adds the body, and may give the result."""
        params = tuple(Var() for _ in range(count))
        with self.collect() as body:
            if (result := write(*params)) is not None:
                self.return_(result)
        return Function(params, body, inline, reason=self.reason)

    def value(self, write: Callable[[], Expr]) -> Expr:
        """One expression: the statements that `write` adds, then its result."""
        with self.collect() as body:
            result = write()
        return Do(body, result, result.bits) if body else result

    def var(self, initial: Operand) -> Var:
        """A new variable that may be assigned again."""
        var = Var(expr(initial).bits)
        self.assign(var, initial)
        return var

    def let(self, value: Expr) -> Expr:
        """`value`, worked out here and only once."""
        return value if isinstance(value, Const | Var) else self.var(value)

    def assign(self, var: Var, value: Operand) -> None:
        self.add(Assign(var, expr(value)))

    def store(self, array: str, index: Operand, value: Operand) -> None:
        self.add(Store(array, expr(index), expr(value)))

    def set_register(self, name: str, value: Operand) -> None:
        self.store(name, 0, value)

    def call(self, function: str, *args: Operand) -> Expr:
        """A call whose work the current rule pays for."""
        return Call(function, tuple(map(expr, args)), reason=self.reason)

    def run(self, function: str, *args: Operand) -> None:
        self.add(Eval(self.call(function, *args)))

    def return_(self, value: Operand) -> None:
        self.add(Return(expr(value)))

    def leave(self, label: Label) -> None:
        self.add(Exit(label))

    def branch(self, test: Expr, then: Body, otherwise: Body) -> None:
        if isinstance(test, Const):
            self._body.extend(then if test.value else otherwise)
        elif then or otherwise:
            self.add(If(test, then, otherwise))

    def switch(self, value: Expr, cases: dict[int, Body]) -> None:
        if filled := {key: body for key, body in cases.items() if body}:
            self.add(Switch(value, filled))

    @contextmanager
    def when(self, test: Expr, otherwise: Body | None = None) -> Iterator[None]:
        with self.collect() as body:
            yield
        self.branch(test, body, otherwise or [])

    @contextmanager
    def block(self) -> Iterator[Label]:
        label = Label()
        with self.collect() as body:
            yield label
        if body:
            self.add(Block(label, body))

    @contextmanager
    def region(self, region: Hashable) -> Iterator[None]:
        """Mark statements for the analysis. It changes nothing in play."""
        with self.collect() as body:
            yield
        self.add(Block(Label(region), body))

    @contextmanager
    def repeat(self, test: Expr, *, max_rounds: int | None = None) -> Iterator[None]:
        with self.collect() as body:
            yield
        self.add(While(test, body, self.reason, max_rounds))

    @contextmanager
    def scanning(self, array: str, last: int, mask: Operand, within: Call | None = None) -> Iterator[Var]:
        """Loop over the indices from 1 to `last` whose elements share a bit with `mask`."""
        index = Var()
        with self.collect() as body:
            yield index
        self.add(Scan(index, array, last, expr(mask), body, self.reason, within))

    @contextmanager
    def counting(self, start: Operand, stop: Operand, step: int = 1, *, max_rounds: int | None = None) -> Iterator[Var]:
        """Loop from `start` up to, but without, `stop`."""
        first, end = expr(start), expr(stop)
        if isinstance(first, Const) and isinstance(end, Const):
            max_rounds = len(range(first.value, end.value, step))
        index, end = self.var(first), self.let(end)
        with self.repeat(lt(index, end), max_rounds=max_rounds):
            yield index
            self.assign(index, index + step)
