"""Lists what each kind can take along its lines, and writes a probe for each attack that can take a royal."""

from collections.abc import Callable

from varengine.analysis.probes import LoweredAttack
from varengine.core.attackers import Attack
from varengine.core.capture_area import CaptureArea
from varengine.core.tree import TRUE, Expr, Var, all_of, eq, load, lt, not_
from varengine.expressions.registry import Phase
from varengine.expressions.scope import Scope
from varengine.lowering.context import Context
from varengine.lowering.descriptions import describe_capture
from varengine.lowering.move_rules import CaptureRule, MoveRule
from varengine.lowering.walker import Victims, Walker
from varengine.primitives.walk import Candidate


def lower_attacks(context: Context) -> list[LoweredAttack]:
    """A move gives up to two attacks: one for its captures that can take a royal, and one for the rest."""
    world, attacks = context.world, []
    for move_rule in context.all_move_rules():
        move = context.description(move_rule)
        if not move.on_board or move.route.is_empty:
            continue
        on_royals: dict[CaptureRule, CaptureArea] = {}
        on_others: dict[CaptureRule, CaptureArea] = {}
        for capture_rule in move_rule.all_captures:
            capture = describe_capture(world, move_rule, capture_rule)
            if capture.area and capture.max_victims and move.is_local(capture):
                (on_royals if capture.enemies & world.royal_kinds else on_others)[capture_rule] = capture.area
        if on_royals:
            attack = Attack(move.kind, move.route, tuple(dict.fromkeys(on_royals.values())))
            attacks.append(_with_probe(context, attack, move_rule, list(on_royals)))
        if on_others:
            attack = Attack(move.kind, move.route, tuple(dict.fromkeys(on_others.values())))
            attacks.append(LoweredAttack(attack, move, faithful=False))
    return attacks


def _with_probe(context: Context, attack: Attack, move_rule: MoveRule, on_royals: list[CaptureRule]) -> LoweredAttack:
    # Captures that cannot take a royal matter only if they let the piece land or pass.
    captures = [
        each
        for each in move_rule.all_captures
        if each in on_royals or each.capture.takes_on_target or each.capture.takes_on_the_way
    ]
    probes = []

    def write(origin: Var, us: Var, step: Var, target: Var) -> None:
        probes.append(probe := _ProbeWalker(context.scope(Phase.MOVE, us), move_rule, captures, origin, step, target))
        faces_this_line: Expr = TRUE
        if move_rule.travel.faced:
            first, last = move_rule.bounds(probe.scope, origin, context.code.let(load("board", origin)))
            faces_this_line = all_of(not_(lt(step, first)), lt(step, last))
        with context.code.when(faces_this_line):
            move_rule.travel.walk(probe)

    name = f"probe_{len(context.functions)}"
    context.define(name, 4, write)
    # A piece that arrives on the line is a new target. If captures on the target are mixed with others, one of the
    # others might reach the royal from there.
    one_sort = len({each.capture.takes_on_target for each in captures}) == 1
    blockable = move_rule.travel.blockable and one_sort and all(each.capture.blockable for each in captures)
    return LoweredAttack(
        attack._replace(probe=name, blockable=blockable), context.description(move_rule), probes[0].faithful
    )


class _ProbeWalker(Walker):
    """Walks one line with every condition taken as true, and returns whether `target` is among the victims.

    `victims.count` holds that truth here. The probe is `faithful` if it has left out no condition or imitated capture.
    """

    def __init__(
        self, scope: Scope, move_rule: MoveRule, captures: list[CaptureRule], origin: Var, step: Var, target: Var
    ) -> None:
        super().__init__(scope, move_rule, captures, origin, origin)
        self.first, self.last, self.target = step, load("step_end", step), target
        self.mover_value = load("board", origin)
        self.faithful = not move_rule.imitated_captures

    def condition(self, write: Callable[[], Expr]) -> Expr:
        self.faithful = False
        return TRUE

    def add_victim(self, victims: Victims, at: Expr) -> None:
        if isinstance(victims.count, Var):
            self.code.assign(victims.count, victims.count | eq(at, self.target))
        else:
            victims.count = eq(at, self.target)

    def finish(self, candidate: Candidate, victims: Victims, style: str) -> None:
        with self.code.when(victims.count):
            self.code.return_(TRUE)
