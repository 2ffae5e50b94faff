"""SVG diagrams of a position, of the moves from one of its cells, of a zone, and of what a kind of piece can do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from varengine.core.descriptions import BySide
from varengine.core.layout import KIND
from varengine.core.look import DrawnZone
from varengine.core.world import World
from varengine.diagnostics import Error, LimitError, canonical, did_you_mean
from varengine.explain.definitions import context_of
from varengine.explain.phrases import spaced
from varengine.explain.samples.captions import captions
from varengine.explain.samples.figures import figure_of, overlay_of
from varengine.explain.samples.sampler import Sampler
from varengine.expressions.lower import fixed_members
from varengine.expressions.registry import Phase
from varengine.game.access import fields_of, game_of, players_in_check, removed_by, slots_of, world_of
from varengine.game.board import Board, Variant
from varengine.game.move import Move
from varengine.game.outcome import outcome_in_words
from varengine.notation.words import read_value
from varengine.render.colours import INK, PAPER
from varengine.render.svg import Figure, Panel, draw_figure, draw_sheet
from varengine.render.svg_signs import Arrow, Overlay

MAX_CAPTION_LENGTH = 1000
_ZONE_COLOURS = ("#7a1fd6", "#008a8a")  # for all sides, or for the white and the black one


class Diagram(NamedTuple):
    svg: str  # a whole document, which does not repeat the caption
    caption: str  # whole sentences for players, as plain text


class Extras(NamedTuple):
    """What a user adds to a diagram."""

    flip: bool = False
    arrows: Sequence[str] = ()  # such as `e2e4`; one cell alone gets a ring
    caption: str | None = None  # in place of the usual one

    @property
    def quarters(self) -> int:
        return 2 if self.flip else 0

    def caption_or(self, usual: str) -> str:
        if self.caption and len(self.caption) > MAX_CAPTION_LENGTH:
            raise Error(f"the caption is longer than the limit of {MAX_CAPTION_LENGTH:,} characters")
        return usual if self.caption is None else self.caption


_NO_EXTRAS = Extras()


def _cell(variant: Variant, name: str) -> int:
    if not (cell := read_value(world_of(variant), "cell", name.strip())):
        raise Error(f"the board of {variant.name} has no cell `{name[:40]}`")
    return cell


def _arrow_cells(variant: Variant, arrow: str) -> list[int]:
    parts = re.split(r"(?<=[0-9'])[- ]*(?=[^0-9' -])", arrow.strip())
    try:
        cells = [_cell(variant, part) for part in parts]
    except Error as error:
        raise Error(f"the arrow `{arrow[:40]}` cannot be drawn: {error}; write its cells, as in e2e4") from None
    return [cell for cell, before in zip(cells, [0, *cells], strict=False) if cell != before]


def _with_arrows(variant: Variant, figure: Figure, extras: Extras) -> Figure:
    panel, paths = figure.panels[0], [_arrow_cells(variant, arrow) for arrow in extras.arrows]
    signs = {**panel.overlay.signs, **{path[0]: "marked" for path in paths if len(path) == 1}}
    panel = panel._replace(overlay=Overlay(signs, [*panel.overlay.arrows, *map(Arrow, paths)]))
    focus = set(figure.focus).union(*paths) if figure.focus else ()
    return figure._replace(panels=[panel, *figure.panels[1:]], focus=focus)


def _removed(board: Board, move: Move) -> Sequence[int]:
    try:
        return removed_by(board, move)
    except LimitError:  # the move is legal, and can be drawn, though it cannot be played
        return fields_of(move).victims


def position_diagram(board: Board, origin: str | None = None, extras: Extras = _NO_EXTRAS) -> str:
    """With `origin`, it shows the legal moves of the piece on that cell."""
    variant, overlay = board.variant, Overlay()
    world, position = world_of(variant), slots_of(board)
    caption = outcome_in_words(outcome) if (outcome := board.outcome()) else f"{spaced(board.turn)} to move"
    if origin is not None:
        cell = _cell(variant, origin)
        if not position[cell] & KIND:
            raise Error(f"there is no piece on {origin}")
        moves = [move for move in board.legal_moves if fields_of(move).origin == cell]
        overlay, kind = overlay_of(moves, partial(_removed, board)), world.kind(position[cell])
        noun = "move" if len(moves) == 1 else "moves"
        if moves or world.may_move(position[world.turn], position[cell]):
            caption += f"; the {kind.words} on {origin} has {len(moves) or 'no'} legal {noun}"
        else:
            caption += f"; it is not the turn of the {kind.words} on {origin}"
    last = [cell for move in board.move_stack[-1:] for cell in (fields_of(move).origin, fields_of(move).aim)]
    figure = Figure([Panel(position, overlay, last, players_in_check(board))], extras.caption_or(caption))
    title = f"{variant.name}: {board.fen()}"
    return draw_figure(world, _with_arrows(variant, figure, extras), title=title, quarters=extras.quarters)


def _kind(variant: Variant, piece: str) -> int:
    world = world_of(variant)
    if not (kind := world.kind_named.get(canonical(piece)) or read_value(world, "kind", piece)):
        suggestion = did_you_mean(piece, world.kind_named, list_up_to=99)
        raise Error(f"{variant.name} has no piece `{piece[:40]}`; {suggestion}")
    return kind


def _power_figures(variant: Variant, kind: int, origin: int = 0) -> list[Figure]:
    sampler = Sampler(variant, kind)
    samples = sampler.samples(origin)
    pairs = zip(samples, captions(sampler, samples), strict=True)
    return [figure_of(sampler, sample)._replace(caption=caption) for sample, caption in pairs]


def power_diagrams(variant: Variant, kind: str) -> list[Diagram]:
    """A diagram for each power of a kind, given by name or letter. Raises `LimitError` if its rules are too costly."""
    return [
        Diagram(draw_figure(world_of(variant), figure._replace(caption=""), title=figure.caption), figure.caption)
        for figure in _power_figures(variant, _kind(variant, kind))
    ]


def piece_diagram(
    variant: Variant, piece: str, origin: str | None = None, name: str = "", extras: Extras = _NO_EXTRAS
) -> str:
    """All of `power_diagrams` in one picture, with their captions. Its plain moves are from `origin`, if given."""
    world, kind = world_of(variant), _kind(variant, piece)
    title = extras.caption_or(f"The {name.replace('-', ' ') or world.kinds[kind].words} in {variant.name}")
    figures = _power_figures(variant, kind, _cell(variant, origin) if origin is not None else 0)
    figures[:1] = [_with_arrows(variant, figure, extras) for figure in figures[:1]]
    return draw_sheet(world, figures, title=title, quarters=extras.quarters)


def _zone_cells(variant: Variant, zone: str) -> BySide:
    if used := game_of(variant).zones.get(canonical(zone)):
        return used
    context = context_of(variant)
    declared = context.vocabulary.zones
    if canonical(zone) not in declared:
        suggestion = did_you_mean(zone, declared, list_up_to=99) if declared else "it has none at all"
        raise Error(f"{variant.name} has no zone `{zone[:40]}`; {suggestion}")
    return fixed_members(context.scope(Phase.FIXED), declared[canonical(zone)], "cell")


def _drawn_zones(world: World, name: str, cells: BySide) -> list[DrawnZone]:
    """One for each player, unless they all have the same cells."""
    if len({cells[side] for side in world.players}) == 1:
        colours_in_look = (zone.colour for zone in world.look.zones if spaced(zone.name) == name)
        return [DrawnZone(name, (cells[0],), next(colours_in_look, _ZONE_COLOURS[0]))]
    own = {PAPER: _ZONE_COLOURS[0], INK: _ZONE_COLOURS[1]}
    colours = [own.get(colour, colour) for colour in world.look.side_colours]
    return [DrawnZone(f"{world.sides[side].name}'s {name}", (cells[side],), colours[side]) for side in world.players]


def zone_diagram(variant: Variant, zone: str, extras: Extras = _NO_EXTRAS) -> str:
    """The empty board, with one zone marked and no other."""
    world, name = world_of(variant), spaced(canonical(zone))
    zones = _drawn_zones(world, name, _zone_cells(variant, zone))
    cells = world.grid.count + 1
    position = (*world.blank[:cells], *[0] * (len(world.blank) - cells))
    marked = replace(world, look=world.look._replace(zones=tuple(zones)), states={})
    figure = _with_arrows(variant, Figure([Panel(position)], extras.caption_or("")), extras)
    return draw_figure(marked, figure, title=f'The zone "{name}" in {variant.name}', quarters=extras.quarters)
