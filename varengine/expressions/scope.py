"""What an expression can refer to: the names of the whole game (`Vocabulary`) and those of its place (`Scope`)."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from varengine.core.code import Code
from varengine.core.descriptions import Reason
from varengine.core.layout import CONTROLLED, FIRST_MOVE_FLAG, MAX_MOVE_FLAGS
from varengine.core.routes import RouteTables
from varengine.core.tables import Lookups, TablePool
from varengine.core.tree import FALSE, Expr, cond, load
from varengine.core.world import World
from varengine.diagnostics import Source, Span, VariantError, fault
from varengine.expressions.code_size import BoundedCode
from varengine.expressions.kind_maps import KindMap
from varengine.expressions.registry import ATTRIBUTES, FUNCTIONS, NAMES, Phase
from varengine.expressions.syntax import KEYWORDS, Expression, Term, multiword_pattern, parse
from varengine.expressions.values import Group, StagedMove, StagedPiece, Value


@dataclass(frozen=True)
class Macro:
    """An entry of `define`, or a rule file's parameter."""

    params: tuple[str, ...]
    body: Expression

    @property
    def arity(self) -> int:
        return 1 if isinstance(self.body, KindMap) else len(self.params)


class Remembered(NamedTuple):
    """An attribute of the game's last move or, `per` player, of each side's."""

    attribute: str
    per: str


class Vocabulary:
    """The names that a game's files declare, and the code and tables that have been written for it so far.

    Declared names hide built-in ones, so a new built-in never breaks an old file.
    """

    def __init__(self, world: World) -> None:
        self.world = world  # it is replaced as the game declares more
        self.pool = TablePool()
        self.pool.tables["point"] = world.points
        self.routes = RouteTables(self.pool.tables)
        self.reasons = [Reason("", "", None)]
        self.code = BoundedCode(self.reasons)
        self.move_flags: dict[str, int] = {}
        self.macros: dict[str, Macro] = {}
        self.private: dict[Source, dict[str, Macro]] = {}  # by rule or piece file, the macros that only it sees
        self.zones: dict[str, Expression] = {}
        self.tags: dict[str, frozenset[int]] = {}  # the kinds that each tag, or name of a kind, stands for
        self.move_names: dict[str, str] = {}  # for each `name` of a move, the table that says which move types have it
        self.fixed_zones: dict[str, tuple[frozenset[int], ...]] = {}  # the zones evaluated so far, by side
        self.let_names: set[str] = set()  # so that the parser joins their words
        self.remembered: list[Remembered] = []  # what a position keeps of the last move
        self.used: set[str] = set()  # the names that expressions have looked up
        self.mentioned_flags: set[str] = set()  # the built-in flags of pieces that expressions mention
        self.terms_lowered = 0  # counted against `lower.MAX_TERMS`
        self.load_time_rounds = 0  # counted against `load_time.MAX_ROUNDS_IN_ALL`
        self.scratch_loops = 0  # how many loops that reserve scratch memory have been written
        self.promote: Callable[[Scope, StagedPiece], None] | None = None  # lowering sets it, for the effect `promote`

    def reason(self, name: str, key: str, span: Span | None) -> int:
        """The number by which code names a rule when it refuses a move or runs into a limit."""
        reason = Reason(name, key, span)
        if reason not in self.reasons:
            self.reasons.append(reason)
        return self.reasons.index(reason)

    def move_flag_bit(self, name: str, span: Span | None = None) -> int:
        """The bit of a move record's flags for a move flag such as `swaps`, allocated on first use. No name gives 0."""
        if name and name not in self.move_flags:
            if len(self.move_flags) == MAX_MOVE_FLAGS:
                raise fault(
                    "limit", f"one game may use at most {MAX_MOVE_FLAGS} sorts of capture and special move", span
                )
            self.move_flags[name] = FIRST_MOVE_FLAG << len(self.move_flags)
        return self.move_flags.get(name, 0)

    @property
    def value_names(self) -> set[str]:
        return {name for kind in self.world.kinds for name in kind.values}

    def declared(self) -> list[str]:
        world = self.world
        private = [name for macros in self.private.values() for name in macros]
        sides = [side.name for side in world.sides]
        return [*self.macros, *private, *self.zones, *world.states, *self.tags, *sides, *self.move_names]

    @cached_property
    def _multiword_names(self) -> re.Pattern[str]:
        attributes = [name for table in ATTRIBUTES.values() for name in table]
        return multiword_pattern(
            {*self.declared(), *self.value_names, *self.let_names, *NAMES, *FUNCTIONS, *attributes}
        )

    def parse(self, expression: Expression) -> Term:
        try:
            return parse(expression.node, self._multiword_names)
        except VariantError as error:
            # The words of such a name are not joined, since `x in reach` must not become `x in_reach`.
            text = str(expression).lower()
            for name in (*self.declared(), *self.let_names):
                if not KEYWORDS.isdisjoint(name.split("_")) and name.replace("_", " ") in text:
                    hint = f"write `{name}`: a name that has an operator among its words needs underscores"
                    raise VariantError([replace(found, hint=hint) for found in error.diagnostics]) from None
            raise

    def macro(self, name: str, source: Source) -> Macro | None:
        return self.private.get(source, {}).get(name) or self.macros.get(name)

    def macro_called(self, call: Term) -> Macro | None:
        """A macro hides a built-in function only from calls with its own number of arguments."""
        macro = self.macro(call.text, call.source.span.source)
        if macro and call.text in FUNCTIONS and macro.arity != len(call.arguments):
            return None
        return macro

    def mentions(self, expression: Expression) -> set[str]:
        return self.names_in(self.parse(expression))

    def declares(self, name: str, source: Source) -> bool:
        """Whether a name has a meaning of the game's own in one file, which hides any built-in one."""
        shared = (self.zones, self.world.states, self.tags, [side.name for side in self.world.sides])
        return self.macro(name, source) is not None or any(name in names for names in shared)

    def names_in(self, term: Term) -> set[str]:
        """Every name in a term, and in the macros that it uses."""
        return {name for each in self._with_macros(term) for name in each.names()}

    def built_ins_in(self, term: Term) -> set[str]:
        """Those of `names_in` that the game does not declare."""
        terms = self._with_macros(term)
        return {name for each in terms for name in each.names() if not self.declares(name, each.source.span.source)}

    def _with_macros(self, term: Term) -> list[Term]:
        """A term, and the body of each macro that it leads to."""
        terms, seen = [term], set[Expression]()
        for current in terms:  # the list grows meanwhile
            source = current.source.span.source
            bodies = {macro.body for name in current.names() if (macro := self.macro(name, source))}
            terms += map(self.parse, bodies - seen)
            seen |= bodies
        return terms


