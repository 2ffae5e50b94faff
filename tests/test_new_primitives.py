"""Primitives can be added without a change to the engine. A process of its own keeps them out of the other tests."""

import re
import subprocess
import sys
import textwrap

from support import ROOT

IMPORTS = """
from varengine import primitives
from varengine.core.tree import load
from varengine.expressions.library.moves import move_flag
from varengine.primitives.base import Capture
from varengine.primitives.walk import Candidate
from varengine.syntax.sections import with_keys
"""
# Each new capture takes the piece ahead of its target. None has an `area`, so the check test knows nothing of them.
MANY_CAPTURES = """
def take(self, candidate):
    candidate.take_if_prey(load("step_ahead", candidate.step))

for number in range(40):
    members = {"word": f"new{number}", "help": "", "move_flag": move_flag(f"takes{number}", ""), "take": take}
    primitives.CAPTURES[members["word"]] = with_keys(type(f"New{number}", (Capture,), members))

import varengine

text = '''
extends: chess
pieces: {rook: {moves: {slide: orthogonal, capture: new39}}}
rules: {forced: {prefer: takes39}}
'''
for engine in ("native", "interpreter"):
    variant = varengine.loads(text, engine=engine)
    moves = variant.board("7k/8/8/n7/8/8/8/R3K3 w").legal_moves
    checks = [variant.board(fen).is_check() for fen in ("k7/8/8/8/8/8/8/R3K3 b", "k7/R7/8/8/8/8/8/4K3 b")]
    print([(move.uci(), *move.victims) for move in moves], checks)
"""


def test_any_number_of_captures_can_exist():
    run = subprocess.run([sys.executable, "-c", IMPORTS + MANY_CAPTURES], capture_output=True, text=True)
    assert (run.stderr, run.stdout.splitlines()) == ("", ["[('a1a4', 'a5')] [True, False]"] * 2)


def test_the_capture_that_the_contributing_page_shows():
    (example,) = re.findall(r"```python\n(.*?) *```", (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8"), re.DOTALL)
    script = f"""{IMPORTS}
{textwrap.dedent(example)}
primitives.CAPTURES["east"] = East
import varengine
variant = varengine.loads("extends: chess\\npieces: {{rook: {{moves: {{slide: orthogonal, capture: east}}}}}}")
print([(move.uci(), *move.victims) for move in variant.board("7k/8/8/1n6/8/8/8/R3K3 w").legal_moves if move.victims])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", "[('a1a5', 'b5')]\n")
