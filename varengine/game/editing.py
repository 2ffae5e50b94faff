"""Changes a position by hand. Nothing here settles the result, or checks that play could reach it."""

from array import array
from contextlib import suppress

from varengine.core.layout import KIND
from varengine.core.world import SPENT, UNMOVED, World
from varengine.diagnostics import ArgumentError, FenError
from varengine.game.arguments import wrong_type
from varengine.game.history_field import clear_history
from varengine.game.pieces import Piece, symbol_of
from varengine.game.rights import EnPassantField
from varengine.notation.fen import parse_row
from varengine.notation.placement import read_symbol


def content_named(world: World, piece: object) -> int:
    """What a cell holds if it has a piece: its FEN text, anything with a `symbol()`, `*` for a hole, or None."""
    if piece is None:
        return 0
    text = symbol_of(piece)
    if not isinstance(text, str):
        raise wrong_type(piece, f"a piece is its FEN text, such as {world.kinds[1].letter!r}, or a Piece")
    content = _read_content(world, text)
    if isinstance(piece, Piece) and piece.kind != world.kind(content).name:
        raise ArgumentError(f"this game's `{text}` is a {world.kind(content).name}, and not a {piece.kind}")
    return content


def _read_content(world: World, text: str) -> int:
    with suppress(FenError):
        symbols = parse_row(text)
        if len(symbols) == 1 and not symbols[0].count and (symbols[0].letter or world.has_holes):
            return read_symbol(world, symbols[0])
    letters = " ".join(kind.letter for kind in world.kinds[1:])
    raise FenError(f"`{text[:20]}` is not the FEN text of one piece of this game ({letters})")


def with_content(en_passant: EnPassantField, position: bytes, cell: int, content: int) -> bytes:
    """A piece that replaces one like it keeps its rights. As in a FEN, one on its cell of the set-up is unmoved."""
    world, slots = en_passant.world, array("i", position)
    identity, unmoved = KIND | world.owners, world.states.get(UNMOVED)
    if content & KIND and content & identity == slots[cell] & identity:
        content |= slots[cell] & ~world.lasting_bits
    elif content & KIND and content & identity == world.start[cell] & identity and unmoved and unmoved.until_moved:
        content |= unmoved.mask
    if content != slots[cell]:
        open_moves = en_passant.open_moves(slots)
        en_passant.store([move for move in open_moves if cell != move.target and cell not in move.crossed], slots)
    _forget_past(world, slots)
    slots[cell] = content
    return slots.tobytes()


def with_turn(world: World, position: bytes, side: int) -> bytes:
    """Another side's turn ends each right to take en passant, and begins with its whole budget."""
    slots = array("i", position)
    if slots[world.turn] != side:
        slots[world.turn] = side
        for slot in world.en_passant_slots:
            slots[slot] = 0
        for player in world.players if world.has_turn_budget else ():
            slots[world.states[SPENT].slot(player)] = 0
    _forget_past(world, slots)
    return slots.tobytes()


def _forget_past(world: World, slots: "array[int]") -> None:
    """The last move, the start of the turn and the earlier positions."""
    for state in world.states.values():
        if state.hidden and state.per != "piece":
            part = slice(state.place, state.slot(state.holders))
            slots[part] = array("i", world.blank[part])
    for history in world.histories:
        clear_history(history, slots)
