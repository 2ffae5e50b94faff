"""A game's move rules as tables, for the parts of a diagnosis. A `rule` is an index into `Subjects.move_rules`.

It is compiled for the page, so it is written in the subset of Python that runtime/subset.py describes.
"""

from itertools import accumulate
from typing import Final

from varengine.core.layout import KIND
from varengine.core.world import FACING
from varengine.explain.subjects import Subjects, binds, imitates_prey
from varengine.explain.trials import Trials
from varengine.lowering.move_rules import MoveRule
from varengine.runtime.subset import UINT8, Component, inline, table

# The traits of a move rule.
FOLLOWS_LINES: Final = 1  # a piece on the board makes it, and ends on a stop of its lines
DROPS: Final = 2
WHILE_FROZEN: Final = 4
HAS_LEGS: Final = 8
BLOCKABLE: Final = 16
MUST_TAKE: Final = 32
TAKES_FRIENDS: Final = 64  # on its target
IMITATED: Final = 128  # by `imitate: prey`
TAKES: Final = 256
TAKES_ON_TARGET: Final = 512
LANDS_ON_EMPTY: Final = 1024
PUSHES: Final = 2048
PULLS: Final = 4096
ONLY_PUSHES_OR_PULLS: Final = 8192  # it has no other capture


def _traits(move_rule: MoveRule) -> int:
    travel, captures = move_rule.travel, move_rule.all_captures
    styles = {each.capture.style for each in captures}
    holds = {
        FOLLOWS_LINES: travel.on_board and not travel.picks_targets,
        DROPS: not travel.on_board,
        WHILE_FROZEN: travel.while_ == "frozen",
        HAS_LEGS: move_rule.legs,
        BLOCKABLE: travel.blockable,
        MUST_TAKE: move_rule.must_take,
        TAKES_FRIENDS: any(each.prey.friends and each.capture.takes_on_target for each in captures),
        IMITATED: imitates_prey(move_rule),
        TAKES: move_rule.captures,
        TAKES_ON_TARGET: any(each.capture.takes_on_target for each in move_rule.captures),
        LANDS_ON_EMPTY: move_rule.lands_on_empty,
        PUSHES: "push" in styles,
        PULLS: "pull" in styles,
        ONLY_PUSHES_OR_PULLS: styles and styles <= {"push", "pull"},
    }
    return sum(trait for trait, has in holds.items() if has)


class MoveTables(Component):
    def __init__(self, subjects: Subjects, trials: Trials) -> None:
        context, world, rules = subjects.context, subjects.world, subjects.move_rules
        self.trials, self.position, self.slots = trials, trials.position, trials.slots
        self.subject, self.traits = subjects.move, tuple(map(_traits, rules))
        self.first_rule = (0, *accumulate(len(context.move_rules[kind]) for kind in range(len(world.kinds))))
        self.sides = tuple(sum(binds(each.rule.sides, side) << side for side in world.players) for each in rules)
        self.prey = tuple(min(each.captures[0].prey.enemies) if imitates_prey(each) else 0 for each in rules)
        numbers = {move_rule: number for number, move_rule in enumerate(rules)}
        self.rule_of_type = tuple(numbers.get(move_rule, -1) for move_rule, _ in context.move_types)
        # The tables of all routes, in a row.
        routes = list(dict.fromkeys(each.route for each in rules))
        offsets = dict(zip(routes, accumulate((len(route.starts) for route in routes), initial=0), strict=False))
        self.starts = tuple(start for route in routes for start in route.starts)
        self.offset = tuple(offsets[each.route] for each in rules)
        self.frames = tuple(each.route.frames for each in rules)
        self.origins = tuple(each.route.origins for each in rules)
        self.facings = tuple(each.route.facings for each in rules)
        # By the side to move, the piece's owner and its bits: its facing, as that side sees it.
        self.side_count, self.facing_count = world.nobody, len(world.facings) if world.faced else 0
        self.facing_mask = world.states[FACING].mask if world.faced else 0
        self.facing_unit = self.facing_mask & -self.facing_mask
        views = ((us, owner) for us in world.players for owner in range(world.nobody) if world.faced)
        self.facing = table(
            UINT8, (world.directions(us).index(each) for us, owner in views for each in world.directions(owner))
        )

    @inline
    def has(self, rule: int, trait: int) -> int:
        return self.traits[rule] & trait

    def applies(self, rule: int, trait: int) -> int:
        """Whether a rule has a trait, and binds the side whose moves are tried."""
        return self.has(rule, trait) and self.sides[rule] & (1 << self.trials.side)

    @inline
    def first_of(self, cell: int) -> int:
        """The first rule of the piece on a cell."""
        return self.first_rule[self.slots[cell] & KIND]

    @inline
    def end_of(self, cell: int) -> int:
        return self.first_rule[(self.slots[cell] & KIND) + 1]

    def lines_at(self, rule: int, origin: int) -> int:
        """Where `starts` has the first step of a piece's lines. Their end follows it."""
        us = self.trials.side
        at = self.offset[rule] + (us % self.frames[rule] * self.origins[rule] + origin) * self.facings[rule]
        if self.facing_count and self.facings[rule] > 1:
            piece = self.slots[origin]
            for owner in range(self.side_count):
                if piece & self.position.owner_bit[owner]:
                    bits = (piece & self.facing_mask) // self.facing_unit
                    at += self.facing[(us * self.side_count + owner) * self.facing_count + bits]
        return at
