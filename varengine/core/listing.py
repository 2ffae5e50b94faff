"""Core code as text that looks like Python, for people who want to see what a rule lowers to."""

from collections.abc import Iterator

from varengine.core import tree
from varengine.core.tree import Body, Expr, Function, Label, Stmt, Var


def listing(name: str, function: Function) -> str:
    """Parameters are named `p0`, `p1`, ... and the other variables `v0`, `v1`, ..."""
    lister = _Lister(function)
    head = f"def {name}({', '.join(map(lister.value, function.params))}):"
    return "\n".join([head, *lister.indented(function.body)])


class _Lister:
    def __init__(self, function: Function) -> None:
        self.params = function.params
        self.variables: dict[Var, int] = {}
        self.labels: dict[Label, int] = {}
        self.used_labels = {node.label for node in tree.descendants(function.body) if isinstance(node, tree.Exit)}

    def label(self, label: Label) -> str:
        return f"L{self.labels.setdefault(label, len(self.labels))}"

    def operand(self, node: Expr) -> str:
        return f"({self.value(node)})" if isinstance(node, tree.Op | tree.Cond) else self.value(node)

    def value(self, node: Expr) -> str:
        match node:
            case tree.Const(number):
                return str(number)
            case Var() if node in self.params:
                return f"p{self.params.index(node)}"
            case Var():
                return f"v{self.variables.setdefault(node, len(self.variables))}"
            case tree.Load(array, index):
                return f"{array}[{self.value(index)}]"
            case tree.Op(name, left, right):
                return f"{self.operand(left)} {name} {self.operand(right)}"
            case tree.Convert(source, bits):
                return f"int{bits}({self.value(source)})"
            case tree.Cond(test, then, tree.Const(0)):
                return f"{self.operand(test)} and {self.operand(then)}"
            case tree.Cond(test, then, otherwise):
                return f"{self.operand(then)} if {self.operand(test)} else {self.operand(otherwise)}"
            case tree.Call(name, args):
                return f"{name}({', '.join(map(self.value, args))})"
            case tree.Do(body, result):
                return "{" + "; ".join([*map(str.strip, self.lines(body)), self.value(result)]) + "}"
        raise TypeError(node)

    def lines(self, body: Body) -> list[str]:
        return [line for statement in body for line in self.statement(statement)]

    def indented(self, body: Body) -> list[str]:
        return ["    " + line for line in self.lines(body) or ["pass"]]

    def statement(self, node: Stmt) -> Iterator[str]:
        match node:
            case tree.Assign(var, source):
                yield f"{self.value(var)} = {self.value(source)}"
            case tree.Store(array, index, source):
                yield f"{array}[{self.value(index)}] = {self.value(source)}"
            case tree.If(test, then, otherwise):
                yield f"if {self.value(test)}:"
                yield from self.indented(then)
                if self.lines(otherwise):
                    yield "else:"
                    yield from self.indented(otherwise)
            case tree.Switch(source, cases):
                for key, body in cases.items():
                    yield f"if {self.operand(source)} == {key}:"
                    yield from self.indented(body)
            case tree.While(test, body):
                yield f"while {self.value(test)}:"
                yield from self.indented(body)
            case tree.Scan(index, array, last, mask, body):
                yield f"for {self.value(index)} in scan({array}, {last}, {self.value(mask)}):"
                yield from self.indented(body)
            case tree.Block(label, body) if label in self.used_labels:
                yield f"block {self.label(label)}:"
                yield from self.indented(body)
            case tree.Block(_, body):
                yield from self.lines(body)
            case tree.Exit(label):
                yield f"exit {self.label(label)}"
            case tree.Return(source):
                yield f"return {self.value(source)}"
            case tree.Eval(source):
                yield self.value(source)
