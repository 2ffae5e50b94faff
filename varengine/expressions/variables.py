"""Reads and writes what a file declares: state, tags, the values of kinds, and the names of moves."""

from varengine.core.state import State
from varengine.core.tree import Const, Expr, call, cond, eq, load, lt, ne
from varengine.diagnostics import fault
from varengine.expressions import groups
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.values import Atom, Group, StagedMove, StagedPiece, Value, number, truth

_HOLDERS = {"player": "side", "piece": "piece", "cell": "piece"}


def default_holder(scope: Scope, state: State, term: Term) -> Value:
    """The holder of state that is named alone: the player for a player's state, and the mover for a piece's."""
    if state.per in ("game", "player"):
        return Atom("side", scope.player)
    mover = scope.locals.get("mover") or (scope.move and scope.move.mover)
    if state.per == "cell" or not mover:
        example = f"to.{state.name}" if scope.move else f"p.{state.name}"
        raise fault("no-holder", f"each {state.per} has its own `{state.name}`", term.span, f"say which: `{example}`")
    return mover


def held_by(scope: Scope, subject: Value, name: str) -> State | None:
    state = scope.world.states.get(name)
    return state if state and _HOLDERS.get(state.per) == subject.type else None


def slot_of(state: State, holder: Value) -> Expr:
    return (Const(0) if state.per == "game" else groups.identity(holder)) * state.width + state.place


def type_of(state: State) -> str:
    return "truth" if state.type == "flag" else state.type


def read(scope: Scope, state: State, holder: Value) -> Value:
    if state.is_set:
        return groups.of_bits(scope, state.type[:-1], slot_of(state, holder), state.high + 1)
    if state.per != "piece":
        return Atom(type_of(state), load("state", slot_of(state, holder)))
    assert isinstance(holder, StagedPiece)
    value = ((holder.value >> state.place) & ((1 << state.bits) - 1)) + state.low
    return Atom(type_of(state), _direction(scope, holder.value, value) if state.type == "direction" else value)


def _direction(scope: Scope, piece: Expr, index: Expr) -> Expr:
    world = scope.world
    by_side = [world.directions(side) for side in range(world.nobody + 1)]
    return scope.lookups.by_side_and(by_side, scope.lookups.owner_of(piece), index)


def _direction_index(scope: Scope, piece: Expr, direction: Expr) -> Expr:
    """The index in `World.facings` under which a piece stores a direction, or 0 if no king's step points that way."""
    code = scope.code
    wanted, found = code.let(call("unit", direction)), code.var(0)
    with code.counting(1, len(scope.world.facings)) as index, code.when(eq(_direction(scope, piece, index), wanted)):
        code.assign(found, index)
    return found


def prepare(scope: Scope, state: State, value: Expr | Group) -> list[Expr]:
    """Compute what the slots of some state must hold for a new value. A number is clamped to its bounds."""
    code = scope.code
    if isinstance(value, Expr):
        value = code.var(ne(value, 0) if state.type == "flag" else value)
        if state.type == "number":
            value = code.let(cond(lt(value, state.low), state.low, cond(lt(state.high, value), state.high, value)))
        return [value]
    words = [code.var(0) for _ in range(state.words)]

    def add(member: Value) -> None:
        word, bit = map(code.let, groups.bit_of(scope, groups.identity(member), state.high + 1))
        cases = {}
        for index, var in enumerate(words):
            with code.collect() as cases[index]:
                code.assign(var, var | bit)
        code.switch(word, cases)

    value.each(add)
    return list(words)


def write(scope: Scope, state: State, holder: Expr, slot_values: list[Expr]) -> None:
    """Store what `prepare` gave, for the side or cell `holder`."""
    code = scope.code
    if state.per == "piece":
        piece = code.let(load("board", holder))
        with code.when(piece & scope.world.owners):
            value = _direction_index(scope, piece, slot_values[0]) if state.type == "direction" else slot_values[0]
            changed = (piece & ~state.mask) | ((value - state.low) << state.place)
            if state.lasts:  # the least age is that of a value which has just been set
                changed &= ~scope.world.states[state.age_name].mask
            code.run("set_cell", holder, changed)
        return
    slot = slot_of(state, Atom("cell", holder))
    with code.when(holder if state.per == "cell" else Const(1)):
        for index, value in enumerate(slot_values):
            code.run("set_state", slot + index, value)
        if state.lasts:
            code.run("set_state", slot + state.words, state.lasts + (not state.counts_turns))


def attribute(scope: Scope, subject: Value, name: str) -> Value | None:
    vocabulary, world = scope.vocabulary, scope.world
    if state := held_by(scope, subject, name):
        return read(scope, state, subject)
    if isinstance(subject, StagedMove) and name in vocabulary.move_names:
        return truth(load(vocabulary.move_names[name], subject.move_type))
    if subject.type in ("piece", "kind"):
        kind = subject.kind if isinstance(subject, StagedPiece) else groups.identity(subject)
        if name in vocabulary.value_names:
            return number(scope.lookups.by_index([each.values.get(name, 0) for each in world.kinds], kind))
        if name in vocabulary.tags:
            has_tag = [int(each in vocabulary.tags[name]) for each in range(len(world.kinds))]
            return truth(scope.lookups.by_index(has_tag, kind))
    return None


def attribute_names(scope: Scope, subject: Value) -> list[str]:
    vocabulary = scope.vocabulary
    names = [name for name in scope.world.states if held_by(scope, subject, name)]
    if subject.type in ("piece", "kind"):
        names += [*vocabulary.value_names, *vocabulary.tags]
    return [*names, *(vocabulary.move_names if subject.type == "move" else ())]
