"""Positions are set up on the page. Each expected FEN is written out from the steps."""

import pytest
from support import played
from web.person import expect

import varengine

slow = pytest.mark.slow
CHESS = varengine.load("chess")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


def tool(person, name):
    return person.page.get_by_role("radio", name=name, exact=True)


def put(person, name, *cells):
    tool(person, name).check()
    for cell in cells:
        person.cell(cell).scroll_into_view_if_needed()
        person.click(cell)


def sees_fen(person, fen):
    expect(person.page.locator("#editor-fen")).to_have_value(fen)


def finish(person, variant, fen):
    person.push("Play from here")
    expect(person.page.locator("#editor")).to_be_hidden()
    expect(person.page.locator("#fen")).to_have_value(fen)
    person.sees_position(variant.board(fen))


@pytest.mark.slow
def test_a_position_is_set_up_and_an_impossible_one_is_explained(sit):
    person = sit("exported", CHESS.board())
    person.enter("e4 e5")
    person.push("Edit")
    person.push("Clear")
    person.sees("#editor-notes", "White has no king, and black has no king")
    put(person, "white king", "e1")
    put(person, "black king", "e8")
    put(person, "white rook", "h1", "e2")
    person.push("Play from here")
    person.sees("#editor-notes", "black is in check, but it is not black's turn")
    person.page.get_by_label("To move").select_option("Black")
    person.page.get_by_label("White e1 with h1").check()
    finish(person, CHESS, "4k3/8/8/8/8/8/4R3/4K2R b K - 0 1")
    person.push("Bring back the last game")
    person.sees_moves(["e4", "e5"])


@slow
def test_pieces_are_moved_and_removed_with_the_mouse(sit, form):
    person = sit(form, CHESS.board())
    person.push("Edit")
    person.drag("h1", "h4")
    person.click("b8", "c6")
    person.drag("a8", person.page.locator("h1"))
    person.drag(tool(person, "black queen"), "d5")
    sees_fen(person, "2bqkbnr/pppppppp/2n5/3q4/7R/8/PPPPPPPP/RNBQKBN1 w Qk - 0 1")
    put(person, "Remove", "e1")
    put(person, "white pawn", "a2", "b1")
    sees_fen(person, "2bqkbnr/pppppppp/2n5/3q4/7R/8/1PPPPPPP/RPBQ1BN1 w k - 0 1")
    person.push("Start position")
    person.page.get_by_label("Black e8 with a8").uncheck()
    sees_fen(person, f"{START} w KQk - 0 1")
    person.push("Undo")
    sees_fen(person, f"{START} w KQkq - 0 1")


@slow
def test_the_keyboard_is_enough(sit):
    person = sit("exported", CHESS.board("7k/8/8/8/8/8/8/K7 w"))
    person.page.get_by_role("button", name="Edit").press("Enter")
    person.press("Shift+Tab", *["ArrowDown"] * 7, *["ArrowLeft"] * 7)
    person.press("Enter", "ArrowUp", "Enter", "ArrowRight", "n", "ArrowRight", "R", "ArrowRight", "Q", "Delete")
    person.press("e", "Escape")  # no shortcut of the game works here
    person.press("Tab", "ArrowRight", "Shift+Tab", "ArrowLeft", "Space")  # from Move to Remove, and back to the rook
    sees_fen(person, "7k/8/8/8/8/8/Kn6/8 w - - 0 1")


@slow
def test_a_finger_puts_and_drags_pieces_and_scrolls_from_an_empty_cell(sit):
    person = sit("exported", CHESS.board("7k/8/8/8/8/8/8/K7 w"), **PHONE)
    screen = person.page.context.new_cdp_session(person.page)

    def swipe(origin, target):
        (x, y), (end_x, end_y) = person.middle(origin), person.middle(target)
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        for part in (0.3, 0.6, 1):
            point = {"x": x + part * (end_x - x), "y": y + part * (end_y - y)}
            screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    person.page.get_by_role("button", name="Edit").tap()
    for part in ("#board", "#palette"):
        expect(person.page.locator(part)).to_be_in_viewport(ratio=0.99)
    tool(person, "white rook").tap()
    person.cell("c2").tap()
    swipe("c2", "c6")
    before = person.page.evaluate("scrollY")
    swipe("e2", "e6")
    expect(person.page.locator("html")).not_to_have_js_property("scrollTop", before)
    sees_fen(person, "7k/8/2R5/8/8/8/8/K7 w - - 0 1")


