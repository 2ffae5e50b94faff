"""Time to load, memory, and time for each generated move, as the board grows.

Run it as `python benchmarks/board_sizes.py`. Each board has a process of its own. The armies are those of chess,
stretched to the board's width, and moves are counted by perft from positions of a seeded game.
"""

import os
import random
import resource
import subprocess
import sys
import time

import varengine
from varengine.game.access import loaded_of

SIZES = ("8x8", "10x10", "12x12", "16x16", "20x20", "26x26", "5x5x5", "8x8x8")
POSITIONS, PLIES_APART, LEAVES = 5, 10, 20_000_000
PIECES = """
pieces:
  king: king
  queen: queen
  rook: rook
  bishop: bishop
  knight: knight
  pawn: {use: pawn, promote: {in: last rank, to: [queen, rook, bishop, knight]}}
"""


def game(size: str) -> str:
    """A full rank of pieces behind a full rank of pawns. In a cube each level has them, and one the kings."""
    files, ranks, levels = (*map(int, size.split("x")), 1)[:3]
    half = ("RNBQ" * files)[: files // 2]
    planes = []
    for level in range(levels):
        back = half + "QK"[level == levels // 2] + half[::-1][1 - files % 2 :]
        planes.append("/".join([back.lower(), "p" * files, *[str(files)] * (ranks - 4), "P" * files, back]))
    return f"board: {size}\nsetup: {'|'.join(planes)}{PIECES}"


def measure(size: str) -> str:
    start = time.process_time()
    board = varengine.loads(game(size)).board()
    loading = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    loaded_of(board.variant).perft.long_pool()  # so that compiling it is not timed
    chance, moves, seconds = random.Random(1), 0, 0.0
    for _ in range(POSITIONS):
        for _ in range(PLIES_APART):
            board.push(chance.choice(sorted(board.legal_moves, key=str)))
        depth = 2
        while board.perft(depth) * len(board.legal_moves) < LEAVES:
            depth += 1
        start = time.process_time()
        moves += board.perft(depth)
        seconds += time.process_time() - start
    return f"{size:>7} {loading:8.2f} {megabytes:8.0f} {1e9 * seconds / moves:12.1f}"


if __name__ == "__main__":
    os.environ["XDG_CACHE_HOME"] = os.path.abspath(__file__)  # no folder, so that every load compiles
    if sys.argv[1:]:
        print(measure(sys.argv[1]))
    else:
        print(f"{'board':>7} {'load, s':>8} {'peak MB':>8} {'ns per move':>12}", flush=True)
        for each in SIZES:
            subprocess.run([sys.executable, __file__, each], check=True)
