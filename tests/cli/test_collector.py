"""A command's process spares the cycle collector only while it starts, or a long run would keep its garbage."""

import subprocess
import sys

SCRIPT = """
import gc
from varengine.collector import FIRST_THRESHOLD, postpone_first_collection

usual = gc.get_threshold()
postpone_first_collection()
postponed = gc.get_threshold()[0] == FIRST_THRESHOLD
kept = [[] for _ in range(2 * FIRST_THRESHOLD)]
print(postponed, gc.get_threshold() == usual)
"""


def test_the_usual_pace_returns_after_the_first_collection():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("True True\n", "")
