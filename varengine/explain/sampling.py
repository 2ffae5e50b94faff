"""Sets up a position that shows what a kind of piece can do. The engine says which sample pieces make a difference."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from varengine.core.game import CompiledGame
from varengine.explain.definitions import context_of
from varengine.explain.tracer import Tracer, changed
from varengine.game.access import fields_of, game_of, world_of
from varengine.game.board import Variant
from varengine.game.move import Move
from varengine.primitives.captures.replace import Replace
from varengine.render.svg import Overlay

MAX_TRIALS = 1500
NEAR = 4

Feature = tuple[int, str]  # a move type, and one of its marks or none


def _features(game: CompiledGame, moves: Iterable[Move]) -> set[Feature]:
    found = set()
    for move in moves:
        marks = [mark for mark, bit in game.marks.items() if fields_of(move).flags & bit]
        found |= {(fields_of(move).move_type, mark) for mark in marks or [""]}
    return found


def overlay_of(moves: Iterable[Move]) -> Overlay:
    """Signs for some moves of one position."""
    signs, arrows = {}, []
    for facts in sorted((fields_of(move) for move in moves), key=lambda facts: bool(facts.victims)):
        if facts.target != facts.origin and not facts.victims:
            signs[facts.target] = "move"
        signs |= dict.fromkeys(facts.victims, "victim")
        if facts.victims or facts.partner:
            arrows.append((facts.origin or facts.aim, *facts.stops, facts.aim))
    return Overlay(signs, list(dict.fromkeys(arrows)))


class Sampler:
    """One piece of the first player, alone on the board but for its samples."""

    def __init__(self, variant: Variant, kind: int, origin: int = 0) -> None:
        self.game = game_of(variant)
        self.world = world = world_of(variant)
        self.tracer, self.move_rules = Tracer(game_of(variant)), context_of(variant).move_rules[kind]
        self.origin = origin or self._best_origin()
        self.position = changed(world.blank, {self.origin: world.piece(kind, 0)})
        self.foe = [*world.opponents(0), world.nobody - 1][0]
        self.plain = min(
            world.kind_numbers, key=lambda k: (world.kinds[k].royal, not world.kinds[k].bare, k == kind, k)
        )

    def _best_origin(self) -> int:
        """Near the centre, unless the piece has more kinds of move elsewhere."""
        grid = self.world.grid
        routes = [
            move_rule.route
            for move_rule in self.move_rules
            if move_rule.travel.on_board and not move_rule.travel.picks_targets
        ]

        def merit(cell: int) -> tuple[int, int]:
            off = sum((2 * part - size + 1) ** 2 for part, size in zip(grid.points[cell], grid.size, strict=True))
            return -sum(bool(route.targets(0, cell)) for route in routes), off

        return min(range(1, grid.per_copy + 1), key=merit)

    def _moves(self, samples: dict[int, int]) -> list[Move]:
        return self.tracer.piece_moves(changed(self.position, samples), self.origin, 0)[0]

    def _distance(self, a: int, b: int) -> int:
        points = self.world.grid.points
        return max(abs(p - q) for p, q in zip(points[a], points[b], strict=True))

    def _trials(self) -> Iterator[dict[int, int]]:
        """Pieces to add: one enemy, two enemies on a line, and an enemy with a friend."""
        world, origin = self.world, self.origin
        lines = [line for move_rule in self.move_rules for _, line in move_rule.route.numbered(0, origin)]
        reached = {step.cell for line in lines for step in line.steps}
        cells = [c for c in range(1, world.grid.per_copy + 1) if c in reached or self._distance(c, origin) <= NEAR]
        cells = sorted(set(cells) - {origin}, key=lambda c: (abs(self._distance(c, origin) - 2), -c))
        preys = [
            capture_rule.prey.enemies
            for move_rule in self.move_rules
            for capture_rule in (*move_rule.captures, *move_rule.imitated_captures)
            if capture_rule.prey.enemies
        ]
        kinds = dict.fromkeys([self.plain, *(self.plain if self.plain in prey else min(prey) for prey in preys)])
        enemy, friend = world.piece(self.plain, self.foe), world.piece(self.plain, 0)
        for kind in kinds:
            yield from ({cell: world.piece(kind, self.foe)} for cell in cells)
        for kind in kinds:
            for gap in (1, 2):
                for line in lines:
                    spots = [step.cell for step in line.steps[: 2 * gap + 2 : gap]]
                    yield from ({a: enemy, b: world.piece(kind, self.foe)} for a, b in pairwise(spots))
        helpers = [friend, *(world.piece(kind, 0) for kind in sorted(world.royal_kinds)[:1])]
        for cell in cells:
            for helper in helpers:
                yield from ({cell: enemy, c: helper} for c in cells if self._distance(c, cell) == 1)

    def _is_complete(self, seen: set[Feature]) -> bool:
        marks = {mark for _, mark in seen}
        return all(
            capture_rule.capture.mark in marks for move_rule in self.move_rules for capture_rule in move_rule.captures
        ) and self._ways_seen(seen)

    def _ways_seen(self, seen: set[Feature]) -> bool:
        return len({move_type for move_type, _ in seen}) >= sum(
            move_rule.travel.imitable and move_rule.travel.while_ == "free" for move_rule in self.move_rules
        )

    def _landings(self) -> dict[int, list[Move]]:
        """For each empty cell, the plain captures that the piece would have of an enemy there."""
        cells = {cell for move_rule in self.move_rules for cell in move_rule.route.targets(0, self.origin)}
        cells |= {fields_of(move).target for move in self._moves({})}
        enemy = self.world.piece(self.plain, self.foe)
        return {
            cell: [m for m in self._moves({cell: enemy}) if fields_of(m).victims == (cell,) == (fields_of(m).target,)]
            for cell in cells
            if not self.position[cell]
        }

    def _shown(self, samples: dict[int, int]) -> set[Feature]:
        return _features(self.game, self._moves(samples))

    def sample(self) -> tuple[Sequence[int], Overlay]:
        # A capture by replacement needs no sample if a sign on an empty cell can show it.
        signed = _features(self.game, (move for moves in self._landings().values() for move in moves))
        seen = self._shown({}) | signed
        for samples in islice(self._trials(), MAX_TRIALS):
            if self._is_complete(seen):
                break
            if not any(self.position[cell] for cell in samples) and (shown := self._shown(samples) | signed) > seen:
                self.position, seen = changed(self.position, samples), shown
        for cell in self.world.grid.cells:  # A later sample may have made an earlier one needless.
            if self.position[cell] and cell != self.origin and self._shown({cell: 0}) | signed >= seen:
                self.position[cell] = 0
        moves = self._moves({})
        overlay = overlay_of(moves)
        signs = dict(overlay.signs)
        for cell, captures in self._landings().items():
            if any(fields_of(move).flags & self.game.marks.get(Replace.mark, 0) for move in captures):
                signs[cell] = "both" if signs.get(cell) == "move" else "take"
        return self.position, Overlay(signs, overlay.arrows)
