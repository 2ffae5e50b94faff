"""A set of small numbers that is emptied in one step."""

from varengine.runtime.subset import INT32, Component, array, inline, register

MAX_STAMP = 0x7FFF_FFFF


class NumberSet(Component):
    """A number is a member if its element holds the current stamp. Call `clear` before the first use."""

    stamp = register()

    def __init__(self, size: int) -> None:
        self.stamps = array(INT32, size)

    @inline
    def clear(self) -> None:
        if self.stamp == MAX_STAMP:
            self.stamp = 0
            for member in range(len(self.stamps)):
                self.stamps[member] = 0
        self.stamp += 1

    @inline
    def add(self, member: int) -> None:
        self.stamps[member] = self.stamp

    @inline
    def has(self, member: int) -> int:
        return self.stamps[member] == self.stamp
