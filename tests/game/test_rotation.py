"""Rotating pieces, against a naive model of the rules and between builds."""

from xml.etree import ElementTree

import pytest
from support import ROOT, assert_agree, assert_round_trips, build, played, random_game, ucis

import varengine

pytestmark = pytest.mark.medium

COMPASS = {"n": (0, 1), "ne": (1, 1), "e": (1, 0), "se": (1, -1), "s": (0, -1), "sw": (-1, -1), "w": (-1, 0)}
COMPASS |= {"nw": (-1, 1)}
ARMY = """
board: 6x6
setup: dwkvod/1c2m1/6/6/1C2M1/DWKVOD
pieces:
  king: king
  delta: delta
  wing: right-yawing-wing
  point: dual-yawing-point
  vane: {letter: V, moves: [{leap: [1, 2], towards: forward}, {hop: forward}], rotate: {yaw: [0, 45], when: after}}
  chameleon: {letter: C, imitate: prey, moves: {slide: any, only: move}}
  mimic: {letter: M, imitate: {kinds: [delta, wing]}}
"""


def one_piece(entry, board="7x7", setup="Xd4"):
    return varengine.loads(f"board: {board}\nsetup: [{setup}]\npieces: {{it: {{letter: X, {entry}}}}}").board()


def targets(board):
    return " ".join(sorted({move.target for move in board.legal_moves if move.target != move.origin}))


def naive_moves(units, white):
    """Kings and deltas on 5x5. `units` maps (x, y) to a letter and a facing."""

    def pseudo(units, white):
        for (x, y), (letter, facing) in units.items():
            if letter.isupper() == white:
                king = letter in "Kk"
                for dx, dy in COMPASS.values() if king else [COMPASS[facing]]:
                    for cell in ((x + dx * n, y + dy * n) for n in range(1, 2 if king else 5)):
                        if (
                            min(cell) >= 0
                            and max(cell) < 5
                            and (cell not in units or units[cell][0].isupper() != white)
                        ):
                            yield (x, y), cell, facing
                        if cell in units:
                            break
                yield from (((x, y), (x, y), other) for other in COMPASS if other != facing and not king)

    for origin, target, facing in pseudo(units, white):
        after = {cell: unit for cell, unit in units.items() if cell != origin} | {target: (units[origin][0], facing)}
        if not any(after.get(cell, " ")[0] == "kK"[white] for _, cell, _ in pseudo(after, not white)):
            yield "".join(f"{'abcde'[x]}{y + 1}" for x, y in (origin, target)) + f"/{facing}" * (origin == target)


@pytest.mark.parametrize("seed", range(3))
def test_deltas_agree_with_a_naive_model(seed):
    variant = varengine.loads("board: 5x5\nsetup: ddkdd/5/5/5/DDKDD\npieces: {king: king, delta: delta}")
    for board in random_game(variant.board(), seed, plies=100):
        texts = {(x, y): board.piece_at(f"{'abcde'[x]}{y + 1}") for x in range(5) for y in range(5)}
        units = {cell: (text[0], text[2:-1] or "sn"[text.isupper()]) for cell, text in texts.items() if text}
        assert ucis(board) == sorted(naive_moves(units, board.turn == "white")), board.fen()


@pytest.mark.parametrize(
    "rules",
    [(), *(pytest.param((rule,), marks=pytest.mark.slow) for rule in ("bi-woozles", "atomic", "alice", "circe"))],
)
def test_builds_agree_with_imitation_and_rules(rules):
    variant = build("army", rules, text=ARMY)
    assert_agree(variant, build("army", rules, text=ARMY, engine="interpreter", shortcuts=False), seed=1, plies=4)
    plain = build("army", rules, text=ARMY, shortcuts=False)
    for ply, board in enumerate(random_game(variant.board(), seed=2, plies=100 if rules else 50)):
        if rules or ply % 3 == 0:
            assert board.perft(2) == plain.board(board.fen()).perft(2), board
        if ply % 25 == 24:
            assert_round_trips(board)


