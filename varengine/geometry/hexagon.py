"""A regular hexagon of hexagons, named as in Gliński's chess."""

from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase

from varengine.geometry.grid import Grid, View
from varengine.geometry.lattice import Hexagons, Lattice, Vector

MAX_HEXAGON_SIDE_LENGTH = 13


class Hexagon(Grid):
    """Files are vertical, and there is no file j. Ranks count from the bottom of each file, so a rank is V-shaped.

    `size` is the bounding box of the coordinates, and the middle cell is the point (`radius`, `radius`).
    """

    file_letters = ascii_lowercase.replace("j", "")

    def _lattice(self, size: Vector) -> Lattice:
        return Hexagons()

    @property
    def radius(self) -> int:
        return self.size[0] // 2

    def outline(self) -> Iterator[Vector]:
        """Rank after rank, each from the left."""
        for rank in range(self.size[1]):
            yield from self._rank(rank)

    def _rank(self, rank: int) -> list[Vector]:
        files = (x for x in range(self.size[0]) if rank < self.size[1] - abs(x - self.radius))
        return [(x, rank + self._lowest_y(x), 0) for x in files]

    def _lowest_y(self, x: int) -> int:
        """Return the y coordinate of the lowest cell of file `x`."""
        return max(self.radius - x, 0)

    def __str__(self) -> str:
        return f"hexagons, {self.radius + 1} to a side"

    def colour(self, cell: int) -> int:
        """0 is dark, 1 light, and 2 the middle tone, which the centre has."""
        x, y, _ = self.points[cell]
        return (x - y + 2) % 3

    def cell_in_view(self, view: View, cell: int) -> int:
        if view.fixed or not view.quarters or not cell:
            return cell
        x, y, _ = self.points[cell]
        return self.at((x, 3 * self.radius - x - y, 0), self.copy_of(cell)) if view.mirrored else self.opposite(cell)

    def label(self, cell: int) -> Vector:
        x, y, _ = self.points[cell]
        return (x, y - self._lowest_y(x), 0)

    def margin(self, cell: int, axis: int, *, far: bool) -> int:
        """Ranks count to the end of the cell's own file."""
        if axis != 1:
            return super().margin(cell, axis, far=far)
        x, y, _ = self.points[cell]
        file = [other for other in range(self.size[1]) if self.at((x, other, 0))]
        return file[-1] - y if far else y - file[0]

    @cached_property
    def planes(self) -> list[list[list[int]]]:
        ranks = [self._rank(rank) for rank in reversed(range(self.size[1]))]
        return [[[self.at(point, copy) for point in rank] for rank in ranks] for copy in range(self.copies)]
