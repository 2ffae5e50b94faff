"""Arithmetic on cells and directions, for expressions. A direction is a vector packed by `lattice.pack`."""

from collections.abc import Callable

from varengine.core.layout import WALL
from varengine.core.limits import MAX_DIRECTION_PART
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import pack
from varengine.runtime.arithmetic import OVERFLOW
from varengine.runtime.subset import Array, Component, inline

BITS_PER_AXIS = 7
BIAS = 64  # added to each coordinate, so that none is negative while it is unpacked
PACKED_BIAS = pack((BIAS, BIAS, BIAS))


class Geometry(Component):
    def __init__(self, grid: Grid, slots: Array) -> None:
        self.slots = slots
        self.width, self.height, self.depth = width, height, depth = grid.size
        self.per_copy = grid.per_copy
        self.wraps_x, self.wraps_y, self.wraps_z = (axis in grid.wraps for axis in range(3))
        self.points = tuple(map(pack, grid.points))
        self.cells = tuple(grid.at((x, y, z)) for z in range(depth) for y in range(height) for x in range(width))

    @inline
    def coordinate(self, direction: int, axis: int) -> int:
        return (((direction + PACKED_BIAS) >> (BITS_PER_AXIS * axis)) & (2 * BIAS - 1)) - BIAS

    def gcd(self, a: int, b: int) -> int:
        while b:
            rest = a % b
            a = b
            b = rest
        return abs(a)

    def largest_coordinate(self, direction: int) -> int:
        """Whatever its sign."""
        largest = 0
        for axis in range(3):
            largest = max(largest, abs(self.coordinate(direction, axis)))
        return largest

    def unit(self, direction: int) -> int:
        """The shortest vector that points the same way."""
        x = self.coordinate(direction, 0)
        y = self.coordinate(direction, 1)
        z = self.coordinate(direction, 2)
        size = self.gcd(self.gcd(x, y), z)
        if not size:
            return 0
        return self._packed(x // size, y // size, z // size)

    @inline
    def _packed(self, x: int, y: int, z: int) -> int:
        return x + (y << BITS_PER_AXIS) + (z << (2 * BITS_PER_AXIS))

    def add_directions(self, a: int, b: int) -> int:
        """Or `OVERFLOW`."""
        for axis in range(3):
            if abs(self.coordinate(a, axis) + self.coordinate(b, axis)) > MAX_DIRECTION_PART:
                return OVERFLOW
        return a + b

    def scale_direction(self, direction: int, times: int) -> int:
        """Or `OVERFLOW`."""
        if direction and min(abs(times), BIAS) * self.largest_coordinate(direction) > MAX_DIRECTION_PART:
            return OVERFLOW
        return direction * times

    def shortened_multiple(self, direction: int, times: int) -> int:
        """A direction that is in range, and leads from any cell to where the multiple would."""
        x = self._shortened_part(self.coordinate(direction, 0), times, self.width if self.wraps_x else 0)
        y = self._shortened_part(self.coordinate(direction, 1), times, self.height if self.wraps_y else 0)
        z = self._shortened_part(self.coordinate(direction, 2), times, self.depth if self.wraps_z else 0)
        return self._packed(x, y, z)

    def _shortened_part(self, part: int, times: int, period: int) -> int:
        """`period` is the length of an axis that wraps, or 0."""
        if period:
            return part * (times % period) % period
        product = part * max(-BIAS, min(times, BIAS))
        return max(-MAX_DIRECTION_PART, min(product, MAX_DIRECTION_PART))

    def cell_at(self, x: int, y: int, z: int, copy: int) -> int:
        """The cell with these coordinates on a copy of the board, or 0."""
        if x < 0 or x >= self.width or y < 0 or y >= self.height or z < 0 or z >= self.depth:
            return 0
        cell = self.cells[(z * self.height + y) * self.width + x]
        return cell + copy * self.per_copy if cell else 0

    def offset(self, cell: int, direction: int) -> int:
        """The cell one jump away, or 0."""
        if not cell:
            return 0
        x = self.coordinate(self.points[cell], 0) + self.coordinate(direction, 0)
        y = self.coordinate(self.points[cell], 1) + self.coordinate(direction, 1)
        z = self.coordinate(self.points[cell], 2) + self.coordinate(direction, 2)
        if self.wraps_x:
            x %= self.width
        if self.wraps_y:
            y %= self.height
        if self.wraps_z:
            z %= self.depth
        return self.cell_at(x, y, z, (cell - 1) // self.per_copy)

    def next_on_ray(self, cell: int, direction: int, origin: int) -> int:
        """The next cell of a ray from `origin`, or 0. A ray ends at a wall, and before it comes round again."""
        cell = self.offset(cell, direction)
        return 0 if cell == origin or self.slots[cell] == WALL else cell

    @inline
    def next_towards(self, cell: int, end: int) -> int:
        """The next cell on the straight way to another, or that one if none is between."""
        vector = self.points[end] - self.points[cell]
        if vector == end - cell and abs(vector) < BIAS:  # the cells of one rank, which are numbered in a row
            return cell + 1 if cell < end else cell - 1
        return self._next_by_jumps(cell, end, vector)

    def _next_by_jumps(self, cell: int, end: int, vector: int) -> int:
        step = self.unit(vector)
        for jumps in range(1, self.largest_coordinate(vector) // max(self.largest_coordinate(step), 1)):
            between = self.offset(cell, step * jumps)
            if between:
                return between
        return end

    def first_piece(self, origin: int, direction: int) -> int:
        cell = self.next_on_ray(origin, direction, origin)
        while cell and not self.slots[cell]:
            cell = self.next_on_ray(cell, direction, origin)
        return cell


def geometry_services(geometry: Geometry) -> dict[str, Callable[..., int]]:
    """The functions that lowered code may call, during play or while a file loads."""
    return {
        "add_directions": geometry.add_directions,
        "scale_direction": geometry.scale_direction,
        "shortened_multiple": geometry.shortened_multiple,
        "coordinate": geometry.coordinate,
        "gcd": geometry.gcd,
        "largest_coordinate": geometry.largest_coordinate,
        "unit": geometry.unit,
        "cell_at": geometry.cell_at,
        "offset": geometry.offset,
        "next_on_ray": geometry.next_on_ray,
        "next_towards": geometry.next_towards,
        "first_piece": geometry.first_piece,
    }