@pytest.mark.parametrize(
    ("entry", "turns", "reached"),
    [
        ("moves: {step: orthogonal}, rotate: 45", "d4d4/ne", "c3 c5 e3 e5"),
        ("moves: {step: [[1, 2]]}, rotate: 45", "d4d4/ne", "g5"),
        ("moves: {step: [[1, 2]]}, rotate: 45", "d4d4/ne d4d4/e", "f3"),
        ("moves: {step: [[0, 2], [2, 2]]}, rotate: -45", "d4d4/nw", "b6 d6"),
        ("like: gold, rotate: 180", "d4d4/s", "c3 c4 d3 d5 e3 e4"),
        ("like: mao, rotate: 45", "d4d4/ne", "b3 b5 c2 c6 e2 e6 f3 f5"),
        ("like: right-yawing-wing", "d4d4/e", "e4 f4 g4"),
    ],
)
def test_directions_turn_with_the_piece(entry, turns, reached):
    board = one_piece(entry)
    for turn in turns.split():
        board = board.variant.board(played(board, turn).fen().split()[0])
    assert targets(board) == reached


def test_a_turn_of_30_degrees_on_hexagons_gives_the_dual():
    board = one_piece("moves: {step: orthogonal}, rotate: 30", "{shape: hexagon, size: 6}", "Xf6")
    board = board.variant.board(played(board, "Xf6/nne").fen().split()[0])
    assert targets(board) == "d5 e4 e7 g4 g7 h5"


def test_a_side_that_is_upside_down_pitches_towards_its_own_up():
    variant = varengine.load("raumschach", pieces={"R": "up-pitching-wing"})
    assert played(variant.board(), "RAa1/u REa5/d").piece_at("Ea5") == "r(d)"


def test_a_neutral_piece_faces_the_same_way_for_both_players():
    variant = varengine.load("chess", rules=["neutral"], pieces={"W": "right-yawing-wing"})
    for side in "wb":
        moves = ucis(variant.board(f"k7/8/8/5=W(e)2/8/8/8/K7 {side}"))
        assert [move for move in moves if move.startswith("f5")] == ["f5f5/s", "f5g5", "f5h5"]


def test_a_facing_shows_in_diagrams_and_explanations():
    board = varengine.load("chess", pieces={"D": "delta"}).board("k7/8/8/3D(se)4/8/8/1d6/7K")
    assert "D(se)" in str(board) and "d(s)" in str(board)
    paths = ElementTree.fromstring(board._repr_svg_()).iterfind(".//*[@class='facing']")
    assert sorted(path.get("transform") for path in paths) == ["rotate(135)", "rotate(180)"]
    assert "It faces `se`" in str(varengine.why(board, "d5d7"))


def test_pieces_bring_their_state():
    tired = "state: {tired: {per: piece, type: flag}}, moves: {step: any, then: {set: {mover.tired: true}}}"
    game = f"board: 3x3\nsetup: Xa1 yc3\npieces: {{one: {{letter: X, {tired}}}, two: {{letter: Y, STATE}}}}"
    assert played(varengine.loads(game.replace("STATE", tired)).board(), "a1a2").piece_at("a2") == "X(1)"
    with pytest.raises(varengine.VariantError, match="both define `tired`"):
        varengine.loads(game.replace("STATE", tired.replace("flag", "number")))


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("like: rook, rotate: 60", "`it` needs turns of 60 degrees, but the board of Variant is 7x7 squares"),
        ("like: rook, rotate: {pitch: 90}", "`it` needs cubes"),
        ("like: rook, rotate: {when: after}", "needs `yaw` or `pitch`"),
        ("like: cruiser", "`cruiser` needs hexagons"),
        ("use: yahoo", "`yahoo` needs a board with `marks`"),
        ("like: delta, state: {facing: number}", "`facing` must be a direction of each piece"),
        ("state: {aim: {per: piece, type: direction, initial: '(1, 2)'}}", "must be one of `directions`"),
    ],
)
def test_faults(entry, words):
    with pytest.raises(varengine.VariantError, match=words):
        one_piece(entry)


def test_a_fen_cannot_give_a_facing_that_is_no_step():
    with pytest.raises(varengine.FenError, match="which no piece can carry"):
        one_piece("like: delta").variant.board("7/7/7/3X(nne)3/7/7/7")


@pytest.mark.parametrize("name", ["weathervanes", "shifting-ground"])
def test_examples_validate(name):
    assert varengine.validate(ROOT / "examples" / f"{name}.yaml") == []