@slow
def test_the_computer_waits_and_cancelling_changes_nothing(sit):
    board = played(CHESS.board(), "e4")
    person = sit("exported", board)
    saved = person.storage()
    person.push("Edit")
    person.push("Clear")
    person.push("Cancel")
    person.sees_position(board)
    assert person.storage() == saved
    # Both happen in one task, so the computer has no time to move between them.
    person.page.get_by_label("Who plays black").evaluate(
        "menu => { menu.selectedIndex = 1; menu.dispatchEvent(new Event('change')); edit.click(); }"
    )
    person.page.wait_for_timeout(1500)
    person.sees_moves(["e4"])
    person.push("Cancel")
    expect(person.page.locator("#moves button")).to_have_count(2, timeout=30_000)


@slow
def test_a_faulty_fen_stays_in_its_box_and_an_edit_survives_a_reload(sit, tmp_path):
    (file := tmp_path / "mine.yaml").write_text("extends: chess\n")
    person = sit("served", varengine.load(file).board())
    person.push("Edit")
    for text, cause in (("", "The FEN is empty"), ("k7/8/8/8/8/8/8/K6X", "no piece of this game")):
        person.page.fill("#editor-fen", text)
        person.push("Play from here")
        person.sees("#editor-notes", cause)
        sees_fen(person, text)
    person.page.fill("#editor-fen", "k7/8/8/8/8/8/8/K6R b")
    person.click("h1", "h2")
    file.write_text("name: Other\nextends: chess\n")
    person.sees("h1", "Other")
    person.reload()
    finish(person, CHESS, "k7/8/8/8/8/8/7R/K7 b - - 0 1")


@slow
def test_hands_and_the_state_of_a_piece_have_controls(sit):
    variant = varengine.loads("extends: crazyhouse\npieces: {rook: {rotate: 90}}")
    person = sit("exported", variant.board("7k/8/8/8/8/8/8/K7[n] w"))
    person.push("Edit")
    person.page.get_by_label("white's hand: pawn").fill("3")
    person.page.get_by_label("black's hand: knight").fill("-1")
    put(person, "black rook", "c5")
    person.page.get_by_label("Facing", exact=True).select_option("east")
    person.page.get_by_label("Promoted", exact=True).check()
    finish(person, variant, "7k/8/8/2r~(e)5/8/8/8/K7[PPPn] w - - 0 1")


@slow
def test_neutral_pieces_and_holes_are_offered_only_where_the_game_has_them(sit):
    person = sit("exported", CHESS.board())
    person.push("Edit")
    expect(person.page.get_by_role("radio")).to_have_count(2 * 6 + 2)
    variant = varengine.load("chess", rules=["haaner", "neutral"])
    person = sit("exported", variant.board("7k/8/8/8/8/8/8/K7 w"))
    person.push("Edit")
    put(person, "Hole", "c3", "d3", "c3")
    put(person, "neutral knight", "e4")
    finish(person, variant, "7k/8/8/8/4=N3/3*4/8/K7 w - - 0 1")


@slow
@pytest.mark.parametrize(
    ("name", "piece", "cell"),
    [
        ("glinski", "black knight", "f6"),
        ("raumschach", "white unicorn", "Cc3"),
        ("alice", "black knight", "d4'"),
        ("four-player", "green queen", "h8"),
        ("shogi", "gote lance", "e5"),
        ("rithmomachia", None, "d8"),
    ],
)
def test_a_piece_is_added_on_any_board(sit, name, piece, cell):
    board = varengine.load(name).board()
    person = sit("exported", board)
    person.push("Edit")
    piece = piece or person.page.get_by_role("radio").first.get_attribute("aria-label")
    put(person, piece, cell)
    fen = person.page.input_value("#editor-fen")
    finish(person, board.variant, fen)
    assert person.cell(cell).get_attribute("aria-label").startswith(f"{cell}, {piece}")
    person.push("Edit")
    put(person, "Remove", cell)
    sees_fen(person, board.fen())
