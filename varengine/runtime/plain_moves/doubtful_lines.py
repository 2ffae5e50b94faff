"""Lists the moves of the lines that bitboards cannot decide, with the game's own walks. They have yet to be judged."""

from varengine.core.attackers import PROBE_MAYBE, PROBE_SURELY
from varengine.core.game import CompiledGame
from varengine.core.layout import FINAL_REQUIRE, LATE_REQUIRE, MOVE_TYPE
from varengine.runtime.bitboards.subset import Bitboard, cells_in
from varengine.runtime.check import CheckTest
from varengine.runtime.plain_moves.move_sets import MoveSets
from varengine.runtime.plain_moves.target_cells import TargetCells
from varengine.runtime.subset import Component, inline, register


class DoubtfulLines(Component):
    """A method that returns a number gives the moves of all other lines to `move_sets`, and returns their tally."""

    top = register()  # of the list

    def __init__(self, game: CompiledGame, check: CheckTest, cells: TargetCells, move_sets: MoveSets) -> None:
        self.cells, self.move_sets, self.rules, self.sets = cells, move_sets, cells.rules, cells.sets
        self.probes, self.threats, self.generator = check.probes, check.threats, check.attacks.generator
        self.hooks, self.position, self.moves = check.hooks, check.position, check.attacks.moves
        self.stride, self.step_end = self.moves.stride, game.tables["step_end"]
        self.lasting_bits = game.world.lasting_bits
        self.attacks_read_board_alone = game.bitboards is not None and game.bitboards.attacks_read_board_alone

    def list_piece(self, cell: int, us: int) -> None:
        self.top = self.generator.piece_moves(cell, us, self.top)

    def list_rule(self, rule: int, origins: Bitboard, us: int) -> None:
        for origin in cells_in(origins):
            self.list_lines(rule, origin, us)

    def list_lines(self, rule: int, origin: int, us: int) -> None:
        """List a piece's moves by one rule."""
        first = self.top
        at = self.rules.bounds_at[rule] + self.rules.row(rule, origin, us)
        self.generator.begin_piece(first)
        self._walk(rule, origin, us, self.rules.steps[at], self.rules.steps[at + 1])
        if self.generator.passes_for(origin):
            self._run_passes(rule, origin, us, first)

    def split_slide(self, rule: int, origin: int, us: int, targets: Bitboard, doubtful: Bitboard) -> int:
        """List the rays that have a cell of `doubtful`, or prey in their area. The others' moves are plain."""
        first = self.top
        self.generator.begin_piece(first)
        rays = self.rules.rays[rule]
        first_ray = self.rules.row(rule, origin, us) * rays
        for index in range(first_ray, first_ray + rays):
            ray = self.rules.bitboards[self.rules.rays_at[rule] + index]
            found = ray & doubtful
            if self.rules.any_areas:
                area = self.rules.bitboards[self.rules.ray_areas_at[rule] + index]
                found |= area & self.cells.prey[self.rules.area_prey[rule]]
            if found:
                first_step = self.rules.steps[self.rules.ray_steps_at[rule] + index]
                self._walk(rule, origin, us, first_step, self.step_end[first_step])
                targets &= ~ray
        if self.generator.passes_for(origin) and self._run_passes(rule, origin, us, first):
            return 0
        return self.move_sets.add_from(rule, origin, targets)

    def safe_royal_moves(self, rule: int, origin: int, us: int, targets: Bitboard) -> int:
        """For a royal's rule with no doubtful line. Each target is tested for attacks."""
        for target in cells_in(targets):
            threat = self.threats.after_step(origin, target, us) if self.threats.enabled else PROBE_MAYBE
            if threat == PROBE_MAYBE:
                threat = self._probe_step(origin, target, us)
            if threat:
                if threat == PROBE_MAYBE or not self.rules.unsafe_in_check[rule]:
                    self.list_lines(rule, origin, us)
                    return 0
                targets ^= self.sets.single[target]
        return self.move_sets.add_from(rule, origin, targets)

    def _probe_step(self, origin: int, target: int, us: int) -> int:
        """As `Threats.after_step`, but with the royal moved."""
        checkpoint = self.position.journal_top
        self.position.write(target, self.position.slots[origin] & self.lasting_bits)
        self.position.write(origin, 0)
        self.moves.top = self.top
        self.probes.incomplete = 0
        is_attacked = self.probes.is_attacked(target, us, self.probes.spare_offset)
        self.position.undo(checkpoint)
        if self.probes.incomplete and not self.attacks_read_board_alone:
            return PROBE_MAYBE
        return PROBE_SURELY if is_attacked else 0

    @inline
    def _walk(self, rule: int, origin: int, us: int, first_step: int, end_step: int) -> None:
        piece = self.position.slots[origin] if origin else self.rules.new_piece[rule * self.rules.players + us]
        self.top = self.hooks.rule_moves(rule, origin, piece, us, self.top, first_step, end_step)

    def _run_passes(self, rule: int, origin: int, us: int, first: int) -> int:
        """For what a rule's walks have listed from `first` on. Returns whether the list then has all the rule's moves.

        That is so if a `require` may ask about other moves of the piece, since those have to be generated too.
        """
        passes = self.generator.passes_for(origin)
        if self.top == first:
            return 0
        if not passes & (FINAL_REQUIRE if self.rules.compares_own_captures[rule] else FINAL_REQUIRE | LATE_REQUIRE):
            self.top = self.generator.run_passes(first, self.top, us, passes)
            return 0
        top = self.generator.piece_moves(origin, us, first)
        for move in range(first, top, self.stride):
            if self.rules.rule_of_type[self.moves.records[move + MOVE_TYPE]] != rule:
                self.moves.discard(move)
        self.top = self.moves.compact(first, top)
        return 1
