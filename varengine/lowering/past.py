"""Makes room in a position for what the rules ask about the past, and writes the code that keeps it up to date."""

from collections.abc import Iterable
from contextlib import suppress

from varengine.core.layout import KIND
from varengine.core.state import State
from varengine.core.tree import FALSE, Expr, call, cond, eq, load, not_, op
from varengine.definition.model import Powers, RuleSpec
from varengine.diagnostics import VariantError
from varengine.expressions import groups, last_move, variables
from varengine.expressions.library.past import CHANGED, TURN_START_KIND, TURN_START_SIDE, changed_cells, differ
from varengine.expressions.registry import ATTRIBUTES
from varengine.expressions.scope import Remembered, Scope, Vocabulary
from varengine.expressions.syntax import Expression
from varengine.expressions.values import Group, StagedPiece, Value, cell
from varengine.primitives.base import Travel
from varengine.syntax.sections import Spec

Parts = Iterable[Spec | Expression]
TURN_START_STATES = ((CHANGED, "game", "cells"), (TURN_START_KIND, "cell", "kind"), (TURN_START_SIDE, "cell", "side"))


def built_ins_in(vocabulary: Vocabulary, parts: Parts) -> set[str]:
    """The names in some expressions that the game does not declare. A faulty one is reported where it is lowered."""
    names: set[str] = set()
    for part in parts:
        if isinstance(part, Expression):
            with suppress(VariantError):
                names |= vocabulary.built_ins_in(vocabulary.parse(part))
    return names


def remembered_attributes(vocabulary: Vocabulary, parts: Parts) -> list[Remembered]:
    found: set[Remembered] = set()
    for part in parts:
        if isinstance(part, Expression) and not vocabulary.declares(last_move.NAME, part.span.source):
            with suppress(VariantError):
                found.update(last_move.asked_in(vocabulary, vocabulary.parse(part)))
    return sorted(found)


def conditions_of_legality(parts: Parts) -> list[Expression]:
    """Each `allow`, `prefer` and `most`."""
    found: list[Expression | None] = []
    for part in parts:
        found += part.allow if isinstance(part, Powers) else [part.allow] if isinstance(part, Travel) else []
        found += (part.prefer, part.most) if isinstance(part, RuleSpec) else ()
    return [each for each in found if each]


def remember_move(scope: Scope) -> None:
    """Write the code that makes the current move the last one."""
    assert scope.move
    for remembered in scope.vocabulary.remembered:
        states = [scope.world.states[name] for name, _, _ in last_move.states_for(remembered)]
        if remembered.attribute == "victims":
            _remember_victims(scope, scope.move.victims, *states)
            continue
        for state, value in zip(states, _values(scope, remembered.attribute), strict=True):
            variables.write(scope, state, scope.player, variables.prepare(scope, state, value))


def _values(scope: Scope, attribute: str) -> list[Expr | Group]:
    move = scope.move
    assert move
    if attribute == "mover":
        return [move.target, move.mover.kind, scope.lookups.owner_of(move.mover.value)]
    value = variables.attribute(scope, move, attribute) or ATTRIBUTES["move"][attribute].lower(scope, move)
    return [value if isinstance(value, Group) else groups.identity(value)]


def _remember_victims(scope: Scope, victims: Group, kinds: State, sides: State) -> None:
    def remember(victim: Value) -> None:
        assert isinstance(victim, StagedPiece)
        _store_piece(scope, kinds, sides, victim.cell, victim.value)

    with scope.code.counting(1, scope.world.grid.count + 1) as at, scope.code.when(load("state", at + kinds.place)):
        _store_piece(scope, kinds, sides, at, FALSE)
    victims.each(remember)


def _store_piece(scope: Scope, kinds: State, sides: State, at: Expr, piece: Expr) -> None:
    scope.code.run("set_state", at + kinds.place, piece & KIND)
    scope.code.run("set_state", at + sides.place, scope.lookups.owner_of(piece))


def track_turn_start(scope: Scope, following: Expr) -> None:
    """Write the code that notes, at the end of a move, how the board differs from the start of the next move's turn."""
    code, world = scope.code, scope.world
    if not (CHANGED in world.states and world.states[CHANGED].hidden):
        return
    changed, kinds, sides = (world.states[name] for name in (CHANGED, TURN_START_KIND, TURN_START_SIDE))
    with code.counting(1, world.grid.count + 1) as at:
        was_changed = code.let(groups.contains(scope, changed_cells(scope), cell(at)))
        stored = scope.lookups.new_piece(load("state", at + kinds.place), load("state", at + sides.place))
        first = code.let(cond(was_changed, stored, call("value_before_move", at)))
        is_changed = code.let(cond(eq(following, scope.us), differ(world, first, load("board", at)), 0))
        _store_piece(scope, kinds, sides, at, cond(is_changed, first, 0))
        with code.when(op("^", not_(was_changed), not_(is_changed))):
            word, bit = groups.bit_of(scope, at, changed.high + 1)
            slot = code.let(word + changed.place)
            code.run("set_state", slot, op("^", load("state", slot), bit))
