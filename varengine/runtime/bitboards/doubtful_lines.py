"""Lists the moves of the lines that bitboards cannot settle, with the game's own walks. They have yet to be judged."""

from varengine.core.attackers import PROBE_MAYBE, PROBE_SURELY
from varengine.core.game import CompiledGame
from varengine.core.layout import EXPAND_CHOICES, MOVE_TYPE, STEP
from varengine.runtime.bitboards.plain_moves import PlainMoves
from varengine.runtime.bitboards.subset import Bitboard, cells_in
from varengine.runtime.bitboards.target_cells import TargetCells
from varengine.runtime.check import CheckTest
from varengine.runtime.subset import Component, register


class DoubtfulLines(Component):
    """A method that returns a number gives the moves of all other lines to `plain`, and returns their tally."""

    top = register()  # of the list

    def __init__(self, game: CompiledGame, check: CheckTest, cells: TargetCells, plain: PlainMoves) -> None:
        self.cells, self.plain, self.rules, self.sets = cells, plain, cells.rules, cells.sets
        self.probes, self.threats, self.generator = check.probes, check.threats, check.attacks.generator
        self.hooks, self.position, self.moves = check.hooks, check.position, check.attacks.moves
        self.stride, self.step_end = self.moves.stride, game.tables["step_end"]

    def list_piece(self, cell: int, us: int) -> None:
        self.top = self.generator.piece_moves(cell, us, self.top)

    def list_rule(self, rule: int, origins: Bitboard, us: int) -> None:
        for origin in cells_in(origins):
            self.list_lines(rule, origin, us)

    def list_lines(self, rule: int, origin: int, us: int) -> None:
        at = self.rules.bounds_at[rule] + self.rules.row(rule, origin, us)
        self._list_steps(rule, origin, us, self.rules.steps[at], self.rules.steps[at + 1])

    def sort_slide(self, rule: int, origin: int, us: int, targets: Bitboard, doubtful: Bitboard) -> int:
        """List the rays that have a cell of `doubtful`, or prey in their area."""
        rays = self.rules.rays[rule]
        first = self.rules.row(rule, origin, us) * rays
        for index in range(first, first + rays):
            ray = self.rules.bitboards[self.rules.rays_at[rule] + index]
            found = ray & doubtful
            if self.rules.any_areas:
                area = self.rules.bitboards[self.rules.ray_areas_at[rule] + index]
                found |= area & self.cells.prey[self.rules.area_prey[rule]]
            if found:
                first_step = self.rules.steps[self.rules.ray_steps_at[rule] + index]
                self._list_steps(rule, origin, us, first_step, self.step_end[first_step])
                targets &= ~ray
        return self.plain.add_from(rule, origin, targets)

    def sort_royal(self, rule: int, origin: int, us: int, targets: Bitboard) -> int:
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
        return self.plain.add_from(rule, origin, targets)

    def _probe_step(self, origin: int, target: int, us: int) -> int:
        """As `Threats.after_step`. An attacker's moves may depend on state that the step would change."""
        checkpoint = self.position.journal_top
        self.position.write(target, self.position.slots[origin])
        self.position.write(origin, 0)
        self.moves.top = self.top
        self.probes.incomplete = 0
        is_attacked = self.probes.is_attacked(target, us, self.probes.spare_offset)
        self.position.undo(checkpoint)
        return PROBE_MAYBE if self.probes.incomplete else is_attacked * PROBE_SURELY

    def _list_steps(self, rule: int, origin: int, us: int, first_step: int, end_step: int) -> None:
        """List a piece's pseudo-legal moves by one rule, along some whole lines."""
        first = self.top
        piece = self.position.slots[origin] if origin else self.rules.new_piece[rule * self.rules.players + us]
        self.generator.begin_piece(first)
        top = self.hooks.rule_moves(rule, origin, piece, us, first, first_step, end_step)
        passes = self.generator.passes_for(origin)
        if passes and top > first:
            if passes == EXPAND_CHOICES:
                top = self.generator.expand_choices(first, top, us)
            else:
                top = self._pick_from_piece_moves(rule, origin, us, first_step, end_step)
        self.top = top

    def _pick_from_piece_moves(self, rule: int, origin: int, us: int, first_step: int, end_step: int) -> int:
        """The same by way of all the piece's moves, for a `require` that may ask about them. Returns the new top."""
        top = self.generator.piece_moves(origin, us, self.top)
        for move in range(self.top, top, self.stride):
            has_rule = self.rules.rule_of_type[self.moves.records[move + MOVE_TYPE]] == rule
            if not (has_rule and first_step <= self.moves.records[move + STEP] < end_step):
                self.moves.discard(move)
        return self.moves.compact(self.top, top)
