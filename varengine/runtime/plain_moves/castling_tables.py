"""Works out the cells of every castling that a rule allows, as `primitives/travels/castle.py` does during play."""

from varengine.core.bitboards import bitboard_of
from varengine.core.descriptions import MoveDescription
from varengine.core.world import World
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, add, scale
from varengine.runtime.plain_moves.rules import CastlingCells

NO_CASTLING = CastlingCells(0, 0, 0, 0)


def castlings_of(world: World, move: MoveDescription) -> list[CastlingCells] | None:
    """One for each step of the move's route, with the partner on that step's cell.

    None unless each player has one pair of targets, which are on the rank of every line, and the rule is the usual one.
    """
    rule, route = move.castling, move.route
    if not rule or not rule.is_usual or move.captures or rule.partners & world.royal_kinds:
        return None
    by_step: dict[int, CastlingCells] = {}
    for side in world.players:
        if not len(rule.targets[side]) == len(rule.partner_targets[side]) == 1:
            return None
        ends = (*rule.targets[side], *rule.partner_targets[side])
        for origin in world.grid.cells:
            for first_step, line in route.numbered(side, origin):
                rank = _rank(world.grid, origin, line.steps[0].heading)
                if not set(ends) <= set(rank):
                    return None
                for number, step in enumerate(line.steps, first_step):
                    castling = _castling(rank, origin, step.cell, *ends)
                    if by_step.setdefault(number, castling) != castling:
                        return None  # two players share the line, but not its targets
    return [by_step.get(step, NO_CASTLING) for step in range(route.starts[0], route.starts[-1])]


def _rank(grid: Grid, origin: int, heading: Vector) -> list[int]:
    """The unbroken row of cells through a cell, in the order of a heading."""

    def beyond(direction: Vector) -> list[int]:
        cells, point = [], add(grid.points[origin], direction)
        while cell := grid.at(point, grid.copy_of(origin)):
            cells.append(cell)
            point = add(point, direction)
        return cells

    return [*reversed(beyond(scale(heading, -1))), origin, *beyond(heading)]


def _castling(rank: list[int], origin: int, partner: int, target: int, partner_target: int) -> CastlingCells:
    def span(start: int, end: int) -> set[int]:
        low, high = sorted((rank.index(start), rank.index(end)))
        return set(rank[low : high + 1])

    if rank.index(target) <= rank.index(partner_target):
        return NO_CASTLING  # they would not pass each other
    in_the_way = (span(origin, target) | span(partner, partner_target)) - {origin, partner}
    return CastlingCells(
        target, partner_target, bitboard_of(in_the_way), bitboard_of(span(origin, target) - {origin, target})
    )
