"""How many pieces one move can take."""

from varengine.core.descriptions import MoveDescription
from varengine.core.game import CompiledGame


def max_victims(game: CompiledGame, move: MoveDescription) -> int:
    """For a move that is no chain."""
    count = sum(capture.max_victims for capture in move.captures if not capture.on_target)
    if any(capture.on_target for capture in move.captures):
        # A piece cannot both land on a victim and take one en passant, unless effects fill the cells passed.
        excludes_en_passant = game.facts.en_passant_cells_empty and any(each.en_passant for each in move.captures)
        count += 0 if excludes_en_passant else 1
    return count if move.max_jumped is None else min(count, move.max_jumped)
