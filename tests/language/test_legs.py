"""Moves of several borrowed legs, and chains that merge as they grow."""

import pytest
from support import assert_round_trips, placement, played, ucis

import varengine
from varengine.lowering import generate
from varengine.lowering.chain_merging import Merging
from varengine.runtime import chain_memo

TAKE_AND_MAKE = """
rules:
  take and make:
    imitate:
      only: capture
      instead: true
      again: {kinds: victims, side: them, only: move, optional: victims & royal}
"""


def captures(board):
    return [move.uci() for move in sorted(board.legal_moves, key=str) if move.victims]


def test_a_captor_goes_on_as_its_victim(chess_with):
    board = chess_with(TAKE_AND_MAKE, "7k/8/8/n7/8/8/8/R6K")
    assert captures(board) == ["a1a5b3", "a1a5b7", "a1a5c4", "a1a5c6"]
    assert_round_trips(board)
    assert placement(played(board, "a1a5b7")) == "7k/1R6/8/8/8/8/8/7K"


def test_it_may_come_back_to_its_origin(chess_with):
    board = chess_with(TAKE_AND_MAKE, "7k/8/8/8/8/8/rP6/R6K")
    assert placement(played(board, "a1a2a1")) == "7k/8/8/8/8/8/1P6/R6K"


def test_it_goes_the_way_of_the_victims_side_and_must_be_able_to(chess_with):
    assert captures(chess_with(TAKE_AND_MAKE, "7k/p7/8/8/8/8/8/R6K")) == ["a1a7a5", "a1a7a6"]
    assert captures(chess_with(TAKE_AND_MAKE, "7k/8/8/R2p4/3P4/8/8/7K")) == []


def test_a_pawn_promotes_where_the_whole_move_ends_and_keeps_en_passant(chess_with):
    assert captures(chess_with(TAKE_AND_MAKE, "n6k/1P6/8/8/8/8/8/7K")) == ["b7a8b6", "b7a8c7"]
    assert "b5a6c8q" in captures(chess_with(TAKE_AND_MAKE, "7k/8/b7/1P6/8/8/8/7K"))
    assert captures(chess_with(TAKE_AND_MAKE, "7k/8/8/pP6/8/8/8/7K w - a6")) == ["b5a6a5"]


def test_an_optional_leg_keeps_the_check_on_a_smothered_king(chess_with):
    assert chess_with(TAKE_AND_MAKE, "6rk/5Npp/8/8/8/8/8/K7 b").is_checkmate()


def test_three_legs(chess_with):
    text = "pieces: {queen: {moves: [], imitate: {kinds: knight, only: move,"
    text += " again: {kinds: pawn, only: move, again: {kinds: bishop, only: capture}}}}}"
    board = chess_with(text, "7k/8/8/8/3n4/8/8/Q6K")
    assert captures(board) == ["a1c2c3d4"]


KNIGHT_TOUR = "pieces: {knight: {moves: {leap: [1, 2], only: move, again: {legs: any}}}}"


