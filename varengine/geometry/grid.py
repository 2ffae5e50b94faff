"""A board: numbered cells with coordinates and names."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from varengine.geometry.lattice import ZERO, Cubes, Lattice, Vector, add

MAX_SIDE_LENGTH = 26
MAX_CELLS = 2048


@dataclass(frozen=True)
class View:
    """How a player sees the board. Directions turn with the player; cells turn too, or are mirrored."""

    quarters: int = 0  # quarter turns clockwise from the player at the bottom
    mirrored: bool = False
    fixed: bool = False  # cells are the same as for a player at the bottom
    upside_down: bool = False  # the player's `up` is the board's `down`


class Grid:
    """A box of squares or cubes, in one or more copies. Cells are numbered from 1, copy after copy; 0 means no cell."""

    file_letters = ascii_lowercase

    def __init__(
        self, size: Vector, missing: Collection[Vector] = (), wraps: Collection[int] = (), copies: int = 1
    ) -> None:
        self.lattice = self._lattice(size)
        self.size = size
        self.wraps = frozenset(wraps)
        self.copies = copies
        self.has_gaps = bool(missing)
        self.marks: dict[int, tuple[Vector, ...]] = {}  # the directions marked on each cell that has any
        points = [point for point in self.outline() if point not in missing]
        self.per_copy = len(points)
        self.count = self.per_copy * copies
        self.cells = range(1, self.count + 1)
        self.points = [ZERO, *points * copies]
        self._numbers = {point: number for number, point in enumerate(points, 1)}
        self._shifts: dict[Vector, list[int]] = {}

    def _lattice(self, size: Vector) -> Lattice:
        return Cubes() if size[2] > 1 else Lattice()

    def outline(self) -> Iterator[Vector]:
        """Yield every point of the board's shape, including those whose cells are missing."""
        width, height, depth = self.size
        return ((x, y, z) for z in range(depth) for y in range(height) for x in range(width))

    def __str__(self) -> str:
        return f"{'x'.join(map(str, self.size[: self.lattice.dimensions]))} {self.lattice.name}"

    @property
    def longest_ray(self) -> int:
        return self.per_copy if self.wraps else max(self.size)

    def copy_of(self, cell: int) -> int:
        """Return the index of the copy of the board that a cell is on."""
        return (cell - 1) // self.per_copy if cell else 0

    def at(self, point: Vector, copy: int = 0) -> int:
        """The cell at a point, or 0."""
        number = self._numbers.get(point)
        return number + copy * self.per_copy if number else 0

    def wrapped(self, point: Vector, axes: Collection[int]) -> Vector:
        x, y, z = (part % self.size[axis] if axis in axes else part for axis, part in enumerate(point))
        return (x, y, z)

    def shifted(self, vector: Vector) -> list[int]:
        """For each cell, the cell one jump away, or 0."""
        if vector not in self._shifts:
            points = [add(point, vector) for point in self.points[1 : self.per_copy + 1]]
            if self.wraps:
                points = [self.wrapped(point, self.wraps) for point in points]
            self._shifts[vector] = [0, *(self.at(point, copy) for copy in range(self.copies) for point in points)]
        return self._shifts[vector]

    def on_next_copy(self, cell: int) -> int:
        """The same cell on the next copy of the board."""
        return (cell - 1 + self.per_copy) % self.count + 1 if cell else 0

    def opposite(self, cell: int) -> int:
        """Return the cell's reflection through the centre of the board, or 0."""
        x, y, z = (size - 1 - part for size, part in zip(self.size, self.points[cell], strict=True))
        return self.at((x, y, z), self.copy_of(cell))

    def colour(self, cell: int) -> int:
        return sum(self.points[cell]) % 2

    def direction(self, view: View, vector: Vector) -> Vector:
        """Turn a direction from a player's point of view into board coordinates."""
        x, y, z = self.lattice.quarter(vector, view.quarters)
        return (x, y, -z if view.upside_down else z)

    def cell_in_view(self, view: View, cell: int) -> int:
        """Return the cell that a player means by `cell`, as named from the bottom player's side, or 0."""
        (x, y, z), (width, height, depth) = self.points[cell], self.size
        if view.fixed:
            return cell
        if view.upside_down:
            z = depth - 1 - z
        if view.mirrored:
            x = width - 1 - x
        for _ in range(view.quarters):
            x, y, width, height = y, width - 1 - x, height, width
        return self.at((x, y, z), self.copy_of(cell)) if cell else 0

    def label(self, cell: int) -> Vector:
        """A cell's file, rank and level, each from 0, as its name has them."""
        return self.points[cell]

    def coordinates(self, name: str) -> Vector | None:
        """Return the label that a cell name stands for, or None if it is out of bounds. The cell may be missing."""
        found = re.fullmatch(r"([a-z]?)([a-z])([1-9][0-9]?)", name)
        if not found or bool(found[1]) != (self.size[2] > 1):
            return None
        label = (self.file_letters.find(found[2]), int(found[3]) - 1, ascii_lowercase.find(found[1]))
        return label if all(0 <= part < size for part, size in zip(label, self.size, strict=True)) else None

    def box(self, corner: Vector, opposite: Vector) -> list[int]:
        """The cells whose labels lie between two others, those included."""
        bounds = [sorted(pair) for pair in zip(corner, opposite, strict=True)]

        def is_inside(cell: int) -> bool:
            return all(low <= part <= high for part, (low, high) in zip(self.label(cell), bounds, strict=True))

        return [cell for cell in self.cells if is_inside(cell)]

    def margin(self, cell: int, axis: int, *, far: bool) -> int:
        """How many files, ranks or levels lie between a cell and the near or far edge."""
        return self.size[axis] - 1 - self.points[cell][axis] if far else self.points[cell][axis]

    def file_name(self, cell: int) -> str:
        return self.file_letters[self.label(cell)[0]]

    def level_name(self, cell: int) -> str:
        return ascii_lowercase[self.label(cell)[2]].upper() if self.size[2] > 1 else ""

    def rank_number(self, cell: int) -> int:
        return self.label(cell)[1] + 1

    @cached_property
    def names(self) -> list[str]:
        """The name of each cell. Copies of the board share their names."""
        return ["", *(f"{self.level_name(c)}{self.file_name(c)}{self.rank_number(c)}" for c in self.cells)]

    @cached_property
    def by_name(self) -> dict[str, int]:
        """Cells of the first copy, by name in lower case."""
        return {self.names[cell].lower(): cell for cell in range(1, self.per_copy + 1)}

    @cached_property
    def planes(self) -> list[list[list[int]]]:
        """The cells as a FEN lists them: rows from the top, with 0 where the board has no cell."""
        width, height, depth = self.size
        return [
            [[self.at((x, y, z), copy) for x in range(width)] for y in reversed(range(height))]
            for copy in range(self.copies)
            for z in range(depth)
        ]
