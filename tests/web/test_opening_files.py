"""Both forms of the page read notation, FENs and files, with no help from a server."""

import pytest
from support import played
from web.person import expect
from web.records import lines_in

import varengine

pytestmark = pytest.mark.medium

slow = pytest.mark.slow
CHESS = varengine.load("chess")
BLACK_FIRST = "4k3/8/8/8/1p6/8/8/1N2KN2 b - - 0 1"
DROP = """([type, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  const event = new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
  document.getElementById("board").dispatchEvent(event);
  return event.defaultPrevented;
}"""


def open_file(person, name, data):
    person.tab("Record")
    with person.page.expect_file_chooser() as chooser:
        person.push("Open a file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def drop(person, *files):
    assert person.page.evaluate(DROP, ["drop", files])
    person.wait()


def test_an_export_reads_a_fen_algebraic_notation_and_a_file(sit):
    person = sit("exported", CHESS.board())
    person.tab("Record")
    person.page.fill("#fen", BLACK_FIRST)
    person.push("Set up this position")
    person.enter("b3 Nbd2 b3-b2")
    person.reload()
    assert person.page.input_value("#fen") == "4k3/8/8/8/8/8/1p1N4/4KN2 w - - 0 3"
    assert person.page.input_value("#pgn").endswith("\n\n1... b3 2. Nbd2 b2 *\n\n")
    open_file(person, "réti.pgn", '[White "Réti"]\r\n\r\n1. Nf3 {Très bien} d5 *\r\n'.encode("latin-1"))
    person.sees("#players", "Réti")
    person.sees_moves(["Nf3", "d5"])
    person.sees("#moves", "Très bien")


@slow
def test_a_faulty_move_or_fen_is_explained(sit, form):
    person = sit(form, board := CHESS.board(BLACK_FIRST.replace(" b ", " w ")))
    for text, cause in {"Nd2": "it could be Nbd2, Nfd2", "knight": "it names no cell"}.items():
        person.page.fill("#typed", text)
        person.page.press("#typed", "Enter")
        person.sees("#message", cause)
    person.tab("Record")
    person.page.fill("#fen", "4k3/4R3/8/8/8/8/8/4K3 w")
    person.push("Set up this position")
    person.sees("#message", "black is in check, but it is not black's turn")
    person.sees_position(board)


@slow
def test_dropped_files(sit, form):
    person = sit(form, played(CHESS.board(), "a3"))
    assert person.page.evaluate(DROP, ["dragover", [["a.pgn", ""]]])
    expect(person.page.locator("body.dropping")).to_be_attached()
    drop(person, ("two.pgn", "\ufeff1. e4 e5 1/2-1/2\n\n1. d4 (1. c4) *"))
    expect(person.page.locator("body.dropping")).not_to_be_attached()
    assert lines_in(person.saved()) == [{"e2e4 e7e5"}, {"d2d4", "c2c4"}]
    drop(person, ("position.txt", f"\n{BLACK_FIRST}\n"))
    person.sees_position(CHESS.board(BLACK_FIRST))
    drop(person, ("suite.epd", '7k/8/8/8/8/8/8/KR6 w - - bm Rb7;\r\n7k/8/8/8/8/8/8/KQ6 w - - id "2";\r\n'))
    person.sees("#message", "Its 2 games")
    person.sees_position(shown := CHESS.board("7k/8/8/8/8/8/8/KR6 w"))

    games = person.page.inner_text("#game-count")
    faulty = [
        ("slip.pgn", "1. d4 *\n\n1. e4 e5 2. Ke3 *", "slip.pgn:3:13: move 2: Ke3 is not a legal move"),
        ("other.pgn", '[Variant "Atomic"] *', "this record is of Atomic, but the board plays Chess"),
        ("short.fen", f"{BLACK_FIRST}\n8/8", "short.fen:2:1: the board field has 2 rows"),
        ("empty.fen", "", "no game in the record"),
        ("image.png", "\x89PNG\r\n\x1a\n\0\0", "image.png:3:1: a zero byte"),
    ]
    for name, text, cause in faulty:
        drop(person, (name, text))
        person.sees("#message", cause)
    drop(person, ("a.pgn", "1. e4"), ("b.pgn", "1. d4"))
    person.sees("#message", "one file at a time")
    person.sees_position(shown)
    assert person.page.inner_text("#game-count") == games


@slow
def test_a_file_past_a_limit_is_refused(sit):
    person = sit("exported", CHESS.board())
    too_much = {
        "larger than the limit of 10,000,000 bytes": b" " * 10_000_001,
        "more than 20,000 moves": b"Nf3 Nf6 Ng1 Ng8 " * 600_000,
        "more than 2,000 games": b"* " * 4_000_000,
        "nested more than 100 deep": b"1. e4 " + b"(" * 9_000_000,
        "more than 2,000 positions": f"{BLACK_FIRST}\n".encode() * 2001,
        "this comment is never closed": b"1. e4 {" + "é€".encode() * 1_900_000,
    }
    for cause, data in too_much.items():
        open_file(person, "big", data)
        person.sees("#message", cause)
    person.sees_moves([])
