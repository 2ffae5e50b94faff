"""Core expressions that compute what Python's operators do, on integers of 32 and 64 bits and on bitboards."""

import operator
from collections.abc import Callable, Iterable

from varengine.compiler.wasm import INSTRUCTIONS, V128_OPERATORS
from varengine.core.tree import (
    COMPARISONS,
    Assign,
    Body,
    Call,
    Cond,
    Const,
    Convert,
    Do,
    Eval,
    Expr,
    If,
    Op,
    Var,
    cond,
    descendants,
    known,
    op,
    wrap,
    wrap_wide,
)

ABORT = "abort"  # the encoder itself knows this function, and those in `INSTRUCTIONS`

_EXACT: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MAY_OVERFLOW = ("+", "-", "*", "<<", "//")


class NotExact(Exception):
    """The result would differ from Python's. The message says why."""


def instruction(name: str, *args: Expr) -> Expr:
    return Call(name, args, INSTRUCTIONS[name][1])


def constant(value: int, bits: int = 32) -> Const:
    """A constant in so many bits if it fits them, and else in 64."""
    if wrap_wide(value) != value:
        raise NotExact("a constant does not fit in 64 bits")
    return Const(int(value), bits if wrap(value) == value else max(bits, 64))


def widened(value: Expr, bits: int = 64) -> Expr:
    if value.bits >= bits:
        return value
    if isinstance(value, Const):
        return Const(value.value, bits)
    if bits == 128:
        raise NotExact("a number cannot stand for a bitboard")
    return Convert(value, bits)


def truncated(value: Expr) -> Expr:
    if value.bits == 32:
        return value
    return Const(wrap(value.value)) if isinstance(value, Const) else Convert(fitted(value, 64), 32)


def fitted(value: Expr, bits: int) -> Expr:
    """A value for a variable, a parameter or an element of some width."""
    if value.bits <= bits:
        return widened(value, bits)
    if value.bits == 128:
        raise NotExact("a bitboard cannot stand for a number")
    raise NotExact("a 64-bit value does not fit here; write `int32(...)`, or annotate the variable with `Int64`")


def same_width(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    return widened(a, b.bits), widened(b, a.bits)


def as_test(value: Expr) -> Expr:
    """A 32-bit value that is zero just if this one is."""
    if isinstance(value, Const):
        return Const(int(value.value != 0))
    if value.bits == 128:
        return instruction("v128.any_true", value)
    return op("!=", value, Const(0, 64)) if value.bits == 64 else value


def has_call(value: Expr) -> bool:
    return any(isinstance(node, Call) and node.function not in INSTRUCTIONS for node in descendants(value))


def after(values: Iterable[Expr], result: Expr) -> Expr:
    """`result`, once the calls in some values that are not needed have run."""
    body: Body = [Eval(value) for value in values if has_call(value)]
    return Do(body, result, result.bits) if body else result


def reusing(values: list[Expr], use: Callable[..., Expr]) -> Expr:
    """What `use` makes of some values, which are evaluated once and in order however often it uses them."""
    body: Body = []
    names = []
    for value in values:
        if isinstance(value, Const | Var):
            names.append(value)
        else:
            names.append(var := Var(value.bits))
            body.append(Assign(var, value))
    result = use(*names)
    return Do(body, result, result.bits) if body else result


def unless(failed: Expr, result: Expr) -> Expr:
    """`result`, or an abort if `failed` holds."""
    return Do([If(failed, [Eval(Call(ABORT, ()))], [])], result, result.bits)


def within(value: Expr, low: int, high: int) -> Expr:
    """The value, or an abort if it is outside some bounds."""

    def check(name: Expr) -> Expr:
        below, above = op("<", name, Const(low, name.bits)), op(">", name, Const(high, name.bits))
        return unless(below | above, name)

    return reusing([value], check)


def binary(name: str, left: Expr, right: Expr, *, checked: bool) -> Expr:
    """`left name right`. With `checked`, it aborts where 32 bits overflow or a shift count is out of range."""
    if isinstance(left, Const) and isinstance(right, Const):
        return _folded(name, left, right)
    if name in ("<<", ">>"):
        right = _shift_count(name, right, left.bits, checked=checked)
    left, right = same_width(left, right)
    if left.bits == 128 and name not in V128_OPERATORS:
        if name not in ("==", "!="):
            raise NotExact("a bitboard has no arithmetic")
        return op(name, as_test(op("^", left, right)), 0)
    if name in ("//", "%") and not known(right):
        # Python raises an exception here, where the core would give 0.
        return reusing([left, right], lambda a, b: unless(op("==", b, Const(0, b.bits)), op(name, a, b)))
    if checked and name in _MAY_OVERFLOW and left.bits == 32:
        return truncated(within(op(name, widened(left), widened(right)), -(1 << 31), (1 << 31) - 1))
    result = op(name, left, right)
    return after((left, right), result) if isinstance(result, Const) else result


def _folded(name: str, left: Const, right: Const) -> Const:
    if name == "<<" and right.value >= 64:
        raise NotExact("a constant does not fit in 64 bits")
    try:
        value = _EXACT[name](left.value, right.value)
    except (ZeroDivisionError, ValueError) as error:
        raise NotExact(str(error)) from None
    return constant(value, 32 if name in COMPARISONS else max(left.bits, right.bits))


def _shift_count(name: str, count: Expr, bits: int, *, checked: bool) -> Expr:
    """The core takes a count modulo the width, and Python does not."""
    count = fitted(count, 32) if bits == 32 else count
    match count:
        case Const(value) if value < 0 or (name == "<<" and value >= bits):
            raise NotExact(f"a shift count must be from 0 to {bits - 1}")
        case Const(value):
            return Const(min(value, bits - 1))
        case Op("&", _, Const(mask)) if 0 <= mask < bits:
            return count
    if name == "<<":
        return within(count, 0, bits - 1) if checked else count
    return extreme("<", within(count, 0, (1 << 31) - 1) if checked else count, Const(bits - 1))


def extreme(comparison: str, a: Expr, b: Expr) -> Expr:
    """The lesser of two values for `<`, and the greater for `>`."""
    return reusing(list(same_width(a, b)), lambda x, y: cond(binary(comparison, x, y, checked=False), x, y))


def short_circuit(first: Expr, second: Expr, *, is_or: bool) -> Expr:
    """`first or second`, or `first and second`. As in Python, the result is one of the operands."""
    first, second = same_width(first, second)
    if not is_or:
        zero = Const(0, first.bits)
        return after([first], zero) if known(second) == 0 else Cond(as_test(first), second, zero, first.bits)
    return reusing([first], lambda value: Cond(as_test(value), value, second, first.bits))