def test_a_quiet_chain_has_one_move_to_each_cell_by_a_shortest_route(chess_with):
    moves = {
        move.target: move.uci()
        for move in chess_with(KNIGHT_TOUR, "7k/8/8/8/8/8/8/N6K").legal_moves
        if move.piece == "knight"
    }
    assert len(moves) == 61
    assert [len(moves[cell]) // 2 - 1 for cell in ("b3", "a3", "b1", "b2", "g7")] == [1, 2, 3, 4, 4]


@pytest.mark.slow
def test_that_holds_where_a_first_route_is_longer_than_a_chain_may_be():
    text = "board: 20x20\nsetup: {white: Wa1, black: Wt20}\nend: {no_pieces: loss}\n"
    board = varengine.loads(
        text + "pieces: {walker: {letter: W, moves: {step: orthogonal, only: move, again: {}}}}"
    ).board()
    assert len(board.legal_moves) == 398
    assert max(len(board.actions(move)) for move in board.legal_moves) == 37


def test_a_cell_beyond_the_limit_on_legs_is_an_error():
    rows = "20/{0}1/20/1{0}/20/{0}1/W19".format("*" * 19)
    text = "board: 20x7\nend: {no_moves: loss}\nrules: {holes: {after: block(from)}}\n"
    text += "pieces: {walker: {letter: W, moves: {step: orthogonal, only: move, again: {}}}}\n"
    with pytest.raises(varengine.Error, match="more than 64 legs"):
        varengine.loads(f"{text}setup: '{rows}'").board().perft(1)


@pytest.mark.slow
def test_a_chain_of_captures_has_one_move_for_each_set_of_victims_and_last_cell():
    """Nine pieces that are all within reach of each other can be taken in 362,880 orders."""
    text = "board: 4x3\nsetup: pp2/pppp/Yppp\nend: {no_pieces: loss}\npieces:\n  pawn: {letter: P}\n"
    text += "  eater: {letter: Y, moves: {leap: every, only: capture, again: {must: true}}}"
    moves = list(varengine.loads(text).board().legal_moves)
    assert sorted(len(move.victims) for move in moves) == [9] * 9


CHAINS = [
    "{step: any, only: capture, again: {must: true}}",
    "{step: any, only: capture, again: {legs: 5, if: heading != previous}}",
    "{slide: any, capture: leap, only: capture, again: {must: true, victims: stay}}",
    "{leap: [1, 2], only: move, again: {legs: 5}}",
    "{step: forward, only: move, again: {legs: 4, moves: {step: diagonal, only: move}}}",
    "{step: orthogonal, again: {legs: 4}}",
    "{step: orthogonal, only: move, again: {must: true}}",
]


@pytest.mark.slow
@pytest.mark.parametrize("move", CHAINS)
def test_merging_early_loses_no_outcome(move, monkeypatch):
    def outcomes(name):
        text = f"name: {name}\nboard: 5x5\nsetup: 5/1p1p1/1pYp1/1ppp1/5\nend: {{no_pieces: loss}}\n"
        board = varengine.loads(
            text + f"pieces: {{pawn: {{letter: P}}, chainer: {{letter: Y, moves: {move}}}}}"
        ).board()
        return sorted((move.target, move.victims, len(move.uci())) for move in board.legal_moves)

    monkeypatch.setattr(chain_memo, "DUPLICATES_BEFORE_MERGING", 0)
    merged = outcomes("merged")
    monkeypatch.setattr(generate, "merging_of", lambda *_: Merging.NONE)
    assert merged == outcomes("every route") != []


UBI_UBI = """
pieces:
  ubi ubi:
    letter: Y
    moves:
      leap: every
      if: any(c in connected(from, {e for e in cells if empty(e)}, jumps(1, 2)) for c in around(to, jumps(1, 2)))
"""


def test_a_flood_fill_that_is_kept_for_a_whole_walk_is_each_pieces_own(chess_with):
    """The piece on a1 is shut in by its pawns, and the one on d4 is free."""
    board = chess_with(UBI_UBI, "8/8/8/8/3Y4/1P6/2P5/Y6K")
    assert [sum(move.origin == cell for move in board.legal_moves) for cell in ("a1", "d4")] == [0, 59]


@pytest.mark.slow
def test_a_piece_that_leaps_again_and_again_by_a_flood_fill():
    """Black is in check from h6, which reaches every cell. Only taking that piece helps."""
    board = varengine.loads("extends: chess\n" + UBI_UBI).board("8/6N1/3p1k1Y/5ypK/5Pyp/6N1/8/8 b")
    assert ucis(board) == ["f5h6", "g4h6"]


@pytest.mark.parametrize(
    ("imitate", "expected"),
    [
        ("{kinds: rook, side: them}", ("missing-key", "them")),
        ("{again: {kinds: e4}}", ("type-mismatch", "e4")),
        ("{again: {if: checks}}", ("asked-too-early", "checks")),
        ("{again: {kinds: imitated}}", ("unknown-name", "imitated")),
    ],
)
def test_misuse_is_located(fault, imitate, expected):
    assert fault(f"rules: {{a: {{imitate: {imitate}}}}}") == expected
