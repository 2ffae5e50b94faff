"""What the cells of a position mean to the plain rules: where a move may end, and where it may not be plain."""

from varengine.core.game import CompiledGame
from varengine.runtime.bitboards.piece_sets import KindSet, PieceSets
from varengine.runtime.bitboards.subset import BITBOARD, Bitboard, bitboard_array, bitboard_table, cells_in
from varengine.runtime.plain_moves.rule_tables import RuleTables
from varengine.runtime.plain_moves.rules import Prey
from varengine.runtime.position import Position
from varengine.runtime.subset import Component, inline, register


class _PreySet(Component):
    def __init__(self, sets: PieceSets, prey: Prey) -> None:
        self.enemies, self.friends = KindSet(sets, prey.enemies), KindSet(sets, prey.friends)


class TargetCells(Component):
    watched = register(BITBOARD)  # the cells of the read set, where a move may bring about check
    en_passant_cells = register(BITBOARD)
    not_calm = register(BITBOARD)  # see `Landing.needs_calm_target`

    def __init__(
        self, game: CompiledGame, position: Position, rules: RuleTables, prey: tuple[Prey, ...], beside: tuple[int, ...]
    ) -> None:
        self.position, self.sets, self.rules = position, position.sets, rules
        self.prey_sets = tuple((index, _PreySet(self.sets, each)) for index, each in enumerate(prey) if index)
        self.prey = bitboard_array(len(prey))
        self.beside = bitboard_table(beside)
        self.step_start, self.step_cell = game.tables["step_start"], game.tables["step_cell"]

    @inline
    def update(self, friends: Bitboard, enemies: Bitboard) -> None:
        for index, prey in self.prey_sets:
            self.prey[index] = prey.enemies.among(enemies) | prey.friends.among(friends)
        if self.rules.any_en_passant:
            self.en_passant_cells = self._passed_cells() if self.position.has_en_passant() else 0

    @inline
    def watch(self, read: Bitboard, shields: Bitboard) -> None:
        """Add two parts of a read set to the cells that are watched."""
        self.watched |= read
        if self.rules.any_needs_calm:
            for cell in cells_in(read | shields):
                self.not_calm |= self.beside[cell]

    @inline
    def begin(self) -> None:
        self.watched = 0
        if self.rules.any_needs_calm:
            self.not_calm = 0
            self.watch(0, self.sets.royals())

    def _passed_cells(self) -> Bitboard:
        passed: Bitboard = 0
        for index in range(self.position.en_passant_count):
            last_step = self.position.slots[self.position.en_passant + index]
            for step in range(self.step_start[last_step], last_step):
                passed |= self.sets.single[self.step_cell[step]]
        return passed

    @inline
    def open_cells(self, rule: int, us: int) -> Bitboard:
        """Where a move that takes nothing, or only replaces, may end. This and the next are for drops.

        `RuleFinder.find` has both for a piece on the board, where the rule is a constant and most terms fold away.
        """
        at = rule * self.rules.players + us
        return self.sets.empty() & self.rules.quiet[at] | self.prey[self.rules.replaced[rule]] & self.rules.captures[at]

    @inline
    def doubtful_cells(self, rule: int, us: int, open_cells: Bitboard) -> Bitboard:
        """A line that reaches one of these may have a move that is not plain, or not safe."""
        cells = open_cells & (self.rules.needs_walk[rule * self.rules.players + us] | self.watched)
        if self.rules.any_en_passant and self.rules.en_passant[rule]:
            cells |= self.en_passant_cells
        if self.rules.any_needs_calm:
            cells |= open_cells & self.not_calm & ~self.sets.empty()
        return cells | self.prey[self.rules.reached_prey[rule]]

    @inline
    def has_prey_in_area(self, rule: int, row: int) -> int:
        if not self.rules.any_areas:
            return 0
        return self.rules.bitboards[self.rules.area_at[rule] + row] & self.prey[self.rules.area_prey[rule]] != 0
