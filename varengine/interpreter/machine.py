"""The runtime as it is written, with each hook walking its core function."""

import mmap
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from varengine.core.engine import Aborted, Extension
from varengine.core.layout import KIND
from varengine.core.program import Program
from varengine.interpreter.evaluate import Cells, prepare
from varengine.runtime.machine import working_arrays
from varengine.runtime.session import Session, extended

PLAIN = Extension(Session)


class Interpreter(Session):
    """With `shortcuts`, the check test skips pieces whose lines never reach the cell. That is its only shortcut."""

    def __init__(self, program: Program, extension: Extension = PLAIN, *, shortcuts: bool = True) -> None:
        self.listener: Callable[[int, int, int], None] | None = None
        self._program = program
        self._threatened_cells = cache(program.threatened_cells)
        vars(self).update(program.constants | extension.constants)
        vars(self).update(program.world.tables | extension.tables)
        for name, size in (working_arrays(program.constants) | extension.arrays).items():
            setattr(self, name, memoryview(mmap.mmap(-1, 4 * size, access=mmap.ACCESS_COPY)).cast("i"))
        self.may_take = self._within_reach if shortcuts else lambda origin, target: 1
        self.abort = _abort
        # Each leg of a chain and each move of a search is a few dozen Python calls deep.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))

    def __getattr__(self, name: str) -> Callable[..., int]:
        """A hook or helper function of the program, prepared on first use."""
        if name not in vars(self)["_program"].functions:
            raise AttributeError(name)
        function = vars(self)[name] = prepare(self._program.functions[name], self)
        return function

    def _within_reach(self, origin: int, target: int) -> int:
        cells = self._threatened_cells(self.pos[origin] & KIND, origin, self.pos[target] & KIND)
        return cells is None or target in cells

    def array(self, name: str) -> Any:
        found: Cells = vars(self)[name]
        return found

    def function(self, name: str) -> Callable[..., int]:
        found: Callable[..., int] = getattr(self, name)
        return found

    def note(self, reason: int, origin: int, target: int) -> None:
        if self.listener:
            self.listener(reason, origin, target)

    def call(self, entry: str) -> int:
        return self.function(entry)()


def _abort() -> int:
    raise Aborted


class InterpreterBackend:
    def __init__(self, program: Program, extension: Extension, *, shortcuts: bool = True) -> None:
        self._program, self._extension, self._shortcuts = program, extension, shortcuts

    def instance(self) -> Interpreter:
        machine = extended(Interpreter, self._extension.runtime)
        instance: Interpreter = machine(self._program, self._extension, shortcuts=self._shortcuts)
        return instance
