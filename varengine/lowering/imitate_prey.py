"""`imitate: prey`: the imitator gets each other kind's captures, narrowed to enemies of that kind.

The moves that it imitates are the *sources*.
"""

from dataclasses import fields, replace

from varengine.expressions.scope import Scope
from varengine.expressions.values import Selector
from varengine.lowering.move_rules import CaptureRule, MoveRule, StepFilter
from varengine.lowering.rules import Rule
from varengine.primitives.base import Travel

# The keys of `Travel` that matter here only through a move rule's route and captures, or not at all.
_PLAIN_KEYS = frozenset({"capture", "prey", "only", "from_", "to", "within", "while_", "passable", "distinct", "about"})


def add_imitated_moves(scope: Scope, rules: list[Rule], move_rules: dict[int, list[MoveRule]]) -> None:
    imitators = {kind: rule for rule in rules if any(each.what for each in rule.powers.imitate) for kind in rule.kinds}
    sources = [each for found in move_rules.values() for each in found]
    sources = [each for each in sources if each.travel.imitable and each.travel.while_ == "free"]
    for kind, rule in imitators.items():
        done: dict[MoveRule, MoveRule] = {}
        narrowed = [_narrowed(source, kind, rule, source.kind, done) for source in sources if source.kind != kind]
        _add(scope, move_rules[kind], [each for each in narrowed if each.captures])


def _narrowed(source: MoveRule, kind: int, rule: Rule, victim: int, done: dict[MoveRule, MoveRule]) -> MoveRule:
    """A source as the imitator's move, which must take, and takes only enemies of the kind `victim`."""
    if source not in done:
        prey = Selector(frozenset({victim}), frozenset())
        captures = [CaptureRule(each.capture, prey) for each in source.captures if victim in each.prey.enemies]
        done[source] = MoveRule(
            kind, rule, replace(source.travel, passable=False), source.route, captures, must_take=True
        )
        done[source].legs = [_narrowed(leg, kind, rule, victim, done) for leg in source.legs]
    return done[source]


def _add(scope: Scope, move_rules: list[MoveRule], imitated: list[MoveRule]) -> None:
    """Add the imitated moves to an imitator's own. Then give each move the imitated captures that can go with it."""
    own = list(move_rules)
    move_rules += [each for each in imitated if not any(_covers(other, each) for other in own)]
    for move_rule in move_rules:
        if not move_rule.travel.imitable or move_rule.travel.style != "move":
            continue
        for source in imitated:
            captures = [
                each for each in source.captures if source is not move_rule and _combines(each, source, move_rule)
            ]
            steps = _shared_steps(scope, move_rule, source) if captures else ()
            if steps is None or any(any(row) for row in steps):
                move_rule.imitated_captures += [
                    CaptureRule(each.capture, each.prey, source, steps) for each in captures
                ]


def _combines(capture_rule: CaptureRule, source: MoveRule, move_rule: MoveRule) -> bool:
    """Whether a source's capture can happen in the course of another move."""
    if source.travel.faced:
        return False
    if capture_rule.capture.takes_on_the_way:
        return move_rule.travel.slides and source.travel.slides and not source.travel.if_
    return not capture_rule.capture.takes_on_target


def _shared_steps(scope: Scope, move_rule: MoveRule, source: MoveRule) -> StepFilter | None:
    """The steps of a move whose cells the source could reach too. None means all of them."""
    route = move_rule.route
    if route is source.route and route.always_stops:
        return None
    rows, frames = [], max(route.frames, source.route.frames)
    for side in range(frames):
        row = [0] * (route.starts[-1] - route.starts[0])
        for origin in scope.world.grid.cells:
            targets = set(source.route.targets(side, origin))
            for first, line in route.numbered(side, origin):
                at = first - route.starts[0]
                row[at : at + len(line.steps)] = [step.cell in targets for step in line.steps]
        rows.append(tuple(row))
    return tuple(rows[side % frames] for side in range(scope.world.nobody + 1))


def _is_plain_slide(move_rule: MoveRule) -> bool:
    """Whether it has nothing but lines and captures. A key that is not known to be plain counts against it."""
    keys = (field.name for field in fields(Travel) if "key" in field.metadata and field.name not in _PLAIN_KEYS)
    return move_rule.travel.slides and not move_rule.legs and not any(getattr(move_rule.travel, key) for key in keys)


def _covers(own: MoveRule, imitated: MoveRule) -> bool:
    """Whether an imitator's own slide, with the imitated captures on top, already makes all of an imitated move."""
    if not (_is_plain_slide(own) and _is_plain_slide(imitated)):
        return False
    if own.must_take or own.travel.while_ != "free" or own.rule.sides is not None:
        return False
    if any(each.capture.takes_on_target for each in imitated.captures):
        return False
    return own.route is imitated.route or all(
        {line for _, line in imitated.route.numbered(side, origin)}
        <= {line for _, line in own.route.numbered(side, origin)}
        for side in range(max(own.route.frames, imitated.route.frames))
        for origin in range(own.route.origins)
    )
