"""Reads `shuffle`, which numbers a game's start positions."""

from math import comb

from varengine.core.shuffle import Shuffle, ShuffleStep
from varengine.definition.model import FileSpec
from varengine.diagnostics import fault
from varengine.expressions.lower import fixed_members
from varengine.expressions.scope import Scope
from varengine.lowering.setup import kind_named


def read_shuffle(scope: Scope, game: FileSpec) -> Shuffle:
    world, steps = scope.world, list[ShuffleStep]()
    for placement in game.shuffle:
        cells = {
            cell for cell in fixed_members(scope, placement.on, "cell")[world.nobody] if cell <= world.grid.per_copy
        }
        kinds = tuple(kind_named(world, name) for name in placement.place)
        earlier = [step for step in steps if not cells.isdisjoint(step.cells)]
        free = len(cells) - sum(len(step.kinds) for step in earlier)
        if free < len(kinds) or not all(cells.issuperset(step.cells) for step in earlier):
            hint = "each placement must have all of an earlier one's cells, or none of them"
            raise fault("bad-setup", "these pieces might not find enough free cells", placement.span, hint)
        steps.append(ShuffleStep(kinds, tuple(sorted(cells)), comb(free, len(kinds))))
    return Shuffle(tuple(steps))
