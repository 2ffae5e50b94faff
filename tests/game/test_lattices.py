"""Hexagons and cubes: their geometry, expressions, notation and pictures."""

import io
from xml.etree import ElementTree

import pytest
from support import assert_agree, assert_round_trips, build, random_game

import varengine
from varengine.game.access import world_of
from varengine.geometry.grid import Grid, View
from varengine.geometry.hexagon import Hexagon
from varengine.geometry.lattice import Cubes, Hexagons
from varengine.notation.words import read_value, write_value

pytestmark = pytest.mark.medium

HEXAGON, CUBE = "{shape: hexagon, size: 6}", "4x5x3"


def cells(board, zone, *, origin, black="down"):
    """The cells of a zone as White sees them and as Black does, but for the one where the piece that asks stands."""
    variant = varengine.loads(
        f"board: {board}\nplayers: {{white: up, black: {black}}}\nsetup: [X{origin}]\n"
        f"pieces: {{probe: {{letter: X, moves: {{step: every, if: 'to in ({zone})'}}}}}}",
        engine="interpreter",
    )
    placed = variant.board().fen().split()[0]
    fens = (placed, placed.lower() + " b")
    return [" ".join(sorted(move.target for move in variant.board(fen).legal_moves)) for fen in fens]


@pytest.mark.parametrize(
    ("zone", "white", "black"),
    [
        ("last rank & files a-c", "a6 b7 c8", "a1 b1 c1"),
        ("rank 2 & files i-l", "i2 k2 l2", "i7 k6 l5"),
        ("{g1, k3}", "g1 k3", "g10 k5"),
        ("{opposite(b1)}", "k7", "k1"),
        ("around(from)", "b1 b2 c1 c3 d2 d3", None),
        ("c for c in cells if distance(c, f6) == 5 and c not in rim", "", ""),
        ("c for c in file(from) if distance(c, from) == 3", "c5", None),
        ("between(a1, l6) | between(f1, i4)", "b2 c3 d4 e5 f6 g2 g6 h3 h6 i6 k6", None),
        ("between(f1, f4) | between(b2, f4)", "d3 f2 f3", None),
        ("{from + right, from + turn(forward, 60)}", "d3 e3", "a1 b1"),
        ("c for c in rank 1 if c.colour == f1.colour", "c1 f1 i1", None),
        ("c for c in around(from) if (c - from).ahead == 1", "b2 d3", "b1 d2"),
    ],
)
def test_expressions_on_hexagons(zone, white, black):
    found = cells(HEXAGON, zone, origin="c2")
    assert found[0] == white
    assert black in (None, found[1])


@pytest.mark.parametrize(
    ("zone", "white", "black"),
    [
        ("last rank & last level & files a-b", "Ca5 Cb5", "Ac1 Ad1"),
        ("Ab2-Bb3", "Ab2 Ab3 Bb2 Bb3", "Bc3 Bc4 Cc3 Cc4"),
        ("{from + up, from + down}", "Ba1", "Ba1"),
        ("{from + up}", "Ba1", ""),
        ("between(from, from + (2, 2, 2)) | around(from, triagonal)", "Bb2", "Bb2"),
        ("cells - rim", "Bb2 Bb3 Bb4 Bc2 Bc3 Bc4", "Bb2 Bb3 Bb4 Bc2 Bc3 Bc4"),
        ("c for c in file(Bb1) if c.level == 2 and c.colour == 0", "Bb1 Bb3 Bb5", "Bc2 Bc4"),
        ("level(from) & rank 5 & level a & file d", "Ad5", ""),
    ],
)
def test_expressions_on_cubes(zone, white, black):
    assert cells(CUBE, zone, origin="Aa1", black="{view: rotate, upside_down: true}") == [white, black]


def test_how_many_images_a_jump_has():
    assert [len(Hexagons().images(jump)) for jump in ((0, 1, 0), (1, 1, 0), (1, 2, 0))] == [6, 6, 12]
    assert [len(Cubes().images(jump)) for jump in ((0, 1, 0), (1, 1, 0), (1, 1, 1), (1, 2, 0))] == [6, 12, 8, 24]


def test_a_bishop_on_hexagons_keeps_its_colour_and_a_neighbour_never_has_it():
    grid = Hexagon((11, 11, 1))
    for family, same in (("diagonal", True), ("orthogonal", False)):
        for way in grid.lattice.families[family]:
            pairs = [(cell, other) for cell, other in enumerate(grid.shifted(way)) if other]
            assert {grid.colour(a) == grid.colour(b) for a, b in pairs} == {same}


@pytest.mark.parametrize("grid", [Hexagon((7, 7, 1)), Grid((3, 4, 2))], ids=str)
@pytest.mark.parametrize("view", [View(2), View(2, mirrored=True), View(2, upside_down=True)])
def test_a_view_from_the_far_side_undoes_itself(grid, view):
    assert [grid.cell_in_view(view, grid.cell_in_view(view, cell)) for cell in grid.cells] == list(grid.cells)


def test_every_direction_on_hexagons_reads_back():
    world = world_of(varengine.load("glinski"))
    ways = [x + 128 * y for x in range(-4, 5) for y in range(-4, 5)]
    assert [read_value(world, "direction", write_value(world, "direction", way)) for way in ways] == ways


@pytest.mark.parametrize(
    "text", ["Bb1Cc2", "bb1cc2", "BB1CC2", "Bb1-Cc2", "Bb1 Cc2", "UCc2", "UbCc2", "U1Cc2", "UBb1-Cc2"]
)
def test_spellings_of_a_move_in_a_cube(text):
    assert varengine.load("raumschach").board().parse_move(text).uci() == "Bb1Cc2"


