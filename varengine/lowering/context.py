"""The state that the parts of lowering share while they write a game's hooks, the functions that the runtime calls."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property

from varengine.core.code import Code
from varengine.core.descriptions import Ending, Freezer, MoveDescription
from varengine.core.tree import FALSE, TRUE, Expr, Function, Operand
from varengine.core.world import World
from varengine.definition.stack import Definition
from varengine.diagnostics import Report, Span
from varengine.expressions import records
from varengine.expressions.lower import condition
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope, Vocabulary
from varengine.expressions.syntax import Expression
from varengine.lowering.descriptions import describe_move
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.names import contents
from varengine.lowering.past import built_ins_in
from varengine.lowering.rules import Rule


class Context:
    def __init__(self, definition: Definition, vocabulary: Vocabulary, report: Report) -> None:
        self.definition, self.vocabulary, self.report = definition, vocabulary, report
        self.rules: list[Rule] = []
        self.move_rules: dict[int, list[MoveRule]] = {}  # by kind
        # What has been written so far.
        self.functions: dict[str, Function] = {}
        self.move_types: dict[tuple[MoveRule, str], int] = {}  # the number of each pair of move rule and notation style
        self.choice_types = [""]  # the type of the options at each place that asks for a choice, counting from 1
        self.freezers: list[Freezer] = []
        self.endings: list[Ending] = []
        self.preference_count = 0  # of `prefer` and `most` keys
        self.settle_reason = 0  # the rule to name if `settle` never comes to rest
        self._descriptions: dict[MoveRule, MoveDescription] = {}
        self._helpers: dict[object, str] = {}  # the names of the functions from `define_once`

    @property
    def world(self) -> World:
        return self.vocabulary.world

    @property
    def code(self) -> Code:
        return self.vocabulary.code

    @property
    def has_chains(self) -> bool:
        """Whether some move has several legs, by its own `again` or by that of an `imitate`."""
        borrows_legs = any(each.again for rule in self.rules for each in rule.powers.imitate)
        return borrows_legs or any(move_rule.legs for move_rule in self.all_move_rules())

    @cached_property
    def built_ins_used(self) -> set[str]:
        """Every name in the game's expressions that it does not declare itself."""
        return built_ins_in(self.vocabulary, contents(self.definition))

    def scope(self, phase: Phase, us: Expr = FALSE) -> Scope:
        return Scope(self.vocabulary, phase, us)

    def move_scope(self, phase: Phase, move: Expr, us: Expr, *, made: bool = False) -> Scope:
        """The scope of a hook that is given a move's record."""
        scope = self.scope(phase, us)
        return replace(scope, move=records.recorded(scope, move, us, made=made))

    def reason(self, rule: Rule, key: str, span: Span) -> int:
        return self.vocabulary.reason(rule.name, key, span)

    def for_rule(self, rule: Rule, key: str, span: Span) -> AbstractContextManager[int]:
        """Write code that names one key of a rule if it runs into a limit. Gives the `reason`."""
        return self.code.for_reason(self.reason(rule, key, span))

    def rule_condition(self, scope: Scope, rule: Rule, key: str, test: Expression) -> tuple[Expr, int]:
        """Lower the condition under a rule's key. Returns its `reason` too."""
        with self.for_rule(rule, key, test.span) as reason:
            return self.condition(scope, test), reason

    def condition(self, scope: Scope, expression: Expression) -> Expr:
        """Lower a condition. A faulty one is reported and taken as true, so that lowering can find further faults."""
        with self.report.catching():
            return condition(scope, expression)
        return TRUE

    def names_in(self, expression: Expression) -> set[str]:
        """Every name in an expression and in the definitions that it uses. A faulty one is reported, and has none."""
        with self.report.catching():
            return self.vocabulary.mentions(expression)
        return set()

    def define(self, name: str, count: int, write: Callable[..., Operand | None], *, inline: bool = False) -> None:
        """Add a function of `count` parameters. `write` gets them, adds the body, and may return the result."""
        self.functions[name] = self.code.function(count, write, inline=inline)

    def define_once(self, key: object, count: int, write: Callable[..., Operand | None]) -> str:
        """Like `define`, but only the first time for each `key`. Returns the function's name. It may call itself."""
        if key not in self._helpers:
            self._helpers[key] = f"helper_{len(self._helpers)}"
            self.define(self._helpers[key], count, write)
        return self._helpers[key]

    def helper(self, key: object) -> str:
        """The name of the function that `define_once` has added for a key."""
        return self._helpers[key]

    def all_move_rules(self) -> list[MoveRule]:
        """The move rules of every kind, without the later legs of chains."""
        return [move_rule for found in self.move_rules.values() for move_rule in found]

    def move_type(self, move_rule: MoveRule, style: str) -> int:
        """The number that records carry for a move rule in one notation style. It is allocated on first use."""
        return self.move_types.setdefault((move_rule, style), len(self.move_types))

    def description(self, move_rule: MoveRule) -> MoveDescription:
        if move_rule not in self._descriptions:
            self._descriptions[move_rule] = describe_move(self.scope(Phase.FIXED), move_rule)
        return self._descriptions[move_rule]
