"""A game from the cache has no definition, which is lowered again to explain it. No explanation may differ."""

import pytest
from support import GAMES, random_game

import varengine
from varengine.explain.diagrams import piece_diagram
from varengine.explain.rulebook import rulebook
from varengine.game import building, front_end
from varengine.game.access import world_of


def explanations(variant):
    found = [rulebook(variant), piece_diagram(variant, world_of(variant).kinds[1].name)]
    attempts = ["O-O", "O-O-O"]
    for board in random_game(variant.board(), 1, 4):
        attempts += sorted(move.uci() for move in board.legal_moves)[:2]
        found += [str(varengine.why(board, move)) for move in attempts]
    return found


@pytest.mark.parametrize(
    "game", [game if game == "chess" else pytest.param(game, marks=pytest.mark.slow) for game in GAMES]
)
def test_it_is_explained_like_a_fresh_one(game, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    building._loaded.clear()
    fresh = explanations(varengine.load(game))
    building._loaded.clear()
    front_end._contexts.clear()
    monkeypatch.delattr(front_end, "compile_recipe")
    assert explanations(varengine.load(game)) == fresh
