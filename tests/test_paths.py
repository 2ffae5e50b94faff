"""Courses, planar moves and crooked paths. The claims are Gilman's, or worked out on paper from his definitions."""

import math

import pytest
from support import ENGINES, ROOT, assert_agree, assert_round_trips, build, random_game

import varengine

pytestmark = pytest.mark.medium

HEXAGON = "{shape: hexagon, size: 6}"
EXAMPLES = ("wraparound", "reflecting", "refracting", "every-direction", "chevron", "stock", "planar", "crooked")


def text(piece, white, black="", size="8x8", more=""):
    """A game in which X is the piece, and S is a stone that only stands in the way."""
    return f"""
board: {size}
setup: {{white: {white}{f", black: {black}" if black else ""}}}
pieces:
  subject: {{letter: X, {piece if ":" in piece else f"use: {piece}"}}}
  stone: {{letter: S, moves: []}}
  king: king
{more}
"""


def game(*args, engine="interpreter", **keys):
    return varengine.loads(text(*args, **keys), engine=engine)


def reach(piece, cell, own="", enemy="", size="8x8"):
    """The cells that the piece reaches among stones. Each must be reached by just one move."""
    stones = [" ".join(f"S{name}" for name in names.split()) for names in (own, enemy)]
    board = game(piece, f"X{cell} {stones[0]}", stones[1], size).board()
    targets = [move.target for move in board.legal_moves]
    assert len(targets) == len(set(targets))
    return set(targets)


def cells(names):
    return set(names.split())


def colours(names):
    return {(ord(name[0]) + int(name[1:])) % 2 for name in names}


def error(*args, **keys):
    with pytest.raises(varengine.VariantError) as caught:
        game(*args, **keys)
    return str(caught.value)


def test_wrapping_unbinds_a_bishop_on_nine_files_only():
    assert len(colours(reach("file-wraparound-bishop", "c1", size="9x9"))) == 2
    assert len(colours(reach("file-wraparound-bishop", "c1"))) == 1


def test_on_nine_files_a_mao_can_keep_its_colour_but_a_camel_always_changes_rank_parity():
    assert reach("file-wraparound-mao", "a1", size="9x10") == cells("b3 c2 h2 i3")
    assert {int(name[1:]) % 2 for name in reach("file-wraparound-camel", "a5", size="11x10")} == {0}


def test_wrapping_takes_a_rook_past_a_block_and_a_loop_ends():
    assert reach("like: rook, course: wrap", "a1", own="a2 b1") == cells("c1 d1 e1 f1 g1 h1 a3 a4 a5 a6 a7 a8")
    assert len(reach("like: rook, course: wrap", "d4")) == 14


def test_a_limit_on_wrapping():
    piece = "moves: {slide: [[1, 1]], course: {by: wrap, turns: %d}}"
    assert reach(piece % 1, "b1", size="3x8") == cells("c2 a3 b4 c5")
    assert reach(piece % 2, "b1", size="3x8") == cells("c2 a3 b4 c5 a6 b7 c8")


@pytest.mark.parametrize("course", ["wrap", "reflect", "{by: reflect, beyond: true}"])
def test_a_cannon_can_hop_an_enemy_and_then_take_it(course):
    assert "d6" in reach(f"like: pao, course: {course}", "d4", enemy="d6")
    assert "d6" not in reach("pao", "d4", enemy="d6")


@pytest.mark.parametrize("course", ["reflect", "{by: reflect, beyond: true}"])
@pytest.mark.parametrize("moves", ["{slide: orthogonal}", "{leap: [0, 3]}", "{slide: orthogonal, range: exactly 5}"])
def test_reflecting_never_affects_orthogonal_moves(course, moves):
    assert reach(f"moves: {moves}, course: {course}", "b3", own="b7") == reach(f"moves: {moves}", "b3", own="b7")


def test_only_switch_reflecting_unbinds():
    assert len(colours(reach("reflecting-bishop", "c1"))) == 1
    assert len(colours(reach("switch-reflecting-bishop", "c1"))) == 2


def test_a_forward_piece_reflects_only_into_its_own_directions():
    assert reach("moves: {slide: forward diagonal}, course: reflect", "b6") == cells("a7 b8 c7 d8")


