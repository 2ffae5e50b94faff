"""Rococo's rules, sentence by sentence, on both engines. The diagrams are those of the vchess.club rules page."""

import re

import pytest
from support import ENGINES, ROOT, placement, played

import varengine

KINGS = "Kj1 kj9"  # out of the way, for the form that is over without them


class Game:
    def __init__(self, name, engine):
        self.variant = varengine.load(name, engine=engine)

    def __call__(self, pieces, moves=""):
        """A board with pieces such as `Ke2 pd4`, after some moves."""
        cells = {word[1:]: word[0] for word in pieces.split()}
        rows = ("".join(cells.get(f"{x}{y}", " ") for x in "abcdefghij") for y in range(10, 0, -1))
        return played(self.variant.board("/".join(map(counted, rows))), moves)


def counted(row):
    for length in range(10, 0, -1):
        row = row.replace(" " * length, str(length))
    return row


@pytest.fixture(params=ENGINES)
def rococo(request):
    return Game("rococo", request.param)


@pytest.fixture(params=ENGINES)
def original(request):
    return Game("rococo-original", request.param)


def moves(board, cell):
    return {move.uci(): " ".join(sorted(move.victims)) for move in board.legal_moves if move.origin == cell}


def captures(board, cell):
    return {move: victims for move, victims in moves(board, cell).items() if victims}


def targets(board, cell):
    return {move.target for move in board.legal_moves if move.origin == cell}


def pieces(board):
    cells = (f"{x}{y}" for x in "abcdefghij" for y in range(1, 11))
    return {board.piece_at(cell) + cell for cell in cells if board.piece_at(cell)}


def test_the_file_is_short():
    """The words for players, the comments and the credits do not count."""
    rules = (ROOT / "variants" / "rococo.yaml").read_text().partition("\ntests:")[0]
    rules = re.sub(r"(?m)^( *)(about|author|year|source): .*\n(\1 .*\n)*", "", rules)
    rules = re.sub(r"(?m)^ *#.*\n", "", rules)
    assert rules.count("\n") <= 70


def test_the_starts(rococo, original):
    assert placement(rococo.variant.board()) == "10/1rnbkqbnm1/1pppppppp1/10/10/10/10/1PPPPPPPP1/1MNBQKBNR1/10"
    assert placement(original.variant.board()) == "10/1iwlkclas1/1pppppppp1/10/10/10/10/1PPPPPPPP1/1IWLKCLAS1/10"
    assert [rococo.variant.board().perft(depth) for depth in (1, 2)] == [22, 480]
    assert [original.variant.board().perft(depth) for depth in (1, 2)] == [25, 625]


def test_diagram_of_the_immobilizers(rococo):
    assert pieces(rococo.variant.board("91/91/91/5m4/91/91/91/4M5/91/91 w 0 -")) == {"Me3", "mf7"}


def test_diagram_of_pawn_moves(rococo):
    board = rococo.variant.board("91/91/91/91/4b5/4P5/5Q4/91/91/91")
    assert targets(board, "e5") == {"e4", "d4", "d5", "d6", "f6", "f5", "e7", "g3"}
    assert captures(board, "e5") == {}


def test_diagram_of_pawn_captures(rococo):
    board = rococo.variant.board("91/91/91/4p5/4b5/1rB1P5/5Q4/2p3q3/91/91")
    assert captures(board, "e5") == {"e5e7": "e7", "e5g3": "g3"}


def test_diagram_of_the_pushme_pullyu(rococo):
    board = rococo.variant.board("91/91/91/91/2bQ4r1/91/91/91/91/91")
    assert captures(board, "d6") == {"d6e6": "c6", "d6f6": "c6", "d6g6": "c6", "d6h6": "c6 i6"}


def test_diagrams_of_the_swap(rococo):
    board = rococo.variant.board("91/91/7k2/91/91/91/2n7/2R7/91/91")
    assert captures(board, "c3") == {"c3*c4": "c4"}
    assert pieces(played(board, "c3h8")) == pieces(rococo.variant.board("91/91/7R2/91/91/91/2n7/2k7/91/91"))


