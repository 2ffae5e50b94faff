"""What each kind could ever take, and where. The engines' check tests start from this."""

from collections.abc import Iterable
from functools import partial

from varengine.core.program import Attack
from varengine.core.tree import TRUE, Expr, Var, all_of, eq, load, lt, not_
from varengine.expressions.registry import Phase
from varengine.geometry.grid import Grid
from varengine.geometry.lines import Line
from varengine.lowering.context import Context
from varengine.lowering.effects import move_rule_chooses, promotions
from varengine.lowering.move_rules import CaptureRule, MoveRule, with_legs
from varengine.lowering.pieces import borrowers
from varengine.lowering.walker import Victims, Walker
from varengine.primitives.walk import Candidate


def list_attacks(context: Context) -> None:
    world, program = context.world, context.program
    everyone = frozenset(world.kind_numbers)

    def reaches_far(kind: int, prey: frozenset[int]) -> None:
        program.far_reaching[kind] = program.far_reaching.get(kind, frozenset()) | prey

    roaming = [rule for rule, _ in borrowers(context)] + [rule for rule in context.rules if rule.powers.together]
    for kind in {kind for rule in roaming for kind in rule.kinds}:
        reaches_far(kind, everyone)
    program.constants["hands_capture"] = any(
        w.captures and not w.travel.on_board for ws in context.move_rules.values() for w in ws
    )
    for kind, move_rules in context.move_rules.items():
        for move_rule in (move_rule for move_rule in move_rules if move_rule.travel.on_board):
            sample = next(move_rule.route.every_line(), None)
            near = []
            for leg in with_legs([move_rule]) if sample else ():
                for capture_rule in (
                    capture_rule
                    for capture_rule in (*leg.captures, *leg.imitated_captures)
                    if capture_rule.capture.most(world, leg.route)
                ):
                    if (
                        move_rule.legs
                        or move_rule.travel.picks_targets
                        or (sample and capture_rule.capture.spots(world.grid, sample) is None)
                    ):
                        reaches_far(kind, capture_rule.prey.kinds)
                    else:
                        near.append(capture_rule)
            deadly = [capture_rule for capture_rule in near if capture_rule.prey.enemies & world.royal_kinds]
            for captures in filter(
                None, (deadly, [capture_rule for capture_rule in near if capture_rule not in deadly])
            ):
                prey = frozenset(kind for capture_rule in captures for kind in capture_rule.prey.kinds)
                program.attacks.append(
                    attack := Attack(kind, move_rule.route, prey, partial(_spots, world.grid, captures))
                )
                if captures is deadly:
                    _add_probe(context, attack, move_rule, deadly)


def _spots(grid: Grid, captures: list[CaptureRule], line: Line) -> Iterable[int]:
    return [cell for capture_rule in captures for cell in capture_rule.capture.spots(grid, line) or ()]


def _add_probe(context: Context, attack: Attack, move_rule: MoveRule, deadly: list[CaptureRule]) -> None:
    # Captures that cannot take a royal matter only if they let the piece land or pass.
    captures = [
        capture_rule
        for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
        if capture_rule in deadly or capture_rule.capture.lands or capture_rule.capture.passes
    ]

    def write(origin: Var, us: Var, step: Var, target: Var) -> None:
        probe = _Probe(context, move_rule, captures, origin, us, step, target)
        faces: Expr = TRUE
        if move_rule.travel.faced:
            first, last = move_rule.bounds(probe.scope, origin, context.code.let(load("pos", origin)))
            faces = all_of(not_(lt(step, first)), lt(step, last))
        with context.code.when(faces):
            move_rule.travel.walk(probe)

    attack.probe = context.code.function(4, write)
    # A newcomer is somewhere new to land, from which a capture of another sort might reach further.
    one_sort = len({capture_rule.capture.lands for capture_rule in captures}) == 1
    attack.blockable = (
        move_rule.travel.blockable and one_sort and all(capture_rule.capture.blockable for capture_rule in captures)
    )
    attack.exact = attack.blockable and _is_plain(context, move_rule)


def _is_plain(context: Context, move_rule: MoveRule) -> bool:
    """Whether nothing but the cells of its line can stop a way from taking."""
    travel, scope = move_rule.travel, context.scope(Phase.EFFECT)
    bound = [rule.powers for rule in context.rules if move_rule.kind in rule.kinds]
    if (
        travel.if_
        or travel.require
        or travel.while_ != "free"
        or move_rule.rule.sides is not None
        or move_rule_chooses(context, move_rule)
    ):
        return False
    if (
        move_rule.imitated_captures
        or any(capture_rule.capture.if_ for capture_rule in move_rule.captures)
        or any(powers.require for powers in bound)
    ):
        return False
    # A promotion with nothing to become is no move.
    names = [context.vocabulary.mentions(promotion.to) for promotion in promotions(context, move_rule.kind)]
    tags = scope.vocabulary.tags
    listed = all(found and all(tags.get(name) for name in found) for found in names)
    return listed and not any(rule.powers.immobilize for rule in context.rules)


class _Probe(Walker):
    """Walks one line, with every condition taken as true. Its haul counts only the target."""

    def __init__(
        self,
        context: Context,
        move_rule: MoveRule,
        captures: list[CaptureRule],
        origin: Var,
        us: Var,
        step: Var,
        target: Var,
    ) -> None:
        super().__init__(context.scope(Phase.MOVE, us), move_rule, captures, origin, origin)
        self.first, self.last, self.target = step, load("step_end", step), target

    def seize(self, victims: Victims, at: Expr) -> None:
        if isinstance(victims.count, Var):
            self.code.assign(victims.count, victims.count | eq(at, self.target))
        else:
            victims.count = eq(at, self.target)

    def finish(self, candidate: Candidate, victims: Victims, style: str) -> None:
        with self.code.when(victims.count):
            self.code.give(TRUE)
