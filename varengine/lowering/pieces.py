"""The hooks that find a piece's moves: its own, borrowed and joint ones, and those of a frozen piece."""

from dataclasses import replace
from functools import partial

from varengine.core.layout import FLAGS, JOURNAL, KIND, PAIRED, TO, TOP, VICTIM_COUNT
from varengine.core.tree import FALSE, TRUE, Const, Expr, Var, all_of, any_of, call, cond, eq, known, load, lt, ne, not_
from varengine.expressions import groups, records
from varengine.expressions.effects import for_each
from varengine.expressions.lower import atom, group
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.expressions.values import Atom, Piece, Value, cell
from varengine.lowering.context import Context
from varengine.lowering.generate import ONLY_CAPTURES, ONLY_MOVES, Mover, generate
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.rules import Rule
from varengine.primitives.captures.passing import Passing
from varengine.primitives.powers.imitate import Imitate, Together

_ONLY = {"": 0, "move": ONLY_MOVES, "capture": ONLY_CAPTURES}
_BOTH = ONLY_MOVES | ONLY_CAPTURES


def define_generators(context: Context) -> None:
    code = context.code

    def on_board(state: str, origin: Var, us: Var, top: Var) -> Expr:
        piece, cases = code.var(load("pos", origin)), {}
        for kind, move_rules in context.move_rules.items():
            with code.aside() as cases[kind]:
                for move_rule in move_rules:
                    if move_rule.travel.on_board and move_rule.travel.while_ == state:
                        generate(context, move_rule, Mover(origin, origin, piece, kind, us, top))
        code.switch(piece & KIND, cases)
        return top

    def off_board(us: Var, top: Var) -> Expr:
        for kind, move_rules in context.move_rules.items():
            for move_rule in move_rules:
                if not move_rule.travel.on_board:
                    piece = code.let(context.world.new_piece(Const(kind), us))
                    generate(context, move_rule, Mover(FALSE, FALSE, piece, kind, us, top))
        return top

    context.define("own_moves", 3, lambda *args: on_board("free", *args))
    context.define("frozen_moves", 3, lambda *args: on_board("frozen", *args))
    context.define("side_moves", 2, off_board, inline=True)
    context.define("free_moves", 3, lambda *args: _free_moves(context, *args), inline=True)
    context.define("joint_moves", 3, lambda *args: _joint_moves(context, *args), inline=True)
    context.define("frozen", 1, lambda at: _frozen(context, at))


def borrowers(context: Context) -> list[tuple[Rule, Imitate]]:
    return [(rule, each) for rule in context.rules for each in rule.powers.imitate if not each.what]


def _frozen(context: Context, at: Var) -> None:
    freezers = [(rule, spec) for rule in context.rules for spec in rule.powers.immobilize]
    piece = context.code.var(load("pos", at)) if freezers else FALSE
    for rule, spec in freezers:
        with context.report.catching():
            context.program.freezers.append(spec.lower(context.scope(Phase.FREEZE), rule.kinds, rule.sides, at, piece))


def _piece_scope(context: Context, origin: Expr, us: Expr, piece: Expr) -> Scope:
    names: dict[str, Value] = {"mover": Piece(origin, piece), "from": cell(origin)}
    return context.scope(Phase.BORROW, us).bind(**names)


def _binds(scope: Scope, rule: Rule, piece: Expr) -> Expr:
    return all_of(groups.is_kind(scope, rule.kinds, piece & KIND), rule.binds_side(scope))


def _free_moves(context: Context, origin: Var, us: Var, top: Var) -> Expr:
    code = context.code
    if not (imitations := borrowers(context)):
        return call("own_moves", origin, us, top)
    piece, replaced = code.var(load("pos", origin)), code.var(0)
    scope = _piece_scope(context, origin, us, piece)
    borrowed = context.helper("borrowed", 7, lambda *args: _borrowed_moves(context, *args))

    def borrow(spec: Imitate, kind: Value) -> None:
        only = _ONLY[spec.only]

        def from_cell(start: Value) -> None:
            mark = code.let(load("reg", JOURNAL))
            if spec.from_:
                code.run("write", origin, 0)
            code.assign(
                top, call(borrowed, groups.identity(kind), origin, groups.identity(start), piece, us, top, only)
            )
            code.run("undo", mark)
            if spec.instead and known(context.condition(scope, spec.instead)):
                code.assign(replaced, replaced | (only or _BOTH))

        code.store("reg", TOP, top)
        for_each(
            scope, group(scope, spec.from_, "cell") if spec.from_ else groups.single(scope, cell(origin)), from_cell
        )

    for rule, spec in imitations:
        with context.report.catching(), code.when(_binds(scope, rule, piece)):
            kinds = group(scope, spec.kinds, "kind") if spec.kinds else groups.single(scope, Atom("kind", piece & KIND))
            code.store("reg", TOP, top)
            for_each(scope, kinds, partial(borrow, spec))
            if spec.instead and known(instead := context.condition(scope, spec.instead)) is None:
                code.store("reg", TOP, top)
                code.assign(replaced, replaced | cond(instead, _ONLY[spec.only] or _BOTH, 0))
    with code.when(eq(replaced, _BOTH)):
        code.give(top)
    end = code.var(call("own_moves", origin, us, top))
    with code.when(replaced):
        with code.counting(top, end, context.world.stride) as m:
            with code.when(replaced & cond(load("moves", m + FLAGS) & VICTIM_COUNT, ONLY_CAPTURES, ONLY_MOVES)):
                code.run("drop", m)
        code.assign(end, call("sweep", top, end))
    return end


