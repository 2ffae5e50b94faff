"""Writes the code that returns state that `lasts` to its first value."""

from varengine.core.state import State
from varengine.core.tree import Const, Expr, all_of, any_of, cond, eq, load, lt, ne, not_
from varengine.expressions.scope import Scope


def age_state(scope: Scope, ends_turn: Expr) -> None:
    """At the end of a move."""
    for state in scope.world.states.values():
        if state.lasts and state.per == "piece":
            _age_pieces(scope, state, ends_turn)
        elif state.lasts:
            _count_down(scope, state, ends_turn)


def _count_down(scope: Scope, state: State, ends_turn: Expr) -> None:
    """Count down the moves or turns that a value `lasts`, and restore the initial value when they reach 0."""
    code, blank = scope.code, scope.world.blank[state.place : state.slot(state.holders)]
    with code.counting(0, len(blank), state.width) as offset:
        slot = offset + state.place
        left = code.var(load("state", slot + state.words))
        with code.when(left):
            initial = [scope.lookups.by_index(blank, offset + word) for word in range(state.words)]
            unchanged = all_of(*(eq(load("state", slot + word), value) for word, value in enumerate(initial)))
            code.assign(left, cond(unchanged, 0, left - (ends_turn if state.counts_turns else 1)))
            code.run("set_state", slot + state.words, left)
            with code.when(not_(left)):
                for word, value in enumerate(initial):
                    code.run("set_state", slot + word, value)


def _age_pieces(scope: Scope, state: State, ends_turn: Expr) -> None:
    """The same for the state of pieces, whose age counts up, so that it is 0 on a piece that a FEN gives the value."""
    code, world = scope.code, scope.world
    counter = world.states[state.age_name]
    both, as_new = state.mask | counter.mask, counter.on_piece(state.on_piece(0, state.initial), 0)
    with code.scanning("board", world.grid.count, world.owners) as at:
        piece = code.let(load("board", at))
        with code.when(ne(piece & both, as_new)):
            age = code.var(((piece & counter.mask) >> counter.place) + counter.low)
            code.assign(age, cond(lt(age, 0), 0, age) + ends_turn if state.counts_turns else age + 1)
            is_over = any_of(eq(piece & state.mask, as_new & state.mask), not_(lt(age, state.lasts)))
            older = piece & ~counter.mask | (age - counter.low) << counter.place
            code.run("set_cell", at, cond(is_over, piece & ~both | Const(as_new), older))
