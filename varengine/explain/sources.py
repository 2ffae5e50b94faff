"""The expressions behind the rules, with their places. Authors read these beside the players' words."""

from collections.abc import Iterator
from typing import NamedTuple

from varengine.diagnostics import Span, canonical
from varengine.explain.definitions import context_of
from varengine.explain.words.narrator import given_keys
from varengine.expressions.kind_maps import KindMap
from varengine.expressions.statements import Effect
from varengine.expressions.syntax import Expression
from varengine.game.board import Variant
from varengine.lowering.names import parts_of
from varengine.syntax.nodes import Scalar
from varengine.syntax.sections import Spec


class Quotation(NamedTuple):
    text: str  # such as "require: length < 5"
    span: Span


def quotations(spec: Spec, key: str = "") -> Iterator[Quotation]:
    """Each expression within a piece, a rule or the like, under its key. `key` is the one that holds `spec`."""
    if isinstance(spec, Effect) and spec.call:
        yield Quotation(f"{key}: {spec.call}", spec.call.span)
    for word, value in given_keys(spec):
        if word in ("set", "let"):
            yield from (Quotation(f"{word}: {name.text}: {written(each)}", each.span) for name, each in value.items())
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, Expression):
                yield Quotation(f"{word}: {written(each)}", each.span)
            elif isinstance(each, Spec):
                yield from quotations(each, word)


def written(expression: Expression) -> str:
    if isinstance(expression, KindMap):
        return f"{{{expression}}}"
    return str(expression) if isinstance(expression.node, Scalar) else f"[{expression}]"


def terms(variant: Variant) -> Iterator[tuple[Scalar, Expression]]:
    """The zones, `progress`, and the definitions and parameters that the game uses."""
    context = context_of(variant)
    definition = context.definition
    yield from definition.zones.items()
    yield from ((Scalar("progress", file.progress.span), file.progress) for file in definition.files if file.progress)
    declared = dict(
        each for names in (*definition.definitions, *definition.parameters.values()) for each in names.items()
    )
    roots = [definition.pieces, definition.rules, definition.end, definition.state, definition.zones]
    expressions = parts_of([*roots, [file.progress for file in definition.files]])
    used = {name for part in expressions if isinstance(part, Expression) for name in context.names_in(part)}
    yield from (each for each in declared.items() if canonical(each[0].text.partition("(")[0]) in used)
