"""The hooks that change a position: a move's effects and choices, settling, and the end of a turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from varengine.core import layout
from varengine.core.program import ChoiceSite
from varengine.core.state import State
from varengine.core.tree import (
    FALSE,
    TRUE,
    Body,
    Call,
    Const,
    Expr,
    Note,
    Var,
    all_of,
    any_of,
    cond,
    descendants,
    eq,
    load,
    lt,
    ne,
    not_,
)
from varengine.definition.model import Promotion
from varengine.diagnostics import fault
from varengine.expressions import groups, statements
from varengine.expressions.effects import become, for_each
from varengine.expressions.lower import atom, fixed_members, group
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.expressions.statements import Effect
from varengine.expressions.values import Atom, Group, Piece, Value, cell
from varengine.lowering.context import Context
from varengine.lowering.move_rules import MoveRule
from varengine.lowering.rules import Rule


def chooses(context: Context, effects: tuple[Effect, ...]) -> bool:
    inner = [each for effect in effects for each in effect.walk()]
    return any(each.choose or (each.call and context.mentions(each.call, ["promote"])) for each in inner)


def promotions(context: Context, kind: int) -> tuple[Promotion, ...]:
    return list(context.definition.pieces.values())[kind - 1].promote if kind else ()


def _in_zone(scope: Scope, promotion: Promotion, origin: Expr, target: Expr) -> Expr:
    zone = groups.fixed(scope, "cell", fixed_members(scope, promotion.in_, "cell"))
    return any_of(*(groups.contains(scope, zone, cell(end)) for end in (target, origin)[: 1 + promotion.leaving]))


def move_rule_chooses(context: Context, move_rule: MoveRule) -> bool:
    """Whether effects other than its mover's promotion may make a choice."""
    rules = [rule for rule in context.rules if move_rule.borrowed or not move_rule.kind or move_rule.kind in rule.kinds]
    lent = [capture_rule.lender.travel.then for capture_rule in move_rule.imitated_captures if capture_rule.lender]
    return any(
        chooses(context, each) for each in (move_rule.travel.then, *lent, *(rule.powers.after for rule in rules))
    )


def may_split(context: Context, scope: Scope, move_rule: MoveRule) -> Expr:
    """False only if the move at hand surely has no choice to make."""
    assert scope.move
    if move_rule_chooses(context, move_rule) or move_rule.borrowed:
        return TRUE
    tests = []
    for promotion in promotions(context, move_rule.kind) if move_rule.travel.on_board else ():
        with context.report.catching():
            tests.append(_in_zone(scope, promotion, scope.move.origin, scope.move.target))
    return any_of(*tests)


def _choose(
    context: Context, made: Var, scope: Scope, options: Group, optional: Expr, then: Callable[[Value], None]
) -> None:
    """Take the next choice from the record. If it has none, append a move for each option, and stop."""
    code, sites = context.code, context.program.sites
    assert scope.move and scope.move.record
    m, site = scope.move.record, len(sites)
    if site >= 1 << layout.SITE_BITS:
        raise fault(
            "limit", f"a game may have at most {site - 1} choices in its rules", scope.world.reasons[scope.reason].span
        )
    type = "cell" if options.item == "piece" else options.item
    sites.append(ChoiceSite(type))
    with code.when(eq(made, (scope.move.flags & layout.CHOICE_COUNT) >> layout.CHOICE_SHIFT)):
        declined, since = code.var(optional), code.var(load("reg", layout.TOP))
        for_each(
            scope,
            options,
            lambda option: code.run(
                "branch", m, groups.identity(option) << layout.SITE_BITS | site, since, scope.reason
            ),
        )
        with code.when(declined):
            code.run("branch", m, 0, since, scope.reason)
        code.add(Note(scope.reason, scope.move.origin, scope.move.target))
        code.give(1)
    choice = code.var(load("moves", m + made + layout.CHOICES))
    code.assign(made, made + 1)
    with code.when(choice):
        value = code.var(choice >> layout.SITE_BITS)
        then(groups.piece_at(value) if options.item == "piece" else Atom(type, value))


