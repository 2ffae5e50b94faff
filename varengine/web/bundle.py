"""All that the page needs to play one game, as JSON."""

import re

from varengine.explain.rulebook import rulebook
from varengine.game.board import Board
from varengine.pgn.tree import Game
from varengine.web.engine import engine_of
from varengine.web.labels import labels_of
from varengine.web.picture import picture_of


def opening_of(board: Board) -> dict[str, object]:
    """A game so far: its first position, and its moves."""
    root = board.root()
    return {"fen": root.fen(), "position": root._numbers.tolist(), "moves": [move.uci() for move in board.move_stack]}


def bundle_of(board: Board) -> dict[str, object]:
    variant = board.variant
    about = variant._definition.game.about
    return {
        "name": variant.name,
        "about": " ".join(about.text.split()) if about else "",
        "opening": opening_of(board),
        "tags": re.findall(r"^\[(?!Result ).*", str(Game(board.root())), re.MULTILINE),
        "engine": engine_of(variant),
        "labels": labels_of(variant),
        "picture": picture_of(variant),
        "rules": {
            heading: [{"name": entry.name, "letter": entry.letter, "sentences": entry.sentences} for entry in entries]
            for heading, entries in rulebook(variant).items()
            if entries
        },
    }