def test_edges_are_as_the_owner_sees_them():
    piece = "like: knight, course: {by: wrap, edges: left}"
    variant = game(piece, "Xa1 Xh1", "Xa8 Xh8")
    board = variant.board()
    assert {m.uci() for m in board.legal_moves} == cells("a1b3 a1c2 a1h3 a1g2 h1g3 h1f2")
    board.push("a1b3")
    assert {m.uci() for m in board.legal_moves} == cells("h8g6 h8f7 h8a6 h8b7 a8b6 a8c7")


def test_a_switch_reflecting_unicorn_steps_diagonally_on_a_face_and_straight_on_an_edge():
    piece = "moves: {step: triagonal}, course: {by: reflect, beyond: true}"
    assert reach(piece, "Ac3", size="5x5x5") == cells("Bb2 Bb4 Bd2 Bd4 Ab2 Ab4 Ad2 Ad4")
    assert {"Aa2", "Aa4"} < reach(piece, "Aa3", size="5x5x5")


def test_a_path_counts_its_turns_over_all_legs_and_is_mirrored_whole():
    zigzag = "moves: {path: {step: diagonal, turn: 90}, repeat: 4, turning: alternate, course: %s}"
    assert "h3" in reach(zigzag % "{by: wrap, turns: 1}", "a2", own="b1 b3")
    assert "a4" not in reach(zigzag % "{by: wrap, turns: 1}", "a2", own="b1 b3")
    assert "a4" in reach(zigzag % "wrap", "a2", own="b1 b3")
    # Left of the a-file lies the mirror image of the board, so the rhino's b2 a3 (a)4 (b)5 folds into a4 b5.
    assert reach("like: rhino, course: {by: reflect, edges: left}", "b1", own="c1 c3 a1", enemy="b5") == cells(
        "b2 a3 a4 b5"
    )


def test_captures_follow_the_course():
    def victims(piece, white, black):
        return {move.target: move.victims for move in game(piece, white, black).board().legal_moves if move.victims}

    assert victims("like: advancer, course: wrap", "Xf4 Se4", "Sa4") == {"h4": ("a4",)}
    assert victims("like: withdrawer, course: wrap", "Xa4 Sc4", "Sh4") == {"b4": ("h4",)}
    assert victims("moves: {leap: [0, 2], capture: leap, course: wrap}", "Xa4", "Sh4") == {"g4": ("h4",)}
    # This line crosses itself on c3, and the stone there is taken once.
    found = victims("moves: {slide: diagonal, capture: leap, course: reflect}", "Xa1", "Sc3")
    assert set(found.values()) == {("c3",)}


def test_exclusive_refraction_keeps_to_its_ring():
    ring = {f"{file}{rank}" for file in "bcdefghi" for rank in range(2, 8) if file in "bi" or rank in (2, 7)}
    assert reach("like: rook, course: {by: refract, exclusive: true}", "e2", size="10x8") == ring - {"e2"}
    once = "like: rook, course: {by: refract, exclusive: true, turns: 1}"
    assert reach(once, "d3") == cells("c3 c4 c5 c6 e3 f3 f4 f5 f6")


def test_a_leap_refracts_on_its_way_but_a_wazir_and_a_flat_bishop_cannot():
    assert reach("like: dabbaba, course: refract", "b1") == cells("d1 b3 a2")
    for piece in ("wazir", "bishop", "knight"):
        assert reach(f"like: {piece}, course: [refract, contrarefract]", "c2") == reach(piece, "c2")


def test_refraction_on_a_cube_keeps_to_one_plane():
    found = reach("refracting-rook", "Aa1", size="4x4x4")
    assert len(found) == 3 * 11 - 3 * 3  # three rings, of which each two share an edge
    assert "Dd4" not in found
    assert len(reach("like: rook, course: {by: refract, plane: level}", "Aa1", size="4x4x4")) == 11 + 3


def test_stock_pieces_by_file():
    files = {"Aa": 1, "Ff": 1, "Ac": 3, "Bf": 3, "Bb": 6, "Bc": 6, "Cc": 6}
    both = "like: [stockpoint, stocksaltire]"
    for piece, counts in (("stocksaltire", files), ("stockpoint", dict.fromkeys(files, 3))):
        moves = game(piece, " ".join(f"X{file}3" for file in files), size="6x6x6").board().legal_moves
        assert {file: sum(move.origin == f"{file}3" for move in moves) for file in files} == counts
    assert reach(both, "Bc3", size="6x6x6") == {f"{level}{file}4" for level in "ABC" for file in "bcd"}


