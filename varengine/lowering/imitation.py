"""`imitate: prey`: each kind lends its captures, narrowed to enemies of that kind."""

from dataclasses import replace

from varengine.expressions.scope import Scope
from varengine.expressions.values import Selector
from varengine.lowering.move_rules import CaptureRule, MoveRule
from varengine.lowering.rules import Rule


def lend_to_imitators(scope: Scope, rules: list[Rule], move_rules: dict[int, list[MoveRule]]) -> None:
    imitators = {kind: rule for rule in rules for kind in rule.kinds if any(each.what for each in rule.powers.imitate)}
    lenders = [move_rule for found in move_rules.values() for move_rule in found]
    for kind, rule in imitators.items():
        _lend(scope, kind, rule, move_rules[kind], [move_rule for move_rule in lenders if move_rule.kind != kind])


def _narrowed(lender: MoveRule, kind: int, rule: Rule, victim: int, done: dict[MoveRule, MoveRule]) -> MoveRule:
    """A lender's way, taking only enemies of the lender's kind."""
    if lender not in done:
        prey = Selector(frozenset({victim}), frozenset())
        captures = [
            CaptureRule(capture_rule.capture, prey)
            for capture_rule in lender.captures
            if victim in capture_rule.prey.enemies
        ]
        move_rule = done[lender] = MoveRule(
            kind, rule, replace(lender.travel, passable=False), lender.route, captures, must_take=True
        )
        move_rule.legs = [_narrowed(leg, kind, rule, victim, done) for leg in lender.legs]
    return done[lender]


def _lend(scope: Scope, kind: int, rule: Rule, move_rules: list[MoveRule], lenders: list[MoveRule]) -> None:
    """Add the lent ways to an imitator's, and the lent captures that spare the target to all of them."""
    done: dict[MoveRule, MoveRule] = {}
    lendable = [move_rule for move_rule in lenders if move_rule.travel.lendable and move_rule.travel.while_ == "free"]
    lent = [
        move_rule for lender in lendable if (move_rule := _narrowed(lender, kind, rule, lender.kind, done)).captures
    ]
    own = list(move_rules)
    move_rules += [move_rule for move_rule in lent if not any(_covers(other, move_rule) for other in own)]
    for move_rule in move_rules:
        if move_rule.travel.lendable and move_rule.travel.style == "move":
            move_rule.imitated_captures = [
                CaptureRule(capture_rule.capture, capture_rule.prey, lender, gate)
                for lender in lent
                for capture_rule in lender.captures
                if lender is not move_rule
                and _rides_along(capture_rule, lender, move_rule)
                and (gate := _gate(scope, move_rule, lender)) != ()
            ]


def _rides_along(capture_rule: CaptureRule, lender: MoveRule, move_rule: MoveRule) -> bool:
    if lender.travel.faced:
        return False
    if capture_rule.capture.passes:
        return move_rule.travel.slides and lender.travel.slides and not lender.travel.if_
    return not capture_rule.capture.lands


def _gate(scope: Scope, move_rule: MoveRule, lender: MoveRule) -> tuple[tuple[int, ...], ...] | None:
    """For each side, which nodes of a way the lender could reach too. None is all of them, and () none."""
    if move_rule.route is lender.route and move_rule.route.always_stops:
        return None
    first, rows = move_rule.route.starts[0], []
    for side in range(scope.world.nobody + 1):
        row = [0] * (move_rule.route.starts[-1] - first)
        for origin in scope.world.grid.cells:
            targets = set(lender.route.targets(side, origin))
            for step_index, line in move_rule.route.numbered(side, origin):
                row[step_index - first : step_index - first + len(line.steps)] = [
                    step.cell in targets for step in line.steps
                ]
        rows.append(tuple(row))
    return tuple(rows) if any(map(any, rows)) else ()


def _covers(own: MoveRule, lent: MoveRule) -> bool:
    """Whether an imitator's own slide, with the lent captures on top, already makes every move of a lent way."""
    for move_rule in (own, lent):
        travel = move_rule.travel
        if travel.faced:
            return False
        if (
            not travel.slides
            or move_rule.legs
            or any((travel.if_, travel.require, travel.allow, travel.then, travel.name))
        ):
            return False
    if (
        own.must_take
        or own.travel.while_ != "free"
        or own.rule.sides is not None
        or any(a.capture.lands for a in lent.captures)
    ):
        return False
    frames = max(len(own.route.lines), len(lent.route.lines))
    return own.route is lent.route or all(
        {line for _, line in lent.route.numbered(side, origin)}
        <= {line for _, line in own.route.numbered(side, origin)}
        for side in range(frames)
        for origin in range(len(own.route.lines[0]))
    )
