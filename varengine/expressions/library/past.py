"""What stood on a cell before the move or the turn, what stands there once the move is made, and the last move."""

from collections.abc import Callable
from functools import partial

from varengine.core.layout import KIND
from varengine.core.tree import Const, Expr, Label, Var, all_of, any_of, call, cond, eq, load, ne, op
from varengine.core.world import World
from varengine.expressions import groups, last_move
from varengine.expressions.lower import lower, the_move
from varengine.expressions.registry import ALLOW_PHASES, ANYWHERE, ATTRIBUTES, FUNCTIONS, NAMES, Phase, builtin
from varengine.expressions.scope import Scope
from varengine.expressions.syntax import Term
from varengine.expressions.types import as_atom
from varengine.expressions.values import Atom, Group, StagedMove, StagedPiece, Value, cell

IN_PLAY = ANYWHERE - {Phase.FIXED}
MOVE_PHASES = ALLOW_PHASES | {Phase.MOVE, Phase.REQUIRE, Phase.EFFECT, Phase.SAFE, Phase.FINALLY}
# The hidden state for the start of a turn: the cells that differ from it, and what each of those then held.
CHANGED, TURN_START_KIND, TURN_START_SIDE = "turn_changes", "turn_start_kind", "turn_start_side"

builtin(
    NAMES, "last_move", "The move before this one, with the attributes of a move.", "to != last_move.from", IN_PLAY
)(lambda scope: Atom(last_move.NAME, Const(last_move.ANY_SIDE)))
builtin(ATTRIBUTES["side"], "last_move", "Its own last move.", "from != us.last_move.to", IN_PLAY)(
    lambda scope, side: Atom(last_move.NAME, side)
)


def content_before(scope: Scope, move: StagedMove, at: Expr) -> Expr:
    """What a cell held before a move. While a chain is found, its piece and its victims are off the board."""
    if move.made:
        return call("value_before_move", at)

    def step(found: Var, victim: Value, end: Label) -> None:
        assert isinstance(victim, StagedPiece)
        with scope.code.when(eq(victim.cell, at)):
            scope.code.assign(found, victim.value)

    def write() -> Expr:
        victim = scope.code.let(groups.fold(scope, move.victims, 0, step))
        return cond(all_of(move.origin, eq(at, move.origin)), move.mover.value, cond(victim, victim, load("board", at)))

    return scope.code.value(write)


def _content_after(scope: Scope, move: StagedMove, at: Expr) -> Expr:
    if move.made:
        return load("board", at)
    lasting = scope.world.lasting_bits
    is_left = any_of(
        eq(at, move.origin), eq(at, move.partner), groups.contains(scope, move.victims, groups.piece_at(at))
    )
    content = cond(is_left, 0, load("board", at))
    content = cond(eq(at, move.partner_target), load("board", move.partner) & lasting, content)
    content = cond(eq(at, move.target), move.mover.value & lasting, content)
    return cond(at, content, load("board", 0))


def content_at_turn_start(scope: Scope, move: StagedMove, at: Expr) -> Expr:
    """An opponent's move is only asked about for its threat, and would begin a new turn."""
    world = scope.world
    kind, side = (load("state", at + world.states[name].place) for name in (TURN_START_KIND, TURN_START_SIDE))
    is_our_turn = eq(scope.player, load("state", world.turn))
    has_changed = all_of(is_our_turn, groups.contains(scope, changed_cells(scope), cell(at)))
    return cond(has_changed, scope.lookups.new_piece(kind, side), content_before(scope, move, at))


def changed_cells(scope: Scope) -> Group:
    """Those that the turn's earlier moves have changed."""
    state = scope.world.states[CHANGED]
    return groups.of_bits(scope, "cell", Const(state.place), state.high + 1)


def differ(world: World, a: Expr, b: Expr) -> Expr:
    """Whether two contents of a cell differ in kind or owner."""
    return ne(op("^", a, b) & (KIND | world.owners), 0)


def _piece(content: Callable[[Scope, StagedMove, Expr], Expr], scope: Scope, term: Term) -> Value:
    move, at = the_move(scope, term), as_atom(scope, lower(scope, term), "cell", term)
    piece = scope.code.value(lambda: content(scope, move, scope.code.let(at)))
    return StagedPiece(at, piece, is_remembered=content is content_at_turn_start)


builtin(
    FUNCTIONS, "stood(term)", "The piece that stood on a cell before the move.", "not stood(to).royal", MOVE_PHASES
)(partial(_piece, content_before))
builtin(
    FUNCTIONS,
    "stands(term)",
    "The piece that stands on a cell once the move's pieces have moved, and after any effects so far.",
    "stands(to + forward) not in friend",
    MOVE_PHASES,
)(partial(_piece, _content_after))
builtin(
    FUNCTIONS,
    "at_turn_start(term)",
    "The piece that stood on a cell when the turn began. It has only a kind and an owner.",
    "at_turn_start(from).kind == mover.kind",
    MOVE_PHASES,
)(partial(_piece, content_at_turn_start))


@builtin(
    NAMES,
    "changed_this_turn",
    "The cells on which another kind or side stands than when the turn began.",
    "from not in changed_this_turn",
    MOVE_PHASES,
)
def _changed_this_turn(scope: Scope) -> Value:
    move, world = scope.move, scope.world
    assert move

    def has_changed(member: Value) -> Expr:
        at = groups.identity(member)
        now = load("board", at) if move.made else content_before(scope, move, at)
        return differ(world, content_at_turn_start(scope, move, at), now)

    return groups.where(scope, groups.same_for_all(scope, "cell", world.grid.cells), has_changed)
