"""Core functions as WebAssembly bytes. Cranelift does not inline, so that happens here."""

from dataclasses import replace
from itertools import groupby
from typing import Protocol

from varengine.compiler import scans, wasm
from varengine.compiler.arithmetic import ABORT
from varengine.core import tree
from varengine.core.module import Location
from varengine.core.tree import Body, Cond, Const, Expr, Function, Load, Op, Stmt, Var, known


class Environment(Protocol):
    """What the names in a function's code mean."""

    def function(self, name: str) -> Function: ...
    def function_index(self, name: str) -> int: ...
    def location(self, array: str) -> Location: ...
    def has(self, name: str) -> bool: ...
    def define(self, name: str, function: Function) -> None: ...
    def is_game_table(self, array: str) -> bool: ...
    def constant_element(self, array: str, index: int) -> int | None:
        """An element's value, if the array is a constant table."""


def encode(function: Function, environment: Environment) -> bytes:
    """A function's entry in the code section, without its size."""
    return _Encoder(environment).function(function)


class _Encoder:
    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.out = bytearray()
        self.locals: dict[Var, int] = {}
        self.local_types: list[int] = []
        self.labels: list[object] = []  # the open blocks, with the innermost last
        self.function_end: object = None  # the label that `Return` leaves
        self.inlining: list[Function] = []  # a function that calls itself is not copied into itself

    def function(self, function: Function) -> bytes:
        for param in function.params:
            self.local(param)
        self.function_body(function)
        runs = groupby(self.local_types[len(function.params) :])
        declarations = wasm.vector(wasm.unsigned(len(list(run))) + bytes([type]) for type, run in runs)
        return declarations + self.out + bytes([wasm.END])

    def function_body(self, function: Function) -> None:
        outer = self.function_end
        self.inlining.append(function)
        self.function_end = self.open(wasm.BLOCK, wasm.VALUE_TYPES[function.bits])
        self.body(function.body)
        self.value(Const(0, function.bits))
        self.close()
        self.inlining.pop()
        self.function_end = outer

    def local(self, var: Var) -> int:
        if var not in self.locals:
            self.locals[var] = len(self.local_types)
            self.local_types.append(wasm.VALUE_TYPES[var.bits])
        return self.locals[var]

    def emit(self, opcode: int, operand: int) -> None:
        self.out.append(opcode)
        if operand < 128:
            self.out.append(operand)
        else:
            self.out += wasm.unsigned(operand)

    def open(self, opcode: int, result: int = wasm.VOID, label: object = None) -> object:
        """Begin a block or a loop, and return its label."""
        self.out += bytes((opcode, result))
        self.labels.append(label or object())
        return self.labels[-1]

    def close(self) -> None:
        self.labels.pop()
        self.out.append(wasm.END)

    def branch(self, opcode: int, label: object) -> None:
        self.emit(opcode, len(self.labels) - 1 - self.labels.index(label))

    def address(self, array: str, index: Expr) -> bytes:
        """Push the changing part of an element's address. Returns the operands for the load or the store.

        In `array[x + 3]` the constant goes into the operands, so that the fields of a record share one address. Then
        `x` must not be negative, as it may be where a rule looks a number up in a table.
        """
        location = self.environment.location(array)
        size_log2, first = wasm.SIZE_LOG2[location.format], 0
        match index:
            case Const(first):
                index = tree.FALSE
            case Op("+", rest, Const(added)) if added > 0 and not self.environment.is_game_table(array):
                index, first = rest, added
        self.value(index)
        if size_log2 and index is not tree.FALSE:
            self.out += bytes((wasm.I32_CONST, size_log2, wasm.OPERATORS["<<"][0]))
        return bytes([size_log2]) + wasm.unsigned(location.address + (first << size_log2))

    def folded(self, node: Expr) -> Expr:
        """Without a load from a constant table at a constant index, or a choice that such a load decides."""
        if isinstance(node, Cond) and isinstance(test := self.folded(node.test), Const):
            return self.folded(node.then if test.value else node.otherwise)
        if isinstance(node, Load) and isinstance(node.index, Const):
            value = self.environment.constant_element(node.array, node.index.value)
            if value is not None:
                return Const(value, node.bits)
        return node

    def value(self, node: Expr) -> None:
        """Push an expression's value."""
        node = self.folded(node)
        match node:
            case Var():
                self.emit(wasm.LOCAL_GET, self.local(node))
            case Const(number, 128):
                self.out += wasm.V128_CONST + number.to_bytes(16, "little", signed=True)
            case Const():
                self.out.append(wasm.I64_CONST if node.bits == 64 else wasm.I32_CONST)
                self.out += wasm.signed(node.value)
            case Op() if node.name in ("//", "%"):
                self.divide(node.name, node.left, node.right)
            case Op():
                self.value(node.left)
                self.value(node.right)
                if node.bits == 128:
                    self.out += wasm.V128_OPERATORS[node.name]
                else:
                    self.out.append(wasm.OPERATORS[node.name][node.left.bits == 64])
            case Load("board", cell) if self.inlining[-1].notes_reads and self.environment.has("note_read"):
                self.call("note_read", (cell,))
            case Load(array, index, bits):
                operands, format = self.address(array, index), self.environment.location(array).format
                self.out += (wasm.V128_LOAD if bits == 128 else bytes([wasm.LOADS[format]])) + operands
            case Cond(test, Var() | Const() as then, Var() | Const() as otherwise) if _is_simple(test):
                for part in (then, otherwise, test):
                    self.value(part)
                self.out.append(wasm.SELECT)
            case Cond(test, then, otherwise, bits):
                end = self.open(wasm.BLOCK, wasm.VALUE_TYPES[bits])
                self.jump(test, self.open(wasm.BLOCK), when=False)
                self.value(then)
                self.branch(wasm.BR, end)
                self.close()
                self.value(otherwise)
                self.close()
            case tree.Call(name, args):
                self.call(name, args)
            case tree.Do(body, result):
                self.body(body)
                self.value(result)
            case tree.Convert(source, bits):
                self.value(source)
                self.out.append(wasm.I64_EXTEND_I32_S if bits == 64 else wasm.I32_WRAP_I64)

    def divide(self, name: str, left: Expr, right: Expr) -> None:
        """WebAssembly rounds towards zero, and traps on zero and on overflow. The core does neither."""
        bits, divisor = left.bits, known(right) or 0
        if divisor > 0 and divisor.bit_count() == 1:
            shift, mask = Const(divisor.bit_length() - 1, bits), Const(divisor - 1, bits)
            self.value(Op(">>", left, shift, bits) if name == "//" else Op("&", left, mask, bits))
            return
        zero, minus_one = Const(0, bits), Const(-1, bits)
        a, rest = Var(bits), Var(bits)
        b = right if isinstance(right, Const) else Var(bits)
        self.statement(tree.Assign(a, left))
        if isinstance(b, Var):
            self.statement(tree.Assign(b, right))
        find_rest: Body = [tree.Assign(rest, Op("rem_s", a, b, bits))]
        rounded_up = tree.ne(rest, zero) & tree.lt(tree.op("^", rest, b), zero)
        correction = tree.Convert(rounded_up, 64) if bits == 64 else rounded_up
        if name == "%":
            result: Expr = tree.Do(find_rest, rest + correction * b, bits)
        else:
            quotient = tree.Do(find_rest, Op("div_s", a, b, bits) - correction, bits)
            result = tree.cond(tree.eq(b, minus_one), tree.op("-", zero, a), quotient)
        self.value(tree.cond(tree.ne(b, zero), result, zero))

    def call(self, name: str, args: tuple[Expr, ...]) -> None:
        if name == ABORT:
            self.out.append(wasm.UNREACHABLE)
            return
        for arg in args:
            self.value(arg)
        if name in wasm.INSTRUCTIONS:
            self.out += wasm.INSTRUCTIONS[name][0]
            return
        callee = self.environment.function(name)
        if not callee.inline or callee in self.inlining:
            self.emit(wasm.CALL, self.environment.function_index(name))
            return
        outer, self.locals = self.locals, {}
        for param in reversed(callee.params):
            self.emit(wasm.LOCAL_SET, self.local(param))
        self.function_body(callee)
        self.locals = outer

    def jump(self, test: Expr, label: object, *, when: bool) -> None:
        """Go to a label if the test's truth is `when`, with no truth values in between."""
        match self.folded(test):
            case Const(number):
                if bool(number) == when:
                    self.branch(wasm.BR, label)
            case Op("==" | "!=" as name, inner, Const(0, 32)):
                self.jump(inner, label, when=when == (name == "!="))
            case Cond(first, then, otherwise) if known(otherwise) == 0 or known(then) == 1:
                # `first and second` is decided by a false `first`, and `first or second` by a true one.
                decisive = known(otherwise) != 0
                past = self.open(wasm.BLOCK)
                self.jump(first, label if decisive == when else past, when=decisive)
                self.jump(otherwise if decisive else then, label, when=when)
                self.close()
            case _:
                self.value(test)
                if not when:
                    self.out.append(wasm.I32_EQZ)
                self.branch(wasm.BR_IF, label)

    def body(self, statements: Body) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: Stmt) -> None:
        match node:
            case tree.Assign(var, source):
                self.value(source)
                self.emit(wasm.LOCAL_SET, self.local(var))
            case tree.Store(array, index, source):
                operands, format = self.address(array, index), self.environment.location(array).format
                self.value(source)
                self.out += (wasm.V128_STORE if source.bits == 128 else bytes([wasm.STORES[format]])) + operands
            case tree.If(test, then, otherwise) if isinstance(decided := self.folded(test), Const):
                self.body(then if decided.value else otherwise)
            case tree.If(Op() | Load() as test, [tree.Assign(var, Op("+", old, Const(1, 32)))], []) if old is var:
                # Whether an item counts is hard to predict, so there is no branch on it.
                self.statement(tree.Assign(var, tree.ne(test, 0) + var))
            case tree.If(test, then, []):
                self.jump(test, self.open(wasm.BLOCK), when=False)
                self.body(then)
                self.close()
            case tree.If(test, then, otherwise):
                end = self.open(wasm.BLOCK)
                self.jump(test, self.open(wasm.BLOCK), when=False)
                self.body(then)
                self.branch(wasm.BR, end)
                self.close()
                self.body(otherwise)
                self.close()
            case tree.While(test, statements):
                # The test stands at both ends, so that each round takes one jump.
                self.jump(test, self.open(wasm.BLOCK), when=False)
                again = self.open(wasm.LOOP)
                self.body(statements)
                self.jump(test, again, when=True)
                self.close()
                self.close()
            case tree.Block(label, statements) if label.region is not None:
                self.body(statements)
            case tree.Block(label, statements):
                self.open(wasm.BLOCK, wasm.VOID, label)
                self.body(statements)
                self.close()
            case tree.Exit(label):
                self.branch(wasm.BR, label)
            case tree.Return(source):
                self.value(source)
                self.branch(wasm.BR, self.function_end)
            case tree.Eval(source):
                self.value(source)
                self.out.append(wasm.DROP)
            case tree.Switch(source, cases) if len(cases) == 1:
                [(key, statements)] = cases.items()
                self.statement(tree.If(tree.eq(source, key), statements, []))
            case tree.Switch(source, cases):
                self.switch(source, cases)
            case tree.Scan():
                self.scan(node)
            case tree.Note(reason, origin, target) if self.environment.has("note"):
                self.statement(tree.Eval(tree.call("note", reason, origin, target)))

    def switch(self, source: Expr, cases: dict[int, Body]) -> None:
        """One block for each case, nested so that leaving the nth runs the nth case."""
        depths = {key: depth for depth, key in enumerate(cases)}
        end = self.open(wasm.BLOCK)
        for _ in cases:
            self.open(wasm.BLOCK)
        self.value(source)
        self.emit(wasm.BR_TABLE, max(cases) + 1)
        for key in range(max(cases) + 2):  # the last is the default
            self.out += wasm.unsigned(depths.get(key, len(cases)))
        for statements in cases.values():
            self.close()
            self.body(statements)
            self.branch(wasm.BR, end)
        self.close()

    def scan(self, node: tree.Scan) -> None:
        if node.within and self.environment.has(node.within.function):
            bits = self.environment.function(node.within.function).bits
            self.body(scans.over_bitboard(node, replace(node.within, bits=bits)))
            return
        matcher = f"matches in {node.array} up to {node.last}"
        if not self.environment.has(matcher):
            self.environment.define(matcher, scans.matcher(node))
        self.body(scans.by_blocks(node, matcher, self.inlining[-1]))


def _is_simple(test: Expr) -> bool:
    """Whether a test is worked out without a jump, so that `select` costs less than a branch."""
    return isinstance(test, Op | Var)
