"""The parts of an SVG picture that depend on the board's shape. Neighbouring cells are about 100 units apart."""

import math
from collections.abc import Iterator

from varengine.geometry.grid import Grid
from varengine.geometry.hexagon import Hexagon
from varengine.geometry.lattice import Vector

Point = tuple[float, float]

MAX_PLANES_PER_ROW = 4
_HEXAGON_PITCH = 104


def outline(grid: Grid) -> str:
    """Return the corners of a cell centred on the origin, as an SVG `points` value."""
    return "-60,0 -30,-52 30,-52 60,0 30,52 -30,52" if isinstance(grid, Hexagon) else "-50,-50 50,-50 50,50 -50,50"


def _project(grid: Grid, vector: Vector) -> Point:
    """Project a vector onto the page, where y points down."""
    x, y, _ = grid.lattice.place(vector)
    pitch = _HEXAGON_PITCH if isinstance(grid, Hexagon) else 100
    return round(x * pitch), round(-y * pitch)


def centres(grid: Grid) -> dict[int, Point]:
    """Return the centre of each cell on the page. Several planes are laid out in rows of about equal length."""
    whole = [_project(grid, point) for point in grid.outline()]
    (left, right), (top, bottom) = ((min(parts), max(parts)) for parts in zip(*whole, strict=True))
    inset = 20 if isinstance(grid, Hexagon) else 0
    heading = 40 if grid.size[2] > 1 else 0  # room for the level's name
    width, height = right - left + 200 + inset, bottom - top + 200 + heading + inset
    row_count = math.ceil(len(grid.planes) / MAX_PLANES_PER_ROW)
    per_row = min(MAX_PLANES_PER_ROW, math.ceil(len(grid.planes) / row_count))
    found = {}
    for index, plane in enumerate(grid.planes):
        for cell in (cell for row in plane for cell in row if cell):
            x, y = _project(grid, grid.points[cell])
            found[cell] = (
                index % per_row * width + x - left + 50 + inset,
                index // per_row * height + y - top + 50 + heading + inset,
            )
    return found


def labels(grid: Grid, places: dict[int, Point]) -> Iterator[tuple[Point, str]]:
    """Yield the place and the text of each rank, file and level label. `places` are the centres of the cells."""
    for plane in grid.planes:
        cells = [cell for row in plane for cell in row if cell]
        if not cells:
            continue
        xs, ys = zip(*(places[cell] for cell in cells), strict=True)
        if isinstance(grid, Hexagon):
            ranks = {grid.rank_number(cell): cell for cell in reversed(cells)}
            for rank, cell in ranks.items():
                rises = grid.points[cell][0] <= grid.radius
                yield (places[cell][0] - 66, places[cell][1] + (-40 if rises else 40)), str(rank)
            lowest = {grid.file_name(cell): places[cell] for cell in cells}
            yield from (((x, y + 74), file) for file, (x, y) in lowest.items())
            continue
        yield from {(min(xs) - 75, places[cell][1]): str(grid.rank_number(cell)) for cell in cells}.items()
        yield from {(places[cell][0], max(ys) + 73): grid.file_name(cell) for cell in cells}.items()
        if level := grid.level_name(cells[0]):
            yield ((min(xs) + max(xs)) / 2, min(ys) - 76), f"level {level}"


def pointer(grid: Grid, vector: Vector, fill: str, more: str = "") -> str:
    """An arrowhead at a cell's edge or corner, for a direction that stays on its level."""
    degrees = grid.lattice.bearing((0, 1, 0), vector)
    reach = 49  # from the centre to an edge; a corner is further
    if isinstance(grid, Hexagon):
        if degrees % 60 == 30:
            reach = 57
    elif degrees % 90 == 45:
        reach = 66
    return f'<path d="M0-{reach}l11 22-11-6-11 6Z" fill="{fill}" transform="rotate({degrees:g})"{more}/>'
