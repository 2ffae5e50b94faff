"""`why` names the right cells when castling is refused, on each edge of a four-player board."""

import json

import pytest
from click.testing import CliRunner

from varengine.cli import main

# In each position, a rook attacks the cell next to the king, on the way to its partner.
# Blue's king is on a7 with a rook on a4 or a11, and Green's is on n8 with a rook on n4 or n11.
ATTACKED = [
    ("3^K10/14/14/r13/14/14/4R9/k12^k/14/14/14/14/14/7K6 b q", "a7a9", "a8", "e8"),
    ("3^K10/14/14/14/14/14/14/k12^k/4R9/14/r13/14/14/7K6 b k", "a7a5", "a6", "e6"),
    ("3^K10/14/14/14/14/14/14/k12^k/4R9/14/r13/14/14/7K6 b k", "O-O", "a6", "e6"),
    ("3^K10/14/14/13^r/14/9R4/13^k/k13/14/14/14/14/14/7K6 g ^k", "n8n10", "n9", "j9"),
    ("3^K10/14/14/14/14/14/13^k/k8R4/14/14/13^r/14/14/7K6 g ^q", "n8n6", "n7", "j7"),
    ("3^K10/14/14/14/14/14/13^k/k13/14/8r5/14/14/14/7K2R3 r K", "h1j1", "i1", "i5"),
    ("3^R2^K7/14/14/14/5r8/14/13^k/k13/14/14/14/14/14/7K6 y ^K", "g14e14", "f14", "f10"),
]


def only_cause(fen, move):
    arguments = ["why", "four-player", move, "--fen", fen, "--engine", "interpreter", "--json"]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    (cause,) = json.loads(result.stdout)["causes"]
    return cause


@pytest.mark.parametrize(("fen", "move", "crossed", "attacker"), ATTACKED)
def test_the_attacked_cell_lies_between_the_king_and_its_partner(fen, move, crossed, attacker):
    cause = only_cause(fen, move)
    assert cause["code"] == "through-check"
    assert cause["text"].endswith(f"may not castle across {crossed}, which is attacked by the rook on {attacker}.")


def test_only_a_piece_between_the_king_and_its_partner_blocks():
    cause = only_cause("3^K10/14/14/r13/n13/14/14/kb11^k/14/14/14/14/14/7K6 b q", "a7a9")
    assert (cause["code"], cause["text"]) == ("blocked", "Castling is blocked by the knight on a10.")
