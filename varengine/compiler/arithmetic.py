"""Core expressions that compute what Python's operators do, on integers of 32 and 64 bits."""

import operator
from collections.abc import Callable, Iterable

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

ABORT = "abort"  # the name of the one function that the encoder itself knows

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


def constant(value: int, *, wide: bool = False) -> Const:
    """A constant in 32 bits if it fits them, and else in 64."""
    if wrap_wide(value) != value:
        raise NotExact("a constant does not fit in 64 bits")
    return Const(int(value), wide or wrap(value) != value)


def widened(value: Expr) -> Expr:
    if value.wide:
        return value
    return Const(value.value, True) if isinstance(value, Const) else Convert(value, True)


def truncated(value: Expr) -> Expr:
    if not value.wide:
        return value
    return Const(wrap(value.value)) if isinstance(value, Const) else Convert(value, False)


def fitted(value: Expr, *, wide: bool) -> Expr:
    """A value for a variable, a parameter or an element of some width."""
    if wide:
        return widened(value)
    if value.wide:
        raise NotExact("a 64-bit value does not fit here; write `int32(...)`, or annotate the variable with `Int64`")
    return value


def same_width(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    return (widened(a), widened(b)) if a.wide or b.wide else (a, b)


def as_test(value: Expr) -> Expr:
    """A 32-bit value that is zero just if this one is."""
    if isinstance(value, Const):
        return Const(int(value.value != 0))
    return op("!=", value, Const(0, True)) if value.wide else value


def has_call(value: Expr) -> bool:
    return any(isinstance(node, Call) for node in descendants(value))


def after(values: Iterable[Expr], result: Expr) -> Expr:
    """`result`, once the calls in some values that are not needed have run."""
    body: Body = [Eval(value) for value in values if has_call(value)]
    return Do(body, result, result.wide) if body else result


def reusing(values: list[Expr], use: Callable[..., Expr]) -> Expr:
    """What `use` makes of some values, which are evaluated once and in order however often it uses them."""
    body: Body = []
    names = []
    for value in values:
        if isinstance(value, Const | Var):
            names.append(value)
        else:
            names.append(var := Var(value.wide))
            body.append(Assign(var, value))
    result = use(*names)
    return Do(body, result, result.wide) if body else result


def unless(failed: Expr, result: Expr) -> Expr:
    """`result`, or an abort if `failed` holds."""
    return Do([If(failed, [Eval(Call(ABORT, ()))], [])], result, result.wide)


def within(value: Expr, low: int, high: int) -> Expr:
    """The value, or an abort if it is outside some bounds."""

    def check(name: Expr) -> Expr:
        below, above = op("<", name, Const(low, name.wide)), op(">", name, Const(high, name.wide))
        return unless(below | above, name)

    return reusing([value], check)


def binary(name: str, left: Expr, right: Expr, *, checked: bool) -> Expr:
    """`left name right`. With `checked`, it aborts where 32 bits overflow or a shift count is out of range."""
    if isinstance(left, Const) and isinstance(right, Const):
        return _folded(name, left, right)
    if name in ("<<", ">>"):
        right = _shift_count(name, right, 64 if left.wide else 32, checked=checked)
    left, right = same_width(left, right)
    if name in ("//", "%") and not known(right):
        # Python raises an exception here, where the core would give 0.
        return reusing([left, right], lambda a, b: unless(op("==", b, Const(0, b.wide)), op(name, a, b)))
    if checked and name in _MAY_OVERFLOW and not left.wide:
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
    return constant(value, wide=name not in COMPARISONS and (left.wide or right.wide))


def _shift_count(name: str, count: Expr, bits: int, *, checked: bool) -> Expr:
    """The core takes a count modulo the width, and Python does not."""
    count = fitted(count, wide=False) if bits == 32 else count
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
        zero = Const(0, first.wide)
        return after([first], zero) if known(second) == 0 else Cond(as_test(first), second, zero, first.wide)
    return reusing([first], lambda value: Cond(as_test(value), value, second, first.wide))
