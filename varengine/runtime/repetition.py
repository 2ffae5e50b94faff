"""Counts repetitions and finds perpetual check. `Board` runs this as plain Python, and the search runs it compiled."""

from varengine.runtime.subset import Component, inline, register


class Repetitions(Component):
    """Call `reset`, and then `step_back` for each earlier position, from the latest."""

    count = register()  # how often the position has stood, this time included
    perpetual_sides = register()  # one bit for each side that has checked with every move since it first did
    _moved = register()
    _moved_without_check = register()

    @inline
    def reset(self) -> None:
        self.count = 1
        self.perpetual_sides = 0
        self._moved = 0
        self._moved_without_check = 0

    @inline
    def step_back(self, is_same: int, mover: int, gave_check: int) -> None:
        """`mover` was to move in the earlier position, and `gave_check` says what came of that move."""
        self._moved |= 1 << mover
        if not gave_check:
            self._moved_without_check |= 1 << mover
        if is_same:
            self.count += 1
            self.perpetual_sides = self._moved & ~self._moved_without_check