@dataclass(frozen=True)
class Scope:
    """The place where an expression is lowered. An inner place is a copy made with `bind` or `replace`."""

    vocabulary: Vocabulary
    phase: Phase
    us: Expr  # the side from whose point of view it is read
    move: StagedMove | None = None  # the move that `from`, `to`, `mover` and so on refer to
    locals: dict[str, Value] = field(default_factory=dict)  # loop variables, macro arguments, and names like `victim`
    move_list: tuple[Expr, Expr] | None = None  # the start and end of the records that `siblings` or `moves` loops over
    royals_before: Expr = FALSE  # how many royals `us` had before the move
    # Only a move's effects have it. It takes a scope, the options, whether the player may decline, and a function
    # that writes the code for the chosen option.
    chooser: "Callable[[Scope, Group, Expr, Callable[[Value], None]], None] | None" = None
    on_become: Callable[[Expr, Expr], None] | None = None  # told of each cell whose piece gets a kind, and the kind
    victim: Value | None = None  # the variable of an effect's loop over the victims
    following: Expr | None = None  # under `safe` and `finally`, the side that moves next
    hoist_fill: "Callable[[Scope, Term, Group], Group] | None" = None  # see `lowering/hoisting.py`
    expanding: tuple[str, ...] = ()  # the macros and zones being expanded, for finding cycles
    depth: int = 0  # how deeply terms are nested here

    @property
    def world(self) -> World:
        return self.vocabulary.world

    @property
    def code(self) -> Code:
        return self.vocabulary.code

    @property
    def lookups(self) -> Lookups:
        return Lookups(self.vocabulary.world, self.vocabulary.pool)

    def is_controlled(self, move: StagedMove) -> Expr:
        """Whether a move is that of another side's piece."""
        return move.flags & self.vocabulary.move_flags.get(CONTROLLED, 0)

    @property
    def player(self) -> Expr:
        """The side that plays the current move. That is `us`, but for a move of another side's piece."""
        is_controlled = self.is_controlled(self.move) if self.move else FALSE
        return cond(is_controlled, load("state", self.world.turn), self.us)

    def bind(self, **values: Value) -> "Scope":
        return replace(self, locals=self.locals | values)