def test_a_witch_can_be_blocked_and_a_wizard_cannot():
    crowd = " ".join(f"{file}{rank}" for file in "abcdefgh" for rank in range(1, 9) if (file, rank) != ("a", 1))
    coprime = {f"{'abcdefgh'[x]}{y + 1}" for x in range(8) for y in range(8) if math.gcd(x, y) == 1}
    assert reach("wizard", "a1") == reach("wizard", "a1", enemy=crowd) == coprime
    assert len(reach("witch", "a1")) == 63
    assert reach("witch", "a1", enemy=crowd) == coprime
    assert reach("colourwizard", "a1") | reach("rankwizard", "a1") == coprime


@pytest.mark.parametrize(("size", "cell", "count"), [(HEXAGON, "c3", 91), ("3x3x3", "Ab1", 27)])
def test_a_witch_reaches_every_cell_of_any_empty_board(size, cell, count):
    assert len(reach("witch", cell, size=size)) == count - 1


def test_chevron_lines_bend_in_mid_move():
    assert reach("moves: {like: warrarider, range: exactly 2}", "e5", size=HEXAGON) == cells("g5 c3 e3 e7")
    assert reach("moves: {like: insperider, range: exactly 2}", "e5", size=HEXAGON) == cells("g7 g3 c5 c1")
    assert reach("warrant", "c3", size="{shape: hexagon, size: 3}") == cells("b2 d2 c2 c4")


def planar_by_paths(origin, pairs, taken, size):
    """The definition itself: walk every order of the steps, and ask that all the paths on the board are clear."""
    clear, blocked = set(), set()

    def walk(point, pair, free):
        for step in pair:
            onward = (point[0] + step[0], point[1] + step[1])
            if min(onward) >= 0 and max(onward) < size:
                (clear if free else blocked).add((onward, pair))
                walk(onward, pair, free and onward not in taken)

    for pair in pairs:
        walk(origin, pair, True)
    return {f"{'abcdef'[x]}{y + 1}" for (x, y), _ in clear - blocked}


@pytest.mark.parametrize(("piece", "start", "turn"), [("foundation", 0, 2), ("theorist", 1, 2), ("healer", 0, 1)])
def test_planar_moves_against_every_path(piece, start, turn):
    ring = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    pairs = [(ring[index], ring[(index + turn) % 8]) for index in range(start, 8, turn)]
    for origin, taken in (((2, 1), {(3, 3), (0, 1)}), ((0, 3), {(3, 2)}), ((4, 4), {(1, 1), (2, 5), (4, 2)})):
        cell, *stones = (f"{'abcdef'[x]}{y + 1}" for x, y in (origin, *taken))
        assert reach(piece, cell, enemy=" ".join(stones), size="6x6") == planar_by_paths(origin, pairs, taken, 6)


def test_planar_moves_wrap_and_have_a_range():
    assert reach("like: foundation, course: {by: wrap, edges: files}", "a1", own="b1 a3 f1") == cells("a2 g1 h1 g2 h2")
    assert reach("moves: {like: foundation, range: exactly 3}", "a1") == cells("a4 b3 c2 d1")


def test_a_zigzag_on_a_cube_keeps_to_one_plane():
    assert reach("girlscout", "Aa1", size="2x2x2") == cells("Aa2 Ab1 Ba1 Ab2 Ba2 Bb1")


def test_a_course_of_ones_own():
    steer = "moves: {slide: forward, course: {steer: '{left, right} if here in rank 4 and length == 2 else heading'}}"
    assert reach(steer, "c2") == cells("c3 c4 a4 b4 d4 e4 f4 g4 h4")
    land = "like: rook, course: [{land: 'g7 if here == a3 else here + heading', turns: 1}]"
    assert reach(land, "a1", own="b1") == cells("a2 a3 g7 g8")
    circle = "moves: {slide: forward, course: {steer: 'turn(heading, 90) if here in ranks 3-4 else heading'}}"
    assert reach(circle, "c2") == cells("c3 d3 d2 d1")


