"""Implicit conversions between staged values: a piece to its cell, a value to the set of it, a set to a truth."""

from dataclasses import replace
from typing import Any

from varengine.core.layout import KIND
from varengine.core.tree import FALSE, TRUE, Const, Expr, ne
from varengine.diagnostics import VariantError, fault
from varengine.expressions import groups
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.values import Atom, Group, Selector, StagedMove, StagedPiece, Value, type_words

ATOMS = ("number", "truth", "cell", "direction", "side", "kind")


def mismatch(value: Value, wanted: str, term: Term, hint: str = "") -> VariantError:
    message = f"{term.quoted} is {type_words(value.type)}, but {type_words(wanted)} is needed"
    return fault("type-mismatch", message, term.span, hint)


def is_fixed(value: Value) -> bool:
    """Whether this is a set, or a member of one, that is known at load time. `and`, `or` and `not` take it as a set."""
    if isinstance(value, Atom):
        return value.fixed is not None and value.type in ("cell", "kind", "side", "direction")
    return isinstance(value, Selector) or (isinstance(value, Group) and value.fixed is not None)


def as_truth(scope: Scope, value: Value, term: Term) -> Expr:
    if is_fixed(value):
        if value.type.startswith("cell"):
            subject = "to in"
        elif "side" in value.type:
            subject = "us in"
        else:
            subject = "mover in"
        written = term.quoted[1:-1]
        written = written if term.op in ("name", "strip", "rectangle", "collection") else f"({written})"
        raise mismatch(value, "truth", term, f"to test for it, write `{subject} {written}`")
    if isinstance(value, Group):
        return value.size or groups.exists(scope, value, lambda _: TRUE)
    if isinstance(value, StagedPiece):
        return value.value & scope.world.owners
    if isinstance(value, Atom):
        return ne(value.expr, scope.world.nobody) if value.type == "side" else value.expr
    raise mismatch(value, "truth", term)


def as_atom(scope: Scope, value: Value, wanted: str, term: Term) -> Expr:
    if wanted == "truth":
        return as_truth(scope, value, term)
    match value:
        case Atom(type, expr) if type == wanted:
            return expr
        case Atom("none") if wanted != "number":
            return Const(scope.world.nobody) if wanted == "side" else FALSE
        case Atom("truth", expr) if wanted == "number":
            return ne(expr, 0)
        case Atom("cell", expr) if wanted == "kind":
            return groups.piece_at(expr).kind
        case StagedPiece() if wanted in ("cell", "kind"):
            return value.cell if wanted == "cell" else value.kind
        case Group(item, fixed=rows) if rows and item == wanted and (item == "kind" or len(rows[0]) == 1):
            return scope.lookups.by_side(lambda side: min(rows[side], default=0), scope.us)
    hint = ""
    if isinstance(value, Group):
        hint = f"`count({term.quoted[1:-1]})` is its size" if wanted == "number" else "`one(...)` picks a member"
    raise mismatch(value, wanted, term, hint)


def as_item(scope: Scope, value: Value, wanted: str, term: Term) -> Value:
    """One value of the wanted type."""
    if value.type == wanted:
        return value
    if wanted in ATOMS:
        return Atom(wanted, as_atom(scope, value, wanted, term))
    if wanted == "piece" and isinstance(value, Atom) and value.type in ("cell", "none"):
        return groups.piece_at(value.expr)
    raise mismatch(value, wanted, term)


def as_group(scope: Scope, value: Value, item: str | None, term: Term) -> Group:
    """A set of the wanted items, or of any if `item` is None."""
    match value:
        case Atom("none") | Group("none"):
            return groups.same_for_all(scope, item, ()) if item in ATOMS else groups.empty(item or "none")
        case Selector():
            group = groups.selected(scope, value)
        case Atom(type, fixed=literals) if literals:
            group = groups.fixed(scope, type, [_literal_members(scope, type, literal) for literal in literals])
        case Group():
            group = value
        case _:
            group = groups.single(scope, value)
    if item is None or group.item == item:
        return group
    if (group.item, item) == ("cell", "piece"):
        standing = groups.mapped(group, item, lambda cell: groups.piece_at(groups.identity(cell)))
        return groups.where(scope, standing, lambda piece: as_truth(scope, piece, term))
    if (group.item, item) == ("piece", "cell"):
        cells = groups.mapped(group, item, lambda piece: Atom(item, groups.identity(piece)))
        return replace(cells, has=group.has, size=group.size)
    if (group.item, item) in (("piece", "kind"), ("truth", "number")):
        return groups.mapped(group, item, lambda member: as_item(scope, member, item, term))
    if (group.item, item) == ("kind", "piece") and group.fixed:
        return as_group(scope, Selector(group.fixed[0], group.fixed[0]), item, term)
    if (group.item, item) == ("kind", "piece"):
        kinds = group
        return groups.pieces(
            scope, scope.world.owners, lambda piece: groups.contains(scope, kinds, Atom("kind", piece & KIND))
        )
    raise mismatch(value, item + "s", term)


def _literal_members(scope: Scope, type: str, literal: int) -> frozenset[int]:
    """As a set, the name of a cell stands for that cell on every copy of the board."""
    if type != "cell":
        return frozenset({literal})
    grid = scope.world.grid
    return frozenset(literal + copy * grid.per_copy for copy in range(grid.copies) if literal)


def as_selector(scope: Scope, value: Value, term: Term, *, enemies: bool = True, friends: bool = True) -> Selector:
    """Convert to a selector. Plain kinds select enemies, friends or both, as the two flags say."""
    if isinstance(value, Selector):
        return value
    group = as_group(scope, value, "kind", term)
    if not group.fixed:
        raise fault(
            "not-fixed", f"{term.quoted} must name kinds, whatever the position", term.span, "test it with `if`"
        )
    return Selector(group.fixed[0] if enemies else frozenset(), group.fixed[0] if friends else frozenset())


def convert(scope: Scope, value: Value, wanted: str, term: Term) -> Any:
    """An argument as a built-in function takes it: an `Expr` for an atom, and else a staged value."""
    if wanted == "value":
        return value
    if wanted in ATOMS:
        return as_atom(scope, value, wanted, term)
    if wanted in ("piece", "move"):
        return as_item(scope, value, wanted, term)
    return as_group(scope, value, None if wanted == "set" else wanted[:-1], term)


def parts(value: Value) -> list[Expr]:
    """The integers that make up a single value."""
    return [value.cell, value.value] if isinstance(value, StagedPiece) else [groups.identity(value)]


def part_count(type: str) -> int:
    return 2 if type == "piece" else 1


def from_parts(type: str, numbers: list[Expr]) -> Value:
    return StagedPiece(numbers[0], numbers[1]) if type == "piece" else Atom(type, numbers[0])


def is_single(value: Value) -> bool:
    return not isinstance(value, Group | Selector | StagedMove)
