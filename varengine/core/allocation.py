"""Finds room in a position, or in a piece's bits, for what a game declares. Each function returns a new `World`."""

from dataclasses import replace

from varengine.core.frozen import FrozenDict
from varengine.core.layout import LAST_PIECE_BIT, OWNER_SHIFT, SET_BITS
from varengine.core.state import State
from varengine.core.world import History, World
from varengine.diagnostics import fault

MAX_SLOTS = 32_768


def _add_slots(world: World, count: int, *, counted: bool = True) -> World:
    first = len(world.blank)
    uncounted = () if counted else tuple(range(first, first + count))
    return replace(world, blank=world.blank + (0,) * count, uncounted=world.uncounted + uncounted)


def add_hands(world: World) -> World:
    if world.hands:
        return world
    return replace(_add_slots(world, (world.nobody + 1) * len(world.kinds)), hands=len(world.blank))


def add_en_passant(world: World, passable: frozenset[int]) -> World:
    count = len(world.players) * world.passers_per_side
    return replace(_add_slots(world, count), en_passant=len(world.blank), passable=passable)


def add_history(world: World, name: str, *, pieces_only: bool) -> World:
    history = History(name, len(world.blank), pieces_only)
    return replace(_add_slots(world, len(history.slots), counted=False), histories=(*world.histories, history))


def add_state(world: World, state: State) -> World:
    if state.per == "piece":
        first_bit = OWNER_SHIFT + len(world.sides)
        state = replace(state, place=first_bit + sum(other.bits for other in world.piece_states))
        if state.place + state.bits > LAST_PIECE_BIT + 1:
            room = LAST_PIECE_BIT + 1 - first_bit
            message = f"`{state.name}` does not fit: a piece carries at most {room} bits of state"
            raise fault("limit", message, state.span, "give it a smaller `max`")
        return replace_state(world, state)
    holders = {"game": 1, "player": world.nobody + 1, "cell": world.grid.count + 1}[state.per]
    words = state.high // SET_BITS + 1 if state.is_set else 1
    state = replace(state, holders=holders, words=words, place=len(world.blank))
    if state.slot(holders) > MAX_SLOTS:
        raise fault("limit", f"`{state.name}` makes a position larger than {MAX_SLOTS:,} numbers", state.span)
    return replace_state(_add_slots(world, holders * state.width, counted=state.counted), state)


def replace_state(world: World, state: State) -> World:
    return replace(world, states=FrozenDict({**world.states, state.name: state}))
