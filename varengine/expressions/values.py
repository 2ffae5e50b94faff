"""The staged values of expressions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from varengine.core.layout import KIND
from varengine.core.tree import FALSE, Const, Expr


@dataclass(frozen=True)
class Atom:
    """A number, truth, cell, direction, side or kind, or `none`. A literal also has its value for each side."""

    type: str
    expr: Expr
    fixed: tuple[int, ...] | None = None


@dataclass(frozen=True)
class StagedPiece:
    """What stands on a cell, or stood there."""

    cell: Expr
    value: Expr
    known_kind: int = 0
    type = "piece"

    @property
    def kind(self) -> Expr:
        return Const(self.known_kind) if self.known_kind else self.value & KIND


@dataclass(frozen=True)
class Group:
    """A set. `each` writes a loop over it. A set that never changes also has its members for each side."""

    item: str
    each: Callable[[Callable[[Value], None]], None]
    has: Callable[[Value], Expr] | None = None
    fixed: tuple[frozenset[int], ...] | None = None
    size: Expr | None = None
    at_most_one: bool = False
    never_empty: bool = False
    vacated: bool = False  # it holds only cells that the move at hand leaves

    @property
    def type(self) -> str:
        return self.item + "s"


@dataclass(frozen=True)
class Selector:
    """Which enemy kinds, and which friendly ones."""

    enemies: frozenset[int]
    friends: frozenset[int]
    type = "selector"

    @property
    def kinds(self) -> frozenset[int]:
        return self.enemies | self.friends


@dataclass(frozen=True)
class StagedMove:
    """A move being generated, or the one in the record at `record`."""

    side: Expr
    origin: Expr
    target: Expr
    mover: StagedPiece
    victims: Group
    path: Group
    move_type: Expr = FALSE
    flags: Expr = FALSE
    step: Expr = FALSE
    partner: Expr = FALSE
    partner_target: Expr = FALSE
    record: Expr | None = None
    made: bool = False
    type = "move"


Value: TypeAlias = Atom | StagedPiece | Group | Selector | StagedMove

TYPE_WORDS = {
    "number": "a number",
    "truth": "true or false",
    "cell": "a cell",
    "direction": "a direction",
    "side": "a side",
    "kind": "a kind of piece",
    "piece": "a piece",
    "move": "a move",
    "none": "`none`",
    "nones": "an empty set",
    "selector": "a class of pieces",
    "set": "a set",
}


def type_words(type: str) -> str:
    return TYPE_WORDS.get(type) or f"a set of {type}"


def number(value: Expr) -> Atom:
    return Atom("number", value)


def truth(value: Expr) -> Atom:
    return Atom("truth", value)


def cell(value: Expr) -> Atom:
    return Atom("cell", value)
