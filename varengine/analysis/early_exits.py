"""Ends a count as soon as its comparison is decided, as in `count(army) == 1` once it has reached 2.

This changes the functions in place, before they are metered.
"""

from collections import Counter
from collections.abc import Mapping

from varengine.core.tree import (
    COMPARISONS,
    Assign,
    Block,
    Body,
    Call,
    Const,
    Do,
    Exit,
    Function,
    If,
    Label,
    Op,
    Scan,
    Var,
    While,
    descendants,
    lt,
)


def add_early_exits(functions: Mapping[str, Function]) -> None:
    """A count that is used in several places is left alone, since another may need all of it."""
    nodes = [node for function in functions.values() for node in descendants(function.body)]
    uses = Counter(node for node in nodes if isinstance(node, Scan))
    for node in nodes:
        match node:
            case Op(name, Do([Assign(total, Const(0)), Block(end, [Scan() as scan])], result), Const(bound)):
                if name in COMPARISONS and result is total and uses[scan] == 1:
                    _exit_past(bound, scan, total, end)


def _exit_past(bound: int, scan: Scan, total: Var, end: Label) -> None:
    """Only for a loop that does nothing but count the pieces that pass some tests."""
    if any(isinstance(node, Call | Scan | While) for node in descendants(scan.body)):
        return
    body: Body = scan.body[1:]  # the first statement reads the piece
    while len(body) == 1 and isinstance(body[0], If) and not body[0].otherwise:
        body = body[0].then
        match body:
            case [Assign(counter, Op("+", left, Const(1)))] if counter is left is total:
                body.append(If(lt(bound, total), [Exit(end)], []))
