"""Where pieces can get to on an empty board, by their own moves and promotions. It errs towards too far."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from varengine.core.layout import KIND
from varengine.diagnostics import VariantError
from varengine.expressions.lower import fixed_members
from varengine.expressions.registry import Phase
from varengine.expressions.syntax import Expression
from varengine.game.variant import Variant
from varengine.lowering.effects import promotions
from varengine.lowering.move_rules import MoveRule
from varengine.primitives.travels.castle import Castle

Post: TypeAlias = tuple[int, int]  # a kind on a cell
Graph: TypeAlias = dict[Post, set[tuple[Post, int]]]  # where each road leads, and the moves that it takes


class Roads:
    """For one side, in a game with no chains and no borrowed moves."""

    def __init__(self, variant: Variant, side: int) -> None:
        self.variant, self.side = variant, side
        self.context, self.world = variant._lowered.context, variant._world
        self.scope = self.context.scope(Phase.FIXED)
        self.promotions = {kind: list(self._promotions(kind)) for kind in self.world.kind_numbers}
        self.onward: Graph = defaultdict(set)
        self.backward: Graph = defaultdict(set)
        for start, end, cost in self._roads():
            self.onward[start].add((end, cost))
            self.backward[end].add((start, cost))

    def _kinds(self, expression: Expression) -> frozenset[int]:
        try:
            return fixed_members(self.scope, expression, "kind")[self.side]
        except VariantError:  # it depends on the position
            return frozenset(self.world.kind_numbers)

    def _promotions(self, kind: int) -> Iterator[tuple[frozenset[int], bool, frozenset[int]]]:
        """The zone, whether leaving it counts, and what the piece may then be."""
        more = [rule.spec.also_promote_to for rule in self.context.rules if kind in rule.kinds]
        for each in promotions(self.context, kind):
            options = {option for listed in (each.to, *more) if listed for option in self._kinds(listed)}
            stays = {kind} if each.optional or each.if_ else set()
            yield fixed_members(self.scope, each.in_, "cell")[self.side], each.leaving, frozenset(options | stays)

    def becomes(self, kind: int, origin: int, target: int) -> set[int]:
        """What a kind may be after a move."""
        zones = self.promotions[kind]
        found = {k for zone, leaving, ks in zones if target in zone or (leaving and origin in zone) for k in ks}
        return found or {kind}

    def castlings(self, move_rule: MoveRule) -> Iterator[tuple[int, int, int, int]]:
        """The origin and target of the leader, then those of the partner."""
        if not isinstance(move_rule.travel, Castle):
            return
        world, anywhere = self.world, self.variant._fen.castling.anywhere
        targets, partner_targets = (ends[self.side] for ends in move_rule.travel._ends(self.scope))
        homes = {c for c in world.grid.cells if anywhere or world.owner(world.start[c]) == self.side}
        for origin in (cell for cell in homes if anywhere or world.start[cell] & KIND == move_rule.kind):
            for _, line in move_rule.route.numbered(self.side, origin):
                for partner in homes.intersection(step.cell for step in line.steps):
                    yield from ((origin, a, partner, b) for a in targets for b in partner_targets if a != b)

    def _roads(self) -> Iterator[tuple[Post, Post, int]]:
        world = self.world
        for kind in world.kind_numbers:
            for move_rule in self.context.move_rules[kind]:
                if isinstance(move_rule.travel, Castle):
                    partners = move_rule.travel.partners(self.scope)
                    for origin, target, partner, end in self.castlings(move_rule):
                        yield from (((kind, origin), (k, target), 1) for k in self.becomes(kind, origin, target))
                        yield from (((k, partner), (k, end), 0) for k in partners)
                    continue
                for origin in world.grid.cells:
                    for target in move_rule.route.targets(self.side, origin):
                        yield from (((kind, origin), (k, target), 1) for k in self.becomes(kind, origin, target))


def distances(graph: Graph, sources: Iterable[Post]) -> dict[Post, int]:
    found = dict.fromkeys(sources, 0)
    pending = deque(found)
    while pending:
        post = pending.popleft()
        for other, cost in graph.get(post, ()):
            if other not in found or found[post] + cost < found[other]:
                found[other] = found[post] + cost
                pending.append(other)
    return found
