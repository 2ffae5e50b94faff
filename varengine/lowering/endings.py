"""The hooks that end a game or put a player out, and the one that forgets rights that can no longer be used."""

from functools import partial

from varengine.core import layout
from varengine.core.program import Ending
from varengine.core.tree import FALSE, TRUE, Const, Expr, Var, all_of, any_of, load, not_, op
from varengine.definition.endings import EndingSpec
from varengine.diagnostics import canonical
from varengine.expressions import groups, records, statements
from varengine.expressions.library.game import HISTORY
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.expressions.values import Move, Value, truth
from varengine.lowering.context import Context
from varengine.primitives.captures.passing import Passing
from varengine.primitives.travels.castle import RIGHT


def define_endings(context: Context) -> None:
    context.program.constants["eliminates"] = any(each.eliminated for each in context.definition.end.values())
    context.define("stopped", 0, partial(_stopped, context))
    context.define("ending", 0, partial(_ending, context))
    context.define("eliminate", 0, partial(_eliminate, context))
    context.define("tidy", 2, partial(_tidy, context))


def _teams(context: Context, sides: list[int]) -> int:
    """One bit for each player on the team of one of these."""
    world = context.world
    return sum(1 << side for side in world.players if world.sides[side].team in {world.sides[s].team for s in sides})


def _last_team(context: Context) -> Expr:
    """The players of the only team still in, or 0. If all are out, the bit beyond the players."""
    world = context.world
    if not context.program.constants["eliminates"]:
        return FALSE
    winners = []
    for out in range(1 << len(world.players)):
        left = [side for side in world.players if not out >> side & 1]
        alone = out and len({world.sides[side].team for side in left}) <= 1
        winners.append((_teams(context, left) or 1 << len(world.players)) if alone else 0)
    return world.lookup(winners, load("pos", world.eliminated))


def _holds(context: Context, scope: Scope, ending: EndingSpec) -> Expr:
    out = load("pos", context.world.eliminated) >> scope.us & 1 if context.program.constants["eliminates"] else FALSE
    return all_of(not_(out), context.condition(scope, ending.condition)) if ending.condition else FALSE


def _stopped(context: Context) -> Expr:
    tests = [_last_team(context)]
    for ending in context.definition.end.values():
        if (
            ending.stops
            and not ending.eliminated
            and ending.condition
            and not context.mentions(ending.condition, HISTORY)
        ):
            scopes = (context.scope(Phase.END, Const(side)).bind(stuck=truth(FALSE)) for side in context.world.players)
            tests += [_holds(context, scope, ending) for scope in scopes]
    return any_of(*tests)


def _ending(context: Context) -> None:
    """Each ending is asked of every player, starting with the one before the player to move."""
    code, world, endings = context.code, context.world, context.program.endings
    players = len(world.players)
    endings.append(Ending("last_standing", None))
    with code.when(_last_team(context)):
        code.store("reg", layout.WINNERS, _last_team(context))
        code.give(len(endings))
    for name, ending in context.definition.end.items():
        if ending.eliminated:
            continue
        endings.append(Ending(canonical(name.text), name.span))
        teams = [_teams(context, [side]) for side in world.players]
        winners = {"wins": teams, "loses": [(1 << players) - 1 - team for team in teams], "draw": [0]}[ending.verdict]
        with code.counting(players - 1, 2 * players - 1) as offset:
            us = code.var(op("%", load("pos", world.turn) + offset, players))
            with code.when(_holds(context, context.scope(Phase.END, us), ending)):
                still_in = op("^", load("pos", world.eliminated), -1) if ending.loses else Const(-1)
                code.store("reg", layout.WINNERS, world.lookup(winners, us) & still_in)
                code.give(len(endings))


def _eliminate(context: Context) -> None:
    code, world = context.code, context.world
    for ending in context.definition.end.values():
        with context.report.catching(), code.aside() as body, code.counting(0, len(world.players)) as us:
            scope = context.scope(Phase.END, us)
            with code.when(_holds(context, scope, ending)):
                code.run("write", world.eliminated, load("pos", world.eliminated) | TRUE << us)
                statements.run(scope, ending.then)
                code.give(1)
        if ending.eliminated:
            code.branch(TRUE, body, [])


def _tidy(context: Context, first: Var, top: Var) -> None:
    """Equal positions must have equal numbers, or repetitions would go uncounted."""
    code, world = context.code, context.world
    scope = context.scope(Phase.END)

    def takes_in_passing(move: Value) -> Expr:
        assert isinstance(move, Move)
        return move.flags & Passing.mark

    for side in world.players if world.en_passant else ():
        step = load("pos", world.en_passant + side)
        passer = load("pos", load("step_cell", step))
        used = groups.exists(scope, records.listed(scope, first, top, FALSE), takes_in_passing)
        open_to_capture = all_of(
            passer & world.movable(side), groups.is_kind(scope, world.passable, passer & layout.KIND)
        )
        with code.when(all_of(step, not_(used if len(world.players) <= 2 else open_to_capture))):
            code.run("change", world.en_passant + side, 0)
    if RIGHT in world.states:
        for side in world.players:
            _tidy_castling(context, scope, side)


def _tidy_castling(context: Context, scope: Scope, side: int) -> None:
    """A right to castle takes two. The leader keeps its own if the rules can bring it a new partner."""
    code, world, right = context.code, context.world, context.world.states[RIGHT].mask
    castles = [move_type for move_type in context.program.move_types if move_type.partners]
    leaders = frozenset(move_type.kind for move_type in castles)
    partners = frozenset(kind for move_type in castles for kind in move_type.partners)
    entitled = groups.pieces(scope, right, lambda piece: piece & world.owner_bit(side))

    def among(kinds: frozenset[int], piece: Value) -> Expr:
        return groups.is_kind(scope, kinds, load("pos", groups.identity(piece)) & layout.KIND) if kinds else FALSE

    has_leader, has_partner = (
        code.var(groups.exists(scope, entitled, partial(among, kinds))) for kinds in (leaders, partners)
    )

    def forget(piece: Value) -> None:
        leads = all_of(among(leaders, piece), TRUE if RIGHT in context.vocabulary.spoken else has_partner)
        with code.when(not_(any_of(leads, all_of(among(partners, piece), has_leader)))):
            code.run("change", groups.identity(piece), load("pos", groups.identity(piece)) & ~right)

    entitled.each(forget)
