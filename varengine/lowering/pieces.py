"""The hooks that generate moves: a piece's own, those it borrows by `imitate`, joint ones, and a frozen piece's.

Each takes the end of the move list as `top`, appends records there, and returns the new end.
"""

from functools import partial

from varengine.core.layout import FLAGS, HAS_PARTNER, KIND, TO, VICTIM_COUNT
from varengine.core.regions import RuleRegion
from varengine.core.tree import (
    FALSE,
    TRUE,
    Const,
    Expr,
    Var,
    all_of,
    any_of,
    call,
    cond,
    eq,
    load,
    lt,
    ne,
    not_,
    op,
    register,
)
from varengine.expressions import records
from varengine.expressions.lower import atom
from varengine.expressions.registry import Phase
from varengine.lowering.context import Context
from varengine.lowering.generate import Mover, generate
from varengine.lowering.imitate_kinds import may_borrow_capture, own_and_borrowed_moves, piece_scope
from varengine.lowering.rules import Rule
from varengine.primitives.powers.imitate import Together


def define_generators(context: Context) -> None:
    code = context.code

    def on_board(while_: str, origin: Var, us: Var, top: Var) -> Expr:
        piece, cases = code.var(load("board", origin)), {}
        for kind, move_rules in context.move_rules.items():
            with code.collect() as cases[kind]:
                for move_rule in move_rules:
                    if move_rule.travel.on_board and move_rule.travel.while_ == while_:
                        generate(context, move_rule, Mover(origin, origin, piece, kind, us, top))
        code.switch(piece & KIND, cases)
        return top

    def off_board(us: Var, top: Var) -> Expr:
        for kind, move_rules in context.move_rules.items():
            for move_rule in move_rules:
                if not move_rule.travel.on_board:
                    piece = code.var(context.scope(Phase.MOVE).lookups.new_piece(Const(kind), us))
                    generate(context, move_rule, Mover(FALSE, FALSE, piece, kind, us, top))
        return top

    context.define("own_moves", 3, partial(on_board, "free"))
    context.define("frozen_moves", 3, partial(on_board, "frozen"))
    context.define("off_board_moves", 2, off_board, inline=True)
    context.define("own_and_borrowed_moves", 3, partial(own_and_borrowed_moves, context), inline=True)
    context.define("unfrozen_moves", 3, partial(_unfrozen_moves, context), inline=True)
    context.define("freezer_of", 1, partial(_freezer_of, context))


def define_attack_filters(context: Context) -> None:
    """The hooks that tell whether a piece may have other moves than its own. Call this after `define_generators`."""

    def partner_of(at: Var, us: Var) -> None:
        for rule in context.rules:
            if rule.powers.together:
                partner = context.code.var(call(context.helper(rule.powers.together), at, us))
                with context.code.when(partner):
                    context.code.return_(partner)

    context.define("partner_of", 2, partner_of)
    context.define("may_borrow_capture", 3, partial(may_borrow_capture, context))


def _freezer_of(context: Context, at: Var) -> None:
    """The cell of a piece that freezes the one on `at`, or 0."""
    freezers = [(rule, spec) for rule in context.rules for spec in rule.powers.immobilize]
    piece = context.code.var(load("board", at)) if freezers else FALSE
    for rule, spec in freezers:
        with (
            context.report.catching(),
            context.for_rule(rule, "immobilize", spec.span),
            context.code.region(RuleRegion(rule.name, "immobilize")),
        ):
            context.freezers.append(spec.lower(context.scope(Phase.FREEZE), rule.kinds, rule.sides, at, piece))


def _unfrozen_moves(context: Context, origin: Var, us: Var, first: Var) -> Expr:
    """All the moves of a piece that is not frozen. If two pieces are each other's partners, the lower cell has them."""
    code, world = context.code, context.world
    joint = [(rule, rule.powers.together) for rule in context.rules if rule.powers.together]
    for index, (rule, spec) in enumerate(joint):
        if clash := next((other for other, _ in joint[:index] if not other.kinds.isdisjoint(rule.kinds)), None):
            message = f"`{clash.name}` and `{rule.name}` do not stack: both pair the same pieces"
            context.report.error("rules-clash", message, spec.span)

        def partner_of(at: Var, side: Var, rule: Rule = rule, spec: Together = spec) -> Expr:
            scope = piece_scope(context, at, side, load("board", at))
            with context.report.catching():
                other = code.var(cond(rule.binds_piece(scope, load("board", at)), atom(scope, spec.piece, "cell"), 0))
                return cond(all_of(ne(other, at), load("board", other) & world.owners), other, 0)
            return FALSE

        with context.for_rule(rule, "together", spec.span) as reason:
            find_partner = context.define_once(spec, 2, partner_of)
        partner = code.var(call(find_partner, origin, us))
        with code.when(partner), code.for_reason(reason), code.region(RuleRegion(rule.name, "together")):
            listed_by_partner = all_of(lt(partner, origin), eq(call(find_partner, partner, us), origin))
            with code.when(any_of(listed_by_partner, call("freezer_of", partner))):
                code.return_(first)
            code.return_(_joint_moves(context, spec, origin, partner, us, first))
    return call("own_and_borrowed_moves", origin, us, first)


def _joint_moves(context: Context, spec: Together, origin: Expr, partner: Expr, us: Expr, first: Expr) -> Expr:
    """Generate each piece's moves with the other off the board, and replace them by the pairs that go together."""
    code, stride = context.code, context.world.stride

    def moves_without(absent: Expr, mover: Expr, top: Expr) -> Expr:
        journal_start = code.let(register("journal_top"))
        code.run("write_cell", absent, 0)
        end = code.var(call("own_and_borrowed_moves", mover, us, top))
        code.run("undo", journal_start)
        return end

    own_end = moves_without(partner, origin, first)
    partner_end = moves_without(origin, partner, own_end)
    top = code.var(partner_end)
    with code.counting(first, own_end, stride) as own, code.counting(own_end, partner_end, stride) as other:
        scope = context.move_scope(Phase.BORROW, own, us)
        scope = scope.bind(other=records.recorded(scope, other, us))
        neither_has_partner = not_((load("moves", own + FLAGS) | load("moves", other + FLAGS)) & HAS_PARTNER)
        targets_differ = ne(load("moves", own + TO), load("moves", other + TO))
        only_trade_places = all_of(
            eq(load("moves", own + TO), partner),
            eq(load("moves", other + TO), origin),
            not_((load("moves", own + FLAGS) | load("moves", other + FLAGS)) & VICTIM_COUNT),
            not_(op("^", load("board", origin), load("board", partner)) & context.world.lasting_bits),
        )  # which changes nothing if the two are alike
        code.set_register("moves_top", top)
        wanted = context.condition(scope, spec.if_) if spec.if_ else TRUE
        with code.when(all_of(neither_has_partner, targets_differ, not_(only_trade_places), wanted)):
            code.assign(top, call("join", own, other, top))
    with code.counting(partner_end, top, stride) as move:
        code.run("copy_move", move, move - partner_end + first)
    return top - partner_end + first
