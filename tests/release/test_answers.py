"""Counts and solutions are those of release f32d310. They show a change, not that an answer is right."""

from release import observing
from release.stored import board_of, each_case, variant_of

import varengine


@each_case("perft.json", quick=["chess", "rococo", "crazyhouse", "checkers", "four-player"])
def test_perft(case):
    start, middle = variant_of(case).board(case.get("fen")), board_of(case)
    assert (start.fen(), middle.fen()) == (case["start_fen"], case["middle_fen"])
    for board, counts in (start, case["start_counts"]), (middle, case["middle_counts"]):
        assert [board.perft(depth) for depth in range(1, len(counts) + 1)] == counts, board


@each_case("solve.json", quick=["mate", "helpmate", "series", "proof-game", "retractor"])
def test_solve(case):
    found = varengine.solve(board_of(case), case["stipulation"], **case.get("options", {}))
    assert observing.of_solutions(found) == case["answer"]


@each_case("retract.json", quick=["en-passant", "castling"])
def test_retract(case):
    assert [observing.of_retraction(each) for each in varengine.retract(board_of(case))] == case["answer"]
