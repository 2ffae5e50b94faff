"""Files as people save and type them: each gives the same game, or one message that names the cause."""

from pathlib import Path

import pytest
from support import ucis

import varengine

pytestmark = pytest.mark.medium

FEN = "k3/1p2/4/1N1K"
PLAIN = f"""\
name: Café
board: 4x4
setup: {FEN}
pieces:
  king: king
  pawn: pawn
  long_leaper:
    letter: N
    moves:
      - {{slide: any, capture: leap}}
      - leap: [1, 2]
rules:
  short:
    pieces: long_leaper
    require: length < 3 or not mover.long_leaper
"""
DIAGRAM = "|\n  k . . .\n  . p . .\n  . . . .\n  . N . K"
FRAMED = """|2
    +---------+
  4 | ♚ · · · |
  3 | · ♟ · · |
  2 | · · · · |
  1 | · ♘ · ♔ |
    +---------+
      a b c d"""


def edited(old, new):
    assert old in PLAIN
    return PLAIN.replace(old, new)


SAME = {
    "BOM": PLAIN.encode("utf-8-sig"),
    "CRLF": edited("\n", "\r\n"),
    "CR": edited("\n", "\r"),
    "CRLF in a diagram": edited(FEN, DIAGRAM).replace("\n", "\r\n"),
    "UTF-16": edited("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "document marks": f"%YAML 1.1\n---\n{PLAIN}...\n",
    "trailing spaces": edited("\n", "  \n\n"),
    "anchors": edited("  long_leaper:", "  &it long_leaper:").replace("pieces: long_leaper", "pieces: *it"),
    "merge": edited("{slide: any, ", "{<<: {slide: any}, "),
    "capitals": PLAIN.upper().replace(FEN.upper(), FEN),
    "title case": PLAIN.title().replace(FEN.title(), FEN),
    "spaces": edited("long_leaper", "long leaper"),
    "hyphens": edited("long_leaper", "long-leaper"),
    "mixed": edited("  long_leaper:", "  Long Leaper:").replace("mover.long_leaper", "mover.long-leaper"),
    "whole FEN": edited(FEN, f"{FEN} w - - 0 1"),
    "FEN on the next line": edited(FEN, f"|\n  {FEN}"),
    "diagram": edited(FEN, DIAGRAM),
    "tight diagram": edited(FEN, "|\n  k...\n  .p..\n  ....\n  .N.K"),
    "framed diagram": edited(FEN, FRAMED),
    "words": edited(FEN, "Kd1 Nb1 ka4 pb3"),
    "words with commas": edited(FEN, "Kd1, Nb1, ka4, pb3"),
    "words on two lines": edited(FEN, "|\n  Kd1 Nb1\n  ka4 pb3"),
    "list": edited(FEN, "[Kd1, Nb1, ka4, pb3]"),
    "list by side": edited(FEN, "{white: Kd1 Nb1, black: [Ka4, b3]}"),
    "cells by kind": edited(FEN, "{White: {king: d1, long leaper: [b1]}, Black: {K: a4, pawn: b3}}"),
    "1:2": edited("[1, 2]", "1:2"),
    "(1,2)": edited("[1, 2]", "(1,2)"),
    "[(1,2)]": edited("[1, 2]", "[(1,2)]"),
    "{leap: 1,2}": edited("leap: [1, 2]", "{leap: 1,2}"),
    "leading zeros": edited("[1, 2]", "[01, 02]").replace("any,", "any, range: 010,").replace("4x4", "04x04"),
    "words that look like truths": edited("letter: N", "letter: N\n    tags: [N, NO, ON]"),
}
REFUSED = {
    "equals sign": (PLAIN + "check = false\n", "equals-sign", 16, "`check: false`"),
    "rights without castling": (edited(FEN, f"{FEN} w KQkq - 0 1"), "bad-setup", 3, "castl"),
    "wrong bracket": (edited("[1, 2]", "[1, 2}"), "mismatched-bracket", 11, "`[1, 2]`"),
    "a key twice": (edited("  pawn: pawn", "  king: pawn"), "duplicate-key", 6, "game.yaml:5:3"),
    "tight colon": (edited("any,", "any, range:2,"), "missing-space", 10, "`range: 2`"),
    "1_0": (edited("[1, 2]", "[1, 2]\n    values: {worth: 1_0}"), "wrong-type", 12, "whole number"),
    "0b1": (PLAIN + "format: 0b1", "wrong-type", 16, "whole number"),
    "1e3": (PLAIN + "format: 1e3", "wrong-type", 16, "`1e3`"),
    "star": (PLAIN + "about: *8", "unknown-alias", 16, "quote"),
    "ampersand": (edited("letter: N", "letter: &N"), "needs-quotes", 8, "empty"),
    "bang": (edited("letter: N", "letter: !"), "yaml-tag", 8, "quote"),
    "tilde": (edited("letter: N", "letter: ~"), "empty-value", 8, "quote"),
    "hash": (PLAIN + "about: #2", "needs-quotes", 16, "empty"),
    "at": (PLAIN + "about: @e4", "needs-quotes", 16, "quote"),
    "bang and letter": (PLAIN + "about: !Q", "yaml-tag", 16, "quote"),
    "dash": (PLAIN + "about: -\n", "needs-quotes", 16, "quote"),
    "bent rider": (edited("leap: [1, 2]", "betza: [F?R]"), "needs-quotes", 11, '"[F?R]"'),
    "diagram without a bar": (edited(FEN, DIAGRAM[1:]), "diagram-joined", 4, "setup: |"),
    "first row indented most": (edited(FEN, DIAGRAM.replace("k", "  k")), "diagram-indent", 5, "first row"),
    "tab": (edited("  pawn:", "\tpawn:"), "tab", 6, "tab"),
    "curly quotes": (edited("letter: N", "letter: “N”"), "curly-quotes", 8, "U+201C"),
    "no-break space": (edited("board: ", "board:\xa0"), "odd-space", 2, "U+00A0"),
    "no-break space on the first line": (edited("name: Café", "name:\xa0Café\n# note"), "odd-space", 1, "U+00A0"),
    "Markdown fence": (f"```yaml\n{PLAIN}```", "yaml-syntax", 1, "Markdown"),
    "full-width letters": (edited("pawn: pawn", "pawn: ｐａｗｎ"), "unknown-piece", 6, "did you mean `pawn`?"),
    "UTF-16 without a BOM": (PLAIN.encode("utf-16-le"), "bad-encoding", 1, "UTF-8"),
    "Windows-1252": (PLAIN.encode("cp1252"), "bad-encoding", 1, "UTF-8"),
    "empty": ("", "empty-file", 1, "empty"),
    "two documents": (f"{PLAIN}---\n{PLAIN}", "several-documents", 16, "one YAML document"),
    "date": (PLAIN + "date: 2002-13-01", "unknown-key", 16, "`date`"),
    "a list in itself": (PLAIN + "tags: &x [*x]", "alias-cycle", 16, "itself"),
}


def behaviour(variant):
    board = variant.board()
    return board.fen(), ucis(board), board.perft(3)


@pytest.mark.parametrize("form", SAME)
def test_the_same_game(folder, form):
    data = SAME[form]
    Path("game.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert behaviour(varengine.load("game.yaml", engine="interpreter")) == behaviour(
        varengine.loads(PLAIN, engine="interpreter")
    )


@pytest.mark.parametrize("form", REFUSED)
def test_one_message_names_the_cause(check, form):
    text, code, line, words = REFUSED[form]
    (found,) = check(text)
    assert (found.code, found.span.line) == (code, line)
    assert words in str(found)


def test_columns_are_right_after_a_bom_and_crlf(check):
    (found,) = check(edited("name", "nmae").replace("\n", "\r\n").encode("utf-8-sig"))
    assert str(found.span) == "game.yaml:1:1"
    (found,) = check(edited("length", "lenght").replace("\n", "\r\n").encode("utf-8-sig"))
    assert str(found.span) == "game.yaml:15:14"


@pytest.mark.parametrize("text", ["1.10", "00", "1e3", "NO", "2002-13-01", "=", "1:2"])
def test_text_stays_text(text):
    assert varengine.loads(edited("Café", text), engine="interpreter").name == text


def test_a_fen_row_of_one_number_and_the_letter_y():
    variant = varengine.loads("board: 8x1\nsetup: 8\npieces: {a: {letter: Y, like: rook}}", engine="interpreter")
    assert len(variant.board("Y7").legal_moves) == 7


@pytest.mark.parametrize("rule", ["prefer: captures", "after: {if: captures, do: 'remove(around(to))'}"])
def test_rules_go_with_drops(check, rule):
    drops = "rules: {drops: {pieces: not royal, give: {drop: true}, after: hand(victims)}}"
    game = f"{PLAIN}  other: {{{rule}}}\nwith: hands\ntests: {{fen: 'k3/4/4/3K[N]', includes: N@c1}}"
    assert check(game, hands=drops) == []


BETZA = {
    "N": "{leap: [1, 2]}",
    "CC": "{slide: [1, 3]}",
    "BN": "[{slide: diagonal}, {leap: [1, 2]}]",
    "R2": "{slide: orthogonal, range: 2}",
    "fmWfcF": "[{step: forward, only: move}, {step: forward diagonal, only: capture}]",
    "ffN": "{step: [[1, 2], [-1, 2]]}",
    "sWbR": "[{step: sideways}, {slide: backward}]",
    "mRcpR": "{like: pao}",
    "gQ": "{like: grasshopper}",
    "nN": "{like: mao}",
    "nA": "{leap: [2, 2], clear: 'between(from, to)'}",
    "WimD": "[{step: orthogonal}, {leap: [0, 2], only: move, from: d3}]",
    "[F-R]": "{path: [{step: diagonal, stop: false}, {slide: orthogonal}]}",
    "'[F?R]'": "{path: [{step: diagonal}, {slide: orthogonal}]}",
}


@pytest.mark.parametrize("betza", BETZA)
def test_betza_is_the_piece_written_out(betza):
    game = "board: 7x7\nsetup: 3s3/7/1s1x1S1/2sS3/1s1X1s1/7/7\npieces:\n  s: {moves: []}\n  x:\n    "
    short, long = (
        varengine.loads(game + entry, engine="interpreter").board()
        for entry in (f"betza: {betza}", f"moves: {BETZA[betza]}")
    )
    assert len(short.legal_moves) > 0
    assert {str(move): count for move, count in short.divide(3).items()} == {
        str(move): count for move, count in long.divide(3).items()
    }
