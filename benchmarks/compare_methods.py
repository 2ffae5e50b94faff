"""Monte Carlo search against alpha-beta: python benchmarks/compare_methods.py [--games N] [--level N] VARIANT ...

Monte Carlo search takes every other side, and they change places after each game. Both visit as many positions.
"""

import argparse
import random
import time
from collections import Counter

import varengine

METHODS = ("monte-carlo", "alpha-beta")
MAX_LENGTH = 600


def play(variant, number, level):
    chance, board = random.Random(number), variant.board(seed=number)
    methods = {side: METHODS[(index + number) % 2] for index, side in enumerate(variant.players)}
    while not board.is_game_over() and len(board.move_stack) < MAX_LENGTH:
        board.push(varengine.best(board, level=level, seed=chance.getrandbits(30), method=methods[board.turn]).move)
    outcome = board.outcome()
    return "unfinished" if outcome is None else methods.get(outcome.winner, "drawn")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="+")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--level", type=int, default=3)
    options = parser.parse_args()
    for name in options.variants:
        variant, began = varengine.load(name), time.process_time()
        winners = Counter(play(variant, number, options.level) for number in range(options.games))
        print(f"{name}: {dict(winners)}; {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
