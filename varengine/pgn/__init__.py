"""Game records in PGN. Every move is checked, in variations too.

>>> game = read_game('[Variant "Rococo"] 1. e3e4 {a step} e8e7 (1... d8d7) *')
>>> [move.uci() for move in game.mainline_moves()]
['e3e4', 'e8e7']
"""

from varengine.diagnostics import PgnWarning
from varengine.pgn.reading import iter_games, read_game, read_games
from varengine.pgn.tree import ChildNode, Game, GameNode

__all__ = ["ChildNode", "Game", "GameNode", "PgnWarning", "iter_games", "read_game", "read_games"]
