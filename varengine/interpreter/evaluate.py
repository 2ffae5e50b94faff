"""Runs core functions in Python, by turning each node into a closure."""

from collections.abc import Callable
from operator import itemgetter
from typing import Protocol, TypeAlias, TypeVar

from varengine.core import tree
from varengine.core.tree import OPERATORS, Body, Const, Expr, Function, Label, Stmt, Var

T = TypeVar("T")
Frame: TypeAlias = list[int]
Value: TypeAlias = Callable[[Frame], int]
# A statement gives the label that it jumps to, or None to go on.
Step: TypeAlias = Callable[[Frame], Label | None]

_RETURN = Label()


class Cells(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Host(Protocol):
    """What a function's names mean."""

    def array(self, name: str) -> Cells: ...
    def function(self, name: str) -> Callable[..., int]: ...
    def note(self, reason: int, origin: int, target: int) -> None: ...


def holding(position: Cells, last: int, mask: int) -> list[int]:
    """The cells up to `last` that hold a bit of `mask`."""
    return [cell for cell in range(1, last + 1) if position[cell] & mask]


def prepare(function: Function, host: Host) -> Callable[..., int]:
    """`function` as a Python callable."""
    closures = _Closures(host, function.params)
    body = closures.body(function.body)
    blank = [0] * (len(closures.slots) + 1 - len(function.params))

    def run(*args: int) -> int:
        frame = [*args, *blank]
        body(frame)
        return frame[-1]

    return run


class _Closures:
    """A call costs more than any operation, so variables and constants are read in place where they are operands."""

    def __init__(self, host: Host, params: tuple[Var, ...]) -> None:
        self.host = host
        self.slots = {param: index for index, param in enumerate(params)}

    def slot(self, var: Var) -> int:
        return self.slots.setdefault(var, len(self.slots))

    def value(self, node: Expr) -> Value:
        match node:
            case Const(number):
                return lambda _: number
            case Var():
                return itemgetter(self.slot(node))
            case tree.Load(name, Var() as index):
                array, slot = self.host.array(name), self.slot(index)
                return lambda frame: array[frame[slot]]
            case tree.Load(name, index):
                array, at = self.host.array(name), self.value(index)
                return lambda frame: array[at(frame)]
            case tree.Op(name, a, b):
                return self.operation(OPERATORS[name], a, b)
            case tree.Cond(a, b, c):
                test, then, otherwise = self.choice(a, self.value(b), self.value(c))
                return lambda frame: then(frame) if test(frame) else otherwise(frame)
            case tree.Call(name, args):
                find, values = self.host.function, [self.value(arg) for arg in args]
                return lambda frame: find(name)(*[value(frame) for value in values])
            case tree.Do(statements, last):
                body, result = self.body(statements), self.value(last)
                return lambda frame: (body(frame), result(frame))[1]
        raise TypeError(node)

    def operation(self, apply: Callable[[int, int], int], a: Expr, b: Expr) -> Value:
        match a, b:
            case Var() as var, Const(number):
                slot = self.slot(var)
                return lambda frame: apply(frame[slot], number)
            case Var() as var, Var() as other:
                slot, second = self.slot(var), self.slot(other)
                return lambda frame: apply(frame[slot], frame[second])
            case _, Const(number):
                left = self.value(a)
                return lambda frame: apply(left(frame), number)
        left, right = self.value(a), self.value(b)
        return lambda frame: apply(left(frame), right(frame))

    def choice(self, test: Expr, then: T, otherwise: T) -> tuple[Value, T, T]:
        """A test and its two outcomes. They change places for a negation, which then costs nothing."""
        match test:
            case tree.Op("==", inner, Const(0)):
                return self.choice(inner, otherwise, then)
        return self.value(test), then, otherwise

    def body(self, statements: Body) -> Step:
        steps = [self.step(statement) for statement in statements]
        if len(steps) <= 1:
            return steps[0] if steps else _nothing

        def run(frame: Frame) -> Label | None:
            for step in steps:
                if jump := step(frame):
                    return jump
            return None

        return run

    def step(self, node: Stmt) -> Step:
        match node:
            case tree.Assign(var, source):
                return _assignment(self.slot(var), self.value(source), None)
            case tree.Store(name, index, source):
                return _store(self.host.array(name), self.value(index), self.value(source))
            case tree.If(condition, a, b):
                test, then, otherwise = self.choice(condition, self.body(a), self.body(b))
                if otherwise is _nothing:
                    return lambda frame: then(frame) if test(frame) else None
                if then is _nothing:
                    return lambda frame: None if test(frame) else otherwise(frame)
                return lambda frame: then(frame) if test(frame) else otherwise(frame)
            case tree.Switch(source, bodies):
                value, cases = self.value(source), {key: self.body(body) for key, body in bodies.items()}
                return lambda frame: cases.get(value(frame), _nothing)(frame)
            case tree.While(condition, statements):
                return _loop(self.value(condition), [self.step(statement) for statement in statements])
            case tree.Scan():
                return self.scan(node)
            case tree.Block(label, statements):
                inner = self.body(statements)
                return lambda frame: None if (jump := inner(frame)) is label else jump
            case tree.Exit(label):
                return lambda _: label
            case tree.Return(source):
                return _assignment(-1, self.value(source), _RETURN)
            case tree.Eval(source):
                value = self.value(source)
                return lambda frame: (value(frame), None)[1]
            case tree.Note(reason, a, b):
                note, origin, target = self.host.note, self.value(a), self.value(b)
                return lambda frame: note(reason, origin(frame), target(frame))

    def scan(self, node: tree.Scan) -> Step:
        position, slot = self.host.array("pos"), self.slot(node.cell)
        mask, body = self.value(node.mask), self.body(node.body)

        def run(frame: Frame) -> Label | None:
            for cell in holding(position, node.last, mask(frame)):
                frame[slot] = cell
                if jump := body(frame):
                    return jump
            return None

        return run


def _nothing(frame: Frame) -> None:
    return None


def _assignment(slot: int, value: Value, jump: Label | None) -> Step:
    def run(frame: Frame) -> Label | None:
        frame[slot] = value(frame)
        return jump

    return run


def _store(array: Cells, index: Value, value: Value) -> Step:
    def run(frame: Frame) -> None:
        at = index(frame)
        array[at] = value(frame)

    return run


def _loop(test: Value, steps: list[Step]) -> Step:
    def run(frame: Frame) -> Label | None:
        while test(frame):
            for step in steps:
                if jump := step(frame):
                    return jump
        return None

    return run
