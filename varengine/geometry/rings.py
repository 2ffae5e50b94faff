"""Refraction. In a plane of the box, the cells at one distance from the edge form a ring."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, add, scale, unit


@dataclass(frozen=True)
class Refraction:
    """A bend that stays on its ring or, with `contra`, changes ring at every step. It turns at the rings' corners."""

    grid: Grid
    plane: tuple[int, int]  # two axes; movement along the third is unchanged
    contra: bool

    def suits(self, heading: Vector) -> bool:
        """Whether a heading goes from neighbour to neighbour, and is orthogonal as seen in the plane."""
        a, b = self.plane
        return bool(heading[a]) != bool(heading[b]) and max(map(abs, unit(heading))) == 1

    def __call__(self, origin: int, cell: int, heading: Vector, length: int) -> Iterator[tuple[Vector, Vector, int]]:
        """See `Bend`. A long jump is taken as several unit steps, and may turn between them."""
        start, count = self.grid.points[cell], math.gcd(*heading)
        ends = [(start, unit(heading), 0)]
        for index in range(count):
            may_turn = length > 0 or index > 0  # never before the first step of a line
            following = []
            for point, step, turns in ends:
                next_steps = [step, *self._turns(point, step)] if may_turn else [step]
                for next_step in next_steps:
                    target = add(point, next_step)
                    changes_ring = min(self._margins(target)) != min(self._margins(point))
                    if changes_ring == self.contra:
                        following.append((target, next_step, turns if next_step == step else turns + 1))
            ends = following
        return ((add(point, scale(start, -1)), scale(step, count), turns) for point, step, turns in ends)

    def _margins(self, point: Vector) -> list[int]:
        """Return a point's distance to the nearer edge, along each axis of the plane."""
        return [min(point[axis], self.grid.size[axis] - 1 - point[axis]) for axis in self.plane]

    def _turns(self, point: Vector, step: Vector) -> Iterator[Vector]:
        """Yield the two right-angle turns of `step`, if the point is a corner of its ring."""
        if len(set(self._margins(point))) == 1:
            a, b = self.plane
            for sign in (1, -1):
                turned = list(step)
                turned[a], turned[b] = sign * step[b], sign * step[a]
                yield (turned[0], turned[1], turned[2])
