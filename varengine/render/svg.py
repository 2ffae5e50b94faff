"""A position as an SVG picture. A cell is 100 units wide."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from varengine.core.layout import ROYAL, WALL
from varengine.core.world import World
from varengine.geometry.grid import Grid
from varengine.geometry.lattice import pack
from varengine.notation.words import write_value
from varengine.render import svg_board
from varengine.render.svg_board import Point
from varengine.render.svg_pieces import INK, PAPER, PiecePainter, badge, escaped, text

MARGIN, PIXELS_A_CELL = 50, 48
_SHADES, _FAINT, _GREEN, _RED = ("#b98d62", "#f0dcb8", "#d5b58d"), "#6d6257", "#2c7a4b", "#c62f28"
_STATE_COLOURS = ("#2f5d8a", "#7b4397", "#0f7b7b", "#a85400")
# Each sign, and what the legend calls it.
SIGNS = {
    "both": (f'<circle r="15" fill="{_GREEN}"/>', "moves or takes"),
    "move": (f'<circle r="13" fill="{PAPER}" stroke="{_GREEN}" stroke-width="7"/>', "moves"),
    "take": (f'<path d="M-14-14 14 14M14-14-14 14" stroke="{_RED}" stroke-width="9"/>', "only takes"),
    "victim": (f'<circle r="45" fill="none" stroke="{_RED}" stroke-width="7"/>', "is taken"),
}


@dataclass(frozen=True)
class Overlay:
    """What a diagram of moves adds: a key of `SIGNS` for some cells, and arrows from cell to cell."""

    signs: Mapping[int, str] = field(default_factory=dict)
    arrows: Sequence[Sequence[int]] = ()


def _at(point: Point, content: str, scale: float = 1) -> str:
    scaled = f" scale({scale:g})" if scale != 1 else ""
    return f'<g transform="translate({point[0]:g} {point[1]:g}){scaled}">{content}</g>'


def _tile(grid: Grid, fill: str, more: str = "") -> str:
    return f'<polygon points="{svg_board.outline(grid)}" fill="{fill}"{more}/>'


def _frame(grid: Grid, colour: str) -> str:
    return _tile(grid, "none", f' stroke="{colour}" stroke-width="7" stroke-dasharray="18 7" transform="scale(.9)"')


def _marks(world: World, cell: int) -> str:
    """Arrowheads, and in words the directions that leave the level."""
    marks = world.grid.marks.get(cell, ())
    drawn = "".join(svg_board.pointer(world.grid, way, _FAINT, ' class="mark"') for way in marks if not way[2])
    for height, level in ((-22, 1), (22, -1)):
        if words := " ".join(write_value(world, "direction", pack(way)) for way in marks if way[2] == level):
            drawn += text(0, height, words, min(20, 170 // len(words)), INK, ' class="mark"')
    return drawn


def _arrow(points: Sequence[Point]) -> str:
    (x0, y0), (x, y) = points[-2:]
    angle = math.atan2(y - y0, x - x0)
    shaft = [*points[:-1], (x - 38 * math.cos(angle), y - 38 * math.sin(angle))]
    return (
        f'<g opacity=".7"><polyline points="{" ".join(f"{a:.0f},{b:.0f}" for a, b in shaft)}" fill="none" '
        f'stroke="{_GREEN}" stroke-width="10" stroke-linejoin="round"/><path d="M-8 0-40-18V18Z" fill="{_GREEN}" '
        f'transform="translate({x:g} {y:g}) rotate({math.degrees(angle):.0f})"/></g>'
    )


def _state(world: World, position: Sequence[int]) -> tuple[dict[int, str], list[tuple[str, str]]]:
    """State beyond the pieces: what to draw on each cell, and entries for the legend."""
    drawn, legend = dict.fromkeys(world.grid.cells, ""), []
    for index, state in enumerate(state for state in world.states.values() if state.per != "piece"):
        colour, name = _STATE_COLOURS[index % len(_STATE_COLOURS)], state.name.replace("_", " ")
        frame = _frame(world.grid, colour)
        for holder in range(state.holders):
            slot = state.place + holder * state.width
            words = list(position[slot : slot + state.words])
            if not any(words) and words == world.blank[slot : slot + state.words]:
                continue
            values = state.unpack(words) if state.is_set else words
            written = ",".join(write_value(world, state.type.removesuffix("s"), value) for value in values) or "-"
            label = f"{write_value(world, 'side', holder)}'s {name}" if state.per == "player" else name
            if state.per == "cell":
                if holder:
                    drawn[holder] += frame if state.type == "flag" else badge(49, -33, written, colour)
                    legend.append((frame if state.type == "flag" else badge(15, 0, " ", colour), label))
            elif state.per == "player" and holder not in world.players:
                continue
            elif state.type in ("cell", "cells") and any(values):
                for cell in filter(None, values):
                    drawn[cell] += frame
                legend.append((frame, label + f": {written}" * (state.per == "player")))
            elif written != "-":
                legend.append(("", f"{label}: {written}"))
    return drawn, list(dict.fromkeys(legend))


def _rows(entries: Iterable[tuple[float, str]], width: float, height: int) -> Iterator[tuple[int, str]]:
    """Flow entries, each with its width, into rows. A row comes with its height."""
    row, x = "", 0.0
    for size, content in entries:
        if row and x + size > width:
            yield height, row
            row, x = "", 0
        row, x = row + _at((x, 0), content), x + size
    if row:
        yield height, row


def _label(sign: str, words: str) -> tuple[float, str]:
    indent = 50 if sign else 0
    picture = _at((20, 0), sign, 0.4 if "polygon" in sign or sign == SIGNS["victim"][0] else 1) if sign else ""
    return indent + 15 * len(words) + 30, picture + text(indent, 0, words, 26, _FAINT, ' text-anchor="start"')


def _hand(world: World, position: Sequence[int], side: int, painter: PiecePainter) -> list[tuple[float, str]]:
    counts = {kind: position[world.hands + side * len(world.kinds) + kind] for kind in world.kind_numbers}
    held = [
        (84.0, _at((40, 0), painter.paint(world.piece(kind, side)) + badge(52, 30, str(count)) * (count > 1), 0.8))
        for kind, count in counts.items()
        if count
    ]
    return [_label("", f"{world.sides[side].name} holds".replace("_", " ")), *held] if held else []


def draw_svg(
    world: World,
    position: Sequence[int],
    *,
    last: Iterable[int] = (),
    check: bool = False,
    title: str = "",
    caption: str = "",
    overlay: Overlay | None = None,
) -> str:
    """A whole SVG document. `last` are the cells of the last move, and `check` marks the royals of the side to move.

    `title` names the picture for screen readers, and `caption` is written under the board.
    """
    grid, painter, overlay, last = world.grid, PiecePainter(world), overlay or Overlay(), set(last)
    centres, (state, legend) = svg_board.centres(grid), _state(world, position)
    width, height = (max(point[axis] for point in centres.values()) + 50 for axis in (0, 1))
    edges, tiles, pieces = [], [], []
    crisp = ' shape-rendering="crispEdges"' * (grid.lattice.colours == 2)
    for cell, point in centres.items():
        piece, tile = position[cell], _tile(grid, _SHADES[grid.colour(cell)], crisp)
        edges.append(_at(point, _tile(grid, INK, f' stroke="{INK}" stroke-width="6"')))
        if cell in last:
            tile += _tile(grid, "#e9d83c", ' opacity=".55" class="last"')
        if check and piece & ROYAL and world.owner(piece) == position[world.turn]:
            tile += f'<circle r="48" fill="{_RED}" opacity=".7" class="check"/>'
        if piece == WALL:
            tile += _tile(grid, "#3b342e", ' class="hole"') + '<circle r="34" fill="#151210"/>'
        tiles.append(_at(point, tile + _marks(world, cell)))
        content = state[cell] + (painter.paint(piece) if piece & world.owners else "")
        content += SIGNS[overlay.signs[cell]][0] if cell in overlay.signs else ""
        if content:
            pieces.append(_at(point, content).replace("<g", f'<g data-cell="{write_value(world, "cell", cell)}"', 1))
    arrows = [_arrow([centres[cell] for cell in cells]) for cells in overlay.arrows if len(set(cells)) > 1]
    names = [text(*point, label, 26, _FAINT) for point, label in svg_board.labels(grid, centres)]
    width = max(width, 400)
    legend = [SIGNS[sign] for sign in SIGNS if sign in overlay.signs.values()] + legend
    rows = [(40, _label("", line)[1]) for line in textwrap.wrap(caption, int(width / 14))]
    for side in world.players if world.hands else ():
        rows += _rows(_hand(world, position, side, painter), width, 86)
    rows += _rows((_label(*entry) for entry in legend), width, 46)
    footer, height = [], height + MARGIN
    for size, row in rows:
        footer.append(_at((0, height + size / 2), row))
        height += size
    width, height = width + 1.5 * MARGIN, height + MARGIN / 2 + 14 * bool(rows)
    box = f'x="{-MARGIN}" y="{-MARGIN / 2:g}" width="{width:g}" height="{height:g}"'
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" '
            f'width="{width * PIXELS_A_CELL / 100:.0f}" height="{height * PIXELS_A_CELL / 100:.0f}" '
            f'viewBox="{-MARGIN} {-MARGIN / 2:g} {width:g} {height:g}" text-anchor="middle" '
            'font-family="Noto Sans, Helvetica, Arial, sans-serif">',
            f"<title>{escaped(title or 'A position')}</title>{painter.definitions()}",
            f'<rect {box} rx="16" fill="#faf6ee"/>',
            *("".join(layer) for layer in (edges, tiles, names, arrows, pieces, footer)),
            "</svg>\n",
        ]
    )
