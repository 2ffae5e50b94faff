"""A board in colour, with what a player needs to know beside the pieces."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from varengine.core.layout import KIND
from varengine.game.access import fields_of, history_of, slots_of, world_of
from varengine.game.board import Board
from varengine.game.fields import write_fields
from varengine.notation.placement import piece_letter
from varengine.render.text import lay_out

_GROUNDS = ("#875f00", "#af875f", "#af5f00")
_MOVED, _TAKEN, _CHECKED = "#5f875f", "#af5f5f", "#d70000"
_INKS = ("#ffffff", "#000000", "#00ffff", "#ffff00", "#0000af", "#ffafff", "#afff87", "#5f005f")


def _marks(board: Board) -> dict[int, str]:
    """The colours of the cells that the last move touched, and of the royals of a side in check."""
    world, position = world_of(board.variant), slots_of(board)
    marks: dict[int, str] = {}
    if history_of(board):
        facts = fields_of(history_of(board)[-1].move)
        marks |= dict.fromkeys(facts.victims, _TAKEN)
        marks |= dict.fromkeys((facts.origin, *facts.stops, facts.target, facts.partner, facts.partner_target), _MOVED)
    for cell in world.grid.cells if board.is_check() else ():
        if position[cell] & KIND in world.royal_kinds and world.owner(position[cell]) == position[world.turn]:
            marks[cell] = _CHECKED
    return marks


def picture(board: Board, *, colour: bool) -> Text:
    if not colour:
        return Text(str(board))
    world, position, marks, lines = world_of(board.variant), slots_of(board), _marks(board), []
    for patches in lay_out(world, position, padding=1):
        lines.append(line := Text())
        for text, cell in patches:
            if not cell:
                line.append(text, "dim")
                continue
            ground = marks.get(cell) or _GROUNDS[world.grid.colour(cell)]
            ink = _INKS[world.owner(position[cell])] if position[cell] & KIND else _INKS[1]
            line.append(text if position[cell] else " " * len(text), f"bold {ink} on {ground}")
    return Text("\n").join(lines)


def state_lines(board: Board) -> Iterator[str]:
    """The hands, and the state that the board does not show."""
    world, position = world_of(board.variant), slots_of(board)
    for side in world.players if world.hands else ():
        first = world.hands + side * len(world.kinds)
        held = +Counter({piece_letter(world, world.piece(k, side)): position[first + k] for k in world.kind_numbers})
        listed = " ".join(letter if count == 1 else f"{letter}x{count}" for letter, count in held.items())
        yield f"{world.sides[side].name} holds: {listed or 'nothing'}"
    if fields := list(write_fields(world, position, position)):
        yield "state: " + " ".join(fields)


def legend(board: Board) -> str:
    return ", ".join(f"{kind.letter} {kind.words}" for kind in world_of(board.variant).kinds[1:])
