"""Rules, with the kinds and sides they bind. A piece's own `require`, `after` and so on form a rule for that kind."""

from dataclasses import dataclass

from varengine.core.tree import TRUE, Expr, all_of
from varengine.definition.model import Powers, RuleSpec
from varengine.definition.stack import Definition
from varengine.diagnostics import Report, fault
from varengine.expressions import groups
from varengine.expressions.lower import fixed_members, selector
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Expression
from varengine.expressions.values import Atom


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    powers: Powers
    kinds: frozenset[int]
    sides: frozenset[int] | None = None  # None means all

    @property
    def spec(self) -> RuleSpec:
        """Its keys as a `RuleSpec`. For a piece, this is an empty one."""
        return self.powers if isinstance(self.powers, RuleSpec) else RuleSpec(span=self.powers.span)

    def binds_side(self, scope: Scope) -> Expr:
        if self.sides is None:
            return TRUE
        return groups.contains(scope, groups.same_for_all(scope, "side", self.sides), Atom("side", scope.us))

    def binds(self, scope: Scope) -> Expr:
        """Whether it applies to the current move."""
        assert scope.move
        return all_of(groups.is_kind(scope, self.kinds, scope.move.mover.kind), self.binds_side(scope))


def _kinds(scope: Scope, pieces: Expression) -> frozenset[int]:
    chosen = selector(scope, pieces)
    if chosen.enemies != chosen.friends:
        message = "a rule binds whoever moves, so its `pieces` are kinds, and neither `enemy` nor `friend`"
        raise fault("type-mismatch", message, pieces.span, "to bind one player, add `sides: black`")
    return chosen.kinds


def bind_rules(scope: Scope, definition: Definition, report: Report) -> list[Rule]:
    """The pieces' own rules, then the others in the order in which they act."""
    rules = [
        Rule(name.text, piece, frozenset({kind})) for kind, (name, piece) in enumerate(definition.pieces.items(), 1)
    ]
    for name, spec in definition.rules.items():
        kinds, sides = frozenset(scope.world.kind_numbers), None
        with report.catching():
            kinds = _kinds(scope, spec.pieces) if spec.pieces else kinds
        with report.catching():
            sides = fixed_members(scope, spec.sides, "side")[0] if spec.sides else None
        rules.append(Rule(name.text, spec, kinds, sides))
    return rules
