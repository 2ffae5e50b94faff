"""Writes core statements with Python's own `with` blocks."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from varengine.core.tree import (
    Assign,
    Block,
    Body,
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
    call,
    expr,
    lt,
)


class Code:
    """Statements are added to the innermost open block."""

    def __init__(self) -> None:
        self._body: Body = []
        self.loops = 0  # how many loops the next statement is in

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

    def function(self, count: int, write: Callable[..., Operand | None], *, inline: bool = False) -> Function:
        """A function of `count` parameters. `write` gets them, adds the body, and may give the result."""
        params = tuple(Var() for _ in range(count))
        with self.collect() as body:
            if (result := write(*params)) is not None:
                self.return_(result)
        return Function(params, body, inline)

    def value(self, write: Callable[[], Expr]) -> Expr:
        """One expression: the statements that `write` adds, then its result."""
        with self.collect() as body:
            result = write()
        return Do(body, result, result.wide) if body else result

    def var(self, initial: Operand) -> Var:
        """A new variable that may be assigned again."""
        var = Var(expr(initial).wide)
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

    def run(self, function: str, *args: Operand) -> None:
        self.add(Eval(call(function, *args)))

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
    def _loop(self) -> Iterator[Body]:
        self.loops += 1
        try:
            with self.collect() as body:
                yield body
        finally:
            self.loops -= 1

    @contextmanager
    def repeat(self, test: Expr) -> Iterator[None]:
        with self._loop() as body:
            yield
        self.add(While(test, body))

    @contextmanager
    def scanning(self, array: str, last: int, mask: Operand) -> Iterator[Var]:
        """Loop over the indices from 1 to `last` whose elements share a bit with `mask`."""
        index = Var()
        with self._loop() as body:
            yield index
        self.add(Scan(index, array, last, expr(mask), body))

    @contextmanager
    def counting(self, start: Operand, stop: Operand, step: Operand = 1) -> Iterator[Var]:
        """Loop from `start` up to, but without, `stop`."""
        index, end = self.var(start), self.let(expr(stop))
        with self.repeat(lt(index, end)):
            yield index
            self.assign(index, index + step)
