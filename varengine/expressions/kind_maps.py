"""An entry of `define` that is a mapping: a table from kinds to kinds or numbers, which is called like a function."""

from dataclasses import dataclass

from varengine.diagnostics import Report, canonical, fault
from varengine.expressions.syntax import VALUE, Expression
from varengine.syntax.nodes import Mapping, Node, Scalar, Sequence
from varengine.syntax.schemas import TEXTUAL, Definitions, Schema, spellings_of
from varengine.syntax.shapes import NAME, Many, Shape, check_length

_NAMES = Many(NAME)


@dataclass(frozen=True, eq=False)
class KindMap(Expression):
    """Its `node` lists all the keys and values, so that it mentions names as any expression does."""

    pairs: tuple[tuple[Scalar, Scalar], ...] = ()

    def __str__(self) -> str:
        return ", ".join(f"{key.text}: {value.text}" for key, value in self.pairs)


class _DefinitionShape(Shape[Expression]):
    description = "an expression or a map of kinds"

    def read(self, node: Node, report: Report) -> Expression:
        if not isinstance(node, Mapping):
            return VALUE.read(node, report)
        check_length(node)
        pairs = []
        for key, value in node.entries:
            if canonical(key.text) == "cycle" and isinstance(value, Sequence):
                pairs += self._cycles(value, report)
            else:
                pairs.append((key, NAME.read(value, report)))
        if not pairs:
            raise self.mismatch(node, "for example `{pawn: knight, knight: bishop}`")
        return KindMap(Sequence(tuple(name for pair in pairs for name in pair), node.span), pairs=tuple(pairs))

    def _cycles(self, node: Sequence, report: Report) -> list[tuple[Scalar, Scalar]]:
        """`[a, b, c]`, or a list of such lists. Each kind leads to the next, and the last to the first."""
        pairs: list[tuple[Scalar, Scalar]] = []
        for cycle in node.items if any(isinstance(item, Sequence) for item in node.items) else (node,):
            names = _NAMES.read(cycle, report)
            if len(names) < 2:
                raise fault("wrong-type", "a cycle has at least two kinds", cycle.span, "for example `[pawn, rook]`")
            pairs += zip(names, (*names[1:], names[0]), strict=True)
        return pairs

    def schema(self, definitions: Definitions) -> Schema:
        cycle = {"type": "array", "items": TEXTUAL, "minItems": 2}
        cycles = {"anyOf": [TEXTUAL, cycle, {"type": "array", "items": cycle, "minItems": 1}]}
        kind_map = {
            "type": "object",
            "minProperties": 1,
            "patternProperties": {spellings_of(["cycle"])["pattern"]: cycles},
            "additionalProperties": TEXTUAL,
        }
        return {"anyOf": [VALUE.schema(definitions), kind_map]}


DEFINITION = _DefinitionShape()
