"""`varengine moves GAME` in a new process, with an empty cache and a full one, beside a Python that only imports.

Run: python benchmarks/start_up.py [GAME...]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from typing import NamedTuple

from varengine.storage.lookup import GAMES

ROUNDS = 9
PEER = ("-c", "import click, wasmtime")


class Cost(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float


def cost(cache: str, *arguments: str) -> Cost:
    environment = os.environ | {"XDG_CACHE_HOME": cache}
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment, cwd=cache)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        sys.exit(f"{arguments} failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def one_round(game: str) -> tuple[Cost, Cost, Cost]:
    """The first run, the peer and the second run."""
    command = ("-m", "varengine", "moves", game)
    with tempfile.TemporaryDirectory() as cache:
        return cost(cache, *command), cost(cache, *PEER), cost(cache, *command)


if __name__ == "__main__":
    print("| Game | Peer, s | First run, times the peer's | Second run | Memory of each, MB |\n|---|--:|--:|--:|--:|")
    for game in sys.argv[1:] or GAMES.files():
        firsts, peers, seconds = zip(*(one_round(game) for _ in range(ROUNDS)), strict=True)
        first, second = (
            statistics.median(ours.seconds / peer.seconds for ours, peer in zip(runs, peers, strict=True))
            for runs in (firsts, seconds)
        )
        memory = f"{firsts[0].megabytes:.0f}, {seconds[0].megabytes:.0f}"
        print(f"| {game} | {min(peers).seconds:.2f} | {first:.1f} | {second:.1f} | {memory} |", flush=True)