@pytest.mark.parametrize("letter", "NQRMB")
def test_pieces_move_as_queens_inside_the_edge(rococo, letter):
    lines = "c2 d2 e2 f2 g2 h2 i2 b3 b4 b5 b6 b7 b8 b9 c3 d4 e5 f6 g7 h8 i9"
    assert targets(rococo(f"{letter}b2"), "b2") == set(lines.split())


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        pytest.param("Kb2 mi9 pb3 pa1", {"b2b3": "b3", "b2a1": "a1"}, id="the king replaces, on the edge too"),
        pytest.param("Pe5 pe6 pg5", {}, id="a pawn needs a mount"),
        pytest.param("Pc5 Pb5 pa5", {"c5a5": "a5"}, id="a pawn takes on the edge"),
        pytest.param(
            "Nb5 pe5 pg5", {"b5f5": "e5", "b5h5": "e5 g5", "b5i5": "e5 g5"}, id="a leaper takes all that it jumps"
        ),
        pytest.param("Nb5 pd5 pe5", {}, id="a leaper needs an empty cell behind each"),
        pytest.param("Nb5 Pc5 pe5", {}, id="a leaper jumps no friend"),
        pytest.param("Nb5 pi5", {"b5j5": "i5"}, id="the edge, when nothing shorter takes"),
        pytest.param("Na2 pa4", {"a2a5": "a4"}, id="along the edge, only the shortest"),
        pytest.param("Qh5 pg5", {"h5i5": "g5"}, id="a withdrawal stops short of the edge"),
        pytest.param("Qi5 ph5", {"i5j5": "h5"}, id="a withdrawal to the edge"),
        pytest.param("Me5 pe6 pg5", {}, id="an immobilizer never takes"),
        pytest.param("Bb5 nh5 pb7", {"b5i5": "h5"}, id="a chameleon leaps only leapers"),
        pytest.param("Be5 Pe6 pe7 Pf5 ng5", {"e5e7": "e7"}, id="a chameleon hops only onto pawns"),
        pytest.param("Be5 re6", {"e5*e6": "e6"}, id="a chameleon destroys a swapper"),
        pytest.param("Bh5 qg5 qh8", {"h5i5": "g5", "h5h7": "h8"}, id="a chameleon withdraws and advances"),
        pytest.param("Be5 be6 be4 mg5 bc5", {}, id="a chameleon takes no chameleon or immobilizer"),
        pytest.param("Be5 qd5 Pf5 pg5 qh5", {"e5g5": "d5 g5 h5"}, id="withdrawal and advance add to a hop"),
        pytest.param(
            "Be5 qd5 rf5 qg5", {"e5f5": "d5 g5", "e5*f5": "f5"}, id="and to a swap, but not to mutual destruction"
        ),
        pytest.param("Bb5 nd5 rf5", {"b5e5": "d5"}, id="no leap with a swap"),
        pytest.param("Bb5 nc5 pd5", {"b5d5": "d5"}, id="no leap with a hop"),
    ],
)
def test_captures(rococo, position, expected):
    assert captures(rococo(position), position.split()[0][1:]) == expected


def test_a_pawn_never_promotes(rococo):
    assert set(moves(rococo("Pe8"), "e8")) == {"e8" + cell for cell in ("d7", "e7", "f7", "d8", "f8", "d9", "e9", "f9")}


def test_a_swapper_swaps_with_the_first_enemy_even_on_the_edge(rococo):
    board = rococo("Re5 pe7 pe8 Pg5 ph5 pa5")
    assert targets(board, "e5") & {"e7", "e8", "g5", "h5", "a5"} == {"e7", "a5"}
    assert pieces(played(board, "e5a5")) == {"Ra5", "pe5", "pe7", "pe8", "Pg5", "ph5"}


def test_origin_and_target_alone_mean_the_swap(rococo):
    assert pieces(rococo("Rc3 nc4", "c3c4")) == {"Rc4", "nc3"}
    assert pieces(rococo("Rc3 nc4", "R*c4")) == set()


@pytest.mark.parametrize(
    ("position", "check"),
    [
        ("Ke5 re6", True),
        ("Ke5 re8", False),
        ("Ke5 be6", True),
        ("Ke5 be8", False),
        ("Ke5 ne8", True),
        ("Ke5 ne8 Mf9", False),
        ("Ke5 me6", False),
    ],
)
def test_what_gives_check(rococo, position, check):
    assert rococo(position).is_check() == check


def test_frozen_pieces(rococo):
    board = rococo("me5 Ne4 Kd5 Pb2")
    assert (set(moves(board, "e4")), moves(board, "d5")) == ({"e4e4"}, {})
    assert "b2b2" not in moves(board, "b2")
    assert pieces(played(board, "Ne4*")) == {"me5", "Kd5", "Pb2"}


