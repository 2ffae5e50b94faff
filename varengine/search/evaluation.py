"""The static evaluation. Scores are in hundredths of the weakest piece, and its tables come from `piece_values.py`."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from varengine.core.layout import (
    CHOICE_COUNT,
    CHOICES,
    FLAGS,
    KIND,
    MOVER,
    OWNER_SHIFT,
    PROMOTES,
    ROYAL,
    SITE_BITS,
    VICTIM_COUNT,
    VICTIMS,
)
from varengine.core.world import World
from varengine.geometry.grid import Grid
from varengine.runtime.engine import Engine
from varengine.runtime.subset import INT8, INT32, UINT8, Array, Component, array, inline, table

WIN: Final = 30_000  # a won game scores this, less the plies that it takes
MAX_EVALUATION: Final = 20_000
TROPISM_RANGE: Final = 7  # a piece that is nearer its target than this gains, and one that is further loses


@dataclass(frozen=True)
class EvaluationTables:
    piece_values: tuple[int, ...]  # by kind
    piece_square: tuple[int, ...]  # by player, kind and cell, with the piece's value in it
    royal_tropism: tuple[int, ...]  # by kind: what it gains by each step towards the enemy's royal, in eighths
    centrality: tuple[int, ...]  # by cell, from 0 to 32
    material_sign: int  # 1 if pieces are worth having, and -1 if losing them wins
    starting_material: int  # of one team, without royals


class Evaluation(Component):
    """To judge a position, call `update`, and then `score` for any team. `material` is then up to date too."""

    def __init__(self, engine: Engine, tables: EvaluationTables) -> None:
        world = engine.game.world
        self.position, self.moves, self.slots = engine.position, engine.moves, engine.position.slots
        self.piece_values, self.piece_square = tables.piece_values, tables.piece_square
        self.royal_tropism, self.centrality = tables.royal_tropism, tables.centrality
        self.material_sign, self.starting_material = tables.material_sign, tables.starting_material
        self.teams = len(world.teams)
        self.team_of = team_numbers(world)
        self.side_by_owner_bits = table(UINT8, (world.owner(bits << OWNER_SHIFT) for bits in range(1 << world.nobody)))
        self.team_owners = tuple(
            sum(world.owner_bit(side) for side in world.players if self.team_of[side] == team)
            for team in range(self.teams)
        )
        values = zip(tables.piece_values, world.kinds, strict=True)
        self.material_values = tuple(0 if kind.royal else value for value, kind in values)
        self.points, self.nearness_by_difference = _nearness_tables(world.grid)
        self.no_difference = len(self.nearness_by_difference) // 2
        self.is_kind_site = table(UINT8, (type == "kind" for type in engine.game.choice_types))
        self.pieces = array(INT32, self.teams * world.grid.count)  # for each team, the cells of its pieces
        # By team.
        self.pieces_end = array(INT32, self.teams)
        self.totals = array(INT32, self.teams)
        self.material = array(INT32, self.teams)  # without royals
        self.targets = array(INT32, self.teams)  # the cell of a royal, or else of any piece

    def update(self) -> None:
        self.count_material()
        if self.teams == 2 and self.material_sign > 0:
            for team in range(2):
                self.totals[team] += self._royal_terms(team)

    def score(self, team: int) -> int:
        """By how much a team stands better than the others do on average."""
        others = -self.totals[team]
        for other in range(self.teams):
            others += self.totals[other]
        rivals = max(self.teams - 1, 1)
        average = others // rivals if others > 0 else -(-others // rivals)
        return max(-MAX_EVALUATION, min(self.totals[team] - average, MAX_EVALUATION))

    @inline
    def value_of(self, piece: int) -> int:
        return self.piece_values[piece & KIND]

    @inline
    def material_gain(self, move: int) -> int:
        """What a move of the side to move takes, and what it adds by promotion."""
        return self._gain(move) if self.moves.records[move + FLAGS] & (VICTIM_COUNT | CHOICE_COUNT) else 0

    def _gain(self, move: int) -> int:
        gain = 0
        enemies = self.position.enemies[self.position.side_to_move()]
        for at in range(move + VICTIMS, self.moves.victims_end(move), 2):
            victim = self.moves.records[at + 1]
            gain += self.value_of(victim) if victim & enemies else -self.value_of(victim)
        if self.moves.records[move + FLAGS] & CHOICE_COUNT:
            choice = self.moves.records[move + CHOICES]
            mover = self.moves.records[move + MOVER]
            if mover and self.is_kind_site[choice & ((1 << SITE_BITS) - 1)] and (choice >> SITE_BITS) & PROMOTES:
                gain += self.value_of(choice >> SITE_BITS) - self.value_of(mover)
        return gain

    @inline
    def _side_of(self, piece: int) -> int:
        return self.side_by_owner_bits[(piece & self.position.owners) >> OWNER_SHIFT]

    def count_material(self) -> None:
        """The part of `update` that adds up pieces and hands. It also lists each team's cells in `pieces`."""
        for team in range(self.teams):
            self._count_pieces(team)
        if self.position.hands:
            for side in range(self.position.players):
                for kind in range(1, self.position.kinds):
                    held = self.slots[self.position.hands + side * self.position.kinds + kind] * self.piece_values[kind]
                    self.totals[self.team_of[side]] += self.material_sign * held
                    self.material[self.team_of[side]] += held

    @inline
    def _count_pieces(self, team: int) -> None:
        total = 0
        material = 0
        royal = 0
        first = team * self.position.cell_count
        end = first
        for cell in self.position.cells_with(self.team_owners[team]):
            piece = self.slots[cell]
            side = self._side_of(piece)
            if not self.position.is_out(side):
                row = side * self.position.kinds + (piece & KIND)
                total += self.piece_square[row * (self.position.cell_count + 1) + cell]
                material += self.material_values[piece & KIND]
                royal = cell if piece & ROYAL else royal
                self.pieces[end] = cell
                end += 1
        self.totals[team] = total
        self.material[team] = material
        self.pieces_end[team] = end
        self.targets[team] = royal if royal or end == first else self.pieces[first]

    @inline
    def _nearness(self, a: int, b: int) -> int:
        """By the Manhattan distance."""
        difference = self.points[a] - self.points[b] + self.no_difference
        return self.nearness_by_difference[difference]

    def _royal_terms(self, team: int) -> int:
        """King tropism, king activity, and mop-up against a weak enemy. For two teams."""
        target = self.targets[1 - team]
        enemy_material = self.material[1 - team]
        enemy_is_weak = enemy_material < self.starting_material // 3
        mops_up = target and enemy_is_weak and self.material[team] > enemy_material + enemy_material // 4 + 150
        target_is_royal = self.slots[target] & ROYAL
        total = 0
        for index in range(team * self.position.cell_count, self.pieces_end[team]):
            cell = self.pieces[index]
            piece = self.slots[cell]
            if piece & ROYAL:
                # From -24 while the enemy has all its material, so that a royal hides, to 16 when it has none.
                activity = 16 - 40 * min(enemy_material, self.starting_material) // self.starting_material
                total += (self.centrality[cell] * activity) >> 3
            if mops_up:
                total += self._nearness(cell, target) * (10 if piece & ROYAL else 3)
            elif target_is_royal:
                total += (self._nearness(cell, target) * self.royal_tropism[piece & KIND]) >> 3
        return total


def _nearness_tables(grid: Grid) -> tuple[tuple[int, ...], Array]:
    """A number for each cell, and the nearness for each difference of two such numbers, from the least."""
    width, height, _ = spans = [2 * size - 1 for size in grid.size]
    points = (0, *(x + width * (y + height * z) for x, y, z in grid.points[1:]))
    offsets = product(*(range(-(span // 2), span // 2 + 1) for span in reversed(spans)))
    return points, table(INT8, (TROPISM_RANGE - sum(map(abs, offset)) for offset in offsets))


def team_numbers(world: World) -> tuple[int, ...]:
    """By player: the index of its team in `world.teams`."""
    return tuple(world.teams.index(world.sides[side].team) for side in world.players)
