"""From a definition to a whole program."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from varengine.core import layout
from varengine.core.program import Program
from varengine.definition.stack import Definition
from varengine.diagnostics import Report, canonical
from varengine.expressions.lower import fixed_members
from varengine.expressions.registry import Phase
from varengine.lowering.attacks import list_attacks
from varengine.lowering.conditions import define_conditions
from varengine.lowering.context import Context
from varengine.lowering.effects import define_effects
from varengine.lowering.endings import define_endings
from varengine.lowering.estimate import estimate_routes
from varengine.lowering.imitation import lend_to_imitators
from varengine.lowering.move_rules import build_move_rules, mark_repeats, with_legs
from varengine.lowering.names import build_vocabulary, set_initial_state
from varengine.lowering.pieces import borrowers, define_generators
from varengine.lowering.rules import bind_rules
from varengine.lowering.setup import read_setup
from varengine.lowering.shuffle import Shuffle

# Move records share one array of at most so many integers, over all the depths of a search.
ARENA = 1 << 25


@dataclass(frozen=True)
class Lowered:
    program: Program
    shuffle: Shuffle
    context: Context  # for lints and explanations


def lower_game(definition: Definition, report: Report) -> Lowered:
    """Raises `VariantError` with every fault that it finds, and those already in `report`."""
    with report.catching():
        vocabulary = build_vocabulary(definition, report)
        context = Context(definition, vocabulary, report, Program(vocabulary.world))
        shuffle = _lower(context)
        if not report.failed:
            list_attacks(context)
            _fill_tables(context)
            return Lowered(context.program, shuffle, context)
    report.raise_errors()
    raise AssertionError("a fault was raised but not reported")


def _lower(context: Context) -> Shuffle:
    definition, report, scope = context.definition, context.report, context.scope(Phase.FIXED)
    set_initial_state(scope, definition, report)
    with report.catching():
        context.program.start_fen = read_setup(scope, definition.game, report)
    context.rules = bind_rules(scope, definition, report)
    estimate_routes(scope, definition, report)
    context.move_rules = build_move_rules(scope, context.rules, report)
    lend_to_imitators(scope, context.rules, context.move_rules)
    for move_rules in context.move_rules.values():
        mark_repeats(scope, move_rules)
    for kind in {kind for rule, _ in borrowers(context) for kind in rule.kinds}:
        for move_rule in context.move_rules[kind]:
            move_rule.repeats = True
    _lay_out_records(context)
    define_generators(context)
    define_conditions(context)
    define_effects(context)
    define_endings(context)
    _check_unused(context)
    return Shuffle(scope, definition.game)


def _check_unused(context: Context) -> None:
    """Zones and definitions that nothing uses must still be right."""
    vocabulary = context.vocabulary
    for zone in vocabulary.zones.values():
        with context.report.catching():
            used = set(vocabulary.used)
            fixed_members(context.scope(Phase.FIXED), zone, "cell")
            vocabulary.used = used
    for names in context.definition.definitions:
        for body in names.values():
            context.mentions(body, ())


def _lay_out_records(context: Context) -> None:
    world = context.world
    move_rules = with_legs([move_rule for found in context.move_rules.values() for move_rule in found])
    chained = any(move_rule.legs for move_rule in move_rules)
    victims = max(
        (
            sum(
                capture_rule.capture.most(world, move_rule.route)
                for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
            )
            for move_rule in move_rules
        ),
        default=0,
    )
    if any(rule.powers.together for rule in context.rules):
        victims *= 2
    world.stops_at = layout.VICTIMS + 2 * min(
        world.grid.count if chained else victims, world.grid.count, layout.VICTIM_COUNT
    )
    world.stride = world.stops_at + (layout.MAX_LEGS + 1) * chained
    world.records = min(4 * layout.MAX_MOVES, ARENA // world.stride)


def _fill_tables(context: Context) -> None:
    world, program = context.world, context.program
    sides = range(world.nobody + 1)
    for (move_rule, _), number in context.move_types.items():
        program.move_types[number].traits |= layout.MAY_REPEAT * move_rule.repeats
        program.move_types[number].traits |= layout.DISTINCT_PATH * (move_rule.travel.distinct == "path")
    program.observes = "observes" in context.vocabulary.used
    stand_in = min(world.royal_kinds, default=1)
    world.tables.update(
        owner_bit=list(map(world.owner_bit, sides)),
        enemies=list(map(world.enemies, sides)),
        movable=list(map(world.movable, sides)),
        opponent=[[*world.opponents(side), side % len(world.players)][0] for side in sides],
        dummy=[world.piece(stand_in, side) for side in sides],
        traits=[move_type.traits for move_type in program.move_types],
        culprit=[context.reason(move_rule.rule, "move", move_rule.travel.span) for move_rule, _ in context.move_types],
    )
    for name, table in context.vocabulary.move_names.items():
        world.tables[table] = [int(canonical(move_type.name) == name) for move_type in program.move_types]
    program.constants.update(
        world.space,
        cells=world.grid.count,
        size=len(world.blank),
        stride=world.stride,
        records=world.records,
        stops_at=world.stops_at,
        players=len(world.players),
        kinds=len(world.kinds),
        owners=world.owners,
        lasting_bits=world.lasting_bits,
        turn=world.turn,
        eliminated=world.eliminated,
        move_number=world.move_number,
        hands=world.hands,
        has_check=world.has_check,
        any_traits=reduce(or_, world.tables["traits"], 0),
    )
    constants = program.constants
    has_effects = constants["any_traits"] & layout.CHANGES_MORE or constants["settling"] or constants["finishes"]
    program.passes_empty_cells = (
        len(world.players) == 2
        and not (has_effects or any(rule.powers.together for rule in context.rules))
        and all(
            move_rule.travel.slides and not move_rule.captures
            for move_rule, _ in context.move_types
            if move_rule.travel.passable
        )
    )
