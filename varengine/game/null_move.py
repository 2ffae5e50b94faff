"""The null move of annotators, who let a side pass to show a threat. It is no legal move of any position."""

from array import array

from varengine.core.world import World
from varengine.game.editing import with_turn
from varengine.game.move import Move, MoveFields

NULL_MOVE_TEXTS = ("--", "Z0", "0000", "@@@@")


def _null_move() -> Move:
    move = Move.__new__(Move)
    move._fields = MoveFields(b"", 0, "pass", "", 0, 0, 0, 0, 0, (), (), 0, 0, 0, ())
    move._uci, move._details, move.victims = "0000", (), ()
    move.origin = move.target = move.piece = move.promotion = None
    return move


NULL_MOVE = _null_move()


def after_null_move(world: World, position: bytes) -> bytes:
    """For a game in which two players alternate."""
    following = 1 - memoryview(position).cast("i")[world.turn]
    slots = array("i", with_turn(world, position, following))
    slots[world.clock] += 1
    slots[world.move_number] += following == 0
    return slots.tobytes()
