"""Ends a count as soon as its comparison is decided, as in `count(p for p in pieces if p.royal) == 1` once it is 2.

This changes the functions in place, before they are metered. So it is part of lowering and no shortcut: the interpreter
runs the result too, and `tests/test_fast_paths.py` compares it with counts made in Python.
"""

from collections import Counter
from collections.abc import Mapping

from varengine.core.tree import (
    COMPARISONS,
    Assign,
    Block,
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
    """Only for a loop that does nothing but count the pieces that pass some tests.

    Without a test the compiler needs no loop: it counts the bits of a mask.
    """
    if any(isinstance(node, Call | Scan | While) for node in descendants(scan.body)):
        return
    match scan.body:
        case [_, If(_, body, [])]:  # the first statement reads the piece
            while len(body) == 1 and isinstance(test := body[0], If) and not test.otherwise:
                body = test.then
            match body:
                case [Assign(counter, Op("+", left, Const(1)))] if counter is left is total:
                    body.append(If(lt(bound, total), [Exit(end)], []))
