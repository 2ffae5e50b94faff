"""Copies of functions that note which cells they read."""

from collections.abc import Callable
from copy import copy
from typing import TypeVar, cast

from varengine.analysis import calls
from varengine.analysis.summary import BOARD, Summary
from varengine.core.tree import Const, Expr, Load, Stmt, Var

T = TypeVar("T")


def reads_only_directly(summary: Summary) -> bool:
    """Whether every cell that some code reads is read by a load or a scan in the code itself."""
    harmless = calls.PURE | calls.BOOKKEEPING | calls.WRITE_CELL | calls.WRITE_STATE
    return summary.calls <= harmless and not summary.helpers


def tracked(node: T, read: Callable[[Expr], Expr]) -> T:
    """A copy of a tree in which each load from the board is replaced by `read(cell)`."""
    if isinstance(node, list | tuple):
        return cast(T, type(node)(tracked(item, read) for item in node))
    if isinstance(node, dict):
        return cast(T, {key: tracked(item, read) for key, item in node.items()})
    if isinstance(node, Load) and node.array == BOARD:
        return cast(T, read(tracked(node.index, read)))
    if isinstance(node, Var | Const) or not isinstance(node, Expr | Stmt):
        return node
    changed = copy(node)
    for name in node.__slots__:
        setattr(changed, name, tracked(getattr(node, name), read))
    return cast(T, changed)
