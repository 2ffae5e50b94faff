"""The last move, what stood and stands on a cell, the start of the turn, and repetition as a matter of legality."""

import pickle

import pytest
from support import assert_round_trips, placement, played, ucis

import varengine

SHUFFLE = "Nf3 Nf6 Ng1 "


def rule(keys):
    return f"rules:\n  tested:\n    {keys}\n"


def origins(board):
    return {move.origin for move in board.legal_moves}


def test_the_last_move_is_none_at_first_and_travels_in_the_fen(chess_with):
    board = chess_with(rule("require: not last_move.to or to in file(last_move.to)"))
    assert len(board.legal_moves) == 20
    assert ucis(played(board, "c4")) == ["b8c6", "c7c5", "c7c6"]
    assert board.fen().endswith(" last_move_to=c4")
    assert board.state == {}
    assert_round_trips(board)


def test_a_side_has_a_last_move_of_its_own(chess_with):
    board = played(chess_with(rule("require: from != us.last_move.to")), "Nf3 Nf6")
    assert "f3" not in origins(board)
    assert "f3" in origins(played(board, "a3 a6"))


def test_a_threat_goes_by_the_move_that_it_would_answer(chess_with):
    """The rook takes only a piece that has just moved, so the king may stay on its file, but not step along it."""
    text = "pieces: {rook: {require: not captures or to == last_move.to}}"
    assert ucis(chess_with(text, "r6k/8/8/8/8/8/7P/K7")) == ["a1b1", "a1b2", "h2h3", "h2h4"]


def test_the_victims_of_the_last_move_keep_their_kind_side_and_cell(chess_with):
    reborn = rule("after: {for: v in last_move.victims, do: 'put(v, v + vector)'}")
    board = played(chess_with(reborn, "7k/8/8/n7/8/8/8/R6K"), "Rxa5")
    assert_round_trips(board)
    assert placement(played(board, "Kh7")) == "8/7k/8/R7/n7/8/8/7K"


@pytest.mark.parametrize("key", ["after", "finally"])
def test_the_last_move_is_the_one_before_under_every_key(chess_with, key):
    board = played(chess_with(rule(f"{key}: put(last_move.mover, last_move.from)")), "Nf3 e6")
    assert placement(board) == "rnbqkbnr/pppp1ppp/4p3/8/8/5N2/PPPPPPPP/RNBQKBNR"


WHAT_HAPPENS = "stood(to).knight and stood(from).rook and stands(to).rook and not stands(from) and stands(h1).king"


@pytest.mark.parametrize(
    "text",
    [
        f"pieces: {{rook: {{moves: {{slide: orthogonal, if: {WHAT_HAPPENS}}}}}}}",
        f"pieces: {{rook: {{moves: {{slide: orthogonal, again: {{legs: 1}}, if: {WHAT_HAPPENS}}}}}}}",
        *(rule(f"pieces: rook\n    {key}: {WHAT_HAPPENS}") for key in ("require", "allow", "safe")),
        rule(f"pieces: rook\n    require: afterwards({WHAT_HAPPENS})"),
    ],
)
def test_stood_and_stands_mean_the_same_in_every_condition(chess_with, text):
    assert [move for move in ucis(chess_with(text, "7k/8/8/n7/8/8/8/R6K")) if move[:2] == "a1"] == ["a1a5"]


@pytest.mark.parametrize("key", ["after", "finally"])
def test_and_in_effects(chess_with, key):
    board = chess_with(rule(f"{key}: {{if: {WHAT_HAPPENS}, do: 'put(stood(to), from)'}}"), "7k/8/8/n7/8/8/8/R6K")
    assert placement(played(board, "Rxa5")) == "7k/8/8/R7/8/8/8/n6K"


def test_stands_sees_both_pieces_of_a_castling(chess_with):
    board = chess_with(rule("require: stands(f1).rook and not stands(h1)"), "k7/8/8/8/8/8/8/4K2R w K")
    assert ucis(board) == ["e1g1", "h1f1"]


def test_each_piece_moves_once_in_a_turn(chess_with):
    board = played(chess_with(rule("turn: 3\n    require: from not in changed_this_turn")), "Nf3 e4")
    assert not origins(board) & {"f3", "e4"}
    assert_round_trips(board)
    assert {"f3", "e4"} <= origins(played(board, "a3 a6 b6 c6"))
    assert board.fen().endswith(" 2")


def test_the_start_of_the_turn_is_remembered_through_its_moves(chess_with):
    board = played(
        chess_with(rule("turn: 3\n    require: not captures or at_turn_start(from).rook"), "7k/8/n7/8/8/8/8/RB5K"),
        "Ra2",
    )
    assert "a2a6" not in ucis(board)
    assert "a1a6" in ucis(played(board, "Ra1"))


@pytest.mark.parametrize("test", ["repetitions", "afterwards(repetitions)"])
def test_a_move_may_not_repeat_a_position(chess_with, test):
    board = played(chess_with(rule(f"allow: {test} < 3")), SHUFFLE)
    assert "f6g8" in ucis(board)
    assert "f6g8" not in ucis(played(board, "Ng8 " + SHUFFLE))
    assert_round_trips(board)
    assert "f6g8" not in ucis(pickle.loads(pickle.dumps(board)))


def test_perft_heeds_the_positions_along_its_own_lines(chess_with):
    """Of the lone kings' 3 * 3 * 6 * 6 lines, nine bring both back."""
    plain = chess_with("end: {insufficient_material: remove}", "7k/8/8/8/8/8/8/K7")
    assert chess_with(rule("allow: repetitions < 2"), "7k/8/8/8/8/8/8/K7").perft(4) == plain.perft(4) - 9


