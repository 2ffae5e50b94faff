"""What the parts of lowering share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from varengine.core.code import Code
from varengine.core.program import MoveType, Program
from varengine.core.tree import FALSE, TRUE, Expr, Function, Term
from varengine.core.world import World
from varengine.definition.stack import Definition
from varengine.diagnostics import Report, Span
from varengine.expressions import records
from varengine.expressions.lower import condition
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope, Vocabulary
from varengine.expressions.syntax import Expression
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.rules import Rule
from varengine.primitives.travels.castle import Castle


@dataclass(eq=False)
class Context:
    definition: Definition
    vocabulary: Vocabulary
    report: Report
    program: Program
    rules: list[Rule] = field(default_factory=list)
    move_rules: dict[int, list[MoveRule]] = field(default_factory=dict)  # by kind
    move_types: dict[tuple[MoveRule, str], int] = field(default_factory=dict)
    _helpers: dict[object, str] = field(default_factory=dict)

    @property
    def world(self) -> World:
        return self.vocabulary.world

    @property
    def code(self) -> Code:
        return self.vocabulary.code

    def scope(self, phase: Phase, us: Expr = FALSE) -> Scope:
        return Scope(self.vocabulary, phase, us)

    def move_scope(self, phase: Phase, m: Expr, us: Expr, *, made: bool = False) -> Scope:
        scope = self.scope(phase, us)
        return replace(scope, move=records.recorded(scope, m, us, made=made))

    def reason(self, rule: Rule, key: str, span: Span) -> int:
        return self.world.reason(rule.name, key, span)

    def condition(self, scope: Scope, expression: Expression) -> Expr:
        """A faulty condition is reported and stands as true, so that lowering goes on to find the other faults."""
        with self.report.catching():
            return condition(scope, expression)
        return TRUE

    def mentions(self, expression: Expression, names: Iterable[str]) -> bool:
        with self.report.catching():
            return not self.vocabulary.mentions(expression).isdisjoint(names)
        return False

    def define(self, name: str, count: int, write: Callable[..., Term | None], *, inline: bool = False) -> Function:
        self.program.functions[name] = self.code.function(count, write, inline=inline)
        return self.program.functions[name]

    def helper(self, key: object, count: int, write: Callable[..., Term | None]) -> str:
        """The name of a function that is written once for each key. It may call itself."""
        if key not in self._helpers:
            self._helpers[key] = f"helper_{len(self._helpers)}"
            self.define(self._helpers[key], count, write)
        return self._helpers[key]

    def move_type(self, move_rule: MoveRule, style: str) -> int:
        if (move_rule, style) not in self.move_types:
            travel = move_rule.travel
            partners = travel.partners(self.scope(Phase.FIXED)) if isinstance(travel, Castle) else frozenset()
            name = travel.name.text if travel.name else ""
            passable = travel.passable and not move_rule.borrowed
            self.move_types[move_rule, style] = len(self.program.move_types)
            self.program.move_types.append(
                MoveType(move_rule.kind, name, style, travel.span, move_rule.route, passable, partners)
            )
        return self.move_types[move_rule, style]
