"""Turns moves and samples into figures: what to mark, and which part of the board to show."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from varengine.core.layout import KIND
from varengine.core.world import SPENT
from varengine.explain.samples.reach import Freezing, Reach
from varengine.explain.samples.sample_board import SampleBoard
from varengine.explain.samples.sampler import Example, Sample, Sampler
from varengine.explain.samples.trials import Position, with_pieces
from varengine.game.access import fields_of
from varengine.game.move import Move
from varengine.render.svg import Figure, Panel
from varengine.render.svg_signs import Arrow, Overlay


def overlay_of(moves: Iterable[Move], removed_by: Callable[[Move], Sequence[int]]) -> Overlay:
    """Signs for some moves of one position. `removed_by` gives the cells of the pieces that a move removes."""
    signs, arrows = {}, []
    removals = [(fields_of(move), removed_by(move)) for move in moves]
    for fields, removed in sorted(removals, key=lambda pair: bool(pair[1])):
        if fields.target != fields.origin and not removed:
            signs[fields.target] = "move"
        signs |= dict.fromkeys(removed, "victim")
        if removed or fields.partner:
            style = "aim" if fields.aim != fields.target else "move"
            arrows.append(Arrow((fields.origin or fields.aim, *fields.stops, fields.aim), style))
        if fields.style in ("push", "pull"):
            arrows.append(Arrow((fields.partner, fields.partner_target)))
    return Overlay(signs, list(dict.fromkeys(arrows)))


def _shown(
    board: SampleBoard, position: Position, bystanders: Collection[int], state: Position | None = None
) -> Position:
    """Without bystanders and hands. `state` has the state to draw, which is left out if it is as at the start."""
    world, start, state = board.world, board.start, state or position
    slots = dict.fromkeys([*bystanders, *range(world.turn, len(position))], 0)
    for variable in world.states.values():
        if variable.per != "piece":
            first, end = variable.slot(0), variable.slot(variable.holders)
            is_built_in = variable.hidden or (world.has_turn_budget and variable.name == SPENT)
            source = world.blank if is_built_in or state[first:end] == start[first:end] else state
            slots |= {slot: source[slot] for slot in range(first, end)}
    return with_pieces(position, slots)


def _reach_figure(board: SampleBoard, reach: Reach) -> Figure:
    signs = dict.fromkeys(reach.blocked, "blocked") | dict.fromkeys(reach.moves, "move")
    signs |= {cell: "both" if cell in reach.moves else "take" for cell in reach.captures}
    panel = Panel(_shown(board, reach.position, reach.bystanders), Overlay(signs), last=[reach.origin])
    return Figure([panel], focus={reach.origin, reach.blocker, *signs} - {0} if reach.origin else ())


def _freezing_figure(board: SampleBoard, freezing: Freezing) -> Figure:
    signs = {cell: "frozen" if freezing.position[cell] else "freezes" for cell in freezing.cells}
    panel = Panel(_shown(board, freezing.position, freezing.bystanders), Overlay(signs), last=[freezing.origin])
    return Figure([panel], focus={freezing.origin, *signs})


def _path(sampler: Sampler, move: Move) -> list[int]:
    """The cells that an arrow goes through. A line that crosses the board's edge is not followed."""
    fields = fields_of(move)
    cells = [fields.origin, *fields.stops, *sampler.features.passed_cells(fields), fields.aim]
    if fields.stops or all(0 < sampler.board.distance(a, b) <= 2 for a, b in pairwise(cells)):
        return cells
    return [fields.origin, fields.aim]


def _other_targets(sampler: Sampler, example: Example) -> list[int]:
    """Where else the same quiet move could end, which tells a short hop from a long one."""
    own = fields_of(example.move)
    if example.feature.sort not in ("moves", "borrows") or example.changes:
        return []
    return [
        fields.target
        for fields in map(fields_of, sampler.trials.moves(example.position, sampler.board.kind))
        if (fields.move_type, fields.origin) == (own.move_type, own.origin)
        and fields.target != own.target
        and not fields.victims
    ]


def _example_figure(sampler: Sampler, example: Example) -> Figure:
    board, fields = sampler.board, fields_of(example.move)
    is_threat = sampler.features.is_threat(example.position, fields)
    changes = () if is_threat else example.changes
    signs = dict.fromkeys(example.area, "area") | dict.fromkeys(_other_targets(sampler, example), "move")
    signs |= {change.cell: "victim" for change in changes if change.sort == "removes" and example.position[change.cell]}
    signs |= dict.fromkeys(() if is_threat else fields.victims, "victim")
    if fields.origin and any(change.sort == "mover is removed" for change in changes):
        signs[fields.origin] = "victim"
    if sampler.is_frozen(example):
        signs[fields.origin] = "frozen"
    if not fields.origin:
        signs[fields.target] = "marked"
    arrows = [Arrow(_path(sampler, example.move), "aim" if is_threat or fields.aim != fields.target else "move")]
    arrows = arrows if fields.origin else []
    if fields.partner and not fields.castles:
        arrows.append(Arrow((fields.partner, fields.partner_target)))
    # In a turn of several moves, the one before need not be the one that opened the way to en passant.
    if (previous := example.previous) and sampler.features.is_en_passant(fields):
        if fields_of(previous).target in fields.victims:
            arrows.append(Arrow(_path(sampler, previous), "earlier"))
    before = _shown(board, example.position, example.bystanders)
    if corners := sampler.features.rectangle(before, fields):
        arrows.insert(0, Arrow(corners, "outline"))
    if not fields.origin:
        before = board.in_hand(before)
    focus = {*signs, *(cell for arrow in arrows for cell in arrow.cells), *board.occupied(before)}
    focus |= {fields.partner_target if fields.partner else 0, *(change.cell for change in changes)}
    focus.discard(0)
    checked = [board.opponent] if is_threat else []
    panel = Panel(before, Overlay(signs, arrows), last=[fields.origin], checked=checked)
    if is_threat or not (changes or fields.partner or fields.victims or not fields.origin):
        return Figure([panel], focus=focus)
    after = _shown(board, example.after, example.bystanders, state=example.position)
    arrivals = [cell for cell in focus if after[cell] & KIND and (after[cell] ^ before[cell]) & board.shown_bits]
    return Figure([panel._replace(heading="Before"), Panel(after, last=arrivals, heading="After")], focus=focus)


def figure_of(sampler: Sampler, sample: Sample) -> Figure:
    if isinstance(sample, Reach):
        return _reach_figure(sampler.board, sample)
    if isinstance(sample, Freezing):
        return _freezing_figure(sampler.board, sample)
    return _example_figure(sampler, sample)
