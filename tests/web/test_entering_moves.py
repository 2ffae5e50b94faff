"""Chains, marks and touches, in a real browser."""

import pytest
from support import ROOT, played, random_game, ucis
from web.person import expect

import varengine

slow = pytest.mark.slow
slow_when_served = pytest.mark.parametrize("form", ["exported", pytest.param("served", marks=slow)])
PHONE = {"viewport": {"width": 360, "height": 500}, "has_touch": True, "is_mobile": True}
RING = "1m8/10/10/10/10/2m1m5/10/2m1m5/3M6/M9 w"
LONG_DIAGONAL = "1m8/10/10/6m3/10/10/10/2m7/10/K9 w"
# From c3 to d3 the stone approaches e3 and f3, or withdraws from b3. From d3 to d4 it has d5 or d2, and then c4 or f4.
TWO_QUESTIONS = "3s4s/2s2s3/1sS1ss3/3s5/9 w"


def board_of(name, fen=None):
    return varengine.load(name).board(fen)


def type_move(person, text):
    person.page.fill("#typed", text)
    person.press("Enter")


def sees_marked(person, mark, cells):
    expect(person.page.locator(f"#board .{mark}")).to_have_count(len(cells))
    assert person.marked(mark) == cells


@pytest.mark.slow
@slow_when_served
def test_a_ring_is_clicked_or_typed_either_way_round(sit, form):
    start = board_of("international-draughts", RING)
    person, after = sit(form, start), played(start.copy(), "d2d2")
    for first, last in (("f4", "b4"), ("b4", "f4")):
        person.click("d2", first, "d6")
        # The victims stay on the board until the move ends.
        taken = ["e3", "e5"] if first == "f4" else ["c3", "c5"]
        assert person.marked("taken") == taken
        assert set(taken) < set(person.marked("piece"))
        person.click(last, "d2")
        person.sees_position(after)
        person.push("Undo")
        type_move(person, f"d2{first}d6{last}d2")
        expect(person.page.locator("#board .piece")).to_have_count(3)
        person.sees_position(after)
        person.push("Undo")


@slow
def test_a_king_may_pause_on_any_cell_between_its_victims(sit, form):
    start = board_of("international-draughts", LONG_DIAGONAL)
    person = sit(form, start)
    for route in (["d4", "h8"], ["e5", "h8"], ["f6", "j10"], ["i9"]):
        person.click("a1", *route)
        person.sees_position(played(start.copy(), f"a1{route[-1]}"))
        person.push("Undo")


@pytest.mark.slow
@slow_when_served
def test_each_leg_shows_its_position_and_asks_its_own_question(sit, form):
    start = board_of("fanorona", TWO_QUESTIONS)
    person = sit(form, start)
    person.click("c3", "d3")
    assert sorted(person.options()) == ["Advance: take e3, f3", "Withdraw: take b3"]
    person.choose("Withdraw: take b3")
    person.sees_position(board_of("fanorona", "3s4s/2s2s3/3Sss3/3s5/9"))
    person.click("d4")
    assert sorted(person.options()) == ["Advance: take d5", "Withdraw: take d2"]
    person.choose("Advance: take d5")
    person.sees_position(board_of("fanorona", "8s/2sS1s3/4ss3/3s5/9"))
    person.click("e4")
    assert sorted(person.options()) == ["Advance: take f4", "Withdraw: take c4"]
    person.press("Escape")
    expect(person.page.locator("#board .selected")).to_have_count(0)
    person.sees_position(start)
    person.click("c3", "d3")
    person.choose("Advance: take e3, f3")
    person.click("d4")
    person.choose("Withdraw: take d2")
    person.push("End the move here")
    person.sees("#status", "Black to move")
    person.sees_position(board_of("fanorona", "3s4s/2sS1s3/1s7/9/9"))


@slow
def test_victims_go_leg_by_leg_where_a_chain_must_go_on(sit):
    variant = varengine.load(ROOT / "examples" / "turkish-draughts.yaml")
    person = sit("exported", variant.board("8/7m/8/3m4/8/3m4/3M4/M7 w"))
    person.click("d2", "d4")
    person.sees_position(variant.board("8/7m/8/3m4/3M4/8/8/M7 w"))
    person.cell("d6").hover()
    assert person.marked("victim") == ["d5"]


@pytest.mark.slow
@slow_when_served
def test_what_effects_remove_is_marked(sit, form):
    person = sit(form, board_of("rithmomachia", "p(190)7/8/8/8/8/8/8/8/8/3t(12)4/8/8/2R(6)5/8/8/7P(91)"))
    person.click("c4")
    sees_marked(person, "takes", ["d4"])
    person.cell("d4").hover()
    assert person.marked("victim") == ["d7"]
    person.click("d4")
    assert person.marked("taken") == ["d7"]


