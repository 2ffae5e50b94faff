"""What an expression can see: the game's own names, and the place where it stands."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from varengine.core.code import Code
from varengine.core.tree import FALSE, Expr
from varengine.core.world import World
from varengine.diagnostics import Source
from varengine.expressions.registry import ATTRIBUTES, FUNCTIONS, NAMES, Phase
from varengine.expressions.syntax import Expression, Term, joiner, parse
from varengine.expressions.values import Group, Move, Piece, Value


@dataclass(frozen=True)
class Macro:
    """An entry of `define`, or a rule file's parameter."""

    params: tuple[str, ...]
    body: Expression


@dataclass(eq=False)
class Vocabulary:
    """The names that a game's files declare. They hide built-in names, so a new one never breaks an old file."""

    world: World
    code: Code = field(default_factory=Code)
    macros: dict[str, Macro] = field(default_factory=dict)
    private: dict[Source, dict[str, Macro]] = field(default_factory=dict)  # each rule file's own
    zones: dict[str, Expression] = field(default_factory=dict)
    tags: dict[str, frozenset[int]] = field(default_factory=dict)
    move_names: dict[str, str] = field(default_factory=dict)  # to a table by action
    fixed_zones: dict[str, tuple[frozenset[int], ...]] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)  # the names that expressions have looked up
    spoken: set[str] = field(default_factory=set)  # the built-in flags of pieces that expressions mention
    work: int = 0  # terms lowered so far
    lists: int = 0  # loops that borrow memory so far
    promote: "Callable[[Scope, Piece], None] | None" = None

    @property
    def value_names(self) -> set[str]:
        return {name for kind in self.world.kinds for name in kind.values}

    def declared(self) -> list[str]:
        world = self.world
        private = [name for macros in self.private.values() for name in macros]
        sides = [side.name for side in world.sides]
        return [*self.macros, *private, *self.zones, *world.states, *self.tags, *sides, *self.move_names]

    @cached_property
    def _joiner(self) -> re.Pattern[str]:
        attributes = [name for table in ATTRIBUTES.values() for name in table]
        return joiner({*self.declared(), *self.value_names, *NAMES, *FUNCTIONS, *attributes})

    def parse(self, expression: Expression) -> Term:
        return parse(expression.node, self._joiner)

    def macro(self, name: str, source: Source) -> Macro | None:
        return self.private.get(source, {}).get(name) or self.macros.get(name)

    def mentions(self, expression: Expression) -> set[str]:
        return self.names_in(self.parse(expression))

    def names_in(self, term: Term) -> set[str]:
        """Every name in a term, and in the macros that it uses."""
        found: set[str] = set()
        pending, seen = [term], set[Expression]()
        while pending:
            current = pending.pop()
            found |= (names := current.names())
            bodies = {macro.body for name in names if (macro := self.macro(name, current.source.span.source))}
            pending += map(self.parse, bodies - seen)
            seen |= bodies
        return found


@dataclass(frozen=True)
class Scope:
    vocabulary: Vocabulary
    phase: Phase
    us: Expr
    move: Move | None = None
    locals: dict[str, Value] = field(default_factory=dict)
    others: tuple[Expr, Expr] | None = None  # the list of moves that `siblings` or `moves` runs over
    royals: Expr = FALSE  # how many there were before the move
    # Lets the player pick from a set, or decline if the flag holds. Only effects have it.
    chooser: "Callable[[Scope, Group, Expr, Callable[[Value], None]], None] | None" = None
    reason: int = 0
    expanding: tuple[str, ...] = ()
    depth: int = 0

    @property
    def world(self) -> World:
        return self.vocabulary.world

    @property
    def code(self) -> Code:
        return self.vocabulary.code

    def count_round(self, term: Term) -> None:
        """Call this in an author's loop. Shallow loops are bounded by the board, and so go uncounted."""
        if self.code.loops > 2 and self.phase != Phase.FIXED:
            self.code.run("count_round", self.reason or self.world.reason("", "", term.source.span))

    def bind(self, **values: Value) -> "Scope":
        return replace(self, locals=self.locals | values)
