"""Moving another side's piece: `push`, `pull` and `control`."""

import pytest
from support import assert_changes_add_up, assert_round_trips, placement, played, ucis


def queen(capture):
    return f"pieces: {{queen: {{moves: {{step: orthogonal, capture: {capture}}}}}}}"


def queen_moves(board):
    return [move.uci() for move in sorted(board.legal_moves, key=str) if move.piece == "queen"]


def test_a_push_goes_straight_on_to_an_empty_cell(chess_with):
    board = chess_with(queen("push"), "7k/8/8/3p4/1ppQP3/8/8/K7")
    assert queen_moves(board) == ["d4d3", "d4d5/d6"]
    assert not board.is_capture("d4d5/d6")
    assert board.changes("d4d5/d6").moved == {"d4": "d5", "d5": "d6"}
    assert placement(played(board, "d4d5")) == "7k/8/3p4/3Q4/1pp1P3/8/8/K7"


def test_a_push_may_go_several_ways_but_not_off_the_board(chess_with):
    board = chess_with(queen("{by: push, along: orthogonal}"), "p6k/Q7/8/8/8/8/8/K7")
    assert queen_moves(board) == ["a7a6", "a7a8/b8", "a7b7"]


def test_a_pull_is_up_to_the_player(chess_with):
    board = chess_with(queen("pull"), "7k/8/8/3p4/3Q4/8/8/K7")
    assert queen_moves(board) == ["d4c4", "d4d3", "d4d3/d5", "d4e4"]
    assert_round_trips(board)
    assert_changes_add_up(board, board.parse_move("d4d3/d5"))
    assert placement(played(board, "d4d3/d5")) == "7k/8/8/8/3p4/3Q4/8/K7"


@pytest.mark.parametrize(("word", "move"), [("pull", "d4d3/d5"), ("push", "d4d5/d6"), ("replace", "d4d5")])
@pytest.mark.parametrize(
    "moves", ["{step: any, capture: [%s, %s]}", "[{step: any, capture: %s}, {step: any, capture: %s}]"]
)
def test_two_ways_to_one_outcome_are_one_move(chess_with, word, move, moves):
    board = chess_with(f"pieces: {{queen: {{moves: {moves % (word, word)}}}}}", "7k/8/8/3p4/3Q4/8/8/K7")
    assert move in queen_moves(board)
    assert board.perft(1) == len({played(board.copy(), each.uci()).fen() for each in board.legal_moves})


def test_only_capture_makes_it_compulsory(chess_with):
    board = chess_with(queen("{by: pull, along: any, prey: anyone}, only: capture"), "7k/8/8/8/8/8/1P6/Q6K")
    assert queen_moves(board) == ["a1a2/b2", "a1b1/b2"]


def test_no_piece_may_be_pushed_to_where_it_gives_check(chess_with):
    assert "a4a3/a2" not in ucis(chess_with(queen("push"), "7k/8/8/8/Q7/r7/7K/8"))
    assert "a4a3/a2" in ucis(chess_with(queen("push"), "7k/8/8/8/Q7/r7/8/7K"))


def test_the_threat_of_a_push_is_no_check(chess_with):
    assert not chess_with(queen("[push, pull]"), "8/8/8/3k4/3Q4/8/8/K7 b").is_check()


ALL_IN = "rules: {all in: {control: enemy}}"


def test_a_controlled_piece_moves_takes_and_promotes_as_its_owners(chess_with):
    board = chess_with(ALL_IN, "7k/8/8/8/8/8/K3p3/5N2")
    pawn_moves = [move for move in ucis(board) if move.startswith("e2")]
    assert pawn_moves == [f"e2{cell}{kind}" for cell in ("e1", "f1") for kind in "bnqr"]
    assert placement(played(board, "e2f1q")) == "7k/8/8/8/8/8/K7/5q2"
    assert board.turn == "black"


def test_the_player_must_stay_safe_and_the_owner_need_not(chess_with):
    board = chess_with(ALL_IN, "7k/R7/8/8/8/1r6/8/K7")
    assert not {"b3a3", "b3b1"} & set(ucis(board))
    assert played(board, "h8h7").is_check()


def test_a_check_is_answered_by_moving_the_attacker_away(chess_with):
    board = chess_with(ALL_IN, "k7/8/8/8/8/8/5PPP/r5K1")
    assert set(ucis(board)) == {f"a1a{rank}" for rank in range(2, 8)}


def test_control_binds_its_kinds_and_sides(chess_with):
    board = chess_with("rules: {tamer: {control: knight, sides: white, allow: not controlled or to in rim}}")
    assert [move for move in ucis(board) if move[1] in "78"] == ["b8a6", "g8h6"]
    assert len(played(board, "a3").legal_moves) == 20


@pytest.mark.parametrize("key", ["require", "allow"])
def test_spent_and_sides_mean_the_player(chess_with, key):
    """White's second move must be with a black pawn."""
    text = f"rules: {{avalanche: {{control: pawn, sides: white, turn: 2, {key}: controlled == (spent == 1)}}}}"
    assert {move.origin[1] for move in chess_with(text).legal_moves} == {"1", "2"}
    assert {move.origin[1] for move in played(chess_with(text), "e4").legal_moves} == {"7"}


def test_the_owner_castles_out_of_reach_of_the_player(chess_with):
    assert "e8g8" in ucis(chess_with(ALL_IN, "4k2r/8/8/8/8/8/8/K7 w k"))
    assert "e8g8" not in ucis(chess_with(ALL_IN, "4k2r/8/8/8/8/8/8/K4R2 w k"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (queen("push, again: {legs: 2}"), "bad-chain"),
        ("rules: {a: {give: {drop: true, capture: pull}}}", "bad-capture"),
        ("rules: {a: {control: e4}}", "type-mismatch"),
    ],
)
def test_misuse_is_refused(fault, text, expected):
    assert fault(text)[0] == expected
