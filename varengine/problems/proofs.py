"""Links the search for one proof game: the diagram, and how far each piece is from its place in it."""

from dataclasses import replace

from varengine.core.engine import Extension
from varengine.core.layout import CHANGES_MORE, KIND, WALL
from varengine.game.board import Board
from varengine.game.variant import Variant
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.pieces import borrowers
from varengine.primitives.captures.passing import Passing
from varengine.problems.roads import Roads, distances
from varengine.runtime.proving import FAR, Proving

MAX_DISTANCES = 1_000_000


def prover(board: Board, solver: Extension) -> Extension:
    """A diagram shows kinds, owners, holes and hands."""
    variant, position = board.variant, board._numbers
    world, count = variant._world, variant._world.grid.count + 1
    shown = [KIND | WALL | world.owners] * count + [0] * (len(world.blank) - count)
    for slot in range(world.hands, world.hands + world.nobody * len(world.kinds)) if world.hands else ():
        shown[slot] = -1
    armies = [[cell for cell in world.grid.cells if world.owner(position[cell]) == side] for side in world.players]
    homes = [cell for army in armies for cell in army]
    bounded = _is_plain(variant) and len(homes) * len(world.kinds) * count <= MAX_DISTANCES
    distance = []
    for side, army in enumerate(armies) if bounded else ():
        roads = Roads(variant, side)
        for home in army:
            found = distances(roads.backward, [(position[home] & KIND, home)])
            distance += [found.get((kind, cell), FAR) for kind in range(len(world.kinds)) for cell in range(count)]
    tables = {
        "shown": shown,
        "wanted": [value & bits for value, bits in zip(position, shown, strict=True)],
        "homes": homes,
        "first_home": [0, len(armies[0]), len(homes)],
        "distance": distance,
    }
    move_rules = [move_rule for move_rule, _ in variant._lowered.context.move_types]
    most = max((most_victims(variant, move_rule) for move_rule in move_rules), default=0)
    return replace(
        solver,
        runtime=Proving,
        arrays=solver.arrays | {"mine": count},
        tables=solver.tables | tables,
        constants=solver.constants | {"bounded": bounded, "most_taken": most},
    )


def most_victims(variant: Variant, move_rule: MoveRule) -> int:
    """By one move. A piece cannot both land on a victim and take one in passing, unless effects fill passed cells."""
    world, captures = (
        variant._world,
        [capture_rule.capture for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)],
    )
    landing = [capture for capture in captures if capture.lands]
    shared = (
        bool(landing)
        and any(isinstance(capture, Passing) for capture in captures)
        and variant._program.passes_empty_cells
    )
    return (
        sum(capture.most(world, move_rule.route) for capture in captures if not capture.lands) + bool(landing) - shared
    )


def _is_plain(variant: Variant) -> bool:
    """Whether two players move in turn, and pieces change cells only by their own moves and by castling."""
    context, constants, world = variant._lowered.context, variant._program.constants, variant._world
    return (
        len(world.sides) == len(world.players) == 2
        and not any(constants[name] for name in ("settling", "finishes", "eliminates", "hands"))
        and not constants["any_traits"] & CHANGES_MORE
        and not borrowers(context)
        and not any(rule.powers.together for rule in context.rules)
        and not any(style == "swap" or move_rule.legs for move_rule, style in context.move_types)
        and not any(
            capture_rule.prey.friends
            for move_rule, _ in context.move_types
            for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
        )
    )
