"""Words for directions mean the same in an expression as under `step`."""

import pytest
from support import ucis

import varengine
from varengine.explain.rulebook import rulebook

BOARDS = {
    "squares": {"board": "5x5", "setup": {"white": "Xc3", "black": "Xa5"}},
    "hexagons": {"board": {"shape": "hexagon", "size": 4}, "setup": {"white": "Xd3", "black": "Xd6"}},
    "cubes": {"board": "3x3x3", "setup": {"white": "XBb2", "black": "XCc3"}},
}


def moves_of(board, move):
    data = BOARDS[board] | {"pieces": {"x": {"letter": "X", "moves": move}}}
    start = varengine.loads(data, engine="interpreter").board()
    for_white = ucis(start)
    start.turn = "black"
    return for_white, ucis(start)


@pytest.mark.parametrize(
    ("board", "phrase"),
    [
        ("squares", "forward diagonal"),
        ("squares", "Diagonally  Backwards"),
        ("squares", "forward_left"),
        ("squares", "horizontal"),
        ("squares", "every forward"),
        ("hexagons", "forward orthogonal"),
        ("cubes", "up triagonal"),
    ],
)
def test_a_phrase_in_an_expression(board, phrase):
    by_key = moves_of(board, {"step": phrase})
    assert by_key[0]
    assert moves_of(board, {"leap": "every", "if": f"to in around(from, {phrase})"}) == by_key


def test_the_vectors_of_a_phrase():
    assert moves_of("squares", {"leap": "every", "if": "heading in forward diagonal"}) == (["c3b4", "c3d4"], ["a5b4"])


def test_players_read_a_phrase_in_words():
    rook = {"require": "not any(p in enemy for p in around(to, forward diagonal))"}
    entries = rulebook(varengine.loads({"extends": "chess", "pieces": {"rook": rook}}, engine="interpreter"))["pieces"]
    sentences = next(entry.sentences for entry in entries if entry.name == "rook")
    assert "a cell one step diagonally forward from where the move ends holds an enemy" in sentences[-1]


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ("forward backward", "no direction is `forward backward`"),
        ("forward up", r"has no direction `up`\n.*\n.* \^\^ "),
    ],
)
def test_a_wrong_phrase(phrase, message):
    with pytest.raises(varengine.VariantError, match=message):
        moves_of("squares", {"step": "any", "if": f"heading in {phrase}"})
