"""Memory that expressions borrow while they are evaluated."""

from varengine.core.limits import STACK_SIZE, TOO_MANY_CHANGES
from varengine.runtime.limits import LimitGuard
from varengine.runtime.subset import INT32, Component, array, register


class Scratch(Component):
    """Code gives memory back by restoring `stack_top` or `queue_top`."""

    stack_top = register()
    queue_top = register()

    def __init__(self, limits: LimitGuard) -> None:
        self.limits = limits
        self.stack = array(INT32, STACK_SIZE)  # the members of sets that effects loop over
        self.queue = array(INT32, STACK_SIZE)  # the cells that flood fills have found

    def push(self, value: int) -> None:
        if self.stack_top >= STACK_SIZE:
            self.limits.fail(TOO_MANY_CHANGES, 0)
        self.stack[self.stack_top] = value
        self.stack_top += 1

    def reserve(self, count: int, reason: int) -> int:
        """The start of `count` zeros in `queue`."""
        start = self.queue_top
        if start + count > STACK_SIZE:
            self.limits.fail(TOO_MANY_CHANGES, reason)
        for at in range(start, start + count):
            self.queue[at] = 0
        self.queue_top = start + count
        return start