def test_a_level_is_not_taken_for_a_piece():
    board = varengine.load("raumschach").board("5/5/5/5/K4|5/5/5/P4/5|5/5/5/1B3/5|5/5/5/5/5|4k/5/5/5/5")
    assert [board.parse_move(text).piece for text in ("Ba3", "BBb3")] == ["pawn", "bishop"]
    assert "no cell Fa1" in str(varengine.why(board, "Aa1Fa1"))
    assert "cannot travel to Ac1" in str(varengine.why(board, "KAc1"))


def test_castling_and_en_passant_in_a_cube():
    text = "extends: chess\nboard: 8x8x2\nsetup: {white: KAe1 RAh1 RBa1 Bd2, black: KBe8 Be4}\n"
    text += "pieces: {king: {moves: [{step: any}, {castle: rook, to: Ag1, partner_to: Af1}]}}"
    board = varengine.loads(text).board()
    board.push("Bd4")
    assert board.fen().split()[2:4] == ["K", "Bd3"]
    assert_round_trips(board)
    assert board.parse_move("exBd3").victims == ("Bd4",)
    board.push("KBe7")
    assert board.parse_move("O-O").uci() == "Ae1Ag1"


@pytest.mark.parametrize(
    ("board", "setup"),
    [
        (HEXAGON, "Kg1 kg10 Kl6"),
        ("{shape: hexagon, size: 4, missing: [d7, a1-a4, d4]}", "Kb1 kg4"),
        ("8x8x8", "KAa1 kHh8 KEb2"),
        ("{size: 3x3x3, missing: [Bb2, Aa3-Ac3]}", "KAa1 kCc3"),
        ("{size: 4x4, missing: [b2], copies: 2}", "Ka1 kd4"),
    ],
)
def test_a_printed_board_is_a_setup_and_its_picture_has_every_cell(board, setup):
    head = f"board: {board}\npieces: {{king: king}}\nsetup: "
    first = varengine.loads(head + setup, engine="interpreter").board()
    drawn = "|2\n" + "".join(f"  {line}\n" for line in str(first).splitlines())
    assert varengine.loads(head + drawn, engine="interpreter").board().fen() == first.fen()
    tiles = ElementTree.fromstring(first._repr_svg_()).find(".//*[@class='rim']").get("d").split("z")[:-1]
    assert len(set(tiles)) == world_of(first.variant).grid.count


@pytest.mark.parametrize("name", ["glinski", "raumschach"])
def test_a_record_reads_back(name):
    *_, board = random_game(varengine.load(name).board(), seed=5, plies=60)
    text = str(varengine.pgn.Game.from_board(board))
    assert varengine.pgn.read_game(io.StringIO(text)).end().board().fen() == board.fen()


def test_a_torus_of_cubes_plays_alike_on_both_engines():
    text = "board: {size: 4x4x4, wrap: [files, ranks, levels]}\nsetup: KAa1 QAb1 kCc3 nCc4\n"
    text += "pieces: {king: king, queen: queen, knight: knight}"
    variant = build("torus", text=text)
    assert sum(move.piece == "king" for move in variant.board("4/4/4/K3|4/4/4/4|4/4/4/4|4/4/4/4").legal_moves) == 26
    assert_agree(variant, build("torus", text=text, engine="interpreter"), seed=1, plies=6)


def test_marks_show_in_text_and_pictures():
    board = varengine.loads(
        "board: {size: 2x2, marks: {a1: forward, rank 1: right}}\nsetup: Ba1\npieces: {brain: brain}"
    ).board()
    assert str(board).splitlines()[3:] == ["marks", " 2 . .", " 1 1 >", "   a b", " 1 is n e", " > is e"]
    assert board._repr_svg_().count('class="mark"') == 3


@pytest.mark.parametrize(
    ("board", "more", "words"),
    [
        ("{shape: hexagon, size: 6x6}", "", "no board size"),
        ("{shape: hexagon, size: 14}", "", "from 1 to 13"),
        ("13x13x13", "", "2,048 cells"),
        ("2x2x2x2", "", "no board size"),
        ("{shape: hexagon, size: 3, wrap: files}", "", "hexagons, 3 to a side cannot wrap its files"),
        ("{size: 4x4, wrap: levels}", "", "4x4 squares cannot wrap its levels"),
        ("{shape: hexagon, size: 6, missing: file j}", "", "no `file j`"),
        ("{size: 4x4, marks: {a1: [1, 2]}}", "", "a mark is one of"),
        ("{size: 4x4, marks: {a1: up}}", "", "4x4 squares has no direction `up`"),
        ("{shape: hexagon, size: 3}", "players: {west: right, east: left}", "faces up or down"),
    ],
)
def test_faults(board, more, words):
    with pytest.raises(varengine.VariantError, match=words):
        varengine.loads(f"board: {board}\nsetup: [Ka1]\npieces: {{king: king}}\n{more}")


def test_betza_notation_is_for_squares():
    with pytest.raises(varengine.VariantError, match="`betza` needs squares or cubes, but the board of Variant is hex"):
        varengine.loads(f"board: {HEXAGON}\nsetup: [Na1]\npieces: {{knight: {{letter: N, betza: N}}}}")


def test_a_move_from_another_file_that_does_not_fit_names_the_piece_and_the_board(tmp_path):
    (tmp_path / "lift.yaml").write_text("moves: {slide: up}")
    with pytest.raises(varengine.VariantError, match="`lift` does not fit a board of 8x8 squares"):
        varengine.load("chess", pieces={"L": str(tmp_path / "lift.yaml")})
