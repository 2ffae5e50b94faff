"""Other programs' answers, from tests/reference."""

import re

import pytest
from support import ENGINES, REFERENCE, placement, reference_cases, ucis

import varengine

FILES = sorted([*REFERENCE.glob("games/*.jsonl"), *REFERENCE.glob("fairy/*.jsonl")])
assert FILES, f"{REFERENCE} holds no answers"
# The most leaves counted for one case: by the quick test, and by the slow one.
QUICK_LEAVES = 50_000
LEAVES = {"native": 10**9, "interpreter": 3_000}
# The side that is not to move is in check here, and one of the listed moves takes its king. FIDE's rules forbid that.
IMPOSSIBLE = {"4k3/8/8/8/8/8/8/1K2R2R w E - 0 1"}


def sorted_hand(field):
    return re.sub(r"\[(.*)\]", lambda hand: "".join(sorted(hand[1])), field)


def check(case, engine, most_leaves):
    pieces, rules = case.get("pieces", {}), case.get("with", [])
    variant = varengine.load(case["variant"], rules=rules, pieces=pieces, engine=engine)
    if case.get("fen") in IMPOSSIBLE:
        with pytest.raises(varengine.FenError, match="in check"):
            variant.board(case["fen"])
        return
    board = variant.board(case.get("fen"))
    for move in case.get("moves", []):
        board.push(move)
    if "legal" in case:
        assert ucis(board) == case["legal"], board
    if "after" in case:
        after = []
        for move in list(board.legal_moves):
            board.push(move)
            after.append(sorted_hand(placement(board)))
            board.pop()
        assert sorted(after) == sorted(map(sorted_hand, case["after"])), board
    if "result" in case:
        assert board.result() == case["result"], board
    for depth, count in enumerate(case.get("perft", []), 1):
        if depth == 1 or count <= most_leaves:
            assert board.perft(depth) == count, (board, depth)


@pytest.mark.parametrize("path", [path for path in FILES if path.parent.name == "games"], ids=lambda path: path.stem)
def test_a_games_answers(path):
    for case in reference_cases(path):
        check(case, "native", QUICK_LEAVES)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_reference_deeply(path, engine):
    for case in reference_cases(path):
        check(case, engine, LEAVES[engine])
