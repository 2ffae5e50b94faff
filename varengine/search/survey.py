"""What the rules let each kind of piece do, measured on positions from random games."""

import contextlib
from array import array
from collections.abc import Iterator

from varengine.core.engine import Extension
from varengine.core.layout import ROYAL, WALL
from varengine.diagnostics import LimitError
from varengine.game.driver import Driver
from varengine.game.variant import Variant
from varengine.runtime.hashing import hash_tables
from varengine.runtime.line import LINE_ARRAYS, SEED
from varengine.runtime.survey import CAPTURES, FINDINGS, Survey

# How many times a piece is put on a cell and asked for its moves, unless one position takes more.
EFFORT = {"native": 40_000, "interpreter": 1_500}
MAX_SAMPLES = 48
SAMPLES_A_GAME = 4


class Findings:
    def __init__(self, variant: Variant) -> None:
        self.variant, self.world = variant, variant._world
        kinds, self._row = len(self.world.kinds), (self.world.grid.count + 1) * FINDINGS
        self._driver = Driver(variant._program, variant._backend(self._extension()))
        self.captures_happen = False
        trials = len(self.world.players) * kinds * self.world.grid.count
        for position in self._samples(max(1, min(MAX_SAMPLES, EFFORT[variant.engine] // trials))):
            with contextlib.suppress(LimitError), self._driver.seat(position) as seat:
                seat.instance.call("survey_position")
        with self._driver.seat(variant._start.position) as seat:
            self._findings = seat.instance.array("findings").tolist()
            self.captures_happen |= any(self._findings[CAPTURES::FINDINGS])
            becomes = seat.instance.array("becomes")
            self.becomes = [[new for new in range(kinds) if becomes[old * kinds + new]] for old in range(kinds)]

    def _extension(self) -> Extension:
        world = self.world
        kinds = range(len(world.kinds))
        arrays = {"findings": len(world.players) * len(kinds) * self._row, "becomes": len(kinds) ** 2}
        tables = hash_tables(len(world.blank), world.uncounted)
        tables["specimens"] = [world.piece(kind, side) & world.lasting_bits for side in world.players for kind in kinds]
        constants = {"freezes": int(self.variant._program.functions["frozen"].constant is None)}
        return Extension(Survey, ("wander", "survey_position"), LINE_ARRAYS | arrays, tables, constants)

    def _samples(self, count: int) -> Iterator[bytes]:
        """Each game is sampled at even steps, which are longer where there are more pieces."""
        position = start = self.variant._start.position
        step = max(4, sum(map(bool, self.world.start)) // 2)
        for number in range(count):
            position = position if number % SAMPLES_A_GAME else start
            with contextlib.suppress(LimitError), self._driver.seat(position) as seat:
                seat.instance.array("mind")[SEED] = number + 1
                for _ in range(step):
                    before = bytes(seat.position)
                    if not (found := seat.instance.call("wander")):
                        break
                    position = before
                    self.captures_happen |= found == 2
            yield position

    def by_cell(self, side: int, kind: int, field: int) -> list[int]:
        start = (side * len(self.world.kinds) + kind) * self._row
        return self._findings[start + field : start + self._row : FINDINGS]

    def losing_pieces_wins(self) -> bool:
        """Whether the first player wins by having lost all that it can."""
        world = self.world
        for kept in (ROYAL | WALL, WALL):
            position = array("i", self.variant._start.position)
            lost = [c for c in world.grid.cells if position[c] & world.friends(0) and not position[c] & kept]
            for cell in lost:
                position[cell] = 0
            position[world.turn] = 0
            with contextlib.suppress(LimitError):
                turn = self.variant._driver.turn(position.tobytes())
                ending, winners = self.variant._driver.ending(turn, 1, 0)
                if ending and lost:
                    return bool(winners & 1)
        return False
