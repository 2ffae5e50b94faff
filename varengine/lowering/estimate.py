"""Refuses a game whose lines of travel would be too many, from a sample, before the time goes into laying them."""

from collections.abc import Hashable

from varengine.core.routes import MAX_LINE_STEPS
from varengine.definition.stack import Definition
from varengine.diagnostics import Report, fault
from varengine.expressions.lower import fixed_members
from varengine.expressions.scope import Scope
from varengine.lowering.names import parts_of
from varengine.primitives.base import Travel
from varengine.primitives.walk import Frame

# One origin in so many is tried. It is prime and longer than any rank, so the sample crosses files and ranks.
SAMPLING = 37


def estimate_routes(scope: Scope, definition: Definition, report: Report) -> None:
    world, total, seen = scope.world, 0, set[Hashable]()
    for travel in parts_of([definition.pieces, definition.rules]):
        if not isinstance(travel, Travel) or not travel.on_board:
            continue
        with report.catching():
            written = (travel.from_, None if travel.picks_targets else travel.to, travel.within)
            members = [fixed_members(scope, zone, "cell") if zone else None for zone in written]
            for side in world.players:
                frame = Frame(scope, side, world.view(side), False)
                origins, _, within = zones = tuple(rows[side] if rows else None for rows in members)
                if (key := (travel.lines_key(frame), zones)) in seen:
                    continue
                seen.add(key)
                for origin in sorted(world.grid.cells if origins is None else origins)[SAMPLING // 2 :: SAMPLING]:
                    steps = (step for line in travel.lines(frame, origin) for step in line.steps)
                    total += SAMPLING * sum(within is None or step.cell in within for step in steps)
                    if total > MAX_LINE_STEPS:
                        message = f"the game's lines of travel have more than {MAX_LINE_STEPS:,} steps"
                        raise fault("limit", message, travel.span, "use a smaller board, or fewer long moves")
