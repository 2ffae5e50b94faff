"""Ends a call that runs into a limit, or that another thread wants stopped."""

from varengine.core.limits import MAX_ROUNDS, TOO_MANY_ROUNDS
from varengine.runtime.subset import Component, abort, inline, register


class LimitGuard(Component):
    code = register()  # which limit, after an abort
    reason = register()  # an index into `CompiledGame.reasons`
    rounds = register()  # of deeply nested loops, in this position
    stop = register()  # another thread sets it, and long calls poll it

    @inline
    def fail(self, code: int, reason: int) -> None:
        self.code = code
        self.reason = reason
        abort()

    def count_round(self, reason: int) -> None:
        self.rounds += 1
        if self.rounds > MAX_ROUNDS:
            self.fail(TOO_MANY_ROUNDS, reason)
