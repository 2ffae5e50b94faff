"""The built-in names, attributes and functions, by subject."""

from varengine.expressions.library import (
    board,
    directions,
    game,
    homes,
    moves,
    past,
    pieces,
    questions,
    sets,
    spreading,
)

__all__ = ["board", "directions", "game", "homes", "moves", "past", "pieces", "questions", "sets", "spreading"]
