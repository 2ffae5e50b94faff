"""Each shipped rule on chess: the time to load the stack, and compiled perft beside the interpreter's.

Run: python benchmarks/conditions.py
"""

import os
import time

import varengine
from varengine.storage.lookup import RULES

# The kings stand apart even where the ranks wrap.
FEN = "8/r1bq2kr/ppp2ppp/2np1n2/4p3/2NP1N2/PPP2PPP/1RBQK1B1 w"


def leaves_a_second(board: varengine.Board, least_seconds: float) -> float:
    """From the first depth that takes long enough to time."""
    for depth in range(2, 20):
        began = time.process_time()
        leaves = board.perft(depth)
        if (seconds := time.process_time() - began) > least_seconds:
            break
    return leaves / seconds


if __name__ == "__main__":
    os.environ["XDG_CACHE_HOME"] = os.path.abspath(__file__)  # no folder, so that every load compiles
    varengine.load("chess")
    print("| Rule | Load, s | Compiled, leaves/s | Interpreter, leaves/s | Ratio |\n|---|--:|--:|--:|--:|")
    for rule in RULES.files():
        began = time.process_time()
        variant = varengine.load("chess", rules=[rule])
        loading = time.process_time() - began
        fast = leaves_a_second(variant.board(FEN), 0.03)
        slow = leaves_a_second(varengine.load("chess", rules=[rule], engine="interpreter").board(FEN), 0.05)
        print(f"| {rule} | {loading:.2f} | {fast:,.0f} | {slow:,.0f} | {fast / slow:,.0f} |", flush=True)
