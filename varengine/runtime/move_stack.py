"""The move records of all plies, in one array. `core/layout.py` has the fields of a record."""

from functools import reduce
from operator import or_

from varengine.core.game import CompiledGame
from varengine.core.layout import (
    CHAINED,
    CHOICE_COUNT,
    CHOICE_SHIFT,
    CHOICES,
    DISCARDED,
    FIRST_MOVE_FLAG,
    FLAGS,
    FROM,
    HAS_PARTNER,
    MAX_CHOICES,
    MAY_CHOOSE,
    MOVE_TYPE,
    PARTNER,
    PARTNER_TO,
    STOP_COUNT,
    TO,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.core.limits import MAX_LEGS, TOO_MANY_CHOICES, TOO_MANY_LEGS, TOO_MANY_MOVES, TOO_MANY_VICTIMS
from varengine.runtime.limits import LimitGuard
from varengine.runtime.subset import INT32, Component, array, inline, register

WORK_PER_OPTION = 8
FIXED_FIELDS = tuple(range(VICTIMS))


class MoveStack(Component):
    """A `move` is the index in `records` at which its record starts. A list runs from `first` up to `top`.

    Whatever may generate moves of its own puts them at the register `top`. So code that goes through a list sets
    that register to the list's end before it asks anything of the rules.
    """

    top = register()

    def __init__(self, game: CompiledGame, limits: LimitGuard) -> None:
        world = game.world
        self.limits = limits
        self.stride = world.stride
        self.stops_at = world.stops_at
        self.capacity = world.records
        self.records = array(INT32, (world.records + 1) * world.stride)
        # The move that is being generated: its victims, as pairs of cell and piece, and where its chain has stood.
        self.victims = array(INT32, 2 * VICTIM_COUNT + 2)
        self.stops = array(INT32, MAX_LEGS + 1)
        self.single_choice = game.facts.single_choice
        self.type_traits = game.facts.traits
        self.any_traits = reduce(or_, game.facts.traits, 0)
        self.type_reason = tuple(move_type.reason for move_type in game.move_types)

    @inline
    def has_trait(self, move: int, trait: int) -> int:
        return self.any_traits & trait and self.type_traits[self.records[move + MOVE_TYPE]] & trait

    @inline
    def reason(self, move: int) -> int:
        return self.type_reason[self.records[move + MOVE_TYPE]]

    @inline
    def victims_end(self, move: int) -> int:
        return move + VICTIMS + 2 * (self.records[move + FLAGS] & VICTIM_COUNT)

    @inline
    def captures_on(self, move: int, cell: int) -> int:
        for at in range(move + VICTIMS, self.victims_end(move), 2):
            if self.records[at] == cell:
                return 1
        return 0

    @inline
    def add_victim(self, count: int, cell: int, piece: int, reason: int) -> int:
        """Add a victim to the first `count` of `victims`, unless it is there, and return the new count."""
        for index in range(count):
            if self.victims[2 * index] == cell:
                return count
        if count == VICTIM_COUNT:
            self.limits.fail(TOO_MANY_VICTIMS, reason)
        self.victims[2 * count] = cell
        self.victims[2 * count + 1] = piece
        return count + 1

    @inline
    def record_victims(self, move: int, count: int) -> None:
        """Copy the first `count` of `victims` into a record, with an insertion sort by cell."""
        if VICTIMS + 2 * count > self.stops_at:
            self.limits.fail(TOO_MANY_VICTIMS, self.reason(move))
        for index in range(count):
            cell = self.victims[2 * index]
            at = move + VICTIMS + 2 * index
            while at > move + VICTIMS and self.records[at - 2] > cell:
                self.records[at] = self.records[at - 2]
                self.records[at + 1] = self.records[at - 1]
                at -= 2
            self.records[at] = cell
            self.records[at + 1] = self.victims[2 * index + 1]

    def copy(self, source: int, target: int) -> None:
        length = self.stride if self.records[source + FLAGS] & CHAINED else self.victims_end(source) - source
        for field in FIXED_FIELDS:
            self.records[target + field] = self.records[source + field]
        for field in range(VICTIMS, length):
            self.records[target + field] = self.records[source + field]

    @inline
    def discard(self, move: int) -> None:
        self.records[move + FLAGS] |= DISCARDED

    @inline
    def refuse(self, move: int) -> None:
        """Discard a move because of the rule that the game's code has just noted. `RefusalLog` keeps such moves."""
        self.discard(move)

    def compact(self, first: int, top: int) -> int:
        """Remove the discarded moves of a list, filling each gap from its end. Returns the new top."""
        move = first
        while move < top:
            if self.records[move + FLAGS] & DISCARDED:
                top -= self.stride
                if not self.records[top + FLAGS] & DISCARDED:
                    self.copy(top, move)
            else:
                move += self.stride
        return top

    def add_option(self, move: int, choice: int, first: int, reason: int) -> None:
        """Append a copy of a move with one more choice made, unless the records from `first` on have that choice."""
        made = (self.records[move + FLAGS] & CHOICE_COUNT) >> CHOICE_SHIFT
        top = self.top
        if made == MAX_CHOICES:
            self.limits.fail(TOO_MANY_CHOICES, reason)
        if top >= self.capacity * self.stride:
            self.limits.fail(TOO_MANY_MOVES, reason)
        self.limits.spend(WORK_PER_OPTION * ((top - first) // self.stride) + 4 * self.stride, reason)
        for other in range(first, top, self.stride):
            if self.records[other + CHOICES + made] == choice:
                return
        self.copy(move, top)
        self.records[top + CHOICES + made] = choice
        self.records[top + FLAGS] += 1 << CHOICE_SHIFT
        if self.single_choice:
            self.records[top + FLAGS] &= ~MAY_CHOOSE
        self.top = top + self.stride

    def join(self, move: int, partner_move: int, top: int) -> int:
        """Append the move in which two pieces move together, and return the new top."""
        if top >= self.capacity * self.stride:
            self.limits.fail(TOO_MANY_MOVES, self.reason(move))
        count = self._gather_victims(move, partner_move)
        self.copy(move, top)
        flags = self.records[move + FLAGS] | (self.records[partner_move + FLAGS] & ~CHAINED)
        self.records[top + FLAGS] = (flags & ~VICTIM_COUNT) | HAS_PARTNER | count
        self.records[top + PARTNER] = self.records[partner_move + FROM]
        self.records[top + PARTNER_TO] = self.records[partner_move + TO]
        self.record_victims(top, count)
        return top + self.stride

    def _gather_victims(self, move: int, other: int) -> int:
        """Put the victims of two moves in `victims`, and return how many there are."""
        count = 0
        for at in range(move + VICTIMS, self.victims_end(move), 2):
            count = self.add_victim(count, self.records[at], self.records[at + 1], 0)
        for at in range(other + VICTIMS, self.victims_end(other), 2):
            count = self.add_victim(count, self.records[at], self.records[at + 1], 0)
        return count

    @inline
    def legs(self, move: int) -> int:
        return self.records[move + STOP_COUNT] if self.records[move + FLAGS] & CHAINED else 1

    @inline
    def _start_of_leg(self, move: int, leg: int) -> int:
        return self.records[move + self.stops_at + leg] if leg else self.records[move + FROM]

    def prepend_legs(self, earlier: int, move: int) -> None:
        """Make a move into the chain that begins with an `earlier` one, which ends where it starts."""
        earlier_legs = self.legs(earlier)
        legs = earlier_legs + self.legs(move)
        if legs > MAX_LEGS:
            self.limits.fail(TOO_MANY_LEGS, self.reason(move))
        for leg in range(legs - 1, earlier_legs - 1, -1):
            self.records[move + self.stops_at + leg] = self._start_of_leg(move, leg - earlier_legs)
        for leg in range(earlier_legs):
            self.records[move + self.stops_at + leg] = self._start_of_leg(earlier, leg)
        count = self._gather_victims(earlier, move)
        flags = self.records[move + FLAGS] | (self.records[earlier + FLAGS] & -FIRST_MOVE_FLAG)
        self.records[move + FLAGS] = (flags & ~VICTIM_COUNT) | CHAINED | count
        self.records[move + FROM] = self.records[earlier + FROM]
        self.records[move + STOP_COUNT] = legs
        self.record_victims(move, count)

    @inline
    def clear(self, start: int, end: int) -> None:
        for at in range(start, end):
            self.records[at] = 0

    def clear_leftovers(self, move: int) -> None:
        """Zero the fields that a record does not use, so that equal moves have equal bytes."""
        flags = self.records[move + FLAGS]
        if not flags & (HAS_PARTNER | CHAINED | CHOICE_COUNT):  # as for most moves
            self.clear(move + PARTNER, move + VICTIMS)
            self.clear(self.victims_end(move), move + self.stride)
            return
        if not flags & HAS_PARTNER:
            self.clear(move + PARTNER, move + PARTNER_TO + 1)
        if not flags & CHAINED:
            self.records[move + STOP_COUNT] = 0
        self.clear(move + CHOICES + ((flags & CHOICE_COUNT) >> CHOICE_SHIFT), move + VICTIMS)
        self.clear(self.victims_end(move), move + self.stops_at)
        self.clear(move + self.stops_at + self.records[move + STOP_COUNT], move + self.stride)
