"""Finds the position in which play on the board begins, for a game whose players first place their pieces."""

from varengine.explain.samples.trials import Position, TrialRunner
from varengine.game.access import fields_of


def after_set_up(trials: TrialRunner) -> Position:
    """The first position of a game in which a piece on the board can move. It is the start if none is found."""
    position: Position | None = trials.start
    has_travels = any(description.on_board for description in trials.game.moves)
    for _ in range(trials.world.grid.count if trials.world.hands and has_travels else 0):
        if not position or not (moves := trials.moves(position)):
            break
        if any(fields_of(move).origin for move in moves):
            return position
        position = trials.after(position, max(moves, key=lambda move: bool(fields_of(move).target)))  # a drop
    return trials.start
