"""The page follows a rule's own `check`."""

import pytest
from web.test_games import assert_follows

import varengine

NO_ROYAL = """
board: 4x4
setup: r3/4/4/R3
pieces: {rook: rook}
rules:
  checking: {check: any(attacked(p) for p in us.pieces), safe: true}
"""


@pytest.mark.slow
def test_a_side_with_no_royal_is_in_check(sit):
    board = varengine.loads(NO_ROYAL).board()
    assert_follows(sit("exported", board), board, seed=0, plies=1)
