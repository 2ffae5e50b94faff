"""Sorts moves by what they show of a kind. Moves with the same `Feature` need only one diagram between them."""

from collections.abc import Sequence
from typing import NamedTuple

from varengine.core.descriptions import CaptureDescription, MoveDescription
from varengine.core.layout import KIND, ROYAL, STEP
from varengine.explain.samples.changes import CHANGE_SORTS, Change
from varengine.explain.samples.sample_board import SampleBoard
from varengine.explain.samples.trials import Position
from varengine.game.move import MoveFields
from varengine.geometry.lattice import add, scale
from varengine.primitives.captures.coordinate import Coordinate
from varengine.primitives.captures.custodian import Custodian
from varengine.primitives.captures.passing import Passing
from varengine.primitives.captures.push_pull import Pull, Push
from varengine.primitives.captures.replace import Replace

# The sorts of feature, in the order of their diagrams.
FEATURE_SORTS = ("moves", "borrows", "takes", "takes several", "combines", "chains", "acts", "changes")


class Feature(NamedTuple):
    sort: str
    prey: int = 0  # the victim's kind, if the capture takes no other; or the kind whose move is borrowed
    way: str = ""  # the move flag of the capture, or the sort of change
    move_type: int = -1  # if moves of other types need their own diagrams
    against_cell: bool = False  # an empty cell closes the sandwich

    @property
    def order(self) -> tuple[int, int, int, int, str, bool]:
        change = CHANGE_SORTS.index(self.way) if self.sort == "changes" else 0
        return FEATURE_SORTS.index(self.sort), change, self.prey, self.move_type, self.way, self.against_cell


class Features:
    """The features of one kind's moves."""

    def __init__(self, board: SampleBoard) -> None:
        self.board, self.game = board, board.game
        types = self.game.move_types
        self.move_types = [number for number, move_type in enumerate(types) if move_type.kind == board.kind]
        self._capture_flags = {
            capture.move_flag: self.game.move_flags[capture.move_flag]
            for move_type in types
            for capture in move_type.description.captures
            if capture.move_flag in self.game.move_flags
        }

    def ways(self, move: MoveFields) -> list[str]:
        """The move flags of the captures that a move makes."""
        return [way for way, bit in self._capture_flags.items() if move.flags & bit]

    def _only_prey(self, capture: CaptureDescription) -> int:
        has_one = len(capture.prey) == 1 < len(self.board.world.kind_numbers) and not capture.en_passant
        return min(capture.prey) if has_one else 0

    def special_prey(self, description: MoveDescription, way: str, kind: int) -> int:
        """A victim's kind, if the move takes it this way only by captures that are meant for it alone. Else 0."""
        captures = (each for each in description.captures if each.move_flag == way and kind in each.prey)
        return min(map(self._only_prey, captures), default=0)

    def is_borrowed(self, move: MoveFields) -> bool:
        description = self.game.move_types[move.move_type].description
        if not self.game.borrowers or not move.origin or move.stops or not description.follows_route:
            return False
        own_targets = description.route.targets(self.board.side, move.origin)
        return description.kind != self.board.kind or move.aim not in own_targets

    def _is_against_cell(self, position: Position, move: MoveFields, cell: int) -> bool:
        grid = self.board.grid
        if self.board.distance(cell, move.target) > 1:
            return False
        behind = grid.at(add(scale(grid.points[cell], 2), scale(grid.points[move.target], -1)), grid.copy_of(cell))
        return bool(behind) and (not position[behind] or behind == move.origin)

    def is_threat(self, position: Position, move: MoveFields) -> bool:
        """Whether a move would take a royal, so that in play it is only a check."""
        return self.board.world.has_check and any(position[cell] & ROYAL for cell in move.victims)

    def is_en_passant(self, move: MoveFields) -> bool:
        return Passing.move_flag in self.ways(move)

    def rectangle(self, position: Position, move: MoveFields) -> list[int]:
        """The corners, from the target round to it again, if a move takes only by `coordinate`."""
        grid, friends = self.board.grid, self.board.world.friends(self.board.side)
        x, y, z = grid.points[move.target]
        for ally in self.board.occupied(position) if self.ways(move) == [Coordinate.move_flag] else ():
            ally_x, ally_y, _ = grid.points[ally]
            first, second = (grid.at(point, grid.copy_of(ally)) for point in ((ally_x, y, z), (x, ally_y, z)))
            if position[ally] & friends and ally != move.origin and first and second:
                if {first, second}.issuperset(move.victims):
                    return [move.target, first, ally, second, move.target]
        return []

    def passed_cells(self, move: MoveFields) -> Sequence[int]:
        """The cells of a move's line before its end. A chain has none."""
        step, tables = memoryview(move.record).cast("i")[STEP], self.game.tables
        if move.stops or move.castles or not move.origin or not step:
            return ()
        return tables["step_cell"][tables["step_start"][step] : step]

    def main(self, position: Position, move: MoveFields) -> Feature | None:
        """What a move shows apart from its effects. None if it is no fair example of anything."""
        move_type, ways = self.game.move_types[move.move_type], self.ways(move)
        met = move.victims or ((move.partner,) if ways else ())
        prey = (
            self.special_prey(move_type.description, ways[0], position[met[0]] & KIND) if met and len(ways) == 1 else 0
        )
        if self.is_threat(position, move) and (not prey or len(met) > 1):
            return None
        if self.is_borrowed(move):
            return None if ways else Feature("borrows", move_type.kind)
        if move.stops:
            return Feature("chains", way="capture" if ways else "")
        if len(ways) > 1:
            return Feature("combines")
        against_cell = ways == [Custodian.move_flag] and any(self._is_against_cell(position, move, at) for at in met)
        if len(met) > 1:
            return None if against_cell else Feature("takes several", way=ways[0])
        if not ways:
            travels = move.origin and move.origin != move.target and not move.partner
            return Feature("moves" if travels else "acts", move_type=move.move_type)
        by_type = move_type.name or (ways[0] == Replace.move_flag and not prey)
        return Feature("takes", prey, ways[0], move.move_type if by_type else -1, against_cell)

    def all(self, position: Position, move: MoveFields, changes: tuple[Change, ...]) -> list[Feature]:
        if not (main := self.main(position, move)):
            return []
        sorts = dict.fromkeys(change.sort for change in changes)
        # A drop that arrives as another kind is not shown by a promotion on the board.
        types = {} if move.origin else {"promotes": move.move_type}
        return [main, *(Feature("changes", way=sort, move_type=types.get(sort, -1)) for sort in sorts)]

    def is_complete(self, features: set[Feature], move_types: set[int]) -> bool:
        """Whether all has been seen that the descriptions of the kind's moves lead one to expect."""
        if not move_types.issuperset(self.move_types):
            return False
        seen = {(feature.sort, feature.way, feature.prey) for feature in features}
        sorts = {feature.sort for feature in features}
        if "borrows" not in sorts and self.board.borrows:
            return False
        for description in self.board.descriptions:
            ways = {capture.move_flag for capture in description.captures if not capture.en_passant}
            if description.chained and "chains" not in sorts:
                return False
            if len(ways) > 1 and ways != {Push.move_flag, Pull.move_flag} and "combines" not in sorts:
                return False
            for capture in description.captures:
                if ("takes", capture.move_flag, self._only_prey(capture)) not in seen:
                    return False
                if capture.max_victims > 1 and description.max_jumped != 1:
                    if ("takes several", capture.move_flag, 0) not in seen:
                        return False
        return True
