"""The search's signature: its moves, scores and node counts in fixed positions. It shows a change, and not a fault.

Player 1 is that of release f32d310. If you mean to change the search, raise `PLAYER_VERSION` in `search/computer.py`,
and record the signature again:

    PYTHONPATH=.:tests python tests/search/test_signature.py
"""

import json
import sys
from pathlib import Path

import pytest
from release.observing import of_choice
from release.stored import board_of

import varengine
from varengine.search.computer import PLAYER_VERSION

PATH = Path(__file__).with_name("signature.json")
SIGNATURE = json.loads(PATH.read_text(encoding="utf-8"))
QUICK = {"chess", "chess-mate", "chess-level", "chess-interpreter", "rococo", "checkers"}


def answer(case):
    return of_choice(varengine.best(board_of(case), **case["options"]))


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in SIGNATURE["cases"]]
)
def test_the_search_is_the_recorded_one(name):
    case = SIGNATURE["cases"][name]
    assert (PLAYER_VERSION, answer(case)) == (SIGNATURE["player"], case["answer"]), __doc__


if __name__ == "__main__":
    if SIGNATURE["player"] == PLAYER_VERSION:
        sys.exit(f"player {PLAYER_VERSION} is recorded already; raise PLAYER_VERSION first")
    rows = [
        f"  {json.dumps(name)}: {json.dumps(case | {'answer': answer(case)})}"
        for name, case in SIGNATURE["cases"].items()
    ]
    PATH.write_text(f'{{"player": {PLAYER_VERSION}, "cases": {{\n' + ",\n".join(rows) + "\n}}\n", encoding="utf-8")