@pytest.mark.slow
def test_perft_and_play_agree_once_a_right_to_castle_is_of_no_use():
    def count(board, depth):
        total = 0
        for move in list(board.legal_moves):
            board.push(move)
            total += count(board, depth - 1) if depth > 2 else len(board.legal_moves)
            board.pop()
        return total

    board = varengine.loads("extends: chess\n" + rule("allow: repetitions == 1")).board("7k/8/8/8/8/p7/P7/R3K3 w Q")
    assert board.perft(5) == count(board, 5)


def test_a_controlled_piece_counts_as_changed_this_turn(chess_with):
    board = played(chess_with(rule("turn: 2\n    control: knight\n    require: from not in changed_this_turn")), "g8f6")
    assert "f6" not in origins(board)


def test_editing_forgets_the_last_move_and_the_start_of_the_turn(chess_with):
    board = played(chess_with(rule("turn: 2\n    require: to not in changed_this_turn | last_move.to")), "e4")
    board.turn = "black"
    assert len(board.fen().split()) == 6


@pytest.mark.parametrize("name", ["repetitions", "changed_this_turn", "last_move"])
def test_a_name_in_one_rule_file_hides_nothing_from_the_game(folder, name):
    (folder / "other.yaml").write_text(f"define: {{{name}: 3}}\nrules: {{other: {{allow: {name} == 3}}}}")
    test = "allow: repetitions == 1 or changed_this_turn or last_move.captures"
    (folder / "game.yaml").write_text("extends: chess\nwith: other.yaml\n" + rule(test))
    assert "f6g8" not in ucis(played(varengine.load("game.yaml", engine="interpreter").board(), SHUFFLE))


def test_board_repetitions_ignore_the_side_to_move(chess_with):
    triangle = "Kb1 Kh7 Kb2 Kh8"
    for name, is_legal in (("repetitions", True), ("board_repetitions", False)):
        board = played(chess_with(rule(f"allow: {name} < 2"), "7k/8/8/8/8/8/8/K7"), triangle)
        assert ("b2a1" in ucis(board)) is is_legal


def test_a_lost_right_to_castle_makes_a_new_position(chess_with):
    board = played(chess_with(rule("allow: repetitions < 2"), "k7/8/8/8/8/8/8/4K2R w K"), "Rh2 Kb8 Rh1")
    assert "b8a8" in ucis(board)
    assert "h1h2" not in ucis(played(board, "Ka8"))


def test_editing_forgets_the_earlier_positions(chess_with):
    board = played(chess_with(rule("allow: repetitions < 2")), SHUFFLE)
    assert "history=" in board.fen()
    board.remove_piece_at("a4")
    assert "history=" not in board.fen()


def test_a_key_in_a_fen_stays_the_same():
    """FENs that hold keys must keep their meaning, so the steps of version 1 are written out here."""
    key = 0
    for value in (1 | 1 << 10, 0, 0, 1 | 1 << 11):  # the kind and the owner's bit
        product = (key + value + 1) * 0x2545F491 % 2**64
        signed = product - (product >> 63 << 64)
        key = (signed ^ signed >> 29) * 0x2545F491 % 2**64
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
    text = "".join(digits[key >> shift & 63] for shift in (56, 50, 44, 38, 32, 26, 20, 14, 8, 2))
    game = "board: 4x1\nsetup: K2k\ncheck: false\npieces: {king: king}\n" + rule("allow: board_repetitions < 2")
    assert played(varengine.loads(game).board(), "Kb1").fen().endswith(f" board_history=1:{text}")


@pytest.mark.parametrize("field", ["history=", "history=1:abc", "history=2:AAAAAAAAAB", "history=1:AAAAAAAAAA"])
def test_a_damaged_history_is_refused(field):
    variant = varengine.loads("extends: chess\n" + rule("allow: repetitions < 2"), engine="interpreter")
    with pytest.raises(varengine.FenError, match="`history` is damaged"):
        variant.board(f"7k/8/8/8/8/8/8/K7 w - - 0 1 {field}")


def test_a_full_history_forgets_its_oldest_position(chess_with):
    board = played(chess_with(rule("allow: repetitions < 2"), "7k/8/8/8/8/8/8/K7"), "Kb1")
    for fillers, is_forgotten in ((996, False), (997, True)):
        later = played(board.variant.board(board.fen() + "AAAAAAAAAB" * fillers), "Kh7 Ka1")
        assert ("h7h8" in ucis(later)) is is_forgotten


def test_names_that_a_file_declares_hide_the_new_ones(chess_with):
    text = "state: {last_move: cell, repetitions: number}\ndefine: {stood(c): c.rank}\n"
    text += rule("allow: repetitions == 0 and last_move.rank < stood(to)\n    after: {set: {last_move: to}}")
    assert played(chess_with(text), "e4").fen().endswith(" 0 1 last_move=e4")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("require: last_move.checks", ("unknown-attribute", "checks")),
        ("require: us.last_move.victims", ("unknown-attribute", "victims")),
        ("require: last_move.mover.unmoved", ("unknown-attribute", "unmoved")),
        ("require: last_move.tto", ("unknown-attribute", "tto")),
        ("require: to == last_move", ("type-mismatch", "last_move")),
        ("require: last_move", ("type-mismatch", "last_move")),
        ("require: any(m.to for m in [last_move])", ("type-mismatch", "last_move")),
        ("require: repetitions < 2", ("asked-too-early", "repetitions")),
        ("allow: afterwards(repetitions < 2)", ("already-made", "repetitions")),
        ("settle: remove(stood(e4))", ("asked-too-early", "stood")),
        ("settle: remove(changed_this_turn)", ("asked-too-early", "changed_this_turn")),
    ],
)
def test_misuse_is_located(fault, keys, expected):
    assert fault(rule(keys)) == expected
