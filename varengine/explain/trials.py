"""Generates a piece's moves in made-up positions, by which a diagnosis tests its guesses.

It is compiled for the page, so it is written in the subset of Python that runtime/subset.py describes.
"""

from varengine.core.layout import CHAINED, FLAGS, MOVE_TYPE, STEP, STOP_COUNT, TO
from varengine.explain.logging_engine import log_of
from varengine.runtime.engine import Engine
from varengine.runtime.subset import INT32, Component, array, register

MAX_FAILED_TRIALS = 64


class Trials(Component):
    """The rules may break down in a made-up position, as by dividing by a count of 0. That ends the host's call.

    The host then calls again, and the trial that was `running` finds no moves this time.
    """

    count = register()  # of the trials of this call
    running = register()  # the number of the trial that is under way, or 0
    failures = register()
    side = register()  # whose moves are tried: the side to move, or the owner of a piece that it moves by `control`

    def __init__(self, engine: Engine) -> None:
        game = engine.game
        self.hooks, self.position, self.log = engine.hooks, engine.position, log_of(engine)
        self.records, self.stride, self.stops_at = engine.moves.records, game.world.stride, game.world.stops_at
        self.slots, self.generator = engine.position.slots, engine.legality.generator
        self.step_cell = game.tables["step_cell"]
        self.shoots = tuple(int(move_type.style == "shoot") for move_type in game.move_types)
        self.failed = array(INT32, MAX_FAILED_TRIALS)

    def begin(self) -> None:
        """At the start of a call. It is a second attempt if the last call has left a trial running."""
        if self.running and self.failures < MAX_FAILED_TRIALS:
            self.failed[self.failures] = self.running
            self.failures += 1
        else:
            self.failures = 0
        self.running = 0
        self.count = 0
        self.side = self.position.side_to_move()

    def may_move(self, cell: int) -> int:
        """Whether the side to move may move the piece on a cell, as its own or by `control`."""
        us = self.position.side_to_move()
        return self.slots[cell] & self.position.movable[us] or self.generator.may_control(cell, us)

    def take_side_of(self, cell: int) -> None:
        """Try moves as the side whose moves the piece on a cell has."""
        us = self.position.side_to_move()
        self.side = self.position.owner_of(self.slots[cell], us) if self.generator.may_control(cell, us) else us

    def lone_moves(self, origin: int, borrowing: int) -> int:
        """List moves from record 1 as a piece first finds them: unfrozen, without a partner, and before any choice."""
        self.count += 1
        self.log.clear_log()
        for index in range(self.failures):
            if self.failed[index] == self.count:
                return self.stride
        self.running = self.count
        self.log.top = self.stride
        if borrowing:
            top = self.hooks.own_and_borrowed_moves(origin, self.side, self.stride)
        else:
            top = self.hooks.own_moves(origin, self.side, self.stride)
        self.log.top = self.stride
        self.running = 0
        return top

    def aim(self, move: int) -> int:
        """The cell that notation names: the target, or the cell shot."""
        if self.shoots[self.records[move + MOVE_TYPE]] and not self.records[move + FLAGS] & CHAINED:
            return self.step_cell[self.records[move + STEP]]
        return self.records[move + TO]

    def first_stop(self, move: int) -> int:
        """Where the first leg of a chain ends, or 0."""
        if self.records[move + FLAGS] & CHAINED and self.records[move + STOP_COUNT] > 1:
            return self.records[move + self.stops_at + 1]
        return 0

    def ends_on(self, origin: int, target: int, borrowing: int) -> int:
        """Whether the piece, by itself, finds any move to the target."""
        for move in range(self.stride, self.lone_moves(origin, borrowing), self.stride):
            if self.aim(move) == target:
                return 1
        return 0
