"""Pieces, kinds and sides."""

from functools import partial

from varengine.core.layout import ROYAL
from varengine.core.tree import FALSE, Expr, all_of, call, load
from varengine.expressions import groups
from varengine.expressions.registry import AFTER_GENERATION, ATTRIBUTES, CHECK_PHASES, FUNCTIONS, NAMES, Phase, builtin
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Selector, StagedPiece, Value, cell, number, truth

of_piece = partial(builtin, ATTRIBUTES["piece"])
of_kind = partial(builtin, ATTRIBUTES["kind"])
of_side = partial(builtin, ATTRIBUTES["side"])
AFTER_FREEZING = AFTER_GENERATION - {Phase.BORROW, Phase.FREEZE}


@builtin(NAMES, "pieces", "Every piece on the board.", "count(pieces) > 2")
def _pieces(scope: Scope) -> Value:
    return groups.pieces(scope, scope.world.owners)


@builtin(NAMES, "kinds", "Every kind of piece.", "mover in kinds")
def _kinds(scope: Scope) -> Value:
    return groups.same_for_all(scope, "kind", scope.world.kind_numbers)


@builtin(NAMES, "royal", "The royal kinds.", "mover not in royal")
def _royal_kinds(scope: Scope) -> Value:
    return groups.same_for_all(scope, "kind", scope.world.royal_kinds)


@builtin(NAMES, "enemy", "Pieces that `us` may take. Narrow it with kinds: `enemy and not royal`.", "to in enemy")
def _enemy(scope: Scope) -> Value:
    return Selector(frozenset(scope.world.kind_numbers), frozenset())


@builtin(NAMES, "friend", "Pieces of `us` and our team.", "to + forward not in friend")
def _friend(scope: Scope) -> Value:
    return Selector(frozenset(), frozenset(scope.world.kind_numbers))


@builtin(NAMES, "anyone", "Pieces of any side.", "from in anyone")
def _anyone(scope: Scope) -> Value:
    return Selector(frozenset(scope.world.kind_numbers), frozenset(scope.world.kind_numbers))


@builtin(NAMES, "us", "The side that moves; in an ending, each player in turn.", "us == white")
def _us(scope: Scope) -> Value:
    return Atom("side", scope.us)


@builtin(NAMES, "them", "The next player of another team.", "count(them.pieces) > 1")
def _them(scope: Scope) -> Value:
    return _opponent(scope, scope.us)


@builtin(NAMES, "players", "Every side that takes turns.", "all(s.pieces for s in players)")
def _players(scope: Scope) -> Value:
    return groups.same_for_all(scope, "side", scope.world.players)


@builtin(NAMES, "first_player", "The side that starts the game.", "us == first_player")
def _first_player(scope: Scope) -> Value:
    return groups.literal(scope, "side", lambda _: 0)


of_piece("cell", "Where it stands; for a victim, where it stood.", "mover.cell == from")(
    lambda _, piece: cell(piece.cell)
)
of_piece("kind", "Its kind, or `none`.", "mover.kind != to.kind")(lambda _, piece: Atom("kind", piece.kind))


@of_piece("owner", "Its side, or `none`.", "mover.owner == us")
def _owner(scope: Scope, piece: StagedPiece) -> Value:
    return Atom("side", scope.lookups.owner_of(piece.value))


@of_piece("frozen", "Whether `immobilize` holds it.", "not mover.frozen", AFTER_FREEZING)
def _frozen(scope: Scope, piece: StagedPiece) -> Value:
    return truth(all_of(load("board", piece.cell) & scope.world.owners, call("freezer_of", piece.cell)))


@of_kind("royal", "Whether it is royal.", "not mover.royal")
def _royal(scope: Scope, kind: Expr) -> Value:
    return truth(scope.lookups.by_index([each.royal for each in scope.world.kinds], kind))


@of_side("pieces", "Its pieces on the board.", "count(us.pieces) > 1")
def _own_pieces(scope: Scope, side: Expr) -> Value:
    return groups.pieces(scope, load("owner_bit", side))


@of_side("royals", "Its royal pieces on the board.", "us.royals")
def _own_royals(scope: Scope, side: Expr) -> Value:
    return groups.pieces(scope, ROYAL, lambda piece: piece & load("owner_bit", side))


@of_side("opponent", "The next player of another team.", "us.opponent == them")
def _opponent(scope: Scope, side: Expr) -> Value:
    return Atom("side", load("opponent", side))


@of_side("next", "The player whose turn follows its own.", "us.next != us")
def _next(scope: Scope, side: Expr) -> Value:
    return Atom("side", scope.lookups.by_side(lambda each: (each + 1) % len(scope.world.players), side))


@of_side("plays", "False for a neutral side.", "mover.owner.plays")
def _plays(scope: Scope, side: Expr) -> Value:
    return truth(scope.lookups.by_side(lambda each: each in scope.world.players, side))


@of_side("out", "Whether it has been eliminated.", "not them.out")
def _out(scope: Scope, side: Expr) -> Value:
    return truth(load("state", scope.world.eliminated) >> side & 1)


@of_side("in_check", "Whether one of its royals is threatened.", "not them.in_check", CHECK_PHASES)
def _in_check(scope: Scope, side: Expr) -> Value:
    return truth(call("in_check", side))


@builtin(FUNCTIONS, "in_hand(kind, side?)", "How many of a kind a side holds.", "in_hand(mover) == 0")
def _in_hand(scope: Scope, kind: Expr, side: Expr | None = None) -> Value:
    return number(load("state", scope.lookups.hand_slot(side or scope.us, kind)) if scope.world.hands else FALSE)
