"""Rules, with the kinds and sides they bind. A piece's own `require`, `after` and so on form a rule for that kind."""

from dataclasses import dataclass, replace

from varengine.core.layout import CONTROLLED, KIND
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
        return groups.contains(scope, groups.same_for_all(scope, "side", self.sides), Atom("side", scope.player))

    def binds_piece(self, scope: Scope, piece: Expr) -> Expr:
        return all_of(groups.is_kind(scope, self.kinds, piece & KIND), self.binds_side(scope))

    def binds(self, scope: Scope) -> Expr:
        """Whether it applies to the current move. A pass has no kind, and only a rule for all kinds binds it."""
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


def declare_control(scope: Scope, rules: list[Rule], report: Report) -> None:
    """Note in the world which pieces of other players each player may move."""
    vocabulary, world = scope.vocabulary, scope.world
    controlled = [[0] * len(world.kinds) for _ in world.players]
    for rule in rules:
        with report.catching():
            if not rule.spec.control:
                continue
            chosen = selector(scope, rule.spec.control, friends=False)
            for us in (side for side in world.players if rule.sides is None or side in rule.sides):
                for kinds, owners in ((chosen.enemies, world.enemies(us)), (chosen.friends, world.friends(us))):
                    for kind in kinds & rule.kinds:
                        controlled[us][kind] |= owners & ~world.movable(us)
            vocabulary.move_flag_bit(CONTROLLED, rule.spec.control.span)
            vocabulary.world = replace(vocabulary.world, controlled=tuple(map(tuple, controlled)))