def _borrowed(move_rule: MoveRule, done: dict[MoveRule, MoveRule]) -> MoveRule:
    """A copy for any piece to use. It has no part in en passant."""
    if move_rule not in done:
        captures = [
            capture_rule for capture_rule in move_rule.captures if not isinstance(capture_rule.capture, Passing)
        ]
        done[move_rule] = replace(move_rule, captures=captures, borrowed=True, repeats=True)
        done[move_rule].legs = [_borrowed(leg, done) for leg in move_rule.legs]
    return done[move_rule]


def _borrowed_moves(
    context: Context, kind: Var, origin: Var, start: Var, piece: Var, us: Var, top: Var, only: Var
) -> Expr:
    cases, done = {}, dict[MoveRule, MoveRule]()
    for lender, move_rules in context.move_rules.items():
        with context.code.aside() as cases[lender]:
            for move_rule in move_rules:
                if move_rule.travel.lendable and move_rule.travel.style == "move" and move_rule.travel.while_ == "free":
                    generate(context, _borrowed(move_rule, done), Mover(origin, start, piece, 0, us, top, only))
    context.code.switch(kind, cases)
    return top


def _joint_moves(context: Context, origin: Var, us: Var, first: Var) -> Expr:
    """Two pieces that are each other's partners make one move, which the one on the lower cell lists."""
    code, world = context.code, context.world
    joint = [(rule, rule.powers.together) for rule in context.rules if rule.powers.together]
    for index, (rule, spec) in enumerate(joint):
        if clash := next((other for other, _ in joint[:index] if not other.kinds.isdisjoint(rule.kinds)), None):
            message = f"`{clash.name}` and `{rule.name}` do not stack: both pair the same pieces"
            context.report.error("rules-clash", message, spec.span)

        def partner_of(at: Var, side: Var, rule: Rule = rule, spec: Together = spec) -> Expr:
            scope = _piece_scope(context, at, side, load("pos", at))
            with context.report.catching():
                other = code.var(cond(_binds(scope, rule, load("pos", at)), atom(scope, spec.piece, "cell"), 0))
                return cond(all_of(ne(other, at), load("pos", other) & world.owners), other, 0)
            return FALSE

        finder = context.helper(spec, 2, partner_of)
        partner = code.var(call(finder, origin, us))
        with code.when(partner):
            listed_there = all_of(lt(partner, origin), eq(call(finder, partner, us), origin))
            with code.when(any_of(listed_there, call("frozen", partner))):
                code.give(first)
            code.give(_join(context, spec, origin, partner, us, first))
    return call("free_moves", origin, us, first)


def _join(context: Context, spec: Together, origin: Expr, partner: Expr, us: Expr, first: Expr) -> Expr:
    """Each half moves as it could with the other off the board."""
    code, stride = context.code, context.world.stride
    ends = [first]
    for half, other in ((origin, partner), (partner, origin)):
        mark = code.let(load("reg", JOURNAL))
        code.run("write", other, 0)
        ends.append(code.var(call("free_moves", half, us, ends[-1])))
        code.run("undo", mark)
    top = code.var(ends[2])
    with code.counting(first, ends[1], stride) as a, code.counting(ends[1], ends[2], stride) as b:
        scope = context.move_scope(Phase.BORROW, a, us)
        scope = scope.bind(other=records.recorded(scope, b, us))
        alone = not_((load("moves", a + FLAGS) | load("moves", b + FLAGS)) & PAIRED)
        apart = ne(load("moves", a + TO), load("moves", b + TO))
        code.store("reg", TOP, top)
        with code.when(all_of(alone, apart, context.condition(scope, spec.if_) if spec.if_ else TRUE)):
            code.assign(top, call("join", a, b, top))
    with code.counting(ends[2], top, stride) as m:
        code.run("copy_move", m, m - ends[2] + first)
    return top - ends[2] + first
