"""What a primitive works with: a frame to lay lines in, a walk along them, and a candidate move to find victims for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from varengine.core.code import Code
from varengine.core.routes import Route
from varengine.core.tree import FALSE, TRUE, Expr, Label, Var, all_of, load, lt, not_
from varengine.expressions.scope import Scope
from varengine.geometry.grid import Grid, View
from varengine.geometry.lattice import Vector


@dataclass
class Frame:
    """One side's point of view, while one travel's lines are laid."""

    scope: Scope
    side: int
    view: View
    crossing: bool  # whether lines must list the cells that a jump passes over
    memo: dict[str, Any] = field(default_factory=dict)
    facing: Vector | None = None  # the piece's, as its side sees it, if the travel goes by that

    @property
    def grid(self) -> Grid:
        return self.scope.world.grid

    def turned(self, vectors: list[Vector]) -> list[Vector]:
        if self.facing:
            vectors = [self.grid.lattice.faced(vector, self.facing) for vector in vectors]
        return [self.grid.direction(self.view, vector) for vector in vectors]


@dataclass
class Candidate:
    """A move that is being generated. A capture that lands may change where it ends and who comes along."""

    scope: Scope
    origin: Expr  # where the piece stands; it has not left the board yet
    target: Expr
    step: Expr  # the step of its line that it has reached, for the tables `step_heading`, `step_ahead` and so on
    is_prey: Callable[[Expr], Expr] = lambda cell: FALSE
    add_victim: Callable[[Expr], None] = lambda cell: None  # makes the prey on a cell a victim
    travels: bool = True  # false if it stays on its origin
    partner: Expr | None = None
    partner_target: Expr = FALSE

    def take(self, cell: Expr) -> None:
        """Take what stands on a cell, if it is prey."""
        cell = self.scope.code.let(cell)
        with self.scope.code.when(self.is_prey(cell)):
            self.add_victim(cell)


class Walk(ABC):
    """The steps `first` up to `last` of a route, which are the lines from one origin."""

    scope: Scope
    route: Route
    origin: Expr
    mover: Expr
    first: Expr
    last: Expr
    takes_on_the_way: bool  # some capture takes the pieces that it passes over

    @property
    def code(self) -> Code:
        return self.scope.code

    @abstractmethod
    def arrive(self, step: Expr, cell: Expr, partner: Expr | None = None, partner_target: Expr = FALSE) -> None:
        """The piece reaches a cell that is free."""

    @abstractmethod
    def meet(self, step: Expr, cell: Expr) -> None:
        """The piece reaches a cell that is not."""

    @abstractmethod
    def cross(self, step: Expr, cell: Expr, room: Expr = TRUE, crossed: Callable[[], None] = lambda: None) -> None:
        """The piece passes over a cell, if there is `room`. If a capture takes there, `crossed` adds what follows."""

    @abstractmethod
    def begin_line(self) -> None:
        """Forget the victims of the line before."""

    def reach(self, step: Expr, cell: Expr, piece: Expr) -> None:
        with self.code.when(self.route.stops_at(step)):
            self.land(step, cell, piece)

    def land(self, step: Expr, cell: Expr, piece: Expr) -> None:
        with self.code.collect() as occupied:
            self.meet(step, cell)
        with self.code.collect() as free:
            self.arrive(step, cell)
        # Meeting asks for prey anyway, which a free cell does not hold.
        self.code.branch(not_(piece) if free else FALSE, free, occupied)

    @contextmanager
    def lines(self) -> Iterator[tuple[Var, Expr, Label]]:
        """Loop over the lines. It gives the step, the line's end, and a label that leaves the line."""
        step, last = self.code.var(self.first), self.code.let(self.last)
        with self.code.repeat(lt(step, last)):
            end = self.code.let(load("step_end", step))
            self.begin_line()
            with self.code.block() as done:
                yield step, end, done
            self.code.assign(step, end)

    @contextmanager
    def steps(self, step: Var, end: Expr) -> Iterator[tuple[Expr, Expr]]:
        """Loop along a line. It gives each cell and what stands there."""
        with self.code.repeat(lt(step, end)):
            yield self.look(step)
            self.code.assign(step, step + 1)

    def look(self, step: Expr) -> tuple[Expr, Expr]:
        cell = self.code.let(load("step_cell", step))
        return cell, self.code.let(load("board", cell))

    def slide(self) -> None:
        """Go along each line while it is free."""
        code = self.code
        if self.route.longest <= 1:
            self.begin_line()
            with code.counting(self.first, self.last) as step:
                self.reach(step, *self.look(step))
        elif self.takes_on_the_way:
            with self.lines() as (step, end, done), self.steps(step, end) as (cell, piece):
                with code.collect() as occupied, code.block() as onward:
                    with code.when(self.route.stops_at(step)):
                        self.meet(step, cell)
                    room = all_of(lt(step + 1, end), not_(load("board", load("step_cell", step + 1))))
                    self.cross(step, cell, room, lambda: code.leave(onward))
                    code.leave(done)
                with code.when(not_(piece), occupied), code.when(self.route.stops_at(step)):
                    self.arrive(step, cell)
        else:
            step, last = code.var(self.first), code.let(self.last)
            with code.repeat(lt(step, last)):
                cell, piece = self.look(step)
                with code.collect() as occupied:
                    with code.when(self.route.stops_at(step)):
                        self.meet(step, cell)
                    code.assign(step, load("step_end", step))
                with code.when(not_(piece), occupied):
                    with code.when(self.route.stops_at(step)):
                        self.arrive(step, cell)
                    code.assign(step, step + 1)