@pytest.mark.parametrize(
    ("piece", "size", "words"),
    [
        ("stockpoint", "8x8", ["stockpoint", "8x8 squares"]),
        ("wastrel", "8x8", ["wastrel", "8x8 squares"]),
        ("like: knight, course: {like: warlady}", "8x8", ["warlady", "8x8 squares"]),
        ("reflecting-knight", HEXAGON, ["reflecting-knight", "hexagons"]),
        ("like: rook, course: refract", HEXAGON, ["cannot `refract`", "hexagons"]),
        ("like: rook, course: {by: wrap, edges: top}", "8x8", ["no top edge"]),
        ("like: rook, course: {by: refract, plane: rank}", "8x8", ["a rank is no plane"]),
        ("like: rook, course: {by: wrap, beyond: true}", "8x8", ["`beyond` does not go with `wrap`"]),
        ("like: rook, course: [wrap, reflect]", "8x8", ["two courses apply to one edge"]),
        ("like: rook, course: {turns: 1}", "8x8", ["a course needs"]),
        ("like: rook, course: {like: rook}", "8x8", ["`rook` has no course"]),
        ("like: rook, course: {like: subject}", "8x8", ["like itself"]),
        ("like: rook, course: {steer: directions}", "8x8", ["forks into more than"]),
        ("like: rook, course: {steer: heading if empty(here) else none}", "8x8", ["cannot look at pieces"]),
        ("like: rook, course: {land: heading}", "8x8", ["cell"]),
        ("moves: {planar: every}", "8x8", ["at most 128 directions"]),
        ("like: foundation, course: refract", "8x8", ["not bend"]),
        ("moves: {planar: diagonal, angle: 60}", "8x8", ["60 degrees apart", "8x8 squares"]),
    ],
)
def test_errors(piece, size, words):
    message = error(piece, "Xc3", size=size)
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_pin_round_a_corner(engine):
    board = game("refracting-rook", "Kd1 Xa3 Sf1", "Ke6 Xb8", engine=engine).board()
    assert {move.target for move in board.legal_moves if move.origin == "a3"} == cells("a1 a2 b1 c1 a4 a5 a6 a7 a8 b8")


def test_why_names_the_piece_inside_a_rectangle():
    assert "b2" in str(varengine.why(game("foundation", "Xa1", "Sb2").board(), "a1d4"))


@pytest.mark.parametrize("engine", ENGINES)
def test_an_imitator_borrows_the_course(engine):
    mimic = "  mimic: {letter: M, moves: [], imitate: prey}"
    board = game("switch-reflecting-bishop", "Mb2 Sa1 Sc1 Sc3", "Xb5 Sa4", more=mimic, engine=engine).board()
    assert [move.target for move in board.legal_moves] == []
    board = game("switch-reflecting-bishop", "Mb2 Sa1 Sc1 Sc3", "Xb5", more=mimic, engine=engine).board()
    assert [move.target for move in board.legal_moves] == ["b5"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [(), ("circe",), ("grid",)], ids=str)
@pytest.mark.parametrize("name", EXAMPLES)
def test_engines_agree_on_the_examples(name, rules):
    path = ROOT / "examples" / f"{name}.yaml"
    variant = build(path, rules)
    assert_agree(variant, build(path, rules, shortcuts=False), 1, 150)
    assert_agree(variant, build(path, rules, engine="interpreter"), 2, 25)
    for board in random_game(variant.board(), 3, 15):
        assert_round_trips(board)


PIECES = [
    "like: pao, course: wrap",
    "like: [pao, vao], course: {by: reflect, beyond: true}",
    "like: grasshopper, course: [refract, wrap]",
    "like: [advancer, withdrawer], course: reflect",
    "moves: {slide: any, capture: leap, course: [reflect, contrarefract]}",
    "like: [mao, nightrider], course: [{by: wrap, edges: files}, {by: reflect, edges: ranks, turns: 1}]",
    "like: healer, course: wrap",
    "like: [tiger, rhino]",
]


@pytest.mark.parametrize("piece", [PIECES[0], *(pytest.param(piece, marks=pytest.mark.slow) for piece in PIECES[1:])])
def test_check_is_the_same_with_and_without_shortcuts(piece):
    more = "  mimic: {letter: M, moves: {step: any, capture: none}, imitate: prey}\n  guard: {letter: G, like: wazir}"
    white, black = "Kb1 Xa1 Md1 Ga2 Gb2 Gc2 Gc1 Ge2 Sf1", "Ke7 Xf7 Mc7 Gf6 Ge6 Gd6 Gd7 Gb6 Sa7"
    source = text(piece, white, black, "6x7", more)
    variant = build("game", text=source)
    for seed in range(4):
        assert_agree(variant, build("game", text=source, shortcuts=False), seed, 60)
    assert_agree(variant, build("game", text=source, engine="interpreter"), 9, 20)