def _promote(context: Context, scope: Scope, piece: Piece, origin: Expr = FALSE) -> None:
    code, cases = context.code, {}
    assert scope.chooser

    def change(kind: Value) -> None:
        become(scope, groups.single(scope, cell(piece.cell)), groups.identity(kind))

    for kind in context.world.kind_numbers:
        more = [rule.spec.also_promote_to for rule in context.rules if kind in rule.kinds and rule.spec.also_promote_to]
        with code.aside() as cases[kind], code.block() as done:
            for promotion in promotions(context, kind):
                wanted = context.condition(scope, promotion.if_) if promotion.if_ else TRUE
                optional = context.condition(scope, promotion.optional) if promotion.optional else FALSE
                with (
                    context.report.catching(),
                    code.when(all_of(_in_zone(scope, promotion, origin, piece.cell), wanted)),
                ):
                    options = groups.union(scope, [group(scope, each, "kind") for each in (promotion.to, *more)])
                    scope.chooser(scope, options, optional, change)
                    code.leave(done)
    code.switch(piece.kind, cases)


def _run(context: Context, scope: Scope, effects: tuple[Effect, ...], reason: int) -> None:
    for effect in effects:
        with context.report.catching():
            statements.run(replace(scope, reason=reason), (effect,))


def _changes_cells(body: Body) -> bool:
    return any(isinstance(node, Call) and node.function == "place" for node in descendants(body))


def define_effects(context: Context) -> None:
    context.vocabulary.promote = partial(_promote, context)
    context.define("effects", 2, partial(_effects, context), inline=True)
    context.define("settle_once", 1, partial(_settle, context))
    context.define("conclude", 2, partial(_conclude, context), inline=True)
    move_rules = [move_rule for move_rule, _ in context.move_types]
    context.program.constants["one_choice"] = not any(move_rule_chooses(context, move_rule) for move_rule in move_rules)
    passes = context.world.tables["passes"]
    for move_rule in move_rules:
        if move_rule.borrowed or move_rule_chooses(context, move_rule) or promotions(context, move_rule.kind):
            for kind in (
                range(len(passes)) if move_rule.borrowed else (move_rule.kind if move_rule.travel.on_board else 0,)
            ):
                passes[kind] |= layout.SPLIT


def _effects(context: Context, m: Var, us: Var) -> None:
    code, world, move_types = context.code, context.world, context.program.move_types
    made = code.var(0)
    scope = replace(context.move_scope(Phase.EFFECT, m, us, made=True), chooser=partial(_choose, context, made))
    move = scope.move
    assert move
    # With two players a passer is open for one move; with more, until its owner moves again.
    for side in (map(Const, world.players) if len(world.players) <= 2 else [us]) if world.en_passant else ():
        with code.when(load("pos", side + world.en_passant)):
            code.run("change", side + world.en_passant, 0)
    cases = {}
    for (move_rule, _), move_type in context.move_types.items():
        with code.aside() as cases[move_type]:
            if move_types[move_type].passable:
                with code.when(ne(move.step, load("step_start", move.step))):
                    code.run("change", us + world.en_passant, move.step)
            reason = context.reason(move_rule.rule, "then", move_rule.travel.span)
            _run(context, scope, move_rule.travel.then, reason)
            for lender, prey in {
                capture_rule.lender: capture_rule.prey
                for capture_rule in move_rule.imitated_captures
                if capture_rule.lender and capture_rule.lender.travel.then
            }.items():
                with code.when(groups.exists(scope, move.victims, partial(_is_among, scope, prey.kinds))):
                    _run(context, scope, lender.travel.then, reason)
        move_types[move_type].traits |= layout.CHANGES_MORE * _changes_cells(cases[move_type])
    code.switch(move.move_type, cases)
    _after(context, scope, [rule for rule in context.rules if rule.spec.stage < 0])
    landed, travelled = groups.piece_at(move.target), all_of(move.origin, ne(move.origin, move.target))
    with code.when(all_of(move.flags & (layout.MAY_SPLIT | layout.CHOICE_COUNT), travelled)):
        with code.when(eq(landed.kind, move.mover.kind)):
            _promote(context, scope, landed, move.origin)
    _after(context, scope, [rule for rule in context.rules if rule.spec.stage >= 0])


