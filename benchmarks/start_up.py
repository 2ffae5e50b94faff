"""`varengine moves GAME` in a new process, beside a Python that only imports the libraries that it needs.

Run: python benchmarks/start_up.py [GAME...]
"""

import os
import statistics
import subprocess
import sys

from varengine.storage.lookup import GAMES

ROUNDS = 5
PEER = ("-c", "import click, lark, wasmtime, yaml")


def cost(*arguments: str) -> tuple[float, float]:
    """The CPU seconds and the megabytes of one run."""
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    print("| Game | CPU, s | Peer, s | Times the peer's | Memory, MB |\n|---|--:|--:|--:|--:|")
    for game in sys.argv[1:] or GAMES.files():
        rounds = [(cost("-m", "varengine", "moves", game), cost(*PEER)) for _ in range(ROUNDS)]
        (seconds, megabytes), (peer, _) = map(min, zip(*rounds, strict=True))
        ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in rounds)
        print(f"| {game} | {seconds:.2f} | {peer:.2f} | {ratio:.1f} | {megabytes:.0f} |", flush=True)
