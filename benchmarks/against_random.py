"""The computer against random moves: python benchmarks/against_random.py [--games N] [--level N] [VARIANT ...]

It takes each side in turn. A game that is not over after 600 single moves is not won.
"""

import argparse
import random
import time
from collections import Counter

import varengine
from varengine.storage import lookup

MAX_LENGTH = 600


def play(variant, number, level, method):
    chance, board = random.Random(number), variant.board(seed=number)
    side = variant.players[number % len(variant.players)]
    while not board.is_game_over() and len(board.move_stack) < MAX_LENGTH:
        if board.turn == side:
            board.push(varengine.best(board, level=level, seed=chance.getrandbits(30), method=method).move)
        else:
            board.push(chance.choice(sorted(board.legal_moves, key=str)))
    outcome = board.outcome()
    if outcome is None:
        return "unfinished", MAX_LENGTH
    verdict = "won" if side in outcome.winners else f"{'lost' if outcome.winners else 'drawn'} by {outcome.termination}"
    return verdict, len(board.move_stack)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", type=int, default=2)
    parser.add_argument("--method")
    options = parser.parse_args()
    for name in options.variants or lookup.GAMES.files():
        variant, began = varengine.load(name), time.process_time()
        if options.variants or len(variant.players) == 2:
            games = [play(variant, number, options.level, options.method) for number in range(options.games)]
            verdicts = Counter(verdict for verdict, _ in games)
            won, plies = verdicts.pop("won", 0), sum(plies for _, plies in games) / len(games)
            others = "".join(f", {count} {verdict}" for verdict, count in verdicts.items())
            print(
                f"{name}: {won} won{others}; {plies:.0f} plies a game; {time.process_time() - began:.0f} s", flush=True
            )


if __name__ == "__main__":
    main()