def _after(context: Context, scope: Scope, rules: list[Rule]) -> None:
    for rule in rules:
        with context.code.aside() as body:
            _run(context, scope, rule.powers.after, context.reason(rule, "after", rule.powers.where("after")))
        context.code.branch(rule.binds(scope), body, [])
        if _changes_cells(body):
            for (move_rule, _), move_type in context.move_types.items():
                if move_rule.borrowed or not move_rule.kind or move_rule.kind in rule.kinds:
                    context.program.move_types[move_type].traits |= layout.CHANGES_MORE


def _is_among(scope: Scope, kinds: frozenset[int], piece: Value) -> Expr:
    assert isinstance(piece, Piece)
    return groups.is_kind(scope, kinds, piece.kind)


def _settle(context: Context, us: Var) -> None:
    context.program.constants["settling"] = 0
    for rule in context.rules:
        if rule.spec.settle:
            reason = context.program.constants["settling"] = context.reason(rule, "settle", rule.spec.where("settle"))
            _run(context, context.scope(Phase.SETTLE, us), rule.spec.settle, reason)


def _conclude(context: Context, m: Var, us: Var) -> Expr:
    code, world = context.code, context.world
    scope = context.move_scope(Phase.FINALLY, m, us, made=True)
    assert scope.move
    following = code.var(world.by_side(lambda side: (side + 1) % len(world.players), us))
    deciders = [(rule, rule.spec.next) for rule in context.rules if rule.spec.next]
    for rule, chosen in deciders:
        if rule is not deciders[0][0]:
            message = f"`{deciders[0][0].name}` and `{rule.name}` do not stack: both say who moves `next`"
            context.report.error(
                "rules-clash", message, chosen.span, related=((deciders[0][1].span, "the other is here"),)
            )
        with context.report.catching(), code.when(rule.binds(scope)):
            side = code.var(atom(scope, chosen, "side"))
            code.assign(following, cond(lt(side, len(world.players)), side, following))
    for rule in context.rules:
        with code.when(rule.binds(scope)):
            _run(context, scope, rule.spec.finally_, context.reason(rule, "finally", rule.spec.where("finally")))
    context.program.constants["finishes"] = bool(deciders) or any(rule.spec.finally_ for rule in context.rules)
    progress = context.definition.game.progress
    reset = context.condition(scope, progress) if progress else scope.move.flags & layout.VICTIM_COUNT
    code.run("write", world.clock, cond(reset, 0, load("pos", world.clock) + 1))
    for state in world.states.values():
        if state.lasts:
            _age(context, state)
    return following


def _age(context: Context, state: State) -> None:
    """Count down what a value has left to last, and put back its first value when that is over."""
    code, blank = context.code, context.world.blank[state.place : state.place + state.holders * state.width]
    with code.counting(0, len(blank), state.width) as at:
        left = code.var(load("pos", at + state.place + state.words))
        with code.when(left):
            first = [context.world.lookup(blank, at + word) for word in range(state.words)]
            unchanged = all_of(*(eq(load("pos", at + state.place + word), value) for word, value in enumerate(first)))
            code.assign(left, cond(unchanged, 0, left - 1))
            code.run("change", at + state.place + state.words, left)
            with code.when(not_(left)):
                for word, value in enumerate(first):
                    code.run("change", at + state.place + word, value)