def test_a_frozen_immobilizer_still_freezes(rococo):
    board = rococo("me5 Me6 Ne4")
    assert {move.uci() for move in board.legal_moves} == {"e4e4", "e6e6"}


def test_a_chameleon_freezes_only_immobilizers(rococo):
    board = rococo("be5 Me6 Ne4")
    assert targets(board, "e6") == {"e6"}
    assert "e2" in targets(board, "e4")


@pytest.mark.parametrize("other", "rb")
def test_no_swapping_back(rococo, other):
    board = rococo(f"Re4 {other}e6 Pb2 pi9", "e4e6")
    assert "e6" not in targets(board, "e4")
    assert "e6" not in targets(rococo.variant.board(board.fen()), "e4")
    assert "e6" in targets(played(board, "i9i8 b2b3"), "e4")


def test_the_ends(rococo):
    mate = rococo("Ke5 me6 re4")
    assert (mate.outcome().termination, mate.result()) == ("checkmate", "0-1")
    stalemate = rococo("Ke5 me6")
    assert (stalemate.outcome().termination, stalemate.result()) == ("stalemate", "1/2-1/2")
    board = rococo("Kb2 ki9", "b2b3 i9i8 b3b2 i8i9 b2b3 i9i8 b3b2")
    assert board.result() == "*"
    assert played(board, "i8i9").result() == "1/2-1/2"


def test_original_withdrawer_and_advancer(original):
    assert captures(original(f"{KINGS} Wg5 pf5 pg8"), "g5") == {"g5h5": "f5", "g5i5": "f5"}
    assert captures(original(f"{KINGS} Ag5 pf5 pg8"), "g5") == {"g5g7": "g8"}


def test_original_ends(original):
    board = original("Ke5 ke7", "e5e6")
    assert not board.is_check()
    assert played(board, "e7e6").result() == "0-1"
    assert original("Ke5 ie6 kb9").result() == "0-1"
    board = original("Kb2 ki9", "b2b3 i9i8 b3b2 i8i9 b2b3 i9i8 b3b2")
    assert board.result() == "*"
    assert played(board, "i8i9").result() == "1-0"


def test_original_swaps(original):
    assert {"e7", "g5"} <= targets(original(f"{KINGS} Se5 Pe7 pg5"), "e5")
    assert targets(original(f"{KINGS} Ce5 Se7 sg5 lc5"), "e5") & {"e7", "g5", "c5"} == {"g5"}
    board = original.variant.board("10/10/10/10/8i1/1wC2l1sa1/8k1/10/1K8/10 w")
    assert moves(board, "c5")["c5h5"] == "b5 f5 i5"
    assert pieces(played(board, "c5h5")) == {"Ch5", "sc5", "ii6", "ki4", "Kb2"}


@pytest.mark.parametrize(("other", "barred"), [("s", True), ("c", True), ("p", False)])
def test_original_swapping_back(original, other, barred):
    board = original(f"{KINGS} Se4 {other}e6", "e4e6")
    assert ("swapped" in board.fen()) == barred
    assert "e6" not in targets(board, "e4")


def test_original_edge(original):
    assert targets(original(f"{KINGS} La2"), "a2").isdisjoint({"a1", "a3", "a4", "b1", "j2"})
    assert captures(original(f"{KINGS} La2 pa4"), "a2") == {"a2a5": "a4"}
    assert captures(original(f"{KINGS} Wa4 pa3"), "a4") == {"a4a5": "a3"}
    assert "a8" in targets(original(f"{KINGS} Sa2 pa8"), "a2")
    # A hop from edge to edge crosses it too.
    assert "a4" not in targets(original(f"{KINGS} Pa2 Pa3"), "a2")


def test_original_promotion(original):
    army = "Ib2 Wc2 Ld2 Ke2 Cf2 Ah2 Si2"
    board = original(f"{army} Pe8 Pc8 pc9 pc10 ki7")
    assert {"e8e9", "e8e9l", "c8c10", "c8c10l"} == {
        move.uci() for move in board.legal_moves if move.origin in ("e8", "c8") and move.target in ("e9", "c10")
    }
    assert not any(move.promotion for move in played(board, "e8e9l i7i6").legal_moves)
    swapped = original(f"{KINGS} Se9 Pe5", "e9e5")
    assert pieces(swapped) == {"Se5", "Pe9", *KINGS.split()}
