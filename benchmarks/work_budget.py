"""How much of a position's budget of work the shipped files use, and how soon a costly file is refused.

Run: PYTHONPATH=tests python benchmarks/work_budget.py
"""

import statistics
import time

from costly_variants import PLACES, WITHOUT_DEEP_LOOPS, costly_variant, variant_file
from support import GAMES, RULES, random_game

import varengine
from varengine.core.limits import MAX_WORK
from varengine.game.access import loaded_of, position_of
from varengine.game.perft import perft_in

SEEDS, PLIES, COSTLY_FILES = 5, 120, 6 * len(PLACES)


def most_work(variant: varengine.Variant) -> int:
    """For listing the moves of one position, in some random games."""
    most = 0
    for seed in range(SEEDS):
        for board in random_game(variant.board(seed=seed), seed, PLIES):
            with loaded_of(variant).driver.pool.borrow(position_of(board)) as instance:
                perft_in(instance, position_of(board), 1)
                most = max(most, instance.work_done)
    return most


def seconds_to_refuse(text: str) -> float:
    """With the time to load the file."""
    began = time.process_time()
    try:
        board = varengine.loads(text).board()
        board.outcome()
        board.perft(2)
    except varengine.LimitError:
        return time.process_time() - began
    raise SystemExit(f"this file was not refused:\n{text}")


if __name__ == "__main__":
    works = {game: most_work(varengine.load(game)) for game in GAMES}
    for rule in RULES:
        try:
            works[f"chess with {rule}"] = most_work(varengine.load("chess", rules=[rule]))
        except varengine.VariantError:
            print(f"{rule} does not stack on chess as it is")
    print("| Game | Share of the budget |\n|---|--:|")
    for name in sorted(works, key=works.__getitem__, reverse=True)[:5]:
        print(f"| {name} | 1 in {MAX_WORK // works[name]:,} |")
    files = [*map(costly_variant, range(COSTLY_FILES)), *map(variant_file, WITHOUT_DEEP_LOOPS.values())]
    seconds = list(map(seconds_to_refuse, files))
    print(
        f"{len(files)} costly files are refused in {statistics.median(seconds):.1f} s, and at most {max(seconds):.1f} s"
    )
