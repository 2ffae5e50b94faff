"""Wraps or reflects a jump that leaves a board of squares or cubes."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from varengine.geometry.grid import Grid
from varengine.geometry.lattice import Vector, add


class EdgeRule(NamedTuple):
    """What an edge of the board does to a line: it reflects if `mirror` is set, and otherwise wraps."""

    part: int  # the index in `Course.limits` that a crossing counts against
    mirror: bool
    beyond: bool  # the mirror stands outside the last cell, and not through its centre


# By axis, and whether it is the far edge.
EdgeRules: TypeAlias = Mapping[tuple[int, bool], EdgeRule]


def jump_across_edges(
    grid: Grid, edges: EdgeRules, cell: int, jump: Vector, heading: Vector
) -> tuple[int, Vector, set[int]]:
    """Make a jump. Return the cell where it ends (or 0), the heading there, and the `part` of each edge that it met."""
    target = grid.shifted(jump)[cell]
    if target or not edges:
        return target, heading, set()
    point = list(grid.wrapped(add(grid.points[cell], jump), grid.wraps))
    new_heading = list(heading)
    used = set()
    for axis, size in enumerate(grid.size):
        while not 0 <= point[axis] < size:
            far = point[axis] > 0
            edge = edges.get((axis, far))
            if edge is None or (edge.mirror and not edge.beyond and size == 1):
                return 0, heading, set()
            used.add(edge.part)
            if edge.mirror:
                # The mirror's coordinate is doubled, since one beyond the last cell lies half a cell out.
                offset = 1 if edge.beyond else 0
                twice_mirror = 2 * (size - 1) + offset if far else -offset
                point[axis] = twice_mirror - point[axis]
                new_heading[axis] = -new_heading[axis]
            else:
                point[axis] += -size if far else size
    return (
        grid.at((point[0], point[1], point[2]), grid.copy_of(cell)),
        (new_heading[0], new_heading[1], new_heading[2]),
        used,
    )