@slow
def test_a_blast_and_a_piece_that_destroys_itself_are_marked(sit):
    person = sit("exported", board_of("atomic", "7k/8/pb6/n7/8/8/8/R6K"))
    person.click("a1")
    person.cell("a5").hover()
    sees_marked(person, "victim", ["a1", "a5", "b6"])
    person.click("a5")
    assert person.marked("taken") == ["a5", "b6"]
    person = sit("exported", board_of("rococo", "10/8k1/10/10/10/10/2n7/2R7/8K1/10"))
    person.click("c3", "c4")
    for move, removed in (("c3*c4", ["c3", "c4"]), ("c3c4", [])):
        person.page.locator(f'[data-move="{move}"]').hover()
        sees_marked(person, "victim", removed)
    person.press("2")
    person.sees_moves(["R*c4"])
    assert person.marked("taken") == ["c3", "c4"]


@slow
def test_a_piece_that_an_effect_shifts_is_not_marked_as_taken(sit):
    variant = varengine.loads("extends: chess\nrules: {push: {after: 'shift(to + forward, to + forward + forward)'}}")
    person = sit("exported", variant.board("7k/8/8/4p3/8/8/4P3/K7"))
    person.click("e2")
    assert (person.marked("target"), person.marked("takes")) == (["e3", "e4"], [])
    person.click("e4")
    assert ("e6" in person.marked("piece"), person.marked("taken")) == (True, [])


@pytest.mark.slow
def test_the_page_says_who_is_in_check_and_who_is_out(sit):
    person = sit("served", board_of("four-player", "3^K10/14/14/4R9/14/14/14/k12^k/14/14/12R1/14/14/7K6"))
    person.click("e11", "n11")
    person.sees("#state", "Green is in check")
    assert person.marked("check") == ["n7"]
    person.click("a7", "a8", "d14", "e14")
    person.sees("#status", "Green is out. Red to move")
    person.sees_moves(["Rn11+", "Ka8", "Ke14"])
    person.click("h1", "h2")
    person.sees("#state", "Green is out")


@pytest.mark.slow
@slow_when_served
def test_a_finger_scrolls_from_a_target_and_plays_nothing(sit, form):
    board = board_of("chess")
    person = sit(form, board, **PHONE)
    person.cell("e2").tap()
    screen, (x, y) = person.page.context.new_cdp_session(person.page), person.middle("e4")
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for distance in (20, 40, 60, 60):
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - distance}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(person.page.locator("html")).not_to_have_js_property("scrollTop", 0)
    person.sees_position(board)
    assert person.marked("target") == ["e3", "e4"]
    person.cell("e4").tap()
    person.sees("#status", "Black to move")
    person.sees_position(played(board, "e4"))


# For each turn of a game: each route's label, its move's label, and the victims of each leg.
ROUTES = """async (labels) => {
  const { Engine } = await import("engine.js");
  const variant = JSON.parse(document.getElementById("game").textContent);
  const engine = await Engine.start(variant, URL.createObjectURL(new Blob([variant.worker])));
  const turns = [await engine.first(variant.opening.position)];
  for (const label of labels) turns.push(await engine.after(turns.at(-1), turns.at(-1).findMove(label)));
  const victims = (leg) => leg.victims.map((cell) => variant.labels.cells[cell]);
  return turns.map((turn) => turn.routes.map(({ label, move, legs }) => [label, move.label, legs.map(victims)]));
}"""


@slow
@pytest.mark.parametrize("name", ["fanorona", "international-draughts", ROOT / "examples" / "turkish-draughts.yaml"])
def test_in_random_games_every_leg_takes_and_python_reads_every_route(sit, name):
    person, chains = sit("exported", board_of(name)), 0
    for seed in range(5):
        boards = [board.copy() for board in random_game(board_of(name), seed, 120)]
        turns = person.page.evaluate(ROUTES, list(map(str, boards[-1].move_stack)))
        for board, routes in zip(boards, turns, strict=True):
            assert sorted({move for _, move, _ in routes}) == ucis(board)
            for label, uci, legs in routes:
                move = board.parse_move(label)
                assert (move.uci(), sorted(move.victims)) == (uci, sorted(cell for leg in legs for cell in leg))
                assert len(legs) == 1 or all(legs)
                chains += len(legs) > 1
    assert chains > 10
