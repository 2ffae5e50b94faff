"""The plain rules as tables, for the code that is the same for all of them. `rules.py` explains the fields."""

from varengine.core.game import CompiledGame
from varengine.runtime.bitboards.subset import bitboard_table
from varengine.runtime.plain_moves.rules import PlainRules
from varengine.runtime.subset import UINT8, Component, inline, table


class RuleTables(Component):
    """The rules of the pieces on the board come first, and end at `first_drop`."""

    def __init__(self, game: CompiledGame, plain: PlainRules) -> None:
        rules, world = plain.rules, game.world
        self.count, self.first_drop = len(rules), sum(rule.on_board for rule in rules)
        self.players, self.size = len(world.players), world.grid.count + 1
        self.bitboards, self.steps = bitboard_table(plain.bitboards), plain.steps
        self.step_offsets = table(UINT8, plain.step_offsets)
        self.any_areas = any(rule.area_prey for rule in rules)
        self.any_needs_calm = any(rule.needs_calm_target for rule in rules)
        self.any_en_passant = any(rule.en_passant for rule in rules)
        # By rule.
        self.kind = tuple(rule.kind for rule in rules)
        self.is_royal = tuple(int(rule.is_royal) for rule in rules)
        self.unsafe_in_check = tuple(int(rule.unsafe_in_check) for rule in rules)
        self.plain_type = tuple(rule.plain_type for rule in rules)
        self.quiet_flags = tuple(rule.quiet_flags for rule in rules)
        self.capture_flags = tuple(rule.capture_flags for rule in rules)
        self.replaced = tuple(rule.replaced for rule in rules)
        self.reached_prey = tuple(rule.reached_prey for rule in rules)
        self.area_prey = tuple(rule.area_prey for rule in rules)
        self.en_passant = tuple(int(rule.en_passant) for rule in rules)
        self.side_stride = tuple(rule.lines.side_stride for rule in rules)
        self.stops_at = tuple(rule.lines.stops_at for rule in rules)
        self.bounds_at = tuple(rule.lines.bounds_at for rule in rules)
        self.step_offsets_at = tuple(rule.lines.step_offsets_at for rule in rules)
        self.rays = tuple(rule.lines.rising + rule.lines.falling for rule in rules)
        self.rays_at = tuple(rule.lines.rays_at for rule in rules)
        self.ray_steps_at = tuple(rule.lines.ray_steps_at for rule in rules)
        self.area_at = tuple(rule.area_at for rule in rules)
        self.ray_areas_at = tuple(rule.ray_areas_at for rule in rules)
        self.castlings_at = tuple(rule.castlings_at or 0 for rule in rules)
        self.compares_own_captures = tuple(int(rule.compares_own_captures) for rule in rules)
        # By rule and player.
        by_side = [cells for rule in rules for cells in rule.cells]
        self.walk_origins = bitboard_table(cells.walk_origins for cells in by_side)
        self.quiet = bitboard_table(cells.quiet for cells in by_side)
        self.captures = bitboard_table(cells.captures for cells in by_side)
        self.needs_walk = bitboard_table(cells.needs_walk for cells in by_side)
        self.new_piece = tuple(world.piece(rule.kind, side) for rule in rules for side in world.players)
        # By move type.
        rule_of = {number: index for index, rule in enumerate(rules) for number in rule.move_types}
        self.rule_of_type = tuple(rule_of.get(number, -1) for number in range(len(game.move_types)))

    @inline
    def row(self, rule: int, origin: int, us: int) -> int:
        return us * self.side_stride[rule] + origin

    @inline
    def step_to(self, rule: int, row: int, target: int) -> int:
        offset = self.step_offsets[self.step_offsets_at[rule] + row * self.size + target]
        return self.steps[self.bounds_at[rule] + row] + offset
