import json
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from support import GAMES, RULES

import varengine
from varengine.cli import main
from varengine.definition.stack import argument
from varengine.explain.phrases import describe_move
from varengine.explain.rulebook import rulebook
from varengine.primitives.base import Travel
from varengine.syntax.sections import key, required
from varengine.syntax.shapes import Number


def shown(*arguments):
    result = CliRunner().invoke(main, ["show", *arguments, "--engine", "interpreter"])
    assert result.exit_code == 0, result.output
    return result.output


def test_rococo_in_words():
    text = " ".join(shown("rococo").split())
    for words in (
        "2 . M N B Q K B N R .",
        "long leaper (N)",
        "slides in any direction, and takes what it jumps over",
        "It freezes enemies one step away in any direction",
        "It takes each kind of piece in the way that that kind takes",
        "only while it is frozen",
        "a position stand 3 times: the game is drawn",
    ):
        assert words in text


def test_json_has_each_piece_with_its_place():
    pieces = {piece["name"]: piece for piece in json.loads(shown("chess", "--json"))["pieces"]}
    assert "On moving to last rank it promotes to queen, rook, bishop or knight." in pieces["pawn"]["text"]
    assert pieces["king"]["letter"] == "K"
    assert pieces["king"]["file"].endswith("chess.yaml")


def test_shorthand_is_written_out():
    variant = varengine.loads("extends: chess\npieces: {queen: {moves: {betza: mR2cN}}}", engine="interpreter")
    text = " ".join(next(entry for entry in rulebook(variant)["pieces"] if entry.name == "queen").sentences)
    assert "up to 2 steps at a time, without capturing" in text
    assert "by (1, 2) in any direction, but only to capture" in text


def test_a_new_primitive_is_told_by_its_help():
    @dataclass(kw_only=True, eq=False)
    class Burrow(Travel):
        word, help = "burrow", "Digs under the board."
        burrow: int = required(Number(), "How far.", "2")
        depth: int = key(Number(), 1, "How deep it digs.", "3")

    words = describe_move(Burrow(span=argument("").span, burrow=2, depth=3))
    assert words.startswith("moves by `burrow` 2 (digs under the board), with `depth` 3 (How deep it digs)")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [*([game] for game in GAMES), *(["chess", "--with", rule] for rule in RULES)])
def test_all_that_ships_reads_as_words(arguments):
    text = shown(*arguments)
    assert "Pieces" in text
    assert not any(debris in text for debris in ("Span(", " object at ", "None", "{}"))
