"""All of a picture that depends on the board's shape. Neighbouring cells are about 100 units apart."""

import math
from collections.abc import Iterator

from varengine.geometry.grid import Grid
from varengine.geometry.hexagon import Hexagon
from varengine.geometry.lattice import Vector

Point = tuple[float, float]

PLANES_A_ROW = 4
_HEXAGON_PITCH = 104


def outline(grid: Grid) -> str:
    """The corners of a cell round the origin."""
    return "-60,0 -30,-52 30,-52 60,0 30,52 -30,52" if isinstance(grid, Hexagon) else "-50,-50 50,-50 50,50 -50,50"


def _flat(grid: Grid, vector: Vector) -> Point:
    x, y, _ = grid.lattice.place(vector)
    pitch = _HEXAGON_PITCH if isinstance(grid, Hexagon) else 100
    return round(x * pitch), round(-y * pitch)


def centres(grid: Grid) -> dict[int, Point]:
    """Where each cell lies. Planes go in rows."""
    whole = [_flat(grid, point) for point in grid.outline()]
    (left, right), (top, bottom) = ((min(parts), max(parts)) for parts in zip(*whole, strict=True))
    inset = 20 if isinstance(grid, Hexagon) else 0
    heading = 40 * (grid.size[2] > 1)
    width, height = right - left + 200 + inset, bottom - top + 200 + heading + inset
    abreast = min(PLANES_A_ROW, math.ceil(len(grid.planes) / math.ceil(len(grid.planes) / PLANES_A_ROW)))
    found = {}
    for index, plane in enumerate(grid.planes):
        for cell in (cell for row in plane for cell in row if cell):
            x, y = _flat(grid, grid.points[cell])
            found[cell] = (
                index % abreast * width + x - left + 50 + inset,
                index // abreast * height + y - top + 50 + heading + inset,
            )
    return found


def labels(grid: Grid, places: dict[int, Point]) -> Iterator[tuple[Point, str]]:
    """The names of the ranks, files and levels."""
    for plane in grid.planes:
        if not (cells := [cell for row in plane for cell in row if cell]):
            continue
        xs, ys = zip(*(places[cell] for cell in cells), strict=True)
        if isinstance(grid, Hexagon):
            ranks = {grid.rank_number(cell): cell for cell in reversed(cells)}
            for rank, cell in ranks.items():
                rises = grid.points[cell][0] <= grid.radius
                yield (places[cell][0] - 66, places[cell][1] + (-40 if rises else 40)), str(rank)
            feet = {grid.file_name(cell): places[cell] for cell in cells}
            yield from (((x, y + 74), file) for file, (x, y) in feet.items())
            continue
        found = {(min(xs) - 75, places[cell][1]): str(grid.rank_number(cell)) for cell in cells}
        yield from (found | {(places[cell][0], max(ys) + 73): grid.file_name(cell) for cell in cells}).items()
        if level := grid.level_name(cells[0]):
            yield ((min(xs) + max(xs)) / 2, min(ys) - 76), f"level {level}"


def pointer(grid: Grid, vector: Vector, fill: str, more: str = "") -> str:
    """An arrowhead at a cell's edge or corner, for a direction that stays on its level."""
    degrees = grid.lattice.bearing((0, 1, 0), vector)
    corner = degrees % 60 == 30 if isinstance(grid, Hexagon) else degrees % 90 == 45
    reach = (57 if isinstance(grid, Hexagon) else 66) if corner else 49
    return f'<path d="M0-{reach}l11 22-11-6-11 6Z" fill="{fill}" transform="rotate({degrees:g})"{more}/>'
