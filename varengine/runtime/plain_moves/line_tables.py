"""Writes the lines of routes as bitboards: their stops, their rays, and the shifts that make their short lines."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from varengine.core.bitboards import bitboard_of
from varengine.core.capture_area import CaptureArea
from varengine.core.routes import Route
from varengine.geometry.grid import Grid
from varengine.geometry.lines import Line
from varengine.runtime.plain_moves.rules import MAX_RAYS, LineTables, Shift

MAX_STEPS = 256  # from one origin, so that a byte can number them
MAX_SHIFT = 63  # cells


class _Ray(NamedTuple):
    origin: int
    first_step: int
    lines: tuple[Line, ...]  # one, or none if it only fills up a row


class _Rays(NamedTuple):
    rising: int
    falling: int
    rays: list[_Ray]  # so many for each row


class Pool:
    """Many tables in one. Equal tables are stored once."""

    def __init__(self) -> None:
        self.values: list[int] = []
        self._offsets: dict[tuple[int, ...], int] = {}

    def add(self, values: Iterable[int]) -> int:
        table = tuple(values)
        if table not in self._offsets:
            self._offsets[table] = len(self.values)
            self.values += table
        return self._offsets[table]


def _rows(route: Route) -> list[tuple[int, list[Line]]]:
    return [(origin, lines) for frame in route.lines for origin, lines in enumerate(frame)]


def _cells_of(lines: Iterable[Line], *, only_stops: bool) -> int:
    return bitboard_of([step.cell for line in lines for step in line.steps if step.stop or not only_stops])


def _rays_from(route: Route, frame: int, origin: int) -> tuple[list[_Ray], list[_Ray]] | None:
    """The rising rays and the falling ones, if each line is either, and no cell is a stop of only some lines."""
    rising, falling = list[_Ray](), list[_Ray]()
    for step, line in route.numbered(frame, origin):
        cells = [each.cell for each in line.steps]
        rises = cells[-1] > (cells[0] if len(cells) > 1 else origin)
        if origin in cells or cells != sorted(set(cells), reverse=not rises):
            return None
        (rising if rises else falling).append(_Ray(origin, step, (line,)))
    if not route.always_stops:
        passed = {step.cell for line in route.lines[frame][origin] for step in line.steps if not step.stop}
        if not passed.isdisjoint(route.targets(frame, origin)):
            return None
    return rising, falling


def _rays(route: Route) -> _Rays | None:
    rows = []
    for frame in range(route.frames):
        for origin in range(route.origins):
            if (row := _rays_from(route, frame, origin)) is None:
                return None
            rows.append(row)
    most_rising, most_falling = (max(len(row[part]) for row in rows) for part in (0, 1))
    rays, filler = list[_Ray](), [_Ray(0, 0, ())]
    for rising, falling in rows:
        rays += rising + filler * (most_rising - len(rising)) + falling + filler * (most_falling - len(falling))
    return _Rays(most_rising, most_falling, rays) if most_rising + most_falling <= MAX_RAYS else None


def shifts_of(route: Route, side: int) -> tuple[Shift, ...] | None:
    """None if a line has more than two cells, or is too long."""
    if route.longest > 2:
        return None
    origins: dict[tuple[int, int], int] = defaultdict(int)
    for origin, lines in enumerate(route.lines[side % route.frames]):
        for line in lines:
            for step in (step for step in line.steps if step.stop):
                origins[line.steps[0].cell - origin, step.cell - origin] |= 1 << origin - 1
    if any(abs(length) > MAX_SHIFT for lengths in origins for length in lengths):
        return None
    return tuple(Shift(cells, *lengths) for lengths, cells in origins.items())


class LineTableBuilder:
    """Many rules share their route, so each table is worked out once."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.bitboards, self.steps, self.step_offsets = grid, Pool(), Pool(), bytearray()
        self._rays, self.lines, self.areas = cache(_rays), cache(self._lines), cache(self._areas)

    def has_rays(self, route: Route) -> bool:
        return self._rays(route) is not None

    def _lines(self, route: Route, by_ray: bool, has_plain_moves: bool) -> LineTables:
        """Without plain moves, the cells that a line passes count as stops."""
        tables = LineTables(
            side_stride=route.origins if route.frames > 1 else 0,
            always_stops=route.always_stops,
            stops_at=self.bitboards.add(_cells_of(lines, only_stops=has_plain_moves) for _, lines in _rows(route)),
            bounds_at=self.steps.add(route.starts),
            step_offsets_at=self._add_step_offsets(route) if has_plain_moves else 0,
        )
        if not (by_ray and (rays := self._rays(route))):
            return tables
        return tables._replace(
            rising=rays.rising,
            falling=rays.falling,
            rays_at=self.bitboards.add(_cells_of(ray.lines, only_stops=False) for ray in rays.rays),
            ray_steps_at=self.steps.add(ray.first_step for ray in rays.rays),
        )

    def _add_step_offsets(self, route: Route) -> int:
        start = len(self.step_offsets)
        for _, lines in _rows(route):
            by_target = bytearray(route.origins)
            for offset, step in enumerate([step for line in lines for step in line.steps]):
                if step.stop:
                    by_target[step.cell] = offset
            self.step_offsets += by_target
        return start

    def _areas(self, route: Route, areas: frozenset[CaptureArea], by_ray: bool) -> tuple[int, int]:
        """The offsets of the areas by row, and by ray."""
        if not areas:
            return 0, 0

        def area_of(origin: int, lines: Iterable[Line]) -> int:
            return bitboard_of(cell for line in lines for area in areas for cell in area.cells(self.grid, origin, line))

        by_row = self.bitboards.add(area_of(origin, lines) for origin, lines in _rows(route))
        rays = self._rays(route) if by_ray else None
        return by_row, self.bitboards.add(area_of(ray.origin, ray.lines) for ray in rays.rays) if rays else 0
