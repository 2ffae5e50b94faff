"""What a move's effects do to the board, found by comparing the position after it with the bare move."""

from typing import NamedTuple

from varengine.core.layout import KIND, WALL
from varengine.explain.samples.sample_board import SampleBoard
from varengine.explain.samples.trials import Position, with_pieces
from varengine.game.move import MoveFields

# The sorts of change, in the order in which a caption tells of them.
CHANGE_SORTS = (
    "removes",
    "converts",
    "transforms",
    "shifts",
    "returns",
    "adds",
    "blocks",
    "unblocks",
    "promotes",
    "mover changes side",
    "mover changes state",
    "mover shifts",
    "mover is removed",
)


class Change(NamedTuple):
    sort: str
    cell: int  # in the position after the move; for a removal, where the piece was
    source: int = 0  # where a shifted piece has come from


def moved(board: SampleBoard, position: Position, move: MoveFields) -> Position:
    """The position after a move without its effects."""
    lasting = board.world.lasting_bits
    pieces = dict.fromkeys((*move.victims, move.origin, move.partner), 0)
    if move.partner:
        pieces[move.partner_target] = position[move.partner] & lasting
    pieces[move.target] = move.mover & lasting
    pieces.pop(0, None)
    return with_pieces(position, pieces)


def changes_of(board: SampleBoard, position: Position, move: MoveFields, after: Position) -> tuple[Change, ...]:
    world, bare = board.world, moved(board, position, move)
    if after[world.eliminated] != position[world.eliminated]:
        return ()  # A player is out because the position is so bare, which says nothing of the move.
    identity, changes = KIND | world.owners | WALL, []
    differing = [cell for cell in board.grid.cells if bare[cell] != after[cell]]
    left = {cell: bare[cell] & identity for cell in differing if bare[cell] and (bare[cell] ^ after[cell]) & identity}
    arrived = {cell: after[cell] & identity for cell in differing if after[cell] and (cell in left or not bare[cell])}
    if move.target in differing and move.target not in left:
        if (bare[move.target] ^ after[move.target]) & board.shown_bits:
            changes.append(Change("mover changes state", move.target))
    for cell, piece in list(arrived.items()):
        sources = [source for source in left if left[source] == piece != WALL]
        if not sources and cell != move.target and left.get(move.target, 0) & piece & world.owners:
            if piece & KIND == move.promotion and move.target not in arrived:
                sources = [move.target]
                changes.append(Change("promotes", cell))
        if sources:
            source = min(sources, key=lambda source: board.distance(source, cell))
            changes.append(Change("mover shifts" if source == move.target else "shifts", cell, source))
            del left[source], arrived[cell]
    taken = [position[cell] & identity for cell in move.victims]
    for cell, piece in arrived.items():
        if piece == WALL:
            sort = "blocks"
        elif left.get(cell, WALL) != WALL:
            same_owner = left.pop(cell) & piece & world.owners
            if cell == move.target:
                sort = "promotes" if same_owner else "mover changes side"
            else:
                sort = "transforms" if same_owner else "converts"
        elif piece in taken:
            sort = "returns"
        else:
            sort = "converts" if cell in move.victims and not position[cell] & piece & world.owners else "adds"
        changes.append(Change(sort, cell))
    for cell, piece in left.items():
        sort = "mover is removed" if cell == move.target else "removes"
        changes.append(Change("unblocks" if piece == WALL else sort, cell))
    return tuple(sorted(changes, key=lambda change: CHANGE_SORTS.index(change.sort)))
