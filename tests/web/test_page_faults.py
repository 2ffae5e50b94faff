"""What a player needs is on the screen, in reach of the keyboard, and in players' words."""

import re

import pytest
from support import played, random_game
from web.person import expect

import varengine
from varengine.web.page import static_files

pytestmark = pytest.mark.medium

slow = pytest.mark.slow
SMALL_PHONE = {"viewport": {"width": 320, "height": 480}, "has_touch": True, "is_mobile": True}
PHONE = SMALL_PHONE | {"viewport": {"width": 360, "height": 640}}
# Whether a tap on the middle of each element would reach it.
CAN_BE_TAPPED = """(all) => all.map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
# The text of each line on which an element is drawn.
LINES = """(element) => {
  const [lines, walker, range] = [new Map(), document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range()];
  while (walker.nextNode()) [...walker.currentNode.data].forEach((letter, index) => {
    range.setStart(walker.currentNode, index);
    range.setEnd(walker.currentNode, index + 1);
    const { top } = range.getBoundingClientRect();
    lines.set(top, (lines.get(top) ?? "") + letter);
  });
  return [...lines.values()];
}"""
# The parts of the page that reach past the side of the screen or of their panel, or that scroll sideways.
CUT_OFF = """() => [...document.querySelectorAll("html, main *:not(svg *, input, select, option)")].filter((part) => {
  const { left, right, width } = part.getBoundingClientRect();
  const edge = part.closest("aside")?.getBoundingClientRect().right ?? document.documentElement.clientWidth;
  const scrolls = part.matches("html, aside, [role=tabpanel], #moves, #editor-body, button");
  return width && (left < 0 || right > edge + 1 || (scrolls && part.scrollWidth > part.clientWidth + 1));
}).map((part) => part.id || part.outerHTML.slice(0, 60))"""
STATEFUL = """
extends: chess
state:
  lives: {per: piece, type: number, max: 3, initial: 1}
  heat: {per: cell, type: number, max: 3}
  wanted: {per: player, type: kind}
  wind: {type: direction}
"""


def board_of(name, fen=None, **options):
    return varengine.load(name, **options).board(fen)


def test_safari_gets_each_property_that_it_knows_only_with_a_prefix():
    styles = "".join(text for name, text in static_files().items() if name.endswith(".css"))
    uses = [
        (rule, use)
        for rule in styles.split("}")
        for use in re.findall(r" ((?:backdrop-filter|user-select):.*?;)", rule)
    ]
    assert uses
    assert [use for rule, use in uses if f"-webkit-{use}" not in rule] == []


def test_the_queen_leads_the_chooser_and_is_called_promoted(sit):
    person = sit("exported", board_of("crazyhouse", "8/P6k/8/8/8/8/8/K7[] w"))
    person.click("a7", "a8")
    assert person.options()[:2] == ["Queen", "Rook"]
    person.press("1")
    assert person.cell("a8").get_attribute("aria-label") == "a8, white queen (promoted)"
    assert person.cell("a8").text_content() == "a8, white queen (promoted)"


@slow
def test_the_chooser_goes_by_value_and_not_by_name(sit):
    variant = varengine.loads("extends: chess\npieces: {queen: {moves: {step: forward}}}")
    person = sit("exported", variant.board("8/P6k/8/8/8/8/8/K7 w"))
    person.click("a7", "a8")
    assert (person.options()[0], person.options()[-1]) == ("Rook", "Queen")


@slow
def test_a_rotation_is_offered_in_words_with_a_picture_that_turns_with_the_board(sit):
    variant = varengine.loads("extends: chess\npieces: {rook: {rotate: [135, -45]}}")
    person = sit("exported", variant.board("k7/8/8/8/8/8/3R4/7K"))
    assert person.cell("d2").get_attribute("aria-label") == "d2, white rook (facing north)"
    for sign in (1, -1):
        person.click("d2")
        person.push("Turn")
        assert sorted(person.options()) == ["Face north-west", "Face south-east"]
        option = person.page.locator("#options button", has_text="south-east")
        arrow, middle = person.middle(option.locator(".facing")), person.middle(option.locator(".icon"))
        assert all(sign * (a - b) > 5 for a, b in zip(arrow, middle, strict=True))
        person.press("Escape")
        person.push("Flip")


@slow
def test_state_is_told_in_words(sit):
    fen = "1k6/8/8/8/8/8/8/R(3)6K w - - 0 1 e4.heat=2 white.wanted=N wind=sw"
    person = sit("exported", varengine.loads(STATEFUL).board(fen))
    assert person.cell("a1").get_attribute("aria-label") == "a1, white rook (lives 3)"
    assert person.cell("e4").get_attribute("aria-label") == "e4, heat 2"
    person.sees("#state", "White's wanted: knight")
    person.sees("#state", "Wind: south-west")


@slow
@pytest.mark.parametrize(
    ("fen", "cell"), [("10/8k1/10/2m7/2R7/10/10/10/8K1/10", "c6"), ("10/8k1/10/10/10/10/10/2m7/2R5K1/10", "c2")]
)
def test_a_frozen_pieces_button_is_on_a_small_screen_and_not_under_the_finger(sit, fen, cell):
    board = board_of("rococo", fen)
    person = sit("exported", board, **SMALL_PHONE)
    person.cell(cell).evaluate("cell => cell.scrollIntoView({ block: 'end' })")
    person.page.touchscreen.tap(*person.middle(cell))
    button = person.page.locator("#actions button")
    assert button.evaluate_all(CAN_BE_TAPPED) == person.cell(cell).evaluate_all(CAN_BE_TAPPED) == [True]
    person.sees_position(board)
    person.page.touchscreen.tap(*person.middle(button))
    person.sees("#status", "Black to move")


@slow
@pytest.mark.parametrize("window", [SMALL_PHONE, {"viewport": {"width": 800, "height": 500}}])
def test_every_piece_of_a_full_hand_can_be_reached(sit, window):
    person = sit(
        "exported", board_of("shogi", "4k4/9/9/9/9/9/9/9/4K4[RBGGSSNNLLPPPPPPPPPrbggssnnllppppppppp]"), **window
    )
    for hand in person.page.locator(".hand").all():
        hand.scroll_into_view_if_needed()
        assert hand.locator("button").evaluate_all(CAN_BE_TAPPED) == [True] * 7


def test_the_list_of_moves_is_one_tab_stop_with_keys_of_its_own(sit):
    person = sit("exported", played(board_of("chess"), "e4 e5 Nf3"))
    moves = person.page.locator("#moves button")
    person.page.focus("#typed")
    person.press("Shift+Tab")
    expect(moves.nth(2)).to_be_focused()
    for key, index in (("ArrowLeft", 1), ("Home", 0), ("ArrowDown", 1)):
        person.press(key)
        expect(person.page.locator("#moves [aria-current=true]")).to_be_focused()
        expect(moves.nth(index)).to_be_focused()
    person.press("Shift+Tab")
    expect(person.page.locator("#moves :focus")).to_have_count(0)


@slow
def test_four_players_have_a_column_and_a_colour_each(sit):
    board = board_of("four-player")
    for _ in range(8):
        board.push(next(iter(board.legal_moves)))
    person = sit("exported", board, **PHONE)
    looks = person.page.locator("#moves button").evaluate_all(
        "all => all.map((move) => [move.offsetLeft, getComputedStyle(move).borderLeftColor, move.title])"
    )
    lefts, colours, titles = zip(*looks[:4], strict=True)
    assert (looks[4:], list(lefts), titles) == (looks[:4], sorted(set(lefts)), ("Red", "Blue", "Yellow", "Green"))
    swatches = [person.page.locator(f'.seat[data-side="{title.lower()}"] > i') for title in titles]
    assert list(colours) == [each.evaluate("swatch => getComputedStyle(swatch).backgroundColor") for each in swatches]


@slow
def test_a_chain_wraps_between_its_cells(sit):
    board = board_of("international-draughts", "10/10/3m1m4/10/1m5m2/10/1m1m1m1m2/M9/10/10 w")
    board.push(max(board.legal_moves, key=lambda move: len(move.victims)))
    lines = sit("served", board, **SMALL_PHONE).page.locator("#moves button").evaluate(LINES)
    assert len(lines) > 1
    assert all(line[-1].isdigit() for line in lines) and not any(line[0].isdigit() for line in lines)


@slow
@pytest.mark.parametrize("window", [PHONE, {}])
def test_saving_the_file_keeps_the_place_in_the_rules(sit, tmp_path, window):
    (file := tmp_path / "mine.yaml").write_text("extends: rococo\n")
    person = sit("served", varengine.load(file).board(), **window)
    person.tab("Rules")
    heading = person.page.locator("#rules-panel summary", has_text="Swapper")
    heading.evaluate("heading => heading.scrollIntoView()")
    file.write_text("name: Other\nextends: rococo\n")
    person.sees("h1", "Other")
    person.wait()
    expect(heading).to_be_in_viewport()


@slow
def test_a_message_below_the_screen_is_repeated_on_it(sit):
    person = sit("exported", board_of("chess"), **SMALL_PHONE)
    message, echo = person.page.locator("#message"), "message => getComputedStyle(message, '::after').content"
    person.page.touchscreen.tap(*person.middle("d8"))
    expect(message).to_have_attribute("data-echo", re.compile("black|white", re.IGNORECASE))
    expect(message).not_to_be_in_viewport()
    assert message.locator("p").first.inner_text() in message.evaluate(echo)
    person.press("Shift")
    assert message.evaluate(echo) == "none"


@slow
@pytest.mark.parametrize("name", ["rococo", "shogi", "four-player", "glinski", "raumschach", "alice"])
def test_nothing_is_off_the_side_of_the_screen(sit, name):
    *_, board = random_game(board_of(name), 1, 12)
    person = sit("exported", board)
    for width, height in ((320, 480), (360, 640), (760, 400), (1280, 720)):
        person.page.set_viewport_size({"width": width, "height": height})
        person.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))")
        for tab in ("Rules", "Record", "Games", "Moves"):
            person.tab(tab)
            assert person.page.evaluate(CUT_OFF) == [], (width, tab)
        person.push("Edit")
        assert person.page.evaluate(CUT_OFF) == [], (width, "editor")
        person.push("Cancel")
